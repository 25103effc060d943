//! Why a picture whose balls seem to make a puzzle may still show another.

use super::{Rack, Reading, glass};
use crate::sort::puzzle::{Puzzle, USUAL_SPARE_TUBES};
use crate::vision::colour::Pixel;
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
        "{0} balls look alike, which is more than a tube holds; turn off any night light, HDR or \
         colour filter, choose other balls, or type the puzzle"
    )]
    AlikeColours(usize),
    /// The balls in so many tubes are of no whole sets.
    #[error(
        "found {0} tubes, but their balls make no sets that would each fill one; show every ball \
         at rest with nothing over it, or type the puzzle"
    )]
    BrokenSets(usize),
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
    glass::is_upside_down(frame, rack).then_some(Doubt::UpsideDown).or_else(|| {
        may_hide_a_tube(frame, puzzle, rack).then_some(Doubt::HiddenTube(rack.seats.len()))
    })
}

/// No count of balls misses an empty or a finished tube. So a gap in a row must be seen to be bare,
/// as must a place that would centre the row. With fewer spare tubes than usual, so must each end,
/// unless the two ends are alike, as the sides of a panel are.
fn may_hide_a_tube(frame: &Frame, puzzle: &Puzzle, rack: &Rack) -> bool {
    let spare = puzzle.spare_tubes();
    let Some(step) = rack.step(0.5).filter(|_| spare > 0) else { return true };
    let is_lesson = rack.seats.len() - spare <= MOST_COLOURS_OF_A_LESSON;
    let is_suspect = |place: Point| {
        let row = || rack.row(place);
        let is_vacant = row().all(|seat| (seat.x - place.x).abs() > 0.85 * step);
        let is_gap = row().any(|seat| seat.x < place.x) && row().any(|seat| seat.x > place.x);
        let is_in_view = frame.bounds().contains(place);
        let is_cut_off = !is_lesson && !is_in_view;
        is_vacant
            && (is_gap || spare < USUAL_SPARE_TUBES || is_in_view && centres_row(rack, place))
            && (is_cut_off
                || !is_bare(frame, rack, place, step)
                    && (is_gap
                        || centres_row(rack, place)
                        || !mirrors_other_end(frame, rack, place, step)))
    };
    let beside = |seat: &Point| [-step, step].map(|across| Point::new(seat.x + across, seat.y));
    rack.seats.iter().flat_map(beside).any(is_suspect)
}

/// Whether a tube at `place` would give its row the same middle as the other rows.
fn centres_row(rack: &Rack, place: Point) -> bool {
    let others = rack.seats.iter().filter(|seat| (seat.y - place.y).abs() >= rack.pitch);
    let middles = middle(rack.row(place).chain([&place])).zip(middle(others));
    middles.is_some_and(|(a, b)| (a - b).abs() < rack.radius / 2.0)
}

/// Whether only the ground shows where a tube with this seat would stand.
fn is_bare(frame: &Frame, rack: &Rack, seat: Point, step: f32) -> bool {
    let under = |other: &Point| line(frame, Point::new(other.x, other.y + rack.pitch), step);
    let ground = usual(&rack.row(seat).flat_map(under).collect::<Vec<_>>());
    let is_marked =
        |&(edges, ink): &(usize, Pixel)| edges > 0 || contrast(ink, ground) >= FAINTEST_COVER;
    survey(frame, rack, seat, step).filter(is_marked).count() <= MOST_MARKED_LINES
}

/// Whether the place beyond the other end of a row shows the same as this one. A tube would add an
/// edge for each wall at least.
fn mirrors_other_end(frame: &Frame, rack: &Rack, seat: Point, step: f32) -> bool {
    let Some(middle) = middle(rack.row(seat)) else { return false };
    let other = Point::new(2.0 * middle - seat.x, seat.y);
    let lines = survey(frame, rack, seat, step).zip(survey(frame, rack, other, step));
    let unlike =
        lines.filter(|(a, b)| a.0.abs_diff(b.0) > 1 || contrast(a.1, b.1) >= FAINTEST_EDGE);
    frame.bounds().contains(other) && unlike.count() <= MOST_MARKED_LINES
}

/// Halfway between the leftmost and the rightmost seat.
fn middle<'a>(seats: impl Iterator<Item = &'a Point> + Clone) -> Option<f32> {
    let across = seats.map(|seat| seat.x);
    Some(across.clone().reduce(f32::min)?.midpoint(across.reduce(f32::max)?))
}

/// For each line across the place of a tube, how many edges it meets, and its usual colour.
fn survey(
    frame: &Frame,
    rack: &Rack,
    seat: Point,
    step: f32,
) -> impl Iterator<Item = (usize, Pixel)> {
    (0..LINES_PER_BALL * rack.capacity).map(move |index| {
        let y = seat.y - index as f32 / LINES_PER_BALL as f32 * rack.pitch;
        let inks = line(frame, Point::new(seat.x, y), step);
        (edges::crossings(&inks, FAINTEST_EDGE).len(), usual(&inks))
    })
}

fn line(frame: &Frame, middle: Point, step: f32) -> Vec<Pixel> {
    let half = (0.45 * step) as i32;
    (-half..=half).map(|x| ink_at(frame, Point::new(middle.x + x as f32, middle.y))).collect()
}

fn usual(inks: &[Pixel]) -> Pixel {
    medians(inks.iter().map(|ink| ink.map(f32::from))).map(|level| level as u8)
}
