//! The kind network: how it differs from a plain gem of its colour, and what that makes it.

use std::mem::discriminant;

use super::detector::{self, COLOURLESS};
use super::zones::{Measures, Outline, QUALITIES, ZONES, ZoneMap};
use crate::blitz::{Colour, Kind, Piece};
use crate::ml::Network;
use crate::vision::colour::Pixel;
use crate::vision::patch::Patch;

/// The kinds of gem, in the order of the answers. [`COLOURLESS`] follows them.
pub const KINDS: [(Kind, &str); 7] = [
    (Kind::Plain, "plain"),
    (Kind::Flame, "flame"),
    (Kind::Crosshair, "crosshair"),
    (Kind::Coin, "coin"),
    (Kind::Multiplier(None), "multiplier"),
    (Kind::Time, "time"),
    (Kind::Rare, "rare"),
];

pub const OUTPUTS: usize = KINDS.len() + COLOURLESS.len();
const MEASURES: usize = ZONES.len() * QUALITIES.len();
/// The difference in each measure, then the colour.
pub const FEATURES: usize = MEASURES + Colour::ALL.len();

pub type KindNetwork = Network<FEATURES, 32, OUTPUTS>;

/// Coarse statistics of the plain gem of one colour.
#[derive(Clone, Debug, PartialEq)]
pub struct PlainGem {
    pub body: Pixel,
    pub outline: Outline,
    pub usual: Measures,
    zones: ZoneMap,
}

impl PlainGem {
    pub fn new(body: Pixel, outline: Outline, usual: Measures) -> Self {
        Self { body, outline, usual, zones: ZoneMap::around(&outline) }
    }

    /// How each measure of a cell differs from this gem's.
    pub fn differences(&self, patch: &Patch) -> Measures {
        let mut measures = self.zones.measure(patch, self.body);
        for (measure, usual) in
            measures.as_flattened_mut().iter_mut().zip(self.usual.as_flattened())
        {
            *measure -= usual;
        }
        measures
    }
}

pub fn features(differences: &Measures, colour: Colour) -> [f32; FEATURES] {
    /// Brings the telling differences near to 1, where weights learn best.
    const SCALE: f32 = 1.0 / 40.0;
    let mut features = [0.0; FEATURES];
    for (feature, difference) in features.iter_mut().zip(differences.as_flattened()) {
        *feature = difference * SCALE;
    }
    features[MEASURES + colour as usize] = 1.0;
    features
}

/// The answer that is right for a piece.
pub fn class_of(piece: Piece) -> Option<usize> {
    let is_its =
        |&(kind, _): &_| piece.kind().is_some_and(|own| discriminant(&own) == discriminant(&kind));
    KINDS.iter().position(is_its).or(detector::colourless_place(piece).map(|at| KINDS.len() + at))
}

pub fn row_keys() -> Vec<String> {
    let measures =
        ZONES.iter().flat_map(|zone| QUALITIES.map(|quality| format!("{zone}-{quality}")));
    let colours = Colour::ALL.map(|colour| format!("is-{}", colour.name()));
    let classes = KINDS.map(|(_, name)| name).into_iter().chain(COLOURLESS.map(|(_, name)| name));
    super::keys_of(measures.chain(colours), classes)
}
