//! The loop that plays any game: look, decide, act.
//!
//! [`Session`] is the loop itself, a pure step from events to commands. [`live`] feeds it from
//! the desktop, [`simulated`] from a game in memory, and [`replay`] from a [`recording`].

mod backoff;
mod event;
mod identity;
pub mod live;
#[cfg(test)]
mod mock;
mod player;
pub mod recording;
pub mod replay;
mod scheduler;
mod session;
pub mod simulated;
mod verifier;

pub use event::{
    Capture, CaptureRequest, Command, Event, NoEffectCause, Notice, Order, Purpose, Stop,
};
pub use identity::Pieces;
pub use player::{Delivery, Found, Pacing, Player, Tally, Turn, Visibility};
pub use session::{Activity, Progress, Session, Settings};
pub use verifier::MoveVerifier;
