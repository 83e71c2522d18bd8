//! Opening a match, and working out what is left of one that is resumed. No bot runs here.

use std::collections::HashMap;
use std::path::Path;

use starboard_catalog::AnyPosition;
use starboard_files::display_path;
use starboard_game::History;
use starboard_game::text::{printable, quoted};

use super::consent::{Consent, Consents};
use super::folder::Folder;
use super::manifest::ManifestEntry;
use super::{GameId, Out, Plan, Settings, Standings, Start, Verdict};
use crate::{Entrant, Error, MoveTimes};

/// A match that is ready to run.
pub struct Match {
    /// The plan, with the bots as they will run.
    pub plan: Plan,
    /// Whether its records have each move's time, which they do unless this is changed.
    pub times: MoveTimes,
    pub(super) folder: Option<Folder>,
    pub(super) consents: Option<Consents>,
    /// The bots, by their places in the plan.
    pub(super) bots: Vec<Bot>,
    pub(super) is_resumed: bool,
    pub(super) known: HashMap<GameId, Verdict>,
    /// The opening of each set that is on file in part, by the set's first game.
    pub(super) begun: HashMap<GameId, History<AnyPosition>>,
}

/// What is known of one bot before it runs.
pub(super) struct Bot {
    /// The bot as the manifest will record it.
    pub(super) described: Entrant,
    /// The manifest's entry from when it last played.
    pub(super) earlier: Option<ManifestEntry>,
    /// Whether the user has given it in this run.
    pub(super) is_given: bool,
    /// Whether its command has yet to be agreed to.
    pub(super) is_unseen: bool,
    /// Whether its games are to be played again.
    pub(super) needs_replay: bool,
    /// Whether the user asked for the replay, with `--redo`.
    pub(super) is_redone: bool,
}

impl Bot {
    fn given(entrant: Entrant, earlier: Option<ManifestEntry>) -> Bot {
        Bot {
            described: entrant,
            earlier,
            is_given: true,
            is_unseen: false,
            needs_replay: false,
            is_redone: false,
        }
    }
}

impl Match {
    /// Opens or resumes a match. `entrants` replace the stored bots that they match; the rest are
    /// added. `seed` is for a new match with none. `home` is the user's folder, which is closed to
    /// bots.
    pub fn open(
        mut settings: Settings,
        entrants: Vec<Entrant>,
        out: Option<Out>,
        home: Option<&Path>,
        seed: u64,
    ) -> Result<Match, Error> {
        if let Some(out) = out.filter(|out| out.start == Start::Resume) {
            return Match::resume(&settings, entrants, out, home);
        }
        settings.seed.get_or_insert(seed);
        // A wrong call should leave no folder behind.
        let plan = Plan::new(settings, entrants)?;
        let mut opened = Match {
            folder: out.map(|out| Folder::open(out, &plan.entrants)).transpose()?,
            consents: out.map(|out| Consents::new(home, out.path, plan.settings.memory)),
            bots: plan.entrants.iter().map(|bot| Bot::given(bot.clone(), None)).collect(),
            is_resumed: false,
            known: HashMap::new(),
            begun: HashMap::new(),
            times: MoveTimes::Recorded,
            plan,
        };
        opened.separate_bots(home);
        Ok(opened)
    }

    fn resume(
        asked: &Settings,
        mut given: Vec<Entrant>,
        out: Out,
        home: Option<&Path>,
    ) -> Result<Match, Error> {
        let folder = Folder::open(out, &[])?;
        let manifest = folder.manifest.clone();
        let manifest =
            manifest.ok_or_else(|| Error::Input("the match to be resumed has gone".into()))?;
        let consents = Consents::new(home, out.path, manifest.settings.memory);
        let mut bots = Vec::new();
        let mut entrants = Vec::new();
        for (entry, same) in manifest.bots.iter().zip(take_same_bots(&manifest.bots, &mut given)?) {
            let mut bot =
                Bot::given(same.clone().unwrap_or(entry.entrant.clone()), Some(entry.clone()));
            bot.is_given = same.is_some();
            if bot.is_given || consents.has(Consent::Given, &entry.entrant) {
                entrants.push(bot.described.clone());
            } else {
                bot.is_unseen =
                    !entry.entrant.is_built_in() && !consents.has(Consent::Agreed, &entry.entrant);
                entrants.push(consents.restricted(entry, asked.memory));
            }
            bots.push(bot);
        }
        let plan = Plan::new(manifest.settings.resumed(asked)?, [entrants, given].concat())?;
        if plan.set_length() > bots.len() as u64 {
            return Err(Error::WrongCall(
                "a fourth bot would change every game of four; start a new match".into(),
            ));
        }
        bots.extend(plan.entrants[bots.len()..].iter().map(|late| Bot::given(late.clone(), None)));
        let mut opened = Match {
            plan,
            times: MoveTimes::Recorded,
            folder: Some(folder),
            consents: Some(consents),
            bots,
            is_resumed: true,
            known: HashMap::new(),
            begun: HashMap::new(),
        };
        opened.separate_bots(home);
        opened.read_games()?;
        opened.find_changed_bots();
        Ok(opened)
    }

    fn separate_bots(&mut self, home: Option<&Path>) {
        let out = self.folder.as_ref().map(|folder| folder.path.as_path());
        Entrant::separate(
            &mut self.plan.entrants,
            &out.into_iter().chain(home).collect::<Vec<_>>(),
        );
        for (bot, entrant) in self.bots.iter_mut().zip(&self.plan.entrants) {
            bot.described.local.closed = entrant.local.closed.clone();
        }
    }

    fn read_games(&mut self) -> Result<(), Error> {
        let Some(folder) = &self.folder else { return Ok(()) };
        folder.each_game(&self.plan, |game| {
            self.known.insert(game.id, game.verdict);
            let first = self.plan.first_of_set(game.id);
            let mut rounds = first.round..first.round.saturating_add(self.plan.set_length());
            if rounds.all(|round| self.known.contains_key(&GameId { round, ..first })) {
                self.begun.remove(&first);
            } else {
                let mut opening = game.record.history();
                opening.truncate(game.record.forced_plies());
                self.begun.insert(first, opening);
            }
            Ok(())
        })
    }

    /// Marks for replay each bot that has changed since it played. Missing files are no change, and
    /// a finished match from someone else is not reopened because its bots differ here.
    fn find_changed_bots(&mut self) {
        let is_finished = self.standings_on_file().is_finished();
        let has_changed = |bot: &Bot| {
            let has_say = !(bot.is_unseen && is_finished);
            let differs = |earlier: &ManifestEntry| earlier.differs_from(&bot.described);
            has_say && is_present(&bot.described) && bot.earlier.as_ref().is_some_and(differs)
        };
        let changed: Vec<_> = self.bots.iter().map(has_changed).collect();
        for (bot, is_changed) in changed.into_iter().enumerate() {
            if is_changed {
                self.mark_for_replay(bot);
            }
        }
    }

    /// Forgets a bot's results, so that its games are played again.
    pub(super) fn mark_for_replay(&mut self, bot: usize) {
        self.bots[bot].needs_replay = true;
        let is_of_others = |id: &GameId| !self.plan.pairings[id.pairing].contains(&bot);
        self.known.retain(|id, _| is_of_others(id));
        self.begun.retain(|id, _| is_of_others(id));
    }

    /// Has the games of the bot called `name` played again.
    pub fn redo(&mut self, name: &str) -> Result<(), Error> {
        let bot = self.plan.entrants.iter().position(|bot| bot.name == name);
        let bot =
            bot.ok_or_else(|| Error::WrongCall(format!("no bot is called {}", quoted(name))))?;
        self.bots[bot].is_redone = true;
        self.mark_for_replay(bot);
        self.find_changed_bots();
        Ok(())
    }

    /// The standings, as far as the games on file follow the schedule with no gap.
    pub(super) fn standings_on_file(&self) -> Standings<'_> {
        let mut standings = Standings::new(&self.plan);
        for id in self.plan.game_ids() {
            match self.known.get(&id) {
                Some(&verdict) if !standings.is_finished() => standings.fold(id, verdict),
                _ => break,
            }
        }
        standings
    }

    /// The commands that need the user's agreement before the match can run, safe to print.
    pub fn unseen_commands(&self) -> Vec<String> {
        let describe = |Bot { described: bot, .. }: &Bot| {
            let place = display_path(&bot.folder);
            let what = if bot.is_submission() { "the submission" } else { &bot.spec };
            format!("{}: {}, in {place}", printable(&bot.name), printable(what))
        };
        let unseen: Vec<_> = self.bots.iter().filter(|bot| bot.is_unseen).map(describe).collect();
        if unseen.is_empty() || self.standings_on_file().is_finished() {
            Vec::new()
        } else {
            unseen
        }
    }

    /// Records that the user has agreed to the [`Match::unseen_commands`].
    pub fn agree(&mut self) {
        for bot in self.bots.iter_mut().filter(|bot| bot.is_unseen) {
            bot.is_unseen = false;
            if let Some(consents) = &self.consents {
                consents.keep(Consent::Agreed, &bot.described);
            }
        }
    }
}

/// Whether its folder and its script are there.
fn is_present(bot: &Entrant) -> bool {
    let is_there = |word: String| crate::words::path_of(&bot.folder, &word).exists();
    bot.is_built_in() || (bot.folder.exists() && bot.script().is_none_or(is_there))
}

/// Takes out of `given` the bot that stands for each stored one, if any does.
///
/// A name that the user chose says which bot is meant. A made-up one does not, since every `bot.py`
/// gets the same.
fn take_same_bots(
    stored: &[ManifestEntry],
    given: &mut Vec<Entrant>,
) -> Result<Vec<Option<Entrant>>, Error> {
    Entrant::tell_apart(&mut given.clone()).map_err(Error::WrongCall)?;
    let mut found = vec![None; stored.len()];
    for is_same in [has_its_name, has_its_command, has_moved] {
        for (old, place) in stored.iter().zip(&mut found).filter(|(_, place)| place.is_none()) {
            if let Some(index) = given.iter().position(|new| is_same(old, new)) {
                let mut same = given.remove(index);
                same.name.clone_from(&old.entrant.name);
                same.local.is_unnamed = false;
                *place = Some(same);
            }
        }
    }
    Ok(found)
}

fn has_its_name(old: &ManifestEntry, new: &Entrant) -> bool {
    !new.local.is_unnamed && new.name == old.entrant.name
}

fn has_its_command(old: &ManifestEntry, new: &Entrant) -> bool {
    let is_same_place = new.folder == old.entrant.folder && new.spec == old.entrant.spec;
    let is_same_level = new.is_built_in() && new.kind() == old.entrant.kind();
    (new.local.is_unnamed || new.is_submission()) && (is_same_place || is_same_level)
}

/// Whether `new` has the same files as `old`, which have gone from where they were.
fn has_moved(old: &ManifestEntry, new: &Entrant) -> bool {
    let may_be_renamed = new.local.is_unnamed || new.is_submission();
    may_be_renamed && !is_present(&old.entrant) && is_present(new) && !old.differs_from(new)
}
