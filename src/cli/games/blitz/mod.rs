//! Blitz's entry in the command line.

mod model;

use anyhow::{Result, bail};

use super::{Entry, Model, ModelOptions};
use crate::cli::look::LookArgs;
use crate::cli::{Output, Status};
use crate::driver::Player;
use crate::files::Input;
use crate::practice::{Scene, SceneOptions};

pub struct Blitz;

impl Entry for Blitz {
    fn player(&self, _look: &LookArgs, _policy: &str) -> Result<Box<dyn Player>> {
        bail!("not built yet")
    }

    fn scene(&self, _options: SceneOptions) -> Result<Box<dyn Scene>> {
        bail!("not built yet")
    }

    fn model(&self, options: &ModelOptions) -> Result<Model> {
        model::model(options)
    }

    fn solve(
        &self,
        _input: Input,
        _args: &crate::cli::solve::Args,
        _out: Output,
    ) -> Result<Status> {
        bail!("not built yet")
    }
}
