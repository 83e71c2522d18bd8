use starboard_game::{DrawRules, Seat};
use starboard_pictures::diagram;
use starboard_quoridor::notation::WhiteStarts;

use crate::{Error, GameKind};

/// The rules and the notation that the user has asked for. A game checks the ones that it knows,
/// and refuses the others.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// `--size`
    pub size: Option<String>,
    /// `--variant`
    pub variant: Option<String>,
    /// `--walls`
    pub walls: Option<u8>,
    /// `--players`
    pub players: Option<u8>,
    /// `--repetition`
    pub repetition: Option<bool>,
    /// `--max-plies`
    pub max_plies: Option<usize>,
    /// `--zero-based`
    pub zero_based: bool,
    /// `--to-move`
    pub to_move: Option<Seat>,
    /// `--white-starts`
    pub white_starts: Option<WhiteStarts>,
}

impl Options {
    pub(crate) fn draw_rules(&self) -> DrawRules {
        let mut rules = DrawRules::default();
        rules.repetition = self.repetition.unwrap_or(true);
        rules.max_plies = self.max_plies;
        rules
    }

    /// Whether these options make sense for `game`.
    pub fn check(&self, game: GameKind) -> Result<(), Error> {
        crate::read(game, "", self).map(drop)
    }

    /// The usual diagram, labelled in this notation.
    pub fn diagram(&self) -> diagram::Options {
        let mut options = diagram::Options::default();
        options.zero_based = self.zero_based;
        options.white_starts = self.white_starts.unwrap_or_default();
        options
    }

    /// The same rules, in the native notation.
    #[must_use]
    pub fn rules_only(&self) -> Options {
        Options { zero_based: false, to_move: None, white_starts: None, ..self.clone() }
    }

    /// The same notation, with the rules left for a file to say.
    #[must_use]
    pub fn notation_only(&self) -> Options {
        Options {
            zero_based: self.zero_based,
            white_starts: self.white_starts,
            ..Options::default()
        }
    }
}
