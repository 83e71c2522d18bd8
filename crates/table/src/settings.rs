use std::collections::HashMap;

/// The preferences that are remembered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Whether pieces and scenes move.
    pub motion: bool,
    /// The window's colours.
    pub look: Look,
}

/// A set of colours for the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "as in a diagram's theme")]
pub enum Look {
    Dark,
    Light,
    ColourBlind,
}

impl Look {
    /// Each, with the name that is stored.
    pub const ALL: [(Look, &str); 3] =
        [(Look::Dark, "dark"), (Look::Light, "light"), (Look::ColourBlind, "colour-blind")];
}

impl Settings {
    pub(crate) fn read(stored: &HashMap<String, String>) -> Settings {
        let is = |name: &str, value: &str| stored.get(name).is_some_and(|stored| stored == value);
        let look = Look::ALL.into_iter().find(|(_, name)| is("look", name));
        Settings { motion: !is("motion", "off"), look: look.map_or(Look::Dark, |(look, _)| look) }
    }

    pub(crate) fn rows(self) -> [(&'static str, &'static str); 2] {
        [
            ("motion", if self.motion { "on" } else { "off" }),
            ("look", Look::ALL[self.look as usize].1),
        ]
    }
}
