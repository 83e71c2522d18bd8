use starboard_arena::{Tally, level_match};
use starboard_catalog::{GameKind, Options};
use starboard_game::Level;

fn play(game: GameKind, levels: [u8; 2], games: u32) -> Tally {
    let start = starboard_catalog::read(game, "", &Options::default()).unwrap().record.history();
    level_match(&start, levels.map(|number| Level::new(number).unwrap()), games, 7)
}

/// A seeded sample of the ladder in `.ci/long`.
#[test]
fn each_of_the_quick_levels_beats_the_one_below() {
    for game in GameKind::ALL {
        for level in 2..=6 {
            let tally = play(game, [level, level - 1], 40);
            assert_eq!(tally.games(), 40);
            assert!(tally.percent() > 55.0, "{game}, level {level}: {tally:?}");
        }
    }
}

#[test]
fn a_seeded_match_repeats() {
    for game in GameKind::ALL {
        assert_eq!(play(game, [3, 3], 20), play(game, [3, 3], 20));
    }
}
