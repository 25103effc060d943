//! The demo with no display: the same loop on a simulated clock, filmed if asked.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::overlay::Overlay;
use crate::cli::games::DEFAULT_POLICY;
use crate::cli::look::LookArgs;
use crate::cli::practice::{Setup, report};
use crate::cli::{Output, Status, output};
use crate::desktop::Application;
use crate::driver::simulated::{self, Ending, Options};
use crate::driver::{Player, Stop};
use crate::files;
use crate::practice::{Film, Stage};

/// The least time between two pictures of a GIF.
const PICTURE_PERIOD: Duration = Duration::from_millis(55);
/// How long a GIF rests on the result before it starts again.
const RESULT_SHOWN: Duration = Duration::from_secs(2);
const NO_INPUTS: &[&Path] = &[];

pub fn run(setup: Setup, gif: Option<&Path>, out: Output) -> Result<Status> {
    let (entry, start) = (setup.game.entry(), setup.options(true));
    let mut stage = Stage::new(entry.scene(start)?);
    let mut player = entry.player(&LookArgs::default(), DEFAULT_POLICY)?;
    let options = Options {
        seed: start.seed,
        time_limit: setup.time_limit(stage.scene()).unwrap_or(Duration::from_secs(86_400)),
        whole_frames: gif.is_some(),
        ..Options::default()
    };
    let ending = match gif {
        Some(path) => film(&mut stage, &mut *player, &options, path)?,
        None => simulated::play(&mut stage, &mut *player, &options),
    };
    report(setup.game, stage.scene().outcome(), out)?;
    if stage.is_over() || ending.stop == Stop::Seconds {
        return Ok(Status::Done);
    }
    let (seconds, cause) = (ending.time.as_secs(), ending.stop.name());
    output::note(format_args!(
        "The bot stopped after {seconds} s ({cause}), before the game's end."
    ));
    Ok(Status::Failed)
}

fn film(
    stage: &mut Stage,
    player: &mut dyn Player,
    options: &Options,
    path: &Path,
) -> Result<Ending> {
    files::check_output(path, NO_INPUTS)?;
    let (width, height) = stage.scene().size();
    let mut film = Film::new(width.try_into()?, height.try_into()?)?;
    let (mut overlay, mut due, mut filmed) = (Overlay::default(), Duration::ZERO, Ok(()));
    let ending = simulated::play_observed(stage, player, options, &mut |moment| {
        overlay.follow(&moment);
        if moment.taken >= due && filmed.is_ok() {
            filmed = film.add(&overlay.draw(&moment), moment.taken);
            due = moment.taken + PICTURE_PERIOD;
        }
    });
    filmed?;
    let end = ending.time.max(due);
    film.add(&stage.frame(None).image, end)?;
    files::write(path, &film.finish(end + RESULT_SHOWN)?, NO_INPUTS)?;
    output::note(format_args!("Wrote {}.", path.display()));
    Ok(ending)
}
