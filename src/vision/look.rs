//! What a piece of unknown art looks like, and how unlike two pieces are.

use std::array::from_fn;
use std::ops::Range;

use super::colour::{Pixel, to_pixel, to_rgb};
use super::edges::contrast;
use super::patch::{self, Patch};
use super::{Exposure, Frame, Rect};

/// Blocks along each side of a look. So few tolerate a piece that is a pixel or two off centre.
const SIDE: usize = patch::SIDE / 2;
const BLOCKS: usize = SIDE * SIDE;
/// The share of a cell's width that is looked at. The rest holds grid lines and selection marks.
const INNER: f32 = 0.8;
/// Highlights and shadows change lightness, so it counts for less than hue does.
const LIGHTNESS_WEIGHT: f32 = 0.6;
/// How much of a difference between two backdrops counts. On a tile, the backdrop is the piece.
const BACKDROP_WEIGHT: f32 = 0.15;

/// The colours of a piece in 8x8 blocks, which give its shape too.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    /// Lightness, red against green and yellow against blue.
    planes: [[f32; BLOCKS]; 3],
    /// How far each block is from being bare backdrop.
    ink: [f32; BLOCKS],
}

/// The square of a block's distance from the centre, which is 1 at the middle of an edge.
const fn radius_squared(block: usize) -> f32 {
    let middle = (SIDE - 1) as f32 / 2.0;
    let (x, y) = ((block % SIDE) as f32 - middle, (block / SIDE) as f32 - middle);
    (x * x + y * y) * 4.0 / (SIDE * SIDE) as f32
}

/// The middle is never backdrop, although on a flat tile it has the colour of the corners.
fn is_middle(block: usize) -> bool {
    radius_squared(block) < 0.2
}

/// They fall from the centre to nothing in the corners, and add up to 1.
const WEIGHTS: [f32; BLOCKS] = {
    let (mut weights, mut total, mut block) = ([0.0; BLOCKS], 0.0, 0);
    while block < BLOCKS {
        weights[block] = (1.3 - radius_squared(block)).max(0.0);
        total += weights[block];
        block += 1;
    }
    while block > 0 {
        block -= 1;
        weights[block] /= total;
    }
    weights
};

impl Look {
    /// The look of the piece that lies centred in `cell`.
    pub fn of(frame: &Frame, cell: Rect) -> Self {
        let patch = Patch::sample(frame, inner(cell, INNER), Exposure::NEUTRAL);
        let backdrop = opponent(to_rgb(patch.backdrop()));
        let mut look = Self { planes: [[0.0; BLOCKS]; 3], ink: [0.0; BLOCKS] };
        for block in 0..BLOCKS {
            let first = block / SIDE * 2 * patch::SIDE + block % SIDE * 2;
            let colour = opponent([&patch.red, &patch.green, &patch.blue].map(|plane| {
                let samples = [0, 1, patch::SIDE, patch::SIDE + 1].map(|step| plane[first + step]);
                f32::from(samples.into_iter().map(u16::from).sum::<u16>()) / (4.0 * 255.0)
            }));
            (0..3).for_each(|plane| look.planes[plane][block] = colour[plane]);
            let ink = length(from_fn(|plane| colour[plane] - backdrop[plane]));
            look.ink[block] = if is_middle(block) { 1.0 } else { ink };
        }
        look
    }

    /// The mean difference of colour, where black and white are 0.6 apart. Blocks that are bare in
    /// both looks count little, so the squares of a chequerboard do not tell two pieces apart.
    pub fn distance(&self, other: &Self) -> f32 {
        // A sum for each column lets a whole row be handled at once.
        let mut sums = [0.0; SIDE];
        for row in 0..SIDE {
            for (column, sum) in sums.iter_mut().enumerate() {
                let block = row * SIDE + column;
                let gap = |plane: usize| self.planes[plane][block] - other.planes[plane][block];
                let apart = length([gap(0), gap(1), gap(2)]);
                let ink = self.ink[block] + other.ink[block] + BACKDROP_WEIGHT * apart;
                *sum += WEIGHTS[block] * if apart < ink { apart } else { ink };
            }
        }
        sums.iter().sum()
    }

    /// The mean colour of its middle.
    pub fn colour(&self) -> Pixel {
        let middle = || (0..BLOCKS).filter(|&block| is_middle(block));
        let [lightness, redness, yellowness] = self
            .planes
            .map(|plane| middle().map(|block| plane[block]).sum::<f32>() / middle().count() as f32);
        let (red_less_green, mean_less_blue) = (redness / 0.6, 2.0 * yellowness);
        let green = lightness / LIGHTNESS_WEIGHT - 0.4 * red_less_green + 0.2 * mean_less_blue;
        to_pixel([green + red_less_green, green, green + red_less_green / 2.0 - mean_less_blue])
    }

    /// The look that is typical of `looks`: their median, block by block.
    pub fn typical(looks: &[&Self]) -> Self {
        let median = |of: &dyn Fn(&Self) -> [f32; BLOCKS]| {
            super::stats::medians(looks.iter().map(|look| of(look)))
        };
        Self {
            planes: from_fn(|plane| median(&|look| look.planes[plane])),
            ink: median(&|look| look.ink),
        }
    }
}

/// How much the colour changes from the middle of `cell` to the side where it changes least. A piece
/// has an outline all round; a backdrop, a gradient and the side of a frame have not.
pub fn relief(frame: &Frame, cell: Rect) -> f32 {
    const HALF: usize = patch::SIDE / 2;
    const LINES: Range<usize> = HALF - 3..HALF + 3;
    let patch = Patch::sample(frame, inner(cell, 0.92), Exposure::NEUTRAL);
    let change = |sample: &dyn Fn(usize, usize) -> usize| {
        let along = |line| {
            let middle = patch.at(sample(line, HALF - 1));
            (0..HALF).map(|at| u32::from(contrast(middle, patch.at(sample(line, at))))).max()
        };
        LINES.filter_map(along).sum::<u32>()
    };
    let last = patch::SIDE - 1;
    let least = change(&|line, at| line * patch::SIDE + at)
        .min(change(&|line, at| line * patch::SIDE + last - at))
        .min(change(&|line, at| at * patch::SIDE + line))
        .min(change(&|line, at| (last - at) * patch::SIDE + line));
    least as f32 / (255 * LINES.len()) as f32
}

/// The middle of `cell`, with `share` of its width and height.
fn inner(cell: Rect, share: f32) -> Rect {
    let (width, height, centre) = (cell.width * share, cell.height * share, cell.centre());
    Rect::new(centre.x - width / 2.0, centre.y - height / 2.0, width, height)
}

/// A colour as lightness, red against green, and yellow against blue.
#[inline]
fn opponent([red, green, blue]: [f32; 3]) -> [f32; 3] {
    let lightness = 0.3 * red + 0.5 * green + 0.2 * blue;
    [LIGHTNESS_WEIGHT * lightness, 0.6 * (red - green), 0.25 * (red + green) - 0.5 * blue]
}

#[inline]
fn length([a, b, c]: [f32; 3]) -> f32 {
    (a * a + b * b + c * c).sqrt()
}
