//! One self-contained HTML page: text, tables, and games to step through.

use serde::Serialize;
use starboard_game::History;

use crate::Figure;
use crate::diagram::{self, Board, Options};
use crate::figure::svg::{Elements, Escaped};

const TEMPLATE: &str = include_str!("page.html");
/// A longer game shows this many of its last moves.
const MOST_PLIES: usize = 600;

/// What a page says of one move.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    /// The move.
    pub label: String,
    /// What is shown with the position after it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// `inaccuracy`, `mistake` or `blunder` colours it.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub mark: &'static str,
}

#[derive(Serialize)]
struct Film {
    title: String,
    size: [u32; 2],
    skipped: usize,
    steps: Vec<Step>,
    /// Each frame as a change to the last: how many shapes to keep, how many to drop, and the new ones.
    frames: Vec<(usize, usize, Vec<usize>)>,
}

/// A page in the making. Whatever it is given stays text.
pub struct Page {
    title: String,
    body: String,
    /// All games share them.
    elements: Elements,
    films: Vec<Film>,
}

impl Page {
    /// With only a title.
    pub fn new(title: &str) -> Page {
        Page {
            title: Escaped(title).to_string(),
            body: String::new(),
            elements: Elements::default(),
            films: Vec::new(),
        }
    }

    /// Adds a paragraph.
    pub fn paragraph(&mut self, text: &str) {
        self.body += &format!("<p>{}</p>\n", Escaped(text));
    }

    /// Adds a table, whose first row is its headings.
    pub fn table(&mut self, heading: &str, rows: &[Vec<String>]) {
        self.heading(heading, false);
        self.body += "<div class=\"wide\"><table>\n";
        for (index, row) in rows.iter().enumerate() {
            let tag = if index == 0 { "th" } else { "td" };
            let cells: String =
                row.iter().map(|cell| format!("<{tag}>{}</{tag}>", Escaped(cell))).collect();
            self.body += &format!("<tr>{cells}</tr>\n");
        }
        self.body += "</table></div>\n";
    }

    /// Adds a heading, which on paper may begin a page.
    pub fn heading(&mut self, text: &str, begins_page: bool) {
        let class = if begins_page { " class=\"turn\"" } else { "" };
        self.body += &format!("<h2{class}>{}</h2>\n", Escaped(text));
    }

    /// Adds a heading within a section.
    pub fn subheading(&mut self, text: &str) {
        self.body += &format!("<h3>{}</h3>\n", Escaped(text));
    }

    /// Adds lines as a program wrote them.
    pub fn listing(&mut self, text: &str) {
        let lines: Vec<_> = text.lines().map(|line| Escaped(line).to_string()).collect();
        self.body += &format!("<pre>{}</pre>\n", lines.join("\n"));
    }

    /// Adds links, each an address and its words, under a heading unless that is empty.
    pub fn links(&mut self, heading: &str, links: &[(String, String)]) {
        if !heading.is_empty() {
            self.heading(heading, false);
        }
        let link = |(address, text): &(String, String)| {
            format!("<a href=\"./{}\">{}</a>\n", Escaped(address), Escaped(text))
        };
        self.body += &format!("<nav>\n{}</nav>\n", links.iter().map(link).collect::<String>());
    }

    /// Adds pictures in rows, each with its caption.
    pub fn gallery(&mut self, figures: &[(Figure, String)]) {
        let one = |(figure, caption): &(Figure, String)| {
            format!(
                "<figure>{}<figcaption>{}</figcaption></figure>\n",
                figure.to_svg(),
                Escaped(caption)
            )
        };
        self.body += &format!(
            "<div class=\"gallery\">\n{}</div>\n",
            figures.iter().map(one).collect::<String>()
        );
    }

    /// Adds a graph of values from -1 to 1, each with a mark as in a [`Step`], and the names of its
    /// top and bottom.
    pub fn graph(&mut self, points: &[(f32, &'static str)], [top, bottom]: [&str; 2]) {
        let last = points.len().max(2) - 1;
        let at = |index: usize| {
            (10.0 + 980.0 * index as f32 / last as f32, 90.0 - 80.0 * points[index].0)
        };
        let line: String =
            (0..points.len()).map(at).map(|(x, y)| format!(" {x:.1},{y:.1}")).collect();
        let dot = |index: usize| {
            let ((x, y), mark) = (at(index), points[index].1);
            format!("<circle class=\"{mark}\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"6\"/>")
        };
        let dots: String =
            (0..points.len()).filter(|&index| !points[index].1.is_empty()).map(dot).collect();
        self.body += &format!(
            "<svg class=\"graph\" viewBox=\"0 0 1000 180\" role=\"img\" aria-label=\"The chances, move by move\">\
             <polygon points=\"10,90{line} 990,90\"/><path d=\"M10 90H990\"/><polyline points=\"{line}\"/>{dots}\
             <text x=\"14\" y=\"22\">{}</text><text x=\"14\" y=\"168\">{}</text></svg>\n",
            Escaped(top),
            Escaped(bottom)
        );
    }

    /// Adds a game, with a step for each of its moves.
    pub fn game<G: Board>(
        &mut self,
        title: &str,
        (game, options): (&History<G>, &Options),
        steps: &[Step],
    ) {
        let Ok(figure) = diagram::draw(game, options) else { return };
        let skipped = game.moves().len().saturating_sub(MOST_PLIES);
        let (mut before, mut frames) = (Vec::new(), Vec::new());
        for sketch in diagram::sketches(game, options, skipped) {
            let now = sketch.shapes;
            let kept = before.iter().zip(&now).take_while(|(old, new)| old == new).count();
            let tail = before[kept..]
                .iter()
                .rev()
                .zip(now[kept..].iter().rev())
                .take_while(|(old, new)| old == new)
                .count();
            let added = now[kept..now.len() - tail]
                .iter()
                .map(|(shape, colour)| self.elements.number(&figure, shape, *colour));
            frames.push((kept, before.len() - kept - tail, added.collect()));
            before = now;
        }
        let (size, steps) =
            ([figure.width(), figure.height()], steps.get(skipped..).unwrap_or_default().into());
        self.films.push(Film { title: title.into(), size, skipped, steps, frames });
    }

    /// The whole document.
    pub fn finish(self) -> String {
        // With no `<` in it, nothing can end the script that holds it.
        let data = serde_json::to_string(&(&self.elements.texts, &self.films))
            .unwrap_or_default()
            .replace('<', "\\u003c");
        let parts = [&self.title, &self.title, &self.body, &data, ""];
        TEMPLATE.split("@@").zip(parts).flat_map(|(fixed, part)| [fixed, part]).collect()
    }
}
