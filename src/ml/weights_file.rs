//! Named rows of numbers in a TOML table.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

pub type Rows = BTreeMap<String, Vec<f32>>;

/// A value that is missing or makes no sense.
#[derive(Debug, thiserror::Error)]
#[error("`{key}` {problem}")]
pub struct ValueError {
    /// After those of its tables.
    key: String,
    problem: String,
}

impl ValueError {
    pub fn new(key: &str, problem: impl Into<String>) -> Self {
        Self { key: key.escape_debug().take(80).collect(), problem: problem.into() }
    }
}

const MISSING: &str = "is missing; write the file again with the command that made it";

/// A table whose rows must each be taken once.
pub struct Table {
    name: String,
    rows: Rows,
}

impl Table {
    pub fn new(name: &str, rows: Option<Rows>) -> Result<Self, ValueError> {
        Ok(Self { rows: rows.ok_or_else(|| ValueError::new(name, MISSING))?, name: name.into() })
    }

    pub fn take<const N: usize>(
        &mut self,
        key: &str,
        range: RangeInclusive<f32>,
    ) -> Result<[f32; N], ValueError> {
        let row = self.rows.remove(key).ok_or_else(|| self.error(key, MISSING))?;
        let row =
            <[f32; N]>::try_from(row).ok().filter(|row| row.iter().all(|n| range.contains(n)));
        let (low, high) = range.into_inner();
        row.ok_or_else(|| self.error(key, format!("must hold {N} numbers from {low} to {high}")))
    }

    /// The rows of a network, which must be all that the table has left.
    pub fn weights<const WIDTH: usize>(
        mut self,
        keys: impl Iterator<Item = String>,
        largest: f32,
    ) -> Result<Vec<[f32; WIDTH]>, ValueError> {
        let rows = keys.map(|key| self.take(&key, -largest..=largest)).collect::<Result<_, _>>()?;
        self.finish(rows)
    }

    /// Refuses a row that has not been taken.
    pub fn finish<T>(self, value: T) -> Result<T, ValueError> {
        self.rows.keys().next().map_or(Ok(value), |key| Err(self.error(key, "is not a known key")))
    }

    fn error(&self, key: &str, problem: impl Into<String>) -> ValueError {
        ValueError::new(&format!("{}.{key}", self.name), problem)
    }
}

/// The keys of a [`Network`](super::Network)'s rows, in their order.
pub fn row_keys(
    inputs: impl IntoIterator<Item = String>,
    outputs: impl IntoIterator<Item = String>,
) -> impl Iterator<Item = String> {
    inputs.into_iter().chain(["bias".to_owned()]).chain(outputs)
}

pub fn write_row(
    f: &mut fmt::Formatter,
    key: &str,
    numbers: impl IntoIterator<Item = String>,
) -> fmt::Result {
    writeln!(f, "{key} = [{}]", Vec::from_iter(numbers).join(", "))
}
