//! Tells whether a tooltip or a window lies over the centre of a cell, where the mouse presses.
//!
//! A rectangle that holds a point also holds a whole quadrant around it. So each of the four must
//! show the gem's own hue, and no flat colour that runs on to the rim of the cell.

use std::sync::LazyLock;

use crate::blitz::classifier::PieceModel;
use crate::blitz::classifier::kind::PlainGem;
use crate::blitz::classifier::zones::{FIRE, beyond};
use crate::blitz::{Colour, Kind, Piece};
use crate::vision::colour::{self, Pixel, whiteness};
use crate::vision::patch::{self, Patch, SIDE, gap};

/// The side of a quadrant, in samples: a fifth of a cell, which is less than half of a tooltip.
const QUADRANT: usize = 3;
/// The same where a special's lettering or glare fills the middle.
const WIDE_QUADRANT: usize = 5;
/// The most that two samples of a flat colour differ in a channel.
const FLAT_WITHIN: u8 = 3;
/// So many samples of a quadrant are flat under a cover, however dense its text.
const FLAT_SAMPLES: usize = 3;
/// So many samples of the rim share that colour.
const FLAT_RIM_SAMPLES: usize = 2;
/// So many show the gem, whatever scores float over it.
const GEM_SAMPLES: usize = 2;
/// How far the ground beside a gem strays from that in its cell's corners.
const SAME_GROUND: f32 = 0.12;
/// A sample this far outside a gem's outline, in cells, shows none of its facets.
const CLEAR_OF_GEM: f32 = 0.06;
/// The outermost samples.
static RIM: LazyLock<[usize; 4 * (SIDE - 1)]> = LazyLock::new(|| {
    let is_rim = |at: &usize| [at % SIDE, at / SIDE].iter().any(|line| line % (SIDE - 1) == 0);
    Vec::from_iter((0..patch::AREA).filter(is_rim)).try_into().expect("a square has four sides")
});

/// A cell, and the piece that was seen `down` cells below its centre.
pub struct PressPoint<'a> {
    pub patch: &'a Patch,
    pub model: &'a PieceModel,
    pub piece: Piece,
    pub down: f32,
}

impl PressPoint<'_> {
    /// Whether anything but the game lies there.
    pub fn is_covered(&self) -> bool {
        self.is_flat_to_the_rim(FLAT_RIM_SAMPLES) || self.gem().is_some_and(|gem| !self.shows(gem))
    }

    /// Whether a flat colour lies there. No piece looks so, which is not true of a missing hue.
    pub fn is_under_a_panel(&self) -> bool {
        // A white gem's own glare is flat, and a hint's arrows put a little white on the rim.
        let is_white = self.piece.colour() == Some(Colour::White);
        self.is_flat_to_the_rim(if is_white { 3 * FLAT_RIM_SAMPLES } else { FLAT_RIM_SAMPLES })
    }

    fn is_flat_to_the_rim(&self, rim_samples: usize) -> bool {
        let mut rim = [[0; 4 * (SIDE - 1)]; 3];
        for (at, &index) in RIM.iter().enumerate() {
            [rim[0][at], rim[1][at], rim[2][at]] = self.patch.at(index);
        }
        let is_flat = |&index: &usize| {
            let pixel = self.patch.at(index);
            let apart = |channel: usize, at: usize| gap(pixel[channel], rim[channel][at]);
            let contrast = |at| apart(0, at).max(apart(1, at)).max(apart(2, at));
            let is_beside =
                |&at: &usize| self.beyond_gem(RIM[at]).is_none_or(|by| by > CLEAR_OF_GEM);
            let alike = (0..RIM.len()).filter(|&at| contrast(at) <= FLAT_WITHIN);
            // The first test vectorises, and nearly always fails.
            (0..RIM.len()).map(contrast).fold(u8::MAX, u8::min) <= FLAT_WITHIN
                && alike.filter(is_beside).count() >= rim_samples
                && !self.is_ground(index)
        };
        quadrants(QUADRANT).any(|quadrant| quadrant.filter(is_flat).count() >= FLAT_SAMPLES)
    }

    fn shows(&self, gem: &PlainGem) -> bool {
        let side = if self.piece.kind() == Some(Kind::Plain) { QUADRANT } else { WIDE_QUADRANT };
        let is_game = |&index: &usize| {
            let pixel = self.patch.at(index);
            has_hue_of(pixel, gem.body)
                || side == QUADRANT && self.is_ground(index)
                || self.piece.kind() == Some(Kind::Flame) && has_hue_of(pixel, FIRE)
        };
        quadrants(side).all(|quadrant| quadrant.filter(is_game).count() >= GEM_SAMPLES)
    }

    /// Whether a sample lies beside the gem and shows the board, as above one that is falling.
    fn is_ground(&self, index: usize) -> bool {
        colour::distance(self.patch.at(index), self.patch.backdrop()) < SAME_GROUND
            && self.beyond_gem(index).is_some_and(|by| by > -0.02)
    }

    /// How far outside the gem's outline a sample lies, in cells.
    fn beyond_gem(&self, index: usize) -> Option<f32> {
        let (x, y) = patch::place(index);
        self.gem().map(|gem| beyond(&gem.outline, x, y - self.down))
    }

    fn gem(&self) -> Option<&PlainGem> {
        self.piece.colour().map(|colour| &self.model.gems[colour as usize])
    }
}

/// The samples of each of the four squares that meet at the centre.
fn quadrants(side: usize) -> impl Iterator<Item = impl Iterator<Item = usize>> {
    let (before, after) = (SIDE / 2 - side, SIDE / 2);
    [(before, before), (after, before), (before, after), (after, after)].into_iter().map(
        move |(left, top)| {
            (0..side * side).map(move |at| (top + at / side) * SIDE + left + at % side)
        },
    )
}

/// Whether `pixel` may be a facet, lit or shaded, of a gem whose usual colour is `body`.
fn has_hue_of(pixel: Pixel, body: Pixel) -> bool {
    const WHITE_BELOW_CHROMA: f32 = 60.0;
    const LEAST_CHROMA: f32 = 35.0;
    const DARKEST_WHITE: u8 = 90;
    /// The cosine of the greatest angle between the two hues.
    const SAME_HUE: f32 = 0.8;
    let chromaticity = |pixel: Pixel| {
        let [red, green, blue] = pixel.map(f32::from);
        (red - green.midpoint(blue), 0.866 * (green - blue))
    };
    let ((a, b), (body_a, body_b)) = (chromaticity(pixel), chromaticity(body));
    let (chroma, body_chroma) = (a.hypot(b), body_a.hypot(body_b));
    if body_chroma < WHITE_BELOW_CHROMA {
        chroma < WHITE_BELOW_CHROMA && whiteness(pixel) > DARKEST_WHITE
    } else {
        chroma >= LEAST_CHROMA && a * body_a + b * body_b > SAME_HUE * chroma * body_chroma
    }
}
