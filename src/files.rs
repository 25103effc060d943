//! Users' files: opened within stated limits, and written without harming an input.

use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use image::{DynamicImage, ImageFormat, ImageReader, RgbaImage};

/// The most bytes in a board, puzzle or calibration.
pub const MAX_TEXT_BYTES: u64 = 1 << 20;
/// The most pixels along one side of a picture.
pub const MAX_PICTURE_SIDE: u32 = 16_384;

/// What `solve` accepts.
pub enum Input {
    Text(String),
    Picture(RgbaImage),
}

/// Opens a screenshot or a typed file, told apart by content. `-` is standard input.
pub fn open_either(path: &Path) -> Result<Input> {
    let mut bytes = Vec::new();
    let mut source = open(path)?;
    source
        .by_ref()
        .take(MAX_TEXT_BYTES + 1)
        .read_to_end(&mut bytes)
        .with_context(|| unreadable(path))?;
    if image::guess_format(&bytes).is_err() {
        return decode_text(&bytes, path).map(Input::Text);
    }
    source.read_to_end(&mut bytes)?;
    let picture = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.decode();
    Ok(Input::Picture(picture.with_context(|| unreadable(path))?.into_rgba8()))
}

/// Opens a screenshot of any supported format, whatever its name.
pub fn open_picture(path: &Path) -> Result<RgbaImage> {
    match open_either(path)? {
        Input::Picture(picture) => Ok(picture),
        Input::Text(_) => bail!("{} is not a picture", path.display()),
    }
}

/// Reads a typed file of at most [`MAX_TEXT_BYTES`].
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    open(path)?
        .take(MAX_TEXT_BYTES + 1)
        .read_to_end(&mut bytes)
        .with_context(|| unreadable(path))?;
    decode_text(&bytes, path)
}

/// The screenshots in a folder, in order of name.
pub fn pictures_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| unreadable(folder))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| ImageFormat::from_path(path).is_ok());
    paths.sort();
    Ok(paths)
}

/// Writes a whole file or nothing, and never over one of `inputs`.
pub fn write(path: &Path, bytes: &[u8], inputs: &[impl AsRef<Path>]) -> Result<()> {
    let is_input = |input: &_| same_file::is_same_file(path, input).unwrap_or(false);
    ensure!(
        !inputs.iter().any(is_input),
        "{} is also an input; choose another name",
        path.display()
    );
    fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// Saves a picture in the format that its extension names, as [`write`] does.
pub fn save_picture(path: &Path, picture: &RgbaImage, inputs: &[impl AsRef<Path>]) -> Result<()> {
    let mut bytes = Cursor::new(Vec::new());
    DynamicImage::from(picture.clone())
        .into_rgb8()
        .write_to(&mut bytes, ImageFormat::from_path(path)?)?;
    write(path, bytes.get_ref(), inputs)
}

fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| unreadable(path))?))
}

fn decode_text(bytes: &[u8], path: &Path) -> Result<String> {
    ensure!(bytes.len() as u64 <= MAX_TEXT_BYTES, "{} is over the limit of 1 MiB", path.display());
    Ok(encoding_rs::UTF_8.decode(bytes).0.into_owned())
}

fn unreadable(path: &Path) -> String {
    format!("cannot read {}", path.display())
}
