//! Moves in words, for a person who watches or plays.

use std::fmt;

use serde::Serialize;

use crate::draw::Mark;
use crate::vision::Rect;

/// A move, and why it was chosen. It prints as a sentence.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Commentary {
    /// As in "Drag the red gem at (2,1) right".
    pub action: String,
    /// As in "lines up 3 red gems".
    pub reason: String,
    /// The names of the next best moves.
    pub runners_up: Vec<String>,
    /// An arrow for each of those, and last for the move itself.
    pub arrows: Vec<Mark>,
    /// The pieces that it moves, if a line round them on the screen leaves the reading alone.
    pub outline: Option<Rect>,
}

impl fmt::Display for Commentary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: it {}.", self.action, self.reason)
    }
}

/// A move that a person made, beside the best one.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Judgement {
    /// As in "the red gem at (2,1) right".
    pub made: String,
    pub best: String,
    /// Why that was best.
    pub reason: String,
    /// By how much it was expected to be better; 0 if the person found it or its equal.
    pub points_lost: u64,
}

/// What a coach makes of a frame.
#[derive(Clone, Debug, Default)]
pub struct Coaching {
    /// The best move, while the board awaits one.
    pub hint: Option<Commentary>,
    /// Of the person's last move, once.
    pub judgement: Option<Judgement>,
}
