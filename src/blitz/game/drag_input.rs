//! Pointer input: dragging and click-click.

use super::{Flag, Game, Spot, State};
use crate::blitz::{Cell, CellSet, Swap};

/// How far the pointer must move, in cells, for a press to become a drag.
const DRAG_THRESHOLD: f32 = 0.33;

/// Turns presses and movements into swaps. A [`Spot`] here is where the pointer is: the centre of
/// cell (x, y) is at (x, y).
#[derive(Clone, Copy, Debug, Default)]
pub struct DragInput {
    /// The id of the selected gem, which stays selected as it falls.
    selected: Option<u32>,
    grip: Option<Grip>,
    turned_away: u32,
}

/// A press that has not made its swap yet.
#[derive(Clone, Copy, Debug)]
struct Grip {
    start: Spot,
    /// The direction of the drag, once it is one.
    pull: Option<(isize, isize)>,
    deselects: bool,
}

impl DragInput {
    pub fn selection(&self, state: &State) -> Option<Cell> {
        let field = &state.field;
        field.among(!field.doomed(), |gem| Some(gem.id) == self.selected).first()
    }

    /// Drags, and second clicks on a neighbour, that started no swap.
    pub fn turned_away(&self) -> u32 {
        self.turned_away
    }

    pub fn press(&mut self, game: &mut Game, at: Spot) {
        let Some(pressed) = gem_at(game.state(), at) else { return };
        let selection = self.selection(game.state());
        if let Some(swap) = selection.and_then(|selected| Swap::new(selected, pressed)) {
            if game.swap(swap) {
                self.selected = None;
                return;
            }
            self.turned_away += 1;
        }
        self.selected = Some(game.state().field[pressed].id);
        self.grip = Some(Grip { start: at, pull: None, deselects: selection == Some(pressed) });
    }

    pub fn move_to(&mut self, game: &mut Game, at: Spot) {
        let Some(grip) = &mut self.grip else { return };
        if !is_on_board(at) {
            self.grip = None;
            return;
        }
        let (right, down) = (at.x - grip.start.x, at.y - grip.start.y);
        if down.abs() > DRAG_THRESHOLD {
            grip.pull = Some((0, down.signum() as isize));
        } else if right.abs() > DRAG_THRESHOLD {
            grip.pull = Some((right.signum() as isize, 0));
        }
        self.pull(game);
    }

    /// Tries the drag in progress. Call it before each tick: a refused drag is retried until the release.
    pub fn pull(&mut self, game: &mut Game) {
        let Some((right, down)) = self.grip.and_then(|grip| grip.pull) else { return };
        let Some(trigger) = self.selection(game.state()) else { return };
        if trigger.offset(right, down).is_some_and(|target| game.swap(Swap { trigger, target })) {
            (self.selected, self.grip) = (None, None);
        }
    }

    pub fn release(&mut self) {
        match self.grip.take() {
            Some(Grip { pull: Some(_), .. }) => self.turned_away += 1,
            Some(Grip { deselects: true, .. }) => self.selected = None,
            _ => {}
        }
    }
}

fn is_on_board(at: Spot) -> bool {
    [at.x, at.y].iter().all(|coordinate| (-0.5..7.5).contains(coordinate))
}

/// The gem drawn in the cell under the pointer, settled or not.
fn gem_at(state: &State, at: Spot) -> Option<Cell> {
    let field = &state.field;
    let cell_of = |spot: Spot| ((spot.x + 0.5).floor(), (spot.y + 0.5).floor());
    let candidates =
        if is_on_board(at) { field[Flag::Present] - field[Flag::Spent] } else { CellSet::EMPTY };
    candidates.into_iter().find(|&cell| cell_of(field.spot(cell)) == cell_of(at))
}
