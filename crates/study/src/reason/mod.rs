//! Why a move is good or bad.
//!
//! A [`Reason`] is a fact about the move itself. A [`Cause`] is what can be seen once best play has
//! been followed. An [`Explanation`] has both, with the line.

mod cause;
mod contrast;
mod demonstration;
mod explanation;
mod fact;
mod kind;
mod places;

pub use self::cause::Cause;
pub(crate) use self::contrast::contrast;
pub use self::demonstration::Frame;
pub use self::explanation::{Explanation, SHORT_PLIES};
pub use self::fact::Reason;
pub use self::kind::{ReasonKind, glossary};
pub(crate) use self::places::place_name;
pub use self::places::{CELL_LEGEND, THREAT_LEGEND, cells_named, threats, threats_in_words};

/// "a", "a, and b" or "a, b, and c". The parts may have an "and" of their own.
pub(crate) fn joined(parts: &[String]) -> Option<String> {
    let (last, others) = parts.split_last()?;
    Some(if others.is_empty() {
        last.clone()
    } else {
        format!("{}, and {last}", others.join(", "))
    })
}
