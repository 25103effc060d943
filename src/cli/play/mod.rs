//! The `play` command.

mod advice;
mod narrator;
mod recipe;
mod results;
mod summary;
mod unknown_grid;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use super::games::{DEFAULT_POLICY, Game};
use super::reader_args::{GoalArg, ReaderArgs, ReaderOptions};
use super::{Output, Status, output};
use crate::desktop::{self, Desktop, Fault, Monitor, SwapGesture};
use crate::driver::live::{self, Clock, FrameListener, Halt, RunConfig};
use crate::driver::recording::{LONGEST_HOLD_MS, LONGEST_INTERVAL_MS, Recorder};
use crate::driver::{Notice, Settings, Stop};
use crate::viewer::{self, Feed, Update, Windows};
use narrator::Narrator;
use results::Results;

pub use advice::UNKNOWN_GRID;
pub use narrator::{WITHOUT_STOP_KEY, describe_monitor};
pub use recipe::Recipe;

const DEFAULT_RECORD_LIMIT_MB: u32 = 4000;
/// Stopping takes longer than this only if the display has stalled.
const SLOW_STOP: Duration = Duration::from_secs(1);

/// Wait for a board on the screen, and play it with the mouse
#[derive(clap::Parser)]
#[command(after_help = "Esc stops it, whichever window has the focus. F8 pauses and resumes it,
and moving the mouse pauses it for a moment.

Examples:
  blitzbot play                            play until the game is over
  blitzbot play --show                     watch what it sees and chooses
  blitzbot play --hint                     play yourself, and be shown the best move
  blitzbot play --dry-run --seconds 10     see whether it finds the board; move nothing
  blitzbot play --interval-ms 500          play at a person's pace
  blitzbot play --record game1             keep the game for `blitzbot replay game1`
  blitzbot play --game match3              play a swap-three game that it does not know
  blitzbot play --game sort --keep-playing")]
pub struct Args {
    /// The game to look for
    #[arg(long, value_enum, default_value_t)]
    game: Game,
    /// Stop this long after the launch
    #[arg(long, value_name = "N", value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// When a game is over, wait for the next
    #[arg(long)]
    keep_playing: bool,
    /// Look only at this monitor, counted from 0 as `doctor` lists them [default: all]
    #[arg(long, value_name = "N")]
    monitor: Option<usize>,
    /// Read and choose, but never touch the mouse
    #[arg(long)]
    dry_run: bool,
    /// Open a window beside the board with what the bot sees and chooses; closing it stops the bot
    #[arg(long)]
    show: bool,
    /// Show you the best move, and review yours at the end; never touch the mouse
    #[arg(long, conflicts_with_all = ["dry_run", "policy", "interval_ms", "drag_ms", "gesture"])]
    hint: bool,
    /// Add no game to `blitzbot history`
    #[arg(long)]
    no_history: bool,
    /// Also print how long each phase of a move took
    #[arg(long)]
    verbose: bool,
    /// Save pictures of the board, with its readings and drags, in this new folder
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Stop recording, and play on, once the recording is this large
    #[arg(long, value_name = "N", requires = "record", default_value_t = DEFAULT_RECORD_LIMIT_MB,
          value_parser = value_parser!(u32).range(1..))]
    record_limit_mb: u32,
    /// The least time between the starts of two moves [default: the game's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=LONGEST_INTERVAL_MS))]
    interval_ms: Option<u64>,
    /// How long the button stays down; it grows if the game ignores that [default: the game's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=LONGEST_HOLD_MS))]
    drag_ms: Option<u64>,
    /// How a swap is made [default: the calibration's, or else found by trying]
    #[arg(long, value_enum)]
    gesture: Option<SwapGesture>,
    /// How moves are chosen: planner, still, greedy, settle, or peer-a to peer-d; in match3, planner or first
    #[arg(long, value_name = "P", default_value = DEFAULT_POLICY)]
    policy: String,
    #[command(flatten)]
    goal: GoalArg,
    #[command(flatten)]
    reader_args: ReaderArgs,
    /// The caller says when the game is over, so a hidden board is awaited in silence.
    #[arg(skip)]
    is_hosted: bool,
}

impl Args {
    /// `play --show`, for a game whose end the caller of [`run_until`] will see.
    #[cfg(feature = "live")]
    pub fn hosted(game: Game, reader_args: ReaderArgs, no_history: bool) -> Self {
        Self {
            game,
            reader_args,
            no_history,
            is_hosted: true,
            ..clap::Parser::parse_from(["play", "--show"])
        }
    }

    fn settings(&self, monitors: usize) -> Settings {
        Settings {
            monitors,
            interval: self.interval_ms.map(Duration::from_millis),
            hold: self.drag_ms.map(Duration::from_millis),
            gesture: self.gesture,
            time_limit: self.seconds,
            keep_playing: self.keep_playing || self.is_hosted,
            coaches: self.hint,
            ..Settings::default()
        }
    }

    /// A hint that cannot be drawn on the game goes in the panel.
    fn windows(&self, desktop: &dyn Desktop) -> Option<Windows> {
        let hint_bars = self.hint && self.game == Game::Blitz && desktop.allows_overlays();
        let (panel, explain) =
            (self.show || self.hint && !hint_bars, |text: &str| output::note(text));
        (panel || hint_bars).then_some(Windows { panel, hint_bars, explain })
    }

    fn recorder(&self, options: &ReaderOptions, settings: &Settings) -> Result<Option<Recorder>> {
        let Some(folder) = &self.record else { return Ok(None) };
        let recipe = serde_json::to_value(Recipe::of(self.game, &self.policy, options))?;
        let limit = u64::from(self.record_limit_mb) * 1_000_000;
        Recorder::create(folder, recipe, settings, limit).map(Some)
    }
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}

pub fn run(args: Args, out: Output) -> Result<Status> {
    run_until(args, None, out, &mut || false)
}

pub fn open_desktop() -> Result<Arc<dyn Desktop>, Fault> {
    desktop::open(|dialog| output::note(dialog))
}

/// As [`run`], on a desktop that may be open already. It also stops once `is_over` says that the
/// game has ended.
pub fn run_until(
    args: Args,
    desktop: Option<Arc<dyn Desktop>>,
    out: Output,
    is_over: &mut (dyn FnMut() -> bool + Send),
) -> Result<Status> {
    let (clock, halt) = (Clock::start(), Halt::default());
    let options = args.reader_args.parse_with(args.goal)?;
    let options = if args.game == Game::Blitz { options.with_saved() } else { options };
    ensure!(
        args.gesture.is_none() || args.game.has_swaps(),
        "this game has no swaps; leave out --gesture"
    );
    let player = args.game.entry().player(&options, &args.policy)?;
    let desktop = desktop.map_or_else(open_desktop, Ok)?;
    let (numbers, monitors): (Vec<_>, Vec<_>) =
        choose_monitors(desktop.as_ref(), args.monitor)?.into_iter().unzip();
    let on_signal = halt.clone();
    desktop::catch_signals(move || on_signal.request(Stop::Signal))
        .context("cannot catch Ctrl-C")?;
    let settings = args.settings(monitors.len());
    let recorder = args.recorder(&options, &settings)?;

    let mut narrator = Narrator::start(&args, desktop.as_ref(), &numbers, &monitors);
    let mut results = Results::new(&args);
    let (mut halted, mut has_warned) = (None, false);
    let mut watcher = |progress, notices: Vec<Notice>| {
        narrator.update(clock.now(), progress, &notices);
        notices.iter().for_each(|notice| results.note(notice, clock.now()));
        if is_over() {
            halt.request(Stop::GameOver);
        }
        halted = halted.or(halt.is_requested().then(|| clock.now()));
        if !has_warned && halted.is_some_and(|since| clock.now() > since + SLOW_STOP) {
            output::note("\nThe display does not answer. Waiting for it, to let go of the mouse.");
            has_warned = true;
        }
    };
    let play = |viewer| {
        let (dry_run, recorder) = (args.dry_run || args.hint, recorder.clone());
        let config = RunConfig { settings, monitors, dry_run, recorder, viewer, clock };
        live::play(&desktop, player, config, &halt, &mut watcher)
    };
    let summary = match args.windows(desktop.as_ref()) {
        Some(windows) => {
            viewer::run(windows, || halt.request(Stop::Key), |link| play(Some(listener(link.feed))))
        }
        None => Ok(play(None)),
    };
    if let Some(recorder) = recorder {
        recorder.finish();
        if let Some(cause) = recorder.take_failure() {
            narrator.tell(&Notice::RecordingStopped(cause));
        }
    }
    let summary = summary?;
    narrator.finish(&summary);
    results.finish(&summary);
    summary::print(&summary, &args, &results.review, out)?;
    Ok(summary::status(&summary))
}

fn listener(feed: Feed) -> FrameListener {
    Box::new(move |report, mapping| {
        feed.send(Update { report, mapping: Some(mapping), caption: None })
    })
}

/// The monitors to search, each with its number.
fn choose_monitors(desktop: &dyn Desktop, only: Option<usize>) -> Result<Vec<(usize, Monitor)>> {
    let mut monitors: Vec<_> = desktop.screen()?.monitors()?.into_iter().enumerate().collect();
    ensure!(!monitors.is_empty(), "the display has no monitor; switch one on");
    let Some(number) = only else { return Ok(monitors) };
    let known: Vec<_> = monitors.iter().map(|(n, monitor)| describe_monitor(*n, monitor)).collect();
    ensure!(number < monitors.len(), "there is no monitor {number}, only {}", known.join(" and "));
    Ok(vec![monitors.swap_remove(number)])
}
