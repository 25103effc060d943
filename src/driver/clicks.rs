//! Makes a swap as clicks, in an order that a gem left selected cannot spoil.

use super::{Delivery, Tally};
use crate::desktop::Gesture;
use crate::vision::Point;

/// How far a neighbour lies at most, in lengths of a swap. A diagonal is 1.41.
const NEIGHBOUR: f32 = 1.25;
/// After so many refusals in a row, each pair of clicks may be out of step with the game: its
/// first only clears the selection that the last pair left.
const OUT_OF_STEP: u32 = 2;

/// Remembers the gem that the last gesture has left selected, if it failed.
#[derive(Default)]
pub struct Selection {
    place: Option<Point>,
    was_dragged: bool,
    /// The gesture under way.
    ordered: Option<Gesture>,
    /// The refusals in all at the last clicks, and whether those began by letting go of it.
    refused: u32,
    was_cleared: bool,
}

impl Selection {
    /// The clicks that swap two places. A first click on the selected gem would only let go of it,
    /// and one on its neighbour would swap those two.
    pub fn clicks(&self, from: Point, to: Point) -> Vec<Point> {
        let reach = |point: Point| self.place.map(|it| it.distance(point) / from.distance(to));
        let is_on = |point| reach(point).is_some_and(|reach| reach < 0.5);
        let is_near = |point| reach(point).is_some_and(|reach| reach < NEIGHBOUR);
        if is_near(from) && !is_on(to) { vec![to, from] } else { vec![from, to] }
    }

    /// A click that lets go of the gem, after a refused drag and while clicks keep failing.
    pub fn clearing_click(&mut self, tally: Tally) -> Option<Point> {
        let refusals = if self.was_dragged { 1 } else { OUT_OF_STEP };
        let is_news = std::mem::replace(&mut self.refused, tally.refused) < tally.refused;
        // If no gem was selected it selects one, so it is never tried twice running.
        self.was_cleared = !self.was_cleared && is_news && tally.refused_in_a_row >= refusals;
        self.place.filter(|_| self.was_cleared)
    }

    pub fn note_order(&mut self, gesture: &Gesture) {
        self.ordered = Some(gesture.clone());
    }

    pub fn note_delivery(&mut self, delivery: Delivery) {
        (self.place, self.was_dragged) = match (self.ordered.take(), delivery) {
            (None, _) | (_, Delivery::Withheld) => return,
            (Some(Gesture::Drag { from, .. }), _) => (Some(from), true),
            (Some(Gesture::Taps(at)), Delivery::Made { .. }) => (at.last().copied(), false),
            (Some(Gesture::Taps(at)), Delivery::Interrupted) => (at.first().copied(), false),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_click_never_makes_another_swap_or_lets_go_of_a_gem() {
        let at = |x: u8, y: u8| Point::new(40.0 * f32::from(x), 44.0 * f32::from(y));
        let (from, to) = (at(2, 2), at(3, 2));
        for place in (0..6).flat_map(|x| (0..5).map(move |y| at(x, y))) {
            let clicks = Selection { place: Some(place), ..Selection::default() }.clicks(from, to);
            assert!(place.distance(clicks[0]) > 44.0 || place == clicks[1], "{place:?}");
        }
    }
}
