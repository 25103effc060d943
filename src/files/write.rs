//! Writes a whole file or nothing, and never over an input.

use std::fs::{self, File};
use std::io::{self, Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use image::buffer::ConvertBuffer;
use image::{ImageFormat, RgbImage, RgbaImage};
use same_file::Handle;

use super::STANDARD_INPUT;
use super::picture::FORMATS;

/// Writes `bytes` to `path`, unless that is one of `inputs` under any name.
pub fn write(path: &Path, bytes: &[u8], inputs: &[impl AsRef<Path>]) -> Result<()> {
    check_output(path, inputs)?;
    replace(path, bytes).with_context(|| unwritable(path))
}

/// Saves a picture in the format that its extension names, as [`write`] does.
pub fn save_picture(path: &Path, picture: &RgbaImage, inputs: &[impl AsRef<Path>]) -> Result<()> {
    let format = ImageFormat::from_path(path).ok().filter(ImageFormat::writing_enabled);
    let format = format.with_context(|| {
        format!("{}: its name must end in the extension of {FORMATS}", unwritable(path))
    })?;
    let (opaque, mut bytes): (RgbImage, _) = (picture.convert(), Cursor::new(Vec::new()));
    opaque.write_to(&mut bytes, format).with_context(|| unwritable(path))?;
    write(path, bytes.get_ref(), inputs)
}

/// Refuses a place where [`write`] cannot succeed. Call it before long work.
pub fn check_output(path: &Path, inputs: &[impl AsRef<Path>]) -> Result<()> {
    let (name, folder) = (unwritable(path), folder_of(path));
    ensure!(!path.is_dir(), "{name}: it is a folder; name a file inside it");
    ensure!(folder.is_dir(), "{name}: there is no folder {}; make it first", folder.display());
    let is_input = handle(path).is_some_and(|output| {
        inputs.iter().filter_map(|input| input_handle(input.as_ref())).any(|input| input == output)
    });
    ensure!(!is_input, "{name}: it is also an input; choose another name");
    Ok(())
}

fn input_handle(path: &Path) -> Option<Handle> {
    if path == Path::new(STANDARD_INPUT) { Handle::stdin().ok() } else { handle(path) }
}

/// Only a plain file is opened, as opening a pipe can wait for ever.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = path.metadata().ok();
    // A rename would put a plain file in the place of a device, a pipe or a link.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let path = if old.is_some() { &path.canonicalize()? } else { path };
    // Unlike tempfile's own, a file made this way has the user's usual permissions.
    let mut draft = tempfile::Builder::new().make_in(folder_of(path), |at| File::create_new(at))?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(permissions) = old.map(|old| old.permissions()) {
        if permissions.readonly() {
            return Err(io::Error::other("it is read-only; choose another name"));
        }
        draft.as_file().set_permissions(permissions)?;
    }
    draft.persist(path)?;
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

fn unwritable(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
