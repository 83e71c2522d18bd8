//! The standings as CSV and as a page.

use starboard_catalog::{Options, Record, diagram, words};
use starboard_game::internal::{counted, printable};
use starboard_pictures::internal::{Page, Step};

use super::{Plan, Standing, Standings, Summary};
use crate::Fault;

pub(super) fn csv(summary: &Summary) -> String {
    let faults = Fault::ALL.map(|(_, name)| name);
    let row = |(rank, line): (usize, &Standing)| {
        let number =
            |value: Option<f64>| value.map(|value| format!("{value:.3}")).unwrap_or_default();
        let figures = [line.rating.score, line.rating.elo, line.rating.error, line.rating.los]
            .map(number)
            .join(",");
        let forfeits =
            faults.map(|fault| line.forfeits.get(fault).unwrap_or(&0).to_string()).join(",");
        format!(
            "{rank},{},{},{},{},{figures},{forfeits}\r\n",
            text_cell(&line.name),
            line.won,
            line.drawn,
            line.lost
        )
    };
    let rows: String = (1..).zip(&summary.standings).map(row).collect();
    format!("rank,name,won,drawn,lost,score,elo,error,los,{}\r\n{rows}", faults.join(","))
}

/// An apostrophe keeps a spreadsheet from taking it for a formula.
fn text_cell(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        "'"
    } else {
        ""
    };
    format!("\"{guard}{}\"", printable(text).replace('"', "\"\""))
}

pub(super) fn html(plan: &Plan, standings: &Standings, games: &[Record]) -> String {
    let summary = standings.summary();
    let mut page = Page::new(&format!("{}: a match of {} bots", plan.title(), plan.entrants.len()));
    let state = if summary.finished { "" } else { " It is not finished." };
    page.paragraph(&format!(
        "{}, from seed {}.{state}",
        counted(summary.games, "game"),
        plan.seed()
    ));
    page.table("Standings", &summary.cells());
    page.paragraph("Elo is against the opponents met, with a 95% interval. LOS is the likelihood of being the stronger.");
    summary.test().iter().for_each(|test| page.paragraph(test));
    page.table("Crosstable", &crosstable(&summary, standings));
    games.iter().for_each(|record| add_game(&mut page, record));
    page.finish()
}

fn crosstable(summary: &Summary, standings: &Standings) -> Vec<Vec<String>> {
    let ranks = (1..=summary.standings.len()).map(|rank| rank.to_string());
    let row = |(rank, line): (usize, &Standing)| {
        let met = |rival: &Standing| {
            standings
                .cross
                .get(&(line.bot, rival.bot))
                .map(|(points, games)| format!("{points}/{games}"))
        };
        let cells = summary.standings.iter().map(|rival| met(rival).unwrap_or("·".into()));
        [rank.to_string(), printable(&line.name)].into_iter().chain(cells).collect()
    };
    let headings = [String::new(), "Bot".into()].into_iter().chain(ranks).collect();
    [headings].into_iter().chain((1..).zip(&summary.standings).map(row)).collect()
}

fn add_game(page: &mut Page, record: &Record) {
    let (game, mut look) = (record.history(), Options::default().diagram());
    look.names =
        record.players().iter().map(|who| printable(&who.name().unwrap_or_default())).collect();
    let result = record
        .status()
        .outcome()
        .map(|outcome| words::outcome(outcome, |seat| look.names[seat.index()].clone()));
    let title = format!(
        "{} {}: {}",
        record.tag("Round").unwrap_or_default(),
        look.names.join(" v "),
        result.unwrap_or_default()
    );
    let opening = record.tag("OpeningPlies").and_then(|plies| plies.parse().ok()).unwrap_or(0);
    let step = |(ply, (m, note)): (usize, (&starboard_catalog::AnyMove, String))| Step {
        label: m.to_string(),
        note: if ply < opening && note.is_empty() { "From the opening.".into() } else { note },
        mark: "",
    };
    let steps: Vec<_> = game.moves().iter().zip(record.remarks()).enumerate().map(step).collect();
    diagram::add_to_page(page, &title, (&game, &look), &steps);
}
