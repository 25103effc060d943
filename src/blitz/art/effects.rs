//! What flies, flashes and floats over the gems. None of it changes the game.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use tiny_skia::Pixmap;

use super::bursts::{self, ELECTRIC, FIRE, GOLD};
use super::gems;
use super::layout::{Layout, Place};
use crate::blitz::Colour;
use crate::blitz::game::{Event, Spot};
use crate::draw::{Lettering, Sprite, Sprites, WHITE, ease, lighter};
use crate::vision::colour::Pixel;

const FIREBALL_FRAMES: u32 = 12;
const SHARD_FRAMES: u32 = 8;
/// In cells per tick squared.
const SHARD_GRAVITY: f32 = 0.002;
const TICKS_BETWEEN_TWINKLES: u32 = 45;
/// What is said when a move makes this many lines.
const PRAISE: [(u32, &str); 4] = [(4, "NICE"), (6, "SPLENDID"), (8, "DAZZLING"), (11, "SUBLIME")];

struct Effect {
    form: Form,
    at: Spot,
    age: u32,
    life: u32,
}

enum Form {
    Fireball,
    Flash,
    Twinkle,
    Shard { colour: Colour, velocity: (f32, f32) },
    Points(u32, Pixel),
    Banner(&'static str, Pixel),
}

/// The effects under way, oldest first.
pub struct Effects {
    live: Vec<Effect>,
    random: Pcg32,
}

impl Effects {
    pub fn new() -> Self {
        Self { live: Vec::new(), random: Pcg32::seed_from_u64(0) }
    }

    /// Ages everything by a tick, and starts the effects of that tick's `events`.
    pub fn tick(&mut self, events: &[Event]) {
        self.live.iter_mut().for_each(|effect| effect.age += 1);
        self.live.retain(|effect| effect.age < effect.life);
        events.iter().for_each(|&event| self.start(event));
        self.add_blast_points(events);
        if self.random.random_ratio(1, TICKS_BETWEEN_TWINKLES) {
            let [x, y] = [(); 2].map(|()| f32::from(self.random.random_range(0..8u8)) - 0.15);
            self.add(Form::Twinkle, Spot { x, y }, 40);
        }
    }

    /// Writes `text` across the board, in the place of any earlier banner.
    pub fn announce(&mut self, text: &'static str, ink: Pixel, ticks: u32) {
        self.live.retain(|effect| !matches!(effect.form, Form::Banner(..)));
        self.add(Form::Banner(text, ink), Spot { x: 3.5, y: 3.0 }, ticks);
    }

    fn start(&mut self, event: Event) {
        match event {
            Event::Line { line, colour, points, earlier_lines } => {
                line.cells().into_iter().for_each(|cell| self.scatter(cell.into(), colour, 2));
                self.float(points, lighter(gems::inks(colour)[1], 0.25), line.pivot().into());
                if let Some((_, word)) =
                    PRAISE.iter().find(|(lines, _)| *lines == earlier_lines + 1)
                {
                    self.announce(word, [255, 140, 220], 110);
                }
            }
            Event::Made { cell, .. } => self.add(Form::Flash, cell.into(), 30),
            Event::Explosion { at } => self.add(Form::Fireball, at, 48),
            Event::Shattered { at, piece, .. } => {
                self.add(Form::Flash, at, 14);
                self.scatter(at, piece.colour().unwrap_or(Colour::White), 5);
            }
            Event::Coin { at, points } | Event::Multiplier { at, points } => {
                self.add(Form::Flash, at, 30);
                self.float(points, GOLD, Spot { y: at.y - 0.5, ..at });
            }
            Event::TimeGem { at } => self.add(Form::Flash, at, 30),
            Event::BlazingSpeed => self.announce("BLAZING SPEED", FIRE[1], 130),
            Event::TimeUp => self.announce("TIME UP", ELECTRIC, 130),
            Event::LastHurrah => self.announce("LAST HURRAH", GOLD, 160),
            _ => {}
        }
    }

    /// The gems that a blast destroys in one tick show their points as one sum.
    fn add_blast_points(&mut self, events: &[Event]) {
        let paid = events.iter().filter_map(|event| match *event {
            Event::Shattered { at, points: points @ 1.., .. } => Some((at, points)),
            _ => None,
        });
        if let Some((at, sum)) = paid.reduce(|(at, sum), (_, points)| (at, sum + points)) {
            self.float(sum, WHITE, at);
        }
    }

    fn float(&mut self, points: u32, ink: Pixel, at: Spot) {
        let inside = Spot { x: at.x.clamp(0.3, 6.7), y: at.y.max(0.3) };
        self.add(Form::Points(points, ink), inside, 85);
    }

    fn scatter(&mut self, at: Spot, colour: Colour, shards: u32) {
        for _ in 0..shards {
            let [across, up] = [-0.03..0.03, -0.055..0.005].map(|r| self.random.random_range(r));
            let life = self.random.random_range(35..60);
            self.add(Form::Shard { colour, velocity: (across, up) }, at, life);
        }
    }

    fn add(&mut self, form: Form, at: Spot, life: u32) {
        self.live.push(Effect { form, at, age: 0, life });
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Look {
    Fireball { frame: u32 },
    Flash,
    Twinkle,
    Shard { colour: Colour, frame: u32 },
}

/// The sprites of the effects at one cell size.
#[derive(Default)]
pub struct EffectSprites {
    shapes: Sprites<Look>,
    lettering: Lettering,
}

impl EffectSprites {
    pub fn draw(&mut self, canvas: &mut Pixmap, layout: Layout, effects: &Effects) {
        for text_layer in [false, true] {
            let is_text = |e: &Effect| matches!(e.form, Form::Points(..) | Form::Banner(..));
            for effect in effects.live.iter().filter(|effect| is_text(effect) == text_layer) {
                let (sprite, opacity) = self.look_of(effect, layout.cell);
                sprite.blit_faded(canvas, layout.point(effect.position()), opacity);
            }
        }
    }

    fn look_of(&mut self, effect: &Effect, cell: f32) -> (&Sprite, f32) {
        let Effect { age, life, .. } = *effect;
        let share = age as f32 / life as f32;
        let lasting = ((1.0 - share) * 4.0).min(1.0);
        let (look, opacity) = match effect.form {
            Form::Fireball => (Look::Fireball { frame: age * FIREBALL_FRAMES / life }, 1.0),
            Form::Flash => (Look::Flash, 1.0 - share),
            Form::Twinkle => (Look::Twinkle, ease::arch(share)),
            Form::Shard { colour, .. } => {
                (Look::Shard { colour, frame: (age / 3 + life) % SHARD_FRAMES }, lasting)
            }
            Form::Points(points, ink) => {
                return (self.lettering.sprite(&points.to_string(), cell * 0.32, ink), lasting);
            }
            Form::Banner(text, ink) => {
                // It swells in a few steps, as each size is a sprite.
                let swell = 0.4 + 0.6 * ease::out((age / 4) as f32 / 4.0);
                let height = (7.0 / text.len() as f32).min(1.0) * cell * swell;
                return (self.lettering.sprite(text, height, ink), lasting);
            }
        };
        (self.shapes.get(look, || look.sprite(cell)), opacity)
    }
}

impl Effect {
    fn position(&self) -> Spot {
        let (Spot { x, y }, ticks) = (self.at, self.age as f32);
        match self.form {
            Form::Shard { velocity: (across, down), .. } => {
                Spot { x: x + across * ticks, y: y + (down + SHARD_GRAVITY * ticks / 2.0) * ticks }
            }
            Form::Points(..) => Spot { x, y: y - 0.7 * ease::out(ticks / self.life as f32) },
            _ => self.at,
        }
    }
}

impl Look {
    fn sprite(self, cell: f32) -> Sprite {
        let size = cell
            * match self {
                Self::Fireball { .. } => 4.0,
                Self::Flash => 1.4,
                Self::Twinkle => 0.6,
                Self::Shard { .. } => 0.26,
            };
        Sprite::new(size, size, |canvas, centre| {
            let place = Place { centre, size };
            match self {
                Self::Fireball { frame } => {
                    bursts::fireball(canvas, place, frame as f32 / FIREBALL_FRAMES as f32);
                }
                Self::Flash => bursts::glow(canvas, place.scaled(0.5), WHITE, 0.95),
                Self::Twinkle => bursts::twinkle(canvas, place.scaled(1.4)),
                Self::Shard { colour, frame } => {
                    bursts::shard(canvas, colour, place, frame as f32 / SHARD_FRAMES as f32);
                }
            }
        })
    }
}
