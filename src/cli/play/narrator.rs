//! The status line, and the messages that come while playing.

use std::time::Duration;

use indicatif::ProgressBar;

use super::Args;
use crate::cli::games::Game;
use crate::cli::output;
use crate::desktop::Monitor;
use crate::driver::live::Summary;
use crate::driver::{Activity, Found, NoEffectCause, Notice, Progress, Stop};

pub const WITHOUT_STOP_KEY: &str = "to stop, move the mouse, which pauses play; then press Ctrl-C in \
                                    this terminal, or end the sharing where the desktop shows it";

const IGNORED: &str = "\
The game ignored every move, even with the button held longer. Likely causes:
  - it is paused or over, or the board is only a picture of a game
  - an invisible window lies over it, or it needs one click to take the focus
  - it needs a still longer press: try --drag-ms 600
  - the board is misread: try `blitzbot read` on a screenshot of it
  - on Windows, it runs as administrator and blitzbot does not";

const MOSTLY_REFUSED: &str = "\
The game refused most moves, so the bot is not seeing it as it is. Likely causes:
  - the picture reaches the screen late, as over a remote desktop or on a very busy machine
  - the board is misread: record a game with --record, and look at `blitzbot replay --annotate`
  - the game is slower than the bot: try --interval-ms 1000";

const STUCK: &str = "\
The pointer does not go where it is sent, so nothing more was pressed. Likely causes:
  - another program has confined it, or a virtual machine or remote desktop overrides it
  - on macOS, the terminal lacks the Accessibility permission
  - on Windows, the game runs as administrator and blitzbot does not
`blitzbot doctor` tests the pointer on each monitor.";

const LOST: &str = "\
The board was covered or closed, with no sign that the game had ended. Bring it into view and run this
again; --keep-playing waits for it however long it is gone.";

const BLANK: &str = "
  - the capture is one colour all over: wake or unlock the screen, and run the game in a window";

/// Tells the user how play is going, on standard error.
pub struct Narrator {
    line: ProgressBar,
    game: Game,
    dry_run: bool,
    is_hosted: bool,
    monitors: Vec<String>,
}

/// As in "monitor 0 (HDMI-1, 1920x1080)".
pub fn describe_monitor(number: usize, Monitor { name, width, height, .. }: &Monitor) -> String {
    format!("monitor {number} ({name}, {width}x{height})")
}

impl Narrator {
    pub fn start(
        args: &Args,
        stop_key: Option<&str>,
        numbers: &[usize],
        monitors: &[Monitor],
    ) -> Self {
        output::note(match (args.dry_run, stop_key) {
            (true, key) => {
                let key = key.unwrap_or("Ctrl-C");
                format!("Dry run: looking for a board, and leaving the mouse alone. {key} stops.")
            }
            (false, Some(key)) => {
                format!("Looking for a board. {key} stops; moving the mouse pauses.")
            }
            (false, None) => {
                format!("Looking for a board. This desktop offers no stop key: {WITHOUT_STOP_KEY}.")
            }
        });
        let described =
            numbers.iter().zip(monitors).map(|(&n, monitor)| describe_monitor(n, monitor));
        let line = ProgressBar::new_spinner();
        let Args { game, dry_run, is_hosted, .. } = *args;
        Self { line, game, dry_run, is_hosted, monitors: described.collect() }
    }

    pub fn update(&self, time: Duration, progress: Progress, notices: &[Notice]) {
        notices.iter().for_each(|notice| self.tell(notice));
        let activity = match progress.activity {
            Activity::Waiting => "waiting for a board",
            Activity::Playing if self.dry_run => "watching",
            Activity::Playing => "playing",
            Activity::Searching => "board out of sight",
            Activity::Paused => "paused until the mouse rests",
        };
        let counts = if self.dry_run {
            format!("{} moves chosen", progress.chosen)
        } else {
            format!("{} moves, {} refused", progress.tally.moves, progress.tally.refused)
        };
        self.line.set_message(format!("{} s  {counts}  {activity}", time.as_secs()));
        self.line.tick();
    }

    pub fn tell(&self, notice: &Notice) {
        let text = match notice {
            Notice::Found { monitor, board, boards_in_view } => {
                self.found(*monitor, board, *boards_in_view)
            }
            Notice::Obstacle(cause) => format!("Waiting: {cause}."),
            Notice::NoBoard { blank } => self.no_board(*blank),
            Notice::GameOver | Notice::BoardLost if self.is_hosted => return,
            Notice::GameOver => "The game is over. Waiting for the next.".into(),
            Notice::BoardLost => "The board is lost. Waiting for one.".into(),
            Notice::Paused => "You have the mouse. Play goes on when it has rested for 2 s.".into(),
            Notice::Slowed(hold) => {
                format!("Moves had no effect: now holding the button for {} ms.", hold.as_millis())
            }
            Notice::MonitorSkipped(cause) => format!("Passing over a monitor: {cause}."),
            Notice::RecordingStopped(cause) => format!("The recording has stopped: {cause}."),
        };
        self.line.suspend(|| output::note(text));
    }

    /// Clears the status line, and explains an ending that needs it.
    pub fn finish(self, summary: &Summary) {
        self.line.finish_and_clear();
        match &summary.stop {
            Stop::NoEffect(NoEffectCause::GesturesIgnored) => output::note(IGNORED),
            Stop::NoEffect(NoEffectCause::MostlyRefused) => output::note(MOSTLY_REFUSED),
            Stop::NoEffect(NoEffectCause::PointerStuck) => output::note(STUCK),
            Stop::BoardLost => output::note(LOST),
            Stop::Error(cause) => output::error(&anyhow::anyhow!("{cause}")),
            Stop::Seconds if !summary.progress.saw_board => {
                output::note(format_args!("No board was seen on {}.", self.monitors.join(" or ")));
            }
            _ => {}
        }
    }

    fn found(
        &self,
        monitor: usize,
        Found { region, description, .. }: &Found,
        boards_in_view: usize,
    ) -> String {
        let place = format!("at {:.0},{:.0} on {}", region.x, region.y, self.monitors[monitor]);
        match boards_in_view {
            ..=1 => format!("Found: {description}, {place}."),
            _ => format!("{boards_in_view} boards are in view. Chose: {description}, {place}."),
        }
    }

    fn no_board(&self, blank: bool) -> String {
        let other_art = match self.game {
            Game::Blitz => {
                "for another edition, try `blitzbot calibrate`; for a bubble game, --game"
            }
            _ => "check that --game names the game on the screen",
        };
        format!(
            "No board yet on {}. Still looking. Things to try:{}
  - start a game, and bring the whole board into view
  - {other_art}
  - switch off HDR and colour filters
  - run `blitzbot doctor`, which checks capture and permissions",
            self.monitors.join(" or "),
            if blank { BLANK } else { "" },
        )
    }
}
