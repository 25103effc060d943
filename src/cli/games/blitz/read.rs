//! `read` for Blitz: the board in a screenshot, as a board file.

use std::time::Instant;

use anyhow::Result;
use serde::Serialize;

use crate::blitz::notation::BoardFile;
use crate::blitz::reader::{self, Reader};
use crate::blitz::{Board, Grid};
use crate::cli::explain::Explanation;
use crate::cli::read::{Args, Readout, ScreenshotReader, milliseconds_since};
use crate::cli::{output, reader_args};
use crate::driver::Hud;
use crate::vision::Frame;

#[derive(Default, Serialize)]
struct Report {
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

pub fn reader(args: &Args) -> Result<ScreenshotReader<'_>> {
    let reader = args.reader_args.parse()?.reader();
    Ok(Box::new(move |frame, name| {
        let report = read(&reader, args, name, frame);
        let marks = report.grid.zip(report.cells).map(|(at, it)| reader::marks(at, &it, None));
        Readout::new(&report, text(name, &report), marks)
    }))
}

fn read(reader: &Reader, args: &Args, name: &str, frame: &Frame) -> Report {
    let start = Instant::now();
    let search = reader.locate(frame);
    let report = Report { locate_ms: milliseconds_since(start), ..Report::default() };
    let Some(located) = args.reader_args.choose(search, frame, name) else { return report };

    let start = Instant::now();
    let reading = located.read(frame);
    let read_ms = milliseconds_since(start);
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
fn text(name: &str, report: &Report) -> String {
    let Some((board, edition)) = report.cells.zip(report.calibration.as_ref()) else {
        return String::new();
    };
    let file = BoardFile { board, grid: report.grid, settled: Some(report.settled) }.to_string();
    let variant = report.variant.as_ref().map(|it| format!("-{it}")).unwrap_or_default();
    let name = output::escaped(name);
    let explanation = report.explain.as_ref().map(Explanation::to_string).unwrap_or_default();
    let hud =
        if report.hud == Hud::default() { String::new() } else { format!("# {}\n", report.hud) };
    format!(
        "# {name} ({edition}{variant})\n{hud}{}{explanation}",
        file.replace(&board.to_string(), &reader_args::coloured(&board))
    )
}
