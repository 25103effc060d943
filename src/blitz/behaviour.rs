//! How an edition plays, as opposed to how it looks.

use serde::{Deserialize, Serialize};

use super::game::Timings;

/// The `[behaviour]` table of a calibration. The defaults are safe for a game never seen before.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Behaviour {
    /// Whether the game takes a swap while other gems fall.
    pub swaps_during_falls: bool,
    /// Whether a swap stands if its line still waits for a falling gem.
    pub lines_wait: bool,
    /// The least time between the starts of two swaps.
    pub interval_ms: u32,
    /// How long the button stays down in a drag.
    pub drag_ms: u32,
    pub bonus: Bonus,
    /// What the tracker expects between frames.
    #[serde(skip_serializing_if = "is_default")]
    pub timings: Timings,
}

impl Default for Behaviour {
    fn default() -> Self {
        Self {
            swaps_during_falls: false,
            lines_wait: false,
            interval_ms: 200,
            drag_ms: 150,
            bonus: Bonus::None,
            timings: Timings::default(),
        }
    }
}

impl Behaviour {
    /// How the timed model plays.
    pub fn blitz() -> Self {
        Self {
            swaps_during_falls: true,
            lines_wait: true,
            bonus: Bonus::Multipliers,
            ..Self::default()
        }
    }
}

/// The gems through which an edition's score grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Bonus {
    None,
    /// Blitz: large moves spawn multiplier gems.
    Multipliers,
    /// Speed: time gems buy further rounds.
    TimeGems,
}

fn is_default(timings: &Timings) -> bool {
    *timings == Timings::default()
}
