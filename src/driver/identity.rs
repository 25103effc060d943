//! Tells the game in hand from other boards on the screen, such as a screenshot of a game.

use super::Found;
use crate::vision::Rect;

/// The share of its pieces that a board keeps in place while its window is moved. Two unrelated
/// boards agree in a seventh.
const SAME_GAME: f32 = 0.4;
/// The share that keep their order in their columns through a cascade. Unrelated boards of seven
/// colours have 0.39, and the most in 10,000 pairs was 0.53.
const SAME_AFTER_FALLS: f32 = 0.56;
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
    pub fn choose(
        &mut self,
        monitor: usize,
        boards: &[Found],
        in_game: bool,
        falling_columns: Option<usize>,
    ) -> Option<usize> {
        let seen =
            |board: &Found| Known { monitor, region: board.region, pieces: board.pieces.clone() };
        let boards: Vec<_> = boards.iter().map(seen).collect();
        let is_other = |board: &Known| {
            self.others.iter().any(|other| other.is_at(board) && other.likeness(board) > 0.9)
        };
        let mut new = (0..boards.len()).filter(|&index| !is_other(&boards[index]));
        let is_same = |game: &Known, board: &Known| {
            game.likeness(board) >= SAME_GAME
                || falling_columns
                    .is_some_and(|columns| game.kept_order(board, columns) >= SAME_AFTER_FALLS)
        };
        let chosen = match &self.locked {
            Some(game) if in_game => boards
                .iter()
                .position(|board| game.is_at(board))
                .or_else(|| new.find(|&index| is_same(game, &boards[index]))),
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

    /// The share of the places that the longest common subsequences of the columns fill.
    fn kept_order(&self, other: &Self, columns: usize) -> f32 {
        let kept_in = |x| {
            let [before, after] = [self, other].map(|board| {
                Vec::from_iter(board.pieces.iter().skip(x).step_by(columns).flatten())
            });
            let mut longest = vec![0; after.len() + 1];
            for piece in before {
                let last = longest.clone();
                for (y, &other) in after.iter().enumerate() {
                    longest[y + 1] =
                        longest[y].max(last[y + 1]).max(last[y] + usize::from(piece == other));
                }
            }
            longest[after.len()]
        };
        (0..columns).map(kept_in).sum::<usize>() as f32 / self.pieces.len().max(1) as f32
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand_pcg::Pcg64Mcg;

    use super::*;

    #[test]
    fn a_board_whose_pieces_all_fell_is_the_same_game_and_an_unrelated_one_is_not() {
        let mut rng = Pcg64Mcg::seed_from_u64(0);
        let mut deal = |count| Pieces::from_iter((0..count).map(|_| Some(rng.random_range(0..7))));
        let known = |pieces| Known { monitor: 0, region: Rect::new(0.0, 0.0, 8.0, 8.0), pieces };
        for _ in 0..200 {
            let (game, unrelated) = (known(deal(64)), known(deal(64)));
            let fallen = known([&deal(24), &game.pieces[..40]].concat());
            assert!(game.likeness(&fallen) < SAME_GAME);
            assert!(game.kept_order(&fallen, 8) >= SAME_AFTER_FALLS);
            assert!(game.kept_order(&unrelated, 8) < SAME_AFTER_FALLS);
        }
    }
}
