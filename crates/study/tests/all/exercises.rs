use starboard_catalog::{AnyMove, AnyPosition, GameKind, Options};
use starboard_game::{Game, History, Stop, Verdict};
use starboard_study::{Assessor, Exercise, Hint, Puzzle, Reason, Response, Review, reasons};

use crate::{after, proved, record, wins};

fn respond(exercise: &Exercise, game: &History<AnyPosition>, m: AnyMove) -> Response {
    exercise
        .respond(
            (game, m),
            &mut Assessor::new(game.start().kind()),
            &Options::default(),
            &Stop::new(),
        )
        .unwrap()
}

fn hinted(exercise: &Exercise, game: &History<AnyPosition>) -> AnyMove {
    let mut hint = exercise
        .hint(game, &mut Assessor::new(game.start().kind()), &Options::default(), &Stop::new())
        .unwrap();
    hint.skip_to_move();
    hint.tell().1.unwrap()
}

/// Follows the hints to the end, and returns the game.
fn follow_hints(exercise: &Exercise) -> History<AnyPosition> {
    let mut game = exercise.game.clone();
    loop {
        let m = hinted(exercise, &game);
        let response = respond(exercise, &game, m);
        game.play(m).unwrap();
        match response {
            Response::GoOn(_, reply) => game.play(reply).unwrap(),
            Response::Done(_) => return game,
            wrong => panic!("{wrong:?}"),
        }
    }
}

#[test]
fn each_lesson_can_be_followed_and_shows_what_it_says() {
    let [discs, walls] = GameKind::ALL.map(Exercise::lesson);
    assert_eq!([discs.len(), walls.len()], [7, 8]);
    let is_won = |exercise| follow_hints(exercise).status().outcome().is_some();
    assert_eq!(
        discs.iter().map(is_won).collect::<Vec<_>>(),
        [false, true, true, true, false, false, false]
    );
    assert_eq!(walls.iter().position(is_won), Some(7));
    let is_taken =
        |exercise: &Exercise, m| matches!(respond(exercise, &exercise.game, m), Response::Done(_));
    for (exercise, is_right) in [
        (&discs[5], (|all| all.contains(&Reason::TwoThreats)) as fn(&[Reason]) -> bool),
        (&discs[6], |all| !all.iter().any(|it| matches!(it, Reason::LetsWin(..)))),
        (&walls[3], |all| !all.iter().any(|it| matches!(it, Reason::LetsWin(..)))),
    ] {
        for m in exercise.game.legal_moves() {
            assert_eq!(
                is_taken(exercise, m),
                is_right(&reasons(exercise.game.position(), m)),
                "{m}"
            );
        }
    }
    assert!(walls[5].game.position().parse_move("h2h").unwrap_err().to_string().contains("Black"));
}

#[test]
fn a_puzzle_takes_one_first_move_and_any_finish_that_is_in_time() {
    for kind in GameKind::ALL {
        let exercise = Exercise::of(Puzzle::generate(&kind.start(), 3, 5, &Stop::new()).unwrap());
        let is_right =
            |&m: &AnyMove| !matches!(respond(&exercise, &exercise.game, m), Response::TryAgain(_));
        let right: Vec<_> = exercise.game.legal_moves().into_iter().filter(is_right).collect();
        assert_eq!(right, exercise.puzzle().unwrap().solution[..1]);
        let mut game = follow_hints(&exercise);
        game.undo();
        for m in game.legal_moves() {
            assert_eq!(
                matches!(respond(&exercise, &game, m), Response::Done(_)),
                wins(game.position(), m)
            );
        }
    }
}

#[test]
fn the_drill_varies_and_stops_at_a_move_that_gives_up_the_result() {
    let lines: std::collections::HashSet<_> =
        (0..4).map(|seed| *follow_hints(&Exercise::drill(None, seed)).position()).collect();
    assert_eq!(lines.len(), 4);
    let exercise = Exercise::drill(Some(record(GameKind::Connect4, "44").history()), 0);
    for (m, bounds) in proved(exercise.game.position(), None) {
        let has_failed = matches!(respond(&exercise, &exercise.game, m), Response::Failed(text) if text.contains("Column 4 would"));
        assert_eq!(has_failed, bounds.verdict() != Some(Verdict::Win));
    }
}

#[test]
fn a_mistake_is_mended_by_any_move_that_keeps_the_result() {
    let game = record(GameKind::Connect4, "[White \"Level 3\"]\n[Black \"Ada\"]\n3 3 4 4 5 2 6");
    let exercises = Exercise::mistakes(&Review::of(&game, &Stop::new(), &mut |_| {}).unwrap());
    assert!(!exercises.is_empty() && exercises.iter().all(|it| it.game.moves().len() % 2 == 1));
    for exercise in &exercises {
        let all = proved(exercise.game.position(), None);
        let best = all.iter().map(|it| it.1.verdict()).max().unwrap();
        for (m, bounds) in all {
            assert_eq!(
                matches!(respond(exercise, &exercise.game, m), Response::Done(_)),
                bounds.verdict() == best
            );
        }
    }
}

#[test]
fn a_hint_names_its_move_only_at_the_third_step() {
    let game = record(GameKind::Quoridor, "- / - / e4 c2 / 10 10 / 1").history();
    let mut hint = Hint::find(
        &game,
        &mut Assessor::new(GameKind::Quoridor),
        &Options::default(),
        &Stop::new(),
    )
    .unwrap();
    let [first, second, third] = [(); 3].map(|()| hint.tell());
    let m = third.1.unwrap();
    assert!(
        !reasons(game.position(), m).iter().any(|it| matches!(it, Reason::LetsWin(..))),
        "{}",
        after(*game.position(), m).fen()
    );
    assert!(
        first.1.or(second.1).is_none()
            && second.0.contains("place a wall beside")
            && third.0.contains(&m.to_string())
    );
    assert_eq!(hint.tell(), third);
}
