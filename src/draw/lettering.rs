//! Text with a dark edge, so that it shows on any background.

use tiny_skia::Pixmap;

use super::{Shape, Sprite, Sprites, darker, lighter, linear, solid};
use crate::vision::Point;
use crate::vision::colour::Pixel;

/// The width of the edge, as a share of the text's height.
const EDGE: f32 = 0.24;

/// Draws one line around `centre`, with capitals `height` pixels high.
pub fn write(canvas: &mut Pixmap, text: &str, centre: Point, height: f32, ink: Pixel) {
    let [top, bottom] = [-0.5, 0.5].map(|side| Point::new(centre.x, centre.y + side * height));
    Shape::text(text, centre, height)
        .stroke(canvas, height * EDGE, &solid(darker(ink, 0.88), 0.9))
        .fill(canvas, &linear(top, bottom, &[(0.0, lighter(ink, 0.6), 1.0), (0.7, ink, 1.0)]));
}

/// Keeps recent text as sprites, for what is written in every frame.
#[derive(Default)]
pub struct Lettering(Sprites<(String, u32, Pixel)>);

impl Lettering {
    const MOST_KEPT: usize = 400;

    /// The sprite of what [`write`] would draw, with `height` rounded to a pixel.
    pub fn sprite(&mut self, text: &str, height: f32, ink: Pixel) -> &Sprite {
        let height = height.round();
        self.0.limit(Self::MOST_KEPT);
        self.0.get((text.to_owned(), height as u32, ink), || {
            let width = Shape::text(text, Point::default(), height).width() + height;
            Sprite::new(width, height * 2.0, |canvas, centre| {
                write(canvas, text, centre, height, ink)
            })
        })
    }
}
