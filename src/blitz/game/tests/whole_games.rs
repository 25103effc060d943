//! What single swaps with no refill cannot show: dealing, bonuses, the clock, and what a view hides.

use super::{BOARD, game_on, swap, wait};
use crate::blitz::game::{Event, Flag, Game, Speed, State};
use crate::blitz::{Cell, CellSet, Kind, Piece, Timings};

/// Makes the first swap that lines up settled gems, at most every `interval` ticks.
fn play(game: &mut Game, interval: u32, mut each_tick: impl FnMut(&mut Game)) {
    let mut next = 0;
    while !game.state().is_over() {
        let state = game.state();
        let settled = state.swappable();
        if state.now >= next && !settled.is_empty() {
            let usable =
                |cell| if settled.contains(cell) { state.piece(cell) } else { Piece::Empty };
            if let Some(swap) = crate::blitz::Board::from_fn(usable).legal_swaps().next() {
                next = state.now + interval;
                game.swap(swap);
            }
        }
        game.tick();
        each_tick(game);
        assert!(game.state().now < 50_000, "the game never ends");
    }
}

fn multiplier_gems(state: &State) -> CellSet {
    state.field.among(CellSet::ALL, |gem| gem.piece.is_multiplier())
}

#[test]
fn a_seed_fixes_a_game_on_every_platform() {
    let mut game = Game::new(7, Timings::default());
    play(&mut game, 50, |_| {});
    assert_eq!((game.state().score, game.state().swaps_stood), (478_650, 111));
}

#[test]
fn a_still_board_is_full_and_has_a_move_and_no_line() {
    for seed in 0..4 {
        play(&mut Game::new(seed, Timings::default()), 150, |game| {
            let state = game.state();
            if state.is_still() {
                assert_eq!(state.field[Flag::Present], CellSet::ALL);
                assert!(state.lines().is_empty());
                assert!(state.board().legal_swaps().next().is_some(), "{:?}", state.board());
            }
        });
    }
}

#[test]
fn a_multiplier_gem_spawns_only_if_the_board_has_been_still_since_the_last() {
    let mut spawns = 0;
    for seed in 0..6 {
        let (mut rested, mut newest) = (true, 0);
        play(&mut Game::new(seed, Timings::default()), 110, |game| {
            let state = game.state();
            let id = multiplier_gems(state).into_iter().map(|cell| state.field[cell].id).max();
            if id > Some(newest) {
                assert!(rested);
                (rested, newest, spawns) = (false, id.unwrap(), spawns + 1);
            }
            rested |= state.best_tally() < 8;
        });
    }
    assert!(spawns >= 12, "{spawns} spawns");
}

#[test]
fn coins_are_yellow_and_at_least_ten_seconds_apart() {
    let (mut newest, mut times) = (0, vec![0]);
    play(&mut Game::new(3, Timings::default()), 30, |game| {
        let state = game.state();
        let is_new_coin =
            |gem: &crate::blitz::game::Gem| gem.piece.kind() == Some(Kind::Coin) && gem.id > newest;
        if let Some(cell) = state.field.among(CellSet::ALL, is_new_coin).first() {
            assert_eq!(state.piece(cell).to_string(), "Yc");
            newest = state.field[cell].id;
            times.push(state.elapsed());
        }
    });
    assert!(
        times.len() >= 4 && times.windows(2).all(|pair| pair[1] - pair[0] >= 1000),
        "{times:?}"
    );
}

#[test]
fn the_speed_bonus_starts_on_the_third_move_and_blazes_on_the_twenty_sixth() {
    let (mut speed, mut bonuses) = (Speed::default(), Vec::new());
    while !speed.is_blazing() {
        speed.count_move();
        bonuses.push(speed.bonus());
        speed.end_tick(false, true, 800);
    }
    assert_eq!(bonuses[..12], [0, 0, 200, 300, 400, 500, 600, 700, 800, 900, 1000, 1000]);
    assert_eq!(bonuses.len(), 26);
    (0..800).for_each(|_| speed.end_tick(false, false, 800));
    assert_eq!((speed.is_blazing(), speed.heat(), speed.level()), (false, 0.0, 24));
    (0..237).for_each(|_| speed.end_tick(false, true, 800));
    assert_eq!(speed.bonus(), 0);
}

#[test]
fn a_freeze_stops_the_clock_and_refuses_swaps() {
    let mut game = game_on(&BOARD.replacen('R', "Rs", 1), Timings::default());
    assert!(game.swap(swap((3, 0), (2, 0))));
    wait(&mut game, 179);
    assert_eq!(game.state().elapsed(), 29);
    wait(&mut game, 1);
    assert_eq!(game.state().elapsed(), 30);

    let mut game = game_on(&BOARD.replacen('R', "Rs", 1), Timings::default());
    game.swap(swap((3, 0), (2, 0)));
    wait(&mut game, 40);
    assert!(!game.swap(swap((6, 6), (7, 6))));
}

#[test]
fn the_last_hurrah_sets_off_what_is_left_without_raising_the_multiplier() {
    let board = BOARD.replace("R G B P W O Y R", "R G B P Wf O Y Rx");
    let mut game = game_on(&board, Timings { game: 5, ..Timings::default() }).with_events();
    wait(&mut game, 5);
    assert!(!game.swap(swap((3, 0), (2, 0))));
    wait(&mut game, 175 + 26);
    assert_eq!(game.state().score, 800);
    wait(&mut game, 25);
    assert_eq!((game.state().score, game.state().multiplier), (2800, 1));
    assert_eq!(game.take_events()[..2], [Event::TimeUp, Event::LastHurrah]);
    play(&mut game, 1, |_| {});
    assert!(game.state().is_still());
}

#[test]
fn a_view_is_the_same_whatever_the_seed_until_new_gems_enter_the_grid() {
    let mut games =
        [1, 2].map(|seed| Game::from_board(&BOARD.parse().unwrap(), seed, Timings::default()));
    for game in &mut games {
        game.swap(swap((3, 0), (2, 0)));
        wait(game, 80);
    }
    let [first, second] = &games;
    assert_ne!(first.state().board(), second.state().board());
    assert_eq!(first.view().board(), second.view().board());
    assert_eq!(first.view().piece(Cell::at(0, 0)), Piece::Unknown);
    assert_eq!(first.view().imagine(9).state().board(), second.view().imagine(9).state().board());
}
