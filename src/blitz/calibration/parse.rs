//! Reads a calibration file, and says what is wrong with a bad one.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;

use palette::Srgb;
use serde::Deserialize;

use super::{Calibration, PieceModel, VERSION, WEIGHT_SCALE, migrate};
use crate::blitz::classifier::colour_range::{AXES, ColourRange};
use crate::blitz::classifier::hud::{HudLayout, Readout};
use crate::blitz::classifier::kind::{self, PlainGem};
use crate::blitz::classifier::surround::{Landmark, Surround};
use crate::blitz::classifier::zones::ZONES;
use crate::blitz::classifier::{detector, digit};
use crate::blitz::{Behaviour, Colour};
use crate::ml::Network;
use crate::ml::weights_file::{Rows, Table, ValueError};
use crate::parsing::{self, ParseError};
use crate::vision::colour::Pixel;
use crate::vision::digits::Font;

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
    #[error(transparent)]
    Value(#[from] ValueError),
}

type Result<T> = std::result::Result<T, CalibrationError>;

/// What any version has.
#[derive(Deserialize)]
struct Header {
    version: i64,
    behaviour: Option<toml::Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: i64,
    name: String,
    variant: Option<String>,
    gems_of: Option<String>,
    #[serde(default)]
    behaviour: Behaviour,
    #[serde(default, alias = "settings")]
    surrounds: Vec<SurroundTable>,
    #[serde(default)]
    landmarks: Vec<LandmarkTable>,
    score: Option<Readout>,
    clock: Option<Readout>,
    multiplier: Option<Readout>,
    bank: Option<Readout>,
    font: Option<FontTable>,
    gems: Option<BTreeMap<String, Rows>>,
    #[serde(alias = "glance")]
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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LandmarkTable {
    area: [f32; 4],
    colour: Code,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FontTable {
    advance: f32,
    digits: Vec<String>,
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
    let syntax = |error| CalibrationError::Toml(parsing::toml_error(text, &error));
    // A later format may have any keys, so its version is the thing to report.
    let file = toml::from_str::<File>(text).map_err(|error| match toml::from_str(text) {
        Ok(Header { version, .. }) if version > VERSION => CalibrationError::Newer(version),
        _ => syntax(error),
    })?;
    let File {
        version,
        name,
        variant,
        gems_of,
        mut behaviour,
        surrounds,
        landmarks,
        score,
        clock,
        multiplier,
        bank,
        font,
        mut gems,
        detector,
        kind,
        digit,
    } = file;
    match version {
        ..1 => return Err(bad("version", "must be 1 or more")),
        1 => _ = gems.as_mut().and_then(migrate::add_colour_ranges),
        VERSION => {}
        _ => return Err(CalibrationError::Newer(version)),
    }
    check_word("name", &name)?;
    variant.iter().try_for_each(|variant| check_word("variant", variant))?;
    check_behaviour(behaviour)?;
    let has_own = gems.is_some() || [&detector, &kind, &digit].iter().any(|table| table.is_some());
    let model = match &gems_of {
        Some(_) if has_own => {
            return Err(bad("gems_of", "excludes [gems], [detector], [kind] and [digit]"));
        }
        Some(name) => {
            built_in(name).ok_or_else(|| bad("gems_of", "names no built-in edition"))?.model
        }
        None => Arc::new(model(gems, detector, kind, digit)?),
    };
    if version == 1 {
        let Header { behaviour: table, .. } = toml::from_str(text).map_err(syntax)?;
        let is_given = |key: &str| table.as_ref().is_some_and(|table| table.get(key).is_some());
        behaviour = migrate::behaviour(behaviour, is_given, &model.kind);
    }
    let surrounds = surrounds.into_iter().map(Surround::from).collect();
    let landmarks = landmarks.into_iter().map(landmark).collect::<Result<_>>()?;
    let hud = hud([score, clock, multiplier, bank], font)?.map(Arc::new);
    Ok(Calibration { name, variant, behaviour, model, gems_of, surrounds, landmarks, hud })
}

fn hud(readouts: [Option<Readout>; 4], font: Option<FontTable>) -> Result<Option<HudLayout>> {
    let Some(FontTable { advance, digits }) = font else {
        return match HudLayout::NAMES.into_iter().zip(readouts).find(|(_, it)| it.is_some()) {
            Some((name, _)) => {
                Err(bad(name, "needs a [font]; copy one from a built-in calibration"))
            }
            None => Ok(None),
        };
    };
    if !(0.6..=1.5).contains(&advance) {
        return Err(bad("font.advance", "must be from 0.6 to 1.5"));
    }
    let font = Font::new(advance, digits).ok_or_else(|| {
        bad("font.digits", "must be 16 rows of ten parts between `|`, each 12 of \" .:+#\"")
    })?;
    let [score, clock, multiplier, bank] = readouts;
    let hud = HudLayout { score, clock, multiplier, bank, font };
    for (name, readout) in hud.readouts() {
        let [x, y, width, height] = readout.area;
        let limits = [
            ("area", "start within 16 cells of the grid", x.abs() <= 16.0 && y.abs() <= 16.0),
            ("area", "be 0.1 to 16 cells wide", (0.1..=16.0).contains(&width)),
            ("height", "be from 0.1 to 1", (0.1..=1.0).contains(&readout.height)),
            ("area", "be 1.2 to 4 digits high", (1.2..=4.0).contains(&(height / readout.height))),
            (
                "tolerance",
                "be from 0 to 0.4",
                (0.0..=0.4).contains(&readout.tolerance.unwrap_or(0.0)),
            ),
            ("travel", "be from 0 to 8", (0.0..=8.0).contains(&readout.travel)),
        ];
        if let Some((key, limit, _)) = limits.into_iter().find(|(.., is_kept)| !is_kept) {
            return Err(bad(format!("{name}.{key}"), format!("must {limit}")));
        }
    }
    Ok(Some(hud))
}

fn landmark(LandmarkTable { area, colour }: LandmarkTable) -> Result<Landmark> {
    if !area.iter().all(|cells| (-32.0..=32.0).contains(cells)) {
        return Err(bad("landmarks.area", "must hold 4 numbers from -32 to 32"));
    }
    Ok(Landmark { area, colour: colour.0 })
}

/// Refuses a name that would not stay one word on a status line or in a file.
pub fn check_name(name: &str) -> Result<()> {
    check_word("name", name)
}

fn check_word(key: &str, name: &str) -> Result<()> {
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "-_.".contains(letter));
    if is_plain && (1..=64).contains(&name.chars().count()) {
        return Ok(());
    }
    Err(bad(key, "must be 1 to 64 letters, digits, dots, hyphens or underscores"))
}

fn check_behaviour(behaviour: Behaviour) -> Result<()> {
    let limits = [
        ("interval_ms", behaviour.interval_ms, 60_000),
        ("drag_ms", behaviour.drag_ms, 5_000),
        ("rest_ms", behaviour.rest_ms, 2_000),
        ("level_change_ms", behaviour.level_change_ms, 60_000),
    ];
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
        gem(Table::new(&format!("gems.{}", colour.name()), tables.remove(colour.name()))?)
    };
    let (ranges, gems): (Vec<_>, Vec<_>) =
        Colour::ALL.into_iter().map(gem).collect::<Result<_>>()?;
    if let Some(extra) = tables.keys().next() {
        return Err(bad(format!("gems.{extra}"), "is not one of the seven colours"));
    }
    let digit = digit.map(|rows| network("digit", Some(rows), digit::row_keys()));
    Ok(PieceModel {
        ranges: ranges.try_into().expect("there is one for each colour"),
        gems: gems.try_into().expect("there is one for each colour"),
        detector: network("detector", detector, detector::row_keys())?,
        kind: network("kind", kind, kind::row_keys())?,
        digit: digit.transpose()?,
    })
}

fn gem(mut table: Table) -> Result<(ColourRange, PlainGem)> {
    let body = table.take("body", 0.0..=255.0)?.map(|level| level as u8);
    let mut range = ColourRange(Default::default());
    for (bounds, (axis, greatest)) in range.0.iter_mut().zip(AXES) {
        *bounds = table.take(axis, 0.0..=greatest.max(1.0))?;
    }
    let outline = table.take("outline", 0.1..=0.75)?;
    let mut usual = [Default::default(); ZONES.len()];
    for (measures, zone) in usual.iter_mut().zip(ZONES) {
        *measures = table.take(zone, 0.0..=255.0)?;
    }
    Ok(table.finish((range, PlainGem::new(body, outline, usual)))?)
}

fn network<const INPUTS: usize, const WIDTH: usize, const OUTPUTS: usize>(
    name: &str,
    rows: Option<Rows>,
    keys: Vec<String>,
) -> Result<Network<INPUTS, WIDTH, OUTPUTS>> {
    let mut rows = Table::new(name, rows)?.weights(keys.into_iter(), 10_000.0)?;
    rows.as_flattened_mut().iter_mut().for_each(|weight| *weight /= WEIGHT_SCALE);
    Ok(Network { rows })
}

fn bad(key: impl AsRef<str>, problem: impl Into<String>) -> CalibrationError {
    ValueError::new(key.as_ref(), problem).into()
}
