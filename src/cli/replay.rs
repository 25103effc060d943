//! The `replay` command.

use std::ffi::OsString;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use serde_json::{Map, Value, json};

use super::games::{DEFAULT_POLICY, Game};
use super::play::Recipe;
use super::reader_args::{GoalArg, ReaderArgs};
use super::{Output, Status, output};
use crate::desktop::Gesture;
use crate::draw::annotate;
use crate::driver::recording::{Happening, JOURNAL, Recording};
use crate::driver::{Player, replay};
use crate::files::{self, OutputPicture, Outputs};
use crate::vision::{Frame, Point};

/// Run the bot over a recording or a folder of screenshots, moving no mouse
#[derive(clap::Args)]
#[command(after_help = "Examples:
  blitzbot replay game1                    the decisions of `blitzbot play --record game1`
  blitzbot replay game1 --policy greedy    what another policy makes of the same frames
  blitzbot replay screenshots --annotate decisions")]
pub struct Args {
    /// A recording, or a folder of screenshots
    dir: PathBuf,
    /// Save a picture of each decision in this folder
    #[arg(long, value_name = "OUT")]
    annotate: Option<PathBuf>,
    /// Replace those pictures if they exist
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
    if args.dir.join(JOURNAL).exists() {
        replay_recording(&args, out)
    } else {
        replay_screenshots(&args, out)
    }
}

fn replay_recording(args: &Args, out: Output) -> Result<Status> {
    let recording = Recording::open(&args.dir)?;
    let mut player = recorded_player(&recording, args)?;
    let mut total = 0;
    for entry in Recording::open(&args.dir)? {
        total += u64::from(matches!(entry?.happening, Happening::Frame(_)));
    }
    // Any frame may lead to a decision.
    let names = (1..=total).map(|decision| format!("decision-{decision:05}.png").into());
    let printer = Printer::new(args, out, names.collect())?;
    let (mut decisions, mut departures) = (0, 0u32);
    let saw_board = replay::recording(recording, player.as_mut(), &mut |step| {
        departures += u32::from(!step.agrees);
        let seconds = step.taken.as_secs_f64();
        let mut text = String::new();
        if let Some(gesture) = &step.gesture {
            write!(
                text,
                "{seconds:8.3} s  {}  {}",
                output::escaped(step.path.display()),
                describe(gesture)
            )?;
            printer.annotate(decisions, step.frame, step.player)?;
            decisions += 1;
        }
        let more =
            json!({ "seconds": seconds, "gesture": step.gesture, "as_recorded": step.agrees });
        printer.line(step.path, step.player, more, &text)
    })?;
    printer.bar.finish_and_clear();
    output::note(match departures {
        0 => format!("{total} frames and {decisions} moves, all as they were chosen live."),
        _ => format!(
            "{total} frames and {decisions} moves; {departures} frames led to another choice than they did live."
        ),
    });
    if Recording::open(&args.dir)?.ends_early()? {
        output::note("The recording was cut short: the run went on beyond its last frame.");
    }
    Ok(if saw_board { Status::Done } else { Status::Failed })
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
    Recipe { grid, calibration, goal: asked.goal.or(recorded.goal), ..asked }.player()
}

/// Screenshots need not be of one game, so each gets a player of its own.
fn replay_screenshots(args: &Args, out: Output) -> Result<Status> {
    let paths = files::pictures_in(&args.dir)?;
    ensure!(!paths.is_empty(), "{} holds no recording and no screenshots", args.dir.display());
    let policy = args.policy.as_deref().unwrap_or(DEFAULT_POLICY);
    let options = args.reader_args.parse_with(args.goal)?;
    let name = |path: &PathBuf| {
        let mut name = path.file_name().unwrap_or_default().to_owned();
        name.push(".annotated.png");
        name
    };
    let printer = Printer::new(args, out, paths.iter().map(name).collect())?;
    let (mut any_board, mut any_unreadable) = (false, false);
    for (index, path) in paths.iter().enumerate() {
        let mut player = args.game.unwrap_or_default().entry().player(&options, policy)?;
        let frame = match files::open_picture(path) {
            Ok(image) => Frame::whole(image),
            Err(error) => {
                printer.bar.suspend(|| output::error(&error));
                printer.bar.inc(1);
                any_unreadable = true;
                continue;
            }
        };
        let study = replay::screenshot(&frame, player.as_mut());
        any_board |= study.saw_board;
        let verdict = match &study.gesture {
            Some(gesture) => describe(gesture),
            None if study.saw_board => "no move".into(),
            None => "no board".into(),
        };
        printer.annotate(index, &frame, player.as_ref())?;
        let text = format!("{}  {verdict}", output::escaped(path.display()));
        printer.line(path, player.as_ref(), json!({ "gesture": study.gesture }), &text)?;
    }
    printer.bar.finish_and_clear();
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

/// The lines, the pictures and the progress bar of a replay.
struct Printer {
    out: Output,
    pictures: Vec<OutputPicture>,
    bar: ProgressBar,
}

impl Printer {
    /// `names` are those of the pictures that may be wanted, one for each frame.
    fn new(args: &Args, out: Output, names: Vec<OsString>) -> Result<Self> {
        let mut pictures = Vec::new();
        if let Some(folder) = &args.annotate {
            let name = folder.display();
            let is_input = folder.is_dir() && same_file::is_same_file(folder, &args.dir)?;
            ensure!(!is_input, "{name} is also the input; name another folder for the pictures");
            fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {name}"))?;
            let outputs =
                Outputs::new(args.reader_args.inputs(&files::pictures_in(&args.dir)?), args.force);
            for name in &names {
                pictures.push(outputs.picture(&folder.join(name))?);
            }
        }
        Ok(Self { out, pictures, bar: output::progress(names.len() as u64, "frames") })
    }

    fn annotate(&self, index: usize, frame: &Frame, player: &dyn Player) -> Result<()> {
        let Some(annotation) = self.pictures.get(index) else { return Ok(()) };
        let mut picture = frame.clone();
        annotate(&mut picture, &player.marks());
        annotation.save(picture.image)
    }

    fn line(&self, path: &Path, player: &dyn Player, more: Value, text: &str) -> Result<()> {
        let mut fields = Map::from_iter([("file".into(), path.to_string_lossy().into())]);
        fields.extend(player.report());
        fields.extend(more.as_object().cloned().unwrap_or_default());
        self.bar.inc(1);
        if self.out.json || !text.is_empty() {
            self.bar.suspend(|| self.out.result(&fields, text))?;
        }
        Ok(())
    }
}
