//! Labels screenshots that came without labels, by sorting their cells into seven clusters.

use super::{FitError, LabelledBoard};
use crate::blitz::{Board, Colour, Piece};
use crate::vision::colour::{self, Pixel, to_rgb};
use crate::vision::patch::{Patch, SIDE};
use crate::vision::{shade, stats};

const COLOURS: usize = Colour::ALL.len();
/// The colour of each of 3x3 blocks in the middle of a cell.
type Descriptor = [f32; 27];

/// Fills in the boards of `unlabelled` with plain gems. A cell unlike the rest stays unknown. Each
/// cluster gets the name of the nearest gem in `labelled`, or else of the nearest plain colour.
pub fn label_by_colour(
    unlabelled: &mut [LabelledBoard],
    labelled: &[LabelledBoard],
) -> Result<(), FitError> {
    let patches = unlabelled.iter().flat_map(LabelledBoard::patches);
    let (descriptors, cores): (Vec<Descriptor>, Vec<Pixel>) =
        patches.map(|(_, patch)| (descriptor(&patch), patch.core())).unzip();
    if descriptors.is_empty() {
        return Ok(());
    }
    let groups = group(&descriptors).ok_or(FitError::NotSevenColours)?;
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

fn descriptor(patch: &Patch) -> Descriptor {
    const BLOCK: usize = 4;
    const MARGIN: usize = (SIDE - 3 * BLOCK) / 2;
    const BARE_WITHIN: f32 = 0.15;
    let (mut descriptor, backdrop) = ([0.0; 27], patch.backdrop());
    for (y, x) in (0..3 * BLOCK).flat_map(|y| (0..3 * BLOCK).map(move |x| (y, x))) {
        let pixel = patch.at((y + MARGIN) * SIDE + x + MARGIN);
        // The backdrop is left out, or its squares would split each gem into two clusters.
        if colour::distance(pixel, backdrop) < BARE_WITHIN {
            continue;
        }
        for (sum, value) in
            descriptor[(y / BLOCK * 3 + x / BLOCK) * 3..].iter_mut().zip(to_rgb(pixel))
        {
            *sum += value / (BLOCK * BLOCK) as f32;
        }
    }
    descriptor
}

/// The group of each descriptor, if seven groups hold most of them. Each group in turn forms around the
/// one with the most close neighbours, so that special gems and effects start none.
fn group(descriptors: &[Descriptor]) -> Option<Vec<Option<usize>>> {
    let distance = |a: &Descriptor, b: &Descriptor| stats::squared_distance(a, b).sqrt();
    // A sample is enough to find the centres, and keeps the search from growing with the square.
    let sample: Vec<Descriptor> =
        descriptors.iter().step_by(descriptors.len().div_ceil(512) | 1).copied().collect();
    let spread = |descriptor: &Descriptor| {
        stats::quantile(sample.iter().map(|other| distance(descriptor, other)), 0.04)
    };
    let mut by_density: Vec<_> =
        sample.iter().map(|descriptor| (spread(descriptor), descriptor)).collect();
    by_density.sort_by(|a, b| a.0.total_cmp(&b.0));
    // Six pairs in seven are of different colours, and one of those in five is of similar ones.
    let apart =
        stats::median(sample.iter().map(|descriptor| {
            stats::quantile(sample.iter().map(|o| distance(descriptor, o)), 0.3)
        }));
    let reach = 0.42 * apart;

    let mut centres: Vec<&Descriptor> = Vec::new();
    for (_, descriptor) in by_density {
        if centres.len() < COLOURS
            && centres.iter().all(|centre| distance(descriptor, centre) > reach)
        {
            centres.push(descriptor);
        }
    }
    let nearest = |descriptor| {
        let group = stats::argmax(
            &centres.iter().map(|centre| -distance(descriptor, centre)).collect::<Vec<_>>(),
        );
        (distance(descriptor, centres[group]) < reach).then_some(group)
    };
    let groups: Vec<_> = descriptors.iter().map(nearest).collect();
    let size = |group| groups.iter().filter(|&&of| of == Some(group)).count();
    let is_sound = (0..COLOURS).all(|group| size(group) * 32 >= descriptors.len())
        && groups.iter().flatten().count() * 3 >= descriptors.len() * 2;
    is_sound.then_some(groups)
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
