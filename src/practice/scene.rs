//! All that the window knows of a game.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tiny_skia::Pixmap;

use super::sound::Sound;
use crate::desktop::PointerEvent;

/// The step of every game's clock.
pub const TICK: Duration = Duration::from_millis(10);

/// A game with its art, menus and sounds. It has no clock and no I/O.
pub trait Scene: Send {
    fn title(&self) -> &'static str;

    /// The width and height in pixels at which it is drawn.
    fn size(&self) -> (u32, u32);

    /// Lays the game out for a window of another size.
    fn resize(&mut self, width: u32, height: u32);

    /// Advances by one [`TICK`].
    fn tick(&mut self);

    /// Takes input, in the window's pixels.
    fn pointer(&mut self, event: PointerEvent);

    /// Paints every pixel of a canvas of [`Scene::size`].
    fn draw(&mut self, canvas: &mut Pixmap);

    /// The sounds that have begun since the last call.
    fn take_sounds(&mut self) -> Vec<Sound>;

    /// What plays in a loop under the game, if anything.
    fn music(&self) -> Option<Sound> {
        None
    }

    /// The result of the current game or level so far.
    fn outcome(&self) -> Outcome;

    /// Whether the result is final. A restart makes it false again.
    fn is_over(&self) -> bool;

    /// Whether the game has its own clock, which [`SceneOptions::seconds`] sets.
    fn is_timed(&self) -> bool {
        false
    }

    /// Whether that clock has run out, though points may still be coming in.
    fn is_time_up(&self) -> bool {
        false
    }
}

/// How to start a game.
#[derive(Clone, Copy, Debug, Default)]
pub struct SceneOptions {
    pub seed: u64,
    pub seconds: Option<u32>,
    pub cell_px: Option<u32>,
    pub level: Option<u32>,
    pub skip_menus: bool,
}

/// The result of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub score: u64,
    /// Accepted swaps, shots or ball moves.
    pub moves: u32,
    /// Gestures that made none.
    pub refused: u32,
    /// Always false in a game that cannot be won.
    pub won: bool,
}
