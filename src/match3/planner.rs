//! Ranks swaps by playing each on the same sampled refills, and judging what it leaves.

use rayon::prelude::*;

use super::{Board, Refill, Resolution, Swap};

pub const USUAL_SAMPLES: u32 = 32;
/// Up to so many swaps, the search plays the next one too. With more, each gets fewer samples.
const FEW_SWAPS: usize = 10;
/// The share of the best next swap's points that counts now.
const NEXT_SHARE: f32 = 0.6;
/// The share of a board's danger that counts when the search sees a way through it.
const PASSING_DANGER: f32 = 0.3;

/// What to play for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Score,
    /// Never to run out of swaps; then points.
    Survive,
}

impl Goal {
    /// In points. Each swap that is left halves it. Even for the score it is not nothing, as a
    /// wider choice pays.
    fn cost_of_a_dead_board(self) -> f32 {
        match self {
            Self::Score => 100.0,
            Self::Survive => 4000.0,
        }
    }
}

/// A swap, and what is expected of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ranked {
    pub swap: Swap,
    /// In points.
    pub value: f32,
    /// The share of the samples in which it left no swap.
    pub risk: f32,
}

/// Each legal swap, the best first.
pub fn rank(board: &Board, goal: Goal, samples: u32, seed: u64) -> Vec<Ranked> {
    let (swaps, classes) = (Vec::from_iter(board.swaps()), board.classes());
    let samples = (samples as usize * FEW_SWAPS).div_ceil(swaps.len().max(FEW_SWAPS)).max(1);
    let refill = |sample| Refill::new(&classes, seed.rotate_left(16) ^ sample as u64);
    let refills = Vec::from_iter((0..samples).map(refill));
    let looks_ahead = swaps.len() <= FEW_SWAPS;
    let ranked = |&swap| {
        let (mut value, mut deaths) = (0.0, 0.0);
        for mut refill in refills.iter().cloned() {
            let outcome = board.resolve(swap, &mut refill);
            value += outcome.points as f32 + outlook(&outcome.after, &refill, goal, looks_ahead);
            deaths += f32::from(outcome.after.swaps().next().is_none());
        }
        Ranked { swap, value: value / samples as f32, risk: deaths / samples as f32 }
    };
    let mut ranked: Vec<_> = swaps.par_iter().map(ranked).collect();
    ranked.sort_by(|a, b| b.value.total_cmp(&a.value));
    ranked
}

/// What a board promises: the points of the next swap, less the danger of running out.
fn outlook(board: &Board, refill: &Refill, goal: Goal, looks_ahead: bool) -> f32 {
    let swaps = Vec::from_iter(board.swaps());
    let danger = goal.cost_of_a_dead_board() * 0.5_f32.powi(swaps.len() as i32);
    let next = |&swap: &Swap| {
        if !looks_ahead {
            return NEXT_SHARE * board.swapped(swap).lines().points as f32 - danger;
        }
        let mut refill = refill.clone();
        let Resolution { points, after, .. } = board.resolve(swap, &mut refill);
        NEXT_SHARE * points as f32 + outlook(&after, &refill, goal, false) - PASSING_DANGER * danger
    };
    swaps.iter().map(next).reduce(f32::max).unwrap_or(-danger)
}
