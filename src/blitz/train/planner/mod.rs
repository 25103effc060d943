//! Learns the weights by self-play, with proximal policy optimisation (Schulman and others, 2017).
//!
//! Each round plays a batch of games with choices drawn by the policy. The policy network then moves
//! towards the choices that beat the value network, and the value network towards what happened.

mod ablations;
mod episode;
mod objective;
mod start;
mod whitening;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use crate::blitz::planner::Weights;
use crate::blitz::planner::network::{Network, WIDTH};
use crate::blitz::planner::weights::{SHARED, VALUE_UNIT};
use crate::blitz::{Behaviour, Ending};
use crate::ml::{Adam, add_scaled, softmax};
use episode::{Step, Terms};
use whitening::Whitening;

/// The intervals and timing doubts that the games take in turn, in ticks.
const TERMS: [(u32, u32); 16] = [
    (20, 0),
    (20, 0),
    (20, 0),
    (20, 0),
    (20, 0),
    (20, 0),
    (20, 0),
    (20, 0),
    (20, 0),
    (20, 0),
    (20, 2),
    (10, 0),
    (10, 0),
    (10, 2),
    (5, 2),
    (50, 0),
];
/// The same for a game in rounds, which is played through pixels and as fast as may be.
const TERMS_OF_ROUNDS: [(u32, u32); 4] = [(10, 2), (10, 2), (10, 3), (20, 1)];
/// The steps behind each change of the weights, and the share of them that one thread takes.
const BATCH: usize = 1024;
const CHUNK: usize = 256;
/// A choice stops pulling once its chance has changed by this share within a round.
const CLIP: f32 = 0.2;

/// A slope below this is not worth working out.
const NEGLIGIBLE: f32 = 0.002;
/// How often each step is learned from.
const EPOCHS: usize = 2;
/// The sizes of a change in the policy and value weights. They fade to 0 over a run.
const POLICY_LEARNING_RATE: f32 = 0.002;
const VALUE_LEARNING_RATE: f32 = 0.001;
/// The reward for keeping other choices in play, which fades likewise.
const ENTROPY_COEF: f32 = 0.1;
/// How far the weights that play move towards the learner's after each change.
const EMA_RATE: f32 = 0.03;
/// How far the price of a second moves towards what a round of games has shown.
const PRICE_RATE: f32 = 0.3;

/// The same seed gives the same weights on any number of threads.
pub struct Tuner {
    behaviour: Behaviour,
    /// In points at x1, where seconds can be banked.
    price_of_a_second: f32,
    /// The weights that learn, and their running mean, which is steadier and so plays.
    learner: Weights,
    weights: Weights,
    optimisers: [Adam; 2],
    rng: Pcg64Mcg,
}

impl Tuner {
    /// Starts from `weights`, or else from a rough guess.
    pub fn new(behaviour: Behaviour, weights: Option<Weights>, seed: u64) -> Self {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let weights = weights.unwrap_or_else(|| start::first_guess(&mut rng));
        let (learner, optimisers) = (weights.clone(), Default::default());
        Self { behaviour, price_of_a_second: 0.0, learner, weights, optimisers, rng }
    }

    /// The weights so far.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// What a banked second is worth so far, in points at x1.
    pub fn price_of_a_second(&self) -> Option<f32> {
        (self.behaviour.ending == Ending::Rounds).then_some(self.price_of_a_second)
    }

    /// Plays and learns from a round of `games`, with `left` of the run still to go. Gives its mean score.
    pub fn round(&mut self, games: usize, left: f32) -> u64 {
        let seeds: Vec<u64> = (0..games).map(|_| self.rng.random()).collect();
        let terms =
            if self.behaviour.ending == Ending::Rounds { &TERMS_OF_ROUNDS[..] } else { &TERMS };
        let games = seeds.par_iter().enumerate().map(|(game, &seed)| {
            let (interval, doubt) = terms[game % terms.len()];
            let terms = Terms { interval, doubt };
            episode::play(&self.weights, &self.behaviour, terms, self.price_of_a_second, seed)
        });
        let (steps, earnings): (Vec<_>, Vec<_>) = games.unzip();
        self.price_of_a_second +=
            PRICE_RATE * (objective::price_of_a_second(&earnings) - self.price_of_a_second);
        let mut steps: Vec<_> = steps.into_iter().flatten().collect();
        for spawning in [true, false] {
            standardise(&mut steps, spawning);
        }
        let basis = Whitening::of(&steps);
        let mut steps: Vec<_> = steps.iter().collect();
        let rates = [POLICY_LEARNING_RATE * left, VALUE_LEARNING_RATE * left];
        for _ in 0..EPOCHS {
            steps.shuffle(&mut self.rng);
            for batch in steps.chunks_exact(BATCH) {
                let gradients = self.gradients(batch, ENTROPY_COEF * left);
                let learners = [&mut self.learner.policy, &mut self.learner.value];
                let averages = [&mut self.weights.policy, &mut self.weights.value];
                for (index, mut step) in gradients.into_iter().enumerate() {
                    basis.step(&mut self.optimisers[index], &mut step);
                    let rows = learners[index].rows.iter_mut().zip(&mut averages[index].rows);
                    for ((row, mean), change) in rows.zip(&step.rows) {
                        add_scaled(row, change, rates[index]);
                        *mean = std::array::from_fn(|unit| {
                            mean[unit] + EMA_RATE * (row[unit] - mean[unit])
                        });
                    }
                }
            }
        }
        earnings.iter().map(|game| game.worth).sum::<u64>() / seeds.len() as u64
    }

    /// Of the policy's objective and of the value's, both of which are to rise.
    fn gradients(&self, batch: &[&Step], entropy_coef: f32) -> [Network; 2] {
        let parts = batch.par_chunks(CHUNK).map(|steps| {
            let [mut policy, mut value] = [Network::zeroed(), Network::zeroed()];
            for step in steps {
                self.backprop_policy(step, entropy_coef, &mut policy);
                self.backprop_value(step, &mut value);
            }
            [policy, value]
        });
        // Floating-point sums depend on their order, so the parts are added in a fixed one.
        let mut totals = [Network::zeroed(), Network::zeroed()];
        for (index, part) in parts.collect::<Vec<_>>().as_flattened().iter().enumerate() {
            totals[index % 2]
                .rows
                .iter_mut()
                .zip(&part.rows)
                .for_each(|(sum, row)| add_scaled(sum, row, 1.0));
        }
        totals
    }

    fn backprop_policy(&self, step: &Step, entropy_coef: f32, gradient: &mut Network) {
        let network = &self.learner.policy;
        let shared = network.sums(&step.situation);
        let sums: Vec<_> = step.effects.iter().map(|e| network.add(shared, SHARED, e)).collect();
        let mut probabilities: Vec<_> = sums.iter().map(|sums| network.result(sums)).collect();
        softmax(&mut probabilities);
        let (ratio, advantage) = (probabilities[step.chosen] / step.probability, step.advantage);
        let far_enough = (ratio - 1.0) * advantage.signum() > CLIP;
        let pull = if far_enough { 0.0 } else { ratio.min(3.0) * advantage };
        let information = |probability: f32| -probability.max(f32::MIN_POSITIVE).ln();
        let entropy: f32 =
            probabilities.iter().map(|&probability| probability * information(probability)).sum();
        let mut of_shared_sums = [0.0; WIDTH];
        for (index, &probability) in probabilities.iter().enumerate() {
            let spreading = entropy_coef * probability * (information(probability) - entropy);
            let scale = pull * (f32::from(index == step.chosen) - probability) + spreading;
            if scale.abs() > NEGLIGIBLE {
                let of_sums = network.backprop_result(&sums[index], scale, gradient);
                gradient.backprop_inputs(&of_sums, SHARED, &step.effects[index]);
                add_scaled(&mut of_shared_sums, &of_sums, 1.0);
            }
        }
        gradient.backprop_inputs(&of_shared_sums, 0, &step.situation);
    }

    fn backprop_value(&self, step: &Step, gradient: &mut Network) {
        let (network, effect) = (&self.learner.value, &step.effects[step.chosen]);
        let sums = network.add(network.sums(&step.situation), SHARED, effect);
        let shortfall = (step.value + step.surprise) / VALUE_UNIT - network.result(&sums);
        let of_sums = network.backprop_result(&sums, shortfall, gradient);
        gradient.backprop_inputs(&of_sums, 0, &step.situation);
        gradient.backprop_inputs(&of_sums, SHARED, effect);
    }
}

/// Gives the advantages of one phase of the game a mean of 0 and a spread of 1. Luck counts for
/// more while multiplier gems spawn, and would drown what the rest of the game has to teach.
fn standardise(steps: &mut [Step], spawning: bool) {
    let mut advantages: Vec<_> = steps
        .iter_mut()
        .filter(|step| step.spawning == spawning)
        .map(|step| &mut step.advantage)
        .collect();
    let count = advantages.len() as f32;
    let mean = advantages.iter().map(|advantage| **advantage).sum::<f32>() / count;
    let variance =
        advantages.iter().map(|advantage| (**advantage - mean).powi(2)).sum::<f32>() / count;
    let spread = variance.sqrt().max(1.0);
    advantages.iter_mut().for_each(|advantage| **advantage = (**advantage - mean) / spread);
}
