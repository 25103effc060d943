//! The loop that plays any game: look, decide, act.
//!
//! [`Session`] is the loop itself, a pure step from events to commands. [`live`] feeds it from
//! the desktop, [`simulated`] from a game in memory, and [`replay`] from a [`recording`].

mod event;
mod identity;
pub mod live;
mod lookout;
#[cfg(test)]
mod mock;
mod pace;
mod player;
pub mod recording;
mod referee;
pub mod replay;
mod session;
pub mod simulated;

pub use event::{Command, Event, Futility, Look, Notice, Order, Purpose, Shot, Stop};
pub use identity::Pieces;
pub use lookout::Lock;
pub use player::{Delivery, Effort, Found, Pacing, Player, Sight, Tally, Turn};
pub use referee::Referee;
pub use session::{Activity, Progress, Session, Settings};
