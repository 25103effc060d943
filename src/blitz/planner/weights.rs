//! The planner's two networks, and the file that names their rows.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::features::{ChoiceInputs, SharedInputs};
use super::network::{Network, WIDTH, row_keys};
use crate::blitz::{Behaviour, Bonus};
use crate::ml::weights_file::{Rows, Table, ValueError, write_row};
use crate::parsing::{self, ParseError};

const VERSION: u32 = 3;
/// Far above any learned weight, and far below those whose products overflow.
const LARGEST: f32 = 100.0;
/// The inputs that all choices of a turn share come first.
pub const SHARED: usize = size_of::<SharedInputs>() / size_of::<f32>();
/// The points that the value network counts in.
pub const VALUE_UNIT: f32 = 200_000.0;

/// All that the tuner learns.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// From a situation and an effect to the logit of that choice.
    pub policy: Network,
    /// From the same to the points still to come.
    pub value: Network,
}

/// Why a file does not hold weights.
#[derive(Debug, thiserror::Error)]
pub enum WeightsError {
    #[error(transparent)]
    Syntax(ParseError),
    #[error("it has version {0}, and this release reads up to version {VERSION}")]
    Version(u32),
    #[error(transparent)]
    Value(#[from] ValueError),
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    #[serde(alias = "merit")]
    policy: Rows,
    #[serde(alias = "outlook")]
    value: Rows,
}

impl Weights {
    /// Those tuned for the game most like an edition.
    pub fn built_in(behaviour: &Behaviour) -> &'static Self {
        static BLITZ: LazyLock<Weights> =
            LazyLock::new(|| include_str!("weights.toml").parse().expect("a test reads them"));
        static SPEED: LazyLock<Weights> =
            LazyLock::new(|| include_str!("speed.toml").parse().expect("a test reads them"));
        if behaviour.bonus == Bonus::TimeGems { &SPEED } else { &BLITZ }
    }

    /// The logit of each of the choices of a turn.
    pub fn logits(&self, situation: &SharedInputs) -> impl Fn(&ChoiceInputs) -> f32 + use<'_> {
        let shared = self.policy.sums(situation);
        move |effect| self.policy.result(&self.policy.add(shared, SHARED, effect))
    }

    /// The points still to come after each of them.
    pub fn values(&self, situation: &SharedInputs) -> impl Fn(&ChoiceInputs) -> f32 + use<'_> {
        let shared = self.value.sums(situation);
        move |effect| VALUE_UNIT * self.value.result(&self.value.add(shared, SHARED, effect))
    }
}

impl FromStr for Weights {
    type Err = WeightsError;

    fn from_str(text: &str) -> Result<Self, WeightsError> {
        let File { version, policy, value } = toml::from_str(text)
            .map_err(|error| WeightsError::Syntax(parsing::toml_error(text, &error)))?;
        let network = |name, rows: Rows| {
            let rows = match version {
                1 => from_version_2(from_version_1(rows)),
                2 => from_version_2(rows),
                VERSION => rows,
                _ => return Err(WeightsError::Version(version)),
            };
            Ok(Network { rows: Table::new(name, Some(rows))?.weights(row_keys(), LARGEST)? })
        };
        Ok(Self { policy: network("policy", policy)?, value: network("value", value)? })
    }
}

/// It had other names for some rows, and knew nothing of rounds.
fn from_version_1(rows: Rows) -> Rows {
    let renamed = |key: String| match key.contains("multiplier_short") {
        true => key,
        false => key.replace("mixer_", "hidden2_").replace("multiplier", "bonus_gem"),
    };
    let new = ["round", "bank", "full_bank", "urgency"].map(|key| (key.into(), vec![0.0; WIDTH]));
    rows.into_iter().map(|(key, row)| (renamed(key), row)).chain(new).collect()
}

/// It had no preview, and no swap put off a line.
fn from_version_2(rows: Rows) -> Rows {
    let new = row_keys().filter(|key| key.contains("_timed_") || key == "intercepts");
    rows.into_iter().chain(new.map(|key| (key, vec![0.0; WIDTH]))).collect()
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "# Written by `blitzbot tune`. A row holds a weight for each hidden unit.")?;
        writeln!(f, "version = {VERSION}")?;
        for (table, network) in [("policy", &self.policy), ("value", &self.value)] {
            writeln!(f, "\n[{table}]")?;
            for (key, row) in row_keys().zip(&network.rows) {
                write_row(f, &key, row.map(|weight| format!("{weight:.3}")))?;
            }
        }
        Ok(())
    }
}
