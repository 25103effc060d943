//! The tracker against the model, through a reader that misses gems but draws no pixels.

mod speed;

use std::collections::BTreeSet;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::*;
use crate::blitz::examples::{BOARD, swap};
use crate::blitz::game::{Flag, Game, LATE_ROUND, State};
use crate::blitz::policy::PolicyTurn;
use crate::blitz::reader::{Reading, Sighting};
use crate::blitz::{CellSet, Ending, Goal, Timings, policies};

const FRAME: u32 = 3;
const LATENCY: u32 = 5;
const INTERVAL: u32 = 20;

/// What a reader would report, less the gems that `hidden` picks.
fn observation(state: &State, mut hidden: impl FnMut(Cell) -> bool) -> Observation {
    let field = &state.field;
    let mut columns: [arrayvec::ArrayVec<Sighting, _>; 8] = Default::default();
    for cell in field[Flag::Present] - field.doomed() {
        let spot = field.spot(cell);
        if spot.y > -0.4 && (spot.x - cell.x() as f32).abs() < 0.1 && !hidden(cell) {
            columns[cell.x()].push(Sighting { piece: state.piece(cell), y: spot.y });
        }
    }
    columns.iter_mut().for_each(|column| column.sort_by(|a, b| a.y.total_cmp(&b.y)));
    let (board, is_ablaze) = (Board::filled(Piece::Moving), state.speed.is_blazing());
    Observation::new(Reading { board, settled: false, is_ablaze }, columns)
}

/// A game and a tracker that watches it.
struct Table {
    game: Game,
    tracker: Tracker,
    luck: Pcg32,
    hidden_share: f64,
    /// The multiplier gems that some frame has shown.
    shown_multipliers: BTreeSet<u32>,
}

impl Table {
    fn new(game: Game, hidden_share: f64) -> Self {
        let (tracker, luck) = (Tracker::new(Behaviour::blitz()), Pcg32::seed_from_u64(1));
        let shown_multipliers = BTreeSet::new();
        let mut table = Self { game, tracker, luck, hidden_share, shown_multipliers };
        table.watch(2 * FRAME);
        table
    }

    fn on_the_board() -> Self {
        Self::new(Game::from_board(&BOARD.parse().unwrap(), 1, Timings::default()), 0.0)
    }

    fn now(&self) -> u32 {
        self.game.state().now
    }

    fn watch(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.game.tick();
            if self.now().is_multiple_of(FRAME) {
                let field = &self.game.state().field;
                let seen = observation(self.game.state(), |cell| {
                    let is_hidden = self.luck.random_bool(self.hidden_share);
                    if !is_hidden && field[cell].piece.is_multiplier() {
                        self.shown_multipliers.insert(field[cell].id);
                    }
                    is_hidden
                });
                self.tracker.observe(&seen, self.now());
            }
        }
    }

    /// Plays `settle` from the tracker's belief, with the game `lag` ticks slower than announced.
    /// Returns the drags that the game turned away.
    fn play(&mut self, ticks: u32, lag: u32) -> u32 {
        let mut policy = policies::named("settle", &Behaviour::blitz(), Goal::Score).unwrap();
        let (end, mut turned_away) = (self.now() + ticks, 0);
        while self.now() < end {
            self.watch(FRAME - self.now() % FRAME);
            let lands = self.now() + LATENCY;
            let Some(mut planning_input) = self.tracker.planning_input(lands) else { continue };
            planning_input.view.advance(planning_input.latency);
            let turn = PolicyTurn {
                banned_swaps: &planning_input.banned,
                banned_cells: planning_input.unseen,
                ..PolicyTurn::default()
            };
            let Some(swap) = policy.choose(&planning_input.view, &turn) else { continue };
            let swap = self.tracker.drag(swap, lands);
            self.watch(LATENCY + lag);
            turned_away += u32::from(!self.game.swap(swap));
            self.watch(INTERVAL - LATENCY);
        }
        turned_away
    }

    /// The cells whose gems are at rest and believed to be something else.
    fn misbelieved(&self) -> CellSet {
        let (truth, belief) = (self.game.state(), &self.tracker.belief);
        CellSet::from_fn(|cell| truth.piece(cell) != belief.piece(cell)) & truth.field.settled()
    }
}

#[test]
fn it_keeps_up_with_fast_play_although_a_fifth_of_the_gems_are_hidden() {
    for seed in 0..3 {
        let mut table = Table::new(Game::new(seed, Timings::default()), 0.2);
        let turned_away = table.play(4000, 0);
        table.watch(1200);
        let (truth, verdicts) = (table.game.state(), table.tracker.verdicts());
        let stood = truth.swaps_stood;
        assert!(stood > 60, "only {stood} swaps");
        assert!((turned_away + truth.swaps_bounced) * 10 < stood);
        assert!(verdicts.accepted.abs_diff(stood) <= 3, "{verdicts:?} for {stood}");
        // A blast may take a multiplier gem before any frame has shown it.
        let never_shown = truth.spawns.seen - table.shown_multipliers.len() as u32;
        let knowable = truth.multiplier - never_shown..=truth.multiplier;
        assert!(knowable.contains(&table.tracker.belief.multiplier), "seed {seed}");
        assert_eq!(table.misbelieved(), CellSet::EMPTY);
    }
}

#[test]
fn it_learns_a_timing_that_is_out_and_leaves_the_right_ones() {
    let given = Timings::BLITZ;
    for real in [
        given,
        Timings { swap: 24, ..given },
        Timings { shrink: 30, ..given },
        Timings { gravity: 0.85 * given.gravity, ..given },
    ] {
        let mut table = Table::new(Game::new(2, real), 0.02);
        table.play(4000, 0);
        let learned = table.tracker.belief.timings;
        assert!(learned.swap.abs_diff(real.swap) <= 1, "{learned:?} for {real:?}");
        assert!(learned.shrink.abs_diff(real.shrink) <= 2, "{learned:?} for {real:?}");
        assert!((learned.gravity / real.gravity - 1.0).abs() < 0.05, "{learned:?} for {real:?}");
    }
}

#[test]
fn it_learns_how_late_the_game_answers() {
    let mut table = Table::new(Game::new(4, Timings::default()), 0.0);
    table.play(1500, 12);
    assert!(table.tracker.lag.ticks().abs_diff(12) <= 2, "{:?}", table.tracker.lag);
}

#[test]
fn it_recovers_from_swaps_that_it_was_not_told_of() {
    let mut table = Table::on_the_board();
    assert!(table.game.swap(swap((3, 0), (2, 0))));
    table.watch(10);
    assert!(table.game.swap(swap((1, 7), (2, 7))));
    table.watch(400);
    assert_eq!(table.tracker.belief.board(), table.game.state().board());
}

#[test]
fn it_joins_in_mid_game_and_reads_the_multiplier_off_a_gem() {
    let mut game =
        Game::from_board(&BOARD.replacen('W', "Wx", 1).parse().unwrap(), 1, Timings::default());
    game.swap(swap((1, 7), (2, 7)));
    (0..65).for_each(|_| game.tick());
    let mut tracker = Tracker::new(Behaviour::blitz());
    for now in 0..40 {
        game.tick();
        let mut state = game.state().clone();
        state.multiplier = 5;
        tracker.observe(&observation(&state, |_| false), now);
    }
    assert_eq!(tracker.belief.multiplier, 5);
    assert_eq!(tracker.belief.field.colours(), game.view().field.colours());
}

#[test]
fn it_knows_of_a_flame_that_it_cannot_see() {
    let board = BOARD.replace("G B P W O Y R G", "G B R W O Y R G").parse().unwrap();
    let mut game = Game::from_board(&board, 1, Timings::default());
    let (mut tracker, made) = (Tracker::new(Behaviour::blitz()), Cell::at(2, 0));
    (0..3).for_each(|now| tracker.observe(&observation(game.state(), |_| false), now));
    assert!(game.swap(tracker.drag(swap((2, 1), (2, 0)), 2)));
    for now in 3..50 {
        game.tick();
        tracker.observe(&observation(game.state(), |cell| cell == made), now);
    }
    assert_eq!(tracker.belief.piece(made).to_string(), "Rf");
    assert!(tracker.planning_input(55).unwrap().unseen.contains(made));
}

#[test]
fn a_swap_with_no_effect_is_refused_and_banned_until_its_gems_change() {
    let mut table = Table::on_the_board();
    let ignored = table.tracker.drag(swap((3, 0), (2, 0)), table.now() + LATENCY);
    table.watch(100);
    assert_eq!(table.tracker.verdicts(), Verdicts { accepted: 0, refused: 1, refused_in_a_row: 1 });
    assert_eq!(table.tracker.belief.board(), table.game.state().board());
    assert_eq!(
        table.tracker.planning_input(table.now()).unwrap().banned,
        [ignored, ignored.reversed()]
    );

    assert!(table.game.swap(ignored));
    table.watch(300);
    assert_eq!(table.tracker.planning_input(table.now()).unwrap().banned, []);
}

#[test]
fn no_drag_starts_beside_the_gem_that_a_refused_one_left_selected() {
    let mut table = Table::on_the_board();
    table.tracker.drag(swap((3, 0), (2, 0)), table.now() + LATENCY);
    table.watch(INTERVAL);
    let next = swap((3, 1), (4, 1));
    assert_eq!(table.tracker.drag(next, table.now() + LATENCY), next.reversed());
}

#[test]
fn where_lines_do_not_wait_it_stakes_nothing_on_a_falling_gem() {
    let mut table = Table::new(Game::new(5, Timings::default()), 0.05);
    table.tracker.restart(Behaviour { lines_wait: false, ..Behaviour::blitz() });
    let turned_away = table.play(3000, 4);
    let truth = table.game.state();
    assert!(truth.swaps_stood > 25, "only {} swaps", truth.swaps_stood);
    assert!(turned_away + truth.swaps_bounced <= 1);
}

#[test]
fn the_backdrop_says_when_the_game_is_blazing() {
    let (mut blaze, mut belief) = (Blaze::default(), Table::on_the_board().game.view());
    belief.set_blazing(true);
    let mut believes_at = |now, is_orange| {
        blaze.update(&mut belief, is_orange, now);
        belief.speed.is_blazing()
    };
    assert!(!believes_at(1, false));
    assert!(believes_at(2, true) && believes_at(302, true));
    assert!(!believes_at(304, false));
}

#[test]
fn a_blaze_whose_backdrop_fades_early_is_believed_to_its_end() {
    let timings = Timings { blaze_fade: 58, ..Timings::default() };
    let (mut blaze, mut belief) =
        (Blaze::default(), View::from_board(&BOARD.parse().unwrap(), timings));
    blaze.update(&mut belief, false, 0);
    let is_blazing = |now| {
        belief.tick();
        blaze.update(&mut belief, now < 100, now);
        belief.speed.is_blazing()
    };
    assert_eq!((1..300).map(is_blazing).filter(|&it| it).count(), 100 + 58 - 1);
}

#[test]
fn a_press_that_comes_late_is_no_lag_of_the_game() {
    let mut table = Table::on_the_board();
    let (lands, late) = (table.now() + LATENCY, 9);
    let swap = table.tracker.drag(swap((3, 0), (2, 0)), lands);
    table.tracker.retime(lands + late);
    table.watch(LATENCY + late);
    assert!(table.game.swap(swap));
    table.watch(100);
    assert_eq!((table.tracker.verdicts().accepted, table.tracker.lag.ticks()), (1, 0));
}

#[test]
fn the_round_and_the_bank_count_only_while_the_clock_can_be_read() {
    let mut table = Table::on_the_board();
    table.tracker = Tracker::new(Behaviour { ending: Ending::Rounds, ..Behaviour::blitz() });
    table.watch(FRAME);
    table.tracker.see_clock(30);
    table.tracker.see_rounds(Some(2), Some(60));
    for (ticks, believed) in [(100, (2, 60)), (300, (LATE_ROUND, 0))] {
        table.watch(ticks);
        let belief = &table.tracker.belief;
        assert_eq!((belief.multiplier, belief.rounds.unwrap().bank), believed);
    }
}

#[test]
fn the_believed_clock_never_runs_out() {
    let (mut tempo, mut belief) = (Tempo::default(), Table::on_the_board().game.view());
    for now in 0..2 * Timings::BLITZ.game {
        belief.tick();
        tempo.tick(&mut belief, &Behaviour::blitz(), now);
        assert!(belief.clock > 0);
    }
}

#[test]
fn gems_that_are_misread_as_hanging_do_not_freeze_the_belief_for_good() {
    let Table { game, mut tracker, .. } = Table::on_the_board();
    let mut seen = observation(game.state(), |_| false);
    seen.columns.iter_mut().for_each(|column| column[1].y -= 0.15);
    let mut is_frozen_after = |ticks: std::ops::Range<u32>| {
        ticks.for_each(|now| tracker.observe(&seen, now));
        tracker.belief.is_frozen()
    };
    assert!(is_frozen_after(10..100) && !is_frozen_after(100..800));
}

#[test]
fn the_last_swap_on_the_board_is_tried_again_if_others_have_worked_since_it_failed() {
    let mut table = Table::on_the_board();
    let board = table.game.state().board();
    for swap in board.legal_swaps() {
        table.tracker.drag(swap, table.now() + LATENCY);
        table.watch(100);
    }
    assert!(table.tracker.has_tried_everything());
    table.tracker.attempts.verdicts.refused_in_a_row = 0;
    table.watch(FRAME);
    assert_eq!(table.tracker.attempts.banned(&board), []);
}

#[test]
fn a_slow_game_is_not_at_rest_while_its_first_gem_goes() {
    let Table { game, .. } = Table::on_the_board();
    let mut tracker = Tracker::new(Behaviour::default());
    (0..20).for_each(|now| tracker.observe(&observation(game.state(), |_| false), now));
    assert!(tracker.planning_input(25).is_some());
    tracker.observe(&observation(game.state(), |cell| cell == Cell::at(0, 0)), 20);
    assert!(tracker.planning_input(25).is_none());
}

#[test]
fn a_game_with_levels_is_not_at_rest_under_a_banner_or_as_a_level_starts() {
    let behaviour = Behaviour { level_change_ms: 5000, ..Behaviour::default() };
    let (mut rest, mut dwell) = (Rest::new(&behaviour), DwellTimes::new());
    let mut seen = observation(Table::on_the_board().game.state(), |_| false);
    rest.note_drag();
    let mut has_come_after = |ticks: std::ops::Range<Ticks>, odd_gems| {
        seen.odd_gems = odd_gems;
        for now in ticks {
            dwell.update(&seen, now);
            rest.update(&seen, now);
        }
        rest.has_come(&dwell)
    };
    assert!(has_come_after(0..20, 2) && !has_come_after(20..100, 3));
    assert!(has_come_after(100..220, 3), "gems that stay odd are under no banner");
    assert!(!has_come_after(400..500, 0) && has_come_after(500..530, 0));
}

#[test]
fn where_a_release_selects_an_ignored_drag_is_repeated_once_the_same_way_round() {
    let mut table = Table::on_the_board();
    table.tracker.restart(Behaviour { selects_on_release: true, ..Behaviour::default() });
    table.watch(INTERVAL);
    let ignored = swap((3, 0), (2, 0));
    for to_repeat in [Some(ignored), None] {
        assert_eq!(table.tracker.drag(ignored, table.now() + LATENCY), ignored);
        table.watch(100);
        assert_eq!(table.tracker.drag_to_repeat(), to_repeat);
    }
}

#[test]
fn a_hypercube_whose_gems_go_only_after_a_second_has_made_a_move() {
    let board: Board = BOARD.replacen('R', "H", 1).parse().unwrap();
    let game = Game::from_board(&board, 1, Timings::default());
    let mut tracker = Tracker::new(Behaviour::default());
    tracker.observe(&observation(game.state(), |_| false), 0);
    tracker.attempts.lead = 10;
    tracker.drag(swap((0, 0), (0, 1)), 0);
    for now in 1..130 {
        let is_taken = |cell: Cell| now > 120 && board[cell] == board[Cell::at(0, 1)];
        tracker.observe(&observation(game.state(), is_taken), now);
    }
    assert_eq!(tracker.verdicts(), Verdicts { accepted: 1, ..Verdicts::default() });
}
