//! What lies around and behind the gems, by which editions with the same gems are told apart.

use super::eye::square_of;
use crate::blitz::{Cell, Grid};
use crate::vision::patch::{Patch, Rgb, SIDE};
use crate::vision::{Exposure, Frame, Rect, stats};

/// Strips along the top of the grid and along its bottom, together one cell deep on each side.
const STRIPS: usize = 4;

/// The colour of each strip, from the highest down; then the backdrop's darker and lighter squares.
pub type Setting = [[f32; 3]; 2 * STRIPS + 2];

/// The setting of a grid. Strips beyond the frame are NaN.
pub fn measure(frame: &Frame, grid: Grid, exposure: Exposure) -> Setting {
    let patch = |area| Patch::sample(frame, area, exposure);
    let mut setting = [[f32::NAN; 3]; 2 * STRIPS + 2];
    let depth = grid.0.height / 8.0 / STRIPS as f32;
    for (index, colour) in setting[..2 * STRIPS].iter_mut().enumerate() {
        let beyond = if index < STRIPS { 0.0 } else { grid.0.height };
        let y = grid.0.y + beyond + (index as f32 - STRIPS as f32) * depth;
        let strip = Rect { y, height: depth, ..grid.0 };
        if frame.bounds().contains(strip.centre()) {
            *colour = typical_colour(&patch(strip));
        }
    }
    for (parity, colour) in setting[2 * STRIPS..].iter_mut().enumerate() {
        let squares = Cell::all().filter(|cell| (cell.x() + cell.y()) % 2 == parity);
        let backdrops: Vec<_> =
            squares.map(|cell| patch(square_of(grid, cell)).backdrop()).collect();
        *colour = stats::medians(&backdrops);
    }
    setting
}

/// The median along a strip of its mean across, which a clock or an ornament does not upset.
fn typical_colour(strip: &Patch) -> Rgb {
    [&strip.red, &strip.green, &strip.blue].map(|plane| {
        stats::median((0..SIDE).map(|x| plane[x..].iter().step_by(SIDE).sum::<f32>() / SIDE as f32))
    })
}

/// How unlike two settings are, in the parts that both show.
pub fn distance(a: &Setting, b: &Setting) -> f32 {
    /// What a part costs that only one of them shows.
    const UNSEEN: f32 = 0.15;
    let part = |(a, b): (&Rgb, &Rgb)| match (a[0].is_nan(), b[0].is_nan()) {
        (false, false) => stats::squared_distance(a, b).sqrt(),
        (true, _) => 0.0,
        (false, true) => UNSEEN,
    };
    a.iter().zip(b).map(part).sum()
}
