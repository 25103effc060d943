//! What a finished tube throws.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use tiny_skia::Pixmap;

use crate::draw::{Shape, solid};
use crate::sort::colour::Colour;
use crate::vision::{Point, Rect, Viewport};

const SCRAPS: usize = 36;
/// In seconds.
const LIFE: f32 = 1.3;
/// In design pixels a second, each second.
const GRAVITY: f32 = 620.0;

/// One burst, from the mouth of a tube.
pub struct Confetti {
    mouth: Point,
    age: f32,
}

impl Confetti {
    pub fn new(mouth: Point) -> Self {
        Self { mouth, age: 0.0 }
    }

    /// Grows older, and says whether any of it still shows.
    pub fn advance(&mut self, seconds: f32) -> bool {
        self.age += seconds;
        self.age < LIFE
    }

    pub fn draw(&self, canvas: &mut Pixmap, view: Viewport) {
        let (mut rng, time) = (Pcg32::seed_from_u64(self.mouth.x as u64), self.age);
        let opacity = 1.0 - (time / LIFE).powi(3);
        for colour in Colour::all().take(7).cycle().take(SCRAPS) {
            let x = self.mouth.x + rng.random_range(-110.0..110.0) * time;
            let y = self.mouth.y + (GRAVITY / 2.0 * time - rng.random_range(200.0..420.0)) * time;
            let flutter = (rng.random_range(8.0..20.0) * time).cos().abs();
            let scrap = Rect::new(x, y, 7.0, 1.0 + 6.0 * flutter);
            Shape::rounded(view.rect(scrap), 0.0).fill(canvas, &solid(colour.ink(), opacity));
        }
    }
}
