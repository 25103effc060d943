//! How a recording says which player made it.

use std::fs;
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::cli::games::Game;
use crate::cli::look::LookArgs;
use crate::driver::Player;
use crate::files;
use crate::vision::Rect;

/// All that it takes to make the same player again, on any machine.
#[derive(Serialize, Deserialize)]
pub struct Recipe {
    pub game: Game,
    pub policy: String,
    pub grid: Option<Rect>,
    pub calibration: Option<Calibration>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Calibration {
    BuiltIn(String),
    /// The text of the user's file, which may since have changed or gone.
    File(String),
}

impl Recipe {
    pub fn of(game: Game, policy: &str, look: &LookArgs) -> Result<Self> {
        let calibration = look.calibration.as_deref().map(|name| match Path::new(name) {
            path if path.is_file() => files::read_text(path).map(Calibration::File),
            _ => Ok(Calibration::BuiltIn(name.into())),
        });
        let (policy, calibration) = (policy.into(), calibration.transpose()?);
        Ok(Self { game, policy, grid: look.grid, calibration })
    }

    pub fn player(&self) -> Result<Box<dyn Player>> {
        let make = |calibration| {
            self.game.entry().player(&LookArgs { calibration, grid: self.grid }, &self.policy)
        };
        match &self.calibration {
            None => make(None),
            Some(Calibration::BuiltIn(name)) => make(Some(name.clone())),
            Some(Calibration::File(text)) => {
                let folder = tempfile::tempdir()?;
                let path = folder.path().join("recorded.toml");
                fs::write(&path, text)?;
                make(Some(path.to_string_lossy().into_owned()))
            }
        }
    }
}
