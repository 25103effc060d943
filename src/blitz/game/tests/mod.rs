mod cases;
mod differential;
mod fuzz;
mod pointer;
mod speed;
mod whole_games;

use super::state::Supply;
use super::{Game, State, Timings};
use crate::blitz::examples::{BOARD, swap};

struct NoRefill;

impl Supply for NoRefill {
    fn refill(&mut self, _: &mut State) {}
}

fn game_on(board: &str, timings: Timings) -> Game {
    Game::from_board(&board.parse().unwrap(), 1, timings)
}

fn wait(game: &mut Game, ticks: u32) {
    (0..ticks).for_each(|_| game.tick());
}
