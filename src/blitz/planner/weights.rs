//! The planner's two networks, and the file that names their rows.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::features::{self, ChoiceInputs, SharedInputs};
use super::network::{self, Network, Row, WIDTH};
use crate::parsing::{self, ParseError};

const VERSION: u32 = 1;
/// Far above any learned weight, and far below those whose products overflow.
const LARGEST: f32 = 100.0;
/// The inputs that all choices of a turn share come first.
pub const SHARED: usize = size_of::<SharedInputs>() / size_of::<f32>();
/// The points that the outlook counts in.
pub const VALUE_UNIT: f32 = 200_000.0;

/// All that the tuner learns.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// From a situation and an effect to the merit of that choice.
    pub policy: Network,
    /// From the same to the points still to come.
    pub value: Network,
}

/// Why a file does not hold weights.
#[derive(Debug, thiserror::Error)]
pub enum WeightsError {
    #[error(transparent)]
    Syntax(ParseError),
    #[error("it has version {0}, and this release reads version {VERSION}")]
    Version(u32),
    #[error("`{0}` must be a list of {WIDTH} numbers from -{LARGEST} to {LARGEST}")]
    Row(String),
    #[error("`{0}` is not a feature")]
    Unknown(String),
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    policy: BTreeMap<String, Vec<f32>>,
    value: BTreeMap<String, Vec<f32>>,
}

impl Weights {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Weights> =
            LazyLock::new(|| include_str!("weights.toml").parse().expect("a test reads them"));
        &BUILT_IN
    }

    /// The merit of each of the choices of a turn.
    pub fn logits(&self, situation: &SharedInputs) -> impl Fn(&ChoiceInputs) -> f32 + use<'_> {
        let shared = self.policy.sums(situation);
        move |effect| self.policy.result(&self.policy.add(shared, SHARED, effect))
    }

    /// The points still to come after each of them.
    pub fn values(&self, situation: &SharedInputs) -> impl Fn(&ChoiceInputs) -> f32 + use<'_> {
        let shared = self.value.sums(situation);
        move |effect| VALUE_UNIT * self.value.result(&self.value.add(shared, SHARED, effect))
    }

    /// Each row of both networks.
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.policy.0.iter().chain(&self.value.0)
    }

    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut Row> {
        self.policy.0.iter_mut().chain(&mut self.value.0)
    }
}

/// The name of each row of a network.
pub fn row_names() -> impl Iterator<Item = String> {
    network::own_row_names().chain(features::names())
}

impl FromStr for Weights {
    type Err = WeightsError;

    fn from_str(text: &str) -> Result<Self, WeightsError> {
        let File { version, policy, value } = toml::from_str(text)
            .map_err(|error| WeightsError::Syntax(parsing::toml_error(text, &error)))?;
        if version != VERSION {
            return Err(WeightsError::Version(version));
        }
        Ok(Self { policy: network(policy)?, value: network(value)? })
    }
}

/// A row that the table leaves out is all zeros, so that a file outlives the adding of a feature.
fn network(mut table: BTreeMap<String, Vec<f32>>) -> Result<Network, WeightsError> {
    let rows = row_names().map(|name| {
        let row = table.remove(&name).map_or(Ok([0.0; WIDTH]), Row::try_from).ok();
        row.filter(|row| row.iter().all(|weight| weight.abs() <= LARGEST))
            .ok_or(WeightsError::Row(name))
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
        for (table, network) in [("merit", &self.policy), ("outlook", &self.value)] {
            writeln!(f, "\n[{table}]")?;
            for (name, row) in row_names().zip(&network.0) {
                writeln!(f, "{name} = [{}]", row.map(|weight| format!("{weight:.3}")).join(", "))?;
            }
        }
        Ok(())
    }
}
