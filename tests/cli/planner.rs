//! `solve` for Blitz, `bench`, `simulate` and `tune`.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::str::contains;
use serde_json::{Value, json};
use tempfile::TempDir;

/// Dragging (2,6) down lines up five reds.
const BOARD: &str = "\
R O Y G B P W R
G B P W R O Y G
W R O Y G B P W
Y G B P W R O Y
P W R O Y G B P
O Y G B P W R O
G B R W O Y R P
R R Y R R B B O
";
const NO_SWAP: &str = "ROYGBPWRGBPWROYGWROYGBPWYGBPWROYPWROYGBPOYGBPWROBPWROYGBROYGBPWR";

/// The program, in a folder that holds `board` and the screenshots `shot.png` and `empty.png`.
fn folder() -> TempDir {
    let (folder, fixtures) =
        (TempDir::new().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures"));
    fs::write(folder.path().join("board"), BOARD).unwrap();
    for (from, to) in
        [("still-4.png", "shot.png"), ("still-4.board", "label"), ("none/empty.png", "empty.png")]
    {
        fs::copy(fixtures.join(from), folder.path().join(to)).unwrap();
    }
    folder
}

fn run(folder: &TempDir, line: &str, input: &str) -> Assert {
    let mut command = Command::new(env!("CARGO_BIN_EXE_blitzbot"));
    command.current_dir(folder).args(line.split(' ')).write_stdin(input).assert()
}

fn parsed(assert: Assert) -> Value {
    serde_json::from_slice(&assert.get_output().stdout).unwrap()
}

#[test]
fn solve_lists_each_swap_best_first_with_its_certain_part() {
    let folder = folder();
    let report = parsed(run(&folder, "solve board --json", "").success());
    let moves = report["moves"].as_array().unwrap();
    let fields = ["trigger", "target", "points", "cleared"].map(|field| moves[0][field].clone());
    assert_eq!(fields, [json!([2, 6]), json!([2, 7]), json!(2500), json!(4)]);
    assert_eq!(moves[0]["after"][7], json!(["G", "B", "H", "W", "O", "B", "B", "O"]));
    assert!(moves.is_sorted_by_key(|swap| -swap["value"].as_i64().unwrap()));
    assert_eq!(
        json!(moves.len()),
        parsed(run(&folder, "bench board --json", "").success())["legal_swaps"]
    );

    let typed_carelessly =
        format!("\u{feff}My board\r\n\r\n{}", BOARD.to_lowercase().replace('\n', "\r\n"));
    let top = parsed(run(&folder, "solve - --top 1 --json", &typed_carelessly).success());
    assert_eq!(top, json!({ "moves": [moves[0]], "settled": true }));
}

#[test]
fn solve_says_when_a_typed_board_already_holds_a_line() {
    let folder = folder();
    run(&folder, "solve board", "").success().stderr("");
    run(&folder, "solve -", &BOARD.replacen("R O Y G", "Y Y Y G", 1))
        .success()
        .stderr(contains("already holds a line"));
}

#[test]
fn to_survive_solve_gives_the_risk_and_the_editions_points() {
    let folder = folder();
    let best = |goal| {
        let line = format!("solve board --json --calibration bejeweled1{goal}");
        parsed(run(&folder, &line, "").success())["moves"][0].clone()
    };
    assert_eq!(best(""), best(" --goal survive"));
    // Only five new gems in the top row can give this board another swap.
    assert!((0.6..0.67).contains(&best("")["risk"].as_f64().unwrap()), "{}", best(""));
    let scoring = best(" --goal score");
    assert_eq!((&scoring["points"], scoring.get("risk")), (&json!(30), None));
    run(&folder, "solve board --calibration bejeweled1", "")
        .stdout(contains("the risk that no swap is left is"));
}

#[test]
fn simulate_plays_an_untimed_edition_to_its_cap_or_to_a_dead_board() {
    let folder = folder();
    let simulate = |goal| {
        let line = format!(
            "simulate --json --calibration bejeweled1 --games 2 --max-moves 400 --goal {goal}"
        );
        parsed(run(&folder, &line, "").success())
    };
    let (survivor, scorer) = (simulate("survive"), simulate("score"));
    assert_eq!(
        ["moves", "deaths", "moves_per_life"].map(|key| &survivor[key]),
        [&json!(800), &json!(0), &json!(null)]
    );
    assert!(scorer["moves_per_life"].as_u64().unwrap() < 400, "{scorer}");
    for (flags, fault) in [
        ("--calibration bejeweled2-action", "there is no model"),
        ("--max-moves 5", "has a clock"),
        ("--goal survive --policy greedy", "only the planner"),
        ("--game sort --goal score", "leave out --goal"),
    ] {
        run(&folder, &format!("simulate {flags}"), "").code(2).stderr(contains(fault));
    }
}

#[test]
fn solve_explains_its_first_choice() {
    let explained = "Drag the red gem at (2,6) down: it lines up 5 red gems";
    run(&folder(), "solve board", "")
        .success()
        .stdout(contains(explained))
        .stdout(contains("makes a hypercube"));
}

#[test]
fn solve_gives_a_screenshot_the_moves_of_its_label() {
    let folder = folder();
    let [seen, typed] = ["solve shot.png --json", "solve label --json"]
        .map(|line| parsed(run(&folder, line, "").success()));
    assert_eq!(seen, typed);
}

#[test]
fn solve_annotates_screenshots_and_typed_boards_but_never_its_input() {
    let folder = folder();
    let picture = |name| image::open(folder.path().join(name)).unwrap().into_rgb8();
    let shot = picture("shot.png");
    run(&folder, "solve shot.png --annotate best.png", "").success();
    assert!(picture("best.png").dimensions() == shot.dimensions() && picture("best.png") != shot);
    run(&folder, "solve board --annotate typed.png", "").success();
    assert!(picture("typed.png").width() > 400);
    run(&folder, "solve shot.png --annotate ./shot.png", "")
        .code(2)
        .stderr(contains("also an input"));
    assert!(picture("shot.png") == shot);
}

#[test]
fn solve_tells_nothing_found_from_bad_input() {
    let folder = folder();
    run(&folder, "solve - --json", NO_SWAP).code(1).stdout("{\"moves\":[],\"settled\":true}\n");
    run(&folder, "solve empty.png --json", "")
        .code(1)
        .stdout("{\"moves\":[],\"settled\":false}\n")
        .stderr(contains("empty.png"));
    run(&folder, "solve missing", "").code(2).stdout("").stderr(contains("missing"));
    run(&folder, "solve -", &BOARD.replace("Y G B P W R O Y", "Y G B Q W R O Y"))
        .code(2)
        .stderr(contains("line 4"));
    run(&folder, "solve board --top 0", "").code(2);
}

#[test]
fn bench_totals_one_pass_over_boards_in_either_form() {
    let folder = folder();
    let one = parsed(run(&folder, "bench board --json", "").success());
    let two = parsed(
        run(&folder, "bench - --json", &format!("{BOARD}{}", BOARD.replace([' ', '\n'], "")))
            .success(),
    );
    for field in ["boards", "legal_swaps", "cleared", "points"] {
        assert_eq!(two[field].as_u64().unwrap(), 2 * one[field].as_u64().unwrap(), "{field}");
    }
    run(&folder, "bench -", &NO_SWAP[1..]).code(2).stderr(contains("expected piece 64 of 64"));
}

#[test]
#[ignore = "needs ../shared"]
fn bench_finds_the_known_swaps_of_the_shared_boards() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/bench/boards.txt");
    let boards = fs::read_to_string(path).unwrap();
    assert_eq!(parsed(run(&folder(), "bench - --json", &boards).success())["legal_swaps"], 104_493);
}

#[test]
fn simulate_is_fixed_by_its_seed_and_obeys_the_pace() {
    let folder = folder();
    let simulate = |flags: &str| {
        parsed(
            run(&folder, &format!("simulate --policy greedy --games 4 --json {flags}"), "")
                .success(),
        )
    };
    let first = simulate("--seed 7");
    assert_eq!((&first["policy"], &first["games"]), (&json!("greedy"), &json!(4)));
    assert_eq!(first, simulate("--seed 7"));
    assert_ne!(first["mean"], simulate("--seed 8")["mean"]);
    let moves = |summary: Value| summary["moves_mean"].as_f64().unwrap();
    assert!(moves(simulate("--interval-ms 2000")) <= 31.0 && moves(first) > 100.0);
}

#[test]
fn simulate_plays_the_planner_unless_told_and_names_the_policies() {
    let folder = folder();
    run(&folder, "simulate --games 2 --samples 0", "")
        .success()
        .stdout(contains("planner over 2 games"))
        .stdout(contains("█"));
    run(&folder, "simulate --policy best", "").code(2).stderr(contains("peer-d"));
    run(&folder, "simulate --games 0", "").code(2);
}

#[test]
fn tune_refuses_bad_files_before_it_starts() {
    let folder = folder();
    run(&folder, "tune --out nowhere/weights.toml", "").code(2).stderr(contains("no folder"));
    run(&folder, "tune --from board --out weights.toml", "")
        .code(2)
        .stderr(contains("board does not hold"));
    let huge = format!("version = 2\n[policy]\nhaste = [{}]\n[value]\n", ["1e30"; 64].join(", "));
    let tune = "tune --from - --out weights.toml --rounds 1 --games 1";
    run(&folder, tune, &huge).code(2).stderr(contains("from -100 to 100"));
    assert!(!folder.path().join("weights.toml").exists());
}

#[test]
fn solve_knows_a_game_by_its_extension_and_names_the_flag_that_hides_a_board() {
    let folder = folder();
    fs::write(folder.path().join("easy.TUBES"), "R R R\nR").unwrap();
    assert_eq!(parsed(run(&folder, "solve easy.TUBES --json", "").success())["solvable"], true);
    run(&folder, "solve shot.png --grid 0,0,99,99", "").code(1).stderr(contains("--grid"));
    run(&folder, "solve board --calibration nope", "").code(2).stderr(contains("nope"));
    run(&folder, "solve -", &format!("gird 1 1 99 99\n{BOARD}")).code(2).stderr(contains("line 1"));
}

#[test]
fn a_typed_board_is_drawn_with_its_own_multiplier() {
    let board = BOARD.replacen('O', "Ox6", 1).parse().unwrap();
    let image = blitzbot::internals::picture(&board).0.image;
    let seen = blitzbot::Screenshot::read(image.width(), image.height(), image.into_raw());
    assert_eq!(seen.unwrap().board, board);
}

#[test]
fn a_closed_pipe_leaves_the_exit_code_alone() {
    let (folder, (reader, writer)) = (folder(), std::io::pipe().unwrap());
    drop(reader);
    let mut read = std::process::Command::new(env!("CARGO_BIN_EXE_blitzbot"));
    read.current_dir(&folder).args(["read", "shot.png", "empty.png"]).stdout(writer);
    assert_eq!(read.output().unwrap().status.code(), Some(1));
}

#[test]
fn simulate_plays_speed_in_rounds_and_skews_a_timing_on_request() {
    let folder = folder();
    let simulate =
        |flags| parsed(run(&folder, &format!("simulate --json --games 2 {flags}"), "").success());
    // One round holds about 150 swaps.
    let speed = run(&folder, "simulate --json --games 2 --calibration html5 --max-moves 300", "");
    let speed = parsed(speed.success().stderr(contains("games stopped at 300 moves: 2;")));
    assert_eq!(speed["moves_mean"].as_f64(), Some(300.0), "{speed}");
    let moves = |flags| simulate(flags)["moves_mean"].as_f64().unwrap();
    assert!(moves("--policy still --skew swap=2") < 0.9 * moves("--policy still"));
    for (flags, fault) in [
        ("--skew hurry=1.1", "name a key"),
        ("--skew drop=2", "that is not 0"),
        ("--skew swap=9", "from 0.5 to 2"),
        ("--skew swap=1.1 --game sort", "leave out --skew"),
        ("--skew swap=1.1 --calibration bejeweled1", "leave out --skew"),
    ] {
        run(&folder, &format!("simulate {flags}"), "").code(2).stderr(contains(fault));
    }
}
