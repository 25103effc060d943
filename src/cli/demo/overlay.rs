//! Draws the bot's reading, its recent moves and its pointer over the frames of a game.

use std::time::Duration;

use image::RgbaImage;

use crate::draw::{Mark, annotate};
use crate::driver::simulated::{Cursor, Snapshot};
use crate::vision::colour::Pixel;
use crate::vision::{Point, Rect};

/// How long a move's arrow stays. The player marks it on one frame only, too briefly to see.
const ARROW_LIFE: Duration = Duration::from_millis(350);
const POINTER_INK: Pixel = [255; 3];
const PRESSED_INK: Pixel = [255, 220, 60];

#[derive(Default)]
pub struct Overlay {
    arrows: Vec<(Duration, Mark)>,
    reading: Vec<Mark>,
}

impl Overlay {
    /// Call it for every moment, drawn or not.
    pub fn follow(&mut self, snapshot: &Snapshot) {
        let is_arrow = |mark: &Mark| matches!(mark, Mark::Arrow { .. });
        let (arrows, reading): (Vec<_>, _) =
            snapshot.player.marks().into_iter().partition(is_arrow);
        self.arrows.retain(|(time, _)| snapshot.taken < *time + ARROW_LIFE);
        self.arrows.extend(arrows.into_iter().map(|arrow| (snapshot.taken, arrow)));
        self.reading = reading;
    }

    pub fn draw(&self, snapshot: &Snapshot) -> RgbaImage {
        let mut frame = snapshot.frame.clone();
        let mut marks = self.reading.clone();
        marks.extend(self.arrows.iter().map(|(_, arrow)| arrow.clone()));
        marks.extend(pointer(snapshot.cursor, frame.bounds()));
        annotate(&mut frame, &marks);
        frame.image
    }
}

fn pointer(Cursor { position, pressed }: Cursor, screen: Rect) -> Option<Mark> {
    let (to, length) = (position?, screen.height / 30.0);
    let from = Point::new(to.x + 0.6 * length, to.y + length);
    let ink = if pressed { PRESSED_INK } else { POINTER_INK };
    Some(Mark::Arrow { from, to, width: length / 5.0, ink })
}
