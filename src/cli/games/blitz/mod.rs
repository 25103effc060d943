//! Blitz's entry in the command line.

mod model;
mod solve;

use anyhow::{Context, Result, ensure};

use super::{Entry, Model, ModelOptions};
use crate::blitz::{BlitzPlayer, art, policies};
use crate::cli::reader_args::ReaderOptions;
use crate::cli::{self, Output, Status};
use crate::driver::Player;
use crate::files::Input;
use crate::practice::{Scene, SceneOptions};

pub struct Blitz;

impl Entry for Blitz {
    fn player(&self, options: &ReaderOptions, policy: &str) -> Result<Box<dyn Player>> {
        let player =
            BlitzPlayer::new(options.reader(), policy).with_context(|| no_such_policy(policy))?;
        Ok(Box::new(player))
    }

    fn scene(&self, options: SceneOptions) -> Result<Box<dyn Scene>> {
        ensure!(options.level.is_none(), "Blitz has no levels; leave out --level");
        Ok(art::scene(options))
    }

    fn model(&self, options: &ModelOptions) -> Result<Model> {
        model::model(options)
    }

    fn solve(&self, input: Input, args: &cli::solve::Args, out: Output) -> Result<Status> {
        solve::solve(input, args, out)
    }
}

fn no_such_policy(name: &str) -> String {
    format!("Blitz has no policy {name:?}; choose one of {}", policies::NAMES.join(", "))
}
