//! The player through pixels, on a game that is drawn here.

use std::collections::VecDeque;

use image::Rgba;

use super::*;
use crate::desktop::{Application, PointerEvent};
use crate::driver::simulated::{self, Options, RunResult};
use crate::driver::{Notice, Stop};
use crate::match3::policy::deal;
use crate::match3::{Goal, Piece, Refill, picture};

const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// Each step of a swap's animation lasts this long.
const STEP: Duration = ms(200);

/// By then the player knows that drags work.
const FORBIDDEN_MOVE: u32 = 3;

/// A game of discs, which ignores the pointer while they move.
struct Discs {
    board: Board,
    refill: Refill,
    takes_drags: bool,
    /// It is deaf for so long after its discs have landed.
    deaf_for: Duration,
    /// Whether it refuses the swap that is tried first for [`FORBIDDEN_MOVE`], and which that was.
    forbids_a_swap: bool,
    forbidden: Option<[Cell; 2]>,
    /// From then on it shows at half its light.
    dims_at: Duration,
    /// What any move leaves, in place of its true outcome.
    next_board: Option<Board>,
    now: Duration,
    /// What it shows until each time.
    steps: VecDeque<(Duration, Board)>,
    lands: Duration,
    drawn: Option<(Board, Frame)>,
    grid: Grid,
    pointer: Option<Cell>,
    pressed: Option<Cell>,
    selected: Option<Cell>,
    moves: u32,
    /// The time of each press, and whether it was on a gem at rest.
    presses: Vec<(Duration, bool)>,
    tries_of_forbidden: u32,
}

impl Discs {
    fn new(columns: usize, rows: usize, classes: u8) -> Self {
        let mut refill = Refill::new(&Vec::from_iter(0..classes), 3);
        let board = deal(columns, rows, &mut refill);
        let (deaf_for, forbids_a_swap, forbidden, now, steps, lands, drawn) = Default::default();
        let (pointer, pressed, selected, moves, presses, tries_of_forbidden) = Default::default();
        Self {
            board,
            refill,
            takes_drags: true,
            deaf_for,
            forbids_a_swap,
            forbidden,
            dims_at: Duration::MAX,
            next_board: None,
            now,
            steps,
            lands,
            drawn,
            grid: picture(&board).1,
            pointer,
            pressed,
            selected,
            moves,
            presses,
            tries_of_forbidden,
        }
    }

    fn swap(&mut self, swap: Swap) {
        let swapped = self.board.swapped(swap);
        if self.forbids_a_swap && self.moves == FORBIDDEN_MOVE {
            let cells = *self.forbidden.get_or_insert(swap.cells());
            if swap.cells().iter().all(|cell| cells.contains(cell)) {
                self.tries_of_forbidden += 1;
                return;
            }
        }
        if swap.trigger.distance(swap.target) != 1 || !swapped.has_line() {
            return;
        }
        let mut cleared = swapped;
        swapped
            .cells()
            .filter(|&at| swapped.is_in_line(at))
            .for_each(|at| cleared[at] = Piece::Hole);
        self.board = self.next_board.unwrap_or(self.board.resolve(swap, &mut self.refill).after);
        self.lands = self.now + 2 * STEP;
        self.steps = [(self.now + STEP, swapped), (self.lands, cleared)].into();
        self.moves += 1;
    }

    fn play(&mut self, seconds: u64) -> RunResult {
        let options = Options {
            time_limit: ms(1000 * seconds),
            samples: Some(2),
            frame_period: ms(50),
            ..Options::default()
        };
        let mut player = Match3Player::new(Policy::Planner(Goal::Survive), None);
        let ending = simulated::play(self, &mut player, &options);
        assert!(self.presses.iter().all(|&(_, is_on_a_gem)| is_on_a_gem), "{:?}", self.presses);
        ending
    }
}

impl Application for Discs {
    fn advance_to(&mut self, time: Duration) {
        self.now = time;
        self.steps.retain(|&(until, _)| time < until);
    }

    fn pointer(&mut self, event: PointerEvent) {
        let listens = self.moves == 0 || self.now >= self.lands + self.deaf_for;
        match event {
            PointerEvent::Move(point) => self.pointer = Cell::under(point, self.grid),
            PointerEvent::Press => {
                let is_gem = self.pointer.is_some_and(|cell| self.board[cell].class().is_some());
                self.presses.push((self.now, is_gem && self.steps.is_empty()));
                self.pressed = self.pointer.filter(|_| listens);
            }
            PointerEvent::Release => match self.pressed.take().zip(self.pointer) {
                Some((trigger, target)) if trigger != target && self.takes_drags => {
                    assert!(self.board[target].class().is_some());
                    self.swap(Swap { trigger, target });
                }
                // Any other press is a click.
                Some((target, _)) => match self.selected.take() {
                    Some(trigger) if trigger.distance(target) <= 1 => {
                        self.swap(Swap { trigger, target })
                    }
                    _ => self.selected = Some(target),
                },
                None => {}
            },
        }
    }

    fn frame(&mut self, _: Option<Rect>) -> Frame {
        let shown = self.steps.front().map_or(self.board, |&(_, board)| board);
        self.drawn.take_if(|(board, _)| *board != shown);
        let mut frame = self.drawn.get_or_insert_with(|| (shown, picture(&shown).0)).1.clone();
        if self.now >= self.dims_at {
            let dim = |pixel: &mut Rgba<u8>| pixel.0 = pixel.0.map(|level| level / 2);
            frame.image.pixels_mut().for_each(dim);
        }
        frame
    }

    fn is_over(&self) -> bool {
        false
    }
}

#[test]
fn a_board_with_holes_and_a_strange_piece_is_played_with_no_refusal() {
    let mut game = Discs::new(9, 7, 5);
    for (x, y, piece) in [(4, 3, Piece::Hole), (0, 0, Piece::Hole), (6, 4, Piece::Unknown)] {
        game.board[Cell { x, y }] = piece;
    }
    let tally = game.play(15).progress.tally;
    assert!(game.moves >= 14 && game.moves - tally.moves <= 1 && tally.refused == 0, "{tally:?}");
}

#[test]
fn a_game_that_takes_only_clicks_costs_two_drags() {
    let mut game = Discs { takes_drags: false, ..Discs::new(8, 8, 6) };
    let ending = game.play(20);
    assert!(ending.notices.contains(&Notice::OnlyClicks), "{:?}", ending.notices);
    assert!(game.moves >= 12 && ending.progress.tally.refused == 2, "{:?}", ending.progress);
}

#[test]
fn a_refused_swap_is_not_made_again() {
    let mut game = Discs { forbids_a_swap: true, ..Discs::new(7, 7, 5) };
    let tally = game.play(9).progress.tally;
    assert!(
        game.moves > FORBIDDEN_MOVE && (game.tries_of_forbidden, tally.refused) == (1, 1),
        "{tally:?}"
    );
}

#[test]
fn a_game_that_is_deaf_after_each_move_is_given_longer() {
    let mut game = Discs { deaf_for: ms(380), ..Discs::new(7, 7, 5) };
    let tally = game.play(30).progress.tally;
    assert!(tally.moves >= 20 && tally.refused <= 3, "{tally:?}");
}

#[test]
fn a_board_that_dims_behind_a_dialog_is_not_taken_for_a_new_one() {
    let mut game = Discs { dims_at: ms(3000), ..Discs::new(7, 7, 5) };
    let ending = game.play(20);
    assert!(game.moves >= 2 && game.presses.iter().all(|&(time, _)| time < ms(3100)));
    assert!(ending.notices.iter().any(|notice| matches!(notice, Notice::Obstacle(_))));
    assert_eq!(ending.stop, Stop::BoardLost);
}

#[test]
fn a_board_that_runs_out_of_swaps_is_the_end_of_the_game() {
    let dead = Board::from_fn(7, 7, |Cell { x, y }| Piece::Gem(((x + 2 * y) % 5) as u8));
    let mut game = Discs { next_board: Some(dead), ..Discs::new(7, 7, 5) };
    let ending = game.play(20);
    assert_eq!((ending.stop, ending.progress.tally.moves), (Stop::GameOver, 1));
}

#[test]
fn a_board_that_is_dim_from_the_start_is_not_pressed() {
    let mut game = Discs { dims_at: Duration::ZERO, ..Discs::new(7, 7, 5) };
    let ending = game.play(3);
    assert!(game.presses.is_empty() && ending.notices.contains(&Notice::Obstacle(DIM.into())));
}

#[test]
#[ignore = "needs ../shared"]
fn no_real_game_in_play_is_taken_for_a_dim_one() {
    for path in crate::files::pictures_in("../shared/match3".as_ref()).unwrap() {
        let frame = Frame::whole(crate::files::open_picture(&path).unwrap());
        assert!(!is_dim(&reader::find(&frame)[0], &frame), "{}", path.display());
    }
}
