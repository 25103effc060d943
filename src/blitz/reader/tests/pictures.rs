//! Labelled screenshots, and how a reader scores on them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::blitz::Grid;
use crate::blitz::notation::BoardFile;
use crate::blitz::reader::Reader;
use crate::blitz::reader::scorecard::Scorecard;
use crate::files;
use crate::vision::Frame;

/// The folders of real screenshots that the built-in editions must read, and `none`.
pub const REAL_FOLDERS: [&str; 6] =
    ["blitz-flash", "html5", "html5-speed", "bejeweled3", "mobile", "none"];

/// A screenshot, which shows no board if it has no label.
#[derive(Clone)]
pub struct LabelledPicture {
    /// Its folder and file, as in `html5/castle.png`.
    pub name: String,
    pub frame: Frame,
    pub label: Option<BoardFile>,
}

impl LabelledPicture {
    pub fn open(root: &Path, name: &str) -> Self {
        let path = root.join(name);
        let label = fs::read_to_string(path.with_extension("board")).ok();
        Self {
            name: name.to_owned(),
            frame: Frame::whole(files::open_picture(&path).unwrap()),
            label: label.map(|text| text.parse().unwrap()),
        }
    }

    pub fn all_in(root: &Path, folders: &[&str]) -> Vec<Self> {
        let paths = folders.iter().flat_map(|name| files::pictures_in(&root.join(name)).unwrap());
        let name = |path: PathBuf| path.strip_prefix(root).unwrap().to_str().unwrap().to_owned();
        paths.map(|path| Self::open(root, &name(path))).collect()
    }

    /// Every `stride`th of the boards at rest, cut down to the grid and its surroundings.
    pub fn settled_in(root: &Path, folders: &[&str], stride: usize) -> Vec<Self> {
        let is_settled = |shot: &&Self| shot.label.is_some_and(|it| it.settled == Some(true));
        let shots = Self::all_in(root, folders);
        shots.iter().filter(is_settled).step_by(stride).map(Self::trimmed).collect()
    }

    pub fn grid(&self) -> Option<Grid> {
        self.label?.grid
    }
}

/// The folder of our own labelled pictures.
pub fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures")
}

/// The folder of real screenshots, which lies outside the repository.
pub fn real_screens() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/screens")
}

/// Adds the readings of `shots` to `card`, and prints each miss.
pub fn score(
    reader: &Reader,
    shots: impl IntoIterator<Item = LabelledPicture>,
    card: &mut Scorecard,
) {
    for LabelledPicture { name, frame, label } in shots {
        for miss in card.add(label.as_ref(), reader.read(&frame)) {
            println!("{name}: {miss}");
        }
    }
}
