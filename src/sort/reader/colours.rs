//! Names each set of balls after the nearest of our colours.

use crate::sort::colour::Colour;
use crate::vision::Frame;
use crate::vision::colour::Pixel;
use crate::vision::discs::Disc;
use crate::vision::shade::perceptual;
use crate::vision::stats::{medians, squared_distance};

const LIGHTNESS_WEIGHT: f32 = 0.5;

/// The colour of each ball. Each set gets the nearest that a better match has not taken.
pub fn named(frame: &Frame, balls: &[Disc], sets: &[Vec<usize>]) -> Vec<Colour> {
    // A dark grey is still grey, and not a teal that is as dark.
    let shade = |ink: Pixel| {
        let [lightness, a, b] = perceptual(ink.map(|value| f32::from(value) / 255.0));
        [LIGHTNESS_WEIGHT * lightness, a, b]
    };
    let mut matches = Vec::new();
    for set in sets {
        let usual = medians(set.iter().map(|&ball| shade(balls[ball].colour(frame))));
        let distance = |colour: Colour| squared_distance(&usual, &shade(colour.ink()));
        let colours = Colour::all().take(sets.len().max(Colour::WITH_A_LETTER));
        matches.extend(colours.map(|colour| (distance(colour), set, colour)));
    }
    matches.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut names = vec![None; balls.len()];
    for (_, set, colour) in matches {
        if names[set[0]].is_none() && !names.contains(&Some(colour)) {
            set.iter().for_each(|&ball| names[ball] = Some(colour));
        }
    }
    names.into_iter().flatten().collect()
}
