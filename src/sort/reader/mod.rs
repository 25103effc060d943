//! Reads any ball-sorting game from its pixels, with no fixed palette or layout.
//!
//! Discs of one size that stand on each other are taken for stacks of balls. The stacks teach what
//! a tube looks like, which finds the empty ones. A reading stands only if its balls fall into sets
//! of one colour that would each fill a tube.

mod colours;
mod rack;
#[cfg(test)]
mod tests;
mod walls;

use std::cmp::Reverse;

use super::puzzle::{CAPACITY, MAX_TUBES, Move, Puzzle};
use crate::vision::annotate::{Ink, Mark};
use crate::vision::discs::{self, Disc};
use crate::vision::{Frame, Point, Rect};
pub use rack::Rack;

/// How far the measured radii of one game's balls may differ, as a share.
const SIZE_TOLERANCE: f32 = 0.13;
/// Some outlines may be missed at first, so fewer than two sets are enough to look closer.
const FEWEST_DISCS: usize = CAPACITY + 1;
const MOST_SIZES_TRIED: usize = 6;
/// How many places above a full tube a lifted ball may hover.
const HIGHEST_LIFT: f32 = 3.0;

const OUTLINE_INK: Ink = [80, 255, 140];
const MOVE_INK: Ink = [255, 255, 255];

/// A puzzle on screen.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// Its tubes run in rows from the top left. A lifted ball counts as being in its tube.
    pub puzzle: Puzzle,
    pub(crate) lifted: Option<usize>,
    pub(crate) rack: Rack,
}

/// Every puzzle in a frame, the largest first.
pub fn read(frame: &Frame) -> Vec<Reading> {
    let discs = discs::find(frame);
    let mut untried = discs.clone();
    let mut readings: Vec<Reading> = Vec::new();
    for _ in 0..MOST_SIZES_TRIED {
        let Some(radius) = commonest_radius(&untried) else { break };
        let is_ball = |disc: &Disc| (disc.radius - radius).abs() <= SIZE_TOLERANCE * radius;
        untried.retain(|disc| !is_ball(disc));
        let balls: Vec<_> = discs.iter().copied().filter(is_ball).collect();
        for rack in rack::find(frame, &balls) {
            // A ball with a thick rim is a disc at two sizes.
            let overlaps =
                |known: &Reading| known.rack.bounds().intersection(rack.bounds()).is_some();
            if !readings.iter().any(overlaps) {
                readings.extend(read_rack(frame, rack, &balls));
            }
        }
    }
    readings.sort_by_key(|reading| Reverse(reading.rack.bounds().width as u32));
    readings
}

fn commonest_radius(discs: &[Disc]) -> Option<f32> {
    let mut radii: Vec<_> = discs.iter().map(|disc| disc.radius).collect();
    radii.sort_unstable_by(f32::total_cmp);
    let alike = |first: usize| {
        let largest = radii[first] * (1.0 + SIZE_TOLERANCE);
        &radii[first..radii.partition_point(|&radius| radius <= largest)]
    };
    let most = (0..radii.len()).map(alike).max_by_key(|alike| alike.len())?;
    (most.len() >= FEWEST_DISCS).then(|| most[most.len() / 2])
}

fn read_rack(frame: &Frame, rack: Rack, discs: &[Disc]) -> Option<Reading> {
    if rack.seats.len() > MAX_TUBES {
        return None;
    }
    let resting = |tube| -> Vec<Disc> {
        (0..CAPACITY).map_while(|slot| ball_at(frame, discs, rack.ball(tube, slot))).collect()
    };
    let stacks: Vec<_> = (0..rack.seats.len()).map(resting).collect();
    let (puzzle, lifted) = if stacks.concat().len() % CAPACITY == 0 {
        (colours::puzzle(frame, &stacks)?, None)
    } else {
        hovering(&rack, &stacks, discs).find_map(|(tube, ball)| {
            let mut stacks = stacks.clone();
            stacks[tube].push(ball);
            Some((colours::puzzle(frame, &stacks)?, Some(tube)))
        })?
    };
    Some(Reading { puzzle, lifted, rack })
}

/// The ball that is about where expected: one of `discs`, or else one that their search missed.
fn ball_at(frame: &Frame, discs: &[Disc], expected: Disc) -> Option<Disc> {
    let is_there = |disc: &Disc| expected.is_like(*disc, 0.2);
    discs.iter().copied().find(is_there).or_else(|| expected.traced(frame).filter(is_there))
}

/// Each disc that could be a lifted ball, with its tube.
fn hovering(
    rack: &Rack,
    stacks: &[Vec<Disc>],
    discs: &[Disc],
) -> impl Iterator<Item = (usize, Disc)> {
    let is_loose = |disc: &&Disc| !stacks.iter().flatten().any(|ball| ball.is_like(**disc, 0.3));
    discs.iter().filter(is_loose).filter_map(|&disc| {
        let is_under = |&tube: &usize| {
            let (seat, balls) = (rack.seats[tube], stacks[tube].len());
            let place = (seat.y - disc.centre.y) / rack.pitch;
            let room = balls as f32..CAPACITY as f32 + HIGHEST_LIFT;
            let is_aligned = (seat.x - disc.centre.x).abs() < rack.radius / 3.0;
            balls < CAPACITY && room.contains(&place) && is_aligned
        };
        Some(((0..stacks.len()).find(is_under)?, disc))
    })
}

impl Reading {
    /// Where the tubes are, with room for a lifted ball and for any tube that was cut off.
    pub(crate) fn surroundings(&self) -> Rect {
        self.rack.bounds().grown((HIGHEST_LIFT + 1.5) * self.rack.pitch)
    }

    /// The tubes with their numbers, the letter of each ball, and `step` as an arrow.
    pub(crate) fn marks(&self, step: Option<Move>) -> Vec<Mark> {
        let radius = self.rack.radius;
        let label = |text, centre, ink| Mark::Label { text, centre, height: radius * 0.6, ink };
        let mut marks = Vec::new();
        for (tube, letters) in self.puzzle.letters().into_iter().enumerate() {
            let rect = self.rack.tube(tube);
            marks.push(Mark::Outline { rect, width: radius * 0.06, ink: OUTLINE_INK });
            let foot = Point::new(rect.centre().x, rect.bottom() + radius * 0.7);
            marks.push(label(tube.to_string(), foot, OUTLINE_INK));
            for (slot, letter) in letters.into_iter().enumerate() {
                marks.push(label(letter.into(), self.rack.ball(tube, slot).centre, MOVE_INK));
            }
        }
        marks.extend(step.map(|Move { from, to }| {
            let height = |tube: usize| self.puzzle.tubes[tube].len();
            let from = self.rack.ball(from, height(from) - 1).centre;
            let to = self.rack.ball(to, height(to)).centre;
            let from = from.toward(to, radius * 0.7 / from.distance(to));
            Mark::Arrow { from, to, width: radius * 0.16, ink: MOVE_INK }
        }));
        marks
    }
}
