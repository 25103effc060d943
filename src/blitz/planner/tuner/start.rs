//! The weights that tuning starts from.

use rand::Rng;

use crate::blitz::planner::Weights;
use crate::blitz::planner::network::{Network, WIDTH};
use crate::blitz::planner::weights::{SHARED, row_names};

/// A rough first guess at what pays, which saves the tuner from having to stumble on the pause.
const MERITS: [(&str, f32); 19] = [
    ("swap", 2.0),
    ("points", 1.5),
    ("cleared", 0.5),
    ("spawn_chance", 5.0),
    ("prizes", 3.0),
    ("row", -1.0),
    ("disturbed", -0.5),
    ("prolongs", -6.0),
    ("more_run", 0.5),
    ("more_flames", 1.5),
    ("more_crosshairs", 3.5),
    ("more_hypercubes", 3.0),
    ("more_swaps", 2.0),
    ("more_makes_flame", 0.4),
    ("more_makes_crosshair", 1.0),
    ("more_makes_hypercube", 1.0),
    ("more_fires_crosshair", 0.5),
    ("more_takes_prize", 1.0),
    ("more_next_spawn_chance", 1.0),
];
const OUTLOOKS: [(&str, f32); 3] =
    [("time_left", 7.5), ("spawns_left", -3.2), ("uncollected", -0.3)];
/// The rectified units start with random weights up to these, in and out.
const SCATTER: f32 = 0.3;
const OUTPUT_SCATTER: f32 = 0.03;

pub fn first_guess(rng: &mut impl Rng) -> Weights {
    let inputs = crate::blitz::planner::features::names().count();
    Weights { merit: network(inputs, &MERITS, rng), outlook: network(SHARED, &OUTLOOKS, rng) }
}

fn network(inputs: usize, prices: &[(&str, f32)], rng: &mut impl Rng) -> Network {
    let mut network = Network::zeroed(inputs);
    for (name, row) in row_names().zip(&mut network.0) {
        let price = prices.iter().find(|price| price.0 == name).map_or(0.0, |price| price.1);
        let (linear, scatter) =
            if name == "output" { (1.0, OUTPUT_SCATTER) } else { (price, SCATTER) };
        row[0] = linear;
        row[1..WIDTH].fill_with(|| rng.random_range(-scatter..scatter));
    }
    network
}
