//! Follows a person's play from one board at rest to the next.

use std::time::Duration;

use super::shortlist::Shortlist;
use crate::blitz::planner::{self, Ranked, SHORTLIST};
use crate::blitz::reader::Reading;
use crate::blitz::{Behaviour, Board, Cell, CellSet, Goal, Piece, Ruleset};
use crate::driver::Judgement;

/// How long a board must stay the same to be at rest: as a rule, and if it is partly hidden or
/// hardly differs from the last.
const REST: Duration = Duration::from_millis(60);
const DOUBTFUL_REST: Duration = Duration::from_millis(400);
const MOST_HIDDEN: u32 = 4;
/// So many cells may change under a pointer or a selection, with no move made.
const FLICKERING: u32 = 2;
/// A frame in which more have changed no longer shows which swap began it.
const MOST_DISTURBED: u32 = 8;

#[derive(Default)]
pub struct Coach {
    /// The latest board, and since when it has been so.
    shown: Option<(Board, Duration)>,
    rested: Option<Rested>,
}

/// The last board at rest.
struct Rested {
    ranking: Vec<Ranked>,
    shortlist: Shortlist,
    /// The fewest cells that have been seen to change and hold one of its swaps.
    disturbed: Option<CellSet>,
}

impl Coach {
    /// Takes in a frame, and judges the person's swap if that has now played out.
    pub fn follow(
        &mut self,
        reading: &Reading,
        now: Duration,
        behaviour: &Behaviour,
        goal: Goal,
    ) -> Option<Judgement> {
        let board = Board::from_fn(|cell| match reading.board[cell] {
            Piece::Moving => Piece::Unknown,
            piece => piece,
        });
        self.shown.take_if(|(shown, _)| *shown != board);
        let (_, since) = *self.shown.get_or_insert((board, now));
        let last = self.rested.as_mut().map(|rested| rested.watch(&board));
        let is_news = last.is_none_or(|last| {
            changes(last, &board).len() > FLICKERING || !hidden(last).is_empty()
        });
        let is_plain = is_news && reading.settled && hidden(&board).is_empty();
        let is_at_rest = now >= since + if is_plain { REST } else { DOUBTFUL_REST }
            && hidden(&board).len() <= MOST_HIDDEN
            && board.cells_where(|piece| piece == Piece::Empty).is_empty()
            && !board.has_line();
        if !is_at_rest || self.rested.as_ref().is_some_and(|rested| rested.stands_for(&board)) {
            return None;
        }
        self.rested
            .replace(Rested::new(board, behaviour, goal))?
            .judge(&board, &behaviour.ruleset())
    }

    /// The best swaps, while the board on which they were ranked is still there.
    pub fn hint(&self) -> Option<&Shortlist> {
        let ((shown, _), Rested { shortlist, .. }) =
            self.shown.as_ref().zip(self.rested.as_ref())?;
        (changes(&shortlist.board, shown).len() <= FLICKERING).then_some(shortlist)
    }
}

impl Rested {
    fn new(board: Board, behaviour: &Behaviour, goal: Goal) -> Self {
        let (ranking, rules) = (board.ranked_under(behaviour, goal), &behaviour.ruleset());
        let swaps: Vec<_> = ranking.iter().take(SHORTLIST).map(|ranked| ranked.swap).collect();
        let risked = swaps.first().filter(|_| goal == Goal::Survive);
        let risk = risked.map(|&best| planner::chance_of_a_dead_board(rules, &board, best));
        Self { ranking, shortlist: Shortlist { board, swaps, risk }, disturbed: None }
    }

    /// Notes where `shown` differs from this board, which it returns.
    fn watch(&mut self, shown: &Board) -> &Board {
        let changed = changes(&self.shortlist.board, shown);
        let fewest = self.disturbed.map_or(MOST_DISTURBED, CellSet::len);
        if changed.is_empty() {
            self.disturbed = None;
        } else if changed.len() <= fewest && self.swaps_within(changed).next().is_some() {
            self.disturbed = Some(changed);
        }
        &self.shortlist.board
    }

    /// Whether a board is this one, but for what the hint's own outline might do to its reading.
    fn stands_for(&self, shown: &Board) -> bool {
        let Shortlist { board, swaps, .. } = &self.shortlist;
        let outlined = swaps.first().map_or(CellSet::EMPTY, |best| best.cell_set().and_around());
        Cell::all().all(|cell| {
            let is_alike = shown[cell] == Piece::Unknown
                || board[cell].colour().is_some_and(|colour| shown[cell].colour() == Some(colour));
            shown[cell] == board[cell] || is_alike && outlined.contains(cell)
        })
    }

    fn swaps_within(&self, cells: CellSet) -> impl Iterator<Item = &Ranked> {
        self.ranking.iter().filter(move |ranked| (ranked.swap.cell_set() - cells).is_empty())
    }

    /// Of the swaps in the disturbed cells, the one whose outcome is most like the `next` board.
    fn judge(&self, next: &Board, rules: &Ruleset) -> Option<Judgement> {
        let board = &self.shortlist.board;
        let misfit = |ranked: &&Ranked| {
            board.resolve_under(rules, ranked.swap).map(|it| changes(&it.after, next).len())
        };
        let has_moved = (changes(board, next) - hidden(next)).len() > FLICKERING;
        let made = self.swaps_within(self.disturbed.filter(|_| has_moved)?).min_by_key(misfit)?;
        let best = self.ranking.first()?;
        Some(Judgement {
            made: planner::dragged(board, made.swap),
            best: planner::dragged(board, best.swap),
            reason: planner::reason(rules, board, best.swap),
            points_lost: best.value.abs_diff(made.value),
        })
    }
}

fn hidden(board: &Board) -> CellSet {
    board.cells_where(|piece| piece == Piece::Unknown)
}

/// The cells that held a piece, and no longer show its colour.
fn changes(old: &Board, new: &Board) -> CellSet {
    CellSet::from_fn(|cell: Cell| {
        old[cell].is_swappable()
            && (!new[cell].is_swappable() || old[cell].colour() != new[cell].colour())
    })
}
