//! Facts about a move. Each follows from the rules alone, so it is true whatever a search thinks.

use starboard_catalog::{AnyMove, AnyPosition, Options};
use starboard_connect4::Cell;
use starboard_game::Seat;
use starboard_game::internal::counted;

use crate::coach;

/// Something that a move does. A threat is an empty cell that would complete a four, and steps are
/// counted along a shortest path, as if no pawn were in the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It ends the game with a win.
    Wins,
    /// This other move would have.
    MissesWin(AnyMove),
    /// The next seat can win with this reply.
    LetsWin(Seat, AnyMove),
    /// It fills the cell in which this seat could have won.
    Blocks(Seat),
    /// Whatever the rival does, one of two threats wins next.
    TwoThreats,
    /// This reply makes two such threats.
    AllowsTwoThreats(Seat, AnyMove),
    /// It makes a threat that can be played at once.
    Threatens(Cell),
    /// It makes a threat with an empty cell below it.
    MakesThreat(Cell),
    /// It fills the cell below the mover's own threat, which the rival can then block.
    GivesUpThreat(Cell),
    /// The steps that a wall adds for the rival who is hurt most, and for the mover.
    Lengthens(Seat, [u32; 2]),
    /// It places the mover's last wall, and leaves the mover so many steps behind the leader.
    SpendsLastWall(u32),
    /// The mover's steps before a pawn move, and after it.
    Steps([u32; 2]),
    /// The next seat can add so many steps with this wall.
    AllowsWall(AnyMove, u32),
    /// It makes this wall illegal, with which the next seat could have added so many steps.
    KeepsOut(AnyMove, u32),
}

impl Reason {
    /// Whether it speaks against the move.
    pub(crate) fn is_fault(self) -> bool {
        match self {
            Reason::Lengthens(_, [theirs, own]) => theirs <= own,
            Reason::Steps([before, after]) => after >= before,
            Reason::Wins
            | Reason::Blocks(_)
            | Reason::TwoThreats
            | Reason::Threatens(_)
            | Reason::MakesThreat(_)
            | Reason::KeepsOut(..) => false,
            _ => true,
        }
    }

    /// As the rest of a sentence about a move from `position`, addressed to its player.
    pub fn in_words(self, position: &AnyPosition, options: &Options) -> String {
        let (name, steps) =
            (|seat| position.seat_name(seat), |count: u32| counted(count.into(), "step"));
        let (by, written) =
            (|m| coach::by_move(position, m, options), |m| position.write_move(m, options));
        let threat = |cell: Cell| {
            let parity = if cell.row().is_multiple_of(2) { "odd" } else { "even" };
            format!(
                "{parity} threat on {}{}",
                (b'a' + cell.column().index() as u8) as char,
                cell.row() + 1
            )
        };
        match self {
            Reason::Wins => "wins the game".into(),
            Reason::MissesWin(m) => format!("misses the win {}", by(m)),
            Reason::LetsWin(seat, m) => format!("lets {} win {}", name(seat), by(m)),
            Reason::Blocks(seat) => format!("blocks {}'s four", name(seat)),
            Reason::TwoThreats => "makes two threats at once".into(),
            Reason::AllowsTwoThreats(seat, m) => {
                format!("lets {} make two threats at once {}", name(seat), by(m))
            }
            Reason::Threatens(cell) => {
                format!(
                    "threatens to win {}",
                    by(AnyMove::Connect4(starboard_connect4::Move::Drop(cell.column())))
                )
            }
            Reason::MakesThreat(cell) => format!("makes an {}", threat(cell)),
            Reason::GivesUpThreat(cell) => format!("gives up the {}", threat(cell)),
            Reason::Lengthens(_, [0, 0]) => "spends a wall without lengthening any path".into(),
            Reason::Lengthens(_, [0, own]) => format!("adds {} to your own path alone", steps(own)),
            Reason::Lengthens(seat, [theirs, 0]) => {
                format!("adds {} to {}'s path", steps(theirs), name(seat))
            }
            Reason::Lengthens(seat, [theirs, own]) => {
                format!("adds {} to {}'s path and {own} to yours", steps(theirs), name(seat))
            }
            Reason::SpendsLastWall(behind) => {
                format!("spends your last wall while {} behind", steps(behind))
            }
            Reason::Steps([before, after]) if after < before => {
                format!("shortens your path to {}", steps(after))
            }
            Reason::Steps([before, after]) if after > before => {
                format!("lengthens your path to {}", steps(after))
            }
            Reason::Steps(_) => "gets no nearer to your goal".into(),
            Reason::AllowsWall(m, added) => {
                format!("allows {}, which adds {} to your path", written(m), steps(added))
            }
            Reason::KeepsOut(m, added) => {
                format!("keeps out {}, which would add {} to your path", written(m), steps(added))
            }
        }
    }
}

/// "a", "a, and b" or "a, b, and c". The parts may have an "and" of their own.
pub(crate) fn joined(parts: &[String]) -> Option<String> {
    let (last, others) = parts.split_last()?;
    Some(if others.is_empty() {
        last.clone()
    } else {
        format!("{}, and {last}", others.join(", "))
    })
}
