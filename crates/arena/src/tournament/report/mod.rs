//! What a match leaves for people to read: the standings, the report, and a page for each bot.

mod bot_page;
mod csv;
mod excerpts;
mod names;

use starboard_game::Stop;
use starboard_game::text::counted;
use starboard_pictures::Page;

use self::bot_page::BotPage;
use self::names::Names;
use super::folder::Folder;
use super::ownership::{page_of, page_of_games};
use super::{GameId, Plan, Standing, Standings, Summary, Update};
use crate::Error;

/// The games on the report's front page, and on each further page.
const GAMES_A_PAGE: usize = 200;

/// Writes the standings, the report and the bots' pages. If `stop` is raised, no game is reviewed.
pub(super) fn publish(
    folder: &mut Folder,
    plan: &Plan,
    standings: &Standings,
    summary: &Summary,
    stop: &Stop,
    notify: &mut dyn FnMut(Update),
) -> Result<(), Error> {
    folder.keep_edited_standings()?;
    folder.write_json("standings.json", summary)?;
    folder.write("standings.csv", &csv::csv(summary))?;
    folder.seal()?;

    let names = Names::new(plan, summary, None);
    let mut report = front_page(plan, standings, summary, &names);
    let mut bots: Vec<_> = (0..plan.entrants.len()).map(BotPage::new).collect();
    let mut further = FurtherPages { folder, plan, page: None, links: Vec::new() };
    let mut count = 0;
    folder.each_game(plan, |game| {
        let page = if count < GAMES_A_PAGE { &mut report } else { further.page_for(game.id)? };
        names.add_game(page, game.id, &game.record);
        count += 1;
        let text = game.text.into();
        for &bot in &plan.pairings[game.id.pairing] {
            bots[bot].take(plan, &game, &text);
        }
        Ok(())
    })?;
    further.finish_page()?;
    if !further.links.is_empty() {
        report.links(&format!("The games after the first {GAMES_A_PAGE}"), &further.links);
    }
    folder.write("report.html", &report.finish())?;
    folder.seal()?;

    for (index, (bot, entrant)) in bots.into_iter().zip(&plan.entrants).enumerate() {
        notify(Update::Reporting(entrant));
        let page = bot.finish(folder, plan, standings, summary, stop);
        folder.write_page(&page_of(index, entrant), &page)?;
    }
    Ok(())
}

fn front_page(plan: &Plan, standings: &Standings, summary: &Summary, names: &Names) -> Page {
    let mut page = Page::new(&format!("{}: a match of {} bots", plan.title(), plan.entrants.len()));
    let state = if summary.finished { "" } else { " It is not finished." };
    let games = counted(summary.games, "game");
    page.paragraph(&format!("{games}, from seed {}.{state}", plan.seed()));
    let shown = names.applied_to(summary);
    page.table("Standings", &shown.cells());
    page.paragraph(&explain_elo(plan, summary, names));
    shown.remarks().iter().for_each(|remark| page.paragraph(remark));
    // A page's address has its bot's name in it.
    if !names.are_hidden() {
        let link =
            |it: &Standing| (page_of(it.bot, &plan.entrants[it.bot]), names.of(it.bot).into());
        page.links("Each bot's page", &summary.standings.iter().map(link).collect::<Vec<_>>());
    }
    page.table("Crosstable", &crosstable(summary, standings, names));
    page
}

fn explain_elo(plan: &Plan, summary: &Summary, names: &Names) -> String {
    let zero = match plan.anchor {
        Some((bot, elo)) if summary.anchored => format!("{}, which is set at {elo}", names.of(bot)),
        _ if plan.entrants.len() == 2 => "the other bot".into(),
        _ => "the average of the rated bots".into(),
    };
    format!(
        "Elo is measured from {zero}. ± is its 95% interval, and LOS the likelihood of being the \
         stronger."
    )
}

fn crosstable(summary: &Summary, standings: &Standings, names: &Names) -> Vec<Vec<String>> {
    let places = (1..=summary.standings.len()).map(|place| place.to_string());
    let row = |(place, line): (usize, &Standing)| {
        let met = |rival: &Standing| {
            let result = standings.cross.get(&(line.bot, rival.bot));
            result.map_or("·".into(), |(points, games)| format!("{points}/{games}"))
        };
        let cells = summary.standings.iter().map(met);
        [place.to_string(), names.of(line.bot).into()].into_iter().chain(cells).collect()
    };
    let headings = [String::new(), "Bot".into()].into_iter().chain(places).collect();
    [headings].into_iter().chain((1..).zip(&summary.standings).map(row)).collect()
}

/// The pages of games after the report's own, each written as soon as it is full.
struct FurtherPages<'a> {
    folder: &'a Folder,
    plan: &'a Plan,
    /// The page in the making, with its games.
    page: Option<(Page, Vec<GameId>)>,
    links: Vec<(String, String)>,
}

impl FurtherPages<'_> {
    fn page_for(&mut self, id: GameId) -> Result<&mut Page, Error> {
        if self.page.as_ref().is_some_and(|(_, games)| games.len() == GAMES_A_PAGE) {
            self.finish_page()?;
        }
        let number = self.links.len() + 2;
        let (page, games) = self.page.get_or_insert_with(|| {
            let mut page = Page::new(&format!("{}: games, page {number}", self.plan.title()));
            page.links("", &[("../report.html".into(), "The standings".into())]);
            (page, Vec::new())
        });
        games.push(id);
        Ok(page)
    }

    fn finish_page(&mut self) -> Result<(), Error> {
        let Some((page, games)) = self.page.take() else { return Ok(()) };
        let file = page_of_games(self.links.len() + 2);
        self.folder.write_page(&file, &page.finish())?;
        self.links.push((file, format!("{} to {}", games[0], games[games.len() - 1])));
        Ok(())
    }
}
