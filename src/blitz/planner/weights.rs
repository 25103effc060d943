//! The planner's two networks, and the file that names their rows.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::features::{self, Effect, Situation};
use super::network::{Network, OWN_ROWS, Row, WIDTH};

const VERSION: u32 = 1;
/// The inputs that all choices of a turn share come first.
pub const SHARED: usize = size_of::<Situation>() / size_of::<f32>();
/// The points that the outlook counts in.
pub const OUTLOOK_UNIT: f32 = 200_000.0;

/// All that the tuner learns.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// From a situation and an effect to the merit of that choice.
    pub(super) merit: Network,
    /// From a situation to the points still to come.
    pub(super) outlook: Network,
}

/// Why a file does not hold weights.
#[derive(Debug, thiserror::Error)]
pub enum WeightsError {
    #[error(transparent)]
    Syntax(#[from] toml::de::Error),
    #[error("it has version {0}, and this release reads version {VERSION}")]
    Version(u32),
    #[error("`{0}` must be a list of {WIDTH} finite numbers")]
    Row(String),
    #[error("`{0}` is not a feature")]
    Unknown(String),
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    merit: BTreeMap<String, Vec<f32>>,
    outlook: BTreeMap<String, Vec<f32>>,
}

impl Weights {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Weights> =
            LazyLock::new(|| include_str!("weights.toml").parse().expect("a test reads them"));
        &BUILT_IN
    }

    /// The merit of each of the choices of a turn.
    pub(super) fn merits(&self, situation: &Situation) -> impl Fn(&Effect) -> f32 {
        let shared = self.merit.sums(situation);
        move |effect| self.merit.result(&self.merit.add(shared, SHARED, effect))
    }

    /// The points still to come.
    pub(super) fn outlook(&self, situation: &Situation) -> f32 {
        OUTLOOK_UNIT * self.outlook.result(&self.outlook.sums(situation))
    }
}

/// The name of each row of the larger network.
pub fn row_names() -> impl Iterator<Item = String> {
    OWN_ROWS.into_iter().map(String::from).chain(features::names())
}

impl FromStr for Weights {
    type Err = WeightsError;

    fn from_str(text: &str) -> Result<Self, WeightsError> {
        let File { version, merit, outlook } = toml::from_str(text)?;
        if version != VERSION {
            return Err(WeightsError::Version(version));
        }
        let outlook = network(outlook, row_names().take(OWN_ROWS.len() + SHARED))?;
        Ok(Self { merit: network(merit, row_names())?, outlook })
    }
}

/// A row that the table leaves out is all zeros, so that a file outlives the adding of a feature.
fn network(
    mut table: BTreeMap<String, Vec<f32>>,
    names: impl Iterator<Item = String>,
) -> Result<Network, WeightsError> {
    let rows = names.map(|name| {
        let row = table.remove(&name).map_or(Ok([0.0; WIDTH]), Row::try_from).ok();
        row.filter(|row| row.iter().all(|weight| weight.is_finite())).ok_or(WeightsError::Row(name))
    });
    let network = Network(rows.collect::<Result<_, _>>()?);
    table.pop_first().map_or(Ok(network), |(name, _)| Err(WeightsError::Unknown(name)))
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            f,
            "# Written by `blitzbot tune`. A row holds one feature's weight in each unit."
        )?;
        writeln!(f, "# The first unit is linear: its weight is the feature's plain price.")?;
        writeln!(f, "version = {VERSION}")?;
        for (table, network) in [("merit", &self.merit), ("outlook", &self.outlook)] {
            writeln!(f, "\n[{table}]")?;
            for (name, row) in row_names().zip(&network.0) {
                writeln!(f, "{name} = [{}]", row.map(|weight| format!("{weight:.3}")).join(", "))?;
            }
        }
        Ok(())
    }
}
