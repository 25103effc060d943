//! Buttons, and the panel that shows a result.

use tiny_skia::Pixmap;

use super::{BLACK, Shape, Sprite, WHITE, darker, lighter, linear, solid, write};
use crate::vision::colour::Pixel;
use crate::vision::{Point, Rect};

/// A labelled rectangle to press.
pub struct Button {
    pub rect: Rect,
    face: Sprite,
}

impl Button {
    pub fn new(rect: Rect, label: &str, ink: Pixel) -> Self {
        let face = sprite_of(rect, |canvas, rect| {
            plate(canvas, rect, rect.height * 0.3, [lighter(ink, 0.15), darker(ink, 0.45)], ink);
            write_within(canvas, label, rect.centre(), rect.height * 0.34, rect.width, WHITE);
        });
        Self { rect, face }
    }

    /// Draws it, faint if it is not `enabled`.
    pub fn draw(&self, canvas: &mut Pixmap, enabled: bool) {
        self.face.blit_faded(canvas, self.rect.centre(), if enabled { 1.0 } else { 0.35 });
    }
}

/// A title and some lines of text over a row of buttons.
pub struct Panel {
    centre: Point,
    face: Sprite,
    buttons: Vec<Button>,
}

impl Panel {
    const GROUND: [Pixel; 2] = [[44, 38, 82], [16, 14, 36]];

    /// A panel that fills `rect`, with its title, edge and buttons in `accent`.
    pub fn new(rect: Rect, title: &str, lines: &[String], labels: &[&str], accent: Pixel) -> Self {
        // The title and the buttons each take two rows, and the margins one.
        let row = rect.height / (lines.len() + 5) as f32;
        let face = sprite_of(rect, |canvas, rect| {
            let centre = |rows: f32| Point::new(rect.centre().x, rect.y + rows * row);
            plate(canvas, rect, row * 0.5, Self::GROUND, accent);
            write_within(canvas, title, centre(1.2), row * 0.8, rect.width, lighter(accent, 0.3));
            for (index, line) in lines.iter().enumerate() {
                write_within(
                    canvas,
                    line,
                    centre(2.7 + index as f32),
                    row * 0.42,
                    rect.width,
                    WHITE,
                );
            }
        });
        let pitch = rect.width * 0.92 / labels.len().max(2) as f32;
        let left = rect.centre().x - pitch * labels.len() as f32 / 2.0;
        let button = |(index, label): (usize, &&str)| {
            let x = left + pitch * (index as f32 + 0.05);
            let rect = Rect::new(x, rect.bottom() - row * 2.1, pitch * 0.9, row * 1.5);
            Button::new(rect, label, accent)
        };
        Self {
            centre: rect.centre(),
            face,
            buttons: labels.iter().enumerate().map(button).collect(),
        }
    }

    pub fn draw(&self, canvas: &mut Pixmap) {
        self.face.blit(canvas, self.centre);
        self.buttons.iter().for_each(|button| button.draw(canvas, true));
    }

    /// Which of the buttons lies under `point`, counted as their labels were given.
    pub fn button_at(&self, point: Point) -> Option<usize> {
        self.buttons.iter().position(|button| button.rect.contains(point))
    }
}

/// A sprite to blit at the centre of `rect`. `draw` is told where `rect` lies on its canvas.
fn sprite_of(rect: Rect, draw: impl FnOnce(&mut Pixmap, Rect)) -> Sprite {
    let room = rect.grown(rect.height * 0.1);
    Sprite::new(room.width, room.height, |canvas, Point { x, y }| {
        draw(canvas, Rect { x: x - rect.width / 2.0, y: y - rect.height / 2.0, ..rect });
    })
}

fn plate(canvas: &mut Pixmap, rect: Rect, radius: f32, [top, bottom]: [Pixel; 2], edge: Pixel) {
    let (from, to) = (Point::new(rect.x, rect.y), Point::new(rect.x, rect.bottom()));
    Shape::rounded(rect, radius)
        .stroke(canvas, radius * 0.5, &solid(BLACK, 0.35))
        .fill(canvas, &linear(from, to, &[(0.0, top, 1.0), (1.0, bottom, 1.0)]))
        .stroke(canvas, radius * 0.14, &solid(lighter(edge, 0.4), 1.0));
}

/// Writes `text` smaller than `height` where it would not fit well inside `width`.
fn write_within(
    canvas: &mut Pixmap,
    text: &str,
    centre: Point,
    height: f32,
    width: f32,
    ink: Pixel,
) {
    let fit = 0.86 * width / Shape::text(text, centre, height).width();
    write(canvas, text, centre, height * fit.min(1.0), ink);
}
