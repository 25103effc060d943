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
/// On a crowded board it stops sooner, once it has done so much work.
const MOST_WORK: u32 = 21_000;
/// Few rollouts say little: as if there had been this many more, in which the choices tied.
const TIES: f32 = 0.5;
/// Work is counted in ticks of the model, and not timed, so that a decision can be replayed. This is
/// a sample's share of the budget: what a refill takes on a usual turn.
const WORK_PER_SAMPLE: u32 = 11_000;
/// What takes as long as so many ticks, by a regression on the times of decisions.
const WORK_PER_ROLLOUT: u32 = 500;
const WORK_PER_TURN: u32 = 70;
const WORK_PER_CHOICE: u32 = 220;

struct Contender {
    choice: usize,
    /// The sum of its rollouts' scores. Whole points add up to the same in any order.
    total: i64,
    /// That of all its rollouts.
    work: u64,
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
        close.take(CONTENDERS).map(|&choice| Contender { choice, total: 0, work: 0 }).collect();
    let pace = SimTiming { interval: turn.interval, latency: turn.latency, samples: 0 };
    let (mut budget, mut refills) = (u64::from(WORK_PER_SAMPLE) * u64::from(turn.samples), 0);
    let work = |contenders: &[Contender]| contenders.iter().map(|it| it.work).sum::<u64>();
    while contenders.len() > 1 {
        // Two refills at a time keep two threads busier, once their cost is known.
        let affordable = (budget * refills).checked_div(work(&contenders)).unwrap_or(1);
        let round = refills..refills + affordable.min(2);
        if round.is_empty() {
            break;
        }
        let rollouts = |it: &mut Contender| {
            let results = round.clone().into_par_iter().map(|refill| {
                let game = view.imagine(turn.seed.rotate_left(32) ^ refill);
                let simulation = Simulation::new(game, pace).with_in_flight(turn.in_flight);
                let (score, work) = roll_out(simulation, choices.list[it.choice], weights);
                (score, u64::from(work))
            });
            let (score, work) = results.reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
            (it.total, it.work) = (it.total + score, it.work + work);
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

/// The score to expect from a choice, after playing on by the policy up to the horizon, and the work
/// that took.
fn roll_out(mut simulation: Simulation, first: Choice, weights: &Weights) -> (i64, u32) {
    let (start, mut work) = (simulation.game().state().now, WORK_PER_ROLLOUT);
    let horizon = simulation.game().state().elapsed() + HORIZON;
    first.carry_out(&mut simulation);
    let score = loop {
        let turn = simulation.turn();
        let Some(choices) =
            turn.map(|(view, turn)| Choices::new(&view, &turn, &Behaviour::blitz()))
        else {
            simulation.finish();
            break simulation.game().state().score as i64;
        };
        let judging =
            |it: &Choices| WORK_PER_CHOICE * it.list.len() as u32 + it.extractor.previewed;
        work += WORK_PER_TURN + choices.as_ref().map_or(0, judging);
        let next = match choices {
            Ok(choices) if simulation.game().state().elapsed() >= horizon || work >= MOST_WORK => {
                break choices.expected_score(weights);
            }
            Ok(choices) => choices.list[ranking(&choices.logits(weights))[0]],
            Err(ticks) => Choice::Wait(ticks),
        };
        next.carry_out(&mut simulation);
    };
    (score, work + simulation.game().state().now - start)
}
