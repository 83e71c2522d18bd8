use std::collections::BTreeMap;
use std::io::{self, BufReader, IsTerminal};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use starboard_pictures::grid;
use starboard_pictures::internal::FileKind;

use crate::{output, saving, window};

#[derive(Args)]
pub(crate) struct Grid {
    /// Where the picture goes, as .png or .svg
    #[arg(short, long, value_name = "FILE", default_value = "the-image.png")]
    output: PathBuf,
    /// Then show the grid in a window, until a click
    #[arg(long)]
    show: bool,
}

impl Grid {
    pub(crate) fn run(self) -> Result<()> {
        let kind = saving::kind_of(&self.output, &[FileKind::Png, FileKind::Svg])?;
        starboard_files::check_folder(&self.output)?;
        if io::stdin().is_terminal() {
            output::aside(
                r#"Type objects such as {"x": 0, "y": 0, "color": "red"}, and end the input."#,
            );
        }
        let grid = grid::Grid::read(starboard_files::without_utf16(Box::new(BufReader::new(
            io::stdin(),
        ))))?;
        saving::replace(&self.output, &kind.of_figure(&grid.figure()))?;
        output::json(&grid.counts().collect::<BTreeMap<_, _>>())?;
        if let Some(Err(advice)) = self.show.then(|| window::show(&grid.figure())) {
            output::warn(advice);
        }
        Ok(())
    }
}
