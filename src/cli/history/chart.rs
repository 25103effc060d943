//! The scores of each edition and policy, game by game.

use image::RgbaImage;
use tiny_skia::{Color, Pixmap};

use super::Series;
use crate::cli::output::grouped;
use crate::draw::{Shape, solid};
use crate::vision::colour::Pixel;
use crate::vision::{Point, Rect};

/// Each series has a row and a scale of its own: editions differ a thousandfold.
const ROW: Rect = Rect::new(0.0, 0.0, 900.0, 260.0);
const PLOT: Rect = Rect::new(120.0, 50.0, 750.0, 170.0);
pub const MOST_ROWS: usize = 12;
const TEXT: Pixel = [40, 40, 50];
const RULE: Pixel = [205, 205, 215];
const SCORE: Pixel = [40, 100, 220];
const MEDIAN: Pixel = [230, 130, 20];

/// Of 1 to [`MOST_ROWS`] series that have scores.
pub fn chart(all: &[&Series]) -> RgbaImage {
    let (width, height) = (ROW.width as u32, ROW.height as u32 * all.len() as u32);
    let mut canvas = Pixmap::new(width, height).expect("there is a series");
    canvas.fill(Color::WHITE);
    for (row, series) in all.iter().enumerate() {
        draw(&mut canvas, series, Rect { y: PLOT.y + row as f32 * ROW.height, ..PLOT });
    }
    RgbaImage::from_raw(width, height, canvas.take()).expect("the sizes agree")
}

fn draw(canvas: &mut Pixmap, series: &Series, plot: Rect) {
    let Series { edition, policy, scores, .. } = series;
    let (best, median) = (series.best.unwrap_or(0), series.median.unwrap_or(0));
    let y = |score: u64| plot.bottom() - plot.height * (score as f32 / best.max(1) as f32);
    let mut write = |text: String, x, y, height, ink| {
        Shape::text(&text, Point::new(x, y), height).fill(canvas, &solid(ink, 1.0));
    };
    write(format!("{edition}, {policy}"), plot.centre().x, plot.y - 26.0, 13.0, TEXT);
    write(
        format!("each game, from the first: {} in all", scores.len()),
        plot.x + 200.0,
        plot.bottom() + 20.0,
        9.0,
        SCORE,
    );
    write(
        format!("median {}", grouped(median)),
        plot.right() - 200.0,
        plot.bottom() + 20.0,
        9.0,
        MEDIAN,
    );
    for score in [0, best / 2, best] {
        write(grouped(score).to_string(), plot.x / 2.0, y(score), 9.0, TEXT);
    }
    for (score, ink) in [(0, RULE), (best / 2, RULE), (best, RULE), (median, MEDIAN)] {
        let ends = [plot.x, plot.right()].map(|x| Point::new(x, y(score)));
        Shape::line(ends).stroke(canvas, 1.5, &solid(ink, 1.0));
    }
    let step = plot.width / scores.len() as f32;
    for (game, &score) in scores.iter().enumerate() {
        let centre = Point::new(plot.x + (game as f32 + 0.5) * step, y(score));
        Shape::circle(centre, (step / 2.0).clamp(1.5, 5.0)).fill(canvas, &solid(SCORE, 1.0));
    }
}
