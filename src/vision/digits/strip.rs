//! A line of light text at a standard size, and the digits in it.

use std::ops::Range;

use super::TextLine;
use super::font::{DIGIT_HEIGHT, Font, Glyph, HEIGHT, WIDTH, normalised};
use crate::vision::colour::whiteness;
use crate::vision::{Frame, stats};

/// Whatever has less than this share of the greatest whiteness is background.
const BACKGROUND: f32 = 0.4;
/// Text whose whiteness stays below this is too dim to trust.
const DIMMEST: f32 = 48.0;
/// A window whose ink varies less than this holds no digit.
const FLAT: f32 = 0.13;
/// The greatest distance from a glyph of a place that is worth a closer look.
const PROMISING: f32 = 0.45;
/// A digit's distance is at most this share of the runner-up's.
const CLEAR_LEAD: f32 = 0.6;
/// The fewest samples between two digits.
const CLOSEST: usize = 8;

/// A digit that was recognised beyond doubt.
#[derive(Clone, Copy, Debug)]
pub struct Digit {
    pub value: u32,
    /// Of its centre, in samples from the strip's left edge.
    pub x: f32,
}

/// Ink from 0 to 1.
pub struct Strip {
    pub width: usize,
    ink: Vec<f32>,
    /// The row at which the text's glyphs start.
    top: usize,
    tolerance: f32,
}

impl Strip {
    /// `None` unless all of `area` is in the frame, and holds something light.
    pub fn sample(
        frame: &Frame,
        TextLine { area, digit_height, tolerance }: TextLine,
    ) -> Option<Self> {
        let step = digit_height / DIGIT_HEIGHT as f32;
        let [width, height] = [area.width, area.height].map(|side| (side / step).round() as usize);
        if !frame.bounds().holds(area) || width < WIDTH || height < HEIGHT {
            return None;
        }
        let (left, top) = (area.x - frame.left as f32 - 0.5, area.y - frame.top as f32 - 0.5);
        let (pixels, stride) = (frame.image.as_chunks::<4>().0, frame.image.width() as usize);
        let at = |index: usize| {
            let [red, green, blue, _] = pixels[index];
            f32::from(whiteness([red, green, blue]))
        };
        let sample = |index: usize| {
            let [x, y] = [index % width, index / width].map(|place| (place as f32 + 0.5) * step);
            bilinear(at, [stride, pixels.len() / stride], left + x, top + y)
        };
        let mut ink: Vec<_> = (0..width * height).map(sample).collect();
        let most = Some(ink.iter().copied().fold(0.0, f32::max)).filter(|&most| most >= DIMMEST)?;
        ink.iter_mut().for_each(|it| *it = (*it / most - BACKGROUND).max(0.0) / (1.0 - BACKGROUND));
        Some(Self { width, top: top_of_text(&ink, width), ink, tolerance })
    }

    /// From left to right.
    pub fn digits(&self, font: &Font) -> Vec<Digit> {
        let distance = |left: usize| {
            let mut window = [0.0; WIDTH * HEIGHT];
            for (row, ink) in window.chunks_mut(WIDTH).zip(self.rows()) {
                row.copy_from_slice(&ink[left..][..WIDTH]);
            }
            let distances = font.distances(&normalised(window, FLAT)?);
            Some((distances.into_iter().fold(f32::MAX, f32::min), left))
        };
        let mut places: Vec<_> = (0..=self.width - WIDTH).filter_map(distance).collect();
        places.retain(|&(distance, _)| distance < PROMISING);
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut peaks: Vec<usize> = Vec::new();
        for (_, left) in places {
            if peaks.iter().all(|peak| peak.abs_diff(left) >= CLOSEST) {
                peaks.push(left);
            }
        }
        peaks.sort();
        peaks.into_iter().filter_map(|left| self.recognise(font, left)).collect()
    }

    /// The mean ink of the text's rows between two columns, as far as the strip has them.
    pub fn ink_in(&self, columns: Range<f32>) -> f32 {
        let [from, to] = [columns.start, columns.end].map(|x| (x as usize).min(self.width));
        let total: f32 = self.rows().flat_map(|row| &row[from..to]).sum();
        total / (HEIGHT * (to - from).max(1)) as f32
    }

    fn rows(&self) -> impl Iterator<Item = &[f32]> {
        self.ink.chunks(self.width).skip(self.top).take(HEIGHT)
    }

    /// Tries each digit at every half sample near a place.
    fn recognise(&self, font: &Font, left: usize) -> Option<Digit> {
        let mut closeness = [f32::MIN; 10];
        for right in [-0.5, 0.0, 0.5] {
            for down in [-1.0, -0.5, 0.0, 0.5, 1.0] {
                let window = self.window(left as f32 + right, self.top as f32 + down);
                let distances = normalised(window, FLAT).map(|window| font.distances(&window));
                for (closest, distance) in closeness.iter_mut().zip(distances.into_iter().flatten())
                {
                    *closest = closest.max(-distance);
                }
            }
        }
        let value = stats::argmax(&closeness);
        let best = -std::mem::replace(&mut closeness[value], f32::MIN);
        let runner_up = -closeness[stats::argmax(&closeness)];
        (best < self.tolerance.min(CLEAR_LEAD * runner_up))
            .then_some(Digit { value: value as u32, x: (left + WIDTH / 2) as f32 })
    }

    fn window(&self, left: f32, top: f32) -> Glyph {
        let size = [self.width, self.ink.len() / self.width];
        std::array::from_fn(|index| {
            let (x, y) = (left + (index % WIDTH) as f32, top + (index / WIDTH) as f32);
            bilinear(|index| self.ink[index], size, x, y)
        })
    }
}

/// Text has upright edges, which the bars and frames around it lack.
fn top_of_text(ink: &[f32], width: usize) -> usize {
    let edges = |row: &[f32]| row.windows(2).map(|it| (it[0] - it[1]).abs()).sum::<f32>().sqrt();
    let edges: Vec<_> = ink.chunks(width).map(edges).collect();
    let margin = (HEIGHT - DIGIT_HEIGHT) / 2;
    let sums = edges.windows(HEIGHT).map(|rows| rows[margin..][..DIGIT_HEIGHT].iter().sum());
    stats::argmax(&sums.collect::<Vec<_>>())
}

/// Between the values of a picture that `at` gives in reading order.
fn bilinear(at: impl Fn(usize) -> f32, [width, height]: [usize; 2], x: f32, y: f32) -> f32 {
    let around = |place: f32, length: usize| {
        let first = (place as usize).min(length - 1);
        (first, (first + 1).min(length - 1), (place - first as f32).clamp(0.0, 1.0))
    };
    let ((left, right, across), (top, bottom, down)) = (around(x, width), around(y, height));
    let along = |y: usize| at(y * width + left) * (1.0 - across) + at(y * width + right) * across;
    along(top) * (1.0 - down) + along(bottom) * down
}
