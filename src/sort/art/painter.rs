//! Draws the parts of the game, at places given in design pixels.

use tiny_skia::{PathBuilder, Pixmap};

use super::layout::{Layout, RADIUS};
use crate::draw::{
    BLACK, Lettering, Shape, Sprite, Sprites, WHITE, darker, lighter, linear, radial, solid,
};
use crate::sort::colour::Colour;
use crate::vision::colour::Pixel;
use crate::vision::{Point, Rect, Viewport};

const GROUND: [Pixel; 2] = [[176, 182, 194], [104, 110, 126]];
const GLOW: Pixel = [255, 240, 150];
/// The shapes between a round ball and the flattest, and how much height that one loses.
const SQUASH_STEPS: f32 = 4.0;
const FLATTEST: f32 = 0.2;

#[derive(PartialEq, Eq, Hash)]
enum Part {
    Ball(Colour, u8),
    Glass,
    Glow,
}

/// The art at one size of window.
pub struct Painter {
    pub size: (u32, u32),
    pub view: Viewport,
    ground: Vec<u8>,
    parts: Sprites<Part>,
    lettering: Lettering,
}

impl Painter {
    pub fn new(window: Rect, width: u32, height: u32) -> Self {
        let view = Viewport::fit(window, Rect::new(0.0, 0.0, width as f32, height as f32));
        let (ground, parts, lettering) = Default::default();
        Self { size: (width, height), view, ground, parts, lettering }
    }

    pub fn ground(&mut self, canvas: &mut Pixmap) {
        if self.ground.is_empty() {
            let whole = Rect::new(0.0, 0.0, canvas.width() as f32, canvas.height() as f32);
            let stops = [(0.0, GROUND[0], 1.0), (1.0, GROUND[1], 1.0)];
            let paint = linear(Point::default(), Point::new(0.0, whole.height), &stops);
            Shape::rounded(whole.grown(1.0), 0.0).fill(canvas, &paint);
            self.ground = canvas.data().to_vec();
        }
        canvas.data_mut().copy_from_slice(&self.ground);
    }

    /// An empty tube, in a glow of `glow` from 0 to 1.
    pub fn tube(&mut self, canvas: &mut Pixmap, layout: Layout, tube: usize, glow: f32) {
        let (rect, scale) = (self.view.rect(layout.glass(tube)), self.view.scale);
        let sprite = |draw: fn(&mut Pixmap, Rect, f32)| {
            let room = rect.grown(16.0 * scale);
            Sprite::new(room.width, room.height, |canvas, Point { x, y }| {
                draw(
                    canvas,
                    Rect { x: x - rect.width / 2.0, y: y - rect.height / 2.0, ..rect },
                    scale,
                );
            })
        };
        self.parts.get(Part::Glow, || sprite(halo)).blit_faded(canvas, rect.centre(), glow);
        self.parts.get(Part::Glass, || sprite(glass)).blit(canvas, rect.centre());
    }

    /// A ball, flattened against its foot by `squash` from 0 to 1.
    pub fn ball(&mut self, canvas: &mut Pixmap, colour: Colour, centre: Point, squash: f32) {
        let step = (squash * SQUASH_STEPS).round();
        let (flatness, radius) = (FLATTEST * step / SQUASH_STEPS, RADIUS * self.view.scale);
        let sprite =
            self.parts.get(Part::Ball(colour, step as u8), || ball(colour.ink(), radius, flatness));
        sprite.blit(canvas, self.view.point(Point::new(centre.x, centre.y + flatness * RADIUS)));
    }

    pub fn text(
        &mut self,
        canvas: &mut Pixmap,
        text: &str,
        centre: Point,
        height: f32,
        ink: Pixel,
    ) {
        self.lettering
            .sprite(text, height * self.view.scale, ink)
            .blit(canvas, self.view.point(centre));
    }
}

/// Two walls and a round bottom, open at the top.
fn test_tube(rect: Rect) -> Shape {
    const ROUNDNESS: f32 = 0.552;
    let (radius, middle) = (rect.width / 2.0, rect.centre().x);
    let (bend, pull) = (rect.bottom() - radius, radius * ROUNDNESS);
    let mut path = PathBuilder::new();
    path.move_to(rect.x, rect.y);
    path.line_to(rect.x, bend);
    path.cubic_to(rect.x, bend + pull, middle - pull, rect.bottom(), middle, rect.bottom());
    path.cubic_to(middle + pull, rect.bottom(), rect.right(), bend + pull, rect.right(), bend);
    path.line_to(rect.right(), rect.y);
    path.into()
}

fn glass(canvas: &mut Pixmap, rect: Rect, scale: f32) {
    let sheen = [
        (0.0, WHITE, 0.1),
        (0.2, WHITE, 0.34),
        (0.45, WHITE, 0.08),
        (0.85, BLACK, 0.05),
        (1.0, WHITE, 0.15),
    ];
    let shadow = Rect::new(
        rect.x + 6.0 * scale,
        rect.bottom() - 3.0 * scale,
        rect.width - 12.0 * scale,
        11.0 * scale,
    );
    Shape::oval(shadow).fill(canvas, &solid(BLACK, 0.12));
    test_tube(rect)
        .fill(canvas, &linear(Point::new(rect.x, 0.0), Point::new(rect.right(), 0.0), &sheen))
        .stroke(canvas, 2.5 * scale, &solid(WHITE, 0.85));
    let rim = Rect { height: 0.0, ..rect }.grown(4.5 * scale);
    Shape::rounded(rim, rim.height)
        .stroke(canvas, 2.0 * scale, &solid(BLACK, 0.12))
        .fill(canvas, &solid(WHITE, 1.0));
}

fn halo(canvas: &mut Pixmap, rect: Rect, scale: f32) {
    let tube = test_tube(rect);
    tube.fill(canvas, &solid(GLOW, 0.3));
    for width in 1..=10 {
        tube.stroke(canvas, 2.2 * width as f32 * scale, &solid(GLOW, 0.1));
    }
}

fn ball(ink: Pixel, radius: f32, flatness: f32) -> Sprite {
    let (across, up) = (radius * (1.0 + flatness * 0.7), radius * (1.0 - flatness));
    Sprite::new(2.0 * across, 2.0 * up, |canvas, centre| {
        let at = |x: f32, y: f32| Point::new(centre.x + x * across, centre.y + y * up);
        let body = [(0.0, lighter(ink, 0.4), 1.0), (0.45, ink, 1.0), (1.0, darker(ink, 0.42), 1.0)];
        Shape::oval(Rect::new(centre.x - across, centre.y - up, 2.0 * across, 2.0 * up))
            .fill(canvas, &radial(at(-0.3, -0.35), 1.45 * radius, &body))
            .fill(
                canvas,
                &radial(at(0.3, 0.85), 0.55 * radius, &[(0.0, WHITE, 0.25), (1.0, WHITE, 0.0)]),
            )
            .fill(
                canvas,
                &radial(at(-0.36, -0.44), 0.3 * radius, &[(0.35, WHITE, 0.95), (1.0, WHITE, 0.0)]),
            );
    })
}
