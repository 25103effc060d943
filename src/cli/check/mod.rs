//! The `check` command.

mod blitz;
mod match3;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use super::games::Game;
use super::reader_args::ReaderArgs;
use super::{Output, Status, output};
use crate::blitz::notation::BoardFile;
use crate::files;
use crate::parsing::ParseError;
use crate::vision::Frame;
use blitz::Blitz;
use match3::Match3;

/// Score the reader against labelled screenshots, and list each miss
///
/// The label of NAME.png is NAME.board beside it, or NAME.match3 with --game match3.
/// A picture in a folder called `none` must show no
/// board. Other pictures without a label are passed over. A label with no picture, or one that
/// names no piece, fails.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  blitzbot check fixtures
  blitzbot check my-shots --calibration my-game.toml
  blitzbot check other-games --game match3")]
pub struct Args {
    /// Folders of screenshots, searched recursively
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// The game that they show: blitz or match3
    #[arg(long, value_enum, default_value_t, hide_possible_values = true)]
    game: Game,
    #[command(flatten)]
    reader_args: ReaderArgs,
}

const BLANK_LABEL: &str = "its label names no piece, so nothing can be checked; fill it in";

#[derive(Serialize)]
struct Misses {
    file: String,
    misses: Vec<String>,
}

/// One game's reader and its figures so far.
trait Checker {
    /// That of its labels' files.
    const EXTENSION: &str;
    type Label: FromStr<Err = ParseError>;

    fn is_blank(label: &Self::Label) -> bool;

    /// Reads a picture, which has no board if it has no label, and gives its misses.
    fn score(&mut self, label: Option<&Self::Label>, frame: &Frame) -> Vec<String>;

    fn report(&self, out: Output) -> Result<()>;
}

pub fn run(Args { folders, game, reader_args }: Args, out: Output) -> Result<Status> {
    match game {
        Game::Blitz => {
            let reader = reader_args.parse()?.reader();
            check(Blitz { reader, card: Default::default() }, &folders, out)
        }
        Game::Match3 => {
            ensure!(reader_args.calibration.is_none(), "--game match3 takes no --calibration");
            check(Match3 { grid: reader_args.grid, card: Default::default() }, &folders, out)
        }
        _ => bail!("{game} has no labels to check; `blitzbot solve` shows what is read"),
    }
}

fn check<C: Checker>(mut checker: C, folders: &[PathBuf], out: Output) -> Result<Status> {
    let (mut pictures, mut labels) = (Vec::new(), Vec::new());
    folders.iter().try_for_each(|folder| gather::<C>(folder, &mut pictures, &mut labels))?;
    let stems: BTreeSet<_> = pictures.iter().map(|path| path.with_extension("")).collect();
    labels.retain(|label| !stems.contains(&label.with_extension("")));
    let in_all = pictures.len();
    pictures.retain(|path| path_beside::<C>(path).exists() || shows_nothing(path));
    ensure!(
        !pictures.is_empty() || !labels.is_empty(),
        "no labelled screenshots there; the label of NAME.png is NAME.{}",
        C::EXTENSION
    );
    if pictures.len() < in_all {
        output::note(format_args!(
            "pictures passed over for want of a label: {}",
            in_all - pictures.len()
        ));
    }

    let mut worst = Status::Done;
    for label in &labels {
        let miss = "no picture of that name lies beside this label; add it, or move the label";
        worst = worst.max(list(label, Ok(vec![miss.into()]), out)?);
    }
    let progress = output::progress(pictures.len() as u64, "screenshots");
    for path in progress.wrap_iter(pictures.iter()) {
        let scored = label_beside::<C>(path).and_then(|label| {
            let frame = Frame::whole(files::open_picture(path)?);
            if label.as_ref().is_some_and(C::is_blank) {
                return Ok(vec![BLANK_LABEL.into()]);
            }
            Ok(checker.score(label.as_ref(), &frame))
        });
        worst = worst.max(progress.suspend(|| list(path, scored, out))?);
    }
    progress.finish_and_clear();
    checker.report(out)?;
    Ok(worst)
}

/// The Blitz label beside a screenshot, if there is one.
pub fn label_of(picture: &Path) -> Result<Option<BoardFile>> {
    label_beside::<Blitz>(picture)
}

/// Where the Blitz label of a screenshot lies.
pub fn label_path(picture: &Path) -> PathBuf {
    path_beside::<Blitz>(picture)
}

fn label_beside<C: Checker>(picture: &Path) -> Result<Option<C::Label>> {
    let path = path_beside::<C>(picture);
    let parse = || {
        files::read_text(files::plain(&path)?)?
            .parse()
            .with_context(|| format!("{} is not a board", path.display()))
    };
    path.exists().then(parse).transpose()
}

fn path_beside<C: Checker>(picture: &Path) -> PathBuf {
    let shouted = picture.with_extension(C::EXTENSION.to_uppercase());
    if shouted.exists() { shouted } else { picture.with_extension(C::EXTENSION) }
}

fn shows_nothing(picture: &Path) -> bool {
    let folder = picture.parent().and_then(|folder| folder.canonicalize().ok());
    folder.is_some_and(|folder| folder.ends_with("none"))
}

/// Links to folders are not followed, as they may lead in a circle.
fn gather<C: Checker>(
    folder: &Path,
    pictures: &mut Vec<PathBuf>,
    labels: &mut Vec<PathBuf>,
) -> Result<()> {
    if folder.is_file() {
        pictures.push(folder.to_owned());
        return Ok(());
    }
    pictures.extend(files::pictures_in(folder)?);
    let entries = fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
    let is_label = |path: &PathBuf| {
        let is_hidden =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden && path.extension().is_some_and(|end| end.eq_ignore_ascii_case(C::EXTENSION))
    };
    labels.extend(entries.iter().map(fs::DirEntry::path).filter(is_label).collect::<BTreeSet<_>>());
    let inner = entries.iter().filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
    let inner: BTreeSet<_> = inner.map(fs::DirEntry::path).collect();
    inner.iter().try_for_each(|inner| gather::<C>(inner, pictures, labels))
}

fn list(path: &Path, scored: Result<Vec<String>>, out: Output) -> Result<Status> {
    match scored {
        Ok(misses) if misses.is_empty() => Ok(Status::Done),
        Ok(misses) => {
            let file = path.display().to_string();
            let text: Vec<_> = misses.iter().map(|miss| format!("{file}: {miss}")).collect();
            out.result(&Misses { file, misses }, text.join("\n"))?;
            Ok(Status::Failed)
        }
        Err(error) => {
            output::error(&error);
            Ok(Status::BadInput)
        }
    }
}
