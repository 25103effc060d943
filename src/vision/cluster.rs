//! Sorts cells into groups that look alike.

use super::colour::{self, to_rgb};
use super::patch::{Patch, SIDE};
use super::stats;

/// The colour of each of 3x3 blocks in the middle of a cell.
pub type Descriptor = [f32; 27];

pub fn descriptor(patch: &Patch) -> Descriptor {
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

/// The group of each descriptor, if `count` groups hold most of them. Each group in turn forms around the
/// one with the most close neighbours, so that special gems and effects start none.
pub fn group(descriptors: &[Descriptor], count: usize) -> Option<Vec<Option<usize>>> {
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
        if centres.len() < count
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
    let is_sound = (0..count).all(|group| size(group) * 32 >= descriptors.len())
        && groups.iter().flatten().count() * 3 >= descriptors.len() * 2;
    is_sound.then_some(groups)
}
