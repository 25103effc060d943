//! Fits a calibration to screenshots.
//!
//! A few screenshots show few pieces in few lights. So their pieces are cut out as [`sprite`]s and
//! staged anew in many [`scene`]s, each with its own backdrop, effects, zoom, tint and compression.

mod examples;
mod gems;
mod guess;
mod lesson;
mod overlay;
mod portrait;
mod scene;
mod sprite;

use std::sync::Arc;

use super::Calibration;
use super::Looks;
use crate::blitz::reader::eye::exposure_of;
use crate::blitz::reader::setting::{self, Setting};
use crate::blitz::reader::{digit, glance, scrutiny};
use crate::blitz::{Behaviour, Colour};
use crate::vision::network::Network;
pub use guess::label_by_colour;
pub use lesson::{Crop, Lesson};
pub use portrait::portrait;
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
        // Staging the scenes for a network and fitting it take about as long as each other.
        let scenes = studio.scenes_needed() as u64;
        let step = |stage: u64| {
            let report = &report;
            move |done: u64| report(stage * scenes + done, 4 * scenes)
        };

        let first = studio.gather(0, step(0), examples::for_glance);
        let glance = Network::fit(&first, glance::RIVALS, PASSES);
        drop(first);
        let closer =
            studio.gather(1, step(2), |scene, rng| examples::for_kind(scene, &gems, &glance, rng));
        let (closer, numbers): (Vec<_>, Vec<_>) = closer.into_iter().unzip();
        let numbers: Vec<_> = numbers.into_iter().flatten().collect();
        let (kind, digit) = rayon::join(
            || Network::fit(&closer, scrutiny::ANSWERS, PASSES),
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
    const ALIKE: f32 = 0.25;
    let mut settings: Vec<Setting> = Vec::new();
    for Lesson { frame, grid, .. } in lessons {
        let new = setting::measure(frame, *grid, exposure_of(frame, *grid));
        if settings.iter().all(|known| setting::distance(&new, known) > ALIKE) {
            settings.push(new.map(|colour| colour.map(hundredths)));
        }
    }
    settings.into()
}

/// A number as it will be printed, so that a file reads just as the calibration that wrote it.
fn hundredths(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}
