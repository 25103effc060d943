//! The demo on a display: the game in a process of its own, which shares only that display.

use std::env;
use std::process::{Command, Stdio};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use crate::cli::games::Game;
use crate::cli::practice::{Setup, report};
use crate::cli::reader_args::ReaderArgs;
use crate::cli::{Output, Status, output, play};
use crate::desktop::{Desktop, Fault};
use crate::practice::Outcome;

/// The desktop, if every device that play needs can be opened on it.
pub fn usable_desktop() -> Result<Arc<dyn Desktop>, Fault> {
    let desktop = play::open_desktop()?;
    desktop.screen()?;
    desktop.pointer()?;
    desktop.hotkeys()?;
    Ok(desktop)
}

pub fn run(
    setup: Setup,
    no_history: bool,
    desktop: Arc<dyn Desktop>,
    out: Output,
) -> Result<Status> {
    // Options that mean nothing to the game are refused before anything starts.
    setup.game.entry().scene(setup.options(true))?;
    let mut game = env::current_exe()
        .and_then(|program| {
            let mut practice = Command::new(program);
            practice.args(["practice", "--json"]).args(setup.arguments());
            practice.stdin(Stdio::null()).stdout(Stdio::piped()).spawn()
        })
        .context("cannot start the practice game")?;

    // A real game may be open too, and is not for the demo to play.
    let calibration = (setup.game == Game::Blitz).then(|| "practice".to_owned());
    let bot = play::Args::hosted(setup.game, ReaderArgs { calibration, grid: None }, no_history);
    let played =
        play::run_until(bot, Some(desktop), out, &mut || !matches!(game.try_wait(), Ok(None)));

    let was_cut_short = game.try_wait()?.is_none();
    game.kill()?;
    let ended = game.wait_with_output()?;
    let status = played?;
    let is_excused = was_cut_short || status == Status::Interrupted;
    ensure!(is_excused || ended.status.success(), "the practice game failed ({})", ended.status);
    if !ended.stdout.is_empty() {
        let outcome: Outcome = serde_json::from_slice(&ended.stdout)?;
        if out.json {
            report(setup.game, outcome, None, out)?;
        } else {
            output::print(&format!(
                "The game itself counted {} points.",
                output::grouped(outcome.score)
            ))?;
        }
    }
    Ok(status)
}

impl Setup {
    /// The same choices again, for a command line.
    fn arguments(self) -> Vec<String> {
        let Self { game, seed, seconds, cell_px, level, mute } = self;
        let arguments = [
            Some(game.to_string()),
            seed.map(|seed| format!("--seed={seed}")),
            seconds.map(|seconds| format!("--seconds={seconds}")),
            cell_px.map(|pixels| format!("--cell-px={pixels}")),
            level.map(|level| format!("--level={level}")),
            mute.then(|| "--mute".to_owned()),
        ];
        arguments.into_iter().flatten().collect()
    }
}
