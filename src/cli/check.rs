//! The `check` command.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::reader_args::ReaderArgs;
use super::{Output, Status, output};
use crate::blitz::notation::BoardFile;
use crate::blitz::reader::scorecard::Scorecard;
use crate::blitz::{Kind, Piece};
use crate::files;
use crate::vision::Frame;

/// Score the reader against labelled screenshots, and list each miss
///
/// The label of NAME.png is NAME.board beside it. A picture in a folder called `none` must show no
/// board. Other pictures without a label are passed over. A label with no picture, or one that
/// names no piece, fails.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  blitzbot check fixtures
  blitzbot check my-shots --calibration my-game.toml")]
pub struct Args {
    /// Folders of screenshots, searched recursively
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    reader_args: ReaderArgs,
}

const BLANK_LABEL: &str = "its label names no piece, so nothing can be checked; fill it in";

#[derive(Serialize)]
struct Misses {
    file: String,
    misses: Vec<String>,
}

pub fn run(args: Args, out: Output) -> Result<Status> {
    let reader = args.reader_args.parse()?.reader();
    let (mut pictures, mut labels) = (Vec::new(), Vec::new());
    args.folders.iter().try_for_each(|folder| gather(folder, &mut pictures, &mut labels))?;
    let stems: BTreeSet<_> = pictures.iter().map(|path| path.with_extension("")).collect();
    labels.retain(|label| !stems.contains(&label.with_extension("")));
    let in_all = pictures.len();
    pictures.retain(|path| label_path(path).exists() || shows_nothing(path));
    ensure!(
        !pictures.is_empty() || !labels.is_empty(),
        "no labelled screenshots there; the label of NAME.png is NAME.board"
    );
    if pictures.len() < in_all {
        output::note(format_args!(
            "pictures passed over for want of a label: {}",
            in_all - pictures.len()
        ));
    }

    let (mut card, mut worst) = (Scorecard::default(), Status::Done);
    for label in &labels {
        let miss = "no picture of that name lies beside this label; add it, or move the label";
        worst = worst.max(list(label, Ok(vec![miss.into()]), out)?);
    }
    let progress = output::progress(pictures.len() as u64, "screenshots");
    for path in progress.wrap_iter(pictures.iter()) {
        let scored = label_of(path).and_then(|label| {
            let frame = Frame::whole(files::open_picture(path)?);
            let found = reader.read(&frame);
            if label.as_ref().is_some_and(is_blank) {
                return Ok(vec![BLANK_LABEL.into()]);
            }
            Ok(card.add(label.as_ref(), found).iter().map(ToString::to_string).collect())
        });
        worst = worst.max(progress.suspend(|| list(path, scored, out))?);
    }
    progress.finish_and_clear();
    out.result(&card, format_args!("{}\n{card}", confusion(&card)))?;
    Ok(worst)
}

/// The label beside a screenshot, if there is one.
pub fn label_of(picture: &Path) -> Result<Option<BoardFile>> {
    let path = label_path(picture);
    let parse = || {
        files::read_text(files::plain(&path)?)?
            .parse()
            .with_context(|| format!("{} is not a board", path.display()))
    };
    path.exists().then(parse).transpose()
}

/// Where the label of a screenshot lies.
pub fn label_path(picture: &Path) -> PathBuf {
    let shouted = Some(picture.with_extension("BOARD")).filter(|path| path.exists());
    shouted.unwrap_or_else(|| picture.with_extension("board"))
}

fn is_blank(label: &BoardFile) -> bool {
    label.board.cells_where(|piece| !matches!(piece, Piece::Unknown | Piece::Moving)).is_empty()
}

fn shows_nothing(picture: &Path) -> bool {
    let folder = picture.parent().and_then(|folder| folder.canonicalize().ok());
    folder.is_some_and(|folder| folder.ends_with("none"))
}

/// Links to folders are not followed, as they may lead in a circle.
fn gather(folder: &Path, pictures: &mut Vec<PathBuf>, labels: &mut Vec<PathBuf>) -> Result<()> {
    if folder.is_file() {
        pictures.push(folder.to_owned());
        return Ok(());
    }
    pictures.extend(files::pictures_in(folder)?);
    let entries = fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
    let is_label = |path: &PathBuf| {
        let is_hidden =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden && path.extension().is_some_and(|end| end.eq_ignore_ascii_case("board"))
    };
    labels.extend(entries.iter().map(fs::DirEntry::path).filter(is_label).collect::<BTreeSet<_>>());
    let inner = entries.iter().filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
    let inner: BTreeSet<_> = inner.map(fs::DirEntry::path).collect();
    inner.iter().try_for_each(|inner| gather(inner, pictures, labels))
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

/// Two tables of labels against readings: one by colour, and one by kind.
fn confusion(card: &Scorecard) -> String {
    let by_colour = |piece: Piece| piece.colour().map_or(piece, Piece::plain).to_string();
    let by_kind = |piece: Piece| {
        match piece.kind() {
            Some(Kind::Plain) => "plain".to_owned(),
            // The suffix of the token, without a number.
            Some(_) => piece.to_string()[1..2].to_owned(),
            None => piece.to_string(),
        }
    };
    table(card, "R O Y G B P W H X . ~ ?", by_colour)
        + &table(card, "plain f s c x t r H X . ~ ?", by_kind)
}

fn table(card: &Scorecard, headings: &str, heading_of: impl Fn(Piece) -> String) -> String {
    let pairs = card
        .confusion
        .iter()
        .map(|(&(label, read), &count)| (heading_of(label), heading_of(read), count));
    let pairs: Vec<_> = pairs.collect();
    let used =
        |heading: &&str| pairs.iter().any(|(label, read, _)| label == heading || read == heading);
    let headings: Vec<_> = headings.split(' ').filter(used).collect();
    if headings.is_empty() {
        return String::new();
    }
    let row = |title: &str, entry: &dyn Fn(&str) -> String| {
        let entries: Vec<_> =
            headings.iter().map(|&heading| format!("{:>6}", entry(heading))).collect();
        format!("{title:11}{}", entries.concat()).trim_end().to_owned() + "\n"
    };
    let count = |labelled: &str, read_as: &str| {
        let matching = pairs.iter().filter(|(label, read, _)| label == labelled && read == read_as);
        matching
            .map(|pair| pair.2)
            .reduce(|a, b| a + b)
            .map_or(String::new(), |sum| sum.to_string())
    };
    let rows: String =
        headings.iter().map(|label| row(label, &|read| count(label, read))).collect();
    format!("\n{}{rows}", row("label\\read", &str::to_owned))
}
