//! One game of trial and error, and how each choice in it turned out.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::blitz::Bonus;
use crate::blitz::game::{Game, Timings};
use crate::blitz::planner::Weights;
use crate::blitz::planner::choices::{Choice, Choices};
use crate::blitz::planner::features::{Effect, Situation};
use crate::blitz::policy::{Pace, Referee};

/// One choice, and what came of it.
pub struct Step {
    pub situation: Situation,
    pub effects: Vec<Effect>,
    pub chosen: usize,
    /// The chance with which it was drawn.
    pub chance: f32,
    pub outlook: f32,
    /// The points by which what followed beat the outlook.
    pub advantage: f32,
    /// The same with a longer memory, for the outlook to learn from.
    pub surprise: f32,
    banked: u64,
    clock: u32,
}

/// Plays a game with each choice drawn by its merit. Gives the steps and the score.
pub fn play(weights: &Weights, pace: Pace, seed: u64) -> (Vec<Step>, u64) {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let mut referee = Referee::new(Game::new(rng.random(), Timings::default()), pace);
    let mut steps = Vec::new();
    while let Some(choices) =
        referee.turn().map(|(view, turn)| Choices::new(&view, &turn, Bonus::Multipliers))
    {
        let choice =
            choices.map_or_else(Choice::Wait, |Choices { appraisal, choices, effects }| {
                let situation = appraisal.situation();
                let chances = chances(effects.iter().map(weights.merits(&situation)).collect());
                let chosen = draw(&chances, &mut rng);
                steps.push(Step {
                    chance: chances[chosen],
                    outlook: weights.outlook(&situation),
                    advantage: 0.0,
                    surprise: 0.0,
                    banked: appraisal.banked(),
                    clock: appraisal.forecast.clock,
                    situation,
                    effects,
                    chosen,
                });
                choices[chosen]
            });
        referee.carry_out(choice);
    }
    referee.finish();
    let score = referee.game().state().score;
    look_back(&mut steps, score);
    (steps, score)
}

/// Turns merits into chances that sum to 1.
pub fn chances(mut merits: Vec<f32>) -> Vec<f32> {
    let best = merits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    merits.iter_mut().for_each(|merit| *merit = (*merit - best).exp());
    let total: f32 = merits.iter().sum();
    merits.iter_mut().for_each(|share| *share /= total);
    merits
}

fn draw(chances: &[f32], rng: &mut impl Rng) -> usize {
    let mut left: f32 = rng.random();
    let drawn = chances.iter().position(|chance| {
        left -= chance;
        left < 0.0
    });
    drawn.unwrap_or(chances.len() - 1)
}

/// Credits each choice with the later changes in the expected final score, fading with the clock.
fn look_back(steps: &mut [Step], score: u64) {
    let (mut expected_next, mut clock_next) = (score as f32, 0);
    let (mut advantage, mut surprise) = (0.0, 0.0);
    let (credit, memory) = (super::knob("CREDIT", 120.0), super::knob("MEMORY", 400.0));
    for step in steps.iter_mut().rev() {
        let expected = step.banked as f32 + step.outlook;
        let ticks = step.clock.saturating_sub(clock_next) as f32;
        advantage = expected_next - expected + advantage * (-ticks / credit).exp();
        surprise = expected_next - expected + surprise * (-ticks / memory).exp();
        (step.advantage, step.surprise) = (advantage, surprise);
        (expected_next, clock_next) = (expected, step.clock);
    }
}
