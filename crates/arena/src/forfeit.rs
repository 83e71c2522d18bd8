use std::fmt;

/// A way for a bot to lose other than on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    /// It could not be run, or did not answer the greeting.
    NoStart,
    /// It cannot play under these rules.
    Rules,
    /// It ended.
    Crash,
    /// It did not move in time.
    Time,
    /// Its answer was not a legal move.
    Illegal,
    /// It printed too much.
    Flood,
    /// It stopped reading its input.
    Deaf,
    /// It printed bytes that are not UTF-8.
    Encoding,
    /// It used too much memory.
    Memory,
    /// It ended, and left other processes running.
    Children,
    /// It ran too many processes or threads.
    Processes,
    /// It wrote too much to files.
    Scratch,
}

impl Fault {
    /// Every fault, with the name that PGN, CSV and JSON use.
    pub const ALL: [(Fault, &str); 12] = [
        (Fault::NoStart, "no-start"),
        (Fault::Rules, "rules"),
        (Fault::Crash, "crash"),
        (Fault::Time, "time"),
        (Fault::Illegal, "illegal-move"),
        (Fault::Flood, "flood"),
        (Fault::Deaf, "stopped-reading"),
        (Fault::Encoding, "invalid-utf8"),
        (Fault::Memory, "memory"),
        (Fault::Children, "left-children"),
        (Fault::Processes, "processes"),
        (Fault::Scratch, "scratch"),
    ];

    /// Its name in files.
    pub fn name(self) -> &'static str {
        Fault::ALL[self as usize].1
    }

    pub(crate) fn because(self, detail: impl Into<String>) -> Forfeit {
        Forfeit { fault: self, detail: detail.into() }
    }
}

/// What a bot did wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forfeit {
    /// The kind.
    pub fault: Fault,
    /// The particulars, as a clause about "it" that is safe to print.
    pub detail: String,
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.detail)
    }
}
