//! Sort's entry in the command line.

use anyhow::{Result, bail};

use super::{Entry, Model, ModelOptions};
use crate::cli::look::LookArgs;
use crate::cli::{Output, Status};
use crate::driver::Player;
use crate::files::Input;
use crate::practice::{Scene, SceneOptions};

pub struct Sort;

impl Entry for Sort {
    fn player(&self, _look: &LookArgs, _policy: &str) -> Result<Box<dyn Player>> {
        bail!("not built yet")
    }

    fn scene(&self, _options: SceneOptions) -> Result<Box<dyn Scene>> {
        bail!("not built yet")
    }

    fn model(&self, _options: &ModelOptions) -> Result<Model> {
        bail!("not built yet")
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
