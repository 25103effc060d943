//! Data augmentation: boards whose every piece is known, in conditions that the screenshots do not show.

use std::sync::atomic::{AtomicU64, Ordering};

use image::RgbaImage;
use rand::prelude::*;
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;
use tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

use super::labelled::{CROP_SIDE, LabelledBoard, LabelledCell, zoom};
use super::sprite::SpriteBank;
use super::{overlay, synth_specials};
use crate::blitz::classifier::cell::square_at;
use crate::blitz::classifier::kind::PlainGem;
use crate::blitz::{Cell, Grid, Kind, Piece};
use crate::draw::{canvas_of, glow, lighter};
use crate::vision::{Frame, Rect, alter};

/// A picture of a board, and all that is known to lie on it.
pub struct Augmented {
    pub frame: Frame,
    pub grid: Grid,
    pub placed: Vec<Placed>,
}

/// A piece at (x, y), in cells.
#[derive(Clone, Copy)]
pub struct Placed {
    pub piece: Piece,
    pub x: f32,
    pub y: f32,
    /// Whether it is known to lie exactly there.
    pub centred: bool,
}

/// What scenes are made from.
pub struct Augmenter<'a> {
    boards: &'a [LabelledBoard],
    sprites: SpriteBank,
    gems: &'a [PlainGem; 7],
}

impl<'a> Augmenter<'a> {
    pub fn new(
        boards: &'a [LabelledBoard],
        crops: &[LabelledCell],
        gems: &'a [PlainGem; 7],
    ) -> Self {
        let crops = boards.iter().flat_map(LabelledBoard::crops).chain(crops.iter().cloned());
        Self { boards, sprites: SpriteBank::new(crops, gems), gems }
    }

    /// More sorts of piece need more scenes.
    pub fn scenes_needed(&self) -> usize {
        120 + 20 * self.sprites.tokens().count()
    }

    /// What `collect` takes from each scene. `report` is told how many are done.
    pub fn gather<T: Send>(
        &self,
        report: impl Fn(u64) + Sync,
        collect: impl Fn(&Augmented, &mut Pcg64Mcg) -> T + Sync,
    ) -> Vec<T> {
        let done = AtomicU64::new(0);
        let one = |number: usize| {
            let rng = &mut Pcg64Mcg::seed_from_u64(number as u64);
            let found = collect(&self.scene(rng), rng);
            report(done.fetch_add(1, Ordering::Relaxed) + 1);
            found
        };
        (0..self.scenes_needed()).into_par_iter().map(one).collect()
    }

    fn scene(&self, rng: &mut Pcg64Mcg) -> Augmented {
        let (mut canvas, grid, mut placed) = match self.boards.choose(rng) {
            Some(labelled) if rng.random_bool(0.3) => replay(labelled),
            _ => self.compose(rng),
        };
        overlay::cover(&mut canvas, grid, &mut placed, rng);
        let picture = RgbaImage::from_raw(canvas.width(), canvas.height(), canvas.take());
        let (frame, grid) = capture(Frame::whole(picture.expect("the sizes agree")), grid, rng);
        Augmented { frame, grid, placed }
    }

    /// A new board, some of whose columns are falling.
    fn compose(&self, rng: &mut Pcg64Mcg) -> (Pixmap, Grid, Vec<Placed>) {
        let side = rng.random_range(300..400);
        let grid = Grid(Rect::new(0.0, 0.0, side as f32, side as f32));
        let mut canvas = overlay::backdrop(side, self.sprites.pick(rng).backdrop, rng);
        let size = rng.random_range(0.95..1.05);
        let mut placed = Vec::new();
        for x in (0..8).map(|x| x as f32) {
            let heights = heights(rng);
            for &y in &heights {
                let piece = self.enter(&mut canvas, square_at(grid, x, y), size, rng);
                placed.push(Placed { piece, x, y, centred: true });
            }
            let bare =
                (0..8).map(|y| y as f32).filter(|y| heights.iter().all(|at| (at - y).abs() > 0.8));
            placed.extend(bare.map(|y| Placed { piece: Piece::Empty, x, y, centred: false }));
        }
        (canvas, grid, placed)
    }

    /// Draws something in a square, and returns what that should be read as.
    fn enter(&self, canvas: &mut Pixmap, square: Rect, size: f32, rng: &mut Pcg64Mcg) -> Piece {
        let sprite = self.sprites.pick(rng);
        let size = size * rng.random_range(0.98..1.02);
        let upright = Transform::from_scale(size, size);
        let (pose, piece) = match (rng.random_range(0..100), sprite.piece) {
            (0..4, _) => {
                overlay::icon(canvas, square, rng);
                return Piece::Moving;
            }
            // Shrinking after a match.
            (4..8, _) => {
                let size = rng.random_range(0.25..0.7);
                (Transform::from_scale(size, size), Piece::Moving)
            }
            // Passing another gem in a swap.
            (8..10, _) => {
                let apart = rng.random_range(0.2..0.35) * CROP_SIDE as f32;
                let (x, y) = if rng.random() { (apart, 0.0) } else { (0.0, apart) };
                draw(canvas, &self.sprites.pick(rng).pixmap, square, upright.post_translate(x, y));
                (upright.post_translate(-x, -y), Piece::Moving)
            }
            // Selected, and so spinning, which turns its darker facets forward.
            (10..15, Piece::Gem(_, Kind::Plain | Kind::Flame | Kind::Crosshair | Kind::Coin)) => {
                let pose = upright.post_scale(rng.random_range(0.55..1.0), 1.0);
                draw(canvas, &sprite.shaded(rng.random_range(0.6..1.0)), square, pose);
                return sprite.piece;
            }
            // Swelling, in a swap or as it turns special.
            (15..17, Piece::Gem(_, Kind::Plain)) => {
                let size = rng.random_range(1.05..1.25);
                (Transform::from_scale(size, size), sprite.piece)
            }
            (84..93, Piece::Gem(colour, Kind::Plain)) if self.sprites.has(Kind::Flame) => {
                let outline = &self.gems[colour as usize].outline;
                synth_specials::fire(canvas, square, outline, 0.03, rng);
                draw(canvas, &sprite.pixmap, square, upright);
                synth_specials::flush(canvas, square, rng);
                synth_specials::fire(canvas, square, outline, rng.random_range(-0.08..0.03), rng);
                return Piece::Gem(colour, Kind::Flame);
            }
            (93.., Piece::Gem(colour, Kind::Plain)) if self.sprites.has(Kind::Crosshair) => {
                synth_specials::halo(canvas, square, rng);
                draw(canvas, &sprite.pixmap, square, upright);
                synth_specials::cross(canvas, square, rng);
                return Piece::Gem(colour, Kind::Crosshair);
            }
            (40.., Piece::Hypercube) => {
                let aura = lighter(overlay::gem_ink(rng), 0.3);
                glow(
                    canvas,
                    square.centre(),
                    0.65 * square.width,
                    aura,
                    rng.random::<f32>().powi(2),
                );
                let pose = upright.post_rotate(rng.random_range(0.0..360.0));
                draw(canvas, &sprite.with_channels_shuffled(rng), square, pose);
                return sprite.piece;
            }
            _ => (upright, sprite.piece),
        };
        draw(canvas, &sprite.pixmap, square, pose);
        piece
    }
}

/// A screenshot as it is.
fn replay(labelled: &LabelledBoard) -> (Pixmap, Grid, Vec<Placed>) {
    let LabelledBoard { frame, grid, board, settled } = labelled;
    let canvas = canvas_of(frame).expect("a labelled board has an area");
    let place = |cell: Cell| Placed {
        piece: board[cell],
        x: cell.x() as f32,
        y: cell.y() as f32,
        centred: *settled,
    };
    // A label of `~` does not say whether the piece is covered or only a little off centre.
    let placed =
        Cell::all().map(place).filter(|at| !matches!(at.piece, Piece::Unknown | Piece::Moving));
    (canvas, *grid, placed.collect())
}

/// The heights of the pieces in a column, from the bottom up.
fn heights(rng: &mut Pcg64Mcg) -> Vec<f32> {
    let chance_of_gap = if rng.random() { 0.0 } else { 0.3 };
    let next = |below: &f32| {
        let gap = if rng.random_bool(chance_of_gap) { rng.random_range(0.0..2.6) } else { 0.0 };
        Some(below - 1.0 - gap).filter(|&y| y > -0.45)
    };
    std::iter::successors(Some(8.0), next).skip(1).collect()
}

/// `pose` turns, scales and shifts the sprite about its centre.
pub fn draw(canvas: &mut Pixmap, sprite: &Pixmap, square: Rect, pose: Transform) {
    let (half, scale) = (CROP_SIDE as f32 / 2.0, square.width / CROP_SIDE as f32);
    let centre = square.centre();
    let place = pose
        .pre_translate(-half, -half)
        .post_scale(scale, scale)
        .post_translate(centre.x, centre.y);
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    canvas.draw_pixmap(0, 0, sprite.as_ref(), &paint, place, None);
}

/// Zooms, tints and compresses a picture, each by chance.
fn capture(mut frame: Frame, mut grid: Grid, rng: &mut Pcg64Mcg) -> (Frame, Grid) {
    if rng.random_bool(0.45) {
        (frame, grid) = zoom(&frame, grid, rng.random_range(18.0..42.0) / grid.pitch());
    }
    if rng.random_bool(0.55) {
        let warmth = if rng.random() { rng.random_range(0.0..0.5) } else { 0.0 };
        let level = if rng.random() { rng.random_range(0.5..1.5) } else { 1.0 };
        let gamma = if rng.random_bool(0.3) { rng.random_range(0.6..1.35) } else { 1.0 };
        alter::tint(
            &mut frame.image,
            [level, level * (1.0 - 0.4 * warmth), level * (1.0 - warmth)],
            gamma,
        );
    }
    if rng.random_bool(0.4) {
        frame.image = alter::compressed(&frame.image, rng.random_range(40..95));
    }
    (frame, grid)
}
