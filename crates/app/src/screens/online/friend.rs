//! The form that makes a room, and so a link for a friend.

use std::time::Duration;

use starboard_game::{Game, Rng, Seat};
use starboard_play::Moment;
use starboard_protocol::{Channel, Link, Reply, Request, RoomId, Secret, ServerUrl, SocketEvent};

use super::form::{self, TermsForm};
use crate::address::Address;
use crate::context::Context;
use crate::controller::{Controller, Next};
use crate::screens::RoomScreen;
use crate::view::{Action, Input, Online, Row, Screen, Trouble};
use crate::{Command, Error, Field, OnlineAction, OnlineField, Route};

pub(crate) struct FriendScreen {
    form: TermsForm,
    /// The index of the seat to take. With none, it is drawn at random.
    side: Option<usize>,
    /// The connection, while a room is being asked for.
    channel: Option<Channel>,
}

impl FriendScreen {
    pub(crate) fn new(context: &Context) -> Result<FriendScreen, Error> {
        Ok(FriendScreen { form: TermsForm::new(0, context)?, side: Some(0), channel: None })
    }

    fn seats(&self) -> usize {
        self.form.rules.start.start().seats().into()
    }

    fn choose(&mut self, field: Field, index: usize) -> Result<(), Error> {
        if field == Field::Online(OnlineField::Side) && index <= self.seats() {
            self.side = (index < self.seats()).then_some(index);
            return Ok(());
        }
        self.form.choose(field, index)?;
        self.side = self.side.map(|side| side.min(self.seats() - 1));
        Ok(())
    }

    fn side_row(&self) -> Row {
        let start = self.form.rules.start.start();
        let mut options: Vec<String> =
            Seat::all(start.seats()).map(|seat| start.seat_name(seat).into()).collect();
        options[0].push_str(", who begins");
        options.push("At random".into());
        let sides = Input::Choice { options, chosen: self.side.unwrap_or(self.seats()) };
        Row::new(Field::Online(OnlineField::Side), "You", sides)
    }

    fn enter_room(
        &self,
        server: ServerUrl,
        room: RoomId,
        secrets: Vec<Secret>,
        context: &mut Context,
    ) -> Result<Next, Error> {
        if secrets.len() != self.seats() {
            return Err(Error::because("the server has made another game than was asked for"));
        }
        context.renew_seed();
        let drawn = Rng::new(context.preset.seed).next_u64() as usize % secrets.len();
        let secret = Some(secrets[self.side.unwrap_or(drawn)]);
        let link = Link { server, room, secret };
        Ok(Next::root(RoomScreen::seated(link, secrets)))
    }
}

impl Controller for FriendScreen {
    fn update(&mut self, command: Command, context: &mut Context) -> Result<Next, Error> {
        match command {
            Command::Choose(field, index) => self.choose(field, index)?,
            Command::Type(field, text) => form::type_in(field, &text, context)?,
            Command::Online(OnlineAction::Connect) => {
                self.channel = Some(Channel::new(context.network.server()?))
            }
            other => return Ok(Next::Pass(other)),
        }
        Ok(Next::Stay)
    }

    fn receive(&mut self, event: SocketEvent, context: &mut Context) -> Result<Next, Error> {
        let now = context.now.moment;
        let Some(channel) = &mut self.channel else { return Ok(Next::Stay) };
        match channel.take(event, now) {
            Some(Reply::Welcome { .. }) => {
                channel.send(&Request::Create { terms: self.form.terms() }, now);
            }
            Some(Reply::Created { room, secrets }) => {
                let server = channel.server().clone();
                self.leave(context);
                return self.enter_room(server, room, secrets, context);
            }
            Some(Reply::Refused(refusal)) if !channel.is_outdated() => {
                self.leave(context);
                return Err(Error::Because(refusal.message));
            }
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn tick(&mut self, context: &mut Context) -> Result<(), Error> {
        let Some(channel) = &mut self.channel else { return Ok(()) };
        context.tick_channel(channel);
        match Trouble::of(channel, context.now.moment) {
            Some(trouble) if !trouble.is_outdated => {
                self.leave(context);
                Err(Error::Because(trouble.reason))
            }
            _ => Ok(()),
        }
    }

    fn leave(&mut self, context: &mut Context) {
        if let Some(mut channel) = self.channel.take() {
            context.hang_up(&mut channel);
        }
    }

    fn wake_after(&self, context: &Context) -> Option<Duration> {
        Some(self.channel.as_ref()?.deadline()?.saturating_sub(context.now.moment))
    }

    fn trouble(&self, now: Moment) -> Option<Trouble> {
        Trouble::of(self.channel.as_ref()?, now)
    }

    fn is_busy(&self, _: &Context) -> bool {
        self.channel.as_ref().is_some_and(|channel| !channel.has_ended())
    }

    fn address(&self, _: &Context) -> Address {
        Route::Friend.address()
    }

    fn view(&self, context: &Context, _: Moment) -> Screen {
        let is_waiting = self.is_busy(context);
        let headline = if is_waiting { "Making the link" } else { "Pick a game, and get its link" };
        let mut rows = self.form.rows();
        rows.extend([self.side_row(), form::name_row(context)]);
        rows.extend(form::server_row(context));
        Screen::Online(Box::new(Online {
            title: "Play a friend".into(),
            headline: headline.into(),
            is_waiting,
            board: Some(self.form.rules.board()),
            invitations: Vec::new(),
            rows,
            notes: form::server_note(context).into_iter().collect(),
            lists: self.form.open_games(context).into_iter().collect(),
        }))
    }

    fn actions(&self, context: &Context) -> Vec<Action> {
        let invite = Action::online("link", "Get a link", OnlineAction::Connect);
        form::connecting_actions(invite.enabled(!self.is_busy(context)), context)
    }
}
