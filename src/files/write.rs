//! The one way to write an output: whole or not at all, over a file only if forced, and never over
//! an input.

use std::borrow::Borrow;
use std::collections::HashSet;
use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{BufWriter, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use image::buffer::ConvertBuffer;
use image::{ImageFormat, RgbImage, RgbaImage};
use same_file::Handle;
use tempfile::NamedTempFile;

use super::STANDARD_INPUT;
use super::picture::FORMATS;

/// Checks the places that a command will write to. Ask it for each before long work.
pub struct Outputs {
    inputs: HashSet<FileId>,
    force: bool,
}

/// A place that has been checked.
pub struct OutputFile {
    path: PathBuf,
    force: bool,
}

/// A checked place for a picture, in the format that its extension names.
pub struct OutputPicture(OutputFile, ImageFormat);

impl Outputs {
    /// `force` allows replacing any file but one of `inputs`, under whatever name.
    pub fn new(inputs: impl IntoIterator<Item = impl AsRef<Path>>, force: bool) -> Self {
        let inputs = inputs.into_iter().filter_map(|input| file_id(input.as_ref())).collect();
        Self { inputs, force }
    }

    pub fn text(&self, path: &Path) -> Result<OutputFile> {
        let fits = ImageFormat::from_path(path).is_err();
        ensure!(fits, "{}: it would hold text; end its name in .toml", unwritable(path));
        self.file(path)
    }

    pub fn gif(&self, path: &Path) -> Result<OutputFile> {
        let fits = path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("gif"));
        ensure!(fits, "{}: it would hold a GIF; end its name in .gif", unwritable(path));
        self.file(path)
    }

    pub fn picture(&self, path: &Path) -> Result<OutputPicture> {
        let format = ImageFormat::from_path(path).ok().filter(ImageFormat::writing_enabled);
        let format = format.with_context(|| {
            format!("{}: its name must end in the extension of {FORMATS}", unwritable(path))
        })?;
        Ok(OutputPicture(self.file(path)?, format))
    }

    fn file(&self, path: &Path) -> Result<OutputFile> {
        let checked = self.check(path).with_context(|| unwritable(path))?;
        Ok(OutputFile { path: checked, force: self.force })
    }

    /// Gives the file that `path` leads to, so that a link is followed and not replaced.
    fn check(&self, path: &Path) -> Result<PathBuf> {
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(path::is_separator);
        ensure!(!is_folder, "it is a folder; name a file inside it");
        let folder = folder_of(path);
        ensure!(folder.is_dir(), "there is no folder {}; make it first", folder.display());
        let mut path = path.to_owned();
        if path.try_exists()? || path.is_symlink() {
            ensure!(path.is_file(), "it is not a plain file; choose another name");
            path = path.canonicalize()?;
            let is_input = file_id(&path).is_some_and(|id| self.inputs.contains(&id));
            ensure!(!is_input, "it is also an input; choose another name");
            let is_locked = path.metadata()?.permissions().readonly();
            ensure!(!is_locked, "it is read-only; choose another name");
            ensure!(self.force, "it exists; choose another name, or replace it with --force");
        }
        draft_beside(&path).context("no file can be made in its folder; choose another")?;
        Ok(path)
    }
}

impl OutputFile {
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.write_with(|file| Ok(file.write_all(bytes)?))
    }

    fn write_with(&self, fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
        let Self { path, force } = self;
        let write = || -> Result<File> {
            let draft = draft_beside(path)?;
            // A private file stays private.
            if let Ok(old) = path.metadata() {
                draft.as_file().set_permissions(old.permissions())?;
            }
            let mut buffered = BufWriter::new(draft.as_file());
            fill(&mut buffered)?;
            buffered.flush()?;
            drop(buffered);
            let placed = if *force { draft.persist(path) } else { draft.persist_noclobber(path) };
            Ok(placed.map_err(|failure| failure.error)?)
        };
        write().map(drop).with_context(|| unwritable(path))
    }
}

impl OutputPicture {
    /// A picture that is given by value is freed before the encoder needs its own memory.
    pub fn save(&self, picture: impl Borrow<RgbaImage>) -> Result<()> {
        let Self(file, format) = self;
        let opaque: RgbImage = picture.borrow().convert();
        drop(picture);
        file.write_with(|file| Ok(opaque.write_to(file, *format)?))
    }
}

/// The hash of a [`Handle`], since a handle for each input would keep too many files open.
type FileId = u64;

/// Only a plain file is opened, as opening a pipe can wait for ever.
fn file_id(path: &Path) -> Option<FileId> {
    let handle = match path == Path::new(STANDARD_INPUT) {
        true => Handle::stdin(),
        false => path.is_file().then(|| Handle::from_path(path))?,
    };
    Some(BuildHasherDefault::<DefaultHasher>::new().hash_one(handle.ok()?))
}

/// A hidden file. Unlike tempfile's own, one made this way has the user's usual permissions.
fn draft_beside(path: &Path) -> std::io::Result<NamedTempFile> {
    tempfile::Builder::new().make_in(folder_of(path), |at| File::create_new(at))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

fn unwritable(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Replaces a fixture.
#[cfg(test)]
pub fn save_picture(path: &Path, picture: &RgbaImage, inputs: &[impl AsRef<Path>]) -> Result<()> {
    Outputs::new(inputs, true).picture(path)?.save(picture)
}
