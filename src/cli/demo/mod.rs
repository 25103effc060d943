//! The `demo` command.

mod in_memory;
#[cfg(feature = "live")]
mod on_screen;
mod overlay;

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::practice::Setup;
use super::{Output, Status};
use in_memory::Demo;

/// Watch the bot play our own game
///
/// The game opens in a window, and the bot plays it with your mouse, beside a view of what it
/// sees; Esc stops it. Where it cannot use the mouse, or with --gif, it plays in memory, through the same pixels and drags.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    setup: Setup,
    /// Write the game as a GIF, with the bot's reading and moves drawn over it
    #[arg(long, value_name = "OUT")]
    gif: Option<PathBuf>,
    /// Replace the GIF if it exists
    #[arg(long)]
    force: bool,
    /// Put only these seconds of the game in the GIF
    #[arg(long, value_name = "FROM,TO", requires = "gif", value_parser = parse_clip)]
    clip: Option<Range<Duration>>,
    /// Do not add a game that is played on the screen to `blitzbot history`
    #[arg(long)]
    no_history: bool,
}

const EXAMPLES: &str = "\
Examples:
  blitzbot demo                              a minute of Blitz
  blitzbot demo sort --level 36              the last sorting level
  blitzbot demo --seconds 10 --gif demo.gif  needs no display";

pub fn run(args: Args, out: Output) -> Result<Status> {
    let Args { setup, gif, force, clip, .. } = args;
    if let Some(path) = gif {
        let clip = clip.unwrap_or(Duration::ZERO..Duration::MAX);
        return Demo::new(setup)?.film(&path, force, clip, out);
    }
    #[cfg(feature = "live")]
    match on_screen::usable_desktop() {
        Ok(desktop) => return on_screen::run(setup, args.no_history, desktop, out),
        Err(cause) => super::output::note(format_args!("The demo cannot use the mouse: {cause}")),
    }
    Demo::new(setup)?.unseen(out)
}

pub fn parse_clip(text: &str) -> Result<Range<Duration>, &'static str> {
    let time = |seconds: &str| Duration::try_from_secs_f64(seconds.trim().parse().ok()?).ok();
    let clip = text.split_once(',').and_then(|(from, to)| Some(time(from)?..time(to)?));
    clip.filter(|clip| !clip.is_empty()).ok_or("expected a start and a later end, such as 40,47.5")
}
