//! Writes a recording on a thread of its own, so that play never waits for the disk.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use image::RgbImage;
use image::buffer::ConvertBuffer;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use serde::Serialize;
use serde_json::{Map, Value};

use super::{Decision, Entry, Happening, Header, JOURNAL, Sighting};
use crate::driver::{Event, Settings, Shot};
use crate::vision::Frame;

/// With this many bytes of frames waiting, play should look less often.
const BEHIND: usize = 16 << 20;
/// With this many, the disk is too slow to go on.
const HOPELESS: usize = 256 << 20;

/// The near end of the writer's queue.
#[derive(Clone)]
pub struct Recorder {
    jobs: Sender<Job>,
    state: Arc<State>,
}

#[derive(Default)]
struct State {
    waiting_bytes: AtomicUsize,
    failure: OnceLock<String>,
    failure_taken: AtomicBool,
}

enum Job {
    Write(Entry, Option<Arc<Frame>>),
    /// Dropped when all before it is done.
    Flush(Sender<()>),
}

impl Recorder {
    /// Starts a recording of at most `limit` bytes, in a folder that is new or empty.
    pub fn create(folder: &Path, player: Value, settings: &Settings, limit: u64) -> Result<Self> {
        let cannot = || format!("cannot record in {}", folder.display());
        fs::create_dir_all(folder).with_context(cannot)?;
        let is_empty = fs::read_dir(folder).with_context(cannot)?.next().is_none();
        ensure!(is_empty, "{} is not empty; name a new folder to record in", folder.display());
        let journal = File::create_new(folder.join(JOURNAL)).with_context(cannot)?;
        let folder = folder.to_owned();
        let mut writer = Writer { folder, journal, limit, written: 0, pictures: 0, last: None };
        writer.write_line(&Header::new(player, settings)).with_context(cannot)?;

        let (jobs, queue) = channel();
        let state = Arc::new(State::default());
        let shared = Arc::clone(&state);
        thread::spawn(move || {
            if let Err(error) = writer.serve(queue, &shared) {
                let _ = shared.failure.set(format!("{error:#}"));
            }
        });
        Ok(Self { jobs, state })
    }

    /// Records a frame that arrived at `now`, and what came of it.
    pub fn frame(
        &self,
        now: Duration,
        Shot { purpose, monitor, frame, taken }: Shot,
        decision: Option<Decision>,
        reading: Map<String, Value>,
    ) {
        if self.state.waiting_bytes.fetch_add(frame.image.len(), Relaxed) > HOPELESS {
            let _ = self.state.failure.set("the disk cannot keep up with the frames".into());
        }
        let (monitor, left, top) = (monitor as u8, frame.left as u16, frame.top as u16);
        let (file, taken) = (String::new(), taken.into());
        let sighting = Sighting { file, taken, purpose, monitor, left, top, decision, reading };
        self.queue(now, Happening::Frame(sighting), Some(frame));
    }

    /// Records any other event.
    pub fn event(&self, now: Duration, event: &Event) {
        if let Some(happening) = Happening::of(event) {
            self.queue(now, happening, None);
        }
    }

    pub fn is_behind(&self) -> bool {
        self.state.failure.get().is_none() && self.state.waiting_bytes.load(Relaxed) > BEHIND
    }

    /// Why the recording has stopped, the first time that it is asked after that.
    pub fn take_failure(&self) -> Option<String> {
        self.state.failure.get().filter(|_| !self.state.failure_taken.swap(true, Relaxed)).cloned()
    }

    /// Waits until all that has been recorded is written.
    pub fn flush(&self) {
        let (pending, done) = channel();
        drop(self.jobs.send(Job::Flush(pending)));
        let _ = done.recv();
    }

    fn queue(&self, now: Duration, happening: Happening, frame: Option<Arc<Frame>>) {
        if self.state.failure.get().is_none() {
            let _ = self.jobs.send(Job::Write(Entry { at: now.into(), happening }, frame));
        }
    }
}

struct Writer {
    folder: PathBuf,
    journal: File,
    limit: u64,
    written: u64,
    pictures: u32,
    last: Option<Arc<Frame>>,
}

impl Writer {
    fn serve(&mut self, queue: Receiver<Job>, state: &State) -> Result<()> {
        for job in queue {
            let (mut entry, frame) = match job {
                Job::Write(entry, frame) => (entry, frame),
                Job::Flush(pending) => {
                    drop(pending);
                    continue;
                }
            };
            // The picture goes first, so that a journal cut off anywhere names only whole files.
            if let (Happening::Frame(sighting), Some(frame)) = (&mut entry.happening, frame) {
                state.waiting_bytes.fetch_sub(frame.image.len(), Relaxed);
                sighting.file = self.write_picture(frame)?;
            }
            self.write_line(&entry)?;
        }
        Ok(())
    }

    fn write_picture(&mut self, frame: Arc<Frame>) -> Result<String> {
        let is_new = self.last.as_ref() != Some(&frame);
        self.pictures += u32::from(is_new);
        let name = format!("{:06}.png", self.pictures);
        if is_new {
            let mut png = Vec::new();
            let encoder =
                PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Up);
            let opaque: RgbImage = frame.image.convert();
            opaque.write_with_encoder(encoder)?;
            self.spend(png.len())?;
            let path = self.folder.join(&name);
            fs::write(&path, png).with_context(|| format!("cannot write {}", path.display()))?;
            self.last = Some(frame);
        }
        Ok(name)
    }

    fn write_line(&mut self, line: &impl Serialize) -> Result<()> {
        let text = serde_json::to_string(line)? + "\n";
        self.spend(text.len())?;
        self.journal.write_all(text.as_bytes()).with_context(|| format!("cannot write {JOURNAL}"))
    }

    fn spend(&mut self, bytes: usize) -> Result<()> {
        self.written += bytes as u64;
        ensure!(
            self.written <= self.limit,
            "it has reached its limit of {} MB",
            self.limit / 1_000_000
        );
        Ok(())
    }
}
