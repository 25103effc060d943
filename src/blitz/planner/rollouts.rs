//! Plays the best few choices on through sampled refills, to see where they really lead.

use rayon::prelude::*;

use super::Weights;
use super::choices::{Choice, Choices};
use crate::blitz::Behaviour;
use crate::blitz::game::View;
use crate::blitz::policy::{PolicyTurn, SimTiming, Simulation};

/// The points at x8 that a logit of 1 stands for.
pub const POINTS_PER_LOGIT: f32 = 600.0;
/// At most this many choices are played on.
const CONTENDERS: usize = 3;
/// Choices that trail the best by more than this, in logits, are not.
const MARGIN: f32 = 16.0;
/// The clock ticks for which a rollout is played, at the least.
const HORIZON: u32 = 60;
/// Few rollouts say little: as if there had been this many more, in which the choices tied.
const TIES: f32 = 0.5;
/// Fewer rollouts than this are not worth another thread.
const ROLLOUTS_PER_THREAD: usize = 2;

/// Adds to the logits of the contenders by how much their rollouts beat one another's.
pub fn revise(
    logits: &mut [f32],
    choices: &Choices,
    weights: &Weights,
    view: &View,
    turn: &PolicyTurn,
) {
    let mut contenders: Vec<_> = (0..logits.len()).collect();
    contenders.sort_by(|&a, &b| logits[b].total_cmp(&logits[a]));
    let least = logits[contenders[0]] - MARGIN;
    contenders.retain(|&choice| logits[choice] >= least);
    contenders.truncate(CONTENDERS);
    if contenders.len() < 2 || turn.samples == 0 {
        return;
    }
    let pace = SimTiming { interval: turn.interval, latency: turn.latency, samples: 0 };
    let samples = (0..turn.samples).into_par_iter().with_min_len(ROLLOUTS_PER_THREAD);
    // Whole points add up to the same in any order, and so on any number of threads.
    let totals = samples.map(|sample| {
        let game = view.imagine(turn.seed.rotate_left(32) ^ u64::from(sample));
        let simulation = Simulation::new(game, pace).with_in_flight(turn.in_flight);
        let mut scores = [0; CONTENDERS];
        for (score, &choice) in scores.iter_mut().zip(&contenders) {
            *score = final_score(simulation.clone(), choices.list[choice], weights);
        }
        scores
    });
    let totals = totals.reduce(|| [0; CONTENDERS], |a, b| std::array::from_fn(|i| a[i] + b[i]));
    let points_per_logit = POINTS_PER_LOGIT * (turn.samples as f32 + TIES);
    for (&choice, total) in contenders.iter().zip(totals) {
        logits[choice] += (total - totals[0]) as f32 / points_per_logit;
    }
}

/// The score to expect from a choice, after playing on by the policy up to the horizon.
fn final_score(mut simulation: Simulation, first: Choice, weights: &Weights) -> i64 {
    let horizon = simulation.game().state().elapsed() + HORIZON;
    first.carry_out(&mut simulation);
    while let Some(choices) =
        simulation.turn().map(|(view, turn)| Choices::new(&view, &turn, &Behaviour::blitz()))
    {
        let next = match choices {
            Ok(choices) if simulation.game().state().elapsed() >= horizon => {
                return choices.expected_score(weights);
            }
            Ok(choices) => choices.best(&choices.logits(weights)),
            Err(ticks) => Choice::Wait(ticks),
        };
        next.carry_out(&mut simulation);
    }
    simulation.finish();
    simulation.game().state().score as i64
}
