//! The planner's ideas, and how to take each one out to see what it is worth.

use crate::blitz::planner::Weights;
use crate::blitz::planner::network::{WIDTH, row_keys};

/// A price that outweighs all else.
const DECISIVE: f32 = 1000.0;

enum Removal {
    /// The features whose names start so count for nothing.
    Ignore(&'static [&'static str]),
    /// This feature decides, for or against.
    Price(&'static str, f32),
}

use Removal::{Ignore, Price};

const ABLATIONS: [(&str, Removal); 13] = [
    ("waiting", Price("swap", DECISIVE)),
    ("holding up gems that are about to drop", Price("holds", -DECISIVE)),
    ("catching a line before it scores", Price("intercepts", -DECISIVE)),
    ("the preview", Ignore(&["more_timed_"])),
    (
        "points, lines and gems cleared",
        Ignore(&["points", "first_wave", "cleared", "lines", "more_timed_points"]),
    ),
    (
        "the tally against the threshold",
        Ignore(&[
            "tally",
            "sure_spawn",
            "spawn_chance",
            "steals",
            "more_tally",
            "more_spawn",
            "more_timed_tally",
            "more_timed_spawn",
        ]),
    ),
    (
        "bonus gems",
        Ignore(&[
            "bonus_gems_",
            "more_takes_",
            "more_bonus_gem",
            "more_ready_bonus_gem",
            "more_linked_bonus_gems",
        ]),
    ),
    (
        "specials made and spent",
        Ignore(&[
            "flames_",
            "crosshairs_",
            "hypercube",
            "more_flames",
            "more_crosshairs",
            "more_hypercubes",
        ]),
    ),
    (
        "what falls, and for how long",
        Ignore(&["row", "lowest_row", "disturbed", "delayed", "depth", "width", "wait"]),
    ),
    (
        "swaps ready at the next turn",
        Ignore(&["more_ready", "more_none_ready", "more_landing", "more_run"]),
    ),
    ("the number of swaps left", Ignore(&["more_swaps", "more_high_swaps"])),
    (
        "plans for specials",
        Ignore(&["more_five", "more_flame_in", "more_bolt", "more_fires_", "more_worth"]),
    ),
    (
        "shapes and company",
        Ignore(&[
            "more_pairs",
            "more_near",
            "more_flame_slots",
            "more_bolt_slots",
            "more_open",
            "more_slots",
            "more_concentration",
            "more_flame_company",
            "more_crosshair_company",
        ]),
    ),
];

impl Weights {
    /// The name of each idea, and these weights without it.
    pub fn ablations(&self) -> impl Iterator<Item = (&'static str, Self)> {
        ABLATIONS.iter().map(|(idea, removal)| {
            let mut weights = self.clone();
            for (name, row) in row_keys().zip(&mut weights.policy.rows) {
                match *removal {
                    Ignore(starts)
                        if is_effect(&name)
                            && starts.iter().any(|start| name.starts_with(start)) =>
                    {
                        *row = [0.0; WIDTH]
                    }
                    Price(feature, price) if name == feature => row[0] = price,
                    _ => {}
                }
            }
            (*idea, weights)
        })
    }
}

/// Only the effects of choices are taken out: the situation is the same for all of them.
fn is_effect(name: &str) -> bool {
    name.starts_with("more_")
        || crate::blitz::planner::features::MoveFeatures::NAMES.contains(&name)
}
