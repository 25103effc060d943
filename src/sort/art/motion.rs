//! A ball on its way: up out of a tube, over in an arc, down, and a squash.

use super::layout::Layout;
use crate::draw::ease;
use crate::vision::Point;

/// How long each part takes, in seconds.
const RISE: f32 = 0.12;
const ARC: f32 = 0.22;
const FALL: f32 = 0.15;
const SQUASH: f32 = 0.16;
/// In design pixels.
const ARC_HEIGHT: f32 = 40.0;

/// The path of the ball that the game already has at `slot` of `tube`.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub tube: usize,
    pub slot: usize,
    /// Where it starts, where it leaves its old tube, where it is over the new one, and where it ends.
    stops: [Point; 4],
    /// The time from each stop to the next.
    legs: [f32; 3],
    age: f32,
}

impl Motion {
    /// From `start`, which is in or over `source`, to rest.
    pub fn to_rest(layout: Layout, start: Point, source: usize, tube: usize, slot: usize) -> Self {
        let [exit, entry] = [source, tube].map(|tube| layout.hover(tube));
        let stops = [start, exit, entry, layout.ball(tube, slot)];
        Self::through(stops, tube, slot)
    }

    /// From `start` to hover over its own tube.
    pub fn lift(layout: Layout, start: Point, tube: usize, slot: usize) -> Self {
        let hover = layout.hover(tube);
        Self::through([start, hover, hover, hover], tube, slot)
    }

    fn through(stops: [Point; 4], tube: usize, slot: usize) -> Self {
        let time =
            |leg: usize, time| if stops[leg].distance(stops[leg + 1]) < 1.0 { 0.0 } else { time };
        Self { tube, slot, stops, legs: [time(0, RISE), time(1, ARC), time(2, FALL)], age: 0.0 }
    }

    /// Grows older, and says whether it landed meanwhile.
    pub fn advance(&mut self, seconds: f32) -> bool {
        let was_in_the_air = self.since_arrival() < 0.0;
        self.age += seconds;
        self.falls() && was_in_the_air && self.since_arrival() >= 0.0
    }

    pub fn is_over(&self) -> bool {
        self.since_arrival() >= SQUASH
    }

    fn falls(&self) -> bool {
        self.legs[2] > 0.0
    }

    fn since_arrival(&self) -> f32 {
        self.age - self.legs.iter().sum::<f32>()
    }

    pub fn place(&self) -> Point {
        let ([start, exit, entry, end], [rise, arc, _]) = (self.stops, self.legs);
        if self.age < rise {
            start.toward(exit, ease::out(self.age / rise))
        } else if self.age < rise + arc {
            let share = (self.age - rise) / arc;
            let Point { x, y } = exit.toward(entry, ease::smooth(share));
            Point::new(x, y - ARC_HEIGHT * ease::arch(share))
        } else {
            entry.toward(end, ((self.age - rise - arc) / FALL).min(1.0).powi(2))
        }
    }

    /// How flat the ball is, from 0 to 1.
    pub fn squash(&self) -> f32 {
        if self.falls() { ease::arch(self.since_arrival() / SQUASH) } else { 0.0 }
    }
}
