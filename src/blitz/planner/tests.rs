use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::*;
use crate::blitz::calibration::Calibration;
use crate::blitz::examples::swap;
use crate::blitz::game::{Game, LATE_ROUND};
use crate::blitz::policy::{SimTiming, Simulation, UntimedGame};
use crate::blitz::rules::Tag;
use crate::blitz::train::planner::Tuner;
use crate::blitz::{Board, Bonus, Cell, CellSet, Colour, Piece, Ruleset, Timings, policies};

const TIMING: SimTiming = SimTiming { interval: 20, latency: 5, samples: 0 };

/// A board with no swap of its own, and these rows in place of its last ones.
fn board(last_rows: &[&str]) -> Board {
    let letters = ["R", "O", "Y", "G", "B", "P", "W"];
    let row = |y: usize| (0..8).map(|x| letters[(x + 3 * y) % 7]).collect::<Vec<_>>().join(" ");
    let rows = (0..8 - last_rows.len()).map(row).chain(last_rows.iter().map(|&row| row.into()));
    rows.collect::<Vec<_>>().join("\n").parse().unwrap()
}

fn planner(behaviour: Behaviour) -> Planner<'static> {
    Planner::new(Weights::built_in(&behaviour), behaviour)
}

fn blitz_weights() -> &'static Weights {
    Weights::built_in(&Behaviour::blitz())
}

fn game(seed: u64, seconds: u32) -> Game {
    Game::new(seed, Timings { game: 100 * seconds, ..Timings::default() })
}

/// The score and the swaps made and refused in some whole games.
fn totals(games: u64, pace: SimTiming, policy: impl Fn() -> Box<dyn Policy>) -> (u64, u32, u32) {
    (0..games).fold((0, 0, 0), |(score, made, refused), seed| {
        let played = Simulation::new(game(seed, 60), pace).play(&mut *policy());
        let state = played.game().state();
        (score + state.score, made + state.swaps_stood, refused + played.refused())
    })
}

#[test]
fn the_planner_far_outscores_the_best_baseline_at_any_pace_and_is_rarely_refused() {
    for interval in [5, 20, 50] {
        let [(ours, made, refused), (theirs, ..)] = ["planner", "settle"].map(|name| {
            totals(4, SimTiming { interval, ..TIMING }, || {
                policies::named(name, &Behaviour::blitz(), Goal::Score).unwrap()
            })
        });
        assert!(2 * ours > 3 * theirs, "{ours} against {theirs} at {interval}");
        assert!(50 * refused < made, "{refused} of {made} refused at {interval}");
    }
}

/// The planner, given a latency that is off by up to two ticks, and some cells that it cannot see.
struct Misinformed(Planner<'static>, Pcg64Mcg);

impl Policy for Misinformed {
    fn choose(&mut self, view: &View, turn: &PolicyTurn) -> Option<Swap> {
        let banned_cells = CellSet::from_fn(|_| self.1.random_ratio(1, 20));
        let latency = turn.latency + self.1.random_range(0..=4) - 2;
        let swap = self.0.choose(view, &PolicyTurn { latency, doubt: 2, banned_cells, ..*turn });
        swap.inspect(|swap| assert!(!swap.cell_set().meets(banned_cells)))
    }

    fn patience(&self) -> u32 {
        3
    }
}

#[test]
fn doubt_covers_a_latency_that_is_not_known_exactly() {
    let misinformed = || Misinformed(planner(Behaviour::blitz()), Pcg64Mcg::seed_from_u64(0));
    let (score, made, refused) = totals(4, TIMING, || Box::new(misinformed()));
    assert!(score > 4 * 1_500_000, "{score}");
    assert!(50 * refused < made, "{refused} of {made} refused");
}

#[test]
fn without_a_spawner_no_swap_is_turned_down() {
    for bonus in [Bonus::None, Bonus::TimeGems] {
        let behaviour = Behaviour { bonus, spawner: false, ..Behaviour::blitz() };
        let mut planner = planner(behaviour);
        let mut simulation = Simulation::new(game(1, 30), TIMING);
        while let Some((view, turn)) = simulation.turn() {
            let has_a_swap = Choices::new(&view, &turn, &behaviour).is_ok();
            assert_eq!(planner.choose(&view, &turn).is_some(), has_a_swap);
            simulation.ask(&mut planner);
        }
        assert!(simulation.game().state().spawns.seen > 0);
    }
}

#[test]
fn a_time_gem_comes_before_a_flame_whatever_the_clock_says() {
    let board = board(&["R O G G B P W O", "G G Y W G B Bt Y", "W R G O Y W P B"]);
    assert!(board.resolve(swap((2, 5), (2, 6))).is_some());
    for (swaps_during_falls, game) in [(true, 6000), (true, 50), (false, 6000)] {
        let behaviour =
            Behaviour { bonus: Bonus::TimeGems, swaps_during_falls, ..Behaviour::default() };
        let view = View::from_board(&board, Timings { game, ..Timings::default() });
        let chosen = planner(behaviour).choose(&view, &PolicyTurn::default()).unwrap();
        let after = board.resolve(chosen).unwrap().after;
        assert!(!after.to_string().contains("Bt"), "{chosen:?} leaves {after:?}");
    }
}

#[test]
fn a_game_that_takes_no_swaps_during_falls_gets_none() {
    let mut planner = planner(Behaviour::default());
    let mut simulation = Simulation::new(game(2, 20), TIMING);
    while let Some((view, turn)) = simulation.turn() {
        let at_rest = view.is_still() && turn.in_flight.is_empty();
        assert_eq!(planner.choose(&view, &turn).is_some(), at_rest);
        simulation.ask(&mut planner);
    }
    assert_eq!(simulation.refused(), 0);
}

#[test]
fn a_swap_may_hold_up_gems_that_were_about_to_drop_only_where_the_edition_says() {
    let board =
        board(&["B O Y G B P W R", "B G O P W R O Y", "Y B R O Y G B P", "W W G W P Y R O"]);
    let mut game = Game::from_board(&board, 0, Timings::default());
    assert!(game.swap(swap((3, 7), (2, 7))));
    (0..45).for_each(|_| game.tick());
    let holding = swap((0, 6), (1, 6));
    let offered = |swaps_hold_gems| {
        let behaviour = Behaviour { swaps_hold_gems, ..Behaviour::blitz() };
        let choices = Choices::new(&game.view(), &PolicyTurn::default(), &behaviour);
        choices.is_ok_and(|choices| {
            choices.extractor.forecast.candidates.iter().any(|c| c.swap == holding)
        })
    };
    assert_eq!([true, false].map(offered), [true, false]);
    assert!(game.swap(holding));
    (0..40).for_each(|_| game.tick());
    assert_eq!((game.state().swaps_stood, game.state().swaps_bounced), (2, 0));
}

/// A board with this last row, whose sixth gem lands in about 20 ticks.
fn landing(last_row: &str) -> View {
    let mut view = View::from_board(&board(&[last_row]), Timings::default());
    view.reposition(Cell::at(5, 7), 6.6);
    view
}

#[test]
fn a_line_that_is_about_to_score_may_be_caught_only_where_the_edition_says() {
    let (mut view, catching) = (landing("O Y G R R R B W"), swap((3, 7), (4, 7)));
    let intercepts = |with_holds| {
        let forecast = Forecast::new(&view, &PolicyTurn::default(), with_holds).ok().unwrap();
        forecast.candidates.iter().any(|it| it.swap == catching && it.intercepts)
    };
    assert_eq!([true, false].map(intercepts), [true, false]);
    assert!(view.swap(catching));
    view.advance(29);
    assert_eq!(view.score, 0);
    view.tick();
    assert_eq!((view.swaps_stood, view.score), (1, 250));
}

#[test]
fn the_next_opening_is_the_first_tick_in_which_the_swap_is_offered() {
    let (mut view, turn) =
        (landing("O Y R R G R B W"), PolicyTurn { latency: 5, ..Default::default() });
    let is_offered = |view: &View| {
        let forecast = Forecast::new(view, &turn, true).ok().unwrap();
        forecast.candidates.iter().any(|it| it.swap == swap((4, 7), (5, 7)))
    };
    view.advance(planner(Behaviour::blitz()).next_opening(&view, &turn).unwrap() - 1);
    assert!(!is_offered(&view));
    view.tick();
    assert!(is_offered(&view));
}

#[test]
fn a_preview_stops_the_clock_in_a_freeze_and_counts_what_follows() {
    let preview = |last_row| {
        let mut view = View::from_board(&board(&[last_row]), Timings::default());
        assert!(view.swap(swap((3, 7), (2, 7))));
        preview::Preview::of(&mut view, 20, true)
    };
    let line = preview("R R G R B P W O");
    assert_eq!((line.turn_in, line.points, line.best_tally), (20, 250, 3));
    // The swap slides, and its line shrinks, until the row above drops.
    assert_eq!(line.settled, [62, 61, 61, 40]);
    assert!(line.still_in > 80);
    let hypercube = preview("R R G H B P W O");
    assert!(hypercube.turn_in <= 1 && hypercube.points > 2000);
}

#[test]
fn a_gem_that_waits_to_become_a_hypercube_is_not_swapped_as_one() {
    let mut view = View::from_board(&board(&["O Y G W W W W W"]), Timings::default());
    view.reposition(Cell::at(7, 7), 6.6);
    let turn = PolicyTurn { latency: 5, interval: 20, ..PolicyTurn::default() };
    let forecast = forecast::Forecast::new(&view, &turn, false).ok().unwrap();
    let hypercubes = forecast.position.tagged(Tag::Hypercube);
    assert_eq!(hypercubes.len(), 1);
    assert!(forecast.candidates.iter().all(|it| !it.swap.cell_set().meets(hypercubes)));
}

#[test]
fn unknown_and_foreign_pieces_are_never_dragged() {
    for seed in 0..40 {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let whole = game(seed, 60).state().board();
        let odd = [Piece::Unknown, Piece::Other, Piece::Moving];
        let board =
            Board::from_fn(|cell| odd.get(rng.random_range(0..16)).copied().unwrap_or(whole[cell]));
        let turn = PolicyTurn { samples: 2, interval: 20, ..PolicyTurn::default() };
        for behaviour in [Behaviour::blitz(), Behaviour::default()] {
            let chosen =
                planner(behaviour).choose(&View::from_board(&board, Timings::default()), &turn);
            assert_eq!(
                chosen.and_then(|swap| board.resolve(swap)).is_some(),
                board.legal_swaps().count() > 0
            );
        }
    }
}

#[test]
fn games_and_weights_are_the_same_on_any_number_of_threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let simulation = Simulation::new(game(3, 2), SimTiming { samples: 16, ..TIMING });
            let mut tuner = Tuner::new(Behaviour::blitz(), None, 5);
            tuner.round(4, 1.0);
            (
                simulation.play(&mut planner(Behaviour::blitz())).game().state().board(),
                tuner.weights().clone(),
            )
        })
    };
    let (one, three) = (on(1), on(3));
    assert!(one == three);
    assert!(one.1 != *Tuner::new(Behaviour::blitz(), None, 5).weights());
}

#[test]
fn weights_survive_their_file_and_a_bad_file_is_named() {
    let text = blitz_weights().to_string();
    assert!(text.parse::<Weights>().unwrap() == *blitz_weights());
    let faults = [
        ("version = 3", "version = 9", "version 9"),
        ("\nhaste = [", "\nhaste = [nan, ", "`policy.haste` must"),
        ("\nhaste = [", "\nhurry = [", "`policy.haste` is missing"),
        ("\nhaste = [", "\nhurry = []\nhaste = [", "`policy.hurry`"),
    ];
    for (old, new, named) in faults {
        let error = text.replacen(old, new, 1).parse::<Weights>().unwrap_err().to_string();
        assert!(error.contains(named), "{error}");
    }
}

#[test]
fn each_idea_takes_something_out() {
    for (idea, weights) in blitz_weights().ablations() {
        assert!(weights != *blitz_weights(), "{idea}");
    }
}

#[test]
fn the_ranking_puts_a_line_of_five_first_and_lists_each_swap_once() {
    let board = board(&["G B R W O Y R P", "R R Y R R B B O"]);
    let ranking = board.ranked_swaps();
    assert_eq!(ranking[0].swap, swap((2, 6), (2, 7)));
    assert_eq!(ranking.len(), board.legal_swaps().count());
    assert!(ranking.len() > 1 && ranking.is_sorted_by_key(|ranked| -ranked.value));
}

#[test]
fn a_reason_names_what_the_swap_does() {
    let on_the_floor = |rows: &str| -> Board {
        format!("{}{rows}", ". . . . . . . .\n".repeat(8 - rows.lines().count())).parse().unwrap()
    };
    let cases = [
        ("R R G R . . . .", swap((3, 7), (2, 7)), "lines up 3 red gems"),
        ("R R G R G G . .", swap((3, 7), (2, 7)), "lines up 3 red and 3 green gems"),
        (
            ". . B . . . . .\nB B G B . . . .",
            swap((2, 6), (2, 7)),
            "lines up 4 blue gems and makes a flame",
        ),
        (
            "Rx2 Rf G R . . . .",
            swap((3, 7), (2, 7)),
            "lines up 3 red gems, sets off a flame and collects a multiplier",
        ),
        (
            "R R G R . Yt Y Y",
            swap((3, 7), (2, 7)),
            "lines up 3 red gems and, with the gems already in line, collects a time gem",
        ),
        ("H R G R . . . .", swap((0, 7), (1, 7)), "clears every red gem with the hypercube"),
        ("H H G R . . . .", swap((0, 7), (1, 7)), "clears the board with two hypercubes"),
        (". G . . . . . .\nR R G R G . . .", swap((3, 7), (2, 7)), "lines up 3 red gems"),
        (
            ". . G . . . . .\nR R G R G . . .",
            swap((3, 7), (2, 7)),
            "lines up 3 red gems and brings down a further line",
        ),
        (
            "R R G R Yt B Y Y",
            swap((3, 7), (2, 7)),
            "lines up 3 red gems and leaves a swap that collects a time gem",
        ),
    ];
    for (rows, swap, expected) in cases {
        assert_eq!(reason(&Ruleset::BLITZ, &on_the_floor(rows), swap), expected, "{rows}");
    }
}

#[test]
fn backpropagation_through_both_layers_agrees_with_finite_differences() {
    const NUDGE: f32 = 0.001;
    let network = &blitz_weights().policy;
    let sums = std::array::from_fn(|unit| (unit as f32 + 0.5).sin());
    let slopes = network.backprop_result(&sums, 2.0, &mut network::Network::zeroed());
    for (unit, slope) in slopes.into_iter().enumerate() {
        let mut nudged = sums;
        nudged[unit] += NUDGE;
        let rise = 2.0 * (network.result(&nudged) - network.result(&sums));
        assert!((rise / NUDGE - slope).abs() < 0.01, "unit {unit}");
    }
}

fn edition(name: &str) -> Behaviour {
    Calibration::named(name).unwrap().behaviour
}

#[test]
fn playing_to_survive_outlasts_playing_for_the_score() {
    let behaviour = edition("bejeweled1");
    let is_alive = |goal, seed| {
        let mut planner = planner(behaviour).with_goal(goal);
        UntimedGame::play(&behaviour.ruleset(), &mut planner, seed, 500, 0).is_alive
    };
    assert!((0..3).all(|seed| is_alive(Goal::Survive, seed) && !is_alive(Goal::Score, seed)));
}

#[test]
fn the_last_hypercube_is_kept_until_it_is_the_only_swap() {
    let behaviour = edition("bejeweled2");
    let spends_it = |mut board: Board| {
        board[Cell::at(0, 0)] = Piece::Hypercube;
        board.ranked_under(&behaviour, Goal::Survive)[0].swap.trigger == Cell::at(0, 0)
    };
    assert!(spends_it(board(&[])));
    for seed in 0..10 {
        assert!(!spends_it(game(seed, 60).state().board()), "seed {seed}");
    }
}

#[test]
fn to_survive_it_waits_a_little_for_a_hidden_swap() {
    let mut planner = planner(edition("bejeweled1")).with_goal(Goal::Survive);
    let mut view = game(1, 60).view();
    let hidden = view.board().legal_swaps().next().unwrap();
    let turn = PolicyTurn { banned_cells: hidden.cell_set(), ..PolicyTurn::default() };
    assert_eq!(planner.choose(&view, &turn), None);
    view.advance(WAIT_FOR_THE_WHOLE_BOARD);
    assert!(planner.choose(&view, &turn).is_some());
}

#[test]
fn in_speed_a_late_round_banks_most_of_its_length_and_few_swaps_are_refused() {
    let speed = edition("html5");
    let (mut banked, mut made, mut refused) = (0, 0, 0);
    for seed in 0..4 {
        let game = Game::of_edition(seed, &speed).at_round(LATE_ROUND, 30);
        let (mut simulation, mut planner) =
            (Simulation::new(game, SimTiming { interval: 10, ..TIMING }), planner(speed));
        while simulation.game().state().multiplier == LATE_ROUND && simulation.ask(&mut planner) {}
        let state = simulation.game().state();
        (banked, made) = (banked + state.clock / 100, made + state.swaps_stood);
        refused += simulation.refused();
    }
    assert!(banked > 4 * 24 && 50 * refused < made, "{banked} s; {refused} of {made} refused");
}

#[test]
fn a_trial_fails_a_swap_whose_gems_a_falling_one_may_take_first() {
    let board = board(&["B Y O W G Y P W", "R G R B O G W Y", "R R O Y P B G O"]);
    let (risky, turn) = (swap((2, 6), (2, 7)), PolicyTurn { latency: 5, ..PolicyTurn::default() });
    let mut view = View::of_edition(&board, &edition("html5"));
    assert!(trial::stands(&view, &turn, risky));
    view.rename(Cell::at(0, 5), Piece::plain(Colour::Red));
    view.reposition(Cell::at(0, 5), 4.7);
    assert!(!trial::stands(&view, &turn, risky));
}
