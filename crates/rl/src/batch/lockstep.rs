//! A batch of one game's own positions.

use std::time::Duration;

use starboard_catalog::{AnyEngine, opponent_hash_mib};
use starboard_game::{Engine, Level, Limits, Rng, Seat, Stop};

use super::outputs::RowLengths;
use super::{Batch, Options, Outputs, Snapshot};
use crate::encoding::Concrete;
use crate::state::check_playing;
use crate::{ActionSet, Encoded, Error, State};

/// The most time for a move at full strength, which has no budget of its own.
const FULL_STRENGTH_TIME: Duration = Duration::from_secs(1);

/// What every step touches of a game.
#[derive(Clone, Copy)]
struct Current<G> {
    state: State<G>,
    /// Whether the last step ended the game and started it again.
    has_restarted: bool,
}

/// What is touched only when a game ends. It is kept apart so that it stays out of the cache.
#[derive(Clone, Copy)]
struct Bounds<G> {
    start: State<G>,
    /// Where the game ended, while [`Current::has_restarted`] holds.
    end: State<G>,
}

pub(super) struct Lockstep<G> {
    games: Vec<Current<G>>,
    /// Each game's legal actions. Choosing and checking actions reads nothing else.
    legal: Vec<ActionSet>,
    bounds: Vec<Bounds<G>>,
    lengths: RowLengths,
    options: Options,
}

fn is_active(active: Option<&[u8]>, index: usize) -> bool {
    active.is_none_or(|active| active[index] != 0)
}

impl<G: Concrete> Lockstep<G> {
    pub(super) fn new(model: G, games: &[Snapshot], options: Options) -> Result<Self, Error> {
        let column = |part: fn(&Snapshot) -> State| {
            State::all_like(model, &games.iter().map(part).collect::<Vec<_>>())
        };
        let starts = column(|game| game.start)?;
        let states = column(|game| game.now)?;
        let ends = column(|game| game.ended.unwrap_or(game.now))?;
        if options.auto_reset {
            check_playing(&starts)?;
        }
        let current = |(state, game): (State<G>, &Snapshot)| Current {
            state,
            has_restarted: game.ended.is_some(),
        };
        Ok(Lockstep {
            legal: states.iter().map(|state| state.legal_actions(options.version)).collect(),
            games: states.into_iter().zip(games).map(current).collect(),
            bounds: starts
                .into_iter()
                .zip(ends)
                .map(|(start, end)| Bounds { start, end })
                .collect(),
            lengths: RowLengths::of(&model),
            options,
        })
    }

    fn put(&mut self, index: usize, state: State<G>) {
        self.games[index] = Current { state, has_restarted: false };
        self.legal[index] = state.legal_actions(self.options.version);
    }

    fn check_rows(&self, out: &Outputs) -> Result<(), Error> {
        if out.has_rows(self.games.len(), self.lengths) {
            return Ok(());
        }
        Err(Error("the arrays do not have a row for each game".into()))
    }

    fn check_actions(&self, actions: &[i64], active: Option<&[u8]>) -> Result<(), Error> {
        if actions.len() != self.games.len() {
            let games = self.games.len();
            return Err(Error(format!("there are {} actions for {games} games", actions.len())));
        }
        for (index, (legal, &action)) in self.legal.iter().zip(actions).enumerate() {
            if usize::try_from(action).is_ok_and(|it| legal.contains(it)) {
                continue;
            }
            let state = self.games[index].state;
            if state.is_playing() && is_active(active, index) {
                return Err(Error(format!("game {index}: {}", self.why_not(state, action))));
            }
        }
        Ok(())
    }

    #[cold]
    fn why_not(&self, mut state: State<G>, action: i64) -> String {
        let number = usize::try_from(action).ok();
        let m = number.and_then(|it| state.position.move_of(it, self.options.version));
        match m.and_then(|m| state.position.play(m).err()) {
            Some(error) => format!("action {action}: {error}"),
            None => format!("there is no action {action}"),
        }
    }
}

impl<G: Concrete> Batch for Lockstep<G> {
    fn count(&self) -> usize {
        self.games.len()
    }

    fn options(&self) -> &Options {
        &self.options
    }

    fn snapshot(&self, index: usize) -> Snapshot {
        let wrap = |state: State<G>| state.with_position(state.position.wrap());
        let game = &self.games[index];
        let Bounds { start, end } = self.bounds[index];
        Snapshot {
            start: wrap(start),
            now: wrap(game.state),
            ended: game.has_restarted.then(|| wrap(end)),
        }
    }

    fn gather(&self, indices: &[usize]) -> Box<dyn Batch> {
        Box::new(Lockstep {
            games: indices.iter().map(|&index| self.games[index]).collect(),
            legal: indices.iter().map(|&index| self.legal[index]).collect(),
            bounds: indices.iter().map(|&index| self.bounds[index]).collect(),
            lengths: self.lengths,
            options: self.options.clone(),
        })
    }

    fn set(&mut self, indices: &[usize], states: &[State]) -> Result<(), Error> {
        if indices.len() != states.len() {
            let games = indices.len();
            return Err(Error(format!("there are {} positions for {games} games", states.len())));
        }
        let states = State::all_like(self.games[0].state.position, states)?;
        if self.options.auto_reset {
            check_playing(&states)?;
        }
        for (&index, state) in indices.iter().zip(states) {
            self.put(index, state);
        }
        Ok(())
    }

    fn reset(&mut self, indices: &[usize]) {
        for &index in indices {
            self.put(index, self.bounds[index].start);
        }
    }

    fn observe(&self, out: Outputs) -> Result<(), Error> {
        self.check_rows(&out)?;
        let Options { version, threads, .. } = &self.options;
        let len = threads.chunk_len(self.games.len());
        let games = self.games.chunks(len).zip(self.legal.chunks(len));
        threads.for_each(games.zip(out.chunks(len, self.lengths)), |((games, legal), mut out)| {
            out.clear_endings();
            for (row, (game, legal)) in games.iter().zip(legal).enumerate() {
                out.write_phase(row, game.state.phase);
                out.write_position(row, self.lengths, &game.state, legal, *version);
            }
        });
        Ok(())
    }

    fn step(&mut self, actions: &[i64], active: Option<&[u8]>, out: Outputs) -> Result<(), Error> {
        self.check_rows(&out)?;
        self.check_actions(actions, active)?;
        let Options { version, auto_reset, ref threads } = self.options;
        let lengths = self.lengths;
        let len = threads.chunk_len(self.games.len());
        let games = self.games.chunks_mut(len).zip(self.legal.chunks_mut(len));
        let games = games.zip(self.bounds.chunks_mut(len));
        let chunks = (0..).step_by(len).zip(games).zip(out.chunks(len, lengths));
        threads.for_each(chunks, |((first, ((games, legal), bounds)), mut out)| {
            out.clear_endings();
            for (row, (game, legal)) in games.iter_mut().zip(legal).enumerate() {
                game.has_restarted = false;
                if !game.state.is_playing() {
                    out.write_phase(row, game.state.phase);
                } else if is_active(active, first + row) {
                    game.state.play(actions[first + row] as usize, version);
                    if !game.state.is_playing() {
                        out.write_phase(row, game.state.phase);
                        out.write_rewards(row, &game.state);
                        if auto_reset {
                            bounds[row].end = game.state;
                            game.state = bounds[row].start;
                            game.has_restarted = true;
                        }
                    }
                    *legal = game.state.legal_actions(version);
                }
                out.write_position(row, lengths, &game.state, legal, version);
            }
        });
        Ok(())
    }

    fn observe_finals(&self, seats: Option<&[Seat]>, observations: &mut [u8]) {
        let rows = observations.chunks_exact_mut(self.lengths.observation);
        for (index, (game, row)) in self.games.iter().zip(rows).enumerate() {
            let state = if game.has_restarted { &self.bounds[index].end } else { &game.state };
            let seat = seats.map_or(state.seat, |seats| seats[index]);
            state.position.observe(seat, self.options.version, row);
        }
    }

    fn random_actions(&self, rng: &mut Rng) -> Vec<i64> {
        let pick = |legal: &ActionSet| {
            let action = legal.select(self.lengths.actions, |count| rng.below(count));
            action.unwrap_or(0) as i64
        };
        self.legal.iter().map(pick).collect()
    }

    fn level_actions(
        &self,
        level: Option<Level>,
        seed: u64,
        active: Option<&[u8]>,
        stop: &Stop,
    ) -> Vec<i64> {
        let Options { version, threads, .. } = &self.options;
        let kind = self.games[0].state.position.wrap().kind();
        let len = threads.chunk_len(self.games.len());
        let movetime = level.is_none().then_some(FULL_STRENGTH_TIME);
        let limits = Limits { movetime, ..Limits::default() };
        // Every thread has an engine, so even at full strength each gets a level's small table.
        let hash_mib = opponent_hash_mib(Some(Level::MAX));
        let mut actions = vec![0; self.games.len()];
        threads.for_each((0..).step_by(len).zip(actions.chunks_mut(len)), |(first, actions)| {
            let mut engine = AnyEngine::new(kind, level, hash_mib);
            for (index, action) in (first..).zip(actions) {
                let state = self.snapshot(index).now;
                if !state.is_playing() || !is_active(active, index) || stop.is_requested() {
                    continue;
                }
                // A new game for each move, so that no move depends on which thread had it.
                engine.new_game(Rng::derive(seed, index as u64));
                let report = engine.go(&state.history(), &limits, stop, &mut |_| {});
                *action = report.best().map_or(0, |m| state.position.action(m, *version) as i64);
            }
        });
        actions
    }
}
