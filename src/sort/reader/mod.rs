//! Reads any ball-sorting game from its pixels, with no fixed palette or layout.
//!
//! Discs that stand on each other are taken for [`stacks`] of balls. The stacks teach what the
//! [`glass`] of a tube looks like, which finds all the tubes, full or empty. A reading stands only
//! if their [`balls`] fall into sets of [`colours`] that would each fill a tube, and nothing casts
//! [`doubt`] on it.

mod balls;
mod colours;
mod covers;
mod doubt;
mod glass;
mod rack;
mod relief;
mod stacks;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use super::puzzle::{MAX_TUBES, Move, Puzzle};
use crate::draw::Mark;
use crate::vision::colour::Pixel;
use crate::vision::{Frame, Point, Rect, discs};
use balls::HIGHEST_LIFT;
pub use doubt::Doubt;
pub use rack::Rack;

const OUTLINE_INK: Pixel = [80, 255, 140];
const MOVE_INK: Pixel = [255, 255, 255];

/// A puzzle on screen.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// Its tubes run in rows from the top left. A lifted ball counts as being in its tube.
    pub puzzle: Puzzle,
    pub(crate) lifted: Option<usize>,
    pub(crate) rack: Rack,
}

/// What a frame shows where a rack should be.
#[derive(Clone)]
pub enum Showing {
    Puzzle(Reading),
    /// A ball is in flight, or something covers some of the tubes.
    Unclear,
    Nothing,
}

/// Every puzzle that a frame shows beyond doubt, the largest first.
pub fn read(frame: &Frame) -> Vec<Reading> {
    examine(frame).into_iter().flatten().collect()
}

/// What looks like a puzzle in a frame, the largest first: its reading, or why it has none.
pub fn examine(frame: &Frame) -> Vec<Result<Reading, Doubt>> {
    let checked = |reading| doubt::about(frame, &reading).map_or(Ok(reading), Err);
    candidates(frame).into_iter().map(checked).collect()
}

fn candidates(frame: &Frame) -> Vec<Reading> {
    let discs = discs::find(frame);
    let mut readings: Vec<Reading> = Vec::new();
    for stacks in stacks::guess(&discs) {
        if is_read(&stacks, &readings) {
            continue;
        }
        for rack in racks(frame, &stacks) {
            if !is_read(&rack, &readings) {
                readings.extend(balls::read(frame, rack, &discs));
            }
        }
    }
    readings.sort_by_key(|reading| Reverse(reading.rack.bounds().width as u32));
    readings
}

/// Reads the puzzle in a rack that was found before.
pub fn look(frame: &Frame, known: &Rack) -> Showing {
    let discs = discs::find(frame);
    let mut racks = stacks::guess(&discs).into_iter().flat_map(|stacks| racks(frame, &stacks));
    match racks.find(|rack| rack.is_part_of(known)) {
        Some(rack) if known.is_part_of(&rack) => {
            // The tubes were put beyond doubt when they were found, but the light may change.
            let is_sure = |reading: &Reading| doubt::about_colours(&reading.puzzle).is_none();
            balls::read(frame, rack, &discs)
                .filter(is_sure)
                .map_or(Showing::Unclear, Showing::Puzzle)
        }
        Some(_) => Showing::Unclear,
        None => Showing::Nothing,
    }
}

/// The rack of each game whose tubes are like those that hold `stacks`.
fn racks(frame: &Frame, stacks: &Rack) -> Vec<Rack> {
    let mut racks = rack::apart(glass::seats(frame, stacks).unwrap_or_default(), stacks);
    racks.retain(|rack| rack.seats.len() <= MAX_TUBES);
    racks
}

/// Whether all of a rack lies among tubes that have been read.
fn is_read(rack: &Rack, readings: &[Reading]) -> bool {
    rack.seats.iter().all(|&seat| readings.iter().any(|known| known.rack.bounds().contains(seat)))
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
        marks.extend(step.map(|step| self.arrow(step)));
        marks
    }

    pub(crate) fn arrow(&self, Move { from, to }: Move) -> Mark {
        let (radius, height) = (self.rack.radius, |tube: usize| self.puzzle.tubes[tube].len());
        let from = self.rack.ball(from, height(from) - 1).centre;
        let to = self.rack.ball(to, height(to)).centre;
        let from = from.toward(to, radius * 0.7 / from.distance(to));
        Mark::Arrow { from, to, width: radius * 0.16, ink: MOVE_INK }
    }
}
