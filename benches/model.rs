//! The speed of the rules and the timed model, each on one thread.

use blitzbot::internals::{
    Behaviour, Game, Goal, Position, Ruleset, SimTiming, Simulation, Timings, policies,
};
use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

fn main() {
    divan::main();
}

/// An item is a swap, found and resolved.
#[divan::bench]
fn swaps(bencher: Bencher) {
    let mut rng = Pcg64Mcg::seed_from_u64(0);
    let positions: Vec<_> = (0..10_000).map(|_| Position::random(&mut rng)).collect();
    let legal: u32 = positions.iter().map(|position| position.legal_swaps().len()).sum();
    bencher.counter(ItemsCount::new(legal)).bench(|| {
        let points = black_box(&positions).iter().flat_map(|position| {
            position
                .legal_swaps()
                .iter()
                .map(|swap| black_box(position.resolve(swap, &Ruleset::BLITZ)).1.points)
        });
        assert_eq!(points.filter(|&points| points >= 250).count(), legal as usize);
    });
}

/// An item is a whole game at 200 ms between swaps.
#[divan::bench(args = ["greedy", "settle"])]
fn games(bencher: Bencher, name: &str) {
    let (pace, mut seeds) = (SimTiming { interval: 20, latency: 0, samples: 0 }, 0..);
    bencher.counter(ItemsCount::new(1_u32)).bench_local(|| {
        let mut policy = policies::named(name, &Behaviour::blitz(), Goal::Score).unwrap();
        let game = Game::new(seeds.next().unwrap(), Timings::default());
        assert!(Simulation::new(game, pace).play(&mut *policy).game().state().score > 100_000);
    });
}
