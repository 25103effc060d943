//! Finds round things of any colour and size by their outlines.
//!
//! A row of pixels crosses a disc at two edges that lean like mirror images, and such a chord fixes
//! the whole circle. Where chords of several rows agree, the outline is traced all the way round.

use std::array;
use std::collections::HashMap;
use std::f32::consts::TAU;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::colour::Pixel;
use super::edges::{self, contrast, ink_at};
use super::stats::{median, medians};
use super::{Frame, Point, Rect};

/// The radii that are looked for, in pixels.
pub const RADII: RangeInclusive<f32> = 7.0..=160.0;

/// The least contrast of an outline.
const FAINTEST_EDGE: u8 = 16;
const ROW_STEP: usize = 2;
/// A chord may span this many edges, such as those of a highlight and a dark rim.
const MOST_EDGES_SPANNED: usize = 4;
/// It may span a pattern of this many, if both its ends meet the same plain ground.
const MOST_PATTERN_EDGES: usize = 40;
/// How far plain ground reaches from a disc at least, in radii, and how much it may vary.
const GROUND_REACH: f32 = 0.13;
const LEAST_GROUND_PX: f32 = 2.0;
const GROUND_CONTRAST: u8 = 24;
/// Sines of the leans that tell a curve from a box and still fix its radius.
const TELLING_LEANS: RangeInclusive<f32> = 0.15..=0.9;
const MOST_LEAN_MISMATCH: f32 = 0.25;
const FEWEST_CHORDS: usize = 3;

const SPOKES: usize = 28;
static DIRECTIONS: LazyLock<[(f32, f32); SPOKES]> =
    LazyLock::new(|| array::from_fn(|spoke| (spoke as f32 / SPOKES as f32 * TAU).sin_cos()));
/// The share of all spokes, and of those in each half, that must end on the circle. The rest may
/// end on a neighbour of the same colour.
const LEAST_OUTLINE: f32 = 0.7;
const LEAST_HALF_OUTLINE: f32 = 0.55;
/// How far an edge may lie from the circle and pull it, as a share of the radius, round by round.
const PULLS: [f32; 4] = [0.3, 0.2, 0.12, 0.08];
/// The most contrast between nearby points of a face, and the share of it that must keep to that.
const SHADING: u8 = 40;
const LEAST_SMOOTH: f32 = 0.65;

/// A circle in captured pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disc {
    pub centre: Point,
    pub radius: f32,
}

impl Disc {
    /// Whether the two could be measurements of one thing, given errors of `share` of the radius.
    pub fn is_like(self, other: Self, share: f32) -> bool {
        (self.radius - other.radius).abs() <= share * self.radius
            && self.centre.distance(other.centre) <= 1.5 * share * self.radius
    }

    /// The disc that the frame shows at about this place and size, if there is one.
    pub fn traced(self, frame: &Frame) -> Option<Self> {
        if !self.is_smooth(frame) && !self.is_on_plain_ground(frame) {
            return None;
        }
        let edges: [_; SPOKES] = array::from_fn(|spoke| self.edges_along(frame, spoke));
        let mut disc = self;
        for pull in PULLS {
            let misses = disc.misses(&edges, pull).map(|miss| miss.unwrap_or(0.0));
            for (miss, (sine, cosine)) in misses.into_iter().zip(*DIRECTIONS) {
                disc.radius += miss / SPOKES as f32;
                disc.centre.x += 2.0 * miss * cosine / SPOKES as f32;
                disc.centre.y += 2.0 * miss * sine / SPOKES as f32;
            }
        }
        let misses = disc.misses(&edges, PULLS[PULLS.len() - 1]);
        let share = |part: &[Option<f32>]| part.iter().flatten().count() as f32 / part.len() as f32;
        let halves = misses.chunks(SPOKES / 2).all(|half| share(half) >= LEAST_HALF_OUTLINE);
        (halves && share(&misses) >= LEAST_OUTLINE).then_some(disc)
    }

    /// The colour of most of its face. Highlights do not count.
    pub fn colour(self, frame: &Frame) -> Pixel {
        let ring = |share| (0..SPOKES).map(move |spoke| self.ink(frame, spoke, share));
        let inks = [0.45, 0.55, 0.65].into_iter().flat_map(ring);
        medians(inks.map(|ink| ink.map(f32::from))).map(|value| value as u8)
    }

    fn along(self, spoke: usize, distance: f32) -> Point {
        let (sine, cosine) = DIRECTIONS[spoke];
        Point::new(self.centre.x + distance * cosine, self.centre.y + distance * sine)
    }

    fn ink(self, frame: &Frame, spoke: usize, share: f32) -> Pixel {
        ink_at(frame, self.along(spoke, share * self.radius))
    }

    /// Lettering and photographs have edges everywhere, and would fit any circle.
    fn is_smooth(self, frame: &Frame) -> bool {
        let step = |spoke| contrast(self.ink(frame, spoke, 0.5), self.ink(frame, spoke, 0.68));
        let smooth = (0..SPOKES).filter(|&spoke| step(spoke) <= SHADING);
        smooth.count() as f32 >= LEAST_SMOOTH * SPOKES as f32
    }

    /// A patterned disc stands out by its ground instead. Neighbours may hide some of that.
    fn is_on_plain_ground(self, frame: &Frame) -> bool {
        let ring = |share| array::from_fn::<_, SPOKES, _>(|spoke| self.ink(frame, spoke, share));
        let around = ring(1.0 + GROUND_REACH);
        let ground = medians(around.map(|ink| ink.map(f32::from))).map(|level| level as u8);
        let bare = |inks: [Pixel; SPOKES]| {
            inks.iter().filter(|&&ink| contrast(ink, ground) <= GROUND_CONTRAST).count()
        };
        bare(around) > SPOKES / 2 && bare(ring(1.0 - GROUND_REACH)) < SPOKES / 2
    }

    /// The edges near the circle on one spoke. Large discs take longer steps, as they may be blurred.
    fn edges_along(self, frame: &Frame, spoke: usize) -> Vec<Point> {
        let step = (self.radius / 30.0).max(1.0);
        let reach = (PULLS[0] * self.radius / step) as usize + 2;
        let distance = |place: f32| self.radius + (place - 0.5 - reach as f32) * step;
        let ink = |index| ink_at(frame, self.along(spoke, distance(index as f32 + 0.5)));
        let line: Vec<_> = (0..=2 * reach).map(ink).collect();
        let places = edges::crossings(&line, FAINTEST_EDGE);
        places.into_iter().map(|place| self.along(spoke, distance(place))).collect()
    }

    /// How far outside the circle each spoke's nearest edge lies, if within `share` of the radius.
    fn misses(self, edges: &[Vec<Point>; SPOKES], share: f32) -> [Option<f32>; SPOKES] {
        edges.each_ref().map(|edges| {
            let misses = edges.iter().map(|edge| edge.distance(self.centre) - self.radius);
            let nearest = misses.min_by(|a, b| a.abs().total_cmp(&b.abs()));
            nearest.filter(|miss| miss.abs() <= (share * self.radius).max(1.0))
        })
    }
}

/// Finds the discs near a place in a time that does not grow with the picture.
#[derive(Default)]
pub struct DiscIndex(HashMap<[i32; 2], Vec<usize>>);

impl DiscIndex {
    /// In pixels. Discs are mostly sought straight above or below each other.
    const BUCKET: Point = Point::new(8.0, 48.0);

    pub fn of(discs: &[Disc]) -> Self {
        let mut index = Self::default();
        discs.iter().enumerate().for_each(|(number, disc)| index.add(number, disc));
        index
    }

    fn bucket(x: f32, y: f32) -> [i32; 2] {
        [(x / Self::BUCKET.x) as i32, (y / Self::BUCKET.y) as i32]
    }

    fn add(&mut self, number: usize, disc: &Disc) {
        self.0.entry(Self::bucket(disc.centre.x, disc.centre.y)).or_default().push(number);
    }

    /// The numbers of the discs whose centres lie in `area`, and of some close to it.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = usize> {
        let ([left, top], [right, bottom]) =
            (Self::bucket(area.x, area.y), Self::bucket(area.right(), area.bottom()));
        let buckets = (left..=right).flat_map(move |x| (top..=bottom).map(move |y| [x, y]));
        buckets.filter_map(|bucket| self.0.get(&bucket)).flatten().copied()
    }
}

/// The discs in a frame.
pub fn find(frame: &Frame) -> Vec<Disc> {
    let rows = edges::rows(frame);
    let inner_rows = (2..rows.len().saturating_sub(2)).step_by(ROW_STEP);
    let guesses: Vec<_> = inner_rows.flat_map(|y| chords(&rows, y)).collect();
    let (guessed, mut spent) = (DiscIndex::of(&guesses), vec![false; guesses.len()]);
    let (mut discs, mut found) = (Vec::<Disc>::new(), DiscIndex::default());
    for (index, &guess) in guesses.iter().enumerate() {
        if spent[index] {
            continue;
        }
        // A chord's middle is far more exact than its lean.
        let Point { x, y } = guess.centre;
        let strip = Rect::new(x - 1.0, y - guess.radius / 4.0, 2.0, guess.radius / 2.0);
        let agrees = |&other: &usize| {
            strip.contains(guesses[other].centre) && guess.is_like(guesses[other], 0.15)
        };
        let agreeing: Vec<_> = guessed.within(strip).filter(agrees).collect();
        if agreeing.len() < FEWEST_CHORDS.max(guess.radius as usize / 10) {
            continue;
        }
        agreeing.iter().for_each(|&other| spent[other] = true);
        let middle = |of: fn(Disc) -> f32| median(agreeing.iter().map(|&other| of(guesses[other])));
        let x = middle(|disc| disc.centre.x) + frame.left as f32;
        let y = middle(|disc| disc.centre.y) + frame.top as f32;
        let rough = Disc { centre: Point::new(x, y), radius: middle(|disc| disc.radius) };
        let is_new = |disc: &Disc| {
            let mut nearby = found.within(Rect::around(disc.centre, disc.radius / 4.0));
            !nearby.any(|known| discs[known].is_like(*disc, 0.12))
        };
        if let Some(disc) =
            Some(rough).filter(is_new).and_then(|rough| rough.traced(frame)).filter(is_new)
        {
            found.add(discs.len(), &disc);
            discs.push(disc);
        }
    }
    discs
}

/// Where a row of pixels crosses an outline.
#[derive(Clone, Copy)]
struct Crossing {
    x: f32,
    lean: f32,
    /// How far it is to the next crossing on the left, and on the right.
    room: [f32; 2],
}

/// The circle of each pair of edges in row `y` that could be a chord.
fn chords(rows: &[&[[u8; 4]]], y: usize) -> Vec<Disc> {
    let (row, places) = (rows[y], edges::crossings(rows[y], FAINTEST_EDGE));
    let crossings = places.iter().enumerate().map(|(index, &x)| {
        let left = index.checked_sub(1).map_or(0.0, |before| places[before]);
        let right = places.get(index + 1).copied().unwrap_or(row.len() as f32 - 1.0);
        Crossing { x, lean: lean(rows, x as usize, y), room: [x - left, right - x] }
    });
    let telling: Vec<_> =
        crossings.enumerate().filter(|(_, it)| TELLING_LEANS.contains(&it.lean.abs())).collect();
    let mut circles = Vec::new();
    for (index, &(first, left)) in telling.iter().enumerate() {
        let has_room = left.room[0] >= 2.0 * LEAST_GROUND_PX;
        let most = if has_room { MOST_PATTERN_EDGES } else { MOST_EDGES_SPANNED };
        for &(last, right) in
            telling[index + 1..].iter().take_while(|(last, _)| last - first - 1 <= most)
        {
            if (left.lean + right.lean).abs() > MOST_LEAN_MISMATCH {
                continue;
            }
            let sine = (left.lean - right.lean) / 2.0;
            let radius = (right.x - left.x) / 2.0 / (1.0 - sine * sine).sqrt();
            let centre = Point::new(left.x.midpoint(right.x), y as f32 + 0.5 + radius * sine);
            let reach = (GROUND_REACH * radius).max(LEAST_GROUND_PX);
            let is_on_ground = || {
                left.room[0].min(right.room[1]) >= 2.0 * reach
                    && contrast(row[(left.x - reach) as usize], row[(right.x + reach) as usize])
                        <= GROUND_CONTRAST
            };
            if RADII.contains(&radius) && (last - first - 1 <= MOST_EDGES_SPANNED || is_on_ground())
            {
                circles.push(Disc { centre, radius });
            }
        }
    }
    circles
}

/// The sine of the angle by which the edge at a pixel leans to the right of the vertical.
fn lean(rows: &[&[[u8; 4]]], x: usize, y: usize) -> f32 {
    const SMOOTHING: [i32; 5] = [1, 3, 4, 3, 1];
    const SLOPE: [i32; 5] = [-1, -1, 0, 1, 1];
    let row = rows[y];
    if x < 2 || x + 2 >= row.len() {
        return 0.0;
    }
    let channel = (0..3).max_by_key(|&c| row[x - 1][c].abs_diff(row[x + 1][c])).unwrap_or(0);
    let (mut across, mut down) = (0, 0);
    for (j, row) in rows[y - 2..=y + 2].iter().enumerate() {
        for (i, pixel) in row[x - 2..=x + 2].iter().enumerate() {
            across += i32::from(pixel[channel]) * SLOPE[i] * SMOOTHING[j];
            down += i32::from(pixel[channel]) * SMOOTHING[i] * SLOPE[j];
        }
    }
    (down * across.signum()) as f32 / ((across * across + down * down).max(1) as f32).sqrt()
}

#[cfg(test)]
mod tests {
    use image::RgbaImage;

    use super::*;

    fn picture(is_inked: impl Fn(Point) -> bool) -> Frame {
        let image = RgbaImage::from_fn(400, 260, |x, y| {
            let inked = is_inked(Point::new(x as f32 + 30.5, y as f32 + 10.5));
            if inked { [200, 60, 90, 0] } else { [200, 100, 90, 0] }.into()
        });
        Frame { image, left: 30, top: 10 }
    }

    #[test]
    fn discs_of_every_size_are_measured_even_where_they_touch() {
        let drawn =
            [(50.0, 40.3, 9.0), (100.5, 60.0, 25.0), (100.5, 110.0, 25.0), (280.0, 140.0, 110.0)]
                .map(|(x, y, radius)| Disc { centre: Point::new(x, y), radius });
        let found = find(&picture(|at| drawn.iter().any(|d| d.centre.distance(at) < d.radius)));
        assert_eq!(found.len(), drawn.len(), "{found:?}");
        assert!(drawn.iter().all(|d| found.iter().any(|f| d.is_like(*f, 0.05))), "{found:?}");
    }

    #[test]
    fn a_disc_with_a_fine_pattern_is_found_by_its_plain_ground() {
        let drawn = Disc { centre: Point::new(200.0, 130.0), radius: 50.0 };
        let is_bare = |at: Point| {
            drawn.centre.distance(at) < 46.0
                && (at.x as u32 / 5 + at.y as u32 / 5).is_multiple_of(2)
        };
        let found = find(&picture(|at| drawn.centre.distance(at) < drawn.radius && !is_bare(at)));
        assert!(found.iter().any(|disc| drawn.is_like(*disc, 0.05)), "{found:?}");
    }

    #[test]
    fn squares_and_diamonds_are_not_discs() {
        let square = |at: Point| (at.x - 100.0).abs().max((at.y - 100.0).abs()) < 30.0;
        let diamond = |at: Point| (at.x - 250.0).abs() + (at.y - 100.0).abs() < 40.0;
        assert_eq!(find(&picture(|at| square(at) || diamond(at))), []);
    }
}
