//! The loop that plays any game: look, decide, act.
//!
//! [`Session`] is the loop itself, a pure step from events to commands. [`simulated`] feeds it from
//! a game in memory.

mod event;
mod lookout;
#[cfg(test)]
mod mock;
mod pace;
mod player;
mod session;
pub mod simulated;

pub use event::{Command, Event, Futility, Look, Notice, Order, Purpose, Shot, Stop};
pub use player::{Delivery, Effort, Found, Pacing, Player, Sight, Tally, Turn};
pub use session::{Activity, Progress, Session, Settings};
