//! Fits a calibration to screenshots.
//!
//! A few screenshots show few pieces in few lights. So their pieces are cut out as [`sprite`]s and
//! staged anew in many [`scene`]s, each with its own backdrop, effects, zoom, tint and compression.

mod brush;
mod costume;
mod examples;
mod gems;
mod grid;
mod guess;
mod lesson;
mod overlay;
mod portrait;
mod scene;
mod sprite;

use std::sync::Arc;

use super::{Calibration, Looks};
use crate::blitz::reader::eye::exposure_of;
use crate::blitz::reader::setting::Setting;
use crate::blitz::reader::{digit, glance, scrutiny};
use crate::blitz::{Behaviour, Colour};
use crate::vision::network::Network;
use examples::Examples;
pub use grid::find_grid;
pub use guess::label_by_colour;
pub use lesson::{Crop, Lesson};
pub use portrait::{is_portrait, portrait};
use scene::Studio;

/// Why screenshots make no calibration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FitError {
    /// Some colour has no plain gem to learn from.
    #[error("no screenshot shows a plain {} gem; add one that does", .0.name())]
    Missing(Colour),
    /// The gems of screenshots without labels do not fall into seven looks.
    #[error(
        "the gems do not fall into seven colours; put a label (NAME.board) beside a screenshot"
    )]
    NotSevenColours,
}

/// How often the examples are gone through.
const PASSES: usize = 12;

impl Looks {
    /// Learns the pieces in `lessons` and `crops`. `report` is told the steps done and in all.
    pub fn fit(
        lessons: &[Lesson],
        crops: &[Crop],
        report: impl Fn(u64, u64) + Sync,
    ) -> Result<Self, FitError> {
        let gems = gems::survey(lessons)?;
        let studio = Studio::new(lessons, crops, &gems);
        // Fitting each of the two large networks takes about a quarter as long as the staging.
        let scenes = studio.scenes_needed() as u64;
        let steps = scenes * 3 / 2;
        let Examples { glances, close_ups, numbers } =
            Examples::join(studio.gather(|done| report(done, steps), Examples::of));
        let glance = Network::fit(&glances, glance::RIVALS, PASSES);
        drop(glances);
        report(scenes * 5 / 4, steps);
        let kinds = examples::for_kind(close_ups, &gems, &glance);
        let (kind, digit) = rayon::join(
            || Network::fit(&kinds, scrutiny::ANSWERS, 2 * PASSES),
            || {
                (!numbers.is_empty())
                    .then(|| Network::fit(&numbers, digit::NUMBERS.len(), 2 * PASSES))
            },
        );
        Ok(Self { gems, glance, kind, digit })
    }
}

impl Calibration {
    /// An edition with pieces of its own, seen in the settings of `lessons`.
    pub fn with_looks(
        name: String,
        behaviour: Behaviour,
        looks: Looks,
        lessons: &[Lesson],
    ) -> Self {
        Self { name, behaviour, looks: Arc::new(looks), gems_of: None, settings: settings(lessons) }
    }

    /// An edition with the pieces of a built-in one, seen in the settings of `lessons`.
    pub fn with_gems_of(
        name: String,
        behaviour: Behaviour,
        other: Self,
        lessons: &[Lesson],
    ) -> Self {
        Self {
            name,
            behaviour,
            looks: other.looks,
            gems_of: Some(other.name),
            settings: settings(lessons),
        }
    }
}

/// The settings of `lessons`, less those that are much like an earlier one.
fn settings(lessons: &[Lesson]) -> Arc<[Setting]> {
    const ALIKE: f32 = 0.5;
    let mut settings: Vec<Setting> = Vec::new();
    for Lesson { frame, grid, .. } in lessons {
        let new = Setting::measure(frame, *grid, exposure_of(frame, *grid));
        if settings.iter().all(|known| new.distance_to(known) > ALIKE) {
            settings.push(new);
        }
    }
    settings.into()
}
