//! What lies around and behind the gems, by which editions with the same gems are told apart.

use super::cell::square_of;
use crate::blitz::{Cell, Grid};
use crate::vision::colour::{self, Pixel};
use crate::vision::patch::{AREA, Patch};
use crate::vision::{Exposure, Frame, Rect};

/// The strips on each side of the grid, which together are one cell deep.
pub const STRIPS: usize = 4;

/// The colours of a board's surroundings.
#[derive(Clone, Debug, PartialEq)]
pub struct Surround {
    /// Strips along the top of the grid, from the nearest outward, as far as the frame shows them.
    pub above: Vec<Pixel>,
    /// The same along its bottom.
    pub below: Vec<Pixel>,
    /// The two kinds of square in the chequered backdrop.
    pub squares: [Pixel; 2],
}

impl Surround {
    pub fn measure(frame: &Frame, grid: Grid, exposure: Exposure) -> Self {
        let patch = |area| Patch::sample(frame, area, exposure);
        let depth = grid.pitch() / STRIPS as f32;
        let strips = |first: f32, step: f32| {
            (0..STRIPS)
                .map(|index| Rect { y: first + index as f32 * step, height: depth, ..grid.0 })
                .take_while(|strip| frame.bounds().contains(strip.centre()))
                .map(|strip| typical_colour(&patch(strip)))
                .collect()
        };
        let squares = [0, 1].map(|parity| {
            let cells = Cell::all().filter(|cell| (cell.x() + cell.y()) % 2 == parity);
            colour::median(cells.map(|cell| patch(square_of(grid, cell)).backdrop()))
        });
        Self {
            above: strips(grid.0.y - depth, -depth),
            below: strips(grid.0.bottom(), depth),
            squares,
        }
    }

    /// How unlike a known surround this one is, in the parts that this one shows.
    pub fn distance_to(&self, known: &Self) -> f32 {
        /// What a strip costs that the known surround does not show.
        const UNSEEN: f32 = 0.15;
        let apart = |seen: &[Pixel], known: &[Pixel]| {
            let shared: f32 = seen.iter().zip(known).map(|(&a, &b)| colour::distance(a, b)).sum();
            shared + UNSEEN * seen.len().saturating_sub(known.len()) as f32
        };
        apart(&self.above, &known.above)
            + apart(&self.below, &known.below)
            + apart(&self.squares, &known.squares)
    }
}

/// A part of the screen near the board, whose colour tells one edition or mode from another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landmark {
    /// Its x, y, width and height, in cells from the grid's corner.
    pub area: [f32; 4],
    pub colour: Pixel,
}

impl Landmark {
    pub fn is_shown(&self, frame: &Frame, grid: Grid, exposure: Exposure) -> bool {
        const ALIKE_WITHIN: f32 = 0.22;
        let area = grid.area(self.area);
        let seen = typical_colour(&Patch::sample(frame, area, exposure));
        frame.bounds().contains(area.centre()) && colour::distance(seen, self.colour) < ALIKE_WITHIN
    }
}

/// The median, which a clock or an ornament does not upset.
fn typical_colour(strip: &Patch) -> Pixel {
    colour::median((0..AREA).map(|index| strip.at(index)))
}
