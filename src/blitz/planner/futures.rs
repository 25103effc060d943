//! Plays the best few choices on through sampled refills, to see where they really lead.

use rayon::prelude::*;

use super::Weights;
use super::choices::{Choice, Choices};
use crate::blitz::Bonus;
use crate::blitz::game::View;
use crate::blitz::policy::{Pace, PolicyTurn, Referee};

/// At most this many choices are played on.
const CONTENDERS: usize = 3;
/// Choices that trail the best by more merit than this are not.
const MARGIN: f32 = 16.0;
/// The clock ticks for which a future is played, at the least.
const HORIZON: u32 = 60;
/// The lead in the futures that makes up for a merit of 1.
const POINTS_PER_MERIT: f32 = 600.0;
/// Few futures say little: as if there had been this many more, in which the choices tied.
const TIES: f32 = 0.5;
/// Fewer futures than this are not worth another thread.
const FUTURES_PER_THREAD: usize = 2;

/// Adds to the merits of the contenders by how much their futures beat one another's.
pub fn revise(
    merits: &mut [f32],
    choices: &Choices,
    weights: &Weights,
    view: &View,
    turn: &PolicyTurn,
) {
    let mut contenders: Vec<_> = (0..merits.len()).collect();
    contenders.sort_by(|&a, &b| merits[b].total_cmp(&merits[a]));
    let least = merits[contenders[0]] - MARGIN;
    contenders.retain(|&choice| merits[choice] >= least);
    contenders.truncate(CONTENDERS);
    if contenders.len() < 2 || turn.samples == 0 {
        return;
    }
    let pace = Pace { interval: turn.interval, latency: turn.latency, samples: 0 };
    let samples = (0..turn.samples).into_par_iter().with_min_len(FUTURES_PER_THREAD);
    // Whole points add up to the same in any order, and so on any number of threads.
    let totals = samples.map(|sample| {
        let game = view.imagine(turn.seed.rotate_left(32) ^ u64::from(sample));
        let referee = Referee::new(game, pace).with_in_flight(turn.in_flight);
        let mut scores = [0; CONTENDERS];
        for (score, &choice) in scores.iter_mut().zip(&contenders) {
            *score = final_score(referee.clone(), choices.list[choice], weights);
        }
        scores
    });
    let totals = totals.reduce(|| [0; CONTENDERS], |a, b| std::array::from_fn(|i| a[i] + b[i]));
    let points_per_merit = POINTS_PER_MERIT * (turn.samples as f32 + TIES);
    for (&choice, total) in contenders.iter().zip(totals) {
        merits[choice] += (total - totals[0]) as f32 / points_per_merit;
    }
}

/// The score to expect from a choice, after playing on by merit up to the horizon.
fn final_score(mut referee: Referee, first: Choice, weights: &Weights) -> i64 {
    let horizon = referee.game().state().elapsed() + HORIZON;
    first.carry_out(&mut referee);
    while let Some(choices) =
        referee.turn().map(|(view, turn)| Choices::new(&view, &turn, Bonus::Multipliers))
    {
        let next = match choices {
            Ok(choices) if referee.game().state().elapsed() >= horizon => {
                return choices.expected_score(weights);
            }
            Ok(choices) => choices.best(&choices.merits(weights)),
            Err(ticks) => Choice::Wait(ticks),
        };
        next.carry_out(&mut referee);
    }
    referee.finish();
    referee.game().state().score as i64
}
