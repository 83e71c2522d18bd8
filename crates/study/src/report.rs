//! Reviews and puzzles as documents.

use starboard_catalog::{Options, Record, diagram, words};
use starboard_game::{Game as _, History, Score, Seat};
use starboard_pictures::diagram::Theme;
use starboard_pictures::internal::{Page, Step};

use crate::assess::Outlook;
use crate::{Error, Grade, Graded, Puzzle, Review};

/// How many puzzles a sheet has, unless another number is asked for.
pub const PUZZLES_A_SHEET: usize = 9;

/// Adds a review to a record with the same main line: a comment on each move, and for a poor one a
/// glyph, and the best move as a variation.
pub fn annotate(record: &mut Record, review: &Review, options: &Options) {
    let nodes: Vec<_> = record.main_line().collect();
    for ((pair, graded), after) in nodes.windows(2).zip(&review.moves).zip(&review.outlooks[1..]) {
        if graded.grade == Grade::Opening {
            continue;
        }
        let evaluation = evaluation(after).filter(|_| graded.position.seats() == 2);
        let evaluation = evaluation.map(|it| format!("[%eval {it}] ")).unwrap_or_default();
        record.annotate(pair[1], evaluation + &graded.comment(options));
        if let Some(glyph) = graded.grade.glyph() {
            record.mark(pair[1], glyph);
            record.branch(pair[0], graded.best);
        }
    }
}

/// For the first seat: `#3` for a win in three moves, `#-3` for a loss, or else the chances.
fn evaluation(outlook: &Outlook) -> Option<String> {
    let sign = if outlook.status.to_move()? == Seat::FIRST { 1 } else { -1 };
    Some(match outlook.best?.1 {
        Score::Win(plies) => format!("#{}", sign * i64::from(plies.div_ceil(2))),
        Score::Loss(plies) => format!("#{}", -sign * i64::from(plies.div_ceil(2))),
        _ => format!("{:.2}", outlook.chances[0] + 0.0),
    })
}

fn mark(graded: &Graded) -> &'static str {
    if graded.grade > Grade::Good { graded.grade.name() } else { "" }
}

/// Who played, and how it ended.
pub fn heading(review: &Review) -> String {
    let (record, players) = (&review.record, review.seats().map(|seat| review.who(seat)));
    let players = players.collect::<Vec<_>>().join(" v ");
    format!(
        "{}: {players}. {}",
        record.start().title(),
        words::status(record.history().position(), record.status())
    )
}

/// A page that needs nothing else: each game's summary and graph, and its moves to step through.
pub fn review_page(reviews: &[Review], options: &Options) -> String {
    let mut page = Page::new("Review");
    for (number, review) in (1..).zip(reviews) {
        let title = if reviews.len() > 1 {
            format!("{number}. {}", heading(review))
        } else {
            heading(review)
        };
        let game = review.record.history();
        page.heading(&title, false);
        crate::opening(&game).into_iter().for_each(|name| page.paragraph(name));
        review.summary(options).iter().for_each(|line| page.paragraph(line));
        let marks = std::iter::once("").chain(review.moves.iter().map(mark));
        page.graph(&review.graph().into_iter().zip(marks).collect::<Vec<_>>(), review.poles());
        let step = |graded: &Graded| Step {
            label: graded.position.write_move(graded.m, options) + graded.grade.sign(),
            note: graded.comment(options),
            mark: mark(graded),
        };
        let steps: Vec<_> = review.moves.iter().map(step).collect();
        diagram::add_to_page(&mut page, &title, (&game, &options.diagram()), &steps);
    }
    page.finish()
}

/// A page to print, with the answers on a sheet of their own.
pub fn puzzle_sheet(puzzles: &[Puzzle], options: &Options) -> Result<String, Error> {
    let title = puzzles.first().map(|puzzle| puzzle.position.title()).unwrap_or_default();
    let (mut page, mut look) = (Page::new(&format!("{title} puzzles")), options.diagram());
    look.theme = Theme::Print;
    let figure = |(number, puzzle): (usize, &Puzzle)| {
        Ok((
            diagram::draw(&History::new(puzzle.position), &look)?,
            format!("{number}. {}.", puzzle.task()),
        ))
    };
    let advice = puzzles.first().map_or("", |puzzle| crate::coach::on_paper(&puzzle.position));
    page.paragraph(&format!("Each has one best first move. {advice}"));
    page.gallery(&(1..).zip(puzzles).map(figure).collect::<Result<Vec<_>, Error>>()?);
    page.heading("Answers", true);
    for (number, puzzle) in (1..).zip(puzzles) {
        let moves: Vec<_> =
            puzzle.solution.iter().map(|&m| puzzle.position.write_move(m, options)).collect();
        let turns: Vec<_> = moves.chunks(2).map(|turn| turn.join(" ")).collect();
        page.paragraph(&format!("Puzzle {number}: {}", turns.join(", ")));
    }
    Ok(page.finish())
}
