use proptest::prelude::*;
use starboard_catalog::{GameKind, Options};
use starboard_game::{Score, Stop};
use starboard_study::{Assessor, Error, Goal, Length, MOST_MOVES, Puzzle, Series, rating_after};

use crate::{after, cases, proved, record, wins};

proptest! {
    #![proptest_config(cases(24, 500))]

    #[test]
    fn a_puzzle_has_one_best_move_and_the_longest_defence(is_quoridor: bool, moves in 1..=MOST_MOVES, seed: u64) {
        let start = GameKind::ALL[usize::from(is_quoridor)].start();
        let puzzle = Puzzle::generate(&start, moves, seed, &Stop::new()).unwrap();
        let (mut position, plies) = (puzzle.position, 2 * moves - 1);
        prop_assert_eq!(position.validated().unwrap(), position);
        prop_assert_eq!(puzzle.solution.len() as u32, plies);
        for (left, &m) in (1..=plies).rev().zip(&puzzle.solution) {
            let (all, score) = (proved(&position, Some(left.max(2))), if left % 2 == 1 { Score::Win(left) } else { Score::Loss(left) });
            for (other, bounds) in all {
                prop_assert!(bounds.at_most() <= score && (other != m || bounds.score() == Some(score)));
                prop_assert!(other == m || left < plies || bounds.at_most() < score);
            }
            prop_assert_eq!(wins(&position, m), left == 1);
            position = after(position, m);
        }
    }
}

#[test]
fn a_seed_repeats_a_series_and_a_rating_sets_its_length() {
    let puzzle = |length, seed, index| {
        Series { start: GameKind::Connect4.start(), length, seed }
            .puzzle(index, &Stop::new())
            .unwrap()
    };
    assert_eq!(puzzle(Length::Varied, 1, 0), puzzle(Length::Varied, 1, 0));
    assert_ne!(puzzle(Length::Varied, 1, 0), puzzle(Length::Varied, 1, 1));
    let [easy, hard] = [500, 1700].map(|rating| puzzle(Length::Rated(rating), 2, 0));
    assert!(easy.goal == Goal::WinIn(1) && hard.solution.len() >= 9);
    assert!(rating_after(1000, &hard, true) > rating_after(1000, &easy, true));
    assert!(rating_after(1000, &easy, false) < rating_after(1000, &hard, false));
    assert!(rating_after(1000, &easy, false) < 1000 && rating_after(1000, &easy, true) > 1000);
}

#[test]
fn a_position_is_a_puzzle_only_if_one_move_is_best() {
    let goal = |text| {
        let position = *record(GameKind::Connect4, text).history().position();
        Puzzle::at(&position, &mut Assessor::new(GameKind::Connect4), &Stop::new())
            .map(|puzzle| puzzle.goal)
    };
    assert_eq!(
        [goal(""), goal("121212"), goal("4433")],
        [Some(Goal::KeepWin), Some(Goal::WinIn(1)), None]
    );
}

#[test]
fn rules_with_no_such_puzzle_say_so() {
    let generate = |options: Options, moves| {
        let start =
            *starboard_catalog::read(GameKind::Connect4, "", &options).unwrap().record.start();
        Puzzle::generate(&start, moves, 1, &Stop::new())
    };
    assert!(matches!(
        generate(Options { variant: Some("popout".into()), ..Options::default() }, 2),
        Err(Error::NoSuchPuzzles)
    ));
    assert!(matches!(
        generate(Options { size: Some("4x4".into()), ..Options::default() }, 9),
        Err(Error::NoPuzzle(9))
    ));
}
