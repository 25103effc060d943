//! Pairs the gems believed to be in a column with those seen in it. Gems never pass each other, so
//! this is an edit distance.

use arrayvec::ArrayVec;

use super::observation::{alike, is_plain};
use crate::blitz::reader::Sighting;
use crate::blitz::{Cell, Piece};

/// Costs, in cells of displacement. A gem that is not seen costs nothing: effects hide many.
const UNEXPECTED_GEM: f32 = 2.0;
const WRONG_COLOUR: f32 = 1.4;
const FIRST_LOOK: f32 = 0.3;
/// Unless it is new, and should have come all the way into view by now.
const NEVER_SEEN: f32 = 0.8;
/// The height of a gem that has never been seen is only a guess, so an error in it costs less.
const GUESSED_HEIGHT: f32 = 0.6;

/// A new gem is taken for a special only this near to where it is due.
const SPECIAL_SLACK: f32 = 0.7;

/// A gem as it is believed to be.
#[derive(Clone, Copy, Debug)]
pub struct Expected {
    pub cell: Cell,
    pub piece: Piece,
    pub y: f32,
    /// How far from `y` it could be by now.
    pub slack: f32,
}

impl Expected {
    fn cost_of_hiding(&self) -> f32 {
        if self.piece == Piece::Unknown { NEVER_SEEN * self.y.clamp(0.0, 1.0) } else { 0.0 }
    }

    fn cost_of_being(&self, seen: &Sighting) -> f32 {
        let distance = (seen.y - self.y).abs();
        match self.piece {
            _ if distance > self.slack => f32::INFINITY,
            Piece::Unknown if !is_plain(seen) && distance > SPECIAL_SLACK => f32::INFINITY,
            Piece::Unknown => FIRST_LOOK + distance * GUESSED_HEIGHT,
            piece if alike(piece, seen.piece) => distance,
            _ if !is_plain(seen) && distance > SPECIAL_SLACK / 2.0 => f32::INFINITY,
            _ => WRONG_COLOUR + distance,
        }
    }
}

/// A sighting, and the cell of the believed gem that it shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    pub seen: Sighting,
    pub cell: Option<Cell>,
}

pub type Pairs = ArrayVec<Pair, 12>;

/// The cheapest pairing of up to 8 gems with up to 12 sightings. All three lists run from the top down.
pub fn align(expected: &[Expected], seen: &[Sighting]) -> Pairs {
    // `cost[e][s]` explains the sightings from `s` on with the gems from `e` on.
    let mut cost = [[0.0; 13]; 9];
    let options = |cost: &[[f32; 13]; 9], e: usize, s: usize| {
        let gem = expected.get(e);
        let paired =
            gem.map_or(f32::INFINITY, |gem| gem.cost_of_being(&seen[s]) + cost[e + 1][s + 1]);
        let hidden = gem.map_or(f32::INFINITY, |gem| gem.cost_of_hiding() + cost[e + 1][s]);
        (paired, hidden, UNEXPECTED_GEM + cost[e][s + 1])
    };
    for e in (0..=expected.len()).rev() {
        for s in (0..seen.len()).rev() {
            let (paired, hidden, unexpected) = options(&cost, e, s);
            cost[e][s] = paired.min(hidden).min(unexpected);
        }
    }
    let (mut pairs, mut e) = (Pairs::new(), 0);
    while let Some(&seen) = seen.get(pairs.len()) {
        let (paired, hidden, unexpected) = options(&cost, e, pairs.len());
        if paired <= hidden.min(unexpected) {
            pairs.push(Pair { seen, cell: Some(expected[e].cell) });
            e += 1;
        } else if hidden < unexpected {
            e += 1;
        } else {
            pairs.push(Pair { seen, cell: None });
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rows of the gems that the sightings are taken for.
    fn rows(expected: &[(&str, f32)], seen: &[(&str, f32)]) -> Vec<Option<usize>> {
        let piece = |token| Piece::from_token(token).unwrap();
        let gem = |(row, &(token, y))| Expected {
            cell: Cell::at(0, row),
            piece: piece(token),
            y,
            slack: 1.2,
        };
        let expected: Vec<_> = expected.iter().enumerate().map(gem).collect();
        let seen: Vec<_> =
            seen.iter().map(|&(token, y)| Sighting { piece: piece(token), y }).collect();
        align(&expected, &seen).iter().map(|pair| pair.cell.map(Cell::y)).collect()
    }

    #[test]
    fn a_column_that_is_ahead_of_time_is_paired_by_colour() {
        let expected = [("R", 0.0), ("G", 1.0), ("B", 2.0)];
        assert_eq!(rows(&expected, &[("R", 0.8), ("Bf", 2.8)]), [Some(0), Some(2)]);
    }

    #[test]
    fn a_new_gem_takes_the_nearest_blank_and_a_stranger_takes_none() {
        let expected = [("?", -2.0), ("?", 0.0), ("B", 2.0)];
        assert_eq!(rows(&expected, &[("Y", -0.3), ("W", 5.0)]), [Some(1), None]);
    }
}
