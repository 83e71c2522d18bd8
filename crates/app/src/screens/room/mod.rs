//! A room on a server, for a player or a watcher. The server decides everything, so this screen
//! only sends requests and shows what comes back.

mod news;
mod view;
mod waiting;

use std::time::Duration;

use starboard_catalog::{AnyPosition, GameKind, Options, PlayerKind};
use starboard_game::{Rng, Seat};
use starboard_play::{Error as PlayError, Moment};
use starboard_protocol::{
    Link, OfferKind, RefusalCode, Replica, Request, RoomClient, RoomEvent, Secret, ServerUrl,
    SocketEvent, Strength,
};

use self::waiting::Links;
use super::analysis::AnalysisScreen;
use super::lookback::Lookback;
use super::{MOTION, remaining};
use crate::address::Address;
use crate::context::Context;
use crate::controller::{Controller, Next};
use crate::files::{self, Destination};
use crate::gestures::Pointer;
use crate::seats::TakenSeat;
use crate::tasks::{Output, Task, TaskHandle, Turn};
use crate::view::{Action, Question, Screen, Topic, Trouble};
use crate::{Command, Error, Event, Field, Gesture, OnlineAction, OnlineField, StudyAction};

pub(crate) struct RoomScreen {
    client: RoomClient,
    /// Whether to take the seat without being asked again.
    sits: bool,
    /// Every seat's secret, if the room was made here.
    secrets: Vec<Secret>,
    /// The seat as the library has it, once it does.
    taken: Option<TakenSeat>,
    /// The links to give away, once the server has said where it is.
    links: Option<Links>,
    /// The level that empty seats are given to.
    level: Strength,
    notation: Options,
    pointer: Pointer,
    lookback: Lookback,
    /// The search for the move of a level that this device runs.
    search: Option<TaskHandle>,
    /// When the piece that is on its way set off.
    moved_at: Option<Moment>,
    /// The finished round's number in the library, once it is there.
    game_id: Option<i64>,
    /// Whether a lost connection has been told of.
    has_told_trouble: bool,
}

impl RoomScreen {
    /// The room of `link`. If the link's seat is empty, the person is asked before they take it.
    pub(crate) fn new(link: Link) -> RoomScreen {
        RoomScreen {
            client: RoomClient::new(link),
            sits: false,
            secrets: Vec::new(),
            taken: None,
            links: None,
            level: Strength::Level(PlayerKind::USUAL_LEVEL),
            notation: Options::default(),
            pointer: Pointer::default(),
            lookback: Lookback::default(),
            search: None,
            moved_at: None,
            game_id: None,
            has_told_trouble: false,
        }
    }

    /// The same, but the seat is taken at once, as the person has already asked to play.
    pub(crate) fn seated(link: Link, secrets: Vec<Secret>) -> RoomScreen {
        RoomScreen { sits: true, secrets, ..RoomScreen::new(link) }
    }

    /// The room at `address`, of which `path` follows the `play/`.
    pub(super) fn at(
        path: &str,
        address: &Address,
        context: &Context,
    ) -> Result<RoomScreen, Error> {
        let server = address.get::<ServerUrl>("server")?.or(context.network.page_server.clone());
        let server = server.ok_or(Error::because("it names no server"))?;
        let link = Link::to(server, path).map_err(Error::Because)?;
        let number = address.get("seat")?;
        let library = &context.store.library;
        let Some(seat) = number.and_then(|number| TakenSeat::find(link.room, number, library))
        else {
            return Ok(RoomScreen::new(link));
        };
        // The stored link is used, so the secret goes only to the server that gave it, whatever
        // server the address names.
        Ok(RoomScreen { taken: Some(seat.clone()), ..RoomScreen::seated(seat.link, seat.secrets) })
    }

    fn replica(&self) -> Result<&Replica, Error> {
        self.client.replica().ok_or(Error::Offline)
    }

    fn own_seat(&self) -> Result<Seat, Error> {
        self.replica()?.seat.ok_or(Error::because("you are only watching this game"))
    }

    /// The position, if the person here may move in it.
    fn position_to_move(&self) -> Result<AnyPosition, Error> {
        let replica = self.replica()?;
        let seat = self.own_seat()?;
        match replica.mover() {
            None if replica.room.ending.is_some() => Err(Error::GAME_OVER),
            None => Err(PlayError::NotBegun.into()),
            Some(mover) if mover != seat => {
                Err(PlayError::NotYourTurn(replica.label(mover)).into())
            }
            Some(_) if self.client.has_pending_move() => {
                Err(Error::because("your move is on its way"))
            }
            Some(_) => Ok(*replica.game.position()),
        }
    }

    /// The room, if its round has ended. Hints, analysis and saving are refused until then.
    fn finished(&self) -> Result<&Replica, Error> {
        let replica = self.replica()?;
        if replica.room.ending.is_none() {
            return Err(Error::because("hints, analysis and saving are off until this game ends"));
        }
        Ok(replica)
    }

    fn ask(&mut self, request: &Request, context: &Context) -> Result<(), Error> {
        self.own_seat()?;
        if self.client.ask(request, context.now.moment) { Ok(()) } else { Err(Error::Offline) }
    }

    fn act(&mut self, action: OnlineAction, context: &mut Context) -> Result<(), Error> {
        let request = match action {
            OnlineAction::Sit => {
                context.remember_network();
                Request::Sit { name: context.network.name(), is_bot: false }
            }
            OnlineAction::Fill => Request::Fill { level: self.level },
            OnlineAction::CallOff => {
                let text = "Call this game off? Its links will stop working.".into();
                let yes = vec![Command::Online(OnlineAction::Abort)];
                context.question =
                    Some(Question::yes_or_no(Topic::Resign, text, ["Call it off", "Wait"], yes));
                return Ok(());
            }
            OnlineAction::Abort => Request::Abort,
            OnlineAction::Claim => Request::Claim,
            OnlineAction::Offer(kind) => match &self.replica()?.room.offer {
                Some(offer) if offer.kind == kind => Request::Accept { kind },
                _ => Request::Offer { kind },
            },
            OnlineAction::Decline => Request::Decline,
            OnlineAction::Greet(greeting) => Request::Greet { greeting },
            _ => return Err(Error::NotHere),
        };
        self.ask(&request, context)
    }

    fn gesture(&mut self, gesture: Gesture, context: &Context) -> Result<(), Error> {
        let shown = *self.replica()?.game.position();
        if self.pointer.adjust(&shown, gesture) {
            return Ok(());
        }
        let position = self.position_to_move()?;
        if let Some(m) = self.pointer.complete(&position, gesture, &self.notation)? {
            self.client.play(m, context.now.moment);
        }
        Ok(())
    }

    /// The search for the next move, if that is the move of a level which this device runs.
    fn level_task(&self, context: &Context) -> Option<Task> {
        let replica = self.client.replica()?;
        let mover = replica.mover()?;
        let strength = replica.room.strength_at(mover)?;
        if !replica.is_ours_to_move() || !self.client.is_live() || self.client.has_pending_move() {
            return None;
        }
        let turn = Turn {
            game: replica.game.clone(),
            clock: replica.clock(context.now.moment),
            seed: Rng::derive(replica.room.began, mover.index() as u64),
        };
        Some(match strength {
            Strength::Level(level) => Task::LevelMove(level, turn),
            Strength::Full => Task::FullStrengthMove(turn),
        })
    }

    fn run_level(&mut self, context: &mut Context) -> Result<(), Error> {
        let now = context.now.moment;
        if self.search.is_none() {
            self.search = self.level_task(context).map(|task| context.start(task));
        }
        if remaining(MOTION, self.moved_at, now).is_none()
            && let Some(result) = context.tasks.take_result(&mut self.search)
            && let Output::Move(m) = result.map_err(Error::Because)?
        {
            self.client.play(m, now);
        }
        Ok(())
    }

    /// Tells a front end that narrates when the connection has been lost, and when it is back.
    fn narrate_trouble(&mut self, context: &mut Context) {
        let trouble = self.trouble(context.now.moment);
        if self.has_told_trouble != trouble.is_some() {
            self.has_told_trouble = trouble.is_some();
            let text = trouble.map_or("The connection is back.".into(), |trouble| trouble.text);
            context.announce(Event::Narrated(text));
        }
    }
}

impl Controller for RoomScreen {
    fn update(&mut self, command: Command, context: &mut Context) -> Result<Next, Error> {
        if let Some(replica) = self.client.replica()
            && self.lookback.take(&command, replica.game.moves().len())?
        {
            return Ok(Next::Stay);
        }
        match command {
            Command::Move(text) => {
                let position = self.position_to_move()?;
                let m = position.read_move(&text, &self.notation)?;
                position.check_move(m, &self.notation)?;
                self.client.play(m, context.now.moment);
            }
            Command::Gesture(gesture) => self.gesture(gesture, context)?,
            Command::Type(Field::Online(OnlineField::Name), text) => {
                context.network.set_name(&text)?
            }
            Command::Choose(Field::Online(OnlineField::Level), index) => {
                self.level = Strength::all().nth(index).ok_or(Error::NoSuchChoice)?;
            }
            Command::Refresh | Command::Online(OnlineAction::Connect) => {
                self.client.refresh(context.now.moment)
            }
            Command::Online(OnlineAction::Host(_)) => return Ok(Next::Pass(command)),
            Command::Online(action) => self.act(action, context)?,
            Command::Undo => self.act(OnlineAction::Offer(OfferKind::Takeback), context)?,
            Command::PlayAgain => self.act(OnlineAction::Offer(OfferKind::Rematch), context)?,
            Command::Resign { confirmed: true } => self.ask(&Request::Resign, context)?,
            Command::Resign { confirmed: false } => {
                self.own_seat()?;
                context.question = Some(Question::resign());
            }
            Command::Pause => return Err(Error::because("a game on a server cannot be paused")),
            Command::Hint => return self.finished().and(Err(Error::GAME_OVER)),
            Command::Save { path, replace } => {
                let record = self.finished()?.record.clone();
                let destination = Destination::of_game(path, replace, &record);
                files::save_game(record, self.pointer.style(&self.notation), destination, context)?;
            }
            Command::Do(action @ (StudyAction::Analyse | StudyAction::Review)) => {
                let record = &self.finished()?.record;
                let analysis =
                    AnalysisScreen::of_game(record.clone(), record.moves(), action, context)?;
                return Ok(Next::push(analysis));
            }
            other => return Ok(Next::Pass(other)),
        }
        Ok(Next::Stay)
    }

    fn receive(&mut self, event: SocketEvent, context: &mut Context) -> Result<Next, Error> {
        match self.client.take(event, context.now.moment) {
            Some(RoomEvent::Changed(before)) => self.follow(before.as_deref(), context)?,
            Some(RoomEvent::Greeted(seat, greeting)) => {
                let speaker = self.replica()?.label(seat);
                news::tell(format!("{speaker}: {}!", greeting.words()), context);
            }
            Some(RoomEvent::Refused(refusal)) if refusal.code == RefusalCode::NotFound => {
                if let Some(seat) = self.taken.take() {
                    seat.forget(context);
                }
            }
            // A refusal that ends the channel is not reported here, since the view's `trouble` has it.
            Some(RoomEvent::Refused(refusal)) if !self.client.channel.has_ended() => {
                // If a level's move was refused, this delays the next try by the length of an animation.
                self.moved_at = self.level_task(context).map(|_| context.now.moment);
                return Err(Error::Because(refusal.message));
            }
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn tick(&mut self, context: &mut Context) -> Result<(), Error> {
        let result = self.run_level(context);
        context.tick_channel(&mut self.client.channel);
        self.narrate_trouble(context);
        result
    }

    fn enter(&mut self, context: &mut Context) {
        context.recent.clear();
    }

    fn leave(&mut self, context: &mut Context) {
        self.search = None;
        context.hang_up(&mut self.client.channel);
    }

    fn wake_after(&self, context: &Context) -> Option<Duration> {
        let now = context.now.moment;
        let for_channel =
            self.client.channel.deadline().map(|deadline| deadline.saturating_sub(now));
        let for_search = self.search.as_ref().and(remaining(MOTION, self.moved_at, now));
        let for_claim =
            self.client.replica().and_then(|replica| view::next_claim_change(replica, now));
        [for_channel, for_search, for_claim].into_iter().flatten().min()
    }

    fn trouble(&self, now: Moment) -> Option<Trouble> {
        Trouble::of(&self.client.channel, now)
    }

    fn is_busy(&self, context: &Context) -> bool {
        let awaits_server = self.client.replica().is_none() || !self.client.is_settled();
        self.search.is_some() || (awaits_server && self.trouble(context.now.moment).is_none())
    }

    fn address(&self, context: &Context) -> Address {
        match &self.taken {
            Some(seat) if context.store.warning().is_none() => seat.address(context),
            _ => Address::of_link(self.client.link(), context),
        }
    }

    fn link(&self, _: &Context) -> Option<Address> {
        Some(Address::holding("replay", &self.finished().ok()?.record))
    }

    fn view(&self, context: &Context, now: Moment) -> Screen {
        match self.client.replica() {
            Some(replica) if replica.room.is_full() => {
                Screen::Game(Box::new(self.game_view(replica, context, now)))
            }
            _ => Screen::Online(Box::new(self.waiting_view(context))),
        }
    }

    fn actions(&self, context: &Context) -> Vec<Action> {
        let mut actions = match self.client.replica() {
            Some(replica) if replica.room.is_full() => self.game_actions(replica, context),
            _ => self.waiting_actions(context),
        };
        actions.push(Action::home());
        actions
    }

    fn game_kind(&self) -> Option<GameKind> {
        Some(self.client.replica()?.room.terms.game)
    }
}
