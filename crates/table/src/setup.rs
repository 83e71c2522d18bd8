use starboard_arena::Entrant;
use starboard_catalog::{AnyPosition, Options, TimeControl, Who};
use starboard_game::internal::quoted;
use starboard_game::{Game, History};

use crate::Refusal;

/// What the command line has settled. The form for a new game starts from it.
#[derive(Clone, Debug, Default)]
pub struct Preset {
    /// Who is in each seat. An open seat 1 is a person's, and so is the first open seat if no
    /// person is seated. Any other goes to the usual level.
    pub seats: [Option<Who>; 4],
    /// The programs that seats may name.
    pub bots: Vec<Entrant>,
    /// Each seat's thinking time.
    pub times: [Option<TimeControl>; 4],
    /// The seed of the engines' play.
    pub seed: u64,
    /// The rules that files are assumed to have, and the notation.
    pub options: Options,
}

impl Preset {
    pub(crate) fn bot(&self, name: &str) -> Option<&Entrant> {
        self.bots.iter().find(|bot| bot.name == name)
    }

    /// Who is in each of `count` seats.
    pub(crate) fn seated(&self, count: u8) -> Vec<Who> {
        let free = self.seats.iter().position(Option::is_none);
        let has_person = self.seats.iter().flatten().any(Who::is_human);
        let who = |index: usize| match &self.seats[index] {
            Some(who) => who.clone(),
            None if index == 0 || (!has_person && free == Some(index)) => Who::Human(None),
            None => Who::Level(Who::USUAL_LEVEL),
        };
        (0..count.into()).map(who).collect()
    }
}

/// Everything that a new game needs.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The game so far.
    pub game: History<AnyPosition>,
    /// The players, their times and the notation.
    pub preset: Preset,
}

impl Setup {
    pub(crate) fn players(&self) -> Result<Vec<Who>, Refusal> {
        let count = self.game.start().seats();
        let last = self.preset.seats.iter().rposition(Option::is_some);
        if let Some(index) = last.filter(|&index| index >= count.into()) {
            return Err(Refusal::NoSuchSeat(count, index + 1));
        }
        let players = self.preset.seated(count);
        (0..players.len()).try_for_each(|index| check_name(&players, index))?;
        Ok(players)
    }
}

/// Refuses a person's name that an earlier seat has.
pub(crate) fn check_name(players: &[Who], index: usize) -> Result<(), Refusal> {
    let Who::Human(Some(name)) = &players[index] else { return Ok(()) };
    let is_same = |other: &Who| matches!(other, Who::Human(Some(other)) if other.trim().to_lowercase() == name.trim().to_lowercase());
    match players[..index].iter().any(is_same) {
        true => Err(Refusal::SharedName(quoted(name))),
        false => Ok(()),
    }
}
