//! How long the bubble games take to decide and to read. Each benchmark checks its answer.

use blitzbot::internals::{Frame, open_picture, shooter, sort};
use divan::Bencher;
use image::{RgbaImage, imageops};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

fn main() {
    divan::main();
}

/// Each sample is another decision of the first seeded games, so "slowest" is the worst of them.
#[divan::bench(sample_count = 400, sample_size = 1)]
fn shooter_decision(bencher: Bencher) {
    let mut positions = Vec::new();
    for mut game in (0..25).map(shooter::Game::new) {
        while let Some(best) = shooter::rank(&game.position).first() {
            positions.push(game.position);
            game.fire(best.column);
        }
    }
    let mut positions = positions.iter().cycle();
    bencher.bench_local(|| assert_eq!(shooter::rank(positions.next().unwrap()).len(), 8));
}

#[divan::bench(args = 1..=sort::Level::COUNT, sample_count = 10)]
fn sort_level(bencher: Bencher, number: u32) {
    let puzzle = sort::Level::new(number).unwrap().puzzle();
    bencher.bench(|| assert!(matches!(sort::solve(&puzzle, &[]), sort::Verdict::Shortest(_))));
}

/// Shuffled puzzles of so many colours, balls in a tube and empty tubes. Each sample is another.
#[divan::bench(args = ["12x4+2", "12x5+2", "18x4+2", "16x8+4"], sample_count = 20, sample_size = 1)]
fn sort_shuffled(bencher: Bencher, size: &str) {
    let numbers: Vec<usize> = size.split(['x', '+']).map(|it| it.parse().unwrap()).collect();
    let [colours, capacity, empty] = numbers[..] else { panic!("{size}") };
    let mut rng = Pcg32::seed_from_u64(1);
    let puzzle = || {
        let mut balls: Vec<_> = (0..colours * capacity).map(|ball| 1 + ball / capacity).collect();
        balls.shuffle(&mut rng);
        let tubes: Vec<_> = balls.chunks(capacity).chain(vec![&[][..]; empty]).collect();
        format!("{tubes:?}").parse().unwrap()
    };
    let solve = |puzzle| assert_ne!(sort::solve(&puzzle, &[]), sort::Verdict::Undecided);
    bencher.with_inputs(puzzle).bench_local_values(solve);
}

/// Pictures of so many megapixels that are all gems, and show no tubes.
#[divan::bench(args = [1, 10], sample_count = 3)]
fn find_no_sort_among_gems(bencher: Bencher, megapixels: u32) {
    let gems = open_picture("fixtures/still-1.png".as_ref()).unwrap();
    let side = (1e6 * megapixels as f32).sqrt() as u32;
    let mut screen = RgbaImage::new(side, side);
    imageops::tile(&mut screen, &gems);
    let screen = Frame::whole(screen);
    bencher.bench(|| assert_eq!(sort::read(&screen), []));
}

#[divan::bench(sample_count = 20)]
fn find_shooter_at_1080p(bencher: Bencher) {
    let position = shooter::Game::new(0).position;
    let screen = on_a_desktop(&shooter::picture(position).0);
    bencher.bench(|| assert_eq!(shooter::read(&screen)[0].position, position));
}

#[divan::bench(sample_count = 20)]
fn find_sort_at_1080p(bencher: Bencher) {
    let puzzle = sort::Level::new(36).unwrap().puzzle();
    let screen = on_a_desktop(&sort::picture(puzzle.clone()).0);
    bencher.bench(|| assert_eq!(sort::read(&screen)[0].puzzle, puzzle));
}

fn on_a_desktop(window: &Frame) -> Frame {
    let wallpaper = |x, y| [(x / 8) as u8, (y / 5) as u8, 160, u8::MAX].into();
    let mut screen = RgbaImage::from_fn(1920, 1080, wallpaper);
    imageops::replace(&mut screen, &window.image, 700, 200);
    Frame::whole(screen)
}
