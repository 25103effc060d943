//! The game's own points, before the multiplier unless stated.

/// For each gem that a flame strikes.
pub const FLAME_STRIKE: u32 = 100;
/// For each gem that a crosshair or a hypercube strikes.
pub const BOLT_STRIKE: u32 = 250;
pub const COIN: u32 = 1250;
/// The multiplier never passes this.
pub const TOP_MULTIPLIER: u32 = 8;

/// For a line of `length` gems that follows `earlier_lines` others of its move.
pub const fn line(length: u32, earlier_lines: u32) -> u32 {
    let base = if length < 5 { 250 * (length - 2) } else { 2000 * length - 7500 };
    base + 250 * earlier_lines
}

/// For a multiplier gem that raises the multiplier to `raised_to`. It is not multiplied again.
pub const fn multiplier_gem(raised_to: u32) -> u32 {
    1000 * raised_to
}
