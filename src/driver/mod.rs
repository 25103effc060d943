//! The loop that plays any game: look, decide, act.

mod player;

pub use player::{Delivery, Found, Pacing, Player, Sight, Tally, Turn};
