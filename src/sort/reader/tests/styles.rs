//! Draws puzzles as other ball-sorting games might, in styles chosen at random.

use image::RgbaImage;
use palette::{FromColor, Hsv, Srgb};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg32;
use tiny_skia::Pixmap;

use crate::draw::{BLACK, Shape, WHITE, darker, lighter, linear, mix, radial, solid, write};
use crate::sort::colour::Colour;
use crate::sort::puzzle::{CAPACITIES, Puzzle, USUAL_CAPACITY};
use crate::vision::colour::Pixel;
use crate::vision::{Frame, Point, Rect};

#[derive(Clone, Copy, Debug)]
enum Glass {
    Outline,
    Filled,
    Lipped,
}

#[derive(Clone, Copy, Debug)]
enum Finish {
    Flat,
    Rimmed,
    Glossy,
    Numbered,
    Flag,
    Dotted,
}

/// Lengths other than the radius are in radii.
#[derive(Debug)]
pub struct Style {
    radius: f32,
    pitch: f32,
    half_width: f32,
    headroom: f32,
    corner: f32,
    spacing: f32,
    in_a_row: usize,
    glass: Glass,
    finish: Finish,
    ground: [Pixel; 2],
    wall: Pixel,
    inks: Vec<Pixel>,
}

/// Part-played: two tubes' room is spread at random, or left in empty tubes.
pub fn random_puzzle(rng: &mut Pcg32) -> Puzzle {
    let (colours, empty) = (rng.random_range(2..=12), rng.random_range(0..=2));
    let capacity = if rng.random() { USUAL_CAPACITY } else { rng.random_range(CAPACITIES) };
    let mut slots: Vec<_> =
        (0..colours * capacity).map(|ball| Some(Colour::from_index(ball / capacity))).collect();
    slots.resize((colours + 2 - empty) * capacity, None);
    slots.shuffle(rng);
    slots.resize((colours + 2) * capacity, None);
    let mut tubes: Vec<_> =
        slots.chunks(capacity).map(|slots| slots.iter().flatten().copied().collect()).collect();
    tubes.shuffle(rng);
    Puzzle { tubes: tubes.into_iter().collect(), capacity }
}

fn hsv(hue: f32, saturation: f32, value: f32) -> Pixel {
    Srgb::from_color(Hsv::new_srgb(hue, saturation, value)).into_format().into()
}

impl Style {
    pub fn random(rng: &mut Pcg32) -> Self {
        let (hue, is_dark) = (rng.random_range(0.0..360.0), rng.random_bool(0.5));
        let ground = if is_dark { hsv(hue, 0.5, 0.12) } else { hsv(hue, 0.06, 0.98) };
        let opposite = if is_dark { WHITE } else { BLACK };
        let saturation = rng.random_range(0.5..0.95);
        let ink = |index: u8| {
            let (turn, value) =
                (f32::from(index) * 150.0, if index.is_multiple_of(2) { 0.95 } else { 0.6 });
            hsv(hue + turn, saturation, value)
        };
        Self {
            radius: rng.random_range(10.0..30.0),
            pitch: rng.random_range(1.96..2.35),
            half_width: rng.random_range(1.08..1.5),
            headroom: rng.random_range(0.1..1.6),
            corner: *[0.0, 0.5, 1.5].choose(rng).unwrap(),
            spacing: rng.random_range(0.7..3.2),
            in_a_row: rng.random_range(4..=9),
            glass: *[Glass::Outline, Glass::Filled, Glass::Lipped].choose(rng).unwrap(),
            finish: *[
                Finish::Flat,
                Finish::Rimmed,
                Finish::Glossy,
                Finish::Numbered,
                Finish::Flag,
                Finish::Dotted,
            ]
            .choose(rng)
            .unwrap(),
            ground: [ground, mix(ground, hsv(hue + 40.0, 0.6, 0.6), rng.random_range(0.0..0.35))],
            wall: mix(ground, opposite, rng.random_range(0.4..1.0)),
            inks: (0..12).map(ink).collect(),
        }
    }

    /// A picture of `puzzle`, and the centre of the lowest place in each tube.
    pub fn draw(&self, puzzle: &Puzzle) -> (Frame, Vec<Point>) {
        let rows = puzzle.tubes.len().div_ceil(self.in_a_row);
        let across = (2.0 * self.half_width + self.spacing) * self.radius;
        let down = (puzzle.capacity as f32 * self.pitch + self.headroom + 3.0) * self.radius;
        let (width, height) = ((self.in_a_row + 1) as f32 * across, (rows as f32 + 0.7) * down);
        let mut canvas = Pixmap::new(width as u32, height as u32).unwrap();
        self.draw_ground(&mut canvas, Rect::new(0.0, 0.0, width, height));
        let mut seats = Vec::new();
        for (row, tubes) in puzzle.tubes.chunks(self.in_a_row).enumerate() {
            for (index, tube) in tubes.iter().enumerate() {
                let x = width / 2.0 + (index as f32 - (tubes.len() - 1) as f32 / 2.0) * across;
                let seat = Point::new(x, (row as f32 + 1.3) * down);
                self.draw_tube(&mut canvas, seat, puzzle.capacity);
                for (slot, colour) in tube.balls().enumerate() {
                    let y = seat.y - slot as f32 * self.pitch * self.radius;
                    self.draw_ball(&mut canvas, Point::new(x, y), colour);
                }
                seats.push(seat);
            }
        }
        let image = RgbaImage::from_raw(canvas.width(), canvas.height(), canvas.take());
        (Frame::whole(image.unwrap()), seats)
    }

    /// With a title, and round buttons of a ball's size.
    fn draw_ground(&self, canvas: &mut Pixmap, whole: Rect) {
        let stops = [(0.0, self.ground[0], 1.0), (1.0, self.ground[1], 1.0)];
        let paint = linear(Point::default(), Point::new(whole.width / 3.0, whole.height), &stops);
        Shape::rounded(whole.grown(1.0), 0.0).fill(canvas, &paint);
        let y = 2.0 * self.radius;
        write(canvas, "LEVEL 800", Point::new(whole.centre().x, y), self.radius, WHITE);
        for x in [y, whole.width - y] {
            Shape::circle(Point::new(x, y), self.radius).fill(canvas, &solid(self.inks[0], 1.0));
        }
    }

    fn draw_tube(&self, canvas: &mut Pixmap, seat: Point, capacity: usize) {
        let (radius, half) = (self.radius, self.half_width * self.radius);
        let top = seat.y - ((capacity - 1) as f32 * self.pitch + 1.0 + self.headroom) * radius;
        let rect = Rect::new(seat.x - half, top, 2.0 * half, seat.y + half - top);
        let tube = Shape::rounded(rect, self.corner * radius);
        match self.glass {
            Glass::Filled => tube.fill(canvas, &solid(self.wall, 0.25)),
            _ => tube.stroke(canvas, radius / 9.0, &solid(self.wall, 1.0)),
        };
        if let Glass::Lipped = self.glass {
            let lip = Rect { height: 0.0, ..rect }.grown(radius / 5.0);
            Shape::rounded(lip, radius).fill(canvas, &solid(self.wall, 1.0));
        }
    }

    fn draw_ball(&self, canvas: &mut Pixmap, centre: Point, colour: Colour) {
        let (ink, radius) = (self.inks[colour.index()], self.radius);
        Shape::circle(centre, radius).fill(canvas, &solid(ink, 1.0));
        match self.finish {
            Finish::Flat => {}
            Finish::Rimmed => {
                Shape::circle(centre, 0.95 * radius).stroke(
                    canvas,
                    0.1 * radius,
                    &solid(BLACK, 0.8),
                );
            }
            Finish::Glossy => {
                let light = Point::new(centre.x + 0.35 * radius, centre.y - 0.4 * radius);
                let stops =
                    [(0.0, lighter(ink, 0.8), 1.0), (0.35, ink, 1.0), (1.0, darker(ink, 0.5), 1.0)];
                Shape::circle(centre, radius).fill(canvas, &radial(light, 1.5 * radius, &stops));
            }
            Finish::Flag => {
                // Each pair of colours makes two flags, which differ only in the way the band runs.
                let (way, pair) = (colour.index() % 2, colour.index() / 2);
                let [start, end] =
                    [0.0, 0.5].map(|turns| centre.polar(turns + 0.25 * way as f32, radius));
                let (outer, band) = (self.inks[pair], self.inks[pair + 1]);
                let stops =
                    [(0.32, outer, 1.0), (0.34, band, 1.0), (0.66, band, 1.0), (0.68, outer, 1.0)];
                Shape::circle(centre, radius).fill(canvas, &linear(start, end, &stops));
            }
            Finish::Dotted => {
                for dot in 0..14 {
                    let place =
                        centre.polar(0.382 * dot as f32, 0.21 * radius * (dot as f32).sqrt());
                    Shape::circle(place, 0.13 * radius)
                        .fill(canvas, &solid([WHITE, BLACK][dot % 2], 1.0));
                }
            }
            Finish::Numbered => {
                let number = Shape::text(&colour.index().to_string(), centre, 0.6 * radius);
                number.fill(canvas, &solid(WHITE, 1.0));
            }
        }
    }
}
