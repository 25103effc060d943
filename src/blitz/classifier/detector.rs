//! The first network: whether a cell holds a piece, and how far off centre that lies.

use std::sync::LazyLock;

use crate::blitz::{Colour, Piece};
use crate::ml::{Network, softmax};
use crate::vision::colour::{brightness, whiteness};
use crate::vision::patch::{self, CORE_RADIUS, Patch, Plane, SIDE};
use crate::vision::shade::{self, SHADES};
use crate::vision::stats;

/// The answers that have no colour. They follow the colours here, and the kinds in the kind network.
pub const COLOURLESS: [(Piece, &str); 4] = [
    (Piece::Hypercube, "hypercube"),
    (Piece::Other, "other"),
    (Piece::Empty, "empty"),
    (Piece::Moving, "hidden"),
];

/// The answers that exclude each other. The two offsets follow them.
pub const CLASSES: usize = Colour::ALL.len() + COLOURLESS.len();
/// The shades of the core and of the ring, then brightness and vividness by row and by column.
pub const FEATURES: usize = 2 * SHADES + 4 * SIDE;
/// The network answers offsets in tenths of a cell.
pub const OFFSET_UNIT: f32 = 0.1;

pub type DetectorNetwork = Network<FEATURES, 40, { CLASSES + 2 }>;

/// The samples of the core and of the ring around it.
static RINGS: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    [0.0..CORE_RADIUS, CORE_RADIUS..0.38].map(|radii| patch::ring(radii).collect())
});

/// Its outputs for one patch.
#[derive(Clone, Copy, Debug)]
pub struct Detection {
    /// The plain gem that it most resembles. This never names its colour.
    pub colour: Colour,
    /// The chance that it is a gem like that one.
    pub confidence: f32,
    /// The chance of each of [`COLOURLESS`].
    pub colourless: [f32; COLOURLESS.len()],
    /// How far right of the centre the piece lies, in cells.
    pub right: f32,
    /// How far below the centre it lies.
    pub down: f32,
}

impl Detection {
    pub fn at(patch: &Patch, network: &DetectorNetwork) -> Self {
        let [mut chances @ .., right, down] = network.forward(&features(patch));
        softmax(&mut chances);
        let [colours @ .., hypercube, other, empty, hidden] = chances;
        let likeliest = stats::argmax(&colours);
        Self {
            colour: Colour::ALL[likeliest],
            confidence: colours[likeliest],
            colourless: [hypercube, other, empty, hidden],
            right: right * OFFSET_UNIT,
            down: down * OFFSET_UNIT,
        }
    }

    /// The chance that some piece lies near the centre.
    pub fn chance_of_piece(&self) -> f32 {
        let [.., empty, hidden] = self.colourless;
        1.0 - empty - hidden
    }
}

pub fn features(patch: &Patch) -> [f32; FEATURES] {
    let mut features = [0.0; FEATURES];
    let (histograms, profiles) = features.split_at_mut(2 * SHADES);

    let counts = shade::count(patch, &RINGS);
    for ((histogram, counts), ring) in histograms.chunks_mut(SHADES).zip(counts).zip(&*RINGS) {
        for (share, count) in histogram.iter_mut().zip(counts) {
            // The root lets a small share of a telling hue count.
            *share = 2.0 * (f32::from(count) / ring.len() as f32).sqrt();
        }
    }

    let planes = [patch.map(brightness), patch.map(|rgb| brightness(rgb) - whiteness(rgb))];
    profiles.copy_from_slice(planes.each_ref().map(profiles_of).as_flattened().as_flattened());
    features
}

/// The sum of each row and of each column, less their mean. The ends of each are left out, as they
/// show the neighbours.
fn profiles_of(plane: &Plane) -> [[f32; SIDE]; 2] {
    const MARGIN: usize = 2;
    /// Brings the telling differences near to 1, where weights learn best.
    const SCALE: f32 = 1.0 / 768.0;
    let rows = plane.as_chunks::<SIDE>().0;
    let (mut by_row, mut by_column) = ([0u16; SIDE], [0u16; SIDE]);
    for (sum, row) in by_row.iter_mut().zip(rows) {
        *sum = row[MARGIN..SIDE - MARGIN].iter().map(|&level| u16::from(level)).sum();
    }
    for row in &rows[MARGIN..SIDE - MARGIN] {
        by_column.iter_mut().zip(row).for_each(|(sum, &level)| *sum += u16::from(level));
    }
    [by_row, by_column].map(|sums| {
        let mean = f32::from(sums.iter().sum::<u16>()) / SIDE as f32;
        sums.map(|sum| (f32::from(sum) - mean) * SCALE)
    })
}

/// The answer that is right for a piece.
pub fn class_of(piece: Piece) -> Option<usize> {
    let colourless = colourless_place(piece).map(|place| Colour::ALL.len() + place);
    piece.colour().map(|colour| colour as usize).or(colourless)
}

/// A piece's place in [`COLOURLESS`].
pub(super) fn colourless_place(piece: Piece) -> Option<usize> {
    COLOURLESS.iter().position(|&(colourless, _)| colourless == piece)
}

pub fn row_keys() -> Vec<String> {
    let shades = ["core", "ring"]
        .into_iter()
        .flat_map(|ring| (0..SHADES).map(move |shade| format!("{ring}-{}", shade::name(shade))));
    let profiles = ["bright-row", "bright-column", "vivid-row", "vivid-column"]
        .into_iter()
        .flat_map(|profile| (0..SIDE).map(move |line| format!("{profile}-{line}")));
    let classes = Colour::ALL.map(Colour::name).into_iter().chain(COLOURLESS.map(|(_, name)| name));
    super::keys_of(shades.chain(profiles), classes.chain(["right", "down"]))
}
