//! Ranks the swaps of a board at rest, for `solve`, for hints, and for editions that take no swaps
//! during falls.
//!
//! A swap is worth the points that it earns on sampled refills, and what it leaves. The planner's
//! own value network judges that, as it would at a slow pace.

use rayon::prelude::*;

use super::Weights;
use super::choices::Choices;
use super::forecast::Forecast;
use super::survival::{self, sample};
use crate::blitz::game::View;
use crate::blitz::rules::{Position, Swaps, Tag};
use crate::blitz::{Behaviour, Board, Bonus, Ending, Goal, Ruleset, Special, Swap, Ticks, score};

/// The slowest pace that the network has learned.
const LEISURELY: Ticks = 50;
/// All swaps are played on the same ones, and the network judges the first few.
const REFILLS: u32 = 128;
const JUDGED_REFILLS: u32 = 8;
/// Points to come count for less than points now, or specials would be hoarded for ever.
const DISCOUNT: f32 = 0.85;
/// What a gem adds to the points to come: one of eight multipliers, or five seconds to fifteen.
const BONUS_SHARES: [(Tag, f32); 2] = [(Tag::Multiplier, 1.0 / 8.0), (Tag::Time, 1.0 / 3.0)];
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
        rank(behaviour, goal, self, Swaps::ALL, 0)
    }
}

/// Those of the `allowed` swaps that are legal, best first.
pub(super) fn rank(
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
        true => judged(behaviour, &position, swaps, seed),
        false => swaps.iter().map(|swap| best_reply(&rules, &position, swap, seed)).collect(),
    };
    let ranked = swaps.iter().zip(leaves).map(|(swap, left)| {
        let earned = mean(REFILLS, |refill| sample(&rules, &position, swap, seed, refill).1);
        Ranked { swap: position.oriented(swap), value: (earned + left) as i64 }
    });
    let mut ranking: Vec<_> = ranked.collect();
    ranking.sort_by_key(|ranked| -ranked.value);
    ranking
}

/// By how many points the network puts what each swap leaves above what the average one does.
fn judged(behaviour: &Behaviour, position: &Position, swaps: Swaps, seed: u64) -> Vec<f32> {
    // A board alone does not tell the clock, the multiplier or the state of the spawner.
    let timeless =
        Behaviour { spawner: false, ending: Ending::NoSwaps, bonus: Bonus::None, ..*behaviour };
    let rules = behaviour.ruleset();
    let scale = f32::from(rules.points.three) / f32::from(score::BLITZ.three);
    let left = |swap| {
        let to_come = mean(JUDGED_REFILLS, |refill| {
            points_to_come(&timeless, sample(&rules, position, swap, seed, refill).0)
        });
        let (after, _) = position.resolve(swap, &rules);
        let taken = |tag| (position.tagged(tag).len() - after.tagged(tag).len()) as f32;
        let bonus: f32 = BONUS_SHARES.iter().map(|&(tag, share)| share * taken(tag)).sum();
        // In a hurry the network makes nothing of a flame, but at rest there is time to line it up.
        let strikes = FLAME_STRIKES * after.tagged(Tag::Flame).len();
        let flames = strikes * u32::from(rules.points.flame_strike);
        scale * to_come * (DISCOUNT + bonus) + flames as f32
    };
    let leaves: Vec<f32> = Vec::from_iter(swaps.iter()).into_par_iter().map(left).collect();
    let usual = leaves.iter().sum::<f32>() / leaves.len() as f32;
    leaves.into_iter().map(|left| left - usual).collect()
}

/// At x1, in what the network takes for the last seconds of a game at the top multiplier.
fn points_to_come(behaviour: &Behaviour, position: Position) -> u32 {
    let view = View::of_edition(&position.into(), behaviour);
    let mut choices = Choices::of(Forecast::at_rest(view), behaviour, LEISURELY);
    if choices.list.is_empty() {
        choices.add_wait(1);
    }
    choices.expected_score(Weights::built_in(behaviour)).max(0) as u32 / score::TOP_MULTIPLIER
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
    REPLY_SHARE * mean(REFILLS, best)
}

fn mean(refills: u32, points: impl Fn(u32) -> u32) -> f32 {
    (0..refills).map(points).sum::<u32>() as f32 / refills as f32
}
