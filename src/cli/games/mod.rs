//! The one place that lists the games.

pub mod blitz;
mod intake;
mod match3;
#[cfg(test)]
mod pixel_tests;
mod shooter;
mod sort;

use std::time::Duration;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::read::{self, ScreenshotReader};
use super::reader_args::ReaderOptions;
use super::{Output, Status, solve};
use crate::driver::Player;
use crate::files::Input;
use crate::practice::{Outcome, Scene, SceneOptions};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    clap::ValueEnum,
    Serialize,
    Deserialize,
    strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Game {
    /// Bejeweled Blitz
    #[default]
    Blitz,
    /// Any other game in which neighbours are swapped to line up three
    Match3,
    /// Bubble Shooter
    Shooter,
    /// Bubble Sorting
    Sort,
}

impl Game {
    /// Whether its moves are swaps, which have a gesture and a goal.
    pub fn has_swaps(self) -> bool {
        matches!(self, Self::Blitz | Self::Match3)
    }

    pub fn entry(self) -> &'static dyn Entry {
        match self {
            Self::Blitz => &blitz::Blitz,
            Self::Match3 => &match3::Match3,
            Self::Shooter => &shooter::Shooter,
            Self::Sort => &sort::Sort,
        }
    }
}

/// The policy of every game, unless another is named.
pub const DEFAULT_POLICY: &str = "planner";

/// What the commands need from a game. Each method refuses options that mean nothing to it.
pub trait Entry: Sync {
    /// The bot that plays it through pixels.
    fn player(&self, options: &ReaderOptions, policy: &str) -> Result<Box<dyn Player>>;

    /// Our own version of it, for a window.
    fn scene(&self, options: SceneOptions) -> Result<Box<dyn Scene>>;

    /// Those two, for a simulation through pixels.
    fn match_up(&self, options: &ModelOptions, scene: SceneOptions) -> Result<MatchUp> {
        Ok((self.scene(scene)?, self.player(&options.reader, &options.policy)?))
    }

    /// The bot against the bare rules.
    fn model(&self, options: &ModelOptions) -> Result<Model>;

    /// What `read` does with each screenshot.
    fn reader<'a>(&self, _: &'a read::Args) -> Result<ScreenshotReader<'a>> {
        bail!("this game has no reading apart from its moves; `blitzbot solve` prints both")
    }

    fn solve(&self, input: Input, args: &solve::Args, out: Output) -> Result<Status>;
}

pub type MatchUp = (Box<dyn Scene>, Box<dyn Player>);

/// Plays the whole game that a seed fixes.
pub type Model = Box<dyn Fn(u64) -> Outcome + Sync>;

pub struct ModelOptions {
    pub policy: String,
    pub interval: Duration,
    pub latency: Duration,
    /// The search budget, where the game's default is not wanted.
    pub samples: Option<u32>,
    /// Where a game with no clock is cut short, if not at the usual length.
    pub most_moves: Option<u32>,
    /// A timing of the game, and the factor by which it differs from what the bot is told.
    pub skew: Option<(String, f64)>,
    pub reader: ReaderOptions,
}
