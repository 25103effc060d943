//! Drags and clicks.

use super::{BOARD, game_on, swap, wait};
use crate::blitz::game::{DragInput, Game, Spot};
use crate::blitz::{Cell, Swap, Timings};

fn start() -> (Game, DragInput) {
    (game_on(BOARD, Timings::default()), DragInput::default())
}

fn under_way(game: &mut Game) -> Vec<Swap> {
    game.tick();
    game.state().field.swaps_under_way().collect()
}

fn click(drag_input: &mut DragInput, game: &mut Game, x: f32, y: f32) {
    drag_input.press(game, Spot { x, y });
    drag_input.release();
}

#[test]
fn a_drag_swaps_once_past_a_third_of_a_cell_and_vertical_wins() {
    let (mut game, mut drag_input) = start();
    drag_input.press(&mut game, Spot { x: 4.0, y: 4.0 });
    drag_input.move_to(&mut game, Spot { x: 4.32, y: 4.0 });
    assert_eq!(under_way(&mut game), []);
    drag_input.move_to(&mut game, Spot { x: 4.9, y: 4.34 });
    assert_eq!(under_way(&mut game), [swap((4, 4), (4, 5))]);
    drag_input.move_to(&mut game, Spot { x: 2.0, y: 4.0 });
    assert_eq!(under_way(&mut game).len(), 1);
}

#[test]
fn clicks_select_deselect_and_swap() {
    let (mut game, mut drag_input) = start();
    click(&mut drag_input, &mut game, 6.0, 6.0);
    assert_eq!(drag_input.selection(game.state()), Some(Cell::at(6, 6)));
    click(&mut drag_input, &mut game, 6.0, 6.0);
    assert_eq!(drag_input.selection(game.state()), None);
    for x in [6.0, 3.0, 2.0] {
        click(&mut drag_input, &mut game, x, 0.0);
    }
    assert_eq!(under_way(&mut game), [swap((3, 0), (2, 0))]);
    assert_eq!((drag_input.selection(game.state()), drag_input.turned_away()), (None, 0));
}

#[test]
fn a_refused_drag_is_retried_while_held_and_leaves_its_gem_selected() {
    let bounce = swap((4, 4), (4, 5));
    for held in [false, true] {
        let (mut game, mut drag_input) = start();
        assert!(game.swap(bounce));
        game.tick();
        drag_input.press(&mut game, Spot { x: 5.0, y: 4.0 });
        drag_input.move_to(&mut game, Spot { x: 4.0, y: 4.0 });
        if !held {
            drag_input.release();
        }
        wait(&mut game, 74);
        drag_input.pull(&mut game);
        if !held {
            assert_eq!((under_way(&mut game), drag_input.turned_away()), (vec![], 1));
            click(&mut drag_input, &mut game, 4.0, 4.0);
        }
        assert_eq!(under_way(&mut game), [swap((5, 4), (4, 4))]);
    }
}

#[test]
fn leaving_the_board_cancels_a_drag() {
    let (mut game, mut drag_input) = start();
    drag_input.press(&mut game, Spot { x: 7.0, y: 4.0 });
    drag_input.move_to(&mut game, Spot { x: 7.6, y: 4.0 });
    drag_input.move_to(&mut game, Spot { x: 6.0, y: 4.0 });
    assert_eq!(under_way(&mut game), []);
}
