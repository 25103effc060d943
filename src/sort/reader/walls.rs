//! Learns the shape of a tube from those that hold stacks, and finds all the others like it.
//!
//! Rows are averaged in bands, which keeps upright lines however faint and washes out the rest.

use std::iter;
use std::ops::{Range, RangeInclusive};

use super::Rack;
use crate::sort::puzzle::CAPACITY;
use crate::vision::edges::{self, ink_at};
use crate::vision::stats::median;
use crate::vision::{Frame, Point};

/// The least contrast of a wall or a floor.
const FAINTEST_WALL: u8 = 8;
const BANDS_PER_RADIUS: f32 = 3.0;
/// From a tube's middle to its wall, in radii.
const HALF_WIDTHS: [f32; 2] = [0.95, 2.2];
/// The share of the stacks' height along which both walls must show.
const LEAST_WALL: f32 = 0.7;
/// A tube's straight part, in balls.
const LENGTHS: RangeInclusive<f32> = 2.6..=6.5;
/// How far the lengths of one game's tubes may seem to differ, in balls.
const LENGTH_TOLERANCE: f32 = 0.9;
/// The most bands in a row that a reflection or a speck may hide.
const LONGEST_GAP: usize = 1;

/// The upright edges of a frame, and the pairs of them that make a tube.
pub struct Walls<'a> {
    stacks: &'a Rack,
    upright: Upright,
    half_width: usize,
    /// In pixels: the length of the walls, and the drop from their top to the lowest ball's centre.
    length: f32,
    depth: f32,
}

impl<'a> Walls<'a> {
    /// `None` if the stacks do not stand in tubes.
    pub fn learn(frame: &Frame, stacks: &'a Rack) -> Option<Self> {
        let upright = Upright::of(frame, stacks.radius);
        let half_width = upright.half_width(stacks)?;
        let around = |seat: &Point| {
            let middle = seat.y - stacks.pitch * (CAPACITY - 1) as f32 / 2.0;
            let span =
                upright.spans(upright.column(seat.x), half_width).find(|s| s.contains(&middle))?;
            Some((span.end - span.start, seat.y - span.start))
        };
        let tubes: Vec<_> = stacks.seats.iter().filter_map(around).collect();
        let length = median(tubes.iter().map(|tube| tube.0));
        let depth = median(tubes.iter().map(|tube| tube.1));
        LENGTHS.contains(&(length / stacks.pitch)).then_some(Self {
            stacks,
            upright,
            half_width,
            length,
            depth,
        })
    }

    /// Where the lowest ball of each tube lies, or would lie.
    pub fn seats(&self, frame: &Frame) -> Vec<Point> {
        let Rack { radius, pitch, .. } = *self.stacks;
        let mut seats = self.stacks.seats.clone();
        seats.retain(|&seat| {
            self.upright.wall_share(seat, pitch, self.half_width) >= LEAST_WALL / 2.0
        });
        // The gap between two tubes also has two walls, but it shares them and has no floor.
        let clearance = (2 * self.half_width + self.upright.slack) as f32;
        for mut seat in self.candidates() {
            let row = seats.iter().find(|known| (known.y - seat.y).abs() < 1.5 * radius);
            seat.y = row.map_or(seat.y, |known| known.y);
            let is_clear = |known: &Point| {
                (known.x - seat.x).abs() > clearance || (known.y - seat.y).abs() > self.length
            };
            if seats.iter().all(is_clear) && has_floor(frame, seat, radius) {
                seats.push(seat);
            }
        }
        seats
    }

    /// A seat between each pair of walls of the right length, from left to right.
    fn candidates(&self) -> Vec<Point> {
        let Rack { radius, pitch, .. } = *self.stacks;
        // The first and the latest of the neighbouring columns that lie between the same walls.
        let mut tubes: Vec<(Point, f32)> = Vec::new();
        for column in 0..self.upright.width {
            let x = self.upright.corner.x + column as f32 + 0.5;
            for span in self.upright.spans(column, self.half_width) {
                if (span.end - span.start - self.length).abs() > LENGTH_TOLERANCE * pitch {
                    continue;
                }
                let seat = Point::new(x, span.start + self.depth);
                match tubes.iter_mut().rfind(|(first, _)| first.distance(seat) < radius) {
                    Some((_, latest)) => *latest = x,
                    None => tubes.push((seat, x)),
                }
            }
        }
        tubes.into_iter().map(|(first, last)| Point::new(first.x.midpoint(last), first.y)).collect()
    }
}

fn has_floor(frame: &Frame, seat: Point, radius: f32) -> bool {
    let drops = (0.4 * radius) as u32..(2.2 * radius) as u32;
    let line = drops.map(|drop| ink_at(frame, Point::new(seat.x, seat.y + drop as f32)));
    !edges::crossings(&line.collect::<Vec<_>>(), FAINTEST_WALL).is_empty()
}

/// For each band of rows, the columns that have an upright edge within `slack` pixels.
struct Upright {
    bands: Vec<Vec<bool>>,
    band_height: usize,
    width: usize,
    slack: usize,
    corner: Point,
}

impl Upright {
    fn of(frame: &Frame, radius: f32) -> Self {
        let band_height = (radius / BANDS_PER_RADIUS).ceil() as usize;
        let (width, slack) = (frame.image.width() as usize, 1 + radius as usize / 32);
        let band = |rows: &[&[[u8; 4]]]| {
            let mut near_edge = vec![false; width];
            for place in edges::crossings(&averaged(rows), FAINTEST_WALL) {
                let column = place as usize;
                near_edge[column.saturating_sub(slack)..(column + slack + 1).min(width)].fill(true);
            }
            near_edge
        };
        let bands = edges::rows(frame).chunks(band_height).map(band).collect();
        let corner = Point::new(frame.left as f32, frame.top as f32);
        Self { bands, band_height, width, slack, corner }
    }

    fn column(&self, x: f32) -> usize {
        (x - self.corner.x) as usize
    }

    fn is_walled(&self, band: usize, column: usize, half_width: usize) -> bool {
        let is_edge =
            |column| self.bands.get(band).and_then(|band| band.get(column)) == Some(&true);
        is_edge(column + half_width) && column.checked_sub(half_width).is_some_and(is_edge)
    }

    /// The share of a full stack's height that has an edge at `half_width` to either side.
    fn wall_share(&self, seat: Point, pitch: f32, half_width: usize) -> f32 {
        let band = |y: f32| (y - self.corner.y) as usize / self.band_height;
        let bands = band(seat.y - (CAPACITY - 1) as f32 * pitch)..band(seat.y);
        let walled =
            bands.clone().filter(|&band| self.is_walled(band, self.column(seat.x), half_width));
        walled.count() as f32 / bands.len().max(1) as f32
    }

    /// The innermost distance at which the stacks have walls: those further out may be a neighbour's.
    fn half_width(&self, stacks: &Rack) -> Option<usize> {
        let share = |half_width| {
            median(stacks.seats.iter().map(|&seat| self.wall_share(seat, stacks.pitch, half_width)))
        };
        let [least, most] = HALF_WIDTHS.map(|radii| (radii * stacks.radius) as usize);
        let shares: Vec<_> = (least..=most).map(share).collect();
        let good = shares.iter().fold(LEAST_WALL, |good, share| good.max(0.95 * share));
        let first = shares.iter().position(|&share| share >= good)?;
        let run = shares[first..].iter().take_while(|&&share| share >= good).count();
        Some(least + first + run / 2)
    }

    /// The heights over which a column has an edge at `half_width` to either side.
    fn spans(&self, column: usize, half_width: usize) -> impl Iterator<Item = Range<f32>> {
        let is_walled = move |&band: &usize| self.is_walled(band, column, half_width);
        let mut walled = (0..self.bands.len()).filter(is_walled).peekable();
        iter::from_fn(move || {
            let first = walled.next()?;
            let mut last = first;
            while let Some(band) = walled.next_if(|&band| band <= last + 1 + LONGEST_GAP) {
                last = band;
            }
            let y = |band: usize| self.corner.y + (band * self.band_height) as f32;
            Some(y(first)..y(last + 1))
        })
    }
}

fn averaged(rows: &[&[[u8; 4]]]) -> Vec<[u8; 4]> {
    let mut sums = vec![[0u16; 4]; rows[0].len()];
    for row in rows {
        let values = sums.as_flattened_mut().iter_mut().zip(row.as_flattened());
        values.for_each(|(sum, &value)| *sum += u16::from(value));
    }
    let share = 1.0 / rows.len() as f32;
    sums.iter().map(|sum| sum.map(|value| (f32::from(value) * share) as u8)).collect()
}
