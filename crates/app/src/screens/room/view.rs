//! What a game on a server shows, and what can be done in it.

use std::time::Duration;

use starboard_game::{Outcome, Seat};
use starboard_play::{Moment, has_everyone_moved, has_moved};
use starboard_protocol::{Greeting, OfferKind, PlayerRole, Replica};

use super::RoomScreen;
use super::waiting::Links;
use crate::context::Context;
use crate::screens::{motion, move_list, player_list, score};
use crate::view::{self, Action, Board, FilePurpose, Group, Notice, Player, Remote, Stage};
use crate::{Command, OnlineAction, StudyAction};

/// The wait for a claim is told in steps of this, so that a screen reader is not kept talking.
const COUNTDOWN_STEP: Duration = Duration::from_secs(10);
/// A longer wait than this is not counted down.
const LONGEST_COUNTDOWN: Duration = Duration::from_mins(2);

/// How soon the words about a claim will change.
pub(super) fn next_claim_change(replica: &Replica, now: Moment) -> Option<Duration> {
    let wait = replica.claim_in(now).filter(|wait| !wait.is_zero())?;
    let steps_after = (wait.as_nanos() - 1) / COUNTDOWN_STEP.as_nanos();
    Some(wait - (COUNTDOWN_STEP * steps_after as u32).min(LONGEST_COUNTDOWN))
}

/// The offer that stands, as a sentence.
pub(super) fn offer_in_words(replica: &Replica) -> Option<String> {
    let offer = replica.room.offer.as_ref()?;
    let asker = *offer.agreed.first()?;
    let (own, others) = match offer.kind {
        OfferKind::Draw => ("offered a draw", "offers a draw"),
        OfferKind::Takeback => ("asked to take back", "asks to take back a move"),
        OfferKind::Rematch => ("offered a rematch", "offers a rematch"),
    };
    Some(if replica.seat == Some(asker) {
        format!("You have {own}.")
    } else {
        format!("{} {others}.", replica.label(asker))
    })
}

/// The kind of the offer that waits for this device's answer, if one does.
fn unanswered_offer(replica: &Replica) -> Option<OfferKind> {
    let offer = replica.room.offer.as_ref()?;
    (!offer.agreed.contains(&replica.seat?)).then_some(offer.kind)
}

fn remark(replica: &Replica, now: Moment) -> Option<String> {
    if let Some(wait) = replica.claim_in(now)
        && let Some(mover) = replica.mover()
        && wait <= LONGEST_COUNTDOWN
    {
        let mover = replica.label(mover);
        let steps = wait.as_nanos().div_ceil(COUNTDOWN_STEP.as_nanos()) as u64;
        return Some(match steps * COUNTDOWN_STEP.as_secs() {
            0 => format!("{mover} has left. You can claim the game, or wait."),
            seconds => format!("{mover} has left. You can claim the game in {seconds} seconds."),
        });
    }
    if unanswered_offer(replica).is_some() { None } else { offer_in_words(replica) }
}

impl RoomScreen {
    fn awaits_person(&self) -> bool {
        self.lookback.ply.is_none() && self.position_to_move().is_ok()
    }

    fn headline(&self, replica: &Replica) -> String {
        let Some(mover) = replica.mover() else { return replica.result().unwrap_or_default() };
        match replica.game.position().duty() {
            _ if replica.seat == Some(mover) && self.client.has_pending_move() => {
                "Sending your move".into()
            }
            None if replica.seat == Some(mover) => "Your move".into(),
            duty => format!("{} {}", replica.label(mover), duty.unwrap_or("to move")),
        }
    }

    fn players(&self, replica: &Replica, now: Moment) -> Vec<Player> {
        let room = &replica.room;
        let mut players =
            player_list(&replica.record, &replica.game, &replica.clock(now), &self.notation);
        for (shown, player) in players.iter_mut().zip(room.players.iter().flatten()) {
            shown.is_to_move = replica.mover() == Some(shown.seat);
            shown.is_away = replica.presence.away.contains(&shown.seat);
            shown.score = (room.round > 1).then(|| score(player.points));
            if player.role == PlayerRole::Bot {
                shown.name = shown.name.take().map(|name| format!("{name} (bot)"));
            } else if replica.seat == Some(shown.seat) {
                shown.name.get_or_insert("You".into());
            }
        }
        players
    }

    pub(super) fn game_view(
        &self,
        replica: &Replica,
        context: &Context,
        now: Moment,
    ) -> view::Game {
        let game = &replica.game;
        let position = game.position();
        let awaits_person = self.awaits_person();
        let (mut overlay, hand) = self.pointer.show(position, &self.notation, awaits_person);
        if self.lookback.ply.is_none() {
            overlay.progress = motion(self.moved_at, now);
        }
        let winner = replica.record.status().outcome().and_then(Outcome::winner);
        let is_victory = winner.is_some() && winner == replica.seat;
        let style = self.pointer.style(&self.notation);
        view::Game {
            title: position.title(),
            stage: if replica.room.is_playing() { Stage::Running } else { Stage::PutAway },
            headline: self.headline(replica),
            awaits_person,
            is_victory,
            verdict: (!replica.room.is_playing()).then(|| view::verdict(is_victory, true)),
            rating: None,
            is_hinting: false,
            board: Board { game: self.lookback.shown(game), style, overlay },
            seats: self.players(replica, now),
            hand,
            moves: move_list(game, &self.notation),
            ply: self.lookback.ply,
            note: self.lookback.note(),
            opening: starboard_study::opening(game),
            prompt: unanswered_offer(replica).and_then(|_| offer_in_words(replica)),
            instructions: position.instructions(&self.notation),
            seed: None,
            id: self.game_id,
            recent: context.recent.clone(),
            remote: Some(Remote {
                seat: replica.seat,
                is_ticking: replica.is_ticking(),
                watchers: replica.presence.watchers,
                remark: remark(replica, now).map(Notice::info),
            }),
        }
    }

    pub(super) fn game_actions(&self, replica: &Replica, context: &Context) -> Vec<Action> {
        let now = context.now.moment;
        let position = replica.game.position();
        let mut actions = match replica.seat {
            Some(seat) if replica.room.is_playing() => playing_actions(replica, seat, now),
            Some(_) => rematch_actions(replica),
            None => Vec::new(),
        };
        actions.extend(self.pointer.actions(position, self.awaits_person()));
        actions.extend(self.lookback.actions(replica.game.moves().len(), context));
        if replica.room.is_playing() {
            actions.extend(self.links.iter().flat_map(Links::actions));
        } else if !replica.game.moves().is_empty() {
            actions.push(Action::study(StudyAction::Review).group(Group::Secondary));
            actions.extend(Action::saving(FilePurpose::SaveGame, position.full_fen()));
        }
        if replica.seat.is_some() {
            actions.extend(greetings(replica));
        }
        actions
    }
}

/// The answers to an offer, or the way to take one's own back.
fn offer_actions(replica: &Replica) -> Vec<Action> {
    let decline = |label| Action::online("decline", label, OnlineAction::Decline).key('n');
    match unanswered_offer(replica) {
        Some(kind) => {
            let accept = Action::online("accept", "Accept", OnlineAction::Offer(kind));
            vec![accept.key('y').primary(), decline("Decline")]
        }
        None if replica.room.offer.is_some() => vec![decline("Withdraw")],
        None => Vec::new(),
    }
}

fn playing_actions(replica: &Replica, seat: Seat, now: Moment) -> Vec<Action> {
    let mut actions = offer_actions(replica);
    if replica.claim_in(now) == Some(Duration::ZERO) {
        let claim = Action::online("claim-win", "Claim the game", OnlineAction::Claim);
        actions.push(claim.hint("claim").key('k'));
    }
    let game = &replica.game;
    let is_under_way = has_everyone_moved(game);
    let can_offer = replica.room.offer.is_none();
    let takeback = Action::new("undo", "Takeback", Command::Undo).key('u');
    let draw = Action::online("draw", "Draw", OnlineAction::Offer(OfferKind::Draw)).key('=');
    let give_up = if is_under_way {
        Action::new("resign", "Resign", Command::Resign { confirmed: false })
    } else {
        Action::online("abort", "Abort", OnlineAction::Abort)
    };
    let others = [
        takeback.enabled(can_offer && has_moved(game, seat)),
        draw.enabled(can_offer && is_under_way),
        give_up.key('x'),
    ];
    actions.extend(others.map(|action| action.group(Group::Secondary)));
    actions
}

fn rematch_actions(replica: &Replica) -> Vec<Action> {
    if replica.room.offer.is_some() {
        return offer_actions(replica);
    }
    vec![Action::new("rematch", "Rematch", Command::PlayAgain).primary()]
}

/// An action for each greeting. Only the one that suits this stage of the game has a key.
fn greetings(replica: &Replica) -> Vec<Action> {
    let fitting = if !replica.room.is_playing() {
        Greeting::GoodGame
    } else if has_everyone_moved(&replica.game) {
        Greeting::WellPlayed
    } else {
        Greeting::GoodLuck
    };
    let action = |(greeting, words)| {
        let action =
            Action::online(words, words, OnlineAction::Greet(greeting)).group(Group::Greetings);
        if greeting == fitting { action.key('g') } else { action }
    };
    Greeting::ALL.map(action).into()
}
