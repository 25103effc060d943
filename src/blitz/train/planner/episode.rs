//! One game of trial and error, and how each choice in it turned out.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::objective::{Earnings, Objective};
use crate::blitz::Behaviour;
use crate::blitz::game::Game;
use crate::blitz::planner::Weights;
use crate::blitz::planner::choices::{Choice, Choices};
use crate::blitz::planner::features::{ChoiceInputs, SharedInputs};
use crate::blitz::policy::{PolicyTurn, SimTiming, Simulation};
use crate::ml::softmax;

const LATENCY: u32 = 5;
/// The ticks over which later surprises fade, in the credit for a choice and in the value's target.
const CREDIT: f32 = 40.0;
const MEMORY: f32 = 200.0;
/// How much those surprises count beside what the value network foresaw. They are true, but mostly luck.
const TRUST: f32 = 0.35;

/// The terms of a game, in ticks.
#[derive(Clone, Copy)]
pub struct Terms {
    pub interval: u32,
    pub doubt: u32,
}

/// One choice, and what came of it.
pub struct Step {
    pub situation: SharedInputs,
    pub effects: Vec<ChoiceInputs>,
    pub chosen: usize,
    /// The chance with which it was drawn.
    pub probability: f32,
    /// Whether more multiplier gems could spawn.
    pub spawning: bool,
    /// The points still to come: after the choice that was drawn, and on average over the choices.
    pub value: f32,
    mean_value: f32,
    /// The points by which what followed beat the value network.
    pub advantage: f32,
    /// The same with a longer memory, for the value network to learn from.
    pub surprise: f32,
    certain: u64,
    clock: u32,
}

/// Plays a game with each choice drawn from the policy.
pub fn play(
    weights: &Weights,
    behaviour: &Behaviour,
    Terms { interval, doubt }: Terms,
    price_of_a_second: f32,
    seed: u64,
) -> (Vec<Step>, Earnings) {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let objective = Objective::draw(behaviour, price_of_a_second, &mut rng);
    let game = objective.start(Game::of_edition(rng.random(), behaviour));
    let mut simulation =
        Simulation::new(game, SimTiming { interval, latency: LATENCY, samples: 0 });
    let mut steps = Vec::new();
    while let Some(choices) = simulation
        .turn()
        .filter(|(view, _)| !objective.is_past(view))
        .map(|(view, turn)| Choices::new(&view, &PolicyTurn { doubt, ..turn }, behaviour))
    {
        let choice = choices.map_or_else(Choice::Wait, |choices| {
            let step = Step::draw(&choices, weights, objective, &mut rng);
            let choice = choices.list[step.chosen];
            steps.push(step);
            choice
        });
        choice.carry_out(&mut simulation);
    }
    if !objective.is_past(simulation.game().state()) {
        simulation.finish();
    }
    let earnings = objective.earned(simulation.game().state());
    estimate_advantages(&mut steps, earnings.worth);
    (steps, earnings)
}

impl Step {
    fn draw(
        choices: &Choices,
        weights: &Weights,
        objective: Objective,
        rng: &mut impl Rng,
    ) -> Self {
        let extractor = &choices.extractor;
        let (situation, effects) = (extractor.situation(), choices.effects.clone());
        let mut probabilities = choices.logits(weights);
        softmax(&mut probabilities);
        let mut left: f32 = rng.random();
        let drawn = probabilities.iter().position(|probability| {
            left -= probability;
            left < 0.0
        });
        let chosen = drawn.unwrap_or(probabilities.len() - 1);
        let values: Vec<_> = effects.iter().map(weights.values(&situation)).collect();
        Self {
            probability: probabilities[chosen],
            spawning: extractor.spawning,
            value: values[chosen],
            mean_value: values
                .iter()
                .zip(&probabilities)
                .map(|(value, probability)| value * probability)
                .sum(),
            advantage: 0.0,
            surprise: 0.0,
            certain: objective.certain(extractor),
            clock: extractor.forecast.arrival.clock,
            situation,
            effects,
            chosen,
        }
    }
}

/// Credits each choice with the later changes in the expected final score, fading with the clock.
fn estimate_advantages(steps: &mut [Step], score: u64) {
    let (mut expected_next, mut clock_next) = (score as f32, 0);
    let (mut advantage, mut surprise) = (0.0, 0.0);
    for step in steps.iter_mut().rev() {
        let expected = step.certain as f32 + step.value;
        let ticks = step.clock.saturating_sub(clock_next) as f32;
        advantage = expected_next - expected + advantage * (-ticks / CREDIT).exp();
        surprise = expected_next - expected + surprise * (-ticks / MEMORY).exp();
        let foreseen = step.value - step.mean_value;
        (step.advantage, step.surprise) = (foreseen + TRUST * advantage, surprise);
        (expected_next, clock_next) = (expected - foreseen, step.clock);
    }
}
