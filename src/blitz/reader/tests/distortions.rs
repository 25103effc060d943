//! Screenshots as other people's screens would show them, and screens that only resemble a board.

use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};
use rand::prelude::*;
use rand_pcg::Pcg32;

use super::pictures::LabelledPicture;
use crate::blitz::notation::BoardFile;
use crate::blitz::{Colour, Grid};
use crate::vision::colour::Rgb;
use crate::vision::{Frame, Rect, alter};

/// A name, the gain of each channel, and a gamma.
pub const LIGHTS: [(&str, Rgb, f32); 6] = [
    ("plain light", [1.0; 3], 1.0),
    ("night light", [1.0, 0.87, 0.72], 1.0),
    ("deep night light", [1.0, 0.76, 0.52], 1.0),
    ("dimmed", [0.6; 3], 1.0),
    ("over-bright", [1.35; 3], 1.0),
    ("washed out", [1.1; 3], 0.7),
];

impl LabelledPicture {
    /// Zoomed 0.75 to 2 times, pasted on a desktop, put in one of the [`LIGHTS`] and compressed.
    pub fn altered(&self, seed: u64) -> Self {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let least = self.grid().map_or(0.75, |grid| (20.0 / grid.pitch()).max(0.75));
        let filters = [FilterType::Triangle, FilterType::CatmullRom, FilterType::Lanczos3];
        let (factor, filter) = (rng.random_range(least..2.0), *filters.choose(rng).unwrap());
        let zoomed = self.trimmed().zoomed(factor, filter);
        let (width, height) = zoomed.frame.image.dimensions();
        let pasted = zoomed.pasted(desktop(width + 300, height + 150, rng), rng);
        pasted.lit(*LIGHTS.choose(rng).unwrap()).compressed(rng.random_range(60..90))
    }

    /// Cut down to the grid and two cells around it.
    pub fn trimmed(&self) -> Self {
        let around = |grid: Grid| self.cropped(grid.0.grown(2.0 * grid.pitch()));
        self.grid().map_or_else(|| self.clone(), around)
    }

    pub fn zoomed(&self, factor: f32, filter: FilterType) -> Self {
        self.stretched([factor; 2], filter)
    }

    /// With cells that are `pitch` pixels wide.
    pub fn with_pitch(&self, pitch: f32) -> Self {
        self.zoomed(pitch / self.grid().unwrap().pitch(), FilterType::Triangle)
    }

    pub fn stretched(&self, [factor, down]: [f32; 2], filter: FilterType) -> Self {
        let old = self.frame.bounds();
        let [width, height] = [old.width * factor, old.height * down].map(f32::round);
        let image = alter::resized(&self.frame.image, width as u32, height as u32, filter);
        let (across, down) = (width / old.width, height / old.height);
        self.redrawn(&format!(", x{factor:.2}"), image, |at| {
            Rect::new(at.x * across, at.y * down, at.width * across, at.height * down)
        })
    }

    pub fn pasted(&self, mut desktop: RgbaImage, rng: &mut Pcg32) -> Self {
        let x = rng.random_range(0..=desktop.width() - self.frame.image.width());
        let y = rng.random_range(0..=desktop.height() - self.frame.image.height());
        imageops::replace(&mut desktop, &self.frame.image, x.into(), y.into());
        self.redrawn("", desktop, |at| Rect { x: at.x + x as f32, y: at.y + y as f32, ..at })
    }

    pub fn lit(mut self, (name, gains, gamma): (&str, Rgb, f32)) -> Self {
        alter::tint(&mut self.frame.image, gains, gamma);
        Self { name: format!("{}, {name}", self.name), ..self }
    }

    /// With a flat colour over `area`, as a taskbar or a tooltip has.
    pub fn covered(&self, area: Rect, [red, green, blue]: [u8; 3]) -> Self {
        let Rect { x, y, width, height } = area.rounded_out();
        let cover =
            RgbaImage::from_pixel(width as u32, height as u32, Rgba([red, green, blue, 255]));
        let mut image = self.frame.image.clone();
        imageops::replace(&mut image, &cover, x as i64, y as i64);
        self.redrawn(&format!(", {area:?} covered"), image, |at| at)
    }

    /// With nothing left but `area`.
    pub fn cropped(&self, area: Rect) -> Self {
        let Frame { image, left, top } = self.frame.crop(area).unwrap();
        self.redrawn(", cropped", image, |at| Rect {
            x: at.x - left as f32,
            y: at.y - top as f32,
            ..at
        })
    }

    pub fn compressed(&self, quality: u8) -> Self {
        let image = alter::compressed(&self.frame.image, quality);
        self.redrawn(&format!(", JPEG {quality}"), image, |at| at)
    }

    /// `place` says where a rectangle of the old picture lies in the new one.
    fn redrawn(&self, how: &str, image: RgbaImage, place: impl Fn(Rect) -> Rect) -> Self {
        let grid = self.grid().map(|Grid(at)| Grid(place(at)));
        let label = self.label.map(|label| BoardFile { grid, ..label });
        Self { name: format!("{}{how}", self.name), frame: Frame::whole(image), label }
    }
}

/// A wallpaper that is filled with a lattice of icons, often in the colours of gems.
pub fn desktop(width: u32, height: u32, rng: &mut Pcg32) -> RgbaImage {
    let pitch = rng.random_range(28..72);
    let wallpaper = [(); 3].map(|()| rng.random_range(0.0..1.0f32).powi(2) * 255.0);
    let style = IconStyle {
        radius: rng.random_range(0.3..0.45),
        squareness: *[1, 2, 2, 5, 20].choose(rng).unwrap(),
        has_emblem: rng.random(),
    };
    let like_gems = rng.random();
    let mut icon = |_| {
        let ink = if like_gems { Colour::ALL.choose(rng).unwrap().ink() } else { rng.random() };
        style.draw(pitch, ink.map(f32::from), wallpaper)
    };
    let icons: Vec<_> = (0..24).map(&mut icon).collect();
    let mut desktop = RgbaImage::new(width, height);
    for y in (0..height).step_by(pitch as usize) {
        for x in (0..width).step_by(pitch as usize) {
            imageops::replace(&mut desktop, icons.choose(rng).unwrap(), x.into(), y.into());
        }
    }
    desktop
}

struct IconStyle {
    /// In pitches.
    radius: f32,
    /// 1 makes a diamond, 2 a disc, and more a square.
    squareness: i32,
    has_emblem: bool,
}

impl IconStyle {
    fn draw(&self, pitch: u32, ink: Rgb, wallpaper: Rgb) -> RgbaImage {
        RgbaImage::from_fn(pitch, pitch, |x, y| {
            let [x, y] = [x, y].map(|at| ((at as f32 + 0.5) / pitch as f32 - 0.5) / self.radius);
            let colour = if x.abs().powi(self.squareness) + y.abs().powi(self.squareness) > 1.0 {
                wallpaper
            } else if self.has_emblem && (0.25..0.42).contains(&x.hypot(y)) {
                [255.0; 3]
            } else {
                ink.map(|value| value * (0.85 - 0.15 * y))
            };
            Rgba([colour[0], colour[1], colour[2], 255.0].map(|value| value as u8))
        })
    }
}
