//! Turns scenes into what each network learns from.

use rand::prelude::*;
use rand_pcg::Pcg64Mcg;

use super::augment::{Augmented, Placed};
use crate::blitz::classifier::cell::{exposure_of, square_at};
use crate::blitz::classifier::colour_range::{self, ColourRange};
use crate::blitz::classifier::detector::{self, Detection, DetectorNetwork, OFFSET_UNIT};
use crate::blitz::classifier::digit;
use crate::blitz::classifier::kind::{self, PlainGem};
use crate::blitz::{Colour, Piece};
use crate::ml::Example;
use crate::vision::patch::Patch;
use crate::vision::{Exposure, Rect};

/// How far off centre, in cells, the detector must still find a piece.
const FURTHEST: f32 = 0.3;
/// How far off centre a piece is when it belongs to no cell.
const ASTRAY: std::ops::Range<f32> = 0.42..0.58;

/// What the three networks learn from.
#[derive(Default)]
pub struct Examples {
    pub detections: Vec<Example<{ detector::FEATURES }>>,
    /// Cells for the kind network, whose features must wait until the detector has been fitted.
    pub centred: Vec<(Patch, Piece)>,
    pub numbers: Vec<Example<{ digit::FEATURES }>>,
}

impl Examples {
    /// Each piece seen about in place, off centre, and now and then from between two cells.
    pub fn of(scene: &Augmented, rng: &mut Pcg64Mcg) -> Self {
        let (frame, exposure) = (&scene.frame, misjudged_exposure(scene, rng));
        let mut examples = Self::default();
        for placed in &scene.placed {
            let near = Sample::near(placed, rng);
            let patch = Patch::sample(frame, near.square(scene, placed), exposure);
            examples.detections.extend(near.detector(&patch, placed));
            examples.centred.push((patch, near.piece));
            if let Some(class) = digit::class_of(near.piece) {
                let features = digit::features(frame, near.square(scene, placed), exposure);
                examples.numbers.push(Example { features, class, values: None });
            }
            if let Some(far) = Sample::far(placed, rng) {
                let patch = Patch::sample(frame, far.square(scene, placed), exposure);
                examples.detections.extend(far.detector(&patch, placed));
                if far.piece == Piece::Moving && rng.random_bool(0.3) {
                    examples.centred.push((patch, far.piece));
                }
            }
        }
        examples
    }

    pub fn join(parts: Vec<Self>) -> Self {
        let mut all = Self::default();
        for Self { detections, centred, numbers } in parts {
            all.detections.extend(detections);
            all.centred.extend(centred);
            all.numbers.extend(numbers);
        }
        all
    }
}

pub fn fit_ranges(centred: &[(Patch, Piece)]) -> [ColourRange; 7] {
    colour_range::fit(&Colour::ALL.map(|colour| {
        let gems = centred.iter().filter(|(_, piece)| piece.colour() == Some(colour));
        gems.map(|(patch, _)| colour_range::measure_face(patch)).collect()
    }))
}

/// A cell that holds no gem is compared with the gem that the detector takes it for, as in reading.
pub fn for_kind(
    centred: Vec<(Patch, Piece)>,
    gems: &[PlainGem; 7],
    detector: &DetectorNetwork,
) -> Vec<Example<{ kind::FEATURES }>> {
    let example = |(patch, piece): (Patch, Piece)| {
        let colour = piece.colour().unwrap_or_else(|| Detection::at(&patch, detector).colour);
        let features = kind::features(&gems[colour as usize].differences(&patch), colour);
        Some(Example { features, class: kind::class_of(piece)?, values: None })
    };
    centred.into_iter().filter_map(example).collect()
}

/// A board's exposure depends a little on which gems it holds, and a board may dim once found.
fn misjudged_exposure(scene: &Augmented, rng: &mut Pcg64Mcg) -> Exposure {
    let dimming = if rng.random_bool(0.1) { rng.random_range(1.0..1.4) } else { 1.0 };
    exposure_of(&scene.frame, scene.grid)
        .scaled([(); 3].map(|()| dimming * rng.random_range(0.97..1.03)))
}

/// A look at a piece that lies `offset` from the centre, and what should be seen.
#[derive(Clone, Copy)]
struct Sample {
    offset: [f32; 2],
    piece: Piece,
}

impl Sample {
    fn near(placed: &Placed, rng: &mut Pcg64Mcg) -> Self {
        let offset =
            [(); 2].map(|()| rng.random_range(-0.03..0.03) + rng.random_range(-0.03..0.03));
        Self { offset, piece: placed.piece }
    }

    /// Mostly above or below, as gems mostly fall. `None` where the truth would be in doubt.
    fn far(placed: &Placed, rng: &mut Pcg64Mcg) -> Option<Self> {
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

    fn detector(self, patch: &Patch, placed: &Placed) -> Option<Example<{ detector::FEATURES }>> {
        let is_measurable = placed.centred && !matches!(self.piece, Piece::Moving | Piece::Empty);
        Some(Example {
            features: detector::features(patch),
            class: detector::class_of(self.piece)?,
            values: is_measurable.then_some(self.offset.map(|offset| offset / OFFSET_UNIT)),
        })
    }

    fn square(self, scene: &Augmented, placed: &Placed) -> Rect {
        square_at(scene.grid, placed.x - self.offset[0], placed.y - self.offset[1])
    }
}
