//! The `read` command.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::Value;

use super::explain::parse_cell;
use super::games::Game;
use super::reader_args::ReaderArgs;
use super::{Output, Status, output};
use crate::blitz::Cell;
use crate::draw::{Mark, annotate};
use crate::files::{self, OutputPicture, Outputs};
use crate::vision::Frame;

/// Print the board in each screenshot, as a board file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  blitzbot read screenshot.png
  blitzbot read screenshot.png --annotate seen.png
  blitzbot read other-game.png --game match3
  blitzbot read shots/*.png --json
  blitzbot read shot.png --explain 3,5   why that cell got its colour
  blitzbot read shot.png > shot.board   start a label for `check` or `calibrate`")]
pub struct Args {
    /// Screenshots; - is standard input
    #[arg(required = true, value_name = "IMAGE")]
    images: Vec<PathBuf>,
    /// The game that they show
    #[arg(long, value_enum, default_value_t)]
    game: Game,
    /// Save the picture with the reading drawn on it; for several pictures, a folder
    #[arg(long, value_name = "OUT")]
    annotate: Option<PathBuf>,
    /// Also print this cell's measures, beside each colour's ranges
    #[arg(long, value_name = "X,Y", value_parser = parse_cell)]
    pub explain: Option<Cell>,
    /// Replace annotated pictures that exist
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    pub reader_args: ReaderArgs,
}

/// Reads a screenshot that has this name. Where it finds nothing, it tells the user why.
pub type ScreenshotReader<'a> = Box<dyn Fn(&Frame, &str) -> Result<Readout> + 'a>;

/// What a game makes of one screenshot.
pub struct Readout {
    fields: Value,
    text: String,
    marks: Option<Vec<Mark>>,
}

impl Readout {
    /// `fields` follow `file` in JSON, and `text` is the position as a file that `solve` takes.
    /// `marks` draw the reading, and are `None` if the picture shows no game.
    pub fn new(fields: &impl Serialize, text: String, marks: Option<Vec<Mark>>) -> Result<Self> {
        // By way of text, as `to_value` would widen 530.6 to 530.5999755859375.
        Ok(Self { fields: serde_json::to_string(fields)?.parse()?, text, marks })
    }
}

#[derive(Serialize)]
struct Report<'a> {
    file: &'a str,
    #[serde(flatten)]
    fields: Value,
}

pub fn run(args: Args, out: Output) -> Result<Status> {
    ensure!(
        args.explain.is_none() || args.game == Game::Blitz,
        "only Blitz's gems have ranges to explain; leave out --explain"
    );
    let read = args.game.entry().reader(&args)?;
    let annotations = annotations(&args)?;
    let mut worst = Status::Done;
    for (index, path) in args.images.iter().enumerate() {
        let mut frame = match files::open_named_picture(path) {
            Ok(picture) => Frame::whole(picture),
            Err(error) => {
                output::error(&error);
                worst = Status::BadInput;
                continue;
            }
        };
        let file = &path.to_string_lossy();
        let Readout { fields, text, marks } = read(&frame, file)?;
        out.result(&Report { file, fields }, text)?;
        let Some(marks) = marks else {
            worst = worst.max(Status::Failed);
            continue;
        };
        if let Some(annotated) = annotations.get(index) {
            annotate(&mut frame, &marks);
            annotated.save(&frame.image)?;
        }
    }
    Ok(worst)
}

pub fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_micros() as f64 / 1000.0
}

/// Where each picture's annotation goes, if any is wanted.
fn annotations(args: &Args) -> Result<Vec<OutputPicture>> {
    let Some(out) = &args.annotate else { return Ok(Vec::new()) };
    let outputs = Outputs::new(args.reader_args.inputs(&args.images), args.force);
    if args.images.len() == 1 && !out.is_dir() {
        return Ok(vec![outputs.picture(out)?]);
    }
    ensure!(
        out.is_dir() || image::ImageFormat::from_path(out).is_err(),
        "several pictures cannot be annotated into {}; give --annotate a folder",
        out.display()
    );
    fs::create_dir_all(out).with_context(|| format!("cannot make the folder {}", out.display()))?;
    let (mut taken, mut copies) = (HashSet::new(), HashMap::new());
    let annotation = |image: &PathBuf| {
        let stem = image.file_stem().unwrap_or_default().to_string_lossy();
        let (mut name, copy) =
            (format!("{stem}.png"), copies.entry(stem.to_lowercase()).or_insert(1));
        while !taken.insert(name.to_lowercase()) {
            *copy += 1;
            name = format!("{stem}-{copy}.png");
        }
        outputs.picture(&out.join(name))
    };
    args.images.iter().map(annotation).collect()
}
