//! The `replay` command.

mod film;
mod playback;
mod presenter;

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::demo::parse_clip;
use super::games::{DEFAULT_POLICY, Game};
use super::play::Recipe;
use super::reader_args::{GoalArg, ReaderArgs};
use super::review::Review;
use super::{Output, Status, output};
use crate::desktop::Gesture;
use crate::driver::recording::{Happening, JOURNAL, Recording};
use crate::driver::{FrameReport, Notice, Player, replay};
use crate::files;
use crate::viewer::{self, Link, Windows};
use crate::vision::{Frame, Point};
use presenter::Presenter;

/// How long each screenshot is on show.
const SLIDE: Duration = Duration::from_secs(2);

/// Run the bot over a recording or a folder of screenshots, moving no mouse
#[derive(clap::Args)]
#[command(after_help = "Examples:
  blitzbot replay game1                    the decisions of `blitzbot play --record game1`
  blitzbot replay game1 --policy greedy    what another policy makes of the same frames
  blitzbot replay game1 --show             watch it; Space pauses, and the arrow keys step
  blitzbot replay game1 --gif best.gif --clip 40,47.5
  blitzbot replay screenshots --annotate decisions")]
pub struct Args {
    /// A recording, or a folder of screenshots
    dir: PathBuf,
    /// Save a picture of each decision in this folder
    #[arg(long, value_name = "OUT")]
    annotate: Option<PathBuf>,
    /// Watch it in a window: Space pauses, Right steps a frame, and Down steps to the next move
    #[arg(long)]
    show: bool,
    /// Write what --show shows as a GIF
    #[arg(long, value_name = "OUT", conflicts_with = "show")]
    gif: Option<PathBuf>,
    /// Put only these seconds in the GIF, and stop after them
    #[arg(long, value_name = "FROM,TO", requires = "gif", conflicts_with = "show", value_parser = parse_clip)]
    clip: Option<Range<Duration>>,
    /// Review the swaps as `play --hint` does [default: if the bot made none of them]
    #[arg(long)]
    hint: bool,
    /// Replace the pictures or the GIF if they exist
    #[arg(long)]
    force: bool,
    /// The game that is shown [default: as recorded, or blitz]
    #[arg(long, value_enum)]
    game: Option<Game>,
    /// How moves are chosen [default: as recorded, or planner]
    #[arg(long, value_name = "P")]
    policy: Option<String>,
    #[command(flatten)]
    goal: GoalArg,
    #[command(flatten)]
    reader_args: ReaderArgs,
}

pub fn run(args: Args, out: Output) -> Result<Status> {
    let replay = |link| match args.dir.join(JOURNAL).exists() {
        true => replay_recording(&args, out, link),
        false => replay_screenshots(&args, out, link),
    };
    if !args.show {
        return replay(None);
    }
    let windows = Windows { panel: true, hint_bars: false, explain: |_| () };
    viewer::run(windows, || (), |link| replay(Some(link)))?
}

fn replay_recording(args: &Args, out: Output, link: Option<Link>) -> Result<Status> {
    let recording = Recording::open(&args.dir)?;
    let mut player = recorded_player(&recording, args)?;
    let (mut total, mut has_turns, mut has_presses) = (0, false, false);
    for entry in Recording::open(&args.dir)? {
        match entry?.happening {
            Happening::Frame(frame) => {
                (total, has_turns) = (total + 1, has_turns || frame.decision.is_some())
            }
            Happening::Made { .. } => has_presses = true,
            _ => {}
        }
    }
    // Any frame may lead to a decision.
    let names = (1..=total).map(|decision| format!("decision-{decision:05}.png").into());
    let mut presenter = Presenter::new(args, out, names.collect(), link)?;
    let (mut decisions, mut departures, mut review) = (0, 0u32, Review::default());
    let progress =
        replay::recording(recording, player.as_mut(), args.hint || !has_presses, &mut |step| {
            departures += u32::from(!step.agrees);
            let (seconds, player) = (step.taken.as_secs_f64(), step.session.player());
            let mut fields =
                json!({ "seconds": seconds, "gesture": step.gesture, "as_recorded": step.agrees });
            let mut words = step.gesture.as_ref().map(describe);
            for notice in &step.notices {
                match notice {
                    Notice::Hint(hint) if !has_turns => words = Some(hint.to_string()),
                    Notice::Judged(judgement) => {
                        review.add(judgement, step.taken);
                        fields["judgement"] = json!(judgement);
                    }
                    _ => {}
                }
            }
            if step.gesture.is_some() {
                presenter.annotate(decisions, step.frame, player)?;
                decisions += 1;
            }
            let file = output::escaped(step.path.display());
            let text = words.as_ref().map(|words| format!("{seconds:8.3} s  {file}  {words}"));
            presenter.line(step.path, player, fields, &text.unwrap_or_default())?;
            presenter.show(|| step.session.report(), words.is_some())
        })?;
    presenter.finish()?;
    let frames = progress.frames;
    output::note(match departures {
        0 if !has_turns => format!("{frames} frames, on which the bot chose no move."),
        0 => format!("{frames} frames and {decisions} moves, all as they were chosen live."),
        _ => format!(
            "{frames} frames and {decisions} moves; {departures} frames led to another choice than they did live."
        ),
    });
    match review.to_string().trim_end() {
        _ if review.judged == 0 && !args.hint => {}
        text if out.json => output::note(text),
        text => output::print(text)?,
    }
    if Recording::open(&args.dir)?.ends_early()? {
        output::note("The recording was cut short: the run went on beyond its last frame.");
    }
    Ok(if progress.saw_board { Status::Done } else { Status::Failed })
}

/// The player that made the recording, except as the flags say otherwise.
fn recorded_player(recording: &Recording, args: &Args) -> Result<Box<dyn Player>> {
    let recorded: Recipe = serde_json::from_value(recording.player().clone())
        .with_context(|| format!("{} names no known player", args.dir.join(JOURNAL).display()))?;
    let policy = args.policy.as_ref().unwrap_or(&recorded.policy);
    let asked = Recipe::of(
        args.game.unwrap_or(recorded.game),
        policy,
        &args.reader_args.parse_with(args.goal)?,
    );
    let (grid, calibration) =
        (asked.grid.or(recorded.grid), asked.calibration.or(recorded.calibration));
    Recipe { grid, calibration, saved: recorded.saved, goal: asked.goal.or(recorded.goal), ..asked }
        .player()
}

/// Screenshots need not be of one game, so each gets a player of its own.
fn replay_screenshots(args: &Args, out: Output, link: Option<Link>) -> Result<Status> {
    let paths = files::pictures_in(&args.dir)?;
    ensure!(!paths.is_empty(), "{} holds no recording and no screenshots", args.dir.display());
    let policy = args.policy.as_deref().unwrap_or(DEFAULT_POLICY);
    let options = args.reader_args.parse_with(args.goal)?;
    let name = |path: &PathBuf| {
        let mut name = path.file_name().unwrap_or_default().to_owned();
        name.push(".annotated.png");
        name
    };
    let mut presenter = Presenter::new(args, out, paths.iter().map(name).collect(), link)?;
    let (mut any_board, mut any_unreadable) = (false, false);
    for (index, path) in paths.iter().enumerate() {
        let mut player = args.game.unwrap_or_default().entry().player(&options, policy)?;
        let frame = match files::open_picture(path) {
            Ok(image) => Frame::whole(image),
            Err(error) => {
                presenter.bar.suspend(|| output::error(&error));
                presenter.bar.inc(1);
                any_unreadable = true;
                continue;
            }
        };
        let study = replay::screenshot(&frame, player.as_mut());
        any_board |= study.progress.saw_board;
        let verdict = match &study.last_gesture {
            Some(gesture) => describe(gesture),
            None if study.progress.saw_board => "no move".into(),
            None => "no board".into(),
        };
        presenter.annotate(index, &frame, player.as_ref())?;
        let text = format!("{}  {verdict}", output::escaped(path.display()));
        presenter.line(path, player.as_ref(), json!({ "gesture": study.last_gesture }), &text)?;
        let report = || FrameReport { taken: SLIDE * index as u32, ..study.report };
        if presenter.show(report, true)?.is_break() {
            break;
        }
    }
    presenter.finish()?;
    Ok(match (any_unreadable, any_board) {
        (true, _) => Status::BadInput,
        (false, true) => Status::Done,
        (false, false) => Status::Failed,
    })
}

fn describe(gesture: &Gesture) -> String {
    let pixel = |point: &Point| format!("{:.0},{:.0}", point.x, point.y);
    match gesture {
        Gesture::Drag { from, to } => format!("drag from pixel {} to {}", pixel(from), pixel(to)),
        Gesture::Taps(points) => {
            format!("tap pixel {}", points.iter().map(pixel).collect::<Vec<_>>().join(", then "))
        }
    }
}
