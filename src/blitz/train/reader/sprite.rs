//! Cuts pieces out of their backdrops, so that they can be drawn on others.

use std::collections::BTreeMap;

use rand::prelude::*;
use tiny_skia::{Pixmap, PremultipliedColorU8};

use super::labelled::{CROP_SIDE, LabelledCell};
use crate::blitz::classifier::kind::{self, PlainGem};
use crate::blitz::classifier::zones;
use crate::blitz::{Kind, Piece};
use crate::vision::colour::{Pixel, Rgb, to_rgb};
use crate::vision::patch::Patch;
use crate::vision::{Exposure, Frame};

/// A piece on a transparent ground.
pub struct Sprite {
    pub piece: Piece,
    pub pixmap: Pixmap,
    /// The colour that it was cut from.
    pub backdrop: Rgb,
}

impl Sprite {
    /// Inside the gem's outline all is kept. Outside it, a pixel is as opaque as it must be to
    /// differ so much from the backdrop, which keeps flames, rays and shadows translucent.
    fn cut(crop: &LabelledCell, gems: &[PlainGem; 7]) -> Self {
        let frame = Frame::whole(crop.picture.clone());
        let backdrop = to_rgb(Patch::sample(&frame, frame.bounds(), Exposure::NEUTRAL).backdrop());
        let outline = match crop.piece {
            Piece::Gem(_, Kind::Multiplier(_)) | Piece::Other => [0.4; zones::SPOKES],
            Piece::Gem(colour, kind) if kind != Kind::Rare => gems[colour as usize].outline,
            _ => [0.27; zones::SPOKES],
        };
        let mut pixmap = Pixmap::new(CROP_SIDE, CROP_SIDE).expect("a crop has an area");
        for (out, (x, y, pixel)) in
            pixmap.pixels_mut().iter_mut().zip(crop.picture.enumerate_pixels())
        {
            let [x, y] = [x, y].map(|at| (at as f32 + 0.5) / CROP_SIDE as f32 - 0.5);
            let rgb = [0, 1, 2].map(|channel| f32::from(pixel[channel]) / 255.0);
            let solid = (-zones::beyond(&outline, x, y) / 0.03).clamp(0.0, 1.0);
            let alpha = least_alpha(rgb, backdrop).max(solid);
            let fade = ((0.5 - x.abs().max(y.abs())) / 0.025).min(1.0).max(solid);
            let [red, green, blue] = [0, 1, 2].map(|channel| {
                ((rgb[channel] - (1.0 - alpha) * backdrop[channel]).clamp(0.0, alpha)
                    * fade
                    * 255.0) as u8
            });
            *out = PremultipliedColorU8::from_rgba(red, green, blue, (alpha * fade * 255.0) as u8)
                .unwrap_or(PremultipliedColorU8::TRANSPARENT);
        }
        Self { piece: crop.piece, pixmap, backdrop }
    }

    /// With only a share of its light.
    pub fn shaded(&self, light: f32) -> Pixmap {
        self.recoloured(|pixel| pixel.map(|level| (f32::from(level) * light) as u8))
    }

    /// A hypercube shows other colours as it turns.
    pub fn with_channels_shuffled(&self, rng: &mut impl Rng) -> Pixmap {
        let mut order = [0, 1, 2];
        order.shuffle(rng);
        self.recoloured(|pixel| order.map(|channel| pixel[channel]))
    }

    fn recoloured(&self, change: impl Fn(Pixel) -> Pixel) -> Pixmap {
        let mut pixmap = self.pixmap.clone();
        for [colour @ .., _] in pixmap.data_mut().as_chunks_mut::<4>().0 {
            *colour = change(*colour);
        }
        pixmap
    }
}

/// The least opacity with which any paint over `backdrop` gives `seen`.
fn least_alpha(seen: Rgb, backdrop: Rgb) -> f32 {
    // Without a floor, noise on a black or a white backdrop would count as solid paint.
    const LEAST_ROOM: f32 = 0.3;
    let needed = |(seen, backdrop): (f32, f32)| {
        let room = if seen > backdrop { 1.0 - backdrop } else { backdrop };
        (seen - backdrop).abs() / room.max(LEAST_ROOM)
    };
    seen.into_iter().zip(backdrop).map(needed).fold(0.0, f32::max).min(1.0)
}

/// Every sprite, filed so that scarce pieces are drawn about as often as common ones.
pub struct SpriteBank {
    /// By kind, plain gems first; then by token.
    kinds: Vec<Vec<Vec<Sprite>>>,
}

impl SpriteBank {
    /// `crops` must show a plain gem.
    pub fn new(crops: impl Iterator<Item = LabelledCell>, gems: &[PlainGem; 7]) -> Self {
        let mut kinds: BTreeMap<_, BTreeMap<_, Vec<_>>> = BTreeMap::new();
        for crop in crops {
            let of_kind = kinds.entry(kind::class_of(crop.piece)).or_default();
            of_kind.entry(crop.piece).or_default().push(Sprite::cut(&crop, gems));
        }
        Self { kinds: kinds.into_values().map(|tokens| tokens.into_values().collect()).collect() }
    }

    /// The sprites of each token.
    pub fn tokens(&self) -> impl Iterator<Item = &[Sprite]> {
        self.kinds.iter().flatten().map(Vec::as_slice)
    }

    /// Whether some gem is of a kind.
    pub fn has(&self, kind: Kind) -> bool {
        self.kinds.iter().any(|tokens| tokens[0][0].piece.kind() == Some(kind))
    }

    pub fn pick(&self, rng: &mut impl Rng) -> &Sprite {
        let weight = |tokens: &Vec<Vec<Sprite>>| match tokens[0][0].piece {
            Piece::Gem(_, Kind::Plain) => 20,
            Piece::Gem(_, Kind::Flame) => 4,
            Piece::Gem(_, Kind::Crosshair | Kind::Multiplier(_)) => 3,
            Piece::Gem(_, Kind::Time) | Piece::Hypercube => 2,
            _ => 1,
        };
        let tokens = self.kinds.choose_weighted(rng, weight).expect("there are plain gems");
        tokens.choose(rng).and_then(|sprites| sprites.choose(rng)).expect("no list is empty")
    }
}
