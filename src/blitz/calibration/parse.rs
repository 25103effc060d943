//! Reads a calibration file, and says what is wrong with a bad one.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use palette::Srgb;
use serde::Deserialize;

use super::{Calibration, PieceModel, VERSION, WEIGHT_SCALE, row_keys};
use crate::blitz::classifier::kind::{self, PlainGem};
use crate::blitz::classifier::surround::Surround;
use crate::blitz::classifier::zones::ZONES;
use crate::blitz::classifier::{detector, digit};
use crate::blitz::{Behaviour, Colour};
use crate::ml::Network;
use crate::parsing::{self, ParseError};
use crate::vision::colour::Pixel;

/// Why a text is not a calibration.
#[derive(Debug, thiserror::Error)]
pub enum CalibrationError {
    /// It is not TOML, or a key or a type is wrong.
    #[error(transparent)]
    Toml(ParseError),
    /// It comes from a later release.
    #[error("it has format version {0}, and this blitzbot reads up to {VERSION}; update blitzbot")]
    Newer(i64),
    /// A value is missing or makes no sense.
    #[error("`{key}` {problem}")]
    Value {
        /// The value's key, after those of its tables.
        key: String,
        /// What is wrong with it.
        problem: String,
    },
}

type Result<T> = std::result::Result<T, CalibrationError>;

/// Lists of numbers by name.
type Rows = BTreeMap<String, Vec<f32>>;

#[derive(Deserialize)]
struct Header {
    version: i64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: i64,
    name: String,
    gems_of: Option<String>,
    #[serde(default)]
    behaviour: Behaviour,
    #[serde(default)]
    surrounds: Vec<SurroundTable>,
    gems: Option<BTreeMap<String, Rows>>,
    detector: Option<Rows>,
    kind: Option<Rows>,
    digit: Option<Rows>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SurroundTable {
    above: Vec<Code>,
    below: Vec<Code>,
    squares: [Code; 2],
}

/// A colour that was written as `#rrggbb`.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Code(Pixel);

impl TryFrom<String> for Code {
    type Error = &'static str;

    fn try_from(text: String) -> std::result::Result<Self, Self::Error> {
        // palette panics on other letters.
        let colour: Option<Srgb<u8>> = text.is_ascii().then(|| text.parse().ok()).flatten();
        colour.map(|colour| Self(colour.into())).ok_or("expected a colour such as \"#ff8000\"")
    }
}

impl From<SurroundTable> for Surround {
    fn from(SurroundTable { above, below, squares }: SurroundTable) -> Self {
        let [above, below] = [above, below].map(|codes| codes.iter().map(|code| code.0).collect());
        Self { above, below, squares: squares.map(|code| code.0) }
    }
}

impl FromStr for Calibration {
    type Err = CalibrationError;

    fn from_str(text: &str) -> Result<Self> {
        parse(text, Self::named)
    }
}

/// `built_in` finds the edition that a file takes its gems from.
pub(super) fn parse(
    text: &str,
    built_in: impl Fn(&str) -> Option<Calibration>,
) -> Result<Calibration> {
    let file: File = toml::from_str(text).map_err(|error| match toml::from_str(text) {
        // A later format may have any keys, so its version is the thing to report.
        Ok(Header { version }) if version > VERSION => CalibrationError::Newer(version),
        _ => CalibrationError::Toml(parsing::toml_error(text, &error)),
    })?;
    match file.version {
        ..1 => return Err(bad("version", "must be 1 or more")),
        version if version > VERSION => return Err(CalibrationError::Newer(version)),
        _ => check_name(&file.name)?,
    }
    check_behaviour(file.behaviour)?;
    let has_own = file.gems.is_some()
        || [&file.detector, &file.kind, &file.digit].iter().any(|t| t.is_some());
    let model = match &file.gems_of {
        Some(_) if has_own => {
            return Err(bad("gems_of", "excludes [gems], [glance], [kind] and [digit]"));
        }
        Some(name) => {
            built_in(name).ok_or_else(|| bad("gems_of", "names no built-in edition"))?.model
        }
        None => Arc::new(model(file.gems, file.detector, file.kind, file.digit)?),
    };
    let surrounds = file.surrounds.into_iter().map(Surround::from).collect();
    Ok(Calibration {
        name: file.name,
        behaviour: file.behaviour,
        model,
        gems_of: file.gems_of,
        surrounds,
    })
}

/// Refuses a name that would not stay one word on a status line or in a file.
pub fn check_name(name: &str) -> Result<()> {
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "-_.".contains(letter));
    if is_plain && (1..=64).contains(&name.chars().count()) {
        return Ok(());
    }
    Err(bad("name", "must be 1 to 64 letters, digits, dots, hyphens or underscores"))
}

fn check_behaviour(behaviour: Behaviour) -> Result<()> {
    let limits =
        [("interval_ms", behaviour.interval_ms, 60_000), ("drag_ms", behaviour.drag_ms, 5_000)];
    if let Some((key, _, most)) = limits.into_iter().find(|(_, value, most)| value > most) {
        return Err(bad(format!("behaviour.{key}"), format!("must be {most} at most")));
    }
    if let Some((key, range)) = behaviour.timings.out_of_range() {
        let (low, high) = range.into_inner();
        return Err(bad(
            format!("behaviour.timings.{key}"),
            format!("must be from {low} to {high}"),
        ));
    }
    Ok(())
}

fn model(
    gems: Option<BTreeMap<String, Rows>>,
    detector: Option<Rows>,
    kind: Option<Rows>,
    digit: Option<Rows>,
) -> Result<PieceModel> {
    let mut tables = gems.unwrap_or_default();
    let gem = |colour: Colour| {
        gem(Table::new(format!("gems.{}", colour.name()), tables.remove(colour.name()))?)
    };
    let gems: Vec<_> = Colour::ALL.into_iter().map(gem).collect::<Result<_>>()?;
    if let Some(extra) = tables.keys().next() {
        return Err(bad(format!("gems.{}", quoted(extra)), "is not one of the seven colours"));
    }
    let digit = digit
        .map(|rows| network("digit", Some(rows), digit::feature_names(), &digit::output_names()));
    Ok(PieceModel {
        gems: gems.try_into().expect("there is one for each colour"),
        detector: network(
            "glance",
            detector,
            detector::feature_names(),
            &detector::output_names(),
        )?,
        kind: network("kind", kind, kind::feature_names(), &kind::output_names())?,
        digit: digit.transpose()?,
    })
}

fn gem(mut table: Table) -> Result<PlainGem> {
    let body = table.take("body", 0.0..=255.0)?.map(|level| level as u8);
    let outline = table.take("outline", 0.1..=0.75)?;
    let mut usual = [Default::default(); ZONES.len()];
    for (measures, zone) in usual.iter_mut().zip(ZONES) {
        *measures = table.take(zone, 0.0..=255.0)?;
    }
    table.finish(PlainGem::new(body, outline, usual))
}

fn network<const FEATURES: usize, const UNITS: usize, const OUTPUTS: usize>(
    name: &str,
    rows: Option<Rows>,
    features: Vec<String>,
    answers: &[&str],
) -> Result<Network<FEATURES, UNITS, OUTPUTS>> {
    let mut table = Table::new(name.to_owned(), rows)?;
    let row = |key: String| {
        Ok(table.take(&key, -10_000.0..=10_000.0)?.map(|weight| weight / WEIGHT_SCALE))
    };
    let rows = row_keys(features, answers).into_iter().map(row).collect::<Result<_>>()?;
    table.finish(Network::from_rows(rows).expect("there is a key for each row"))
}

/// A table whose rows must each be taken once.
struct Table {
    name: String,
    rows: Rows,
}

impl Table {
    fn new(name: String, rows: Option<Rows>) -> Result<Self> {
        Ok(Self { rows: rows.ok_or_else(|| bad(&name, MISSING))?, name })
    }

    fn take<const N: usize>(&mut self, key: &str, range: RangeInclusive<f32>) -> Result<[f32; N]> {
        let full_key = || format!("{}.{key}", self.name);
        let row = self.rows.remove(key).ok_or_else(|| bad(full_key(), MISSING))?;
        let row =
            <[f32; N]>::try_from(row).ok().filter(|row| row.iter().all(|n| range.contains(n)));
        let (low, high) = range.into_inner();
        row.ok_or_else(|| bad(full_key(), format!("must hold {N} numbers from {low} to {high}")))
    }

    fn finish<T>(self, value: T) -> Result<T> {
        match self.rows.keys().next() {
            Some(key) => Err(bad(format!("{}.{}", self.name, quoted(key)), "is not a known key")),
            None => Ok(value),
        }
    }
}

/// As much of a key from the file as fits in a message.
fn quoted(key: &str) -> String {
    key.escape_debug().take(64).collect()
}

const MISSING: &str = "is missing; `blitzbot calibrate` writes a whole file";

fn bad(key: impl Into<String>, problem: impl Into<String>) -> CalibrationError {
    CalibrationError::Value { key: key.into(), problem: problem.into() }
}
