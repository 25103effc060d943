//! A stretch of a replay as a GIF of the viewer's panel.

use std::ops::{ControlFlow, Range};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::driver::FrameReport;
use crate::files::OutputFile;
use crate::practice::{GIF_PERIOD, GifWriter};
use crate::viewer::Panel;

/// How long the last picture stays.
const ENDING: Duration = Duration::from_secs(1);

pub struct Film {
    file: OutputFile,
    clip: Range<Duration>,
    writer: GifWriter,
    panel: Panel,
    /// When the last picture was taken.
    last: Option<Duration>,
}

impl Film {
    pub fn new(file: OutputFile, clip: Range<Duration>) -> Result<Self> {
        let writer = GifWriter::new(Panel::DESIGN.width as u16, Panel::DESIGN.height as u16)?;
        Ok(Self { file, clip, writer, panel: Panel::default(), last: None })
    }

    /// Breaks once the stretch is over.
    pub fn add(&mut self, report: &FrameReport) -> Result<ControlFlow<()>> {
        if report.taken >= self.clip.end {
            return Ok(ControlFlow::Break(()));
        }
        if report.taken >= self.last.map_or(self.clip.start, |last| last + GIF_PERIOD) {
            let caption = format!("{:.1} s", report.taken.as_secs_f64());
            self.writer.add(&self.panel.picture(report, Some(&caption)), report.taken)?;
            self.last = Some(report.taken);
        }
        Ok(ControlFlow::Continue(()))
    }

    pub fn save(self) -> Result<()> {
        let last = self.last.context("--clip holds no frame; give seconds that `replay` lists")?;
        self.file.write(&self.writer.finish(last + ENDING)?)
    }
}
