//! Going from screen to screen, and the screens that list what the library holds.

use starboard_catalog::{GameKind, Options, Record};
use starboard_game::internal::printable;
use starboard_library::{Group, Shelf, Summary};

use super::{Analysing, Easel, Form};
use crate::table::State;
use crate::view::{Board, Card, Page, Screen, Stats};
use crate::{Event, GameKey, Place, Refusal, Table};

const PAGE: usize = 10;
const TREND: u16 = 200;

impl Table {
    pub(crate) fn show(&mut self, place: Place) -> Result<(), Refusal> {
        // The list must have the game that is being left, as it now stands.
        self.leave_game();
        let state = match place {
            Place::NewGame => {
                let last = self.playing.as_ref().map(|playing| &playing.session.setup);
                let mut preset = self.preset.clone();
                if let Some(last) = last {
                    (preset.seats, preset.times) = (last.preset.seats.clone(), last.preset.times);
                    preset.bots = last.preset.bots.clone();
                }
                let form =
                    Form::new(&preset, last.map(|last| last.game.start()), &self.keeper.library);
                State::Form(Box::new(form?))
            }
            Place::Galaxy | Place::Scene => {
                State::Easel(Box::new(Easel::new(place == Place::Galaxy, self.preset.seed)))
            }
            _ => State::List(place, self.list(place, 0)?),
        };
        self.go_to(state);
        if place == Place::Home {
            self.trail.clear();
        }
        Ok(())
    }

    pub(crate) fn go_to(&mut self, state: State) {
        self.leave_game();
        self.analysing().into_iter().for_each(Analysing::rest);
        let is_same = match (&self.state, &state) {
            (State::List(old, _), State::List(new, _)) => old == new,
            (old, new) => std::mem::discriminant(old) == std::mem::discriminant(new),
        };
        let left = std::mem::replace(&mut self.state, state);
        self.trail.extend((!is_same).then_some(left));
    }

    pub(crate) fn go_back(&mut self) {
        self.leave_game();
        self.state = self.trail.pop().unwrap_or(State::List(Place::Home, Screen::Home(None)));
        self.refresh();
        if self.on_table().is_ok_and(|playing| playing.session.stage == crate::view::Stage::Paused)
        {
            self.begin_unless_timed();
        }
    }

    /// Reads the list on show again. If that fails, the old one stays.
    pub(crate) fn refresh(&mut self) {
        let number = match &self.state {
            State::List(_, Screen::Continue(page) | Screen::Analyses(page)) => page.number,
            State::List(_, Screen::Stats(stats)) => stats.saved.number,
            _ => 0,
        };
        self.turn_page(number).or_else(|_| self.turn_page(number.saturating_sub(1))).ok();
    }

    pub(crate) fn turn_page(&mut self, number: usize) -> Result<(), Refusal> {
        let State::List(place, _) = self.state else {
            return Err(Refusal::because("there are no pages here"));
        };
        self.state = State::List(place, self.list(place, number)?);
        Ok(())
    }

    pub(crate) fn delete(&mut self, id: i64) -> Result<(), Refusal> {
        self.keeper.library.delete(id)?;
        self.refresh();
        self.tell(Event::Said(format!("Deleted game {id}.")));
        Ok(())
    }

    fn list(&self, place: Place, number: usize) -> Result<Screen, Refusal> {
        // The start menu must come at once, and leaves damage to the check in the background.
        let listed: &[Shelf] = match place {
            Place::Continue => &Shelf::OPEN,
            Place::Stats => &[Shelf::Saved],
            Place::Analyses => &[Shelf::Analysis],
            _ => &[],
        };
        if !listed.is_empty() {
            self.keeper.library.check_index(listed)?;
        }
        Ok(match place {
            Place::Analyses => Screen::Analyses(self.page(listed, number, PAGE)?),
            Place::Continue => Screen::Continue(self.unfinished(number, PAGE)?),
            Place::Stats => Screen::Stats(Box::new(self.stats(number)?)),
            Place::Study => Screen::Subjects(self.subjects()?),
            Place::Log => Screen::Log(self.keeper.library.events()?.into()),
            _ => Screen::Home(
                self.unfinished(0, 1)
                    .ok()
                    .and_then(|page| page.cards.into_iter().next())
                    .map(Box::new),
            ),
        })
    }

    fn unfinished(&self, number: usize, most: usize) -> Result<Page, Refusal> {
        let mut page = self.page(&Shelf::OPEN, number, most)?;
        let unstored = self
            .playing
            .as_ref()
            .filter(|p| number == 0 && !p.is_stored && p.session.shelf().is_some());
        if let Some(playing) = unstored {
            let record = &playing.session.record;
            page.cards.insert(0, card(GameKey::Unstored, record, Summary::of(record)));
            page.cards.truncate(most);
        }
        Ok(page)
    }

    fn page(&self, shelves: &[Shelf], number: usize, most: usize) -> Result<Page, Refusal> {
        let library = &self.keeper.library;
        let ids = library.ids(shelves, number.saturating_mul(most), most + 1)?;
        if ids.is_empty() && number > 0 {
            return Err(Refusal::because("there are no older games"));
        }
        let read = |&id| {
            library.game(id).map(|game| card(GameKey::Stored(id), &game.record, game.summary()))
        };
        let cards = ids.iter().take(most).map(read).collect::<Result<_, _>>()?;
        Ok(Page { cards, number, has_older: ids.len() > most })
    }

    fn stats(&self, number: usize) -> Result<Stats, Refusal> {
        let stats = self.keeper.library.stats(None)?;
        let of_this_run =
            |(index, record)| card(GameKey::OfThisRun(index), record, Summary::of(record));
        Ok(Stats {
            overall: stats.overall,
            groups: headed(&stats),
            imported: stats.imported.iter().map(ToString::to_string).collect(),
            trend: self.keeper.library.trend(TREND)?,
            saved: self.page(&[Shelf::Saved], number, PAGE)?,
            this_run: self.this_run.iter().enumerate().rev().map(of_this_run).collect(),
        })
    }
}

/// The tallies under their headings, with names for people to read.
pub fn headed(stats: &starboard_library::Stats) -> Vec<(&'static str, Vec<Group>)> {
    let named = |groups: &[Group], name: fn(&str) -> String| {
        groups.iter().map(|group| Group { name: name(&group.name), tally: group.tally }).collect()
    };
    let assisted = Group { name: "Set-up, hints or undo".into(), tally: stats.assisted };
    vec![
        ("By game", named(&stats.by_game, |name| name.parse().map_or("?", GameKind::title).into())),
        ("By level", named(&stats.by_level, |name| format!("Level {}", printable(name)))),
        ("By player", named(&stats.by_player, printable)),
        ("Assisted", if stats.assisted.played > 0 { vec![assisted] } else { Vec::new() }),
    ]
}

pub(super) fn card(key: GameKey, record: &Record, summary: Summary) -> Card {
    let Summary { title, pairing, standing, result, time: date, plies, .. } = summary;
    let board = Board::still(record.history(), Options::default().diagram());
    Card { key, board, title, pairing, standing, result, date, plies }
}
