use std::fmt;

use starboard_game::{Game, MoveError, Score, Seat, Status};

use crate::games::{Listed, Wrapped, with_position};
use crate::{GameKind, Options};

/// A position of any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "a variant for each game")]
pub enum AnyPosition {
    Connect4(starboard_connect4::Position),
    Quoridor(starboard_quoridor::Position),
}

/// A move of any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "a variant for each game")]
pub enum AnyMove {
    Connect4(starboard_connect4::Move),
    Quoridor(starboard_quoridor::Move),
}

impl fmt::Display for AnyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            AnyMove::Connect4(m) => m.fmt(f),
            AnyMove::Quoridor(m) => m.fmt(f),
        }
    }
}

impl AnyPosition {
    /// The game that it belongs to.
    pub fn kind(&self) -> GameKind {
        fn kind_of<G: Listed>(_: &G) -> GameKind {
            G::KIND
        }
        with_position!(self, position => kind_of(position))
    }

    /// The usual starting position under the same rules.
    #[must_use]
    pub fn initial(&self) -> AnyPosition {
        with_position!(self, position => position.initial().wrap())
    }

    /// The FEN, with whatever rules it needs to read back with no flag.
    pub fn full_fen(&self) -> String {
        with_position!(self, position => position.full_fen())
    }

    /// The same position, if it would be accepted as text.
    pub fn validated(&self) -> Result<AnyPosition, crate::Error> {
        Ok(crate::read(self.kind(), &self.full_fen(), &Options::default())?.record.start)
    }

    /// Its rules, under the names that PGN's tags and UGI's options share.
    pub fn rule_tags(&self) -> Vec<(&'static str, String)> {
        with_position!(self, position => position.rule_tags())
    }

    /// Those of its rules that a bot must be told, as they would not be assumed.
    pub fn unusual_rules(&self) -> Vec<(&'static str, String)> {
        let (mut told, mut unusual) = (Options::default(), Vec::new());
        for (name, value) in self.rule_tags() {
            let assumed =
                crate::read(self.kind(), "", &told).map(|start| start.record.start.rule_tags());
            if !assumed.is_ok_and(|tags| tags.contains(&(name, value.clone()))) {
                // The usual stock of walls follows from these two.
                match name {
                    "Size" => told.size = Some(value.clone()),
                    "Players" => told.players = value.parse().ok(),
                    _ => {}
                }
                unusual.push((name, value));
            }
        }
        unusual
    }

    /// The game's name, with whatever is unusual in its rules.
    pub fn title(&self) -> String {
        with_position!(self, position => position.title())
    }

    /// The colour that plays from `seat`.
    pub fn seat_name(&self, seat: Seat) -> &'static str {
        with_position!(self, position => position.seat_name(seat))
    }

    /// The colour that plays from `seat`, with its mark on a text board: "Red (X)".
    pub fn seat_label(&self, seat: Seat) -> String {
        let mark = with_position!(self, position => position.seat_mark(seat));
        format!("{} ({mark})", self.seat_name(seat))
    }

    /// How to play and to write moves, in a few lines.
    pub fn instructions(&self, options: &Options) -> String {
        with_position!(self, position => position.instructions(options))
    }

    /// Reads one legal move in the notation that `options` asks for.
    pub fn read_move(&self, text: &str, options: &Options) -> Result<AnyMove, MoveError> {
        fn read<G: Listed>(
            position: &G,
            text: &str,
            options: &Options,
        ) -> Result<AnyMove, MoveError> {
            position.read_move(text, options).map(G::wrap_move)
        }
        with_position!(self, position => read(position, text, options))
    }

    /// A move of this game in the notation that `options` asks for.
    pub fn write_move(&self, m: AnyMove, options: &Options) -> String {
        let text = with_position!(self, position => {
            own_move(position, m).map(|m| position.write_move(m, options))
        });
        text.unwrap_or_else(|_| m.to_string())
    }

    /// Whether `m` is legal. A refusal is worded in the notation that `options` asks for.
    pub fn check(&self, m: AnyMove, options: &Options) -> Result<(), MoveError> {
        self.read_move(&self.write_move(m, options), options).map(drop)
    }

    /// Who wins if `seat` resigns.
    pub fn winner_if_resigned(&self, seat: Seat) -> Seat {
        with_position!(self, position => position.winner_if_resigned(seat))
    }

    /// A move from here as something that a player does: "drops in column 4".
    pub fn narrate(&self, m: AnyMove, options: &Options) -> String {
        let told = with_position!(self, position => {
            own_move(position, m).map(|m| position.narrate(m, options))
        });
        told.unwrap_or_else(|_| format!("plays {m}"))
    }

    /// A proved score as a number, in the games that have a convention for one.
    pub fn numeric_score(&self, score: Score) -> Option<i32> {
        with_position!(self, position => Listed::numeric_score(position, score))
    }

    /// How many more plies a drawn game lasts, where that is fixed.
    pub fn plies_to_draw(&self) -> Option<u32> {
        with_position!(self, position => position.plies_to_draw())
    }

    pub(crate) fn takes_turns(&self) -> bool {
        with_position!(self, position => position.takes_turns())
    }

    /// What the mover is bound to do, if it is not an ordinary move: "must drop a plain disc".
    pub fn duty(&self) -> Option<&'static str> {
        with_position!(self, position => position.duty())
    }
}

fn own_move<G: Listed>(_: &G, m: AnyMove) -> Result<G::Move, MoveError> {
    G::unwrap_move(m).ok_or_else(|| MoveError::illegal("that move belongs to another game"))
}

impl Game for AnyPosition {
    type Move = AnyMove;

    fn seats(&self) -> u8 {
        with_position!(self, position => position.seats())
    }

    fn status(&self) -> Status {
        with_position!(self, position => position.status())
    }

    fn legal_moves(&self, out: &mut Vec<AnyMove>) {
        fn list<G: Listed>(position: &G, out: &mut Vec<AnyMove>) {
            let mut own = Vec::new();
            position.legal_moves(&mut own);
            out.clear();
            out.extend(own.into_iter().map(G::wrap_move));
        }
        with_position!(self, position => list(position, out));
    }

    fn play(&mut self, m: AnyMove) -> Result<(), MoveError> {
        with_position!(self, position => position.play(own_move(position, m)?))
    }

    fn parse_move(&self, text: &str) -> Result<AnyMove, MoveError> {
        self.read_move(text, &Options::default())
    }

    fn fen(&self) -> String {
        with_position!(self, position => position.fen())
    }

    fn draws_by_repetition(&self) -> bool {
        with_position!(self, position => position.draws_by_repetition())
    }

    fn perft(&self, depth: u32) -> u64 {
        with_position!(self, position => position.perft(depth))
    }
}
