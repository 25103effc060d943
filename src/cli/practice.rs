//! The `practice` command.

use std::time::Duration;

use anyhow::Result;
use clap::value_parser;
use serde_json::json;

use super::games::Game;
use super::output::grouped;
use super::{Output, Status};
use crate::practice::{Outcome, Scene, SceneOptions};

/// Open our own game in a window, for a person or the bot
///
/// With --json or --seconds it skips the menus, plays one game or level, prints the result and
/// exits.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    setup: Setup,
}

const EXAMPLES: &str = "\
Examples:
  blitzbot practice                        play Blitz yourself
  blitzbot practice sort --level 30        a hard sorting level
  blitzbot practice --seconds 25 --json &  a short game for `blitzbot play`";

/// Which game to start, and how.
#[derive(Clone, Copy, clap::Args)]
pub struct Setup {
    /// The game to play
    #[arg(value_enum, default_value_t)]
    pub game: Game,
    /// The same seed gives the same game [default: a random one]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// The game clock in Blitz; a time limit in the bubble games
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=3600))]
    pub seconds: Option<u32>,
    /// The width of a cell in pixels; a window too large for the screen shrinks to fit
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(20..=200))]
    pub cell_px: Option<u32>,
    /// The level of Bubble Sorting, from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub level: Option<u32>,
    /// Play no sound
    #[arg(long)]
    pub mute: bool,
}

impl Setup {
    pub fn options(self, skip_menus: bool) -> SceneOptions {
        let Self { seconds, cell_px, level, .. } = self;
        let seed = self.seed.unwrap_or_else(rand::random);
        SceneOptions { seed, seconds, cell_px, level, skip_menus }
    }

    /// What --seconds means to a game with no clock of its own.
    pub fn time_limit(self, scene: &dyn Scene) -> Option<Duration> {
        self.seconds.filter(|_| !scene.is_timed()).map(|n| Duration::from_secs(n.into()))
    }
}

#[cfg(not(feature = "live"))]
pub fn run(_: Args, _: Output) -> Result<Status> {
    anyhow::bail!("this build has no window; install blitzbot with its default features")
}

#[cfg(feature = "live")]
pub fn run(Args { setup }: Args, out: Output) -> Result<Status> {
    use std::ops::ControlFlow;

    /// How long the result of a single game stays on screen, for a person or the bot to see.
    const RESULT_SHOWN: Duration = Duration::from_millis(1500);

    let single = out.json || setup.seconds.is_some();
    let scene = setup.game.entry().scene(setup.options(single))?;
    let limit = setup.time_limit(&*scene);
    let (mut ended, mut frames, mut fps) = (None, 0.0, 0.0);
    let host =
        crate::practice::window::show(scene, setup.mute, setup.cell_px.is_none(), |scene, now| {
            frames += 1.0;
            fps = (frames / now.as_secs_f64() * 10.0).round() / 10.0;
            if scene.is_over() && ended.is_none() {
                report(setup.game, scene.outcome(), Some(fps), out)?;
                ended = Some(now);
            } else if !scene.is_over() && !single {
                ended = None;
            }
            let deadline = ended.filter(|_| single).map(|ended| ended + RESULT_SHOWN).or(limit);
            let is_done = deadline.is_some_and(|deadline| now >= deadline);
            Ok(if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
    let unfinished = host.scene().outcome();
    if ended.is_none() && (single || unfinished.moves > 0) {
        report(setup.game, unfinished, Some(fps), out)?;
    }
    Ok(Status::Done)
}

/// Prints the result of one game, with the frames a second of its window if it had one.
pub fn report(game: Game, outcome: Outcome, fps: Option<f64>, out: Output) -> Result<()> {
    let Outcome { score, moves, refused, won } = outcome;
    let verdict = if won { "Won. " } else { "" };
    let mut fields =
        json!({ "game": game, "score": score, "moves": moves, "refused": refused, "won": won });
    if let Some(fps) = fps {
        fields["fps"] = fps.into();
    }
    out.result(
        &fields,
        format_args!("{verdict}Score {}: {moves} moves, {refused} refused", grouped(score)),
    )
}
