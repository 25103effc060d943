//! Learns the weights by self-play, with proximal policy optimisation (Schulman and others, 2017).
//!
//! Each round plays a batch of games with choices drawn by merit. The merit network then moves
//! towards the choices that beat the outlook, and the outlook network towards what happened.

mod adam;
mod episode;
mod start;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::Weights;
use super::network::{Network, WIDTH, add_scaled};
use super::weights::{OUTLOOK_UNIT, SHARED};
use crate::blitz::policy::Pace;
use adam::Adam;
use episode::Step;

pub const GAMES_PER_ROUND: usize = 64;
/// The steps behind each change of the weights, and the share of them that one thread takes.
const BATCH: usize = 1024;
const CHUNK: usize = 256;
/// A choice stops pulling once its chance has changed by this share within a round.
const CLIP: f32 = 0.2;
/// The points of a typical advantage.
const ADVANTAGE_UNIT: f32 = 50_000.0;

pub fn knob(name: &str, default: f32) -> f32 {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

/// The same seed gives the same weights on any number of threads.
pub struct Tuner {
    weights: Weights,
    climbers: [Adam; 2],
    pace: Pace,
    rng: Pcg64Mcg,
    entropy: f32,
    pub stats: String,
}

impl Tuner {
    /// Starts from `weights`, or else from a rough guess.
    pub fn new(weights: Option<Weights>, pace: Pace, seed: u64) -> Self {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let weights = weights.unwrap_or_else(|| start::first_guess(&mut rng));
        let climbers = [&weights.merit, &weights.outlook].map(Adam::new);
        Self { weights, climbers, pace, rng, entropy: 0.0, stats: String::new() }
    }

    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// Plays and learns from one round, with `left` of the run still to go. Gives its mean score.
    pub fn round(&mut self, left: f32) -> u64 {
        let seeds: [u64; GAMES_PER_ROUND] = self.rng.random();
        let games = seeds.par_iter().map(|&seed| episode::play(&self.weights, self.pace, seed));
        let (steps, scores): (Vec<_>, Vec<_>) = games.unzip();
        let mut steps: Vec<_> = steps.iter().flatten().collect();
        let n = steps.len() as f32;
        let drift = steps.iter().map(|step| step.advantage).sum::<f32>() / n;
        self.stats = format!(
            "steps {:.0} opts {:.1} advsd {:.0} drift {:.0} nll {:.2}",
            n / 64.0,
            steps.iter().map(|s| s.effects.len() as f32).sum::<f32>() / n,
            (steps.iter().map(|s| s.advantage.powi(2)).sum::<f32>() / n).sqrt(),
            drift,
            steps.iter().map(|s| -s.chance.ln()).sum::<f32>() / n
        );
        self.entropy = knob("ENT", 0.01) * left;
        let rates = [knob("LR", 0.002) * left, knob("VLR", 0.002) * left];
        for _ in 0..knob("EPOCHS", 2.0) as usize {
            steps.shuffle(&mut self.rng);
            for batch in steps.chunks_exact(BATCH) {
                let gradient = self.gradient(batch, drift);
                self.climbers[0].climb(&mut self.weights.merit, &gradient.merit, rates[0]);
                self.climbers[1].climb(&mut self.weights.outlook, &gradient.outlook, rates[1]);
            }
        }
        scores.iter().sum::<u64>() / GAMES_PER_ROUND as u64
    }

    fn gradient(&self, batch: &[&Step], drift: f32) -> Weights {
        let zeroed = |like: &Network| Network(vec![[0.0; WIDTH]; like.0.len()]);
        let none = || Weights {
            merit: zeroed(&self.weights.merit),
            outlook: zeroed(&self.weights.outlook),
        };
        let parts = batch.par_chunks(CHUNK).map(|steps| {
            let mut gradient = none();
            for step in steps {
                self.slope_of_merit(step, drift, &mut gradient.merit);
                self.slope_of_outlook(step, &mut gradient.outlook);
            }
            gradient
        });
        // Floating-point sums depend on their order, so the parts are added in a fixed one.
        let mut total = none();
        for part in parts.collect::<Vec<_>>() {
            let rows = total.merit.0.iter_mut().chain(&mut total.outlook.0);
            rows.zip(part.merit.0.iter().chain(&part.outlook.0))
                .for_each(|(sum, row)| add_scaled(sum, row, 1.0));
        }
        total
    }

    fn slope_of_merit(&self, step: &Step, drift: f32, gradient: &mut Network) {
        let network = &self.weights.merit;
        let shared = network.sums(&step.situation);
        let sums: Vec<_> = step.effects.iter().map(|e| network.add(shared, SHARED, e)).collect();
        let chances = episode::chances(sums.iter().map(|sums| network.result(sums)).collect());
        let (ratio, advantage) =
            (chances[step.chosen] / step.chance, (step.advantage - drift) / ADVANTAGE_UNIT);
        let far_enough = (ratio - 1.0) * advantage.signum() > CLIP;
        let pull = if far_enough { 0.0 } else { ratio.min(3.0) * advantage };
        let information = |chance: f32| -chance.max(f32::MIN_POSITIVE).ln();
        let entropy: f32 = chances.iter().map(|&chance| chance * information(chance)).sum();
        let mut shared_slopes = [0.0; WIDTH];
        for (index, &chance) in chances.iter().enumerate() {
            let variety = self.entropy * chance * (information(chance) - entropy);
            let scale = pull * (f32::from(index == step.chosen) - chance) + variety;
            if scale.abs() > 1e-4 {
                let slopes = network.back_from_result(&sums[index], scale, gradient);
                gradient.back_to_inputs(&slopes, SHARED, &step.effects[index]);
                add_scaled(&mut shared_slopes, &slopes, 1.0);
            }
        }
        gradient.back_to_inputs(&shared_slopes, 0, &step.situation);
    }

    fn slope_of_outlook(&self, step: &Step, gradient: &mut Network) {
        let network = &self.weights.outlook;
        let sums = network.sums(&step.situation);
        let shortfall = (step.outlook + step.surprise) / OUTLOOK_UNIT - network.result(&sums);
        let slopes = network.back_from_result(&sums, shortfall, gradient);
        gradient.back_to_inputs(&slopes, 0, &step.situation);
    }
}
