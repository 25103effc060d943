//! The demo without the mouse: the same loop on a simulated clock.

use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use image::RgbaImage;

use super::overlay::Overlay;
use crate::cli::games::DEFAULT_POLICY;
use crate::cli::practice::{Setup, report};
use crate::cli::reader_args::ReaderOptions;
use crate::cli::{Output, Status, output};
use crate::desktop::Application;
use crate::driver::simulated::{self, Options, RunResult};
use crate::driver::{Player, Stop};
use crate::files::Outputs;
use crate::practice::{GIF_PERIOD, GifWriter, SceneHost};

const RESULT_SHOWN: Duration = Duration::from_secs(2);
/// Longer than any game.
const NO_LIMIT: Duration = Duration::from_secs(24 * 60 * 60);
const UNSEEN: &str = "Playing in memory, with no window. To watch the game, add --gif demo.gif";
const NO_INPUTS: &[&Path] = &[];

/// A game and the bot that is about to play it.
pub struct Demo {
    setup: Setup,
    host: SceneHost,
    player: Box<dyn Player>,
    options: Options,
}

impl Demo {
    pub fn new(setup: Setup) -> Result<Self> {
        let entry = setup.game.entry();
        let host = SceneHost::new(entry.scene(setup.options(true))?);
        let player = entry.player(&ReaderOptions::default(), DEFAULT_POLICY)?;
        let patience =
            if host.scene().is_timed() { NO_LIMIT } else { Options::default().time_limit };
        let time_limit = setup.time_limit(host.scene()).unwrap_or(patience);
        let options = Options { time_limit, whole_frames: true, ..Options::default() };
        Ok(Self { setup, host, player, options })
    }

    pub fn film(
        mut self,
        path: &Path,
        force: bool,
        clip: Range<Duration>,
        out: Output,
    ) -> Result<Status> {
        let gif = Outputs::new(NO_INPUTS, force).gif(path)?;
        let (width, height) = self.host.scene().size();
        let mut film = GifWriter::new(width.try_into()?, height.try_into()?)?;
        let (mut filmed, mut end) = (Ok(()), None);
        let ending = self.play(clip.start, GIF_PERIOD, &mut |time, picture| {
            if time >= clip.end || filmed.is_err() {
                return ControlFlow::Break(());
            }
            (filmed, end) = (film.add(&picture, time), Some(clip.end.min(time + RESULT_SHOWN)));
            ControlFlow::Continue(())
        });
        filmed?;
        let end = end.with_context(|| {
            format!("--clip holds no picture of this game, which lasts {:.1?}", ending.time)
        })?;
        gif.write(&film.finish(end)?)?;
        output::note(format_args!("Wrote {}.", path.display()));
        self.conclude(&ending, out)
    }

    pub fn unseen(mut self, out: Output) -> Result<Status> {
        output::note(UNSEEN);
        let ending = self.play(NO_LIMIT, NO_LIMIT, &mut |_, _| ControlFlow::Break(()));
        self.conclude(&ending, out)
    }

    /// Plays to the end. From `start`, `watch` gets pictures at least `period` apart, until it breaks.
    fn play(
        &mut self,
        start: Duration,
        period: Duration,
        watch: &mut dyn FnMut(Duration, RgbaImage) -> ControlFlow<()>,
    ) -> RunResult {
        let Self { host, player, options, .. } = self;
        let (mut overlay, mut due) = (Overlay::default(), Some(start));
        let ending = simulated::play_observed(host, &mut **player, options, &mut |snapshot| {
            let Some(time) = due else { return };
            overlay.follow(&snapshot);
            if snapshot.taken >= time {
                let wants_more = watch(snapshot.taken, overlay.draw(&snapshot)).is_continue();
                due = wants_more.then_some(snapshot.taken + period);
            }
        });
        if let Some(time) = due.filter(|_| ending.time >= start) {
            _ = watch(time.max(ending.time), host.frame(None).image);
        }
        ending
    }

    fn conclude(mut self, ending: &RunResult, out: Output) -> Result<Status> {
        if self.host.scene().is_time_up() {
            self.host.play_out();
        }
        let outcome = self.host.scene().outcome();
        report(self.setup.game, outcome, None, out)?;
        // The bot may see a win before the game has finished celebrating it.
        if self.host.is_over() || outcome.won || ending.stop == Stop::Seconds {
            return Ok(Status::Done);
        }
        let (seconds, cause) = (ending.time.as_secs(), &ending.stop);
        output::note(format_args!("The bot stopped after {seconds} s ({cause}), in mid-game."));
        Ok(Status::Failed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::games::Game;

    #[test]
    fn the_bot_is_not_told_the_seed_of_its_game() {
        let search_seed = |seed| {
            let (game, seed) = (Game::Blitz, Some(seed));
            let setup =
                Setup { game, seed, seconds: None, cell_px: Some(20), level: None, mute: true };
            Demo::new(setup).unwrap().options.seed
        };
        assert_eq!(search_seed(1), search_seed(2));
    }
}
