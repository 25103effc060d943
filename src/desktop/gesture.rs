//! What a pointer does, in captured pixels.

use serde::{Deserialize, Serialize};

use crate::vision::Point;

/// One move in a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Gesture {
    /// Press at `from`, move in a straight line, release at `to`.
    Drag { from: Point, to: Point },
    /// Press and release at each point in turn.
    Taps(Vec<Point>),
}

/// One step of a gesture, as the window under the pointer receives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PointerEvent {
    Move(Point),
    Press,
    Release,
}
