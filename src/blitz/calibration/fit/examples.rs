//! Turns scenes into what each network learns from.

use rand::prelude::*;

use super::scene::{Dice, Placed, Scene};
use crate::blitz::reader::digit;
use crate::blitz::reader::eye::{exposure_of, square_at};
use crate::blitz::reader::glance::{self, Glance, GlanceNetwork, OFFSET_UNIT};
use crate::blitz::reader::scrutiny::{self, PlainGem};
use crate::blitz::{Kind, Piece};
use crate::vision::network::Example;
use crate::vision::patch::Patch;
use crate::vision::{Exposure, Rect};

/// How far off centre, in cells, a glance must still find a piece.
const FURTHEST: f32 = 0.3;
/// How far off centre a piece is when it belongs to no cell.
const ASTRAY: std::ops::Range<f32> = 0.42..0.58;

/// Each piece seen about in place, off centre, and now and then from between two cells.
pub fn for_glance(scene: &Scene, rng: &mut Dice) -> Vec<Example<{ glance::FEATURES }>> {
    let exposure = misjudged_exposure(scene, rng);
    let mut examples = Vec::new();
    for placed in &scene.placed {
        let near = View::near(placed, rng);
        for view in [Some(near), View::far(placed, rng)].into_iter().flatten() {
            let Some(class) = glance::class_of(view.piece) else { continue };
            let is_measurable =
                placed.centred && !matches!(view.piece, Piece::Moving | Piece::Empty);
            examples.push(Example {
                features: glance::features(&Patch::sample(
                    &scene.frame,
                    view.square(scene, placed),
                    exposure,
                )),
                class,
                values: is_measurable.then_some(view.offset.map(|offset| offset / OFFSET_UNIT)),
            });
        }
    }
    examples
}

/// A closer look at each piece, and at the number of each multiplier.
pub fn for_kind(
    scene: &Scene,
    gems: &[PlainGem; 7],
    glance: &GlanceNetwork,
    rng: &mut Dice,
) -> Vec<(Example<{ scrutiny::FEATURES }>, Option<Example<{ digit::FEATURES }>>)> {
    let exposure = misjudged_exposure(scene, rng);
    let example = |placed: &Placed| {
        let astray = View::far(placed, rng)
            .filter(|view| view.piece == Piece::Moving && rng.random_bool(0.3));
        let view = astray.unwrap_or_else(|| View::near(placed, rng));
        let square = view.square(scene, placed);
        let patch = Patch::sample(&scene.frame, square, exposure);
        let colour = view.piece.colour().unwrap_or_else(|| Glance::at(&patch, glance).colour);
        let features = scrutiny::features(&gems[colour as usize].differences(&patch), colour);
        let number = digit::NUMBERS
            .iter()
            .position(|&n| view.piece.kind() == Some(Kind::Multiplier(Some(n))));
        let number = number.map(|class| Example {
            features: digit::features(&scene.frame, square, exposure),
            class,
            values: None,
        });
        Some((Example { features, class: scrutiny::class_of(view.piece)?, values: None }, number))
    };
    scene.placed.iter().filter_map(example).collect()
}

/// A board's exposure depends a little on which gems it holds, and a board may dim once found.
fn misjudged_exposure(scene: &Scene, rng: &mut Dice) -> Exposure {
    let dimming = if rng.random_bool(0.1) { rng.random_range(1.0..1.4) } else { 1.0 };
    exposure_of(&scene.frame, scene.grid)
        .scaled([(); 3].map(|()| dimming * rng.random_range(0.97..1.03)))
}

/// A look at a piece that lies `offset` from the centre, and what should be seen.
#[derive(Clone, Copy)]
struct View {
    offset: [f32; 2],
    piece: Piece,
}

impl View {
    fn near(placed: &Placed, rng: &mut Dice) -> Self {
        let offset =
            [(); 2].map(|()| rng.random_range(-0.03..0.03) + rng.random_range(-0.03..0.03));
        Self { offset, piece: placed.piece }
    }

    /// Mostly above or below, as gems mostly fall. `None` where the truth would be in doubt.
    fn far(placed: &Placed, rng: &mut Dice) -> Option<Self> {
        if !placed.centred || placed.piece == Piece::Moving {
            return None;
        }
        let (along, piece) = match rng.random_bool(0.2) {
            true => {
                (rng.random_range(ASTRAY) * if rng.random() { 1.0 } else { -1.0 }, Piece::Moving)
            }
            false => (rng.random_range(-FURTHEST..FURTHEST), placed.piece),
        };
        let aside = rng.random_range(-1.0..1.0f32).powi(3) * FURTHEST / 2.0;
        Some(Self {
            offset: if rng.random_bool(0.7) { [aside, along] } else { [along, aside] },
            piece,
        })
    }

    fn square(self, scene: &Scene, placed: &Placed) -> Rect {
        square_at(scene.grid, placed.x - self.offset[0], placed.y - self.offset[1])
    }
}
