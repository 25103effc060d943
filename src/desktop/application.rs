//! A desktop in memory: one application, on a clock that its caller winds.

use std::time::Duration;

use super::PointerEvent;
use crate::vision::{Frame, Rect};

/// A program that fills a screen of its own, with no display behind it.
pub trait Application {
    /// Runs until `time` after its start. Times never go back.
    fn advance_to(&mut self, time: Duration);

    /// Takes input, in the pixels of its frames.
    fn pointer(&mut self, event: PointerEvent);

    /// What it shows now: as much of `region` as is on its screen, or more, or else everything.
    fn frame(&mut self, region: Option<Rect>) -> Frame;

    /// Whether there is nothing left to play.
    fn is_over(&self) -> bool;
}
