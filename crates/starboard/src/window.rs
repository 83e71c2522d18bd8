//! The window, or why there is none.

#[cfg(feature = "desktop")]
pub(crate) use present::{check, play, show};

#[cfg(not(feature = "desktop"))]
pub(crate) use self::absent::{check, play, show};

#[cfg(feature = "desktop")]
mod present {
    use anyhow::Result;

    pub(crate) fn check() -> Result<()> {
        Ok(starboard_desktop::check_display()?)
    }

    pub(crate) fn play(table: &mut starboard_table::Table, seed: u64) -> Result<()> {
        Ok(starboard_desktop::play(table, seed)?)
    }

    pub(crate) fn show(figure: &starboard_pictures::Figure) -> Result<()> {
        Ok(starboard_desktop::show(figure)?)
    }
}

#[cfg(not(feature = "desktop"))]
mod absent {
    use anyhow::{Result, bail};

    pub(crate) fn check() -> Result<()> {
        bail!("there is no window in this build; install Starboard with its default features")
    }

    pub(crate) fn play(_: &mut starboard_table::Table, _: u64) -> Result<()> {
        check()
    }

    pub(crate) fn show(_: &starboard_pictures::Figure) -> Result<()> {
        check()
    }
}
