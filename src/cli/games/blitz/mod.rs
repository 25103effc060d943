//! Blitz's entry in the command line.

mod model;
mod read;
mod solve;

use anyhow::{Context, Result, ensure};

use super::{DEFAULT_POLICY, Entry, MatchUp, Model, ModelOptions};
use crate::blitz::{BlitzPlayer, Goal, art, policies};
use crate::cli::read::ScreenshotReader;
use crate::cli::reader_args::ReaderOptions;
use crate::cli::{self, Output, Status};
use crate::driver::Player;
use crate::files::Input;
use crate::practice::{Scene, SceneOptions};
pub use model::{USUAL_MOST_MOVES, timed_behaviour};

pub struct Blitz;

impl Entry for Blitz {
    fn player(&self, options: &ReaderOptions, policy: &str) -> Result<Box<dyn Player>> {
        check_goal(options, policy)?;
        let player =
            BlitzPlayer::new(options.reader(), policy).with_context(|| no_such_policy(policy))?;
        Ok(Box::new(player.with_goal(options.goal)))
    }

    fn scene(&self, options: SceneOptions) -> Result<Box<dyn Scene>> {
        ensure!(options.level.is_none(), "Blitz has no levels; leave out --level");
        Ok(art::scene(options))
    }

    /// Our own art, under the rules of the edition asked for.
    fn match_up(&self, options: &ModelOptions, scene: SceneOptions) -> Result<MatchUp> {
        let mut practice = art::calibration();
        if !options.reader.editions.is_empty() {
            practice.behaviour = timed_behaviour(&options.reader)?;
        }
        let scene = art::scene_of_edition(scene, model::skewed(practice.behaviour, options)?);
        let reader = ReaderOptions {
            editions: vec![practice],
            goal: options.reader.goal,
            ..Default::default()
        };
        Ok((scene, self.player(&reader, &options.policy)?))
    }

    fn model(&self, options: &ModelOptions) -> Result<Model> {
        model::model(options)
    }

    fn reader<'a>(&self, args: &'a cli::read::Args) -> Result<ScreenshotReader<'a>> {
        read::reader(args)
    }

    fn solve(&self, input: Input, args: &cli::solve::Args, out: Output) -> Result<Status> {
        solve::solve(input, args, out)
    }
}

fn check_goal(options: &ReaderOptions, policy: &str) -> Result<()> {
    let is_heeded = options.goal != Some(Goal::Survive) || policy == DEFAULT_POLICY;
    ensure!(is_heeded, "only the {DEFAULT_POLICY} plays to survive; leave out --goal or --policy");
    Ok(())
}

fn no_such_policy(name: &str) -> String {
    format!("Blitz has no policy {name:?}; choose one of {}", policies::NAMES.join(", "))
}
