use starboard_connect4::internal::{BOOK, Book, book_key, pack, quiet_game};
use starboard_connect4::{Position, Rules, Solver, notation};
use starboard_game::internal::Rng;
use starboard_game::{Game, History, SolveOptions, Stop};

fn after(moves: &str) -> History<Position> {
    notation::read(moves, &Default::default()).unwrap()
}

#[test]
fn a_book_gives_back_what_was_packed_and_nothing_else() {
    let (mut rng, mut key) = (Rng::new(1), 0);
    let mut entry = |_| {
        key += 2 + (rng.next_u64() >> (24 + rng.below(40)));
        (key, rng.below(43) as i32 - 21)
    };
    let entries: Vec<_> = (0..1000).map(&mut entry).collect();
    let bytes = pack(&entries);
    let book = Book::new(&bytes);
    assert!(book.entries().eq(entries.iter().copied()));
    assert!(
        entries
            .iter()
            .all(|&(key, score)| book.get(key) == Some(score) && book.get(key - 1).is_none())
    );
}

#[test]
fn a_key_is_shared_only_with_a_mirror_image_or_a_transposition() {
    let key = |moves| book_key(after(moves).position()).unwrap();
    assert_eq!([key("1234"), key("1234")], [key("7654"), key("3214")]);
    assert!(key("12") != key("21") && key("1") != key("11"));
    assert_eq!(book_key(after("1212121").position()), None);
    // The distinct positions of each ply, with mirror images as one.
    let mut level = vec![String::new()];
    for count in [4, 25, 121, 568] {
        level = level
            .iter()
            .flat_map(|moves| (1..=7).map(move |column| format!("{moves}{column}")))
            .collect();
        let keys: std::collections::HashSet<_> =
            level.iter().map(|moves| book_key(after(moves).position())).collect();
        assert_eq!(keys.len(), count);
    }
}

#[test]
fn the_first_moves_are_scored_as_published_without_a_search() {
    let (start, mut options) = (after(""), SolveOptions::default());
    options.all_moves = true;
    let solution = Solver::new().solve_with(&start, &options, &Stop::new(), &mut |_| {});
    let scores =
        solution.moves.iter().map(|(_, bounds)| start.position().numeric_score(bounds.score()?));
    assert!(scores.eq([-2, -1, 0, 1, 0, -1, -2].map(Some)) && solution.nodes == 0);
    let best = Solver::new().solve(start.position());
    assert_eq!((best.best.unwrap().to_string(), best.nodes), ("4".into(), 0));
    assert_eq!(BOOK.get(book_key(start.position()).unwrap()), Some(1));
}

#[test]
fn the_eighth_ply_has_the_published_numbers_of_wins_draws_and_losses() {
    let mut level = std::collections::HashSet::from([Position::default()]);
    for _ in 0..8 {
        let children = |parent: Position| {
            History::new(parent).legal_moves().into_iter().map(move |m| {
                let mut child = parent;
                child.play(m).unwrap();
                child
            })
        };
        level = level.into_iter().flat_map(children).collect();
    }
    let mut counts = [0; 3];
    for position in level {
        // A finished game has no key, and at this ply the second player has won it.
        let score = book_key(&position).map_or(-1, |key| BOOK.get(key).unwrap());
        counts[(1 - score.signum()) as usize] += 1;
    }
    assert_eq!(counts, [124_624, 14_676, 44_975]);
}

#[test]
fn entries_of_every_depth_agree_with_their_children_or_with_a_search() {
    let (mut solver, mut options) = (Solver::new(), SolveOptions::default());
    options.all_moves = true;
    for seed in 0..90 {
        let game =
            quiet_game(Rules::default(), seed as usize % if seed < 18 { 9 } else { 8 }, seed);
        let position = game.position();
        let solution = solver.solve_with(&game, &options, &Stop::new(), &mut |_| {});
        let score = position.numeric_score(solution.bounds.score().unwrap());
        assert_eq!(BOOK.get(book_key(position).unwrap()), score);
    }
}
