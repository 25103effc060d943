//! Opens a recording, whole or cut off.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{
    DAMAGED, Entry, FrameEntry, Happening, Header, JOURNAL, LONGEST_HOLD_MS, LONGEST_INTERVAL_MS,
    Micros, VERSION, picture_name, pictures,
};
use crate::driver::Settings;
use crate::files;
use crate::vision::Frame;

/// The most bytes in a line. The first may hold a whole calibration.
const LONGEST_LINE: u64 = 8 << 20;
/// No run lasts a year, and the games' clocks cannot count much further.
const LONGEST_RUN: Micros = Micros(365 * 24 * 3600 * 1_000_000);
/// No press comes this long after its choice. A player looks as far ahead as presses come late.
const LONGEST_REACTION: u64 = 60_000_000;

/// A recording's header, and the entries that are still to be read.
pub struct Recording {
    pub folder: PathBuf,
    header: Header,
    lines: Lines,
    last_taken: Micros,
    /// When the gesture that is under way was chosen.
    ordered: Option<Micros>,
    /// The picture that was last opened, and its file.
    shown: Option<(String, Arc<Frame>)>,
}

impl Recording {
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(JOURNAL);
        files::plain(&path)?;
        let file = File::open(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut lines = Lines { source: BufReader::new(file), path, number: 0, is_torn: false };
        let header = lines.read().and_then(|line| parse_header(&line.unwrap_or_default()));
        let header = header.with_context(|| lines.place())?;
        Ok(Self {
            folder: folder.to_owned(),
            header,
            lines,
            last_taken: Micros(0),
            ordered: None,
            shown: None,
        })
    }

    /// How the player was made, as it was given to the recorder.
    pub fn player(&self) -> &Value {
        &self.header.player
    }

    pub fn settings(&self) -> Settings {
        self.header.settings()
    }

    /// The picture of a frame. Each may build on the last, so ask for all of them in turn.
    pub fn picture(
        &mut self,
        FrameEntry { file, left, top, .. }: &FrameEntry,
    ) -> Result<Arc<Frame>> {
        let frame = match self.shown.take() {
            Some((last, frame)) if last == *file => frame,
            before => {
                let before = before.as_ref().map(|(_, frame)| frame);
                let image = pictures::decode(&self.folder.join(file), before)?;
                Arc::new(Frame { image, left: (*left).into(), top: (*top).into() })
            }
        };
        self.shown = Some((file.clone(), Arc::clone(&frame)));
        Ok(frame)
    }

    /// Reads to the end, and says whether the run went on beyond it.
    pub fn ends_early(mut self) -> Result<bool> {
        let (mut events, mut last_picture) = (0, 0);
        for entry in &mut self {
            events += 1;
            if let Happening::Frame(FrameEntry { file, .. }) = entry?.happening {
                last_picture = file.trim_end_matches(".png").parse::<u32>().unwrap_or(last_picture);
            }
        }
        Ok(match self.header.finished {
            Some(finished) => !finished || events < self.header.events,
            // One picture more than the journal names may have been written as the run ended.
            None => {
                let unnamed =
                    self.folder.join(picture_name(u64::from(last_picture) + 2, pictures::WHOLE));
                self.lines.is_torn || unnamed.exists()
            }
        })
    }

    fn read_entry(&mut self) -> Result<Option<Entry>> {
        let Some(line) = self.lines.read()? else { return Ok(None) };
        let entry: Entry = serde_json::from_slice(&line).context("this is not an event")?;
        let is_possible = match &entry.happening {
            Happening::Frame(frame_entry) => {
                self.check_frame(frame_entry)?;
                let decision = frame_entry.decision.as_ref();
                let chosen = decision.filter(|it| it.gesture.is_some()).map(|it| it.at);
                self.ordered = self.ordered.or(chosen);
                let decided = decision.map_or(entry.at, |decision| decision.at);
                [frame_entry.taken, entry.at, decided, LONGEST_RUN].is_sorted()
            }
            &Happening::Made { pressed, released } => {
                let ordered = self.ordered.take().unwrap_or(pressed);
                [ordered, pressed, released, entry.at, LONGEST_RUN].is_sorted()
                    && pressed.0 - ordered.0 <= LONGEST_REACTION
            }
            Happening::Withheld | Happening::Interrupted => {
                self.ordered = None;
                entry.at <= LONGEST_RUN
            }
            Happening::MouseTaken | Happening::PauseKey | Happening::Hud(_) => {
                entry.at <= LONGEST_RUN
            }
        };
        ensure!(is_possible, "no run can have these times; {DAMAGED}");
        Ok(Some(entry))
    }

    fn check_frame(&mut self, FrameEntry { file, monitor, taken, .. }: &FrameEntry) -> Result<()> {
        let is_bare = Path::new(file).file_name().is_some_and(|name| name == file.as_str());
        ensure!(is_bare, "{file:?} is not a file in the recording's own folder");
        files::plain(&self.folder.join(file))?;
        ensure!(*monitor < self.header.monitors, "there was no such monitor");
        let before = std::mem::replace(&mut self.last_taken, *taken);
        ensure!(before <= *taken, "this frame is older than the one before it");
        Ok(())
    }
}

impl Iterator for Recording {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_entry().with_context(|| self.lines.place()).transpose()
    }
}

fn parse_header(line: &[u8]) -> Result<Header> {
    const FOREIGN: &str = "this is not the start of a recording";
    let fields: Value = serde_json::from_slice(line).ok().context(FOREIGN)?;
    let version = fields["version"].as_u64().context(FOREIGN)?;
    ensure!(
        version <= VERSION.into(),
        "it has format version {version}, and this blitzbot reads up to {VERSION}; upgrade blitzbot"
    );
    let header: Header = serde_json::from_value(fields).context(FOREIGN)?;
    ensure!(header.monitors > 0, FOREIGN);
    let times = [
        ("interval", header.interval, LONGEST_INTERVAL_MS),
        ("hold", header.hold, LONGEST_HOLD_MS),
    ];
    for (name, time, limit) in times {
        ensure!(
            time <= Some(Micros(limit * 1000)),
            "its {name} is over the limit of {limit} ms; {DAMAGED}"
        );
    }
    Ok(header)
}

struct Lines {
    source: BufReader<File>,
    path: PathBuf,
    number: usize,
    /// Whether the last line was cut short.
    is_torn: bool,
}

impl Lines {
    /// The next line that is not blank. A last one that a kill has cut short does not count.
    fn read(&mut self) -> Result<Option<Vec<u8>>> {
        loop {
            let mut line = Vec::new();
            self.number += 1;
            self.source.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
            ensure!((line.len() as u64) < LONGEST_LINE, "the line is over the limit of 8 MiB");
            if !line.ends_with(b"\n") {
                let is_whole = serde_json::from_slice::<Value>(&line).is_ok();
                self.is_torn |= !is_whole && !line.trim_ascii().is_empty();
                return Ok(is_whole.then_some(line));
            }
            if !line.trim_ascii().is_empty() {
                return Ok(Some(line));
            }
        }
    }

    fn place(&self) -> String {
        format!("{}, line {}", self.path.display(), self.number)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::driver::recording::Recorder;
    use crate::driver::{Delivery, Event};

    const HEADER: &str = r#"{"version":1,"blitzbot":"0.1.0","player":null,"monitors":1,"interval":null,"hold":null,"seed":0}"#;
    const EVENTS: &str = r#"{"at":200,"event":"frame","file":"000001.png","taken":100,"purpose":"watch","monitor":0,"left":0,"top":0,"decision":{"at":300,"samples":1,"gesture":{"taps":[]}},"reading":{}}
{"at":90000600,"event":"made","pressed":400,"released":90000500}
"#;

    /// Whether a journal of release 0.1.0 is cut short, once it and its folder have been altered.
    fn read(old: &str, new: &str, prepare: impl Fn(&Path)) -> Result<bool, String> {
        let folder = tempfile::tempdir().unwrap();
        let journal = format!("{HEADER}\n{EVENTS}").replacen(old, new, 1);
        std::fs::write(folder.path().join(JOURNAL), journal).unwrap();
        prepare(folder.path());
        let outcome = Recording::open(folder.path()).and_then(Recording::ends_early);
        outcome.map_err(|error| format!("{error:#}"))
    }

    #[test]
    fn an_absurd_time_is_refused_wherever_it_stands() {
        for (field, value, place) in [
            ("interval", "null", "line 1: its interval"),
            ("hold", "null", "line 1: its hold"),
            ("taken", "100", "line 2: no run"),
            ("at", "200", "line 2: no run"),
            ("at", "300", "line 2: no run"),
            ("pressed", "400", "line 3: no run"),
            ("released", "90000500", "line 3: no run"),
            ("at", "90000600", "line 3: no run"),
        ] {
            let (old, new) = (format!("\"{field}\":{value}"), format!("\"{field}\":{}", u64::MAX));
            assert!(read(&old, &new, |_| ()).unwrap_err().contains(place), "{old}");
        }
        assert!(read(":400", ":90000400", |_| ()).unwrap_err().contains("line 3: no run"));
    }

    #[test]
    #[cfg(unix)]
    fn a_pipe_is_refused_as_a_frame_and_as_the_journal() {
        for name in ["000001.png", JOURNAL] {
            let make_pipe = |folder: &Path| {
                let _ = std::fs::remove_file(folder.join(name));
                let made = std::process::Command::new("mkfifo").arg(folder.join(name)).status();
                assert!(made.unwrap().success());
            };
            assert!(read("", "", make_pipe).unwrap_err().contains("is not a plain file"));
        }
    }

    #[test]
    fn a_journal_of_the_first_release_is_cut_short_only_if_something_shows_it() {
        assert_eq!(read("", "", |_| ()), Ok(false));
        assert_eq!(read("500}\n", "5", |_| ()), Ok(true));
        let add_picture = |folder: &Path| std::fs::write(folder.join("000003.png"), "").unwrap();
        assert_eq!(read("", "", add_picture), Ok(true));
    }

    #[test]
    #[ignore = "needs ../shared"]
    fn a_released_recording_is_whole() {
        let recording = Recording::open(Path::new("../shared/released/a46a042/recording"));
        assert!(!recording.unwrap().ends_early().unwrap());
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_journal_reads_back_and_noise_in_it_is_refused_by_line(
            (seed, micros) in (any::<u64>(), 0..=LONGEST_HOLD_MS * 1000),
            place in any::<prop::sample::Index>(),
            noise in "(?s).{0,20}|[{}\":,0-9e \r\n-]{0,4}",
        ) {
            let (folder, time) = (tempfile::tempdir().unwrap(), Duration::from_micros(micros));
            let settings = Settings { seed, hold: Some(time), ..Settings::default() };
            let recorder = Recorder::create(folder.path(), Value::Null, &settings, 999).unwrap();
            recorder.event(time, &Event::Delivered(Delivery::Withheld));
            recorder.finish();
            let read = || -> Result<_> {
                let recording = Recording::open(folder.path())?;
                let settings = recording.settings();
                let times = recording.map(|entry| Ok(Duration::from(entry?.at)));
                Ok((settings, times.collect::<Result<Vec<_>>>()?))
            };
            prop_assert_eq!(read().unwrap(), (settings, vec![time]));

            let path = folder.path().join(JOURNAL);
            let mut journal = std::fs::read_to_string(&path).unwrap();
            journal.insert_str(place.index(journal.len()), &noise);
            std::fs::write(path, journal).unwrap();
            if let Err(error) = read() {
                prop_assert!(error.to_string().contains("recording.jsonl, line "));
            }
        }
    }
}
