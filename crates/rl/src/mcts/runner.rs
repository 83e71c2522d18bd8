//! Many lanes in step. A lane whose game is done takes the next, so the evaluator's batches stay full.

use super::lane::{Episode, Lane};
use super::tree::Tree;
use super::{Decisions, Options, Search};
use crate::state::check_playing;
use crate::{Encoded, Error, MOST_ACTIONS, State};

/// The most memory that the trees may come to, in GiB.
const MOST_GIB: u64 = 16;
/// Values are averaged in `f32`, so one that is far outside -1 to 1 could overflow.
const LARGEST_VALUE: f32 = 1e6;

pub(super) struct Runner<G> {
    roots: Vec<State<G>>,
    /// How many of the roots have been given to a lane.
    begun: usize,
    lanes: Vec<Lane<G>>,
    finished: Vec<Episode<G>>,
    options: Options,
}

impl<G: Encoded> Runner<G> {
    pub(super) fn new(roots: Vec<State<G>>, options: Options) -> Result<Runner<G>, Error> {
        check_playing(&roots)?;
        let width = options.width.min(roots.len());
        let simulations = width as u64 * u64::from(options.simulations);
        let bytes = simulations.saturating_mul(Tree::bytes_a_simulation(&roots[0].position) as u64);
        if bytes > MOST_GIB << 30 {
            return Err(Error(format!(
                "{width} trees of {} simulations could pass the limit of {MOST_GIB} GiB; \
                 give a smaller batch_size",
                options.simulations
            )));
        }
        let lanes = (0..width).map(|index| Lane::new(index, roots[index], &options)).collect();
        Ok(Runner { roots, begun: width, lanes, finished: Vec::new(), options })
    }

    fn model(&self) -> &G {
        &self.roots[0].position
    }

    fn check(&self, logits: &[f32], values: &[f32]) -> Result<(), Error> {
        let actions = self.model().actions();
        if values.len() != self.lanes.len() || logits.len() != self.lanes.len() * actions {
            return Err(Error("the logits and the values need a row for each observation".into()));
        }
        // -inf is how many evaluators mask an action. The fold has no early exit, so it vectorises.
        let is_usable = |logit: &f32| *logit < f32::INFINITY;
        if !logits.iter().fold(true, |all, logit| all & is_usable(logit)) {
            let index = logits.iter().take_while(|logit| is_usable(logit)).count();
            let row = index / actions;
            let action = index % actions;
            return Err(Error(format!("logits[{row}, {action}] is {}", logits[index])));
        }
        match values.iter().position(|value| value.is_nan() || value.abs() > LARGEST_VALUE) {
            Some(row) => {
                Err(Error(format!("values[{row}] is {}, and should be from -1 to 1", values[row])))
            }
            None => Ok(()),
        }
    }

    /// Collects the games that are done, and gives their lanes the next ones.
    fn refill(&mut self) {
        self.lanes.retain_mut(|lane| {
            let Some(episode) = lane.take_finished() else { return true };
            self.finished.push(episode);
            let Some(&root) = self.roots.get(self.begun) else { return false };
            lane.begin_game(self.begun, root, &self.options);
            self.begun += 1;
            true
        });
    }

    /// Adds the rows that tell of a game that was played out.
    fn add_samples(&self, episode: &Episode<G>, all: &mut Decisions) {
        let Some((end, searched)) = episode.states.split_last() else { return };
        let version = self.options.version;
        for state in searched {
            let position = &state.position;
            let observation = grown(&mut all.observations, position.observation_len());
            position.observe(state.seat, version, observation);
            state.legal_actions(version).write_mask(grown(&mut all.masks, position.actions()));
            all.to_move.push(state.seat.number());
            all.outcomes.push(end.reward().to(state.seat, position.seats()));
            all.games.push(self.options.first_game as i64 + episode.index as i64);
        }
    }
}

/// Appends `count` zeros to `bytes`, and returns them.
fn grown(bytes: &mut Vec<u8>, count: usize) -> &mut [u8] {
    let start = bytes.len();
    bytes.resize(start + count, 0);
    &mut bytes[start..]
}

impl<G: Encoded> Search for Runner<G> {
    fn waiting(&self) -> usize {
        self.lanes.len()
    }

    fn observe(&self, observations: &mut [u8], masks: &mut [u8]) {
        let observations = observations.chunks_exact_mut(self.model().observation_len());
        let masks = masks.chunks_exact_mut(self.model().actions());
        for ((lane, observation), mask) in self.lanes.iter().zip(observations).zip(masks) {
            lane.observe(self.options.version, observation, mask);
        }
    }

    fn advance(&mut self, logits: &[f32], values: &[f32]) -> Result<(), Error> {
        self.check(logits, values)?;
        let actions = self.model().actions();
        let options = &self.options;
        let len = options.threads.chunk_len(self.lanes.len());
        let chunks = self.lanes.chunks_mut(len).zip(logits.chunks(len * actions));
        options.threads.for_each(chunks.zip(values.chunks(len)), |((lanes, logits), values)| {
            let mut scratch = [0.0; MOST_ACTIONS];
            for (index, (logits, &value)) in logits.chunks(actions).zip(values).enumerate() {
                // The next tree loads while this one is walked.
                if let Some(next) = lanes.get_mut(index + 1) {
                    next.prefetch();
                }
                lanes[index].advance(logits, value, options, &mut scratch);
            }
        });
        self.refill();
        Ok(())
    }

    fn take_decisions(&mut self) -> Decisions {
        let mut episodes = std::mem::take(&mut self.finished);
        episodes.sort_by_key(|episode| episode.index);
        let mut all = Decisions::default();
        for episode in episodes {
            if self.options.plays_out {
                self.add_samples(&episode, &mut all);
            }
            all.actions.extend(episode.decisions.actions);
            all.policies.extend(episode.decisions.policies);
            all.values.extend(episode.decisions.values);
            all.visits.extend(episode.decisions.visits);
            all.q_values.extend(episode.decisions.q_values);
        }
        all
    }
}
