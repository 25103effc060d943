//! The history file: a line of JSON for each game, only ever added to.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::driver::GameResult;
use crate::files;

/// Each line has its own, since several releases may write to one file.
const VERSION: u64 = 1;
/// About 300,000 games.
const MOST_BYTES: u64 = 64 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    version: u64,
    pub ended: Timestamp,
    /// A calibration's full name, or a bubble game.
    pub edition: String,
    pub policy: String,
    pub score: Option<u64>,
    pub won: Option<bool>,
    /// Whether its end was seen.
    pub finished: bool,
    pub moves: u32,
    pub specials: Option<u32>,
    pub seconds: f64,
}

impl Entry {
    /// Of a game that has just ended.
    pub fn new(edition: String, policy: String, result: GameResult) -> Self {
        let GameResult { hud, won, is_finished, counts, time } = result;
        Self {
            version: VERSION,
            ended: Timestamp::from_second(Timestamp::now().as_second()).unwrap_or_default(),
            edition,
            policy,
            score: hud.score,
            won,
            finished: is_finished,
            moves: counts.moves,
            specials: counts.specials,
            seconds: time.as_millis() as f64 / 1000.0,
        }
    }
}

/// What a history file holds.
#[derive(Debug, Default, PartialEq)]
pub struct History {
    pub games: Vec<Entry>,
    /// The numbers of the lines that are not whole.
    pub damaged: Vec<usize>,
    /// How many a later release wrote.
    pub newer: usize,
}

pub fn path() -> Result<PathBuf> {
    let folder = dirs::data_dir().context("there is no data folder for the history; set HOME")?;
    Ok(folder.join("blitzbot").join("history.jsonl"))
}

pub fn append(path: &Path, entry: &Entry) -> Result<()> {
    files::plain(path)?;
    let write = || -> io::Result<()> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = File::options().read(true).append(true).create(true).open(path)?;
        let mut last = [b'\n'];
        if file.metadata()?.len() > 0 {
            file.seek(SeekFrom::End(-1))?;
            file.read_exact(&mut last)?;
        }
        // A line that was cut short must not swallow this one.
        let start = if last == [b'\n'] { "" } else { "\n" };
        file.write_all(format!("{start}{}\n", serde_json::to_string(entry)?).as_bytes())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

pub fn load(path: &Path) -> Result<History> {
    let (mut history, name) = (History::default(), path.display());
    let metadata = match files::plain(path)?.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(history),
        metadata => metadata.with_context(|| format!("cannot read {name}"))?,
    };
    ensure!(
        metadata.len() <= MOST_BYTES,
        "{name} is over the limit of 64 MiB; move its older lines to another file"
    );
    let bytes = fs::read(path).with_context(|| format!("cannot read {name}"))?;
    // A line may have been cut in the middle of a letter.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
        let fields: Value = serde_json::from_str(line).unwrap_or_default();
        if fields["version"].as_u64() > Some(VERSION) {
            history.newer += 1;
        } else if let Ok(entry) = serde_json::from_value(fields) {
            history.games.push(entry);
        } else {
            history.damaged.push(number);
        }
    }
    Ok(history)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_is_cut_anywhere_loses_no_other_game() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/history.jsonl");
        let [first, cut, last] = ["première", "coupée", "last"]
            .map(|name| Entry::new(name.into(), "still".into(), GameResult::default()));
        append(&path, &first).unwrap();
        let start = fs::read(&path).unwrap().len();
        append(&path, &cut).unwrap();
        let whole = fs::read(&path).unwrap();
        for end in start + 1..whole.len() - 1 {
            fs::write(&path, &whole[..end]).unwrap();
            append(&path, &last).unwrap();
            let games = vec![first.clone(), last.clone()];
            assert_eq!(load(&path).unwrap(), History { games, damaged: vec![2], newer: 0 });
        }
    }
}
