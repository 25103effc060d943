//! Draws the bot's reading, its recent moves and its pointer over the frames of a game.

use std::time::Duration;

use image::RgbaImage;

use crate::driver::simulated::{Cursor, Moment};
use crate::vision::annotate::{self, Ink, Mark};
use crate::vision::{Point, Rect};

/// How long a move's arrow stays. The player marks it on one frame only, too briefly to see.
const ARROW_LIFE: Duration = Duration::from_millis(350);
const POINTER_INK: Ink = [255; 3];
const PRESSED_INK: Ink = [255, 220, 60];

#[derive(Default)]
pub struct Overlay {
    arrows: Vec<(Duration, Mark)>,
    reading: Vec<Mark>,
}

impl Overlay {
    /// Call it for every moment, drawn or not.
    pub fn follow(&mut self, moment: &Moment) {
        let is_arrow = |mark: &Mark| matches!(mark, Mark::Arrow { .. });
        let (arrows, reading): (Vec<_>, _) = moment.player.marks().into_iter().partition(is_arrow);
        self.arrows.retain(|(time, _)| moment.taken < *time + ARROW_LIFE);
        self.arrows.extend(arrows.into_iter().map(|arrow| (moment.taken, arrow)));
        self.reading = reading;
    }

    pub fn draw(&self, moment: &Moment) -> RgbaImage {
        let mut frame = moment.frame.clone();
        let mut marks = self.reading.clone();
        marks.extend(self.arrows.iter().map(|(_, arrow)| arrow.clone()));
        marks.extend(pointer(moment.cursor, frame.bounds()));
        annotate::draw(&mut frame, &marks);
        frame.image
    }
}

fn pointer(Cursor { position, pressed }: Cursor, screen: Rect) -> Option<Mark> {
    let (to, length) = (position?, screen.height / 30.0);
    let from = Point::new(to.x + 0.6 * length, to.y + length);
    let ink = if pressed { PRESSED_INK } else { POINTER_INK };
    Some(Mark::Arrow { from, to, width: length / 5.0, ink })
}
