//! Plays Bejeweled Blitz by looking at the screen.
//!
//! As a library it reads a [`Board`] from a [`Screenshot`] or from text, resolves its swaps by the
//! game's rules, and ranks them.
//!
//! ```
//! use blitzbot::{Board, Cell, Screenshot};
//!
//! let board: Board = "
//!     R R G R B P W O
//!     G B R W O Y R G
//!     P W O Y R G B P
//!     O Y R G B P W O
//!     R G B P W O Y R
//!     B P W O Y R G B
//!     W O Y R G B P W
//!     Y G Y G G W O Y"
//!     .parse()?;
//! let best = board.ranked_swaps()[0].swap;
//! assert_eq!(Some(best.trigger()), Cell::new(2, 1));
//!
//! // Four reds in a line make a flame.
//! let outcome = board.resolve(best).expect("a ranked swap is legal");
//! assert_eq!((outcome.points, outcome.after[best.target()].to_string()), (500, "Rf".to_owned()));
//!
//! let picture = image::open("fixtures/still-1.png")?.into_rgba8();
//! let seen = Screenshot::read(picture.width(), picture.height(), picture.into_raw())?;
//! let label: Board = std::fs::read_to_string("fixtures/still-1.board")?.parse()?;
//! assert_eq!(seen.board, label);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blitz;
mod cli;
mod desktop;
mod draw;
mod driver;
mod files;
mod match3;
mod ml;
mod parsing;
mod practice;
mod shooter;
mod sort;
mod sync;
mod viewer;
mod vision;

pub use blitz::planner::Ranked;
pub use blitz::reader::{ReadError, Screenshot};
pub use blitz::rules::Resolution;
pub use blitz::{Board, Cell, Colour, Kind, Piece, Swap};
#[doc(hidden)]
pub use cli::run_command_line;
pub use parsing::ParseError;
pub use vision::Rect;

/// What the benchmarks and integration tests reach into. It may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use crate::blitz::art::{picture, scene};
    pub use crate::blitz::calibration::Calibration;
    pub use crate::blitz::game::{Game, View};
    pub use crate::blitz::notation::BoardFile;
    pub use crate::blitz::planner::{Planner, Weights};
    pub use crate::blitz::policies;
    pub use crate::blitz::policy::{Policy, PolicyTurn, SimTiming, Simulation};
    pub use crate::blitz::reader::{Located, Presence, Reader};
    pub use crate::blitz::rules::Position;
    pub use crate::blitz::train::planner::Tuner;
    pub use crate::blitz::{Behaviour, BlitzPlayer, Goal, Ruleset, Timings};
    pub use crate::desktop::{Application, PointerEvent, SwapGesture};
    pub use crate::driver::recording::{Crop, CroppingPlayer, Happening, Recording};
    pub use crate::driver::simulated;
    pub use crate::driver::{NoEffectCause, Notice, Pacing, Player, Stop};
    pub use crate::files::{open_picture, pictures_in};
    pub use crate::practice::{Outcome, SceneHost, SceneOptions};
    pub use crate::vision::{Frame, Point, alter};

    pub mod match3 {
        pub use crate::match3::{picture, reader::find};
    }

    pub mod shooter {
        pub use crate::shooter::{Game, picture, rank, read};
    }

    pub mod sort {
        pub use crate::sort::{Level, Verdict, picture, read, solve};
    }
}
