//! Ranks the swaps of a board at rest, where there is time to think and none to gain.
//!
//! A swap is worth the points that it earns, cascades of new gems included, and the worth of what
//! it leaves: specials, and most of the best swap after it. All are judged on the same refills.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::prices::PRICES;
use super::survival;
use crate::blitz::policy::PolicyTurn;
use crate::blitz::rules::{Position, Swaps};
use crate::blitz::{Board, Goal, Ruleset, Swap, score};

/// The percentage of the next swap's worth that counts.
const NEXT_SWAP_PERCENT: i64 = 60;
/// Fewer refills than this are not worth another thread.
const REFILLS_PER_THREAD: usize = 16;
/// With fewer refills, luck would outweigh the difference between two swaps.
const FEWEST_REFILLS: u32 = 32;
/// Where no clock is running.
const AMPLE_REFILLS: u32 = 1024;

/// A swap, and the points that it is expected to be worth at x1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ranked {
    /// From the gem that makes its line.
    pub swap: Swap,
    /// What it earns and what it leaves, on average.
    pub value: i64,
}

impl Board {
    /// Each legal swap once, best first. The same board always gives the same ranking.
    pub fn ranked_swaps(&self) -> Vec<Ranked> {
        self.ranked_under(&Ruleset::BLITZ, Goal::Score)
    }

    pub(crate) fn ranked_under(&self, rules: &Ruleset, goal: Goal) -> Vec<Ranked> {
        let position = Position::from(self);
        match goal {
            Goal::Score => rank_among(rules, &position, position.legal_swaps(), AMPLE_REFILLS, 0),
            Goal::Survive => survival::rank(rules, &position, position.legal_swaps(), 0),
        }
    }
}

/// The swaps that are allowed on a still board, best first.
pub(super) fn rank_allowed(
    rules: &Ruleset,
    goal: Goal,
    board: &Board,
    turn: &PolicyTurn,
) -> Vec<Ranked> {
    let position = Position::from(board);
    let swaps = turn.allowed(position.legal_swaps());
    match goal {
        Goal::Score => rank_among(rules, &position, swaps, turn.samples, turn.seed),
        Goal::Survive => survival::rank(rules, &position, swaps, turn.seed),
    }
}

/// The board and the points after a swap, with the refill of that number among those of `seed`.
pub(super) fn sample(
    rules: &Ruleset,
    position: &Position,
    swap: Swap,
    seed: u64,
    number: u32,
) -> (Position, u32) {
    let mut rng = Pcg64Mcg::seed_from_u64(seed.rotate_left(32) ^ u64::from(number));
    let (after, earned) = position.resolve_with_refills(swap, rules, &mut rng);
    (after, earned.points)
}

fn rank_among(
    rules: &Ruleset,
    position: &Position,
    swaps: Swaps,
    samples: u32,
    seed: u64,
) -> Vec<Ranked> {
    let samples = samples.max(FEWEST_REFILLS);
    let judge = |swap| {
        let swap = position.oriented(swap);
        let refills = (0..samples).into_par_iter().with_min_len(REFILLS_PER_THREAD);
        let worths = refills
            .map(|number| worth(rules, position, sample(rules, position, swap, seed, number)));
        Ranked { swap, value: worths.sum::<i64>() / i64::from(samples) }
    };
    let mut ranking: Vec<_> = swaps.iter().map(judge).collect();
    ranking.sort_by_key(|ranked| -ranked.value);
    ranking
}

/// What a swap is worth that earns `points` and leaves `after`.
fn worth(rules: &Ruleset, position: &Position, (after, points): (Position, u32)) -> i64 {
    let next = after.legal_swaps().iter().map(|swap| {
        let (last, earned) = after.resolve(swap, rules);
        gain(rules, &after, &last, earned.points)
    });
    gain(rules, position, &after, points) + next.max().unwrap_or(0) * NEXT_SWAP_PERCENT / 100
}

fn gain(rules: &Ruleset, before: &Position, after: &Position, points: u32) -> i64 {
    let count = |position: &Position, tag| i64::from(position.tagged(tag).len());
    let changes = PRICES.map(|(tag, price)| price * (count(after, tag) - count(before, tag)));
    let in_own_points =
        changes.iter().sum::<i64>() * i64::from(rules.points.three) / i64::from(score::BLITZ.three);
    i64::from(points) + in_own_points
}
