//! Lettering from built-in fonts, so that a picture is the same on every machine.

use std::sync::{LazyLock, OnceLock};

use epaint_default_fonts::{HACK_REGULAR, NOTO_EMOJI_REGULAR, UBUNTU_LIGHT};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{OutlineGlyphCollection, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use tiny_skia::{Path, PathBuilder};
use unicode_segmentation::UnicodeSegmentation;

use starboard_figures::{Face, Point};

/// From the middle of a capital down to the baseline, in ems.
pub(super) const TO_BASELINE: f32 = 0.355;

/// Glyphs are read at this size, since skrifa rounds to a 64th of its unit.
const EM: f32 = 1024.0;

/// How much wider than ours an SVG viewer's font may be.
const WIDEST_FONT: f32 = 1.15;

struct Font {
    characters: skrifa::charmap::Charmap<'static>,
    metrics: skrifa::metrics::GlyphMetrics<'static>,
    outlines: OutlineGlyphCollection<'static>,
}

static FONTS: LazyLock<[Font; 3]> = LazyLock::new(|| {
    [UBUNTU_LIGHT, HACK_REGULAR, NOTO_EMOJI_REGULAR].map(|bytes| {
        let font = FontRef::new(bytes).expect("a built-in font is whole");
        Font {
            characters: font.charmap(),
            metrics: font.glyph_metrics(Size::new(EM), LocationRef::default()),
            outlines: font.outline_glyphs(),
        }
    })
});

/// A glyph, with its font and its advance in ems.
type Glyph = (&'static Font, GlyphId, f32);

/// Searches the fonts for `c`. A character that none has becomes a box.
fn find_glyph(c: char, is_monospace: bool) -> Option<Glyph> {
    let fonts = if is_monospace { [1, 0, 2] } else { [0, 1, 2] }.map(|index| &FONTS[index]);
    let find = |c| fonts.into_iter().find_map(|font| Some((font, font.characters.map(c)?)));
    let (font, glyph) = find(c).or_else(|| find('□'))?;
    Some((font, glyph, font.metrics.advance_width(glyph).unwrap_or(0.0) / EM))
}

/// Each glyph of `text`. Those of ASCII are remembered, since a match's report measures labels for
/// every move.
fn glyphs(text: &str, face: Face) -> impl Iterator<Item = Glyph> {
    static ASCII: [[OnceLock<Option<Glyph>>; 128]; 2] =
        [const { [const { OnceLock::new() }; 128] }; 2];
    let is_monospace = face == Face::Monospace;
    let bases = text.graphemes(true).filter_map(|cluster| cluster.chars().next());
    bases.filter_map(move |c| match ASCII[usize::from(is_monospace)].get(c as usize) {
        Some(known) => *known.get_or_init(|| find_glyph(c, is_monospace)),
        None => find_glyph(c, is_monospace),
    })
}

/// The width of `text` in ems.
pub(super) fn width(text: &str, face: Face) -> f32 {
    glyphs(text, face).map(|(_, _, advance)| advance).sum()
}

/// As much of `text` as fits in `room` ems, with an ellipsis for the rest.
pub(crate) fn shortened(text: &str, room: f32) -> String {
    let mut left = room / WIDEST_FONT;
    let overflow = text.grapheme_indices(true).find(|(_, cluster)| {
        left -= width(cluster, Face::Plain);
        left < 0.0
    });
    let Some((end, _)) = overflow else { return text.into() };
    let kept = text[..end].grapheme_indices(true).next_back().map_or(0, |(start, _)| start);
    format!("{}…", text[..kept].trim_end())
}

/// `text` in lines of at most `room` ems. A word is broken only if it is longer than a line.
pub(crate) fn wrapped(text: &str, room: f32) -> Vec<String> {
    let fits = |line: &str| width(line, Face::Plain) <= room / WIDEST_FONT;
    let mut lines = Vec::new();
    let mut line = String::new();
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        if !line.is_empty() {
            if fits(&format!("{line} {word}")) {
                line.push(' ');
            } else {
                lines.push(std::mem::take(&mut line));
            }
        }
        for cluster in word.graphemes(true) {
            if !line.is_empty() && !fits(&format!("{line}{cluster}")) {
                lines.push(std::mem::take(&mut line));
            }
            line.push_str(cluster);
        }
    }
    lines.push(line);
    lines
}

/// The outline of `text` at `size` pixels, from the start of its baseline.
pub(super) fn outline(text: &str, face: Face, size: f32, start: Point) -> Option<Path> {
    let mut pen = Pen { path: PathBuilder::new(), x: start.x, y: start.y, scale: size / EM };
    for (font, glyph, advance) in glyphs(text, face) {
        if let Some(outline) = font.outlines.get(glyph) {
            outline.draw(Size::new(EM), &mut pen).ok()?;
        }
        pen.x += advance * size;
    }
    pen.path.finish()
}

struct Pen {
    path: PathBuilder,
    x: f32,
    y: f32,
    scale: f32,
}

impl Pen {
    fn at(&self, x: f32, y: f32) -> (f32, f32) {
        (self.x + x * self.scale, self.y - y * self.scale)
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.at(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.at(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (x1, y1) = self.at(x1, y1);
        let (x, y) = self.at(x, y);
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (x1, y1) = self.at(x1, y1);
        let (x2, y2) = self.at(x2, y2);
        let (x, y) = self.at(x, y);
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
