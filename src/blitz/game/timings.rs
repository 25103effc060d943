//! How long everything takes.

use serde::{Deserialize, Serialize};

/// Durations in ticks of 10 ms, and distances in cells. The defaults are those of Flash Blitz 1.6.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Timings {
    /// The clock at the start.
    pub game: u32,
    pub lead_in: u32,
    /// At pace 1, like the next three.
    pub swap: u32,
    pub slide_home: u32,
    pub shrink: u32,
    /// In cells per tick squared.
    pub gravity: f32,
    /// What full heat adds to the pace.
    pub heat_pace: f32,
    /// The upward speed of a gem right above an exploding flame.
    pub hop: f32,
    pub shield: u32,
    pub flame_countdown: u32,
    /// From a crosshair going off to its strike on its neighbours.
    pub crosshair_first_strike: u32,
    /// For each cell further.
    pub crosshair_step: u32,
    /// Doubled when two hypercubes are swapped.
    pub hypercube: u32,
    pub blazing_speed: u32,
    pub hurrah_pause: u32,
    pub hurrah_spacing: u32,
}

impl Default for Timings {
    fn default() -> Self {
        Self {
            game: 6000,
            lead_in: 250,
            swap: 30,
            slide_home: 45,
            shrink: 25,
            gravity: 0.275 / 128.0,
            heat_pace: 0.65,
            hop: 5.0 / 128.0,
            shield: 25,
            flame_countdown: 15,
            crosshair_first_strike: 80,
            crosshair_step: 10,
            hypercube: 300,
            blazing_speed: 800,
            hurrah_pause: 175,
            hurrah_spacing: 25,
        }
    }
}
