//! Ranks the swaps of a board at rest by the risk of running out of swaps, and then by points.
//!
//! Each swap is tried on sampled refills. Where even the best leaves few swaps, the likeliest are
//! judged again, by the safest swap that could follow.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::Ranked;
use crate::blitz::rules::{Position, Swaps, Tag};
use crate::blitz::{Board, Ruleset, Special, Swap};

/// What a life is worth, in lines of three.
const LIFE: f32 = 100_000.0;
/// The risk of a board is this at first, and shrinks by the factor below with each swap that it has.
const RISK_OF_FEW_SWAPS: f32 = 0.03;
const RISK_FACTOR: f32 = 0.7;
/// A hypercube can always be swapped. It takes off all but this share of the risk,
const RISK_WITH_A_HYPERCUBE: f32 = 0.05;
/// and the lack of one adds this, so that the last is kept until it is needed.
const RISK_WITH_NO_RESERVE: f32 = 0.002;

const REFILLS: u32 = 32;
/// From each least risk on: the refills of a second look, and those of each swap that follows them.
const SECOND_LOOKS: [(f32, u32, u32); 2] = [(0.005, 128, 16), (0.0004, 64, 12)];
/// The swaps that get a second look.
const SHORTLIST: usize = 4;

/// The means over a swap's refills.
#[derive(Clone, Copy)]
struct Prospect {
    swap: Swap,
    points: f32,
    risk: f32,
}

pub(super) fn rank(rules: &Ruleset, position: &Position, swaps: Swaps, seed: u64) -> Vec<Ranked> {
    let life = LIFE * f32::from(rules.points.three.max(1));
    let value = |prospect: &Prospect| prospect.points - life * prospect.risk;
    let judge = |swap| prospect(rules, position, position.oriented(swap), REFILLS, seed);
    let mut prospects: Vec<_> = swaps.iter().map(judge).collect();
    prospects.sort_by(|a, b| value(b).total_cmp(&value(a)));
    let least = prospects.get(1).map_or(0.0, |_| prospects[0].risk);
    if let Some(&(_, first, second)) = SECOND_LOOKS.iter().find(|(from, ..)| least > *from) {
        let count = SHORTLIST.min(prospects.len());
        prospects[..count].par_iter_mut().for_each(|prospect| {
            prospect.risk = risk_after_two(rules, position, prospect.swap, [first, second], seed);
        });
        prospects[..count].sort_by(|a, b| value(b).total_cmp(&value(a)));
    }
    // A first look does not overrule a second.
    let ranked = prospects.iter().scan(i64::MAX, |ceiling, prospect| {
        *ceiling = (value(prospect).round() as i64).min(*ceiling);
        Some(Ranked { swap: prospect.swap, value: *ceiling })
    });
    ranked.collect()
}

/// The chance that a legal swap and its cascades leave no swap at all.
pub fn chance_of_a_dead_board(rules: &Ruleset, board: &Board, swap: Swap) -> f64 {
    const SAMPLES: u32 = 10_000;
    let position = Position::from(board);
    let is_dead =
        |&number: &u32| sample(rules, &position, swap, 0, number).0.legal_swaps().is_empty();
    (0..SAMPLES).filter(is_dead).count() as f64 / f64::from(SAMPLES)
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

fn prospect(rules: &Ruleset, position: &Position, swap: Swap, refills: u32, seed: u64) -> Prospect {
    let (mut points, mut risk) = (0, 0.0);
    for number in 0..refills {
        let (after, earned) = sample(rules, position, swap, seed, number);
        (points, risk) = (points + u64::from(earned), risk + risk_of(rules, &after));
    }
    Prospect { swap, points: points as f32 / refills as f32, risk: risk / refills as f32 }
}

fn risk_after_two(
    rules: &Ruleset,
    position: &Position,
    swap: Swap,
    [first, second]: [u32; 2],
    seed: u64,
) -> f32 {
    let least_risk = |number| {
        let (after, _) = sample(rules, position, swap, seed, number);
        let seed = !seed.wrapping_mul(first.into()).wrapping_add(number.into());
        let risks =
            after.legal_swaps().iter().map(|it| prospect(rules, &after, it, second, seed).risk);
        risks.fold(1.0, f32::min)
    };
    (0..first).map(least_risk).sum::<f32>() / first as f32
}

/// An estimate of the chance that a board leads to a dead one soon.
fn risk_of(rules: &Ruleset, position: &Position) -> f32 {
    let swaps = position.legal_swaps();
    // Swaps that share their gems are lost together, so the cells count as well.
    let cells = swaps.across | swaps.across.right() | swaps.down | swaps.down.down();
    let risk =
        RISK_OF_FEW_SWAPS * RISK_FACTOR.powf(0.4 * swaps.len() as f32 + 0.3 * cells.len() as f32);
    if swaps.is_empty() {
        1.0
    } else if !position.tagged(Tag::Hypercube).is_empty() {
        risk * RISK_WITH_A_HYPERCUBE
    } else if rules.specials.has(Special::Hypercube) {
        risk + RISK_WITH_NO_RESERVE
    } else {
        risk
    }
}
