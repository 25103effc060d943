//! Opens text and pictures, which are told apart by content and never by name.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use image::{ImageFormat, RgbaImage};

use super::picture::{self, FORMATS};
use super::{MAX_PICTURE_BYTES, MAX_TEXT_BYTES, STANDARD_INPUT};

/// How much of a file shows what kind it is.
const HEAD_BYTES: u64 = 4096;

/// What `solve` accepts.
pub enum Input {
    Text(String),
    Picture(RgbaImage),
}

/// Opens a screenshot or a typed file. `-` is standard input.
pub fn open_either(path: &Path) -> Result<Input> {
    with_source(path, |source| match source.kind() {
        Kind::Text => source.text(MAX_TEXT_BYTES).map(Input::Text),
        Kind::Picture(format) => source.picture(format).map(Input::Picture),
        Kind::Other => {
            bail!("it is neither text nor a picture; give a typed board or a {FORMATS} file")
        }
    })
}

/// Opens a screenshot of any supported format, the right way up.
pub fn open_picture(path: &Path) -> Result<RgbaImage> {
    with_source(path, |source| match source.kind() {
        Kind::Picture(format) => source.picture(format),
        _ => bail!("it is not a picture of a known kind; save the screenshot as {FORMATS}"),
    })
}

/// Reads a typed file of at most [`MAX_TEXT_BYTES`].
pub fn read_text(path: &Path) -> Result<String> {
    read_text_up_to(path, MAX_TEXT_BYTES)
}

/// Reads a text file of at most `limit` bytes, a whole number of MiB.
pub fn read_text_up_to(path: &Path, limit: u64) -> Result<String> {
    with_source(path, |source| match source.kind() {
        Kind::Text => source.text(limit),
        _ => bail!("it is not text; give a plain text file, saved as UTF-8"),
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
    paths.retain(|path| path.is_file() && (is_named_as_picture(path) || holds_picture(path)));
    paths.sort();
    Ok(paths)
}

fn is_named_as_picture(path: &Path) -> bool {
    // macOS leaves a hidden `._NAME.png` of metadata beside each picture that it copies.
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden && ImageFormat::from_path(path).is_ok_and(|format| format.reading_enabled())
}

fn holds_picture(path: &Path) -> bool {
    Source::open(path).is_ok_and(|source| matches!(source.kind(), Kind::Picture(_)))
}

fn with_source<T>(path: &Path, read: impl FnOnce(Source) -> Result<T>) -> Result<T> {
    Source::open(path).and_then(read).with_context(|| match path.to_str() {
        Some(STANDARD_INPUT) => "cannot read standard input".to_owned(),
        _ => format!("cannot read {}", path.display()),
    })
}

enum Kind {
    Text,
    Picture(ImageFormat),
    Other,
}

/// A file or a pipe, of which only the head has been read.
struct Source {
    head: Vec<u8>,
    rest: Box<dyn Read>,
    /// 0 for a pipe.
    length: u64,
}

impl Source {
    fn open(path: &Path) -> Result<Self> {
        let (mut rest, length): (Box<dyn Read>, _) = if path == Path::new(STANDARD_INPUT) {
            (Box::new(io::stdin()), 0)
        } else {
            ensure!(!path.is_dir(), "it is a folder; name a file inside it");
            ensure!(path.try_exists()?, "there is no such file; check its name and folder");
            (Box::new(File::open(path)?), path.metadata()?.len())
        };
        let mut head = Vec::new();
        rest.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        ensure!(!head.is_empty(), "it is empty; save it again");
        Ok(Self { head, rest, length })
    }

    /// Text is tried first, as a title such as "BM final" starts like a picture.
    fn kind(&self) -> Kind {
        if !decode(&self.head).contains(|c| matches!(c, '\0'..='\u{8}')) {
            return Kind::Text;
        }
        let format = image::guess_format(&self.head).ok().filter(ImageFormat::reading_enabled);
        format.map_or(Kind::Other, Kind::Picture)
    }

    fn text(self, limit: u64) -> Result<String> {
        self.bytes(limit, "text; check that it is the right file").map(|all| decode(&all))
    }

    fn picture(self, format: ImageFormat) -> Result<RgbaImage> {
        picture::decode(&self.bytes(MAX_PICTURE_BYTES, "a picture; crop it to the game")?, format)
    }

    fn bytes(self, limit: u64, advice: &str) -> Result<Vec<u8>> {
        let Self { head: mut bytes, rest, length } = self;
        if length <= limit {
            rest.take(limit).read_to_end(&mut bytes)?;
        }
        let length = length.max(bytes.len() as u64);
        ensure!(length <= limit, "it is over the limit of {} MiB for {advice}", limit >> 20);
        Ok(bytes)
    }
}

/// UTF-8, or UTF-16 where a byte order mark says so.
fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}
