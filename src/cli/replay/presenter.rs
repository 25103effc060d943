//! All that a replay puts out: lines, pictures, a GIF, a window and a progress bar.

use std::ffi::OsString;
use std::fs;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use serde_json::{Map, Value};

use super::Args;
use super::film::Film;
use super::playback::Playback;
use crate::cli::{Output, output};
use crate::draw::annotate;
use crate::driver::recording::JOURNAL;
use crate::driver::{FrameReport, Player};
use crate::files::{self, OutputPicture, Outputs};
use crate::viewer::Link;
use crate::vision::Frame;

pub struct Presenter {
    out: Output,
    pictures: Vec<OutputPicture>,
    film: Option<Film>,
    playback: Option<Playback>,
    pub bar: ProgressBar,
}

impl Presenter {
    /// `names` are those of the pictures that may be wanted, one for each frame.
    pub fn new(args: &Args, out: Output, names: Vec<OsString>, link: Option<Link>) -> Result<Self> {
        let outputs = || -> Result<_> {
            let inputs = [files::pictures_in(&args.dir)?, vec![args.dir.join(JOURNAL)]].concat();
            Ok(Outputs::new(args.reader_args.inputs(&inputs), args.force))
        };
        let mut pictures = Vec::new();
        if let Some(folder) = &args.annotate {
            let name = folder.display();
            let is_input = folder.is_dir() && same_file::is_same_file(folder, &args.dir)?;
            ensure!(!is_input, "{name} is also the input; name another folder for the pictures");
            fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {name}"))?;
            let outputs = outputs()?;
            for name in &names {
                pictures.push(outputs.picture(&folder.join(name))?);
            }
        }
        let clip = args.clip.clone().unwrap_or(Duration::ZERO..Duration::MAX);
        let film =
            args.gif.as_ref().map(|path| Film::new(outputs()?.gif(path)?, clip)).transpose()?;
        let bar = output::progress(names.len() as u64, "frames");
        Ok(Self { out, pictures, film, playback: link.map(Playback::new), bar })
    }

    /// Films and shows a frame, if either is wanted. Breaks when no more are.
    pub fn show(
        &mut self,
        report: impl FnOnce() -> FrameReport,
        has_move: bool,
    ) -> Result<ControlFlow<()>> {
        Ok(match (&mut self.film, &mut self.playback) {
            (Some(film), _) => film.add(&report())?,
            (None, Some(playback)) => playback.show(report(), has_move),
            (None, None) => ControlFlow::Continue(()),
        })
    }

    pub fn finish(self) -> Result<()> {
        self.bar.finish_and_clear();
        self.playback.into_iter().for_each(Playback::finish);
        self.film.map_or(Ok(()), Film::save)
    }

    pub fn annotate(&self, index: usize, frame: &Frame, player: &dyn Player) -> Result<()> {
        let Some(annotation) = self.pictures.get(index) else { return Ok(()) };
        let mut picture = frame.clone();
        annotate(&mut picture, &player.marks());
        annotation.save(picture.image)
    }

    pub fn line(&self, path: &Path, player: &dyn Player, more: Value, text: &str) -> Result<()> {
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
