//! Opens a recording, whole or cut off.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{Entry, Happening, Header, JOURNAL, VERSION};
use crate::driver::Settings;

/// The most bytes in a line. The first may hold a whole calibration.
const LONGEST_LINE: u64 = 8 << 20;

/// A recording's header, and the entries that are still to be read.
pub struct Recording {
    pub folder: PathBuf,
    header: Header,
    lines: Lines,
    last_taken: Duration,
}

impl Recording {
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(JOURNAL);
        let file = File::open(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut lines = Lines { source: BufReader::new(file), path, number: 0 };
        let header = lines.read().and_then(|line| parse_header(&line.unwrap_or_default()));
        let header = header.with_context(|| lines.place())?;
        Ok(Self { folder: folder.to_owned(), header, lines, last_taken: Duration::ZERO })
    }

    /// How the player was made, as it was given to the recorder.
    pub fn player(&self) -> &Value {
        &self.header.player
    }

    pub fn settings(&self) -> Settings {
        self.header.settings()
    }

    fn read_entry(&mut self) -> Result<Option<Entry>> {
        let Some(line) = self.lines.read()? else { return Ok(None) };
        let entry: Entry = serde_json::from_slice(&line).context("this is not an event")?;
        if let Happening::Frame(sighting) = &entry.happening {
            let file = &sighting.file;
            let is_bare = Path::new(file).file_name().is_some_and(|name| name == file.as_str());
            ensure!(is_bare, "{file:?} is not a file in the recording's own folder");
            ensure!(sighting.monitor < self.header.monitors, "there was no such monitor");
            let before = std::mem::replace(&mut self.last_taken, sighting.taken.into());
            ensure!(before <= self.last_taken, "this frame is older than the one before it");
        }
        Ok(Some(entry))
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
    Ok(header)
}

struct Lines {
    source: BufReader<File>,
    path: PathBuf,
    number: usize,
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
                return Ok(serde_json::from_slice::<Value>(&line).is_ok().then_some(line));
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
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::driver::recording::Recorder;
    use crate::driver::{Delivery, Event};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_journal_reads_back_and_noise_in_it_is_refused_by_line(
            (seed, micros) in any::<(u64, u64)>(),
            place in any::<prop::sample::Index>(),
            noise in "(?s).{0,20}|[{}\":,0-9e \r\n-]{0,4}",
        ) {
            let (folder, time) = (tempfile::tempdir().unwrap(), Duration::from_micros(micros));
            let settings = Settings { seed, hold: Some(time), ..Settings::default() };
            let recorder = Recorder::create(folder.path(), Value::Null, &settings, 999).unwrap();
            recorder.event(time, &Event::Delivered(Delivery::Withheld));
            recorder.flush();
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
