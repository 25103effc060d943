//! What the game pays, before the multiplier unless stated.

use serde::{Deserialize, Serialize};

/// The multiplier never passes this.
pub const TOP_MULTIPLIER: u32 = 8;

/// An edition's points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Points {
    /// For a line of so many gems.
    pub three: u16,
    pub four: u16,
    pub five: u16,
    /// For each gem beyond five.
    pub further_gem: u16,
    /// For each line of the same move that came before.
    pub earlier_line: u16,
    /// For each gem that a flame strikes, and that a crosshair or a hypercube does.
    pub flame_strike: u16,
    pub bolt_strike: u16,
    pub coin: u16,
}

/// Those of Flash Blitz, which the timed model always pays.
pub const BLITZ: Points = Points {
    three: 250,
    four: 500,
    five: 2500,
    further_gem: 2000,
    earlier_line: 250,
    flame_strike: 100,
    bolt_strike: 250,
    coin: 1250,
};
pub const FLAME_STRIKE: u32 = BLITZ.flame_strike as u32;
pub const BOLT_STRIKE: u32 = BLITZ.bolt_strike as u32;
pub const COIN: u32 = BLITZ.coin as u32;

impl Default for Points {
    fn default() -> Self {
        BLITZ
    }
}

impl Points {
    /// For a line of `length` gems that follows `earlier_lines` others of its move.
    #[inline]
    pub fn line(&self, length: u32, earlier_lines: u32) -> u32 {
        let base = match length {
            3 => self.three.into(),
            4 => self.four.into(),
            _ => u32::from(self.five) + u32::from(self.further_gem) * (length - 5),
        };
        base + u32::from(self.earlier_line) * earlier_lines
    }
}

/// For a multiplier gem that raises the multiplier to `raised_to`. It is not multiplied again.
pub const fn multiplier_gem(raised_to: u32) -> u32 {
    1000 * raised_to
}
