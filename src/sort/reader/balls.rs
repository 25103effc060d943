//! Reads what stands in the tubes of a rack, and what hovers over them.

use super::sets::{self, Mismatch};
use super::{Doubt, Rack, Reading, colours, looks};
use crate::sort::colour::Colour;
use crate::sort::puzzle::{CAPACITIES, Puzzle};
use crate::vision::discs::Disc;
use crate::vision::edges::{contrast, ink_at};
use crate::vision::{Frame, Point};

/// The least contrast of a ball with its tube. A busy background needs the higher ones.
const FAINTEST_BALLS: [u8; 4] = [12, 24, 48, 80];
/// With so much it is a ball even if its face is like the background.
const CLEAR_BALL: u8 = 48;
/// How many places above a full tube a lifted ball may hover.
pub const HIGHEST_LIFT: f32 = 3.0;
/// How many discs are tried as that ball.
const MOST_HOVERING: usize = 6;
/// A tube's height only suggests its capacity. These are added to that, in the order of trial.
const CAPACITY_ERRORS: [isize; 4] = [0, -1, 1, -2];

/// The puzzle in a rack, or why its balls make none.
pub fn read(frame: &Frame, rack: &Rack, discs: &[Disc]) -> Result<Reading, Doubt> {
    let mut doubt = Doubt::BrokenSets(rack.seats.len());
    let capacities = CAPACITY_ERRORS.map(|error| rack.capacity.saturating_add_signed(error));
    let racks = capacities
        .into_iter()
        .filter(|it| CAPACITIES.contains(it))
        .map(|capacity| Rack { capacity, ..rack.clone() });
    let ways: Vec<_> = racks
        .flat_map(|rack| fillings(frame, rack, discs))
        .filter(|way| !way.is_refuted(frame))
        .collect();
    // Aligning the balls takes long, so only the likeliest way gets that, and last.
    let glances = ways.iter().map(|way| (way, false));
    for (way, is_aligned) in glances.chain(ways.first().map(|way| (way, true))) {
        let (balls, capacity) = (way.stacks.concat(), way.rack.capacity);
        let looks = match is_aligned {
            true => looks::aligned(frame, &balls, capacity - 1),
            false => looks::at_a_glance(frame, &balls),
        };
        match sets::of(&looks, capacity) {
            Ok(sets) => return Ok(way.reading(colours::named(frame, &balls, &sets))),
            Err(Mismatch::Alike(count)) if capacity == rack.capacity => {
                doubt = Doubt::AlikeColours(count)
            }
            Err(_) => {}
        }
    }
    Err(doubt)
}

/// One way to see the balls of a rack.
#[derive(PartialEq)]
struct Filling {
    rack: Rack,
    /// A lifted ball counts as the top of its tube.
    stacks: Vec<Vec<Disc>>,
    lifted: Option<usize>,
}

impl Filling {
    /// Whether a ball was left out, under a tube that was taken to be full or on it; or whether a
    /// faint one is only the grain of the background.
    fn is_refuted(&self, frame: &Frame) -> bool {
        let Self { rack, stacks, lifted } = self;
        let (full, roomy): (Vec<_>, Vec<_>) =
            (0..stacks.len()).partition(|&tube| stacks[tube].len() == rack.capacity);
        let Some(bare) = roomy.first().map(|&tube| rack.ball(tube, rack.capacity - 1)) else {
            return false;
        };
        let beyond = full.into_iter().filter(|&tube| *lifted != Some(tube)).flat_map(|tube| {
            let (above, Point { x, y }) = (rack.ball(tube, rack.capacity), rack.seats[tube]);
            [above, Disc { centre: Point::new(x, y + rack.pitch), ..above }]
        });
        let balls = stacks.concat();
        let mut faint =
            balls.iter().filter(|ball| prominence(frame, ball.centre, rack.pitch) < CLEAR_BALL);
        faint.any(|&ball| looks::are_alike(frame, ball, bare))
            || looks::any_is_a_ball(frame, beyond, &balls, bare)
    }

    fn reading(&self, colours: Vec<Colour>) -> Reading {
        let mut colours = colours.into_iter();
        let tubes = self.stacks.iter().map(|stack| colours.by_ref().take(stack.len()).collect());
        let puzzle = Puzzle { tubes: tubes.collect(), capacity: self.rack.capacity };
        Reading { puzzle, lifted: self.lifted, rack: self.rack.clone() }
    }
}

/// The ways that give as many balls as would make whole sets.
fn fillings(frame: &Frame, rack: Rack, discs: &[Disc]) -> Vec<Filling> {
    let filling = |stacks, lifted| Filling { rack: rack.clone(), stacks, lifted };
    let mut fillings = Vec::new();
    for faintest in FAINTEST_BALLS {
        let stacks = (0..rack.seats.len()).map(|tube| stack(frame, &rack, tube, faintest));
        let Some(stacks) = stacks.collect::<Option<Vec<_>>>() else { continue };
        let with_lifted = |&disc: &Disc| {
            let tube =
                (0..stacks.len()).find(|&tube| hovers(disc, &rack, tube, stacks[tube].len()))?;
            let mut stacks = stacks.clone();
            stacks[tube].push(Disc { radius: rack.radius, ..disc });
            Some(filling(stacks, Some(tube)))
        };
        let balls: usize = stacks.iter().map(Vec::len).sum();
        if (balls + 1).is_multiple_of(rack.capacity) {
            fillings.extend(discs.iter().filter_map(with_lifted).take(MOST_HOVERING));
        } else if balls.is_multiple_of(rack.capacity) {
            fillings.push(filling(stacks, None));
        }
    }
    fillings.dedup();
    fillings
}

/// The balls in a tube, unless one has nothing under it.
fn stack(frame: &Frame, rack: &Rack, tube: usize, faintest: u8) -> Option<Vec<Disc>> {
    let mut places = (0..rack.capacity).map(|slot| rack.ball(tube, slot));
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

/// Whether `disc` could be a ball lifted from a tube that has `balls` left. In the row above,
/// it is in a tube of its own.
fn hovers(disc: Disc, rack: &Rack, tube: usize, balls: usize) -> bool {
    let seat = rack.seats[tube];
    let place = (seat.y - disc.centre.y) / rack.pitch;
    balls < rack.capacity
        && (balls as f32..rack.capacity as f32 + HIGHEST_LIFT).contains(&place)
        && (seat.x - disc.centre.x).abs() < rack.radius / 3.0
        && (disc.radius - rack.radius).abs() < rack.radius / 4.0
        && (0..rack.seats.len())
            .all(|other| other == tube || !rack.tube(other).contains(disc.centre))
}
