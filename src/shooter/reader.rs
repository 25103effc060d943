//! Finds the play area, a dark box of known proportions in a light frame, and reads what is in it.

use std::cmp::Reverse;
use std::f32::consts::TAU;

use super::grid::{Cell, Colour, Grid};
use super::layout::{
    self, BARE_MARGIN, FIELD, GLINT, LAMP_RADIUS, LAUNCHER, NEXT, NEXT_RADIUS, RADIUS,
};
use super::rules::{CEILING, Position, SHOTS_PER_ADVANCE};
use crate::draw::Mark;
use crate::vision::colour::Pixel;
use crate::vision::edges::{self, contrast, ink_at};
use crate::vision::{Frame, Point, Rect, Viewport};

/// The narrowest play area that is looked for, in pixels.
const NARROWEST_FIELD: usize = 180;
const ROW_STEP: usize = 3;
/// No channel of the play area's ground is brighter, and every bubble's own channel is.
const BRIGHTEST_GROUND: u8 = 120;
/// How far to either side of the play area's edge its ground and its frame are sampled.
const BESIDE: f32 = 5.0;
const PROPORTION_TOLERANCE: f32 = 0.025;
/// How far a bubble's own channel stands above the other two.
const LEAST_DOMINANCE: u8 = 45;
/// How much the ground may differ from that at the play area's side.
const GROUND_TOLERANCE: u8 = 34;
/// Points sampled round each spot, and how many must agree. The guide's dots may cover the rest.
const SAMPLES: usize = 12;
const QUORUM: usize = 8;
/// How far out they lie, in radii: on the face, or else clear of a letter that is written on it.
const RINGS: [f32; 2] = [0.5, 0.75];
/// From the play area to its outline in an annotation, which leaves the light frame to be read.
const OUTLINE_MARGIN: f32 = 16.0;
/// No dot, line or glint of the game's own is wider, in design pixels.
const WIDEST_DETAIL: u8 = 13;

const OUTLINE_INK: Pixel = [80, 255, 140];
const MARK_INK: Pixel = [255, 255, 255];

/// A position on screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// What it shows.
    pub position: Position,
    pub(crate) view: Viewport,
}

/// What a frame shows where the play area should be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Showing {
    Position(Position),
    /// A shot is under way, or something covers the bubbles.
    Unclear,
    Result {
        won: bool,
    },
    Nothing,
}

/// What a round place holds.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Spot {
    Ground,
    Bubble(Colour),
    Amber,
}

/// Every game in a frame that awaits a shot, the largest first.
pub fn read(frame: &Frame) -> Vec<Reading> {
    let reading = |field| {
        let view = Viewport::fit(FIELD, field);
        let Showing::Position(position) = look(frame, view) else { return None };
        Some(Reading { position, view })
    };
    let mut readings: Vec<_> = dark_boxes(frame).into_iter().filter_map(reading).collect();
    readings.sort_by_key(|reading| Reverse(reading.field().width as u32));
    readings
}

fn is_dark(pixel: &[u8]) -> bool {
    pixel[0].max(pixel[1]).max(pixel[2]) <= BRIGHTEST_GROUND
}

/// Takes each long dark run in a row for the width of a play area, and measures its bare margin.
fn dark_boxes(frame: &Frame) -> Vec<Rect> {
    let rows = edges::rows(frame);
    let mut tried: Vec<Rect> = Vec::new();
    for (y, row) in rows.iter().enumerate().step_by(ROW_STEP) {
        let mut end = 0;
        for run in row.chunk_by(|a, b| is_dark(a) == is_dark(b)) {
            let (x, width) = (end, run.len());
            end += width;
            let (left, middle) =
                ((frame.left as usize + x) as f32, (frame.top as usize + y) as f32);
            let is_same = |known: &Rect| {
                (known.x, known.width) == (left, width as f32) && middle < known.bottom()
            };
            if width < NARROWEST_FIELD || !is_dark(&run[0]) || tried.iter().rev().any(is_same) {
                continue;
            }
            let margin = x + (width as f32 * BARE_MARGIN / 2.0 / FIELD.width) as usize;
            let above = rows[..y].iter().rev().take_while(|row| is_dark(&row[margin])).count();
            let below = rows[y..].iter().take_while(|row| is_dark(&row[margin])).count();
            tried.push(Rect::new(
                left,
                middle - above as f32,
                width as f32,
                (above + below) as f32,
            ));
        }
    }
    let misshape =
        |rect: &Rect| (rect.width / rect.height * FIELD.height / FIELD.width - 1.0).abs();
    tried.retain(|rect| misshape(rect) <= PROPORTION_TOLERANCE);
    // Rows through the rounded corners give narrower copies of a box.
    tried.sort_by(|a, b| b.width.total_cmp(&a.width));
    let mut boxes: Vec<Rect> = Vec::new();
    for rect in tried {
        if !boxes.iter().any(|known| known.centre().distance(rect.centre()) < rect.width / 50.0) {
            boxes.push(rect);
        }
    }
    boxes
}

/// Reads the play area that `view` places.
pub fn look(frame: &Frame, view: Viewport) -> Showing {
    let sampler = Sampler { frame, view };
    if !sampler.is_framed() {
        return Showing::Nothing;
    }
    let lamps: Vec<_> = (0..SHOTS_PER_ADVANCE)
        .map(|index| sampler.spot(layout::lamp(index), LAMP_RADIUS))
        .collect();
    let all_show = |colour| lamps.iter().all(|&lamp| lamp == Some(Spot::Bubble(colour)));
    if all_show(Colour::Green) || all_show(Colour::Red) {
        return Showing::Result { won: all_show(Colour::Green) };
    }
    sampler.position(&lamps).map_or(Showing::Unclear, Showing::Position)
}

struct Sampler<'a> {
    frame: &'a Frame,
    view: Viewport,
}

impl Sampler<'_> {
    fn ink(&self, x: f32, y: f32) -> Pixel {
        ink_at(self.frame, self.view.point(Point::new(x, y)))
    }

    fn ground(&self, y: f32) -> Pixel {
        self.ink(FIELD.x + BARE_MARGIN / 2.0, y)
    }

    /// Whether the play area is wholly in view, dark inside its edge and light outside.
    fn is_framed(&self) -> bool {
        let (field, bounds) = (self.view.rect(FIELD), self.frame.bounds().grown(1.0));
        let is_edge = |share: f32| {
            let (x, y) = (FIELD.x + FIELD.width * share, FIELD.y + FIELD.height * share);
            let sides = [(FIELD.x, -BESIDE), (FIELD.right(), BESIDE)];
            sides
                .iter()
                .all(|&(x, out)| is_dark(&self.ink(x - out, y)) && !is_dark(&self.ink(x + out, y)))
                && [FIELD.y - BESIDE, FIELD.bottom() + BESIDE]
                    .iter()
                    .all(|&y| !is_dark(&self.ink(x, y)))
        };
        bounds.contains(Point::new(field.x, field.y))
            && bounds.contains(Point::new(field.right(), field.bottom()))
            && [0.05, 0.35, 0.65, 0.95].into_iter().all(is_edge)
    }

    /// Whether the light frame has lost so much blue that a blue bubble could pass for green.
    fn lacks_blue(&self) -> bool {
        let [_, green, blue] = self.ink(FIELD.centre().x, FIELD.y - BESIDE);
        blue < green / 2
    }

    fn spot(&self, centre: Point, radius: f32) -> Option<Spot> {
        RINGS.into_iter().find_map(|share| self.ring(centre, share * radius))
    }

    fn ring(&self, centre: Point, radius: f32) -> Option<Spot> {
        let ground = self.ground(centre.y);
        let samples: [_; SAMPLES] = std::array::from_fn(|index| {
            let (sine, cosine) = (index as f32 / SAMPLES as f32 * TAU).sin_cos();
            classify(self.ink(centre.x + cosine * radius, centre.y + sine * radius), ground)
        });
        let has_quorum =
            |spot: &Spot| samples.iter().flatten().filter(|&other| other == spot).count() >= QUORUM;
        samples.into_iter().flatten().find(has_quorum)
    }

    /// A bubble has a glint on one side, and a dialog of its colour has none.
    fn bubble(&self, centre: Point, radius: f32) -> Option<Colour> {
        let Spot::Bubble(colour) = self.spot(centre, radius)? else { return None };
        let [lit, unlit] = [GLINT.x, -GLINT.x]
            .map(|x| self.ink(centre.x + x * radius, centre.y + GLINT.y * radius));
        (contrast(lit, unlit) >= GROUND_TOLERANCE / 2).then_some(colour)
    }

    fn position(&self, lamps: &[Option<Spot>]) -> Option<Position> {
        let left = lamps.iter().take_while(|&&lamp| lamp == Some(Spot::Amber)).count();
        if left == 0
            || self.lacks_blue()
            || lamps[left..].iter().any(|&lamp| lamp != Some(Spot::Ground))
        {
            return None;
        }
        let (current, next) = (self.bubble(LAUNCHER, RADIUS)?, self.bubble(NEXT, NEXT_RADIUS)?);
        let mut grid = Grid::default();
        for (cell, centre) in Cell::all().map(|cell| (cell, layout::centre(cell))) {
            if self.spot(centre, RADIUS)? != Spot::Ground {
                grid = grid.with(cell, self.bubble(centre, RADIUS)?);
            }
        }
        let hangs_together = grid.occupied().linked_to(CEILING) == grid.occupied();
        let shots = SHOTS_PER_ADVANCE - left as u32;
        (hangs_together && !grid.is_empty()).then_some(Position { grid, current, next, shots })
    }
}

fn classify(ink: Pixel, ground: Pixel) -> Option<Spot> {
    let [red, green, blue] = ink;
    let stands_out =
        |own: u8, other: u8| own > BRIGHTEST_GROUND && own.saturating_sub(other) >= LEAST_DOMINANCE;
    // A dark grey dialog is as dark as the ground, but less blue.
    let blueness = |[_, green, blue]: Pixel| blue.saturating_sub(green);
    let is_as_blue = blueness(ink).abs_diff(blueness(ground)) <= GROUND_TOLERANCE / 2;
    if contrast(ink, ground) <= GROUND_TOLERANCE && is_as_blue {
        Some(Spot::Ground)
    } else if stands_out(red.min(green), blue) && red > green {
        Some(Spot::Amber)
    } else {
        let rivals = [(blue, red.max(green)), (green, red.max(blue)), (red, green.max(blue))];
        let own = rivals.into_iter().position(|(own, other)| stands_out(own, other))?;
        Some(Spot::Bubble(Colour::ALL[own]))
    }
}

impl Reading {
    /// The play area in captured pixels.
    pub(crate) fn field(&self) -> Rect {
        self.view.rect(FIELD)
    }

    /// Whether the frame that was read shows the game at `point`, and nothing that lies over it.
    pub(crate) fn shows_at(&self, frame: &Frame, point: Point) -> bool {
        let (sampler, Point { x, y }) =
            (Sampler { frame, view: self.view }, self.view.design_point(point));
        let is_as_read = |x: f32, y: f32| {
            let holds = |&(cell, _): &_| layout::centre(cell).distance(Point::new(x, y)) <= RADIUS;
            let bubble = self.position.grid.bubbles().find(holds);
            let expected = bubble.map_or(Spot::Ground, |(_, colour)| Spot::Bubble(colour));
            classify(sampler.ink(x, y), sampler.ground(y)) == Some(expected)
        };
        let is_detail = |(across, down): (f32, f32)| {
            let reach = |way: f32| {
                let mut steps = (1..=WIDEST_DETAIL).map(f32::from);
                steps.find(|step| is_as_read(x + way * across * step, y + way * down * step))
            };
            reach(-1.0).zip(reach(1.0)).is_some_and(|(a, b)| a + b <= WIDEST_DETAIL.into())
        };
        is_as_read(x, y) || is_detail((1.0, 0.0)) || is_detail((0.0, 1.0))
    }

    /// The play area, the letter of each bubble, and an arrow to where a shot at `column` lands.
    pub(crate) fn marks(&self, column: Option<usize>) -> Vec<Mark> {
        let (Position { grid, current, next, .. }, view) = (self.position, self.view);
        let radius = RADIUS * view.scale;
        let in_grid = grid.bubbles().map(|(cell, colour)| (layout::centre(cell), colour));
        let letters = in_grid.chain([(LAUNCHER, current), (NEXT, next)]).map(|(centre, colour)| {
            Mark::Label {
                text: colour.letter().into(),
                centre: view.point(centre),
                height: radius * 0.6,
                ink: MARK_INK,
            }
        });
        let outline = Mark::Outline {
            rect: view.rect(FIELD.grown(OUTLINE_MARGIN)),
            width: radius * 0.1,
            ink: OUTLINE_INK,
        };
        letters.chain([outline]).chain(column.map(|column| self.arrow(column))).collect()
    }

    pub(crate) fn arrow(&self, column: usize) -> Mark {
        let to = layout::centre(Cell { column, row: self.position.grid.occupied().depth(column) });
        let from = LAUNCHER.toward(to, RADIUS / LAUNCHER.distance(to));
        let [from, to] = [from, to].map(|point| self.view.point(point));
        Mark::Arrow { from, to, width: RADIUS * self.view.scale * 0.2, ink: MARK_INK }
    }
}
