//! The restore token, which spares the user the dialog next time. Without it there is only a dialog,
//! so no failure here is an error.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use tempfile::NamedTempFile;

fn path() -> Option<PathBuf> {
    Some(dirs::state_dir()?.join("blitzbot/portal-token"))
}

/// Takes it from its file, as it serves only once.
pub fn take() -> Option<String> {
    let token = fs::read_to_string(path()?).ok();
    let _ = fs::remove_file(path()?);
    token
}

/// Saves it in a file that only its owner can read.
pub fn keep(token: &str) -> Option<()> {
    let path = path()?;
    fs::create_dir_all(path.parent()?).ok()?;
    let mut draft = NamedTempFile::new_in(path.parent()?).ok()?;
    draft.write_all(token.as_bytes()).ok()?;
    draft.persist(path).ok().map(drop)
}
