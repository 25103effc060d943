//! How fast boards are located and read, beside one plain copy of a 1920x1080 frame.
//!
//! The `real` cases need the screenshots in `../shared/screens`, and are left out without them.

use std::path::{Path, PathBuf};

use blitzbot::internals::{Frame, Located, Presence, Reader, match3, open_picture};
use divan::{Bencher, black_box};
use image::{Rgba, RgbaImage, imageops};

const FULL_HD: (u32, u32) = (1920, 1080);
const PICTURES: [(&str, &str); 4] = [
    ("practice", "fixtures/still-6.png"),
    ("real-flash", "../shared/screens/blitz-flash/sam5827-122026.png"),
    ("real-html5", "../shared/screens/html5-speed/hd-blazing-all.jpg"),
    ("real-falling", "../shared/screens/html5-speed/sd-moving-three.png"),
];

fn main() {
    divan::main();
}

fn path(case: &str) -> PathBuf {
    let (_, file) = PICTURES.iter().find(|(name, _)| *name == case).unwrap();
    Path::new(env!("CARGO_MANIFEST_DIR")).join(file)
}

fn cases() -> impl Iterator<Item = &'static str> {
    PICTURES.into_iter().map(|(name, _)| name).filter(|name| path(name).exists())
}

/// A wallpaper under a lattice of coloured tiles, which is the hardest ground to search.
fn desktop((width, height): (u32, u32)) -> Frame {
    const PITCH: u32 = 60;
    Frame::whole(RgbaImage::from_fn(width, height, |x, y| {
        let tile = (x / PITCH * 31 + y / PITCH * 57).wrapping_mul(0x9e37_79b9);
        let on_tile = x % PITCH >= 16 && y % PITCH >= 16;
        Rgba(if on_tile { tile.to_be_bytes() } else { [30, 50, (y * 120 / height) as u8, 255] })
    }))
}

fn screen(case: &str, size: (u32, u32)) -> Frame {
    let mut frame = desktop(size);
    imageops::replace(&mut frame.image, &open_picture(&path(case)).unwrap(), 300, 40);
    frame
}

fn located(case: &str) -> (Located, Frame) {
    let frame = screen(case, FULL_HD);
    (Reader::built_in().locate(&frame).boards.remove(0), frame)
}

fn bench_locate(bencher: Bencher, frame: &Frame, boards: usize) {
    let reader = Reader::built_in();
    bencher.bench(|| assert_eq!(reader.locate(black_box(frame)).boards.len(), boards));
}

/// The yardstick: memory that is already mapped, so that no page fault is counted.
#[divan::bench]
fn copy_frame(bencher: Bencher) {
    let frame = desktop(FULL_HD);
    let mut copy = frame.image.to_vec();
    bencher.bench_local(|| black_box(&mut copy).copy_from_slice(black_box(&frame.image)));
}

#[divan::bench(args = cases())]
fn locate(bencher: Bencher, case: &str) {
    bench_locate(bencher, &screen(case, FULL_HD), 1);
}

#[divan::bench]
fn locate_nothing(bencher: Bencher) {
    bench_locate(bencher, &desktop(FULL_HD), 0);
}

#[divan::bench(args = [540, 1080, 2160], sample_count = 30)]
fn locate_by_height(bencher: Bencher, height: u32) {
    bench_locate(bencher, &screen("practice", (height * 16 / 9, height)), 1);
}

#[divan::bench(args = cases(), sample_count = 1000)]
fn read(bencher: Bencher, case: &str) {
    let (board, frame) = located(case);
    let expected = board.read(&frame);
    bencher.bench(|| assert_eq!(board.read(black_box(&frame)), expected));
}

/// A first reading with no calibration: the grid, the classes and every cell.
#[divan::bench(args = cases(), sample_count = 30)]
fn first_sight(bencher: Bencher, case: &str) {
    let frame = screen(case, FULL_HD);
    bencher.bench(|| assert_eq!(match3::find(black_box(&frame)).len(), 1));
}

#[divan::bench(sample_count = 30)]
fn first_sight_of_nothing(bencher: Bencher) {
    let frame = desktop(FULL_HD);
    bencher.bench(|| assert!(match3::find(black_box(&frame)).is_empty()));
}

#[divan::bench(sample_count = 1000)]
fn read_by_look(bencher: Bencher) {
    let frame = screen("practice", FULL_HD);
    let reader = match3::find(&frame).remove(0);
    let expected = reader.read(&frame);
    bencher.bench(|| assert_eq!(reader.read(black_box(&frame)), expected));
}

/// All that live play asks of each frame.
#[divan::bench(args = cases())]
fn watch(bencher: Bencher, case: &str) {
    let (board, frame) = located(case);
    bencher.bench(|| assert_eq!(board.observe(black_box(&frame)).presence, Presence::Clear));
}
