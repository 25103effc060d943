//! How a recording says which player made it.

use anyhow::{Context, Result};
use serde::{Deserialize, Deserializer, Serialize};

use crate::blitz::Goal;
use crate::blitz::calibration::Calibration as Edition;
use crate::cli::games::Game;
use crate::cli::reader_args::{ReaderOptions, parse_grid};
use crate::cli::user_calibrations;
use crate::driver::Player;
use crate::vision::Rect;

/// All that it takes to make the same player again, on any machine.
#[derive(Serialize, Deserialize)]
pub struct Recipe {
    pub game: Game,
    pub policy: String,
    #[serde(default, deserialize_with = "checked_grid")]
    pub grid: Option<Rect>,
    pub calibration: Option<Calibration>,
    /// The user's calibrations that were tried with the built-in ones.
    #[serde(default)]
    pub saved: user_calibrations::Texts,
    /// Null for the edition's own. Release 0.1.0 leaves it out, and played for the score.
    #[serde(default = "score")]
    pub goal: Option<Goal>,
}

fn score() -> Option<Goal> {
    Some(Goal::Score)
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Calibration {
    BuiltIn(String),
    /// The text of the user's file, which may since have changed or gone.
    File(String),
}

/// A grid that `--grid` would take.
fn checked_grid<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Rect>, D::Error> {
    let check = |Rect { x, y, width, height }| parse_grid(&format!("{x},{y},{width},{height}"));
    Option::deserialize(source)?.map(check).transpose().map_err(serde::de::Error::custom)
}

impl Recipe {
    pub fn of(game: Game, policy: &str, options: &ReaderOptions) -> Self {
        let built_in = options.editions.first().map(|it| Calibration::BuiltIn(it.full_name()));
        let calibration = options.file_text.clone().map(Calibration::File).or(built_in);
        let (saved, grid, goal) = (options.saved.clone(), options.grid, options.goal);
        Self { game, policy: policy.into(), grid, calibration, saved, goal }
    }

    pub fn player(&self) -> Result<Box<dyn Player>> {
        let editions = self.calibration.as_ref().map(|calibration| match calibration {
            Calibration::BuiltIn(name) => Edition::with_variants(name).with_context(|| {
                format!("the recording names the edition {name:?}, which is not built in; give its file with --calibration")
            }),
            Calibration::File(text) => Ok(vec![text.parse().context("the calibration is not usable")?]),
        });
        let editions = editions.transpose()?.unwrap_or_default();
        // The other games have no goals.
        let goal = self.goal.filter(|_| self.game.has_swaps());
        let (saved, grid) = (self.saved.clone(), self.grid);
        let options = ReaderOptions { editions, saved, grid, file_text: None, goal };
        self.game.entry().player(&options, &self.policy)
    }
}
