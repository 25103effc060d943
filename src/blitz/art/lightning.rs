//! The bolts of the crosshairs and hypercubes that are at work.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use tiny_skia::Pixmap;

use super::bursts::ELECTRIC;
use super::layout::Layout;
use crate::blitz::game::{Flag, Spot, State};
use crate::blitz::{Kind, Piece};
use crate::draw::{Shape, WHITE, solid};

/// How long a bolt keeps its shape.
const TICKS_PER_SHAPE: u32 = 4;
/// How many of the gems next in turn a hypercube reaches for.
const ARCS: usize = 3;
/// The length of a bolt's straight stretches, and how far it strays, in cells.
const STRETCH: f32 = 0.45;
const JITTER: f32 = 0.17;

pub fn draw(canvas: &mut Pixmap, layout: Layout, state: &State) {
    let field = &state.field;
    let mut random = Pcg32::seed_from_u64((state.now / TICKS_PER_SHAPE).into());
    let mut strike = |from, to| bolt(canvas, layout, from, to, &mut random);
    let target_colour = field[Flag::Targeted] - field[Flag::Marked] - field[Flag::SetOff];
    for cell in field[Flag::SetOff] & field[Flag::Targeted] {
        let at = field.spot(cell);
        match field[cell].piece {
            Piece::Gem(_, Kind::Crosshair) => {
                strike(Spot { x: -0.5, ..at }, Spot { x: 7.5, ..at });
                strike(Spot { y: -0.5, ..at }, Spot { y: 7.5, ..at });
            }
            _ => target_colour.into_iter().take(ARCS).for_each(|gem| strike(at, field.spot(gem))),
        }
    }
}

fn bolt(canvas: &mut Pixmap, layout: Layout, from: Spot, to: Spot, random: &mut Pcg32) {
    let (from, to) = (layout.point(from), layout.point(to));
    let stretches = (from.distance(to) / (STRETCH * layout.cell)).ceil();
    let bends = (1..stretches as u32).map(|bend| {
        let mut point = from.toward(to, bend as f32 / stretches);
        point.x += random.random_range(-JITTER..JITTER) * layout.cell;
        point.y += random.random_range(-JITTER..JITTER) * layout.cell;
        point
    });
    Shape::line([from].into_iter().chain(bends).chain([to]))
        .stroke(canvas, layout.cell * 0.2, &solid(ELECTRIC, 0.45))
        .stroke(canvas, layout.cell * 0.06, &solid(WHITE, 1.0));
}
