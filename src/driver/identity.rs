//! Tells the game in hand from other boards on the screen, such as a screenshot of a game.

use super::Found;
use crate::vision::Rect;

/// The share of its pieces that a board keeps while its window is moved in mid-cascade. Two
/// unrelated boards agree in a seventh.
const SAME_GAME: f32 = 0.4;
/// How far a board may seem to shift without having moved, as a share of its width.
const SAME_PLACE: f32 = 0.05;

/// A class for each place of a board, where it is known. Equal numbers are equal pieces.
pub type Pieces = Vec<Option<u8>>;

/// A board, as it was last seen.
#[derive(Clone)]
struct Known {
    monitor: usize,
    region: Rect,
    pieces: Pieces,
}

#[derive(Default)]
pub struct Identity {
    locked: Option<Known>,
    /// The boards that were in view together with it.
    others: Vec<Known>,
}

impl Identity {
    /// Which of the boards that a search found to play, if any.
    pub fn choose(&mut self, monitor: usize, boards: &[Found], in_game: bool) -> Option<usize> {
        let seen =
            |board: &Found| Known { monitor, region: board.region, pieces: board.pieces.clone() };
        let boards: Vec<_> = boards.iter().map(seen).collect();
        let is_other = |board: &Known| {
            self.others.iter().any(|other| other.is_at(board) && other.likeness(board) > 0.9)
        };
        let mut new = (0..boards.len()).filter(|&index| !is_other(&boards[index]));
        let chosen = match &self.locked {
            Some(game) if in_game => boards
                .iter()
                .position(|board| game.is_at(board))
                .or_else(|| new.find(|&index| game.likeness(&boards[index]) >= SAME_GAME)),
            _ => new.next(),
        }?;
        self.others.retain(|other| !boards.iter().any(|board| other.is_at(board)));
        self.others.extend(boards.iter().filter(|board| !board.is_at(&boards[chosen])).cloned());
        self.locked = Some(boards[chosen].clone());
        Some(chosen)
    }

    /// Takes in what the board locked on to shows now.
    pub fn update(&mut self, pieces: &Pieces) {
        for (known, now) in self.locked.iter_mut().flat_map(|game| &mut game.pieces).zip(pieces) {
            *known = now.or(*known);
        }
    }
}

impl Known {
    fn is_at(&self, other: &Self) -> bool {
        let (a, b) = (self.region, other.region);
        let shift = a.centre().distance(b.centre()).max((a.width - b.width).abs());
        self.monitor == other.monitor && shift < SAME_PLACE * a.width
    }

    /// The share of the places known in both that hold the same piece.
    fn likeness(&self, other: &Self) -> f32 {
        let pairs = self.pieces.iter().zip(&other.pieces).filter_map(|(a, b)| a.zip(*b));
        let same = pairs.clone().filter(|(a, b)| a == b).count();
        same as f32 / pairs.count().max(1) as f32
    }
}
