//! Coloured disks on a 3×3 grid, from a stream of JSON objects.
//!
//! ```
//! use starboard_pictures::grid::Grid;
//!
//! let stream = r#"{"x": 0, "y": 0, "color": "red"} {"x": 0, "y": 0, "color": "blue"}"#;
//! let grid = Grid::read(stream.as_bytes())?;
//! assert_eq!(grid.disk(0, 0), Some("blue"));
//! assert_eq!(grid.counts().collect::<Vec<_>>(), [("blue", 1), ("red", 1)]);
//! # Ok::<(), starboard_pictures::Error>(())
//! ```

mod disk;
mod stream;

use std::io::Read;

use starboard_figures::{Colour, Face, Rect, Sketch, point};

use self::disk::{COLOURS, Disk};
use crate::{Error, Figure};

/// The last disk put on each square, and how many there have been of each colour.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    /// By row, as indices into `COLOURS`.
    disks: [[Option<usize>; 3]; 3],
    counts: [u64; COLOURS.len()],
}

impl Grid {
    /// Reads a stream of UTF-8 to its end, in constant memory.
    pub fn read(mut stream: impl Read) -> Result<Grid, Error> {
        Grid::read_dyn(&mut stream)
    }

    /// It is not generic, so that it is compiled in this crate, which is optimised.
    fn read_dyn(stream: &mut dyn Read) -> Result<Grid, Error> {
        let mut grid = Grid::default();
        stream::read(stream, |Disk { x, y, colour, .. }| {
            grid.disks[y][x] = Some(colour);
            grid.counts[colour] += 1;
        })?;
        Ok(grid)
    }

    /// The colour on a square. `x` grows to the right, and `y` downward.
    pub fn disk(&self, x: usize, y: usize) -> Option<&'static str> {
        self.disks.get(y)?.get(x)?.map(|colour| COLOURS[colour].0)
    }

    /// Each colour that the stream had and how often, in the order of their names.
    pub fn counts(&self) -> impl Iterator<Item = (&'static str, u64)> {
        COLOURS.iter().map(|colour| colour.0).zip(self.counts).filter(|&(_, count)| count > 0)
    }

    /// The picture, 600 pixels square.
    pub fn figure(&self) -> Figure {
        const MARGIN: f32 = 0.375;
        const INK: Colour = Colour::hex(0x2B3340);
        let side = 3.0 + 2.0 * MARGIN;
        let mut sketch = Sketch::new(point(side, side), Colour::WHITE, "Disks on a grid".into());
        sketch.block(Rect::new(point(MARGIN, MARGIN), point(3.0, 3.0)).grown(0.0125), 0.02, INK);
        let middle = |index: usize| MARGIN + 0.5 + index as f32;
        for index in 0..3 {
            let across = point(middle(index), 0.25);
            let down = point(0.19, middle(index));
            sketch.label(across, &format!("x = {index}"), 0.125, Face::Plain, INK);
            sketch.label(down, &format!("y = {index}"), 0.125, Face::Plain, INK);
        }
        for (x, y) in (0..9).map(|square| (square % 3, square / 3)) {
            let centre = point(middle(x), middle(y));
            sketch.block(Rect::around(centre, point(0.9875, 0.9875)), 0.0, Colour::hex(0xB9C0CA));
            if let Some(colour) = self.disks[y][x] {
                sketch.disc(centre + point(0.0, 0.02), 0.395, INK.with_opacity(25));
                sketch.disc(centre, 0.39, INK);
                sketch.disc(centre, 0.372, COLOURS[colour].1);
            }
        }
        Figure::new(sketch, 600).expect("600 pixels are within the limit")
    }
}
