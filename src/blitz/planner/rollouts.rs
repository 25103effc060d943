//! Plays the best few choices on through sampled refills, to see where they really lead.

use rayon::prelude::*;

use super::Weights;
use super::choices::{Choice, Choices, ranking};
use crate::blitz::Behaviour;
use crate::blitz::game::View;
use crate::blitz::policy::{PolicyTurn, SimTiming, Simulation};

/// The lead in the rollouts that outweighs a logit of 1.
const POINTS_PER_LOGIT: f32 = 400.0;
/// At most this many choices are played on.
const CONTENDERS: usize = 4;
/// Choices that trail the best by more than this, in logits, are not.
const MARGIN: f32 = 36.0;
/// One that trails by more than this after one refill drops out. It narrows as luck averages out.
const REACH: f32 = 90.0;
/// The clock ticks for which a rollout is played, at the least.
const HORIZON: u32 = 50;
/// On a crowded board it stops sooner, once it has judged so many choices.
const MOST_WORK: usize = 64;
/// Few rollouts say little: as if there had been this many more, in which the choices tied.
const TIES: f32 = 0.5;
/// A sample's share of the budget, in choices judged: what a refill takes on a usual turn.
const WORK_PER_SAMPLE: usize = 32;

struct Contender {
    choice: usize,
    /// The sum of its rollouts' scores. Whole points add up to the same in any order.
    total: i64,
    /// The choices that its last rollout judged.
    work: usize,
}

/// Adds to the logits of the contenders by how much their rollouts beat one another's.
///
/// They race: each round plays them on one more refill, and drops those that are far behind. A
/// crowded board gets fewer rounds, so that no decision takes long.
pub fn revise(
    logits: &mut [f32],
    choices: &Choices,
    weights: &Weights,
    view: &View,
    turn: &PolicyTurn,
) {
    let (priors, order) = (logits.to_vec(), ranking(logits));
    let close = order.iter().take_while(|&&choice| logits[choice] >= logits[order[0]] - MARGIN);
    let mut contenders: Vec<_> =
        close.take(CONTENDERS).map(|&choice| Contender { choice, total: 0, work: 1 }).collect();
    let pace = SimTiming { interval: turn.interval, latency: turn.latency, samples: 0 };
    let (mut budget, mut refills) = (WORK_PER_SAMPLE * turn.samples as usize, 0);
    let work = |contenders: &[Contender]| contenders.iter().map(|it| it.work).sum::<usize>();
    while contenders.len() > 1 && work(&contenders) <= budget {
        // Two refills at a time keep two threads busier, once their cost is known.
        let round =
            refills..refills + 1 + u64::from(refills > 0 && 2 * work(&contenders) <= budget);
        let rollouts = |it: &mut Contender| {
            let results = round.clone().into_par_iter().map(|refill| {
                let game = view.imagine(turn.seed.rotate_left(32) ^ refill);
                let simulation = Simulation::new(game, pace).with_in_flight(turn.in_flight);
                roll_out(simulation, choices.list[it.choice], weights)
            });
            let (score, work) = results.reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
            (it.total, it.work) = (it.total + score, work / round.clone().count());
            work
        };
        budget = budget.saturating_sub(contenders.par_iter_mut().map(rollouts).sum());
        refills = round.end;
        let scale = POINTS_PER_LOGIT * (refills as f32 + TIES);
        let revised =
            |it: &Contender| priors[it.choice] + (it.total - contenders[0].total) as f32 / scale;
        let best = contenders.iter().map(revised).fold(f32::MIN, f32::max);
        // The leader stays above every choice that has dropped out, or never ran.
        contenders.iter().for_each(|it| logits[it.choice] = priors[order[0]] + revised(it) - best);
        let reach = REACH / (refills as f32).sqrt();
        contenders.retain(|it| logits[it.choice] >= priors[order[0]] - reach);
    }
}

/// The score to expect from a choice, after playing on by the policy up to the horizon, and how many
/// choices that judged.
fn roll_out(mut simulation: Simulation, first: Choice, weights: &Weights) -> (i64, usize) {
    let (horizon, mut work) = (simulation.game().state().elapsed() + HORIZON, 1);
    first.carry_out(&mut simulation);
    while let Some(choices) =
        simulation.turn().map(|(view, turn)| Choices::new(&view, &turn, &Behaviour::blitz()))
    {
        work += choices.as_ref().map_or(0, |choices| choices.list.len());
        let next = match choices {
            Ok(choices) if simulation.game().state().elapsed() >= horizon || work >= MOST_WORK => {
                return (choices.expected_score(weights), work);
            }
            Ok(choices) => choices.list[ranking(&choices.logits(weights))[0]],
            Err(ticks) => Choice::Wait(ticks),
        };
        next.carry_out(&mut simulation);
    }
    simulation.finish();
    (simulation.game().state().score as i64, work)
}
