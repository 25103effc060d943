//! The rounds of Speed, and where its gems behave otherwise than those of Flash Blitz.

use super::{BOARD, Game, State, swap, wait};
use crate::blitz::calibration::Calibration;
use crate::blitz::game::dealer::Dealer;
use crate::blitz::game::{Flag, View};
use crate::blitz::{Behaviour, Board, Cell, CellSet, Kind, Piece};

fn speed() -> Behaviour {
    Calibration::named("html5").unwrap().behaviour
}

/// Its first swap lines up a time gem, and another stays on the board.
fn view_with_time_gems(bank: u32) -> View {
    let board = BOARD.replacen("R R G", "Rt R G", 1).replacen("W O Y R G B", "Wt O Y R G B", 1);
    let mut view = View::of_edition(&board.parse().unwrap(), &speed());
    view.set_bank(bank);
    view
}

fn ticks_until(view: &mut View, is_done: impl Fn(&View) -> bool) -> u32 {
    let start = view.now;
    while !is_done(view) {
        view.tick();
    }
    view.now - start
}

#[test]
fn the_bank_becomes_the_next_round_and_a_time_gem_that_is_left_a_flame() {
    let mut view = view_with_time_gems(20);
    assert!(view.swap(swap((3, 0), (2, 0))));
    // The real game's own count of ticks makes a round of 60 seconds last 63.7.
    let ticks = ticks_until(&mut view, |view| view.multiplier == 2);
    assert!((6350..6390).contains(&ticks), "{ticks}");
    let rounds = view.rounds.unwrap();
    assert_eq!((view.clock, rounds.bank, rounds.missed, view.score), (2500, 0, 5, 250));
    assert_eq!(view.board().cells_where(|piece| piece.kind() == Some(Kind::Flame)).len(), 1);
    ticks_until(&mut view, |view| view.is_time_up());
    assert_eq!(view.multiplier, 2);
}

#[test]
fn a_full_bank_pays_points_and_buys_no_more_than_a_minute() {
    let mut view = view_with_time_gems(60);
    assert!(view.swap(swap((3, 0), (2, 0))));
    ticks_until(&mut view, |view| view.multiplier == 2);
    assert_eq!((view.clock, view.score), (6000, 250 + 5 * 250));
}

#[test]
fn a_round_does_not_end_before_its_blaze() {
    let mut view = view_with_time_gems(5);
    view.advance(250);
    view.clamp_clock(100, 100);
    while !view.speed.is_blazing() {
        view.0.speed.count_move();
        view.0.speed.end_tick(false, false, 800);
    }
    let blaze = view.speed.blazing_for();
    assert!(ticks_until(&mut view, |view| view.clock == 0).abs_diff(blaze) <= 15);
}

#[test]
fn only_a_game_in_rounds_deals_time_gems() {
    for (behaviour, deals_them) in [(speed(), true), (Behaviour::blitz(), false)] {
        let empty = Board::filled(Piece::Empty);
        let mut game =
            Game { state: State::of_edition(&empty, &behaviour), dealer: Dealer::new(1) };
        wait(&mut game, 1);
        let board = game.state().board();
        let time_gems = board.cells_where(|piece| piece.kind() == Some(Kind::Time));
        assert_eq!(time_gems.len(), u32::from(deals_them));
    }
}

#[test]
fn a_swap_is_held_until_its_line_has_landed() {
    for (behaviour, is_held) in [(speed(), true), (Behaviour::blitz(), false)] {
        let mut view = View::of_edition(&BOARD.parse().unwrap(), &behaviour);
        view.reposition(Cell::at(0, 0), -3.0);
        assert!(view.swap(swap((3, 0), (2, 0))));
        view.advance(35);
        assert_eq!(view.field.sliding().len(), 2 * u32::from(is_held));
        assert_eq!(
            view.held_lines(),
            CellSet::from_fn(|cell| is_held && cell.y() == 0 && cell.x() < 3)
        );
        ticks_until(&mut view, |view| view.field[Flag::Falling].is_empty());
        assert_eq!((view.swaps_stood, view.swaps_bounced, view.score), (1, 0, 250));
    }
}

#[test]
fn a_line_that_no_swap_made_lasts_half_a_second() {
    let board = BOARD.replacen("R R G R", "R R R G", 1).parse().unwrap();
    for (behaviour, ticks) in [(speed(), 52), (Behaviour::blitz(), 26)] {
        let mut view = View::of_edition(&board, &behaviour);
        assert_eq!(ticks_until(&mut view, |view| view.gems_removed == 3), ticks);
    }
}
