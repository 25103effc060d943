//! One edition of the game as data: how it looks, and how it plays.

mod migrate;
mod parse;
mod print;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

use super::Behaviour;
use super::classifier::PieceModel;
use super::classifier::hud::HudLayout;
use super::classifier::surround::{Landmark, Surround};
pub use parse::check_name;

/// The newest format of calibration file that this program reads, and the one that it writes.
const VERSION: i64 = 2;

/// An edition comes after the one whose gems it shares.
const BUILT_IN: [&str; 11] = [
    include_str!("../../../calibration/blitz-flash.toml"),
    include_str!("../../../calibration/html5.toml"),
    include_str!("../../../calibration/html5-classic.toml"),
    include_str!("../../../calibration/bejeweled3.toml"),
    include_str!("../../../calibration/mobile.toml"),
    include_str!("../../../calibration/bejeweled1.toml"),
    include_str!("../../../calibration/bejeweled1-timed.toml"),
    include_str!("../../../calibration/bejeweled1-deluxe.toml"),
    include_str!("../../../calibration/bejeweled2.toml"),
    include_str!("../../../calibration/bejeweled2-action.toml"),
    include_str!("../../../calibration/practice.toml"),
];

/// One edition. It parses from and prints as TOML, and is cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub struct Calibration {
    /// What the edition is called, such as `html5`.
    pub name: String,
    /// Which of the modes or releases of that name it is, if not the usual one.
    pub variant: Option<String>,
    /// How it plays.
    pub behaviour: Behaviour,
    pub(crate) model: Arc<PieceModel>,
    /// The built-in edition that `model` belongs to, if not to this one.
    pub(crate) gems_of: Option<String>,
    /// The surroundings in which its board has been seen.
    pub(crate) surrounds: Arc<[Surround]>,
    pub(crate) landmarks: Arc<[Landmark]>,
    pub(crate) hud: Option<Arc<HudLayout>>,
}

impl Calibration {
    /// The editions that are embedded in the program.
    pub fn built_in() -> &'static [Self] {
        static EDITIONS: LazyLock<Vec<Calibration>> = LazyLock::new(|| {
            let mut editions = Vec::new();
            for text in BUILT_IN {
                let edition = parse::parse(text, |name| find(&editions, name));
                editions.push(edition.expect("the built-in calibrations are valid"));
            }
            editions
        });
        &EDITIONS
    }

    /// Its name, and its variant after a hyphen.
    pub fn full_name(&self) -> String {
        self.variant.iter().fold(self.name.clone(), |name, variant| format!("{name}-{variant}"))
    }

    /// The built-in edition with a full name, in either letter case.
    pub fn named(name: &str) -> Option<Self> {
        find(Self::built_in(), name)
    }

    /// That edition, and then its variants if it is none itself.
    pub fn with_variants(name: &str) -> Option<Vec<Self>> {
        let named = Self::named(name)?;
        let is_meant = |it: &&Self| {
            it.name == named.name && (named.variant.is_none() || it.variant == named.variant)
        };
        Some(Self::built_in().iter().filter(is_meant).cloned().collect())
    }
}

fn find(editions: &[Calibration], name: &str) -> Option<Calibration> {
    editions.iter().find(|edition| edition.full_name().eq_ignore_ascii_case(name)).cloned()
}

/// A network's weights are written as whole numbers of this.
const WEIGHT_SCALE: f32 = 100.0;
