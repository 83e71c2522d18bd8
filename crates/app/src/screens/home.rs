//! The start menu.

use starboard_catalog::{GameKind, Opponent};
use starboard_game::text::printable;
use starboard_play::Moment;

use super::game::usual_pairing;
use super::lists::unfinished_page;
use crate::address::Address;
use crate::context::Context;
use crate::controller::{Controller, Next};
use crate::seats::TakenSeat;
use crate::tasks::Engines;
use crate::view::{Action, Board, Group, Home, Screen};
use crate::{Command, Effect, Error, PictureKind, Route};

pub(crate) struct HomeScreen {
    home: Home,
    /// The way back to the latest game on a server that has not ended.
    online_game: Option<Action>,
}

impl HomeScreen {
    /// Errors in reading the library are ignored, so that the menu always opens. The library's check
    /// in the background reports any damage.
    pub(crate) fn new(context: &Context) -> HomeScreen {
        let game = |kind: GameKind| {
            let label = format!("Play {}", kind.title());
            let play = Action::new(kind.name(), &label, Command::QuickStart(kind));
            let (_, level) = usual_pairing(kind, context);
            (Board::sample(kind), play, Opponent { game: kind, level }.into())
        };
        let latest = unfinished_page(0, 1, context).ok().and_then(|mut page| page.cards.pop());
        let online_game = TakenSeat::open(&context.store.library).first().map(|seat| {
            let label = match &seat.opponents[..] {
                [opponent] => format!("Back to your game with {}", printable(opponent)),
                _ => "Back to your online game".into(),
            };
            let address = seat.address(context).to_string();
            Action::new("return", &label, Command::Visit(address)).hint("online game").key('b')
        });
        HomeScreen { home: Home { games: GameKind::ALL.map(game).into(), latest }, online_game }
    }
}

impl Controller for HomeScreen {
    fn update(&mut self, command: Command, context: &mut Context) -> Result<Next, Error> {
        if let Command::Refresh = command {
            *self = HomeScreen::new(context);
        }
        Ok(Next::Pass(command))
    }

    fn address(&self, _: &Context) -> Address {
        Route::Home.address()
    }

    fn view(&self, _: &Context, _: Moment) -> Screen {
        Screen::Home(Box::new(self.home.clone()))
    }

    fn actions(&self, _: &Context) -> Vec<Action> {
        let mut actions = vec![
            Action::show("start", "Start Game", Route::NewGame).hint("start").key('s').primary(),
            Action::show("continue", "Continue", Route::Continue)
                .key('c')
                .enabled(self.home.latest.is_some()),
            Action::load().group(Group::Main),
            Action::show("stats", "Stats", Route::Stats).key('t').group(Group::Secondary),
            Action::show("study", "Study", Route::Study).key('u').group(Group::Secondary),
            Action::show("pictures", "Pictures", Route::Picture(PictureKind::Galaxy))
                .group(Group::Secondary),
            Action::new("solver", "Solver", Command::Visit("solver".into())).group(Group::Unlisted),
            Action::show("log", "Event log", Route::Log).key('e').group(Group::Unlisted),
        ];
        let friend = Action::show("friend", "Play a friend", Route::Friend).key('f');
        let lobby = Action::show("lobby", "Lobby", Route::Lobby).key('o');
        let online = [friend, lobby].into_iter().chain(self.online_game.clone());
        actions.extend(online.map(|action| action.group(Group::Online)));
        actions
    }

    fn enter(&mut self, context: &mut Context) {
        context.effects.push(Effect::Release(Engines::Study));
    }

    fn resume(&mut self, context: &mut Context) {
        *self = HomeScreen::new(context);
        self.enter(context);
    }

    fn is_list(&self) -> bool {
        true
    }
}
