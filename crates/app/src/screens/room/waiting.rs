//! What a room shows until every seat is taken.

use starboard_catalog::{TimeControl, clock_face};
use starboard_game::Seat;
use starboard_game::text::printable;
use starboard_protocol::{Link, Replica, RoomClient, Secret, Strength};

use super::RoomScreen;
use crate::context::Context;
use crate::screens::online::{host_action, name_row};
use crate::view::{
    Action, Board, BoardStyle, Group, Input, Invitation, List, ListItem, Online, Row,
};
use crate::{Field, OnlineAction, OnlineField, Route};

const NO_SITE: &str = "This server has no site, so a browser cannot join. Your friend runs that \
    command, or pastes it into Starboard. To get the site, install a release of Starboard, or \
    run web/make in its source and build it again.";
const NO_NETWORK: &str = "This computer is on no network, so only it can open this link.";
const ONLY_HERE: &str = "Only this computer can open this link. For other devices, start the server \
    with --lan on a network, or give it a --public-url.";

/// A room's links, with their QR codes, which are too slow to make for every view.
pub(super) struct Links {
    /// By seat, if the room was made here.
    seats: Vec<Invitation>,
    pub(super) own: Option<Invitation>,
    pub(super) watch: Invitation,
    /// Why they are of less use than might be thought.
    notes: Vec<String>,
}

impl Links {
    pub(super) fn new(client: &RoomClient, secrets: &[Secret], context: &Context) -> Option<Links> {
        let server = client.channel.info()?;
        let replica = client.replica()?;
        let invitation = |label: String, secret| {
            context.network.invitation(label, &Link { secret, ..client.link().clone() }, server)
        };
        let for_seat = |(seat, &secret): (Seat, &Secret)| {
            let colour = replica.game.start().seat_name(seat);
            invitation(format!("For the friend who plays {colour}"), Some(secret))
        };
        let mut notes = Vec::new();
        if !context.network.has_site(server) {
            notes.push(NO_SITE.into());
        }
        if server.url.is_loopback() {
            let is_hosted = context.network.hosted.as_ref() == Some(&client.link().server);
            notes.push(if is_hosted { NO_NETWORK } else { ONLY_HERE }.into());
        }
        let own = client.link().secret;
        Some(Links {
            seats: replica.room.seats().zip(secrets).map(for_seat).collect(),
            own: own.map(|_| invitation("Your own seat. Keep it to yourself".into(), own)),
            watch: invitation("For anyone who wants to watch".into(), None),
            notes,
        })
    }

    pub(super) fn actions(&self) -> Vec<Action> {
        let mut actions = vec![Action::share("watch", "Link to watch", self.watch.clone())];
        actions
            .extend(self.own.clone().map(|own| Action::share("device", "Use another device", own)));
        actions
    }
}

/// How far a room that is not full has got, for the person here.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Invited,
    Seated,
    Watching,
    CalledOff,
}

impl RoomScreen {
    fn standing(&self, replica: &Replica) -> Standing {
        match replica.seat {
            _ if replica.room.ending.is_some() => Standing::CalledOff,
            None => Standing::Watching,
            Some(seat) if replica.room.player(seat).is_none() && self.client.is_settled() => {
                Standing::Invited
            }
            Some(_) => Standing::Seated,
        }
    }

    fn can_fill(&self, replica: &Replica) -> bool {
        self.standing(replica) == Standing::Seated && replica.room.players.len() > 2
    }

    pub(super) fn waiting_view(&self, context: &Context) -> Online {
        let Some(replica) = self.client.replica() else {
            let has_ended = self.client.channel.has_ended();
            return Online {
                title: "Online game".into(),
                headline: if has_ended { "This game cannot be opened" } else { "Connecting" }
                    .into(),
                is_waiting: !has_ended,
                ..Online::default()
            };
        };
        let room = &replica.room;
        let mut view = Online {
            title: replica.game.start().title(),
            board: Some(Board::still(replica.game.clone(), BoardStyle::default())),
            notes: vec![clock_in_words(room.terms.time())],
            lists: vec![players(replica)],
            ..Online::default()
        };
        match self.standing(replica) {
            Standing::CalledOff => view.headline = "The game was called off".into(),
            Standing::Invited => {
                let inviter =
                    room.players.iter().flatten().find_map(|player| player.name.as_deref());
                view.headline = match inviter {
                    Some(name) => format!("{} invites you to play", printable(name)),
                    None => "You are invited to play".into(),
                };
                view.rows.push(name_row(context));
            }
            Standing::Watching => {
                view.headline = "Waiting for the players".into();
                view.is_waiting = true;
                view.notes
                    .push("This link is for watching. To play, ask for a seat's own link.".into());
            }
            Standing::Seated => self.show_invitations(replica, &mut view),
        }
        if self.can_fill(replica) {
            let levels = Input::Choice {
                options: Strength::all().filter_map(|level| level.kind().name()).collect(),
                chosen: Strength::all().position(|level| level == self.level).unwrap_or(0),
            };
            view.rows.push(Row::new(Field::Online(OnlineField::Level), "Fill with", levels));
        }
        view
    }

    fn show_invitations(&self, replica: &Replica, view: &mut Online) {
        view.is_waiting = true;
        view.headline = "Waiting for the other seats to be taken".into();
        let Some(links) = self.links.as_ref().filter(|links| !links.seats.is_empty()) else {
            return;
        };
        for (seat, invitation) in replica.room.seats().zip(&links.seats) {
            if replica.room.player(seat).is_none() && replica.seat != Some(seat) {
                view.invitations.push(invitation.clone());
            }
        }
        view.headline = match view.invitations.len() {
            1 => "Send this to your friend".into(),
            _ => "Send each friend a link".into(),
        };
        view.notes.extend(links.notes.iter().cloned());
    }

    pub(super) fn waiting_actions(&self, context: &Context) -> Vec<Action> {
        let Some(replica) = self.client.replica() else {
            // The game may be one that this computer hosted before it was last closed.
            let may_be_hosted = self.taken.is_some() && self.client.link().server.is_loopback();
            let is_down = self.client.channel.failure(context.now.moment).is_some();
            if may_be_hosted && is_down && context.network.hosted.is_none() {
                return host_action(context).into_iter().collect();
            }
            return Vec::new();
        };
        let mut actions = Vec::new();
        match self.standing(replica) {
            Standing::Invited => actions.push(
                Action::online("begin", "Join the game", OnlineAction::Sit).hint("join").primary(),
            ),
            Standing::Seated => {
                if self.can_fill(replica) {
                    let fill = Action::online("fill", "Fill the empty seats", OnlineAction::Fill);
                    actions.push(fill.hint("fill"));
                }
                let abort = Action::online("close", "Call it off", OnlineAction::CallOff);
                actions.push(abort.hint("abort").group(Group::Secondary));
                actions.extend(self.links.iter().flat_map(Links::actions));
            }
            Standing::CalledOff => {
                actions.push(Action::show("friend", "Play a friend", Route::Friend))
            }
            Standing::Watching => {}
        }
        actions
    }
}

fn clock_in_words(time: Option<TimeControl>) -> String {
    let Some(TimeControl { base, increment }) = time else {
        return "There is no clock, so a move can take days.".into();
    };
    let gain = if increment.is_zero() {
        String::new()
    } else {
        format!(", and gains {} s a move", increment.as_secs_f64())
    };
    format!("Each player has {}{gain}.", clock_face(base))
}

fn players(replica: &Replica) -> List {
    let item = |seat: Seat| {
        let text = match replica.room.player(seat).map(|player| player.kind().name()) {
            Some(Some(name)) if replica.seat == Some(seat) => format!("{} (you)", printable(&name)),
            _ if replica.seat == Some(seat) => "You".into(),
            Some(Some(name)) => printable(&name),
            Some(None) => "A friend".into(),
            None => "Not here yet".into(),
        };
        ListItem { text, detail: replica.game.start().seat_name(seat).into(), action: None }
    };
    List { heading: "Players", items: replica.room.seats().map(item).collect() }
}
