//! Curves from 0 to 1 for animation. Each holds its end value outside that range.

use std::f32::consts::{PI, TAU};

/// Starts and ends slowly.
pub fn smooth(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Starts fast and slows to a stop.
pub fn out(share: f32) -> f32 {
    1.0 - (1.0 - share.clamp(0.0, 1.0)).powi(3)
}

/// Rises to 1 half way, and falls back to 0.
pub fn arch(share: f32) -> f32 {
    (share.clamp(0.0, 1.0) * PI).sin().max(0.0)
}

/// Swings between 0 and 1 for ever, once in each whole number of `cycles`.
pub fn pulse(cycles: f32) -> f32 {
    0.5 - 0.5 * (cycles * TAU).cos()
}
