//! The `solve` command.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::games::Game;
use super::reader_args::{GoalArg, ReaderArgs};
use super::{Output, Status};
use crate::draw::{Mark, annotate};
use crate::files::{self, Input, OutputPicture, Outputs};
use crate::vision::Frame;

/// Rank the moves of a screenshot or a typed board
#[derive(clap::Args)]
#[command(after_help = "\
A move's value only compares it with the others on its board, and can be negative.

Examples:
  blitzbot solve screenshot.png --top 3 --annotate best.png
  blitzbot solve game.board --calibration bejeweled1 --goal survive
  blitzbot solve other-game.png --game match3
  blitzbot solve puzzle.tubes --game sort")]
pub struct Args {
    /// A screenshot or a text file; - is standard input
    pub file: PathBuf,
    /// The game that it shows [default: blitz, unless FILE ends in .match3, .shooter or .tubes]
    #[arg(long, value_enum)]
    game: Option<Game>,
    /// List only the best N moves
    #[arg(long, value_name = "N")]
    pub top: Option<NonZeroUsize>,
    /// Take each typed tube's balls from its top down
    #[arg(long)]
    pub top_first: bool,
    /// Save the picture with the reading and the best move drawn on it; for tubes, the whole plan
    #[arg(long, value_name = "OUT")]
    pub annotate: Option<PathBuf>,
    /// Replace that picture if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    pub goal: GoalArg,
    #[command(flatten)]
    pub reader_args: ReaderArgs,
}

impl Args {
    /// What messages call the file.
    pub fn name(&self) -> String {
        let is_piped = self.file.as_os_str() == "-";
        if is_piped { "standard input".into() } else { self.file.display().to_string() }
    }

    /// Saves the picture with `marks` on it, if `--annotate` asks for that.
    pub fn save_annotation(&self, mut frame: Frame, marks: &[Mark]) -> Result<()> {
        let Some(annotation) = self.annotation()? else { return Ok(()) };
        annotate(&mut frame, marks);
        annotation.save(frame.image)
    }

    fn annotation(&self) -> Result<Option<OutputPicture>> {
        let outputs = || Outputs::new(self.reader_args.inputs([&self.file]), self.force);
        self.annotate.as_ref().map(|path| outputs().picture(path)).transpose()
    }
}

pub fn run(args: Args, out: Output) -> Result<Status> {
    // A bad place for the picture is refused before the search.
    args.annotation()?;
    let extension = args.file.extension().unwrap_or_default().to_ascii_lowercase();
    let game = args.game.unwrap_or(match extension.to_str() {
        Some("match3") => Game::Match3,
        Some("shooter") => Game::Shooter,
        Some("tubes") => Game::Sort,
        _ => Game::Blitz,
    });
    let input = files::open_either(&args.file)?;
    let is_typed_tubes = game == Game::Sort && matches!(input, Input::Text(_));
    ensure!(
        is_typed_tubes || !args.top_first,
        "only typed tubes have an order; leave out --top-first"
    );
    game.entry().solve(input, &args, out)
}
