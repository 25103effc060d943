//! Reads any ball-sorting game from its pixels, with no fixed palette or layout.
//!
//! Discs that stand on each other are taken for [`stacks`] of balls. The stacks teach what the
//! [`glass`] of a tube looks like, which finds all the tubes, full or empty. A reading stands only
//! if the [`looks`] of their [`balls`] fall into [`sets`] that would each fill a tube, and nothing
//! casts [`doubt`] on it. The sets are then named as [`colours`].

mod balls;
mod colours;
mod covers;
mod doubt;
mod glass;
mod looks;
mod rack;
mod relief;
mod sets;
mod stacks;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use super::colour::Colour;
use super::puzzle::{MAX_TUBES, Move, Puzzle};
use crate::draw::Mark;
use crate::vision::colour::Pixel;
use crate::vision::{Frame, Point, Rect, discs};
use balls::HIGHEST_LIFT;
pub use doubt::Doubt;
pub use rack::Rack;

/// Fewer tubes that hold no puzzle are likelier to be something else than a game.
const FEWEST_TUBES: usize = 3;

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
    Puzzle(Box<Reading>),
    /// A ball is in flight, or something covers some of the tubes.
    Unclear,
    Nothing,
}

/// Every puzzle that a frame shows beyond doubt, the largest first.
pub fn read(frame: &Frame) -> Vec<Reading> {
    examine(frame).into_iter().flatten().collect()
}

/// What looks like a puzzle in a frame, the largest first: its reading, or why it has none. Tubes
/// whose balls make no puzzle are only mentioned if no others do.
pub fn examine(frame: &Frame) -> Vec<Result<Reading, Doubt>> {
    let discs = discs::find(frame);
    let (mut readings, mut failures) = (Vec::<Reading>::new(), Vec::new());
    for stacks in stacks::guess(&discs) {
        if is_read(&stacks, &readings) {
            continue;
        }
        for rack in racks(frame, &stacks) {
            if !is_read(&rack, &readings) {
                match balls::read(frame, &rack, &discs) {
                    Ok(reading) => readings.push(reading),
                    Err(doubt) if holds_most(&rack, &stacks) => {
                        failures.push((rack.seats.len(), doubt))
                    }
                    Err(_) => {}
                }
            }
        }
    }
    if readings.is_empty() {
        let likeliest = failures.into_iter().max_by_key(|it| it.0);
        return likeliest.map(|(_, doubt)| Err(doubt)).into_iter().collect();
    }
    readings
        .sort_by_key(|reading| Reverse((reading.bounds().width * reading.bounds().height) as u32));
    readings
        .into_iter()
        .map(|reading| doubt::about(frame, &reading).map_or(Ok(reading), Err))
        .collect()
}

/// Reads the puzzle in a rack that was found before, and put beyond doubt then.
pub fn look(frame: &Frame, known: &Rack) -> Showing {
    let discs = discs::find(frame);
    let mut racks = stacks::guess(&discs).into_iter().flat_map(|stacks| racks(frame, &stacks));
    match racks.find(|rack| rack.is_part_of(known)) {
        Some(rack) if known.is_part_of(&rack) => balls::read(frame, &rack, &discs)
            .map(Box::new)
            .map_or(Showing::Unclear, Showing::Puzzle),
        Some(_) => Showing::Unclear,
        None => Showing::Nothing,
    }
}

/// The rack of each game whose tubes are like those that hold `stacks`.
fn racks(frame: &Frame, stacks: &Rack) -> Vec<Rack> {
    let mut racks = glass::tubes(frame, stacks).map(rack::apart).unwrap_or_default();
    racks.retain(|rack| rack.seats.len() <= MAX_TUBES);
    racks
}

/// Where a few of many stacks seem to stand in tubes, they are likelier a pattern than a game.
fn holds_most(rack: &Rack, stacks: &Rack) -> bool {
    let held = stacks.seats.iter().filter(|stack| rack.seats.contains(stack)).count();
    rack.seats.len() >= FEWEST_TUBES && held > 1 && 3 * held > 2 * stacks.seats.len()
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

    /// The space that the tubes' balls would fill, in whole pixels.
    pub(crate) fn bounds(&self) -> Rect {
        self.rack.bounds().rounded_out()
    }

    /// The tubes with their numbers, the letter of each ball, and `step` as an arrow.
    pub(crate) fn marks(&self, step: Option<Move>) -> Vec<Mark> {
        let outline = |tube| Mark::Outline {
            rect: self.rack.tube(tube),
            width: self.rack.radius * 0.06,
            ink: OUTLINE_INK,
        };
        let outlines = (0..self.rack.seats.len()).map(outline);
        outlines
            .chain(self.labels(|ball| ball.letter()))
            .chain(step.map(|step| self.arrow(step)))
            .collect()
    }

    /// The number of each tube, and each ball as `token` writes it.
    pub(crate) fn labels<'a>(&self, token: impl Fn(Colour) -> &'a str) -> Vec<Mark> {
        let (radius, mut labels) = (self.rack.radius, Vec::new());
        for (tube, tokens) in self.puzzle.tokens(token).into_iter().enumerate() {
            let Point { x, y } = self.rack.seats[tube];
            let centre = Point::new(x, y + 2.1 * radius);
            labels.push(Mark::Label {
                text: tube.to_string(),
                centre,
                height: radius * 0.95,
                ink: OUTLINE_INK,
            });
            labels.extend(tokens.into_iter().enumerate().map(|(slot, token)| Mark::Label {
                text: token.into(),
                centre: self.rack.ball(tube, slot).centre,
                height: radius * 0.6,
                ink: MOVE_INK,
            }));
        }
        labels
    }

    pub(crate) fn arrow(&self, Move { from, to }: Move) -> Mark {
        let (radius, height) = (self.rack.radius, |tube: usize| self.puzzle.tubes[tube].len());
        let from = self.rack.ball(from, height(from) - 1).centre;
        let to = self.rack.ball(to, height(to)).centre;
        let from = from.toward(to, radius * 0.7 / from.distance(to));
        Mark::Arrow { from, to, width: radius * 0.16, ink: MOVE_INK }
    }
}
