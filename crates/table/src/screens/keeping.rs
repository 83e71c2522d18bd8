//! Storing the game in play, and logging what happens in it.

use starboard_catalog::Assistance;
use starboard_library::Shelf;

use crate::Table;

impl Table {
    /// Stores the game, on `shelf` or else where it belongs, and logs `news` with it.
    pub(super) fn store(&mut self, shelf: Option<Shelf>, news: &[String]) {
        let Some(playing) = &mut self.playing else { return };
        let Some(shelf) = shelf.or(playing.session.shelf()) else { return self.log(news) };
        playing.remember(news);
        if self.keeper.reopen() {
            // That ticket was of the library in memory.
            playing.session.ticket = None;
        }
        let (progress, session) = (playing.session.progress(self.now), &mut playing.session);
        let game = (&mut session.record, &progress);
        let ticket = self.keeper.write(|library| library.store(session.ticket, game, shelf, news));
        session.ticket = ticket.or(session.ticket);
        (playing.is_stored, playing.stored_at) = (ticket.is_some(), self.now);
    }

    /// Takes the time that storing has just taken off the running clock.
    pub(crate) fn excuse_storing(&mut self) {
        let spent = self.keeper.take_spent();
        self.now += spent;
        if let Some(playing) = &mut self.playing {
            playing.session.clock.excuse(spent);
            playing.stored_at += spent;
        }
    }

    /// Records that a person has had help in the game on the table, unless that has ended.
    pub(crate) fn assist(&mut self, help: Assistance) {
        let Some(playing) = &mut self.playing else { return };
        let session = &mut playing.session;
        if session.status().to_move().is_some() {
            session.assist(help);
            self.store(None, &[]);
        }
    }

    pub(super) fn store_clock(&mut self) {
        let Some(playing) = &mut self.playing else { return };
        playing.stored_at = self.now;
        if let Some(ticket) = playing.session.ticket {
            self.keeper.write(|library| {
                library.store_progress(ticket, &playing.session.progress(self.now))
            });
        }
    }

    pub(crate) fn log(&mut self, news: &[String]) {
        self.playing.iter_mut().for_each(|playing| playing.remember(news));
        // While the game itself is not stored, the warning must stay.
        match self.playing.as_ref().is_none_or(|playing| playing.is_stored) {
            true => self.keeper.write(|library| library.log(news)),
            false => self.keeper.timed(|keeper| keeper.library.log(news).ok()),
        };
    }

    pub(super) fn log_win_percentage(&mut self) {
        let Some(playing) = &self.playing else { return };
        if playing.session.record.is_assisted() {
            let news = "A game from a set-up position, or with hints or undo, is counted apart.";
            return self.log(&[news.into()]);
        }
        let people: Vec<_> = playing.session.players.iter().filter(|who| who.is_human()).collect();
        let whose: Vec<Option<String>> = match people.len() {
            1 => vec![None],
            _ => people.iter().filter_map(|who| who.name()).map(Some).collect(),
        };
        let line = |name: &Option<String>| {
            let tally = self.keeper.library.stats(name.as_deref()).ok()?.overall;
            let whose = name.as_ref().map_or("The".into(), |name| {
                format!("{}'s", starboard_game::internal::printable(name))
            });
            Some(format!(
                "{whose} win percentage is now {:.1}% ({} of {}).",
                tally.win_percent, tally.won, tally.played
            ))
        };
        let news: Vec<_> = whose.iter().filter_map(line).collect();
        self.log(&news);
    }
}
