//! The calibrations that a user keeps in their config folder, each known by its file's name.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use super::output;
use crate::blitz::calibration::{Calibration, check_name};
use crate::files;

/// The text of each calibration, by its name.
pub type Texts = BTreeMap<String, String>;

/// It need not exist.
pub fn folder() -> Result<PathBuf> {
    let asked = env::var_os("BLITZBOT_CONFIG_DIR").filter(|it| !it.is_empty()).map(PathBuf::from);
    let config = asked.or_else(|| Some(dirs::config_dir()?.join("blitzbot")));
    Ok(config.context("there is no config folder; set BLITZBOT_CONFIG_DIR")?.join("calibrations"))
}

/// The file with this name, in either letter case.
pub fn path_of(name: &str) -> Option<PathBuf> {
    list().find(|(it, _)| it.eq_ignore_ascii_case(name)).map(|(_, path)| path)
}

/// All that can be used. The user is told of the others.
pub fn load() -> Texts {
    let usable = |(name, path): (String, PathBuf)| {
        let checked = files::read_text(&path).and_then(|text| parse(&name, &text).map(|_| text));
        let tell = |error: &_| {
            output::note(format_args!("Passing over {}: {error:#}.", path.display()));
        };
        Some((name, checked.inspect_err(tell).ok()?))
    };
    list().filter_map(usable).collect()
}

/// Whether a saved calibration may have this name.
pub fn check(name: &str) -> Result<()> {
    check_name(name)?;
    ensure!(!name.starts_with('.'), "a name that starts with a dot hides its file");
    ensure!(Calibration::named(name).is_none(), "a built-in edition has that name; rename it");
    Ok(())
}

/// It takes its file's name, as two files may give the same one inside.
pub fn parse(name: &str, text: &str) -> Result<Calibration> {
    check(name)?;
    Ok(Calibration { name: name.into(), variant: None, ..text.parse()? })
}

fn list() -> impl Iterator<Item = (String, PathBuf)> {
    let entries = folder().ok().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten();
    entries.flatten().map(|entry| entry.path()).filter_map(|path| {
        let name = path.file_stem()?.to_string_lossy().into_owned();
        let is_listed = path.extension()?.eq_ignore_ascii_case("toml") && !name.starts_with('.');
        is_listed.then_some((name, path))
    })
}
