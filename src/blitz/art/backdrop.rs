//! All that never moves: a night sky over hills, the board and its frame.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use tiny_skia::Pixmap;

use super::bursts::{self, FIRE, GOLD};
use super::hud;
use super::layout::{Layout, Place};
use crate::blitz::Cell;
use crate::draw::{BLACK, Shape, WHITE, darker, lighter, linear, mix, solid};
use crate::vision::colour::Pixel;
use crate::vision::{Point, Rect};

/// The backdrop in ordinary play and in Blazing Speed.
pub struct Backdrop {
    calm: Pixmap,
    blazing: Pixmap,
}

impl Backdrop {
    pub fn new(layout: Layout) -> Self {
        let (width, height) = layout.size;
        let mut calm = Pixmap::new(width, height).expect("a window has a size");
        draw_sky(&mut calm, layout.cell);
        hud::draw_fittings(&mut calm, layout);
        let mut blazing = calm.clone();
        draw_board(&mut calm, layout, [[18, 17, 34], [35, 33, 58]], GOLD);
        draw_board(&mut blazing, layout, [[74, 20, 10], [108, 38, 14]], FIRE[0]);
        Self { calm, blazing }
    }

    pub fn draw(&self, canvas: &mut Pixmap, is_blazing: bool) {
        let picture = if is_blazing { &self.blazing } else { &self.calm };
        canvas.data_mut().copy_from_slice(picture.data());
    }
}

fn draw_sky(canvas: &mut Pixmap, cell: f32) {
    const STARS: usize = 220;
    const DUSK: Pixel = [214, 104, 112];
    let (width, height) = (canvas.width() as f32, canvas.height() as f32);
    let at = |x: f32, y: f32| Point::new(x * width, y * height);
    let sky = [(0.0, [12, 14, 52], 1.0), (0.5, [62, 36, 112], 1.0), (0.85, DUSK, 1.0)];
    let everywhere = Shape::rounded(Rect::new(0.0, 0.0, width, height), 0.0);
    everywhere.fill(canvas, &linear(at(0.0, 0.0), at(0.0, 1.0), &sky));
    bursts::glow(canvas, Place { centre: at(0.12, 0.84), size: cell * 2.2 }, [255, 206, 140], 0.8);

    let mut random = Pcg32::seed_from_u64(1);
    for _ in 0..STARS {
        let [x, y, size]: [f32; 3] = random.random();
        let star = Shape::circle(at(x, y * 0.7), cell * (0.008 + 0.02 * size * size));
        star.fill(canvas, &solid(WHITE, 0.9 - 0.7 * y));
    }
    for (level, shade) in [(0.82, 0.55), (0.88, 0.78), (0.94, 0.95)] {
        let peak =
            |step: u8| at(f32::from(step) / 22.0, level + random.random_range(-0.035..0.035));
        let ridge = (0..=22).map(peak).chain([at(1.0, 1.0), at(0.0, 1.0)]);
        Shape::polygon(ridge).fill(canvas, &solid(mix(DUSK, [16, 12, 44], shade), 1.0));
    }
}

fn draw_board(canvas: &mut Pixmap, layout: Layout, squares: [Pixel; 2], trim: Pixel) {
    let (grid, cell) = (layout.grid.0, layout.cell);
    let (top, bottom) = (Point::new(grid.x, grid.y), Point::new(grid.right(), grid.bottom()));
    let metal = [(0.0, lighter(trim, 0.6), 1.0), (0.4, trim, 1.0), (1.0, darker(trim, 0.4), 1.0)];
    Shape::rounded(grid.grown(cell * 0.1), cell * 0.16)
        .stroke(canvas, cell * 0.22, &solid(BLACK, 0.35))
        .fill(canvas, &solid(darker(squares[0], 0.5), 1.0))
        .stroke(canvas, cell * 0.08, &linear(top, bottom, &metal));
    for (x, y) in Cell::all().map(|cell| (cell.x(), cell.y())) {
        let square = layout.rect(Rect::new(x as f32, y as f32, 1.0, 1.0));
        Shape::rounded(square, 0.0).fill(canvas, &solid(squares[(x + y) % 2], 1.0));
    }
}
