//! Works out where the tubes stand, from balls of one size.

use std::iter;
use std::ops::Range;

use super::ball_at;
use super::walls::Walls;
use crate::sort::puzzle::CAPACITY;
use crate::vision::discs::Disc;
use crate::vision::stats::{median, quantile};
use crate::vision::{Frame, Point, Rect};

/// From one ball's centre to that of the ball on it, in radii.
const PITCHES: Range<f32> = 1.7..2.9;
/// Tubes further apart than this many usual steps belong to different games.
const WIDEST_STEP: f32 = 1.7;
/// The same for rows, in balls.
const WIDEST_ROW_STEP: f32 = 11.0;

/// The tubes of one game.
#[derive(Clone, Debug, PartialEq)]
pub struct Rack {
    /// The centre of each tube's lowest ball, whether or not it has one.
    pub seats: Vec<Point>,
    pub radius: f32,
    /// From one ball's centre to the next above.
    pub pitch: f32,
}

impl Rack {
    pub fn ball(&self, tube: usize, slot: usize) -> Disc {
        let Point { x, y } = self.seats[tube];
        Disc { centre: Point::new(x, y - slot as f32 * self.pitch), radius: self.radius }
    }

    /// The space that a tube's balls would fill.
    pub fn tube(&self, tube: usize) -> Rect {
        let Point { x, y } = self.ball(tube, CAPACITY - 1).centre;
        Rect::new(x, y, 0.0, self.seats[tube].y - y).grown(self.radius)
    }

    pub fn bounds(&self) -> Rect {
        let tubes = || (0..self.seats.len()).map(|tube| self.tube(tube));
        let least = |side: fn(Rect) -> f32| tubes().map(side).fold(f32::MAX, f32::min);
        let most = |side: fn(Rect) -> f32| tubes().map(side).fold(f32::MIN, f32::max);
        let (x, y) = (least(|tube| tube.x), least(|tube| tube.y));
        Rect::new(x, y, most(Rect::right) - x, most(Rect::bottom) - y)
    }

    /// Whether both have the same tubes in the same places.
    pub fn matches(&self, other: &Self) -> bool {
        let is_near = |(a, b): (&Point, &Point)| a.distance(*b) < self.radius / 2.0;
        self.seats.len() == other.seats.len() && iter::zip(&self.seats, &other.seats).all(is_near)
    }
}

/// The racks that `balls` stand in.
pub fn find(frame: &Frame, balls: &[Disc]) -> Vec<Rack> {
    let Some(stacks) = stacks(frame, balls) else { return Vec::new() };
    let Some(walls) = Walls::learn(frame, &stacks) else { return Vec::new() };
    let rack = |seats| Rack { seats: in_rows(seats, stacks.radius), ..stacks };
    apart(walls.seats(frame), &stacks).into_iter().map(rack).collect()
}

/// The stacks of two balls or more.
fn stacks(frame: &Frame, balls: &[Disc]) -> Option<Rack> {
    // More than this make a pattern, not a game, and comparing them in pairs would take long.
    const MOST_BALLS: usize = 1000;
    if balls.len() > MOST_BALLS {
        return None;
    }
    let radius = median(balls.iter().map(|ball| ball.radius));
    let drop_to_next = |&Disc { centre, .. }: &Disc| {
        let aligned = balls.iter().filter(|other| (other.centre.x - centre.x).abs() < radius / 4.0);
        aligned
            .map(|other| other.centre.y - centre.y)
            .find(|drop| PITCHES.contains(&(drop / radius)))
    };
    let carried: Vec<_> =
        balls.iter().filter_map(|ball| Some((*ball, drop_to_next(ball)?))).collect();
    let pitch = median(carried.iter().map(|&(_, drop)| drop));
    let under = |&Disc { centre, .. }: &Disc| {
        ball_at(frame, balls, Disc { centre: Point::new(centre.x, centre.y + pitch), radius })
    };
    let mut seats: Vec<Point> = Vec::new();
    for (ball, _) in carried {
        let column: Vec<_> = iter::successors(under(&ball), under).take(CAPACITY + 1).collect();
        let lowest = column.last().filter(|_| column.len() <= CAPACITY).map(|ball| ball.centre);
        seats.extend(
            lowest.filter(|lowest| seats.iter().all(|seat| seat.distance(*lowest) > radius)),
        );
    }
    (!seats.is_empty()).then_some(Rack { seats, radius, pitch })
}

/// Splits the tubes of a screen into those of each game.
fn apart(mut seats: Vec<Point>, stacks: &Rack) -> Vec<Vec<Point>> {
    let nearest_in_row = |seat: &Point| {
        let row =
            seats.iter().filter(|other| *other != seat && (other.y - seat.y).abs() < stacks.radius);
        row.map(|other| (other.x - seat.x).abs()).min_by(f32::total_cmp)
    };
    let step = quantile(seats.iter().filter_map(nearest_in_row), 0.75);
    let is_beside = |a: Point, b: Point| {
        (a.x - b.x).abs() <= WIDEST_STEP * step
            && (a.y - b.y).abs() <= WIDEST_ROW_STEP * stacks.pitch
    };
    let mut games = Vec::new();
    while let Some(first) = seats.pop() {
        let mut game = vec![first];
        let mut reached = 0;
        while let Some(&seat) = game.get(reached) {
            game.extend(seats.extract_if(.., |other| is_beside(seat, *other)));
            reached += 1;
        }
        games.push(game);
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
