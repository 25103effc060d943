//! What pieces on the board are worth, where no network says.

use crate::blitz::rules::Tag;

/// In the points of Flash Blitz. A special is priced below what its blast pays, as it has yet to be
/// lined up. A bonus gem is a debt, which collecting it pays off.
pub const PRICES: [(Tag, i64); 5] = [
    (Tag::Flame, FLAME as i64),
    (Tag::Crosshair, 3000),
    (Tag::Hypercube, 2500),
    (Tag::Multiplier, -BONUS_GEM),
    (Tag::Time, -BONUS_GEM),
];
pub const FLAME: u32 = 600;
/// Of a hypercube too. It is an input of the networks, so a change needs `tune`.
pub const CROSSHAIR_IN_A_PLAN: u32 = 3500;
/// A time gem buys five seconds or more, which is a dozen swaps.
pub const BONUS_GEM: i64 = 10_000;

/// The points that a logit of 1 stands for.
pub const POINTS_PER_LOGIT: f32 = 600.0;
