//! The score, the multiplier, the speed meter and the clock.

use tiny_skia::Pixmap;

use super::bursts::{ELECTRIC, FIRE, GOLD};
use super::layout::Layout;
use crate::blitz::game::{LONGEST_ROUND, State};
use crate::blitz::timings::TICKS_PER_SECOND;
use crate::draw::{Lettering, Shape, Sprite, WHITE, darker, lighter, linear, solid, write};
use crate::vision::colour::Pixel;
use crate::vision::{Point, Rect};

// In cells from the grid's corner.
const TITLE: Rect = Rect::new(-3.25, -0.1, 2.8, 0.9);
const SCORE: Rect = Rect::new(-3.25, 1.1, 2.8, 1.2);
const MULTIPLIER: Rect = Rect::new(-3.25, 2.55, 2.8, 1.4);
const SPEED: Rect = Rect::new(-3.25, 4.2, 2.8, 1.6);
const HEAT: Rect = Rect::new(-3.05, 5.36, 2.4, 0.24);
const BANK: Rect = Rect::new(-3.25, 6.05, 2.8, 0.6);
const CLOCK: Rect = Rect::new(0.0, 8.38, 8.0, 0.42);

/// The clock turns red with this share of the time left.
const HURRY: f32 = 1.0 / 6.0;
const CAPTION: Pixel = [176, 168, 224];

/// Draws the plates and captions, which belong to the backdrop.
pub fn draw_fittings(canvas: &mut Pixmap, layout: Layout) {
    let cell = layout.cell;
    write(canvas, "BLITZ", layout.rect(TITLE).centre(), cell * 0.58, GOLD);
    for (plate, caption) in [(SCORE, "SCORE"), (MULTIPLIER, "MULTIPLIER"), (SPEED, "SPEED BONUS")] {
        let plate = layout.rect(plate);
        Shape::rounded(plate, cell * 0.2).fill(canvas, &solid([12, 10, 32], 0.72)).stroke(
            canvas,
            cell * 0.03,
            &solid(CAPTION, 0.6),
        );
        let top = Point::new(plate.centre().x, plate.y + cell * 0.28);
        Shape::text(caption, top, cell * 0.16).fill(canvas, &solid(CAPTION, 1.0));
    }
    for trough in [HEAT, CLOCK] {
        Shape::rounded(layout.rect(trough).grown(cell * 0.04), cell)
            .fill(canvas, &solid([6, 5, 18], 0.9))
            .stroke(canvas, cell * 0.025, &solid(CAPTION, 0.6));
    }
}

/// The parts that change, at one cell size.
pub struct Hud {
    lettering: Lettering,
    heat: Bar,
    clock: Bar,
    hurried_clock: Bar,
}

impl Hud {
    pub fn new(layout: Layout) -> Self {
        Self {
            lettering: Lettering::default(),
            heat: Bar::new(layout.rect(HEAT), FIRE[1]),
            clock: Bar::new(layout.rect(CLOCK), darker(ELECTRIC, 0.2)),
            hurried_clock: Bar::new(layout.rect(CLOCK), FIRE[0]),
        }
    }

    pub fn draw(&mut self, canvas: &mut Pixmap, layout: Layout, state: &State) {
        let (speed, timings) = (state.speed, state.timings);
        let blaze_left = speed.blazing_for() as f32 / timings.blazing_speed as f32;
        self.heat.draw(canvas, if speed.is_blazing() { blaze_left } else { speed.heat() });
        let length = state.rounds.map_or(timings.game, |_| LONGEST_ROUND * TICKS_PER_SECOND);
        let time_left = state.clock as f32 / length as f32;
        let clock = if time_left > HURRY { &self.clock } else { &self.hurried_clock };
        clock.draw(canvas, time_left);

        let seconds = state.clock.div_ceil(TICKS_PER_SECOND);
        let bonus_ink = if speed.bonus() > 0 { FIRE[2] } else { darker(CAPTION, 0.3) };
        let time = |seconds: u32| format!("{}:{:02}", seconds / 60, seconds % 60);
        let bank = state.rounds.map(|rounds| time(rounds.bank.min(LONGEST_ROUND)));
        let texts = [
            (grouped(state.score), SCORE, 0.17, 0.32, WHITE),
            (format!("x{}", state.multiplier), MULTIPLIER, 0.17, 0.56, [255, 140, 220]),
            (format!("+{}", speed.bonus()), SPEED, -0.05, 0.32, bonus_ink),
            (time(seconds), CLOCK, 0.0, 0.26, WHITE),
        ];
        let bank = bank.map(|bank| (bank, BANK, 0.0, 0.32, WHITE));
        for (text, plate, drop, height, ink) in texts.into_iter().chain(bank) {
            let centre = layout.rect(Rect { y: plate.y + drop, ..plate }).centre();
            self.lettering.sprite(&text, height * layout.cell, ink).blit(canvas, centre);
        }
    }
}

pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// A gauge that fills from the left.
struct Bar {
    rect: Rect,
    full: Sprite,
}

impl Bar {
    fn new(rect: Rect, ink: Pixel) -> Self {
        let full = Sprite::new(rect.width, rect.height, |canvas, Point { x, y }| {
            let bar = Rect { x: x - rect.width / 2.0, y: y - rect.height / 2.0, ..rect };
            let tube =
                [(0.0, lighter(ink, 0.6), 1.0), (0.4, ink, 1.0), (1.0, darker(ink, 0.4), 1.0)];
            let paint = linear(Point::new(x, bar.y), Point::new(x, bar.bottom()), &tube);
            Shape::rounded(bar, rect.height).fill(canvas, &paint);
        });
        Self { rect, full }
    }

    fn draw(&self, canvas: &mut Pixmap, share: f32) {
        let filled = Rect { width: self.rect.width * share, ..self.rect.rounded_out() };
        self.full.blit_within(canvas, self.rect.centre(), 1.0, filled);
    }
}
