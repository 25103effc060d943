//! The loop that plays any game: look, decide, act.
//!
//! [`Session`] is the loop itself, a pure step from events to commands. [`live`] feeds it from
//! the desktop, [`simulated`] from a game in memory, and [`replay`] from a [`recording`].

mod backoff;
mod clicks;
mod commentary;
mod event;
mod gesture_trial;
mod identity;
pub mod live;
#[cfg(test)]
mod mock;
mod own_view;
mod player;
pub mod recording;
pub mod replay;
mod scheduler;
mod scorekeeper;
mod session;
pub mod simulated;
mod verifier;

pub use commentary::{Coaching, Commentary, Judgement};
pub use event::{
    Capture, CaptureRequest, Command, Event, NoEffectCause, Notice, Order, Purpose, Stop,
};
pub use identity::Pieces;
pub use own_view::{VIEW_BORDER, VIEW_MARGIN, is_own_view};
pub use player::{Delivery, Found, Pacing, Player, Tally, Turn, Visibility};
pub use scheduler::Lock;
pub use scorekeeper::{GameResult, Hud};
pub use session::{Activity, FrameReport, Progress, Session, Settings};
pub use verifier::MoveVerifier;
