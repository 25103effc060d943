//! The status line, and the messages that come while playing.

use std::collections::VecDeque;
use std::time::Duration;

use indicatif::ProgressBar;

use super::unknown_grid::UnknownGridFinder;
use super::{Args, advice, summary};
use crate::cli::games::Game;
use crate::cli::output;
use crate::desktop::{Desktop, Hotkey, Monitor};
use crate::driver::live::Summary;
use crate::driver::{Activity, Capture, Found, Notice, Progress, Stop, Tally};

pub const WITHOUT_STOP_KEY: &str = "to stop, move the mouse, which pauses play; then press Ctrl-C in \
                                    this terminal, or end the sharing where the desktop shows it";

/// A dry run chooses among the same few moves again and again.
const REMEMBERED_CHOICES: usize = 6;

/// Tells the user how play is going, on standard error.
pub struct Narrator<'a> {
    args: &'a Args,
    line: ProgressBar,
    monitors: Vec<String>,
    pause_key: String,
    told_choices: VecDeque<String>,
    /// One for each monitor, until a board has been told of.
    grid_finders: Vec<UnknownGridFinder>,
    saw_unknown_grid: bool,
}

/// As in "monitor 0 (HDMI-1, 1920x1080)".
pub fn describe_monitor(number: usize, Monitor { name, width, height, .. }: &Monitor) -> String {
    format!("monitor {number} ({name}, {width}x{height})")
}

impl<'a> Narrator<'a> {
    pub fn start(
        args: &'a Args,
        desktop: &dyn Desktop,
        numbers: &[usize],
        monitors: &[Monitor],
    ) -> Self {
        let [stop, pause] = [Hotkey::Stop, Hotkey::Pause].map(|key| desktop.name_of(key));
        let any_stop = stop.unwrap_or("Ctrl-C");
        output::note(match (stop, pause) {
            _ if args.hint => {
                format!("Looking for a board, to give hints. The mouse is yours. {any_stop} stops.")
            }
            _ if args.dry_run => format!(
                "Dry run: looking for a board, and leaving the mouse alone. {any_stop} stops."
            ),
            (Some(stop), Some(pause)) => {
                format!("Looking for a board. {stop} stops; {pause} or moving the mouse pauses.")
            }
            (Some(stop), None) => {
                format!("Looking for a board. {stop} stops; moving the mouse pauses.")
            }
            (None, _) => {
                format!("Looking for a board. This desktop offers no stop key: {WITHOUT_STOP_KEY}.")
            }
        });
        let described =
            numbers.iter().zip(monitors).map(|(&n, monitor)| describe_monitor(n, monitor));
        Self {
            args,
            line: ProgressBar::new_spinner(),
            monitors: described.collect(),
            pause_key: pause.unwrap_or_default().into(),
            told_choices: VecDeque::new(),
            grid_finders: vec![
                UnknownGridFinder::default();
                if args.game == Game::Blitz { monitors.len() } else { 0 }
            ],
            saw_unknown_grid: false,
        }
    }

    pub fn update(&mut self, time: Duration, progress: Progress, notices: &[Notice]) {
        notices.iter().for_each(|notice| self.tell(notice));
        let Args { dry_run, hint, .. } = *self.args;
        let activity = match progress.activity {
            Activity::Playing if dry_run || hint => "watching",
            activity => activity.into(),
        };
        let counts = match progress.tally {
            _ if hint => String::new(),
            _ if dry_run => format!("{} moves chosen", progress.chosen),
            Tally { moves, refused, .. } => format!("{moves} moves, {refused} refused"),
        };
        let hud = progress.game.unwrap_or_default().hud.to_string();
        let mut parts = vec![format!("{} s", time.as_secs()), hud, counts, activity.into()];
        parts.retain(|part| !part.is_empty());
        self.line.set_message(parts.join("  "));
        self.line.tick();
    }

    pub fn tell(&mut self, notice: &Notice) {
        let Args { game, is_hosted, keep_playing, .. } = *self.args;
        if matches!(notice, Notice::Found { .. }) {
            self.grid_finders.clear();
        }
        let text = match notice {
            Notice::Fruitless(Capture { monitor, frame, taken, .. }) => {
                let finder = self.grid_finders.get_mut(*monitor);
                let Some(grid) = finder.and_then(|it| it.see(frame, *taken)) else { return };
                (self.grid_finders, self.saw_unknown_grid) = (Vec::new(), true);
                format!(
                    "The bot sees a grid that it does not know, and will not press it: {}; {}.",
                    self.placed(*monitor, &grid),
                    advice::UNKNOWN_GRID
                )
            }
            Notice::NoBoard { .. } if self.saw_unknown_grid => return,
            Notice::Found { monitor, board, boards_in_view, .. } => {
                self.found(*monitor, board, *boards_in_view)
            }
            Notice::Obstacle(cause) => format!("Waiting: {cause}."),
            Notice::NoBoard { blank } => {
                advice::no_board(&self.monitors.join(" or "), game, *blank)
            }
            Notice::Result(result) if keep_playing => summary::result_line(None, Some(*result)),
            Notice::Result(_) | Notice::Judged(_) => return,
            Notice::GameOver | Notice::BoardLost if is_hosted => return,
            Notice::GameOver => "Waiting for the next game.".into(),
            Notice::BoardLost => "The board is lost. Waiting for one.".into(),
            Notice::Paused => "You have the mouse. Play goes on when it has rested for 2 s.".into(),
            Notice::Suspended => format!("Paused. {} resumes.", self.pause_key),
            Notice::Resumed => "Resumed.".into(),
            Notice::Hint(hint) => hint.to_string(),
            Notice::Chose(choice) if self.told_choices.contains(&choice.action) => return,
            Notice::Chose(choice) => {
                self.told_choices.push_front(choice.action.clone());
                self.told_choices.truncate(REMEMBERED_CHOICES);
                choice.to_string()
            }
            Notice::Slowed(hold) => {
                format!("Moves had no effect: now holding the button for {} ms.", hold.as_millis())
            }
            Notice::OnlyClicks => {
                "The game takes two clicks, and no drags; --gesture clicks saves finding that out."
                    .into()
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
            &Stop::NoEffect(cause) => {
                output::note(advice::no_effect(cause, self.args.game, self.args.gesture))
            }
            Stop::BoardLost => output::note(advice::LOST),
            Stop::Error(cause) => output::error(&anyhow::anyhow!("{cause}")),
            Stop::Seconds if !summary.progress.saw_board => {
                output::note(format_args!("No board was seen on {}.", self.monitors.join(" or ")));
                if self.args.game == Game::Shooter {
                    output::note(advice::ONLY_OUR_SHOOTER);
                }
            }
            _ => {}
        }
    }

    fn found(&self, monitor: usize, board: &Found, boards_in_view: usize) -> String {
        let board = self.placed(monitor, board);
        match boards_in_view {
            ..=1 => format!("Found: {board}."),
            _ => format!("{boards_in_view} boards are in view. Chose: {board}."),
        }
    }

    fn placed(&self, monitor: usize, Found { board, description, .. }: &Found) -> String {
        let [x, y] = [board.x, board.y].map(|at| at.round() as i32);
        format!("{description}, at {x},{y} on {}", self.monitors[monitor])
    }
}
