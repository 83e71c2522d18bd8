//! Storing the game in play, and logging what happens in it.

use starboard_library::Shelf;

use crate::Table;

impl Table {
    /// Stores the game, on `shelf` or else where it belongs, and logs `news` with it.
    pub(super) fn store(&mut self, shelf: Option<Shelf>, news: &[String]) {
        let Some(playing) = &mut self.playing else { return };
        let Some(shelf) = shelf.or(playing.session.shelf()) else { return self.log(news) };
        playing.remember(news);
        let (progress, session) = (playing.session.progress(self.now), &mut playing.session);
        let game = (&mut session.record, &progress);
        let ticket = self.keeper.write(|library| library.store(session.ticket, game, shelf, news));
        session.ticket = ticket.or(session.ticket);
        (playing.is_stored, playing.stored_at) = (ticket.is_some(), self.now);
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
            false => self.keeper.library.log(news).ok(),
        };
    }

    pub(super) fn log_win_percentage(&mut self) {
        let Some(playing) = &self.playing else { return };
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
