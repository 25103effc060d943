//! What never moves: an evening sky, and the play area in its frame.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use tiny_skia::Pixmap;

use super::painter::AMBER;
use crate::draw::{Shape, WHITE, linear, radial, solid, write};
use crate::shooter::layout::{self, BARE_MARGIN, DANGER_LINE, FIELD, HALF_WIDTH, LAUNCHER, WINDOW};
use crate::shooter::rules::{self, COLUMNS};
use crate::vision::colour::Pixel;
use crate::vision::{Point, Rect, Viewport};

const SKY: [Pixel; 3] = [[70, 96, 200], [168, 124, 214], [255, 186, 160]];
const NIGHT: [Pixel; 2] = [[16, 18, 52], [40, 26, 78]];
const DANGER: Pixel = [255, 92, 110];

pub fn draw(canvas: &mut Pixmap, view: Viewport) {
    sky(canvas, view);
    write(
        canvas,
        "Bubble Shooter",
        view.point(Point::new(LAUNCHER.x, 56.0)),
        40.0 * view.scale,
        [190, 230, 255],
    );
    field(canvas, view);
    danger_line(canvas, view);
    dial(canvas, view);
}

fn sky(canvas: &mut Pixmap, view: Viewport) {
    let whole = Rect::new(0.0, 0.0, canvas.width() as f32, canvas.height() as f32);
    let stops = [(0.0, SKY[0], 1.0), (0.55, SKY[1], 1.0), (1.0, SKY[2], 1.0)];
    let paint = linear(Point::default(), Point::new(0.0, whole.height), &stops);
    Shape::rounded(whole.grown(1.0), 0.0).fill(canvas, &paint);
    let mut rng = Pcg32::seed_from_u64(3);
    for _ in 0..70 {
        let centre =
            Point::new(rng.random_range(0.0..WINDOW.width), rng.random_range(0.0..WINDOW.height));
        let (centre, radius) = (view.point(centre), rng.random_range(6.0..34.0) * view.scale);
        let film = radial(centre, radius, &[(0.6, WHITE, 0.02), (1.0, WHITE, 0.2)]);
        Shape::circle(centre, radius).fill(canvas, &film);
    }
}

fn field(canvas: &mut Pixmap, view: Viewport) {
    let rect = view.rect(FIELD);
    let (top, bottom) = (Point::new(0.0, rect.y), Point::new(0.0, rect.bottom()));
    Shape::rounded(view.rect(FIELD.grown(12.0)), 20.0 * view.scale)
        .stroke(canvas, 6.0 * view.scale, &solid(NIGHT[1], 0.25))
        .fill(canvas, &linear(top, bottom, &[(0.0, WHITE, 1.0), (1.0, [255, 226, 200], 1.0)]));
    Shape::rounded(rect, 8.0 * view.scale)
        .fill(canvas, &linear(top, bottom, &[(0.0, NIGHT[0], 1.0), (1.0, NIGHT[1], 1.0)]));
    // Faint walls, which the reader still takes for ground, hold the rows between them.
    let fading = linear(top, bottom, &[(0.0, SKY[1], 0.16), (0.85, SKY[1], 0.05)]);
    let width = FIELD.width / 2.0 - BARE_MARGIN - HALF_WIDTH - 2.0;
    for x in [FIELD.x + BARE_MARGIN, FIELD.right() - BARE_MARGIN - width] {
        let wall = Rect::new(x, FIELD.y + 2.0, width, DANGER_LINE - FIELD.y);
        Shape::rounded(view.rect(wall), 10.0 * view.scale).fill(canvas, &fading);
    }
}

fn danger_line(canvas: &mut Pixmap, view: Viewport) {
    const DASHES: usize = 16;
    let pitch = 2.0 * HALF_WIDTH / DASHES as f32;
    for dash in 0..DASHES {
        let x = |share: f32| LAUNCHER.x - HALF_WIDTH + (dash as f32 + share) * pitch;
        let ends = [0.25, 0.75].map(|share| view.point(Point::new(x(share), DANGER_LINE)));
        Shape::line(ends).stroke(canvas, 2.5 * view.scale, &solid(DANGER, 0.9));
    }
}

/// A tick for the middle of each column's band of aims.
fn dial(canvas: &mut Pixmap, view: Viewport) {
    for degrees in (0..COLUMNS).map(rules::aim_at) {
        let ends = [37.0, 42.0].map(|distance| view.point(layout::along_aim(degrees, distance)));
        Shape::line(ends).stroke(canvas, 2.0 * view.scale, &solid(AMBER, 0.55));
    }
}
