//! Why a picture whose balls seem to make a puzzle may still show another.

use super::{Rack, Reading, glass};
use crate::sort::colour::Colour;
use crate::sort::puzzle::{CAPACITY, Puzzle, USUAL_SPARE_TUBES};
use crate::vision::edges::{self, contrast, ink_at};
use crate::vision::stats::medians;
use crate::vision::{Frame, Point};

/// The least contrast of an edge where no tube was found, and of a plain cover with the ground.
const FAINTEST_EDGE: u8 = 20;
const FAINTEST_COVER: u8 = 40;
/// Lines drawn across such a place for each ball, and how many of all may meet something.
const LINES_PER_BALL: usize = 4;
const MOST_MARKED_LINES: usize = 3;
/// First levels have so few colours, and then often one spare tube.
const MOST_COLOURS_OF_A_LESSON: usize = 2;

/// A reason to give no answer for a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Doubt {
    /// Two colours were taken for one.
    #[error(
        "{0} balls look alike, where a colour has {CAPACITY}; turn off any night light, HDR or \
         colour filter, choose plain balls, or type the puzzle"
    )]
    AlikeColours(usize),
    /// The tubes reach further below their balls than above.
    #[error("the tubes seem to be upside down; turn the picture over, or type the puzzle")]
    UpsideDown,
    /// There is a place for one more than these.
    #[error(
        "found {0} tubes, and another may be covered or cut off; show them all with some room \
         around them, or type the puzzle"
    )]
    HiddenTube(usize),
}

/// What is doubtful about a reading, if anything.
pub fn about(frame: &Frame, Reading { puzzle, rack, .. }: &Reading) -> Option<Doubt> {
    about_colours(puzzle)
        .or_else(|| glass::is_upside_down(frame, rack).then_some(Doubt::UpsideDown))
        .or_else(|| {
            may_hide_a_tube(frame, puzzle, rack).then_some(Doubt::HiddenTube(rack.seats.len()))
        })
}

/// Each colour fills one tube.
pub fn about_colours(puzzle: &Puzzle) -> Option<Doubt> {
    let balls = || puzzle.tubes().iter().flat_map(|tube| tube.balls());
    let most = Colour::all().map(|colour| balls().filter(|&ball| ball == colour).count()).max()?;
    (most > CAPACITY).then_some(Doubt::AlikeColours(most))
}

/// No count of balls misses an empty or a finished tube. So a gap in a row must be seen to be bare,
/// as must a place that would centre the row. With fewer spare tubes than usual, so must each end.
fn may_hide_a_tube(frame: &Frame, puzzle: &Puzzle, rack: &Rack) -> bool {
    let spare = puzzle.spare_tubes();
    let Some(step) = rack.step(0.5).filter(|_| spare > 0) else { return true };
    let is_lesson = rack.seats.len() - spare <= MOST_COLOURS_OF_A_LESSON;
    let is_suspect = |place: Point| {
        let row = || rack.seats.iter().filter(|seat| (seat.y - place.y).abs() < rack.pitch);
        let is_vacant = row().all(|seat| (seat.x - place.x).abs() > 0.85 * step);
        let is_gap = row().any(|seat| seat.x < place.x) && row().any(|seat| seat.x > place.x);
        let is_in_view = frame.bounds().contains(place);
        let is_cut_off = !is_lesson && !is_in_view;
        is_vacant
            && (is_gap || spare < USUAL_SPARE_TUBES || is_in_view && centres_row(rack, place))
            && (is_cut_off || !is_bare(frame, rack, place, step))
    };
    let beside = |seat: &Point| [-step, step].map(|across| Point::new(seat.x + across, seat.y));
    rack.seats.iter().flat_map(beside).any(is_suspect)
}

/// Whether a tube at `place` would give its row the same middle as the other rows.
fn centres_row(rack: &Rack, place: Point) -> bool {
    let seats = rack.seats.iter().copied().chain([place]);
    let (row, others): (Vec<_>, _) = seats.partition(|seat| (seat.y - place.y).abs() < rack.pitch);
    let middle = |seats: &[Point]| {
        let across = || seats.iter().map(|seat| seat.x);
        Some(across().reduce(f32::min)?.midpoint(across().reduce(f32::max)?))
    };
    middle(&row).zip(middle(&others)).is_some_and(|(a, b)| (a - b).abs() < rack.radius / 2.0)
}

/// Whether only the ground shows where a tube with this seat would stand.
fn is_bare(frame: &Frame, rack: &Rack, seat: Point, step: f32) -> bool {
    let line = |middle: f32, y: f32| {
        let half = (0.45 * step) as i32;
        (-half..=half).map(move |x| ink_at(frame, Point::new(middle + x as f32, y)))
    };
    let usual = |inks: &[[u8; 3]]| {
        medians(inks.iter().map(|ink| ink.map(f32::from))).map(|level| level as u8)
    };
    let row = rack.seats.iter().filter(|other| (other.y - seat.y).abs() < rack.pitch);
    let under_row: Vec<_> = row.flat_map(|other| line(other.x, other.y + rack.pitch)).collect();
    let ground = usual(&under_row);
    let is_marked = |index: &usize| {
        let y = seat.y - *index as f32 / LINES_PER_BALL as f32 * rack.pitch;
        let inks: Vec<_> = line(seat.x, y).collect();
        !edges::crossings(&inks, FAINTEST_EDGE).is_empty()
            || contrast(usual(&inks), ground) >= FAINTEST_COVER
    };
    (0..LINES_PER_BALL * CAPACITY).filter(is_marked).count() <= MOST_MARKED_LINES
}
