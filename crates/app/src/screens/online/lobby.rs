//! The lobby: the open challenges, and quick pairing.

use std::time::Duration;

use starboard_game::Game;
use starboard_game::text::printable;
use starboard_play::Moment;
use starboard_protocol::{Challenge, Channel, Link, Reply, Request, ServerInfo, SocketEvent};

use super::form::{self, TermsForm, USUAL_CLOCK};
use crate::address::Address;
use crate::context::Context;
use crate::controller::{Controller, Next};
use crate::network::invitation_to;
use crate::screens::RoomScreen;
use crate::view::{Action, Group, Invitation, List, ListItem, Online, Screen, Trouble};
use crate::{Command, Error, OnlineAction, Route};

pub(crate) struct LobbyScreen {
    form: TermsForm,
    channel: Option<Channel>,
    /// The open challenges, once the server has told them.
    challenges: Option<Vec<Challenge>>,
    /// The number of the one that this person is waiting in.
    own: Option<u64>,
    /// The request that posted it, to post it again if the connection drops.
    seek: Option<Request>,
    /// How others reach a lobby that this program hosts.
    invitation: Option<Invitation>,
}

impl LobbyScreen {
    pub(crate) fn new(context: &Context) -> Result<LobbyScreen, Error> {
        Ok(LobbyScreen {
            form: TermsForm::new(USUAL_CLOCK, context)?,
            channel: context.network.server().ok().map(Channel::new),
            challenges: None,
            own: None,
            seek: None,
            invitation: None,
        })
    }

    fn is_live(&self) -> bool {
        self.challenges.is_some() && self.channel.as_ref().is_some_and(Channel::is_open)
    }

    fn ask(&mut self, request: &Request, now: Moment) -> Result<(), Error> {
        let is_sent = self.channel.as_mut().is_some_and(|channel| channel.send(request, now));
        if is_sent { Ok(()) } else { Err(Error::Offline) }
    }

    fn act(&mut self, action: OnlineAction, context: &mut Context) -> Result<Next, Error> {
        let now = context.now.moment;
        let name = context.network.name();
        let terms = self.form.terms();
        match action {
            OnlineAction::Connect => {
                let server = context.network.server()?;
                self.disconnect(context);
                self.channel = Some(Channel::new(server));
            }
            OnlineAction::Host(_) => {
                self.disconnect(context);
                return Ok(Next::Pass(Command::Online(action)));
            }
            OnlineAction::Seek => {
                let seek = Request::Seek { terms, name, is_bot: false };
                self.ask(&seek, now)?;
                self.seek = Some(seek);
            }
            OnlineAction::Take(challenge) => {
                self.ask(&Request::Take { challenge, name, clock: terms.clock }, now)?;
                self.seek = None;
            }
            OnlineAction::Withdraw => {
                self.seek = None;
                self.own = None;
                // With no connection, the challenge has gone already.
                self.ask(&Request::Withdraw, now).ok();
            }
            _ => return Err(Error::NotHere),
        }
        Ok(Next::Stay)
    }

    fn disconnect(&mut self, context: &mut Context) {
        self.leave(context);
        self.channel = None;
        self.invitation = None;
    }

    fn enter_lobby(&mut self, context: &mut Context) -> Result<(), Error> {
        let now = context.now.moment;
        self.own = None;
        self.ask(&Request::Lobby, now)?;
        if let Some(seek) = self.seek.clone() {
            self.ask(&seek, now)?;
        }
        context.remember_network();
        let server = self.channel.as_ref().and_then(Channel::info);
        if context.network.hosted.is_some() {
            self.invitation = server.map(way_in);
        }
        Ok(())
    }

    fn item(&self, challenge: &Challenge) -> ListItem {
        let name = |name: &Option<String>| printable(name.as_deref().unwrap_or("Someone"));
        let mut text = challenge.names.iter().map(name).collect::<Vec<_>>().join(", ");
        let mut terms = challenge.terms.clone();
        if challenge.is_bot {
            text.push_str(" (bot)");
            terms.clock = terms.clock.or(self.form.terms().clock);
        }
        let mut detail = terms.title();
        if terms.start().is_ok_and(|game| game.start().seats() > 2) {
            detail.push_str(&format!(", {} of 4 seated", challenge.names.len()));
        }
        if self.own == Some(challenge.id) {
            return ListItem { text: "Your challenge".into(), detail, action: None };
        }
        let take = Action::online("begin", "Play", OnlineAction::Take(challenge.id));
        ListItem { text, detail, action: Some(take.enabled(self.is_live())) }
    }

    fn headline(&self) -> &'static str {
        match &self.challenges {
            _ if self.channel.is_none() => "Which server's lobby?",
            _ if !self.is_live() => "Connecting",
            _ if self.own.is_some() => "Looking for an opponent",
            Some(challenges) if challenges.is_empty() => "Nobody is waiting yet",
            _ => "Pick a challenge, or post one",
        }
    }
}

impl Controller for LobbyScreen {
    fn update(&mut self, command: Command, context: &mut Context) -> Result<Next, Error> {
        match command {
            Command::Choose(field, index) => self.form.choose(field, index)?,
            Command::Type(field, text) => {
                let before = context.network.server().ok();
                form::type_in(field, &text, context)?;
                // A half-typed address may be a stranger's server, so connecting waits for the button.
                if context.network.server().ok() != before {
                    self.disconnect(context);
                }
            }
            Command::Online(action) => return self.act(action, context),
            other => return Ok(Next::Pass(other)),
        }
        Ok(Next::Stay)
    }

    fn receive(&mut self, event: SocketEvent, context: &mut Context) -> Result<Next, Error> {
        let Some(channel) = &mut self.channel else { return Ok(Next::Stay) };
        match channel.take(event, context.now.moment) {
            Some(Reply::Welcome { .. }) => self.enter_lobby(context)?,
            Some(Reply::Lobby { challenges }) => self.challenges = Some(challenges),
            Some(Reply::Seeking { challenge }) => self.own = challenge,
            Some(Reply::Paired { room, secret }) => {
                let link = Link { server: channel.server().clone(), room, secret: Some(secret) };
                return Ok(Next::root(RoomScreen::seated(link, Vec::new())));
            }
            Some(Reply::Refused(refusal)) if !channel.has_ended() => {
                self.seek = None;
                return Err(Error::Because(refusal.message));
            }
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn tick(&mut self, context: &mut Context) -> Result<(), Error> {
        if let Some(channel) = &mut self.channel {
            context.tick_channel(channel);
        }
        Ok(())
    }

    fn leave(&mut self, context: &mut Context) {
        if let Some(channel) = &mut self.channel {
            context.hang_up(channel);
        }
        self.challenges = None;
        self.own = None;
        self.seek = None;
    }

    fn wake_after(&self, context: &Context) -> Option<Duration> {
        Some(self.channel.as_ref()?.deadline()?.saturating_sub(context.now.moment))
    }

    fn trouble(&self, now: Moment) -> Option<Trouble> {
        Trouble::of(self.channel.as_ref()?, now)
    }

    fn address(&self, _: &Context) -> Address {
        Route::Lobby.address()
    }

    fn view(&self, context: &Context, _: Moment) -> Screen {
        let is_seeking = self.own.is_some();
        let mut rows = Vec::new();
        if !is_seeking {
            rows = self.form.rows();
            rows.push(form::name_row(context));
            rows.extend(form::server_row(context));
        }
        let items: Vec<_> = self.challenges.iter().flatten().map(|one| self.item(one)).collect();
        let challenges = (!items.is_empty()).then_some(List { heading: "Open challenges", items });
        let is_explained = self.is_live() && context.network.hosted.is_none();
        Screen::Online(Box::new(Online {
            title: "Lobby".into(),
            headline: self.headline().into(),
            is_waiting: is_seeking || (self.channel.is_some() && !self.is_live()),
            board: Some(self.form.rules.board()),
            invitations: self.invitation.iter().cloned().collect(),
            rows,
            notes: if is_explained {
                Vec::new()
            } else {
                form::server_note(context).into_iter().collect()
            },
            lists: challenges.into_iter().chain(self.form.open_games(context)).collect(),
        }))
    }

    fn actions(&self, context: &Context) -> Vec<Action> {
        if self.channel.is_none() {
            let connect = Action::online("connect", "Connect", OnlineAction::Connect);
            return form::connecting_actions(connect, context);
        }
        let main = if self.own.is_some() {
            Action::online("close", "Stop looking", OnlineAction::Withdraw)
        } else {
            Action::online("seek", "Find an opponent", OnlineAction::Seek)
                .primary()
                .enabled(self.is_live())
        };
        let host = form::host_action(context).map(|host| host.group(Group::Secondary));
        [main].into_iter().chain(host).chain([Action::back()]).collect()
    }
}

/// How others reach the lobby of `server`.
fn way_in(server: &ServerInfo) -> Invitation {
    if server.has_site {
        let url = format!("{}/#/{}", server.url, Route::Lobby.address());
        return invitation_to("Others on this network come in here".into(), url, server);
    }
    let label = "Others on this network type this as their server".into();
    Invitation { label, text: server.url.to_string(), is_link: false, qr_code: None }
}
