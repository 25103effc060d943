//! Finds the slots over which nothing lies: they look like others that hold the same.

use super::Reading;
use super::looks::mean_ink;
use crate::vision::edges::contrast;
use crate::vision::{Frame, Point, Rect};

/// How much like slots may differ, by shading and by the backdrop.
const TOLERANCE: u8 = 24;
/// How many must agree with a slot. Where it has no more peers than this, all but one must.
const QUORUM: usize = 3;
/// How far below its centre a slot is tried, in radii. A numeral may lie at the centre.
const DROPS: [f32; 2] = [0.0, 0.6];
/// How far around such a point the colour is averaged, so that a pattern does not upset it.
const SPOT: f32 = 0.2;

impl Reading {
    /// Points in the slots at which the frame that was read shows the game.
    pub(crate) fn uncovered_slots(&self, frame: &Frame) -> Vec<Point> {
        DROPS.into_iter().flat_map(|drop| self.uncovered_at(frame, drop)).collect()
    }

    fn uncovered_at(&self, frame: &Frame, drop: f32) -> Vec<Point> {
        let mut slots = Vec::new();
        for (tube, balls) in self.puzzle.tubes.iter().enumerate() {
            let mut resting =
                balls.balls().take(balls.len() - usize::from(self.lifted == Some(tube)));
            for slot in 0..self.rack.capacity {
                let Point { x, y } = self.rack.ball(tube, slot).centre;
                let point = Point::new(x, y + drop * self.rack.radius);
                slots.push((
                    point,
                    resting.next(),
                    mean_ink(frame, Rect::around(point, SPOT * self.rack.radius)),
                ));
            }
        }
        let uncovered = slots.iter().filter(|&&(point, ball, ink)| {
            let peers = slots.iter().filter(|peer| peer.0 != point && peer.1 == ball);
            let needed = peers.clone().count().saturating_sub(1).min(QUORUM);
            peers.filter(|peer| contrast(peer.2, ink) <= TOLERANCE).count() >= needed
        });
        uncovered.map(|&(point, ..)| point).collect()
    }
}
