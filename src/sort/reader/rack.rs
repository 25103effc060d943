//! Where the tubes of a game stand.

use crate::vision::discs::Disc;
use crate::vision::stats::quantile;
use crate::vision::{Point, Rect};

/// Tubes further apart than this many usual steps belong to different games.
const WIDEST_STEP: f32 = 1.7;
/// The same for the space between two rows, in balls.
const WIDEST_ROW_GAP: f32 = 7.0;

/// The tubes of one game.
#[derive(Clone, Debug, PartialEq)]
pub struct Rack {
    /// The centre of each tube's lowest ball, whether or not it has one.
    pub seats: Vec<Point>,
    pub radius: f32,
    /// From one ball's centre to the next above.
    pub pitch: f32,
    /// The balls that a tube holds. Until they are read, it is a guess.
    pub capacity: usize,
}

impl Rack {
    pub fn ball(&self, tube: usize, slot: usize) -> Disc {
        let Point { x, y } = self.seats[tube];
        Disc { centre: Point::new(x, y - slot as f32 * self.pitch), radius: self.radius }
    }

    /// The space that a tube's balls would fill.
    pub fn tube(&self, tube: usize) -> Rect {
        let Point { x, y } = self.ball(tube, self.capacity - 1).centre;
        Rect::new(x, y, 0.0, self.seats[tube].y - y).grown(self.radius)
    }

    pub fn bounds(&self) -> Rect {
        let tubes = || (0..self.seats.len()).map(|tube| self.tube(tube));
        let least = |side: fn(Rect) -> f32| tubes().map(side).fold(f32::MAX, f32::min);
        let most = |side: fn(Rect) -> f32| tubes().map(side).fold(f32::MIN, f32::max);
        let (x, y) = (least(|tube| tube.x), least(|tube| tube.y));
        Rect::new(x, y, most(Rect::right) - x, most(Rect::bottom) - y)
    }

    /// The seats that are level with `place`.
    pub fn row(&self, place: Point) -> impl Iterator<Item = &Point> + Clone {
        self.seats.iter().filter(move |seat| (seat.y - place.y).abs() < self.pitch)
    }

    /// How far tubes stand from the nearest in their row: `share` of them stand closer.
    pub fn step(&self, share: f32) -> Option<f32> {
        let nearest_in_row = |seat: &Point| {
            let row = self
                .seats
                .iter()
                .filter(|other| *other != seat && (other.y - seat.y).abs() < self.radius);
            row.map(|other| (other.x - seat.x).abs()).min_by(f32::total_cmp)
        };
        let steps: Vec<_> = self.seats.iter().filter_map(nearest_in_row).collect();
        (!steps.is_empty()).then(|| quantile(steps, share))
    }

    /// Whether `other` has a tube wherever this has one.
    pub fn is_part_of(&self, other: &Self) -> bool {
        self.seats
            .iter()
            .all(|seat| other.seats.iter().any(|at| at.distance(*seat) < self.radius / 2.0))
    }
}

/// Splits the tubes of a screen into the rack of each game.
pub fn apart(all: Rack) -> Vec<Rack> {
    let (mut seats, step) = (all.seats.clone(), all.step(0.75).unwrap_or(all.pitch));
    let is_beside = |a: Point, b: Point| {
        (a.x - b.x).abs() <= WIDEST_STEP * step
            && (a.y - b.y).abs() <= (all.capacity as f32 + WIDEST_ROW_GAP) * all.pitch
    };
    let mut games = Vec::new();
    while let Some(first) = seats.pop() {
        let mut game = vec![first];
        let mut reached = 0;
        while let Some(&seat) = game.get(reached) {
            game.extend(seats.extract_if(.., |other| is_beside(seat, *other)));
            reached += 1;
        }
        games.push(Rack { seats: in_rows(game, all.radius), ..all });
    }
    games
}

/// In reading order.
fn in_rows(mut seats: Vec<Point>, radius: f32) -> Vec<Point> {
    seats.sort_by(|a, b| a.y.total_cmp(&b.y));
    for row in seats.chunk_by_mut(|a, b| b.y - a.y < 2.0 * radius) {
        row.sort_by(|a, b| a.x.total_cmp(&b.x));
    }
    seats
}
