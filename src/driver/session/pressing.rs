//! Whether a gesture under way may go on pressing.

use std::time::Duration;

use crate::desktop::Gesture;
use crate::driver::{Player, Visibility};
use crate::vision::edges::{contrast, ink_at};
use crate::vision::{Frame, Point};

/// The most that a pixel changes by noise or a game's shimmer.
const UNCHANGED_WITHIN: u8 = 24;

/// A gesture that the pointer has been told to make.
pub(super) struct UnderWay {
    pub ordered: Duration,
    /// After this, no frame is fresh enough to press on.
    pub deadline: Duration,
    first_press: Option<Point>,
    /// The later presses, each with the colour that lay there when it was chosen.
    later_presses: Vec<(Point, [u8; 3])>,
    /// Whether those are on pieces that the player reads, which may glitter or be lit by a click.
    is_swap: bool,
}

impl UnderWay {
    pub fn new(
        gesture: &Gesture,
        is_swap: bool,
        frame: &Frame,
        ordered: Duration,
        deadline: Duration,
    ) -> Self {
        let later = match gesture {
            Gesture::Drag { .. } => &[],
            Gesture::Taps(points) => points.get(1..).unwrap_or_default(),
        };
        let later_presses = later.iter().map(|&point| (point, ink_at(frame, point))).collect();
        Self {
            ordered,
            deadline,
            first_press: gesture.points().first().copied(),
            later_presses,
            is_swap,
        }
    }

    /// Whether a frame that the player has just seen as `visibility` allows the presses that remain.
    pub fn is_allowed(&self, visibility: Visibility, frame: &Frame, player: &dyn Player) -> bool {
        let is_unchanged =
            |&(point, ink): &(Point, _)| contrast(ink, ink_at(frame, point)) <= UNCHANGED_WITHIN;
        match visibility {
            Visibility::InView(_) if self.later_presses.is_empty() => {
                self.first_press.is_some_and(|point| player.is_uncovered(point))
            }
            Visibility::InView(_) if self.is_swap => {
                self.later_presses.iter().all(|it| is_unchanged(it) || player.is_uncovered(it.0))
            }
            // A first tap sets the board in motion, so the later ones are judged by their pixels.
            Visibility::InView(_) | Visibility::Obscured => {
                !self.later_presses.is_empty() && self.later_presses.iter().all(is_unchanged)
            }
            _ => false,
        }
    }
}
