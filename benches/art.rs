//! The cost of one frame of the practice Blitz, in the middle of a busy game.

use std::time::Duration;

use blitzbot::internals::{Application, Point, PointerEvent, SceneHost, SceneOptions, scene};
use divan::Bencher;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

const FRAME: Duration = Duration::from_micros(16_667);

fn main() {
    divan::main();
}

/// A minute of frames, with a drag at random in each. Making the sprites is part of the cost.
#[divan::bench(args = [20, 56, 100, 200], sample_count = 3600, sample_size = 1)]
fn frame(bencher: Bencher, cell_px: u32) {
    let options = SceneOptions { cell_px: Some(cell_px), ..SceneOptions::default() };
    let mut host = SceneHost::new(scene(options));
    let (width, height) = host.scene().size();
    let (mut random, mut time) = (Pcg32::seed_from_u64(1), Duration::ZERO);
    bencher.bench_local(|| {
        let [from, to] = [(); 2].map(|()| {
            let (x, y): (f32, f32) = random.random();
            PointerEvent::Move(Point::new(x * width as f32, y * height as f32))
        });
        for event in [from, PointerEvent::Press, to, PointerEvent::Release] {
            host.pointer(event);
        }
        time += FRAME;
        host.advance_to(time);
        host.picture().width()
    });
    assert!(host.scene().outcome().moves > 30, "the game was too quiet to be a fair test");
}
