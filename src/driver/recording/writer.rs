//! Writes a recording on a thread of its own, so that play never waits for the disk.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value};

use super::{
    Crop, Decision, Entry, FrameEntry, Happening, Header, JOURNAL, picture_name, pictures,
};
use crate::driver::{Capture, Event, Purpose, Settings};
use crate::vision::Frame;

/// With this many bytes of frames waiting, play should look less often.
const BEHIND: usize = 16 << 20;
/// With this many, the disk is too slow to go on.
const HOPELESS: usize = 256 << 20;
/// It should also look less often once it has written more than this for each second: 180 MB a minute.
const BYTES_A_SECOND: f64 = 3e6;
/// Spaces after the header, into which it grows when it is written again with the count of events.
const HEADER_ROOM: usize = 20;

/// The near end of the writer's queue.
#[derive(Clone)]
pub struct Recorder {
    jobs: Sender<Job>,
    state: Arc<State>,
}

#[derive(Default)]
struct State {
    waiting_bytes: AtomicUsize,
    written_bytes: AtomicU64,
    failure: OnceLock<String>,
    failure_taken: AtomicBool,
}

enum Job {
    Write(Box<Entry>, Option<Arc<Frame>>),
    /// Dropped when the recording is closed.
    Finish(Sender<()>),
}

impl Recorder {
    /// Starts a recording of at most `limit` bytes, in a folder that is new or empty.
    /// Only its owner can then read the folder.
    pub fn create(folder: &Path, player: Value, settings: &Settings, limit: u64) -> Result<Self> {
        let cannot = || format!("cannot record in {}", folder.display());
        fs::create_dir_all(folder).with_context(cannot)?;
        let is_empty = fs::read_dir(folder).with_context(cannot)?.next().is_none();
        ensure!(is_empty, "{} is not empty; name a new folder to record in", folder.display());
        #[cfg(unix)]
        fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))
            .with_context(cannot)?;
        let journal = create_private(&folder.join(JOURNAL)).with_context(cannot)?;
        let (folder, header) = (folder.to_owned(), Header::new(player, settings));
        let first_line = serde_json::to_string(&header)? + &" ".repeat(HEADER_ROOM);
        let mut writer =
            Writer { folder, journal, header, limit, written: 0, pictures: 0, last: None };
        writer.write_line(first_line).with_context(cannot)?;

        let (jobs, queue) = channel();
        let state = Arc::new(State::default());
        let shared = Arc::clone(&state);
        thread::spawn(move || {
            if let Err(error) = writer.serve(&queue, &shared) {
                let _ = shared.failure.set(format!("{error:#}"));
            }
        });
        Ok(Self { jobs, state })
    }

    /// Records the board in a frame that arrived at `now`, and what came of it.
    pub fn frame(
        &self,
        now: Duration,
        &Capture { purpose, monitor, taken, .. }: &Capture,
        Crop { frame, edition }: Crop,
        decision: Option<Decision>,
        reading: Map<String, Value>,
    ) {
        if self.state.waiting_bytes.fetch_add(frame.image.len(), Relaxed) > HOPELESS {
            let _ = self.state.failure.set("the disk cannot keep up with the frames".into());
        }
        let (monitor, left, top) = (monitor as u8, frame.left as u16, frame.top as u16);
        let (file, taken) = (String::new(), taken.into());
        let edition = edition.filter(|_| purpose == Purpose::Search);
        let frame_entry =
            FrameEntry { file, taken, purpose, monitor, left, top, edition, decision, reading };
        self.queue(now, Happening::Frame(frame_entry), Some(frame));
    }

    /// Records any other event.
    pub fn event(&self, now: Duration, event: &Event) {
        if let Some(happening) = Happening::of(event) {
            self.queue(now, happening, None);
        }
    }

    /// Whether it needs fewer frames, for the sake of its queue or its size.
    pub fn is_behind(&self, now: Duration) -> bool {
        let State { waiting_bytes, written_bytes, failure, .. } = &*self.state;
        let is_large = written_bytes.load(Relaxed) as f64 > BYTES_A_SECOND * now.as_secs_f64();
        failure.get().is_none() && (is_large || waiting_bytes.load(Relaxed) > BEHIND)
    }

    /// Why the recording has stopped, the first time that it is asked after that.
    pub fn take_failure(&self) -> Option<String> {
        self.state.failure.get().filter(|_| !self.state.failure_taken.swap(true, Relaxed)).cloned()
    }

    /// Waits until all is written, and marks the recording as whole unless it has stopped early.
    pub fn finish(&self) {
        let (pending, done) = channel();
        drop(self.jobs.send(Job::Finish(pending)));
        let _ = done.recv();
    }

    fn queue(&self, now: Duration, happening: Happening, frame: Option<Arc<Frame>>) {
        if self.state.failure.get().is_none() {
            let _ =
                self.jobs.send(Job::Write(Box::new(Entry { at: now.into(), happening }), frame));
        }
    }
}

struct Writer {
    folder: PathBuf,
    journal: File,
    header: Header,
    limit: u64,
    written: u64,
    pictures: u64,
    /// The last picture, and its file.
    last: Option<(Arc<Frame>, String)>,
}

impl Writer {
    fn serve(&mut self, queue: &Receiver<Job>, state: &State) -> Result<()> {
        for job in queue {
            let (mut entry, frame) = match job {
                Job::Write(entry, frame) => (entry, frame),
                Job::Finish(_) if state.failure.get().is_some() => break,
                Job::Finish(_pending) => return self.mark_finished(),
            };
            // The picture goes first, so that a journal cut off anywhere names only whole files.
            if let (Happening::Frame(frame_entry), Some(frame)) = (&mut entry.happening, frame) {
                state.waiting_bytes.fetch_sub(frame.image.len(), Relaxed);
                frame_entry.file = self.write_picture(frame)?;
            }
            self.write_line(serde_json::to_string(&entry)?)?;
            self.header.events += 1;
            state.written_bytes.store(self.written, Relaxed);
        }
        Ok(())
    }

    fn mark_finished(&mut self) -> Result<()> {
        self.header.finished = Some(true);
        // The trailing space is for `true`, which is shorter than what it replaces.
        let text = serde_json::to_string(&self.header)? + " ";
        let written = self.journal.rewind().and_then(|()| self.journal.write_all(text.as_bytes()));
        written.with_context(|| format!("cannot write {JOURNAL}"))
    }

    fn write_picture(&mut self, frame: Arc<Frame>) -> Result<String> {
        if let Some((_, name)) = self.last.as_ref().filter(|(last, _)| *last == frame) {
            return Ok(name.clone());
        }
        self.pictures += 1;
        let before = self.last.as_ref().map(|(last, _)| &last.image);
        let (extension, bytes) = pictures::encode(&frame.image, before, self.pictures)?;
        self.spend(bytes.len())?;
        let name = picture_name(self.pictures, extension);
        let path = self.folder.join(&name);
        let written = create_private(&path).and_then(|mut file| file.write_all(&bytes));
        written.with_context(|| format!("cannot write {}", path.display()))?;
        self.last = Some((frame, name.clone()));
        Ok(name)
    }

    fn write_line(&mut self, line: String) -> Result<()> {
        let text = line + "\n";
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

/// A file that stays its owner's alone when it is moved out of the folder.
fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(true).open(path)
}
