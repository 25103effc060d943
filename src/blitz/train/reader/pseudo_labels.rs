//! Labels screenshots that came without labels, by sorting their cells into seven clusters.

use super::{FitError, LabelledBoard};
use crate::blitz::{Board, Colour, Piece};
use crate::vision::cluster::{descriptor, group};
use crate::vision::colour::{self, Pixel, to_rgb};
use crate::vision::{shade, stats};

const COLOURS: usize = Colour::ALL.len();

/// Fills in the boards of `unlabelled` with plain gems. A cell unlike the rest stays unknown. Each
/// cluster gets the name of the nearest gem in `labelled`, or else of the nearest plain colour.
pub fn label_by_colour(
    unlabelled: &mut [LabelledBoard],
    labelled: &[LabelledBoard],
) -> Result<(), FitError> {
    let patches = unlabelled.iter().flat_map(LabelledBoard::patches);
    let (descriptors, cores): (Vec<_>, Vec<_>) =
        patches.map(|(_, patch)| (descriptor(&patch), patch.core())).unzip();
    if descriptors.is_empty() {
        return Ok(());
    }
    let groups = group(&descriptors, COLOURS).ok_or(FitError::NotSevenColours)?;
    let body = |group| {
        let members = cores.iter().zip(&groups).filter(|(_, of)| **of == Some(group));
        colour::median(members.map(|(&core, _)| core))
    };
    let names =
        name(std::array::from_fn(body), Colour::ALL.map(|colour| reference(colour, labelled)));
    for (labelled, groups) in unlabelled.iter_mut().zip(groups.chunks(64)) {
        let piece = |group: usize| Piece::plain(names[group]);
        labelled.board = Board::from_fn(|cell| groups[cell.index()].map_or(Piece::Unknown, piece));
    }
    Ok(())
}

/// The body of the labelled gems of a colour, or else what that colour usually looks like.
fn reference(colour: Colour, labelled: &[LabelledBoard]) -> Pixel {
    const USUAL: [Pixel; COLOURS] = [
        [230, 25, 40],
        [240, 130, 25],
        [240, 215, 25],
        [40, 205, 50],
        [25, 140, 240],
        [205, 40, 205],
        [215; 3],
    ];
    let known = labelled
        .iter()
        .flat_map(LabelledBoard::patches)
        .filter(|(piece, _)| *piece == Piece::plain(colour));
    let cores: Vec<_> = known.map(|(_, patch)| patch.core()).collect();
    if cores.is_empty() { USUAL[colour as usize] } else { colour::median(cores) }
}

/// The name of each body, such that all together lie nearest to their references: pairs trade names
/// for as long as that helps.
fn name(bodies: [Pixel; COLOURS], references: [Pixel; COLOURS]) -> [Colour; COLOURS] {
    let [bodies, references] = [bodies, references].map(|colours| colours.map(hue));
    let cost = |body: usize, name: Colour| {
        stats::squared_distance(&bodies[body], &references[name as usize])
    };
    let pairs = || (0..COLOURS).flat_map(|a| (0..a).map(move |b| (a, b)));
    let mut names = Colour::ALL;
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
