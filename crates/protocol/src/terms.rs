//! What game is played, and with what clock.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use starboard_catalog::{AnyPosition, GameKind, Options, TimeControl};
use starboard_game::History;

use crate::millis;

/// The longest time that a clock starts with or gains, in milliseconds: 100 hours.
const LONGEST_TIME: u64 = 100 * 3600 * 1000;

/// A game's rules and its clock. A rule is as in the flag of its name, and the usual one if absent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "as in the flags")]
pub struct Terms {
    pub game: GameKind,
    pub size: Option<String>,
    pub variant: Option<String>,
    pub walls: Option<u8>,
    pub players: Option<u8>,
    pub repetition: Option<bool>,
    pub max_plies: Option<usize>,
    pub clock: Option<ClockTerms>,
}

/// Each seat's time, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClockTerms {
    /// At the start.
    pub base: u64,
    /// Added for each move.
    pub increment: u64,
}

impl From<TimeControl> for ClockTerms {
    fn from(time: TimeControl) -> ClockTerms {
        ClockTerms { base: millis(time.base), increment: millis(time.increment) }
    }
}

impl Terms {
    /// The terms that have the rules of `options`.
    pub fn new(game: GameKind, options: &Options, time: Option<TimeControl>) -> Terms {
        Terms {
            game,
            size: options.size.map(|size| size.to_string()),
            variant: options.variant.map(|variant| variant.to_string()),
            walls: options.walls,
            players: options.players,
            repetition: options.repetition,
            max_plies: options.max_plies,
            clock: time.map(ClockTerms::from),
        }
    }

    /// A game at its start, or why these terms make none.
    pub fn start(&self) -> Result<History<AnyPosition>, String> {
        if let Some(ClockTerms { base, increment }) = self.clock
            && (base == 0 || base > LONGEST_TIME || increment > LONGEST_TIME)
        {
            return Err("a clock has more than no time, and at most 100 hours".into());
        }
        if self.max_plies == Some(0) {
            return Err("a game has at least one ply".into());
        }
        let named = Options::parse(self.game, self.size.as_deref(), self.variant.as_deref());
        let options = Options {
            walls: self.walls,
            players: self.players,
            repetition: self.repetition,
            max_plies: self.max_plies,
            ..named.map_err(|fault| fault.to_string())?
        };
        let start = self.game.start_with(&options).map_err(|fault| fault.to_string())?;
        Ok(History::new(start).with_draw_rules(options.draw_rules()))
    }

    /// Each seat's time control.
    pub fn time(&self) -> Option<TimeControl> {
        self.clock.map(|clock| TimeControl {
            base: Duration::from_millis(clock.base),
            increment: Duration::from_millis(clock.increment),
        })
    }

    /// The clock in a word or two: "5+3".
    pub fn clock_name(&self) -> String {
        match self.time() {
            None => "no clock".into(),
            Some(time) if time.base.as_millis() % 60_000 == 0 => {
                format!("{}+{}", time.base.as_secs() / 60, time.increment.as_secs_f64())
            }
            Some(time) => time.to_string(),
        }
    }

    /// The game and its clock: "Connect Four PopOut, 5+3".
    pub fn title(&self) -> String {
        let game = self.start().map_or(self.game.title().into(), |game| game.start().title());
        format!("{game}, {}", self.clock_name())
    }
}
