//! Labels screenshots that came without labels, by sorting their gems into classes.

use std::cmp::Reverse;

use super::{FitError, LabelledBoard};
use crate::blitz::{Board, Cell, Colour, Piece};
use crate::vision::colour::{Pixel, to_rgb};
use crate::vision::grouping::Grouping;
use crate::vision::look::Look;
use crate::vision::tiling::{self, Classes, Reading};
use crate::vision::{shade, stats};

const COLOURS: usize = Colour::ALL.len();
/// A class with less than this share of the gems is a special one, and no colour.
const LEAST_SHARE: f32 = 1.0 / 32.0;
/// A class with this share is a colour, even if there are seven others.
const SURE_SHARE: f32 = 1.0 / 14.0;

/// Fills in the boards of `unlabelled` with plain gems. A cell unlike the rest stays unknown. A class
/// is named as its like in `labelled` is, or else by its hue.
pub fn label_by_colour(
    unlabelled: &mut [LabelledBoard],
    labelled: &[LabelledBoard],
) -> Result<(), FitError> {
    if unlabelled.is_empty() {
        return Ok(());
    }
    let readings: Vec<_> = unlabelled.iter().map(|it| Reading::of(&it.frame, grid(it))).collect();
    let (mut classes, known) = labelled_classes(labelled, readings[0].classes.are_tiles());
    let pool = |reading: &Reading| -> Grouping {
        let pooled = reading.has_classes().then(|| classes.merge(&reading.classes));
        reading.cells.iter().map(|content| Some(pooled.as_ref()?[content.class()?])).collect()
    };
    let groupings: Vec<_> = readings.iter().map(pool).collect();

    let gems = || groupings.iter().flatten().flatten();
    let share = |class| gems().filter(|&&of| of == class).count() as f32 / gems().count() as f32;
    let mut others: Vec<_> = (known.len()..classes.count()).map(|it| (it, share(it))).collect();
    others.retain(|&(_, share)| share >= LEAST_SHARE);
    others.sort_by_key(|&(_, share)| Reverse(share.to_bits()));
    let spare = others.split_off(others.len().min(COLOURS - known.len()));
    let too_many = spare.iter().filter(|&&(_, share)| share >= SURE_SHARE).count();
    if too_many > 0 && labelled.is_empty() {
        return Err(FitError::TooManyColours(COLOURS + too_many));
    }

    let free = Vec::from_iter(Colour::ALL.into_iter().filter(|colour| !known.contains(colour)));
    let bodies: Vec<_> = others.iter().map(|&(class, _)| classes.colour(class)).collect();
    let new = others.iter().map(|&(class, _)| class).zip(names(&bodies, free));
    let names: Vec<_> = known.into_iter().enumerate().chain(new).collect();
    let name = |class| names.iter().find(|&&(of, _)| of == class).map(|&(_, name)| name);
    for (labelled, grouping) in unlabelled.iter_mut().zip(&groupings) {
        let colour = |cell: Cell| grouping[cell.index()].and_then(name);
        labelled.board = Board::from_fn(|cell| colour(cell).map_or(Piece::Unknown, Piece::plain));
    }
    Ok(())
}

fn grid(board: &LabelledBoard) -> tiling::Grid {
    tiling::Grid { bounds: board.grid.0, columns: 8, rows: 8 }
}

/// A class for each colour of which the labels show a plain gem, and those colours.
fn labelled_classes(boards: &[LabelledBoard], are_tiles: bool) -> (Classes, Vec<Colour>) {
    let (mut looks, mut grouping, mut colours) = (Vec::new(), Grouping::new(), Vec::new());
    for colour in Colour::ALL {
        for labelled in boards {
            let cells = Cell::all().zip(grid(labelled).areas());
            let plain = cells.filter(|&(cell, _)| labelled.board[cell] == Piece::plain(colour));
            looks.extend(plain.map(|(_, area)| Look::of(&labelled.frame, area)));
        }
        if looks.len() > grouping.len() {
            grouping.resize(looks.len(), Some(colours.len()));
            colours.push(colour);
        }
    }
    (Classes::new(&looks, &grouping, are_tiles), colours)
}

/// Orders `names` so that the first of them fit `bodies` best: pairs trade places while that helps.
fn names(bodies: &[Pixel], mut names: Vec<Colour>) -> Vec<Colour> {
    const USUAL: [Pixel; COLOURS] = [
        [230, 25, 40],
        [240, 130, 25],
        [240, 215, 25],
        [40, 205, 50],
        [25, 140, 240],
        [205, 40, 205],
        [215; 3],
    ];
    let cost = |place: usize, name: Colour| {
        let cost = |&body| stats::squared_distance(&hue(body), &hue(USUAL[name as usize]));
        bodies.get(place).map_or(0.0, cost)
    };
    let count = names.len();
    let pairs = || (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
    while let Some((a, b)) = pairs().find(|&(a, b)| {
        cost(a, names[b]) + cost(b, names[a]) + 1e-6 < cost(a, names[a]) + cost(b, names[b])
    }) {
        names.swap(a, b);
    }
    names
}

/// A point on the unit circle for a vivid colour, and nearer its centre for a pale one. Lightness is
/// left out, as one game's orange may be darker than another's red.
fn hue(pixel: Pixel) -> [f32; 2] {
    const VIVID_CHROMA: f32 = 0.1;
    let [_, a, b] = shade::perceptual(to_rgb(pixel));
    [a, b].map(|part| part / a.hypot(b).max(VIVID_CHROMA))
}
