//! Lettering as outlines.

use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, OutlineBuilder};

use crate::vision::Point;

static FACE: LazyLock<Face> =
    LazyLock::new(|| Face::parse(dejavu::sans::bold(), 0).expect("the embedded font is valid"));

/// The height of a capital letter in the font's units.
const CAPITAL_HEIGHT: f32 = 1493.0;

/// The outline of one line of text around `centre`, with capitals `height` pixels high.
pub fn outline(text: &str, centre: Point, height: f32) -> Option<Path> {
    let mut pen = Pen { path: PathBuilder::new(), x: 0.0 };
    for glyph in text.chars().filter_map(|letter| FACE.glyph_index(letter)) {
        FACE.outline_glyph(glyph, &mut pen);
        pen.x += f32::from(FACE.glyph_hor_advance(glyph).unwrap_or(0));
    }
    let scale = height / CAPITAL_HEIGHT;
    let (left, baseline) = (centre.x - pen.x * scale / 2.0, centre.y + height / 2.0);
    pen.path.finish()?.transform(Transform::from_row(scale, 0.0, 0.0, -scale, left, baseline))
}

struct Pen {
    path: PathBuilder,
    x: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.x + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.x + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.x + x1, y1, self.x + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.x + x1, y1, self.x + x2, y2, self.x + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
