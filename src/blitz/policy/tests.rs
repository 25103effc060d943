use std::path::Path;

use super::peers::two_plies;
use super::*;
use crate::blitz::Goal;
use crate::blitz::game::Game;
use crate::blitz::policies::{NAMES, named};
use crate::blitz::rules::Position;
use crate::blitz::{Behaviour, Board, Cell, Timings};

fn score(name: &str, seed: u64, pace: SimTiming) -> u64 {
    let mut policy = named(name, &Behaviour::blitz(), Goal::Score).unwrap();
    Simulation::new(Game::new(seed, Timings::default()), pace)
        .play(&mut *policy)
        .game()
        .state()
        .score
}

/// The first swap that a policy makes on a board that stays still.
fn first_swap(name: &str, view: &View, turn: &PolicyTurn) -> Option<Swap> {
    let (mut policy, mut view) =
        (named(name, &Behaviour::blitz(), Goal::Score).unwrap(), view.clone());
    (0..100).find_map(|_| {
        view.tick();
        policy.choose(&view, turn)
    })
}

#[test]
fn the_baselines_score_what_the_game_gives_them() {
    const GAMES: u64 = 60;
    let references = [
        ("still", 0, 338_200),
        ("greedy", 50, 428_100),
        ("greedy", 20, 567_300),
        ("settle", 20, 1_106_500),
    ];
    for (name, interval, reference) in references {
        let pace = SimTiming { interval, latency: 0, samples: 0 };
        let mean = (0..GAMES).map(|seed| score(name, seed, pace)).sum::<u64>() / GAMES;
        // So few games leave a standard error of up to 4%.
        assert!(mean.abs_diff(reference) < reference / 10, "{name} at {interval}: {mean}");
    }
}

#[test]
fn every_policy_finds_a_legal_swap_and_keeps_to_the_bans() {
    for (name, seed) in NAMES.into_iter().flat_map(|name| (0..20).map(move |seed| (name, seed))) {
        let view = Game::new(seed, Timings::default()).view();
        let swap = first_swap(name, &view, &PolicyTurn::default()).unwrap();
        assert!(view.board().resolve(swap).is_some(), "{name}, seed {seed}");

        let banned_swaps = &[swap.reversed()];
        let other = first_swap(name, &view, &PolicyTurn { banned_swaps, ..PolicyTurn::default() });
        assert_ne!(other.map(Swap::cell_set), Some(swap.cell_set()), "{name}, seed {seed}");

        let banned_cells = CellSet::of(swap.target);
        let other = first_swap(name, &view, &PolicyTurn { banned_cells, ..PolicyTurn::default() });
        assert!(
            other.is_none_or(|other| !other.cell_set().meets(banned_cells)),
            "{name}, seed {seed}"
        );
    }
}

#[test]
fn a_swap_reaches_the_game_after_the_latency() {
    let game = Game::new(0, Timings::default());
    let swap = game.state().board().legal_swaps().next().unwrap();
    let mut simulation = Simulation::new(game, SimTiming { interval: 7, latency: 7, samples: 0 });
    simulation.send(swap);
    assert!(simulation.game().state().is_still());
    simulation.wait(1);
    assert_eq!(simulation.game().state().field.swaps_under_way().next(), Some(swap));
}

#[test]
#[ignore = "needs ../shared"]
fn two_plies_totals_what_its_original_does() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/bench/boards.txt");
    let boards = std::fs::read_to_string(path).unwrap();
    let best = |line: &str| two_plies::best(&Position::from(&line.parse::<Board>().unwrap()));
    let winners: Vec<_> = boards.lines().take(1000).filter_map(best).collect();
    assert_eq!(winners[0], (Swap::new(Cell::at(1, 5), Cell::at(1, 6)).unwrap(), 243));
    assert_eq!(winners.iter().map(|winner| winner.1).sum::<u32>(), 307_124);
}

#[test]
fn a_board_whose_line_has_only_just_been_seen_is_not_at_rest() {
    for (name, goal) in [("still", Goal::Score), ("planner", Goal::Survive)] {
        let mut policy = named(name, &Behaviour::blitz(), goal).unwrap();
        let mut view =
            View::from_board(&crate::blitz::examples::BOARD.parse().unwrap(), Timings::default());
        assert!(policy.choose(&view, &PolicyTurn::default()).is_some());
        view.rename(Cell::at(2, 0), view.piece(Cell::at(0, 0)));
        assert_eq!(policy.choose(&view, &PolicyTurn::default()), None, "{name}");
    }
}
