//! The weights that tuning starts from.

use rand::Rng;

use crate::blitz::planner::Weights;
use crate::blitz::planner::network::{Network, row_keys};

/// A rough first guess at what pays, which saves the tuner from having to stumble on the pause.
const POLICY_WEIGHTS: [(&str, f32); 27] = [
    ("swap", 2.5),
    ("points", 1.5),
    ("cleared", 0.5),
    ("claims", 2.5),
    ("robs", -1.0),
    ("spawn_chance", 5.0),
    ("bonus_gems_taken", 3.0),
    ("row", -0.7),
    ("disturbed", -0.5),
    ("prolongs", -6.0),
    ("more_run", 0.5),
    ("more_ready", 0.5),
    ("more_flames", 1.5),
    ("more_crosshairs", 4.0),
    ("more_hypercubes", 3.0),
    ("more_swaps", 2.0),
    ("more_swaps_in_two", 0.5),
    ("more_flame", 0.4),
    ("more_bolt", 2.0),
    ("more_bolt_in_two", 1.0),
    ("more_bolt_in_three", 0.4),
    ("more_fires_crosshair", 1.0),
    ("more_fires_crosshair_in_two", 0.5),
    ("more_takes_bonus_gem", 1.5),
    ("more_takes_bonus_gem_in_two", 0.7),
    ("more_worth_in_two", 0.5),
    ("more_spawn_chance", 1.0),
];
const VALUE_WEIGHTS: [(&str, f32); 4] =
    [("bias", 7.5), ("time_left", 7.0), ("spawns_left", -1.0), ("multiplier_short", -1.5)];
/// The rectified units start with random weights up to these, in and out.
const SCATTER: f32 = 0.15;
const OUTPUT_SCATTER: f32 = 0.05;

pub fn first_guess(rng: &mut impl Rng) -> Weights {
    Weights { policy: network(&POLICY_WEIGHTS, rng), value: network(&VALUE_WEIGHTS, rng) }
}

fn network(prices: &[(&str, f32)], rng: &mut impl Rng) -> Network {
    let rows = row_keys().map(|name| {
        let price = prices.iter().find(|price| price.0 == name).map_or(0.0, |price| price.1);
        let (linear, scatter) =
            if name == "output" { (1.0, OUTPUT_SCATTER) } else { (price, SCATTER) };
        std::array::from_fn(
            |unit| if unit == 0 { linear } else { rng.random_range(-scatter..scatter) },
        )
    });
    Network { rows: rows.collect() }
}
