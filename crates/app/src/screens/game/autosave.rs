//! Storing the game in play, and logging what happens in it.

use starboard_catalog::Record;
use starboard_game::text::printable;
use starboard_game::{Game, Seat};
use starboard_library::{Entry, GameRevision, GameStatus, Progress};
use starboard_play::{Moment, Phase};

use super::GameScreen;
use crate::context::Context;

/// A game as the library holds it, or would have if the write had not failed.
#[derive(Clone)]
pub(crate) struct StoredGame {
    pub(crate) record: Record,
    pub(crate) status: GameStatus,
    pub(super) progress: Progress,
    pub(super) revision: Option<GameRevision>,
}

impl From<Entry> for StoredGame {
    fn from(entry: Entry) -> StoredGame {
        StoredGame {
            revision: Some(entry.revision()),
            record: entry.record,
            status: entry.status,
            progress: entry.progress.unwrap_or_default(),
        }
    }
}

impl GameScreen {
    /// Stores the game, and logs `news` with it. A game that is still at the usual start is not
    /// worth continuing, so only its news is logged.
    pub(super) fn store(&mut self, news: &[String], context: &mut Context) {
        let game = self.session.game();
        let is_untouched = game.moves().is_empty() && *game.start() == game.start().initial();
        match self.session.phase() {
            Phase::Over if self.is_put_away => context.log(news),
            Phase::Over if context.front_end.saves_unasked => {
                self.store_as(GameStatus::Saved, news, context)
            }
            Phase::Over => self.store_as(GameStatus::Unanswered, news, context),
            _ if is_untouched && self.revision.is_none() && context.unstored.is_none() => {
                context.log(news)
            }
            _ => self.store_as(GameStatus::Unfinished, news, context),
        }
    }

    pub(super) fn store_as(&mut self, status: GameStatus, news: &[String], context: &mut Context) {
        context.remember(news);
        if context.store.reopen() {
            // That revision was of the library in memory.
            self.revision = None;
        }
        let progress = self.progress(context.now.moment);
        let now = context.now.wall.timestamp();
        let record = self.session.annotate();
        let stored = context
            .store
            .write(|library| library.store(self.revision, record, &progress, status, news, now));
        self.revision = stored.or(self.revision);
        self.stored_at = context.now.moment;
        context.unstored = match stored {
            Some(_) => None,
            None => Some(StoredGame {
                record: record.clone(),
                status,
                progress,
                revision: self.revision,
            }),
        };
    }

    pub(super) fn store_clock(&mut self, context: &mut Context) {
        self.stored_at = context.now.moment;
        if let Some(revision) = self.revision
            && self.session.is_timed()
        {
            let progress = self.progress(context.now.moment);
            context.store.write(|library| library.store_progress(revision, &progress));
        }
    }

    fn progress(&self, now: Moment) -> Progress {
        let clock = self.session.clock(now);
        let left = |seat| clock.left(seat).map(|left| left.as_millis() as u64);
        Progress {
            bots: self.setup.preset.bots.iter().map(|bot| bot.0.clone()).collect(),
            seed: self.setup.preset.seed,
            zero_based: self.options().zero_based,
            white_starts: self.options().white_starts.map(|way| way.to_string()),
            clocks: Seat::all(self.session.game().start().seats()).map(left).collect(),
        }
    }

    /// Logs the lone person's win percentage, or else that of each person who has a name.
    pub(super) fn log_win_percentage(&self, context: &mut Context) {
        if self.session.record().is_assisted() {
            let news = "A game from a set-up position, or with hints or undo, is counted apart.";
            return context.log(&[news.into()]);
        }
        let people: Vec<_> = self.session.players().iter().filter(|who| who.is_human()).collect();
        let names: Vec<Option<String>> = match people.len() {
            1 => vec![None],
            _ => people.iter().filter_map(|who| who.name()).map(Some).collect(),
        };
        let line = |name: &Option<String>| {
            let tally = context.store.library.stats(name.as_deref()).ok()?.overall;
            let whose = name.as_ref().map_or("The".into(), |name| format!("{}'s", printable(name)));
            Some(format!(
                "{whose} win percentage is now {:.1}% ({} of {}).",
                tally.win_percent, tally.won, tally.played
            ))
        };
        let news: Vec<_> = names.iter().filter_map(line).collect();
        context.log(&news);
    }
}
