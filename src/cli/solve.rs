//! The `solve` command.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;

use super::games::Game;
use super::look::LookArgs;
use super::{Output, Status};
use crate::files;

/// Rank the moves of a screenshot or a typed board
#[derive(clap::Args)]
#[command(after_help = "Examples:
  blitzbot solve screenshot.png --top 3 --annotate best.png
  blitzbot solve puzzle.tubes --game sort")]
pub struct Args {
    /// A screenshot or a text file; - is standard input
    pub file: PathBuf,
    /// The game that it shows [default: blitz, unless FILE ends in .shooter or .tubes]
    #[arg(long, value_enum)]
    game: Option<Game>,
    /// List only the best N moves
    #[arg(long, value_name = "N")]
    pub top: Option<NonZeroUsize>,
    /// Save the picture with the reading and the best move drawn on it
    #[arg(long, value_name = "OUT")]
    pub annotate: Option<PathBuf>,
    #[command(flatten)]
    pub look: LookArgs,
}

pub fn run(args: Args, out: Output) -> Result<Status> {
    let extension = args.file.extension().unwrap_or_default().to_ascii_lowercase();
    let game = args.game.unwrap_or(match extension.to_str() {
        Some("shooter") => Game::Shooter,
        Some("tubes") => Game::Sort,
        _ => Game::Blitz,
    });
    game.entry().solve(files::open_either(&args.file)?, &args, out)
}
