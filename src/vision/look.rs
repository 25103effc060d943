//! What a piece of unknown art looks like, and how unlike two pieces are.

use std::array::from_fn;
use std::ops::Range;

use super::colour::{Pixel, to_pixel, to_rgb};
use super::edges::contrast;
use super::patch::{self, Patch, Plane};
use super::{Exposure, Frame, Rect, stats};

/// Blocks along each side of a look. So few tolerate a piece that is a pixel or two off centre.
const SIDE: usize = patch::SIDE / 2;
const BLOCKS: usize = SIDE * SIDE;
/// The share of a cell's width that is looked at. The rest holds grid lines and selection marks.
const INNER: f32 = 0.8;
/// Highlights and shadows change lightness, so it counts for less than hue does.
const LIGHTNESS_WEIGHT: f32 = 0.6;
/// How much of a difference counts if the backdrops explain it.
const BACKDROP_WEIGHT: f32 = 0.05;
/// The blocks of a flat tile are no farther than this from its corners.
const FLAT_WITHIN: f32 = 0.05;

/// The colours of a piece in 8x8 blocks, which give its shape too.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    /// Lightness, red against green and yellow against blue.
    planes: [[f32; BLOCKS]; 3],
    /// The colour in the corners.
    backdrop: [f32; 3],
    relief: f32,
}

/// The square of a block's distance from the centre, which is 1 at the middle of an edge.
const fn radius_squared(block: usize) -> f32 {
    let middle = (SIDE - 1) as f32 / 2.0;
    let (x, y) = ((block % SIDE) as f32 - middle, (block / SIDE) as f32 - middle);
    (x * x + y * y) * 4.0 / (SIDE * SIDE) as f32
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
        let [red, green, blue] = [&patch.red, &patch.green, &patch.blue].map(blocks);
        let colours: [_; BLOCKS] = from_fn(|at| opponent([red[at], green[at], blue[at]]));
        let planes = from_fn(|plane| colours.map(|colour| colour[plane]));
        let look = Self { planes, backdrop, relief: 0.0 };
        // Whether the edge of a flat tile is sampled is a matter of chance.
        let is_flat = colours.iter().all(|colour| {
            let gap = from_fn(|plane| colour[plane] - backdrop[plane]);
            dot(gap, gap) < FLAT_WITHIN * FLAT_WITHIN
        });
        if is_flat { look } else { Self { relief: relief(frame, cell), ..look } }
    }

    /// How much the colour changes from the middle to the side where it changes least. A piece has an
    /// outline all round; a backdrop, a gradient, the side of a frame and a flat tile have not.
    pub fn relief(&self) -> f32 {
        self.relief
    }

    /// The same, for a piece that fills its cell: the colour of its corners is its own.
    pub fn as_tile(&self) -> Self {
        Self { backdrop: [0.0; 3], ..*self }
    }

    /// The mean difference of colour, where black and white are 0.6 apart. Backdrops may show through
    /// any share of a block, so the squares of a chequerboard do not tell two pieces apart.
    pub fn distance(&self, other: &Self) -> f32 {
        let behind: [f32; 3] = from_fn(|plane| self.backdrop[plane] - other.backdrop[plane]);
        let per_unit = behind.map(|part| part / (dot(behind, behind) + 1e-6));
        // A sum for each column lets a whole row be handled at once.
        let mut sums = [0.0; SIDE];
        for row in 0..SIDE {
            for (column, sum) in sums.iter_mut().enumerate() {
                let block = row * SIDE + column;
                let gap = |plane: usize| self.planes[plane][block] - other.planes[plane][block];
                let gap = [gap(0), gap(1), gap(2)];
                let shown = (1.0 - BACKDROP_WEIGHT) * dot(gap, per_unit).clamp(0.0, 1.0);
                let rest = |plane: usize| gap[plane] - shown * behind[plane];
                let rest = [rest(0), rest(1), rest(2)];
                *sum += WEIGHTS[block] * dot(rest, rest).sqrt();
            }
        }
        sums.iter().sum()
    }

    /// The same with no shape: all of it has its mean colour.
    pub fn flattened(&self) -> Self {
        let mean = |plane: [f32; BLOCKS]| plane.iter().zip(WEIGHTS).map(|(a, b)| a * b).sum();
        Self { planes: self.planes.map(|plane| [mean(plane); BLOCKS]), ..*self }
    }

    /// The mean colour of its middle.
    pub fn colour(&self) -> Pixel {
        let middle = || (0..BLOCKS).filter(|&block| radius_squared(block) < 0.2);
        let [lightness, redness, yellowness] = self
            .planes
            .map(|plane| middle().map(|block| plane[block]).sum::<f32>() / middle().count() as f32);
        let (red_less_green, mean_less_blue) = (redness / 0.6, 2.0 * yellowness);
        let green = lightness / LIGHTNESS_WEIGHT - 0.4 * red_less_green + 0.2 * mean_less_blue;
        to_pixel([green + red_less_green, green, green + red_less_green / 2.0 - mean_less_blue])
    }

    /// The look that is typical of `looks`: their median, block by block.
    pub fn typical(looks: &[Self]) -> Self {
        Self {
            planes: from_fn(|plane| stats::medians(looks.iter().map(|look| look.planes[plane]))),
            backdrop: stats::medians(looks.iter().map(|look| look.backdrop)),
            relief: stats::median(looks.iter().map(Self::relief)),
        }
    }
}

fn relief(frame: &Frame, cell: Rect) -> f32 {
    const HALF: usize = patch::SIDE / 2;
    const LINES: Range<usize> = HALF - 3..HALF + 3;
    let (area, shown) = (inner(cell, 0.92), frame.bounds());
    let patch = Patch::sample(frame, area, Exposure::NEUTRAL);
    let change = |sample: &dyn Fn(usize, usize) -> usize| {
        let along = |line| {
            let middle = patch.at(sample(line, HALF - 1));
            (0..HALF).map(|at| u32::from(contrast(middle, patch.at(sample(line, at))))).max()
        };
        LINES.filter_map(along).sum::<u32>()
    };
    let last = patch::SIDE - 1;
    let sides = [
        (area.x >= shown.x, change(&|line, at| line * patch::SIDE + at)),
        (area.right() <= shown.right(), change(&|line, at| line * patch::SIDE + last - at)),
        (area.y >= shown.y, change(&|line, at| at * patch::SIDE + line)),
        (area.bottom() <= shown.bottom(), change(&|line, at| (last - at) * patch::SIDE + line)),
    ];
    // A tight crop may have cut off one side's outline.
    let least = sides.into_iter().filter_map(|(shows, change)| shows.then_some(change)).min();
    least.unwrap_or(0) as f32 / (255 * LINES.len()) as f32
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

/// The blocks overlap, so that a small shift of a fine pattern changes them little.
fn blocks(samples: &Plane) -> [f32; BLOCKS] {
    let halve = |line: &dyn Fn(usize) -> u16, at: usize| {
        let outer = line((2 * at).saturating_sub(1)) + line((2 * at + 2).min(patch::SIDE - 1));
        outer + 3 * (line(2 * at) + line(2 * at + 1))
    };
    let rows: [[u16; SIDE]; patch::SIDE] =
        from_fn(|y| from_fn(|x| halve(&|x| samples[y * patch::SIDE + x].into(), x)));
    from_fn(|block| f32::from(halve(&|y| rows[y][block % SIDE], block / SIDE)) / (64.0 * 255.0))
}

#[inline]
fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
