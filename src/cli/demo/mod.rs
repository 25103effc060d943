//! The `demo` command.

mod in_memory;
#[cfg(feature = "live")]
mod on_screen;
mod overlay;

use std::path::PathBuf;

use anyhow::Result;

use super::practice::Setup;
use super::{Output, Status};
use in_memory::Demo;

/// Watch the bot play our own game
///
/// The game opens in a window, and the bot plays it with your mouse; Esc stops it. Where it cannot
/// use the mouse, or with --gif, it plays in memory, through the same pixels and drags.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    setup: Setup,
    /// Write the game as a GIF, with the bot's reading and moves drawn over it
    #[arg(long, value_name = "OUT")]
    gif: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  blitzbot demo                              a minute of Blitz
  blitzbot demo sort --level 36              the last sorting level
  blitzbot demo --seconds 10 --gif demo.gif  needs no display";

pub fn run(Args { setup, gif }: Args, out: Output) -> Result<Status> {
    if let Some(path) = gif {
        return Demo::new(setup)?.film(&path, out);
    }
    #[cfg(feature = "live")]
    match super::play::check() {
        Ok(()) => return on_screen::run(setup, out),
        Err(cause) => super::output::note(format_args!("The demo cannot use the mouse: {cause:#}")),
    }
    Demo::new(setup)?.show(out)
}
