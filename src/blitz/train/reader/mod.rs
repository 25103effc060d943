//! Fits a calibration to screenshots.
//!
//! A few screenshots show few pieces in few lights. So their pieces are cut out as [`sprite`]s and
//! [`augment`]ed into many scenes, each with its own backdrop, effects, zoom, tint and compression.

mod augment;
mod contact_sheet;
mod examples;
mod gems;
mod labelled;
mod overlay;
mod pseudo_labels;
mod sprite;
mod synth_specials;

use std::sync::Arc;

use crate::blitz::calibration::Calibration;
use crate::blitz::classifier::cell::exposure_of;
use crate::blitz::classifier::surround::Surround;
use crate::blitz::classifier::{PieceModel, detector, digit, kind};
use crate::blitz::{Behaviour, Colour};
use crate::ml::Network;
use augment::Augmenter;
pub use contact_sheet::{contact_sheet, is_contact_sheet};
use examples::Examples;
pub use labelled::{LabelledBoard, LabelledCell};
pub use pseudo_labels::label_by_colour;

/// Why screenshots make no calibration.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FitError {
    /// Only these colours have a plain gem to learn from.
    #[error("the screenshots show {}, and a calibration needs seven", listed(.0))]
    TooFewColours(Vec<Colour>),
    /// Screenshots without labels have this many common classes.
    #[error("the screenshots show {0} kinds of gem, and a calibration takes seven")]
    TooManyColours(usize),
}

fn listed(colours: &[Colour]) -> String {
    let names: Vec<_> = colours.iter().map(|colour| colour.name()).collect();
    match names.len() {
        0 => "no gems that fall into colours".to_owned(),
        count => format!("{count} colours of gem ({})", names.join(", ")),
    }
}

/// How often the examples are gone through.
const EPOCHS: usize = 12;

impl PieceModel {
    /// Learns the pieces in `boards` and `crops`. `report` is told the steps done and in all.
    pub fn fit(
        boards: &[LabelledBoard],
        crops: &[LabelledCell],
        report: impl Fn(u64, u64) + Sync,
    ) -> Result<Self, FitError> {
        let gems = gems::survey(boards)?;
        let augmenter = Augmenter::new(boards, crops, &gems);
        // Fitting each of the two large networks takes about a quarter as long as the augmentation.
        let scenes = augmenter.scenes_needed() as u64;
        let steps = scenes * 3 / 2;
        let Examples { detections, centred, numbers } =
            Examples::join(augmenter.gather(|done| report(done, steps), Examples::of));
        let ranges = examples::fit_ranges(&centred);
        let detector = Network::fit(&detections, detector::CLASSES, EPOCHS);
        drop(detections);
        report(scenes * 5 / 4, steps);
        let kinds = examples::for_kind(centred, &gems, &detector);
        let (kind, digit) = rayon::join(
            || Network::fit(&kinds, kind::OUTPUTS, 2 * EPOCHS),
            || {
                (!numbers.is_empty())
                    .then(|| Network::fit(&numbers, digit::NUMBERS.len(), 2 * EPOCHS))
            },
        );
        Ok(Self { ranges, gems, detector, kind, digit })
    }
}

impl Calibration {
    /// An edition with pieces of its own, and the surrounds of `boards`.
    pub fn fitted(name: String, model: Arc<PieceModel>, boards: &[LabelledBoard]) -> Self {
        let (behaviour, surrounds) = (Behaviour::default(), surrounds(boards));
        let (variant, gems_of, landmarks, hud) = Default::default();
        Self { name, variant, behaviour, model, gems_of, surrounds, landmarks, hud }
    }
}

/// The surrounds of `boards`, less those that are much like an earlier one.
fn surrounds(boards: &[LabelledBoard]) -> Arc<[Surround]> {
    const ALIKE: f32 = 0.5;
    let mut surrounds: Vec<Surround> = Vec::new();
    for LabelledBoard { frame, grid, .. } in boards {
        let new = Surround::measure(frame, *grid, exposure_of(frame, *grid));
        if surrounds.iter().all(|known| new.distance_to(known) > ALIKE) {
            surrounds.push(new);
        }
    }
    surrounds.into()
}
