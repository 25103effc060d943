//! Opens text and pictures, which are told apart by content and never by name.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use image::{ImageFormat, ImageReader, RgbaImage};

use super::{MAX_PICTURE_BYTES, MAX_TEXT_BYTES, STANDARD_INPUT, picture};

/// What `solve` accepts.
pub enum Input {
    Text(String),
    Picture(RgbaImage),
}

/// Opens a screenshot or a typed file. It may be a pipe, and `-` is standard input.
pub fn open_either(path: &Path) -> Result<Input> {
    with_source(path, MAX_PICTURE_BYTES, |source| match text(source, MAX_TEXT_BYTES)? {
        Some(text) => Ok(Input::Text(text)),
        None => picture::decode(source)
            .map(Input::Picture)
            .context("it is not text, and cannot be opened as a picture"),
    })
}

/// Opens a screenshot that the user named. It may be a pipe, and `-` is standard input.
pub fn open_named_picture(path: &Path) -> Result<RgbaImage> {
    with_source(path, MAX_PICTURE_BYTES, |source| picture::decode(source))
}

/// Opens a screenshot in a folder or a recording.
pub fn open_picture(path: &Path) -> Result<RgbaImage> {
    open_named_picture(plain(path)?)
}

/// Refuses a pipe or a device that the user did not name, since nobody would ever write to it.
pub fn plain(path: &Path) -> Result<&Path> {
    let is_special = path.exists() && !path.is_file();
    ensure!(!is_special, "{}: it is not a plain file; replace or remove it", unreadable(path));
    Ok(path)
}

/// Reads a typed file of at most [`MAX_TEXT_BYTES`].
pub fn read_text(path: &Path) -> Result<String> {
    read_text_up_to(path, MAX_TEXT_BYTES)
}

/// Reads a text file of at most `limit` bytes, a whole number of MiB.
pub fn read_text_up_to(path: &Path, limit: u64) -> Result<String> {
    with_source(path, limit, |source| {
        text(source, limit)?.context("it is not text; give a plain text file, saved as UTF-8")
    })
}

/// The screenshots in a folder, in order of name.
///
/// A file that is only named like one is listed too, so that its fault gets reported.
pub fn pictures_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let listed =
        fs::read_dir(folder).and_then(|list| list.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> =
        listed.with_context(|| format!("cannot list the folder {}", folder.display()))?;
    paths.retain(|path| path.is_file() && is_picture(path));
    paths.sort();
    Ok(paths)
}

fn is_picture(path: &Path) -> bool {
    let by_name = ImageFormat::from_path(path).is_ok_and(|format| format.reading_enabled());
    let by_content = || ImageReader::open(path)?.with_guessed_format()?.into_dimensions();
    // A killed run leaves a hidden draft with no extension, and macOS a `._NAME.png` of metadata.
    if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
        by_name && by_content().is_ok()
    } else {
        by_name || by_content().is_ok()
    }
}

trait Source: BufRead + Seek {}
impl<T: BufRead + Seek> Source for T {}

fn with_source<T>(
    path: &Path,
    limit: u64,
    read: impl FnOnce(&mut dyn Source) -> Result<T>,
) -> Result<T> {
    open(path, limit).and_then(|mut source| read(&mut *source)).with_context(|| unreadable(path))
}

/// A plain file stays on disk, as the largest would not fit in memory beside its pixels.
fn open(path: &Path, limit: u64) -> Result<Box<dyn Source>> {
    let buffered = |pipe: &mut dyn Read| -> io::Result<(u64, Box<dyn Source>)> {
        let mut bytes = Vec::new();
        pipe.take(limit + 1).read_to_end(&mut bytes)?;
        bytes.shrink_to_fit();
        Ok((bytes.len() as u64, Box::new(Cursor::new(bytes))))
    };
    let (length, source) = if path == Path::new(STANDARD_INPUT) {
        buffered(&mut io::stdin())?
    } else if path.is_file() {
        (path.metadata()?.len(), Box::new(BufReader::new(File::open(path)?)) as _)
    } else {
        ensure!(!path.is_dir(), "it is a folder; name a file inside it");
        ensure!(path.try_exists()?, "there is no such file; check its name and folder");
        buffered(&mut File::open(path)?)?
    };
    ensure!(length > 0, "it is empty; save it again");
    check_length(length, limit)?;
    Ok(source)
}

/// UTF-8, or UTF-16 where a byte order mark says so. `None` if it holds a NUL, as every picture does.
fn text(source: &mut dyn Source, limit: u64) -> Result<Option<String>> {
    let mut bytes = Vec::new();
    Read::take(&mut *source, limit + 1).read_to_end(&mut bytes)?;
    source.rewind()?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    if text.contains('\0') {
        return Ok(None);
    }
    check_length(bytes.len() as u64, limit)?;
    Ok(Some(text.into_owned()))
}

fn check_length(length: u64, limit: u64) -> Result<()> {
    let most = limit >> 20;
    ensure!(length <= limit, "it is over the limit of {most} MiB; check that it is the right file");
    Ok(())
}

fn unreadable(path: &Path) -> String {
    match path.to_str() {
        Some(STANDARD_INPUT) => "cannot read standard input".to_owned(),
        _ => format!("cannot read {}", path.display()),
    }
}
