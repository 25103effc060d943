//! The `read` command.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::explain::{Explanation, parse_cell};
use super::reader_args::{self, ReaderArgs};
use super::{Output, Status, output};
use crate::blitz::notation::BoardFile;
use crate::blitz::reader::{self, Reader};
use crate::blitz::{Board, Cell, Grid};
use crate::draw::annotate;
use crate::driver::Hud;
use crate::files::{self, OutputPicture, Outputs};
use crate::vision::Frame;

/// Print the board in each screenshot, as a board file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  blitzbot read screenshot.png
  blitzbot read screenshot.png --annotate seen.png
  blitzbot read shots/*.png --json
  blitzbot read shot.png --explain 3,5   why that cell got its colour
  blitzbot read shot.png > shot.board   start a label for `check` or `calibrate`")]
pub struct Args {
    /// Screenshots; - is standard input
    #[arg(required = true, value_name = "IMAGE")]
    images: Vec<PathBuf>,
    /// Save the picture with the reading drawn on it; for several pictures, a folder
    #[arg(long, value_name = "OUT")]
    annotate: Option<PathBuf>,
    /// Also print this cell's measures, beside each colour's ranges
    #[arg(long, value_name = "X,Y", value_parser = parse_cell)]
    explain: Option<Cell>,
    /// Replace annotated pictures that exist
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    reader_args: ReaderArgs,
}

#[derive(Default, Serialize)]
struct Report {
    file: String,
    grid: Option<Grid>,
    calibration: Option<String>,
    variant: Option<String>,
    settled: bool,
    cells: Option<Board>,
    #[serde(flatten)]
    hud: Hud,
    locate_ms: f64,
    read_ms: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    explain: Option<Explanation>,
}

pub fn run(args: Args, out: Output) -> Result<Status> {
    let reader = args.reader_args.parse()?.reader();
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
        let report = read(&reader, &args, path, &frame);
        out.result(&report, text(&report))?;
        let Some((grid, board)) = report.grid.zip(report.cells) else {
            worst = worst.max(Status::Failed);
            continue;
        };
        if let Some(annotated) = annotations.get(index) {
            annotate(&mut frame, &reader::marks(grid, &board, None));
            annotated.save(&frame.image)?;
        }
    }
    Ok(worst)
}

fn read(reader: &Reader, args: &Args, path: &Path, frame: &Frame) -> Report {
    let milliseconds = |start: Instant| start.elapsed().as_micros() as f64 / 1000.0;
    let start = Instant::now();
    let search = reader.locate(frame);
    let locate_ms = milliseconds(start);
    let report = Report { file: path.display().to_string(), locate_ms, ..Report::default() };
    let Some(located) = args.reader_args.choose(search, frame, &report.file) else { return report };

    let start = Instant::now();
    let reading = located.read(frame);
    let read_ms = milliseconds(start);
    Report {
        grid: Some(located.grid),
        calibration: Some(located.calibration.name.clone()),
        variant: located.calibration.variant.clone(),
        settled: reading.settled,
        cells: Some(reading.board),
        hud: located.read_hud(frame),
        read_ms,
        explain: args.explain.map(|cell| Explanation::of(&located, frame, cell)),
        ..report
    }
}

/// The report as a board file, or nothing if it has no board.
fn text(report: &Report) -> String {
    let Some((board, edition)) = report.cells.zip(report.calibration.as_ref()) else {
        return String::new();
    };
    let file = BoardFile { board, grid: report.grid, settled: Some(report.settled) }.to_string();
    let variant = report.variant.as_ref().map(|it| format!("-{it}")).unwrap_or_default();
    let name = output::escaped(&report.file);
    let explanation = report.explain.as_ref().map(Explanation::to_string).unwrap_or_default();
    let hud =
        if report.hud == Hud::default() { String::new() } else { format!("# {}\n", report.hud) };
    format!(
        "# {name} ({edition}{variant})\n{hud}{}{explanation}",
        file.replace(&board.to_string(), &reader_args::coloured(&board))
    )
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
