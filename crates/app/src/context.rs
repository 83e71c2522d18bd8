//! What the screens' controllers share.

use std::fmt::Display;
use std::path::PathBuf;

use jiff::Zoned;
use starboard_catalog::{GameKind, Options, Record};
use starboard_game::Rng;
use starboard_play::Moment;

use crate::files::FileJob;
use crate::network::Network;
use crate::screens::StoredGame;
use crate::store::Store;
use crate::tasks::{PendingTasks, Task, TaskHandle};
use crate::view::{Notice, Question};
use crate::{Config, Effect, Event, FrontEnd, Now, Preset, Settings, Setup};

const RECENT_EVENTS: usize = 50;

pub(crate) struct Context {
    pub(crate) now: Now,
    pub(crate) front_end: FrontEnd,
    pub(crate) preset: Preset,
    pub(crate) settings: Settings,
    pub(crate) folder: Option<PathBuf>,
    pub(crate) store: Store,
    pub(crate) network: Network,
    pub(crate) tasks: PendingTasks,
    pub(crate) file_job: Option<FileJob>,
    /// The file that a game was last loaded from.
    pub(crate) loaded: Option<PathBuf>,
    /// How the last game began.
    pub(crate) last_setup: Option<Setup>,
    /// The last game, while the library's copy is missing or out of date because a write failed.
    pub(crate) unstored: Option<StoredGame>,
    /// The log's latest lines since the last game began.
    pub(crate) recent: Vec<String>,
    /// The games that have ended since the program began, each with the time at which it did.
    pub(crate) this_run: Vec<(Record, Zoned)>,
    pub(crate) question: Option<Question>,
    pub(crate) notice: Option<Notice>,
    /// The effects that the update in progress will return.
    pub(crate) effects: Vec<Effect>,
}

impl Context {
    pub(crate) fn new(config: Config, store: Store, now: Now) -> Context {
        let stored = store.library.settings().unwrap_or_default();
        Context {
            now,
            front_end: FrontEnd::default(),
            preset: config.preset,
            settings: Settings::read(&stored),
            network: Network::new(&stored, config.can_host),
            folder: config.folder,
            store,
            tasks: PendingTasks::default(),
            file_job: None,
            loaded: config.source,
            last_setup: None,
            unstored: None,
            recent: Vec::new(),
            this_run: Vec::new(),
            question: None,
            notice: None,
            effects: Vec::new(),
        }
    }

    /// Asks the host to run `task`. Dropping the handle cancels it.
    pub(crate) fn start(&mut self, task: Task) -> TaskHandle {
        let handle = self.tasks.add();
        self.effects.push(Effect::Run(handle.id(), Box::new(task)));
        handle
    }

    /// Announces `event`, and adds it to the notice that is showing.
    pub(crate) fn announce(&mut self, event: Event) {
        match (&event, &mut self.notice) {
            (Event::Said(more), Some(Notice { text, is_error: false })) => text.extend([" ", more]),
            (Event::Said(text), notice) => *notice = Some(Notice::info(text)),
            (Event::Changed(_), notice) => *notice = None,
            (Event::Failed(reason), notice) => *notice = Some(Notice::apology(reason)),
            (Event::Began | Event::Narrated(_), _) => {}
        }
        self.effects.push(Effect::Announce(event));
    }

    pub(crate) fn say(&mut self, text: impl Display) {
        self.announce(Event::Said(text.to_string()));
    }

    /// Adds lines to the library's log.
    pub(crate) fn log(&mut self, news: &[String]) {
        self.remember(news);
        let now = self.now.wall.timestamp();
        if self.unstored.is_none() {
            self.store.write(|library| library.log(news, now));
        } else {
            // A success here must not clear the warning, since the game itself is still unstored.
            self.store.library.log(news, now).ok();
        }
    }

    /// Adds lines to those that a game's screen shows, without storing them.
    pub(crate) fn remember(&mut self, news: &[String]) {
        self.recent.extend_from_slice(news);
        self.recent.drain(..self.recent.len().saturating_sub(RECENT_EVENTS));
    }

    /// Changes the preferences, and stores those that differ.
    pub(crate) fn set(&mut self, settings: Settings) {
        let old = std::mem::replace(&mut self.settings, settings).rows();
        for (name, value) in settings.rows().into_iter().filter(|row| !old.contains(row)) {
            self.store.write(|library| library.set(name, value));
        }
    }

    /// Derives the next seed, so that the next game differs from the last.
    pub(crate) fn renew_seed(&mut self) {
        self.preset.seed = Rng::new(self.preset.seed).next_u64() >> 32;
    }

    /// The players and the notation of the last game, or else those that were asked for.
    pub(crate) fn usual_preset(&self) -> Preset {
        match &self.last_setup {
            Some(last) => Preset { seed: self.preset.seed, ..last.preset.clone() },
            None => self.preset.clone(),
        }
    }

    /// The rules that `game` is assumed to have, and the notation. The last game's rules say nothing
    /// of the other game's.
    pub(crate) fn usual_options(&self, game: Option<GameKind>) -> Options {
        match &self.last_setup {
            Some(last) if Some(last.game.start().kind()) != game => self.notation(),
            _ => self.usual_preset().options,
        }
    }

    /// The notation that study screens use.
    pub(crate) fn notation(&self) -> Options {
        self.usual_preset().options.notation_only()
    }

    /// The start of a piece's animation, if pieces move.
    pub(crate) fn animation_start(&self) -> Option<Moment> {
        (self.front_end.animates && self.settings.motion).then_some(self.now.moment)
    }
}
