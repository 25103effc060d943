//! Reads what stands in the tubes of a rack, and what hovers over them.

use super::{Rack, Reading, colours};
use crate::sort::puzzle::CAPACITY;
use crate::vision::discs::Disc;
use crate::vision::edges::{contrast, ink_at};
use crate::vision::{Frame, Point};

/// The least contrast of a ball with its tube. A busy background needs the higher ones.
const FAINTEST_BALLS: [u8; 3] = [12, 24, 48];
/// How many places above a full tube a lifted ball may hover.
pub const HIGHEST_LIFT: f32 = 3.0;

/// The puzzle in a rack, if its balls make one.
pub fn read(frame: &Frame, rack: Rack, discs: &[Disc]) -> Option<Reading> {
    let (puzzle, lifted) = FAINTEST_BALLS.into_iter().find_map(|faintest| {
        let stacks = (0..rack.seats.len()).map(|tube| stack(frame, &rack, tube, faintest));
        let stacks: Vec<_> = stacks.collect::<Option<_>>()?;
        if stacks.concat().len() % CAPACITY == 0 {
            return Some((colours::puzzle(frame, &stacks)?, None));
        }
        discs.iter().find_map(|&disc| {
            let tube =
                (0..stacks.len()).find(|&tube| hovers(disc, &rack, tube, stacks[tube].len()))?;
            let mut stacks = stacks.clone();
            stacks[tube].push(Disc { radius: rack.radius, ..disc });
            Some((colours::puzzle(frame, &stacks)?, Some(tube)))
        })
    })?;
    Some(Reading { puzzle, lifted, rack })
}

/// The balls in a tube, unless one has nothing under it.
fn stack(frame: &Frame, rack: &Rack, tube: usize, faintest: u8) -> Option<Vec<Disc>> {
    let mut places = (0..CAPACITY).map(|slot| rack.ball(tube, slot));
    let is_filled = |place: &Disc| prominence(frame, place.centre, rack.pitch) >= faintest;
    let balls = places.by_ref().take_while(is_filled).collect();
    (!places.any(|place| is_filled(&place))).then_some(balls)
}

/// How clearly a ball's outline shows round `centre`, in the fainter of its upper and lower half.
///
/// It is sought towards the corners, clear of walls and neighbours, and along upright lines, which
/// cross none of the reflections in glass.
fn prominence(frame: &Frame, centre: Point, pitch: f32) -> u8 {
    const ACROSS: [f32; 6] = [-0.34, -0.3, -0.26, 0.26, 0.3, 0.34];
    const OUTWARD: [f32; 8] = [0.08, 0.14, 0.2, 0.26, 0.32, 0.38, 0.44, 0.5];
    let half = |down: f32| {
        let mut steps = ACROSS.map(|x| {
            let line = OUTWARD.map(|y| {
                ink_at(frame, Point::new(centre.x + x * pitch, centre.y + down * y * pitch))
            });
            line.windows(3).map(|inks| contrast(inks[0], inks[2])).fold(0, u8::max)
        });
        *steps.select_nth_unstable(ACROSS.len() / 2).1
    };
    half(-1.0).min(half(1.0))
}

/// Whether `disc` could be a ball lifted from a tube that has `balls` left.
fn hovers(disc: Disc, rack: &Rack, tube: usize, balls: usize) -> bool {
    let seat = rack.seats[tube];
    let place = (seat.y - disc.centre.y) / rack.pitch;
    balls < CAPACITY
        && (balls as f32..CAPACITY as f32 + HIGHEST_LIFT).contains(&place)
        && (seat.x - disc.centre.x).abs() < rack.radius / 3.0
        && (disc.radius - rack.radius).abs() < rack.radius / 4.0
}
