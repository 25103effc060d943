//! Ranks the swaps of a board at rest, for `solve`, for hints, and for editions that take no swaps
//! during falls.
//!
//! A swap is worth the points that it earns on sampled refills, and what it leaves. The planner's
//! own network judges that, as it would at a slow pace.

use super::Weights;
use super::choices::Choices;
use super::forecast::Forecast;
use super::survival::{self, sample};
use crate::blitz::game::View;
use crate::blitz::rules::{Position, Swaps, Tag};
use crate::blitz::{Behaviour, Board, Bonus, Ending, Goal, Ruleset, Special, Swap, Ticks, score};

/// The slowest pace that the network has learned.
const LEISURELY: Ticks = 50;
/// What a logit of 1 is worth at x1.
const LOGIT_WORTH: f32 = 75.0;
/// All swaps are judged on the same ones.
const REFILLS: u32 = 128;
const REPLY_SHARE: f32 = 0.6;
/// The gems that a flame strikes besides those of its line.
const FLAME_STRIKES: u32 = 6;

/// A swap, and the points that it is expected to be worth at x1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ranked {
    /// From the gem that makes its line.
    pub swap: Swap,
    /// What it earns on average, and what it leaves beside the other swaps.
    pub value: i64,
}

impl Board {
    /// Each legal swap once, best first. The same board always gives the same ranking.
    pub fn ranked_swaps(&self) -> Vec<Ranked> {
        self.ranked_under(&Behaviour::blitz(), Goal::Score)
    }

    pub(crate) fn ranked_under(&self, behaviour: &Behaviour, goal: Goal) -> Vec<Ranked> {
        rank(Weights::built_in(behaviour), behaviour, goal, self, Swaps::ALL, 0)
    }
}

/// Those of the `allowed` swaps that are legal, best first.
pub(super) fn rank(
    weights: &Weights,
    behaviour: &Behaviour,
    goal: Goal,
    board: &Board,
    allowed: Swaps,
    seed: u64,
) -> Vec<Ranked> {
    let (position, rules) = (Position::from(board), behaviour.ruleset());
    let swaps = position.legal_swaps() & allowed;
    if goal == Goal::Survive {
        return survival::rank(&rules, &position, swaps, seed);
    }
    let leaves = match Special::ALL.into_iter().any(|special| behaviour.specials.has(special)) {
        true => judged(weights, behaviour, board, swaps),
        false => swaps.iter().map(|swap| best_reply(&rules, &position, swap, seed)).collect(),
    };
    let ranked = swaps.iter().zip(leaves).map(|(swap, left)| {
        let earned = mean(|refill| sample(&rules, &position, swap, seed, refill).1);
        Ranked { swap: position.oriented(swap), value: (earned + left) as i64 }
    });
    let mut ranking: Vec<_> = ranked.collect();
    ranking.sort_by_key(|ranked| -ranked.value);
    ranking
}

/// By how many points the network puts what each swap leaves above what the average one does.
fn judged(weights: &Weights, behaviour: &Behaviour, board: &Board, swaps: Swaps) -> Vec<f32> {
    // A board alone does not tell the clock, the multiplier or the state of the spawner.
    let timeless =
        Behaviour { spawner: false, ending: Ending::NoSwaps, bonus: Bonus::None, ..*behaviour };
    let forecast = Forecast::at_rest(View::of_edition(board, &timeless), swaps);
    let logits = Choices::of(forecast, &timeless, LEISURELY).logits(weights);
    let (position, rules) = (Position::from(board), behaviour.ruleset());
    let scale = f32::from(rules.points.three) / f32::from(score::BLITZ.three);
    let points_per_logit = scale * LOGIT_WORTH;
    let left = |(swap, logit)| {
        let (after, earned) = position.resolve(swap, &rules);
        // In a hurry the network makes nothing of a flame, but at rest there is time to line it up.
        let strikes = FLAME_STRIKES * after.tagged(Tag::Flame).len();
        let flames = strikes * u32::from(rules.points.flame_strike);
        points_per_logit * logit - earned.points as f32 + flames as f32
    };
    let leaves: Vec<f32> = swaps.iter().zip(logits).map(left).collect();
    let usual = leaves.iter().sum::<f32>() / leaves.len() as f32;
    leaves.into_iter().map(|left| left - usual).collect()
}

/// With no specials there is nothing to build, and a swap leaves only the best one after it.
fn best_reply(rules: &Ruleset, position: &Position, swap: Swap, seed: u64) -> f32 {
    let best = |refill| {
        let (after, _) = sample(rules, position, swap, seed, refill);
        after
            .legal_swaps()
            .iter()
            .map(|next| after.resolve(next, rules).1.points)
            .max()
            .unwrap_or(0)
    };
    REPLY_SHARE * mean(best)
}

fn mean(points: impl Fn(u32) -> u32) -> f32 {
    (0..REFILLS).map(points).sum::<u32>() as f32 / REFILLS as f32
}
