//! A picture of what a calibration has learned, for its maker to check by eye.

use std::collections::BTreeMap;

use image::{Rgba, RgbaImage, imageops};

use super::labelled::{CROP_SIDE, LabelledBoard, LabelledCell};
use crate::blitz::classifier::PieceModel;
use crate::blitz::classifier::kind::PlainGem;
use crate::blitz::classifier::zones::Zone;
use crate::blitz::{Piece, reader};
use crate::draw::{Mark, annotate};
use crate::vision::{Frame, Point, alter};

const TILE: u32 = 2 * CROP_SIDE;
const CAPTION: u32 = 28;
const COLUMNS: u32 = 7;
const BACKGROUND: Rgba<u8> = Rgba([24, 24, 24, u8::MAX]);
const CORNER_INK: [u8; 3] = [36; 3];

/// The zones around each plain gem, and below them the mean of the cells shown for each token.
pub fn contact_sheet(
    model: &PieceModel,
    boards: &[LabelledBoard],
    crops: &[LabelledCell],
) -> RgbaImage {
    let mut tokens: BTreeMap<_, Vec<RgbaImage>> = BTreeMap::new();
    for LabelledCell { piece, picture } in
        boards.iter().flat_map(LabelledBoard::crops).chain(crops.iter().cloned())
    {
        tokens.entry((piece.kind().is_none(), piece.kind(), piece)).or_default().push(picture);
    }
    let zones = model.gems.iter().map(|gem| (zones_of(gem), "zones".to_owned(), Piece::Unknown));
    let means = tokens
        .iter()
        .map(|(&(.., piece), all)| (mean(all), format!("{piece}: {}", all.len()), piece));
    let tiles: Vec<_> = zones.chain(means).collect();

    let height = (tiles.len() as u32).div_ceil(COLUMNS) * (TILE + CAPTION);
    let mut sheet = Frame::whole(RgbaImage::from_pixel(COLUMNS * TILE, height, BACKGROUND));
    let mut captions = Vec::new();
    for (index, (tile, text, piece)) in (0..).zip(tiles) {
        let (x, y) = (index % COLUMNS * TILE, index / COLUMNS * (TILE + CAPTION));
        imageops::replace(&mut sheet.image, &tile, x.into(), y.into());
        let centre = Point::new((x + TILE / 2) as f32, (y + TILE + CAPTION / 2) as f32);
        captions.push(Mark::Label { text, centre, height: 11.0, ink: reader::ink(piece) });
    }
    annotate(&mut sheet, &captions);
    sheet.image
}

/// Whether a picture is a [`contact_sheet`], which often lies among the screenshots that it came from.
pub fn is_contact_sheet(picture: &RgbaImage) -> bool {
    let is_captioned_tile =
        |x| picture[(x, TILE - 1)].0[..3] == CORNER_INK && picture[(x, TILE)] == BACKGROUND;
    picture.width() == COLUMNS * TILE
        && picture.height() > TILE
        && (0..COLUMNS).all(|column| is_captioned_tile(column * TILE))
}

fn zones_of(gem: &PlainGem) -> RgbaImage {
    RgbaImage::from_fn(TILE, TILE, |x, y| {
        let [x, y] = [x, y].map(|at| (at as f32 + 0.5) / TILE as f32 - 0.5);
        let body = |light: f32| gem.body.map(|value| (f32::from(value) * light) as u8);
        let [red, green, blue] = match Zone::at(x, y, &gem.outline) {
            Zone::Heart => body(1.25),
            Zone::Crossbar | Zone::Upright => body(1.0),
            Zone::Label | Zone::UpperEdge | Zone::LowerEdge => body(0.6),
            Zone::UpperFace | Zone::LowerFace => body(0.8),
            Zone::UpperRim | Zone::LowerRim => [120, 90, 60],
            Zone::LeftRay | Zone::RightRay | Zone::TopRay | Zone::BottomRay => [100, 115, 135],
            Zone::Halo => [60; 3],
            Zone::Corners => CORNER_INK,
        };
        Rgba([red, green, blue, u8::MAX])
    })
}

fn mean(pictures: &[RgbaImage]) -> RgbaImage {
    let mean = RgbaImage::from_fn(CROP_SIDE, CROP_SIDE, |x, y| {
        let sum = |channel| {
            pictures.iter().map(|picture| usize::from(picture[(x, y)][channel])).sum::<usize>()
        };
        Rgba(std::array::from_fn(|channel| (sum(channel) / pictures.len()) as u8))
    });
    alter::zoomed(&mean, (TILE / CROP_SIDE) as f32)
}
