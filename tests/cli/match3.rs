//! Games that the bot does not know, and those that a user has taught it.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::vision::{Folder, json_lines, printed};

/// One of its swaps brings the A at (3,0) left.
const BOARD: &str = "A A B A C\nC D B . E\nB C D E B\nD ? B C A\nB C A D D\n";

fn only_line(folder: &Folder, line: &str, code: i32) -> Value {
    json_lines(&folder.run(&format!("{line} --json")).code(code)).remove(0)
}

#[test]
fn a_typed_board_gets_the_certain_outcome_of_each_swap() {
    let folder = Folder::with(&[]);
    folder.write("one.MATCH3", BOARD);
    let report = only_line(&folder, "solve one.MATCH3 --annotate best.png", 0);
    let is_ours = |it: &&Value| it["trigger"] == json!([3, 0]) && it["target"] == json!([2, 0]);
    let swap = report["moves"].as_array().unwrap().iter().find(is_ours).unwrap();
    assert_eq!((&swap["points"], &swap["cleared"]), (&json!(10), &json!(3)));
    assert_eq!(swap["after"][0], json!(["?", "?", "?", "B", "C"]));
    assert!(image::open(folder.path("best.png")).is_ok());

    folder.write("dead.match3", "ABCDE\nCDEAB\nEABCD\nBCDEA\nDEABC");
    assert_eq!(only_line(&folder, "solve dead.match3", 1)["moves"], json!([]));
    folder.write("short.match3", BOARD.replace("D ? ", "D "));
    folder
        .run("solve short.match3")
        .code(2)
        .stderr(contains("short.match3").and(contains("line 4")));
}

#[test]
fn a_picture_and_both_forms_of_its_reading_are_solved_alike() {
    let folder = Folder::with(&["still-4.png", "none/empty.png"]);
    let read = only_line(&folder, "read still-4.png --game match3", 0);
    assert_eq!((&read["columns"], &read["rows"]), (&json!(8), &json!(8)));
    folder.write("read.json", read.to_string());
    folder.write("read.match3", printed(&folder.run("read still-4.png --game match3")));
    let solved = only_line(&folder, "solve still-4.png --game match3", 0);
    assert_eq!(only_line(&folder, "solve read.json --game match3", 0), solved);
    assert_eq!(only_line(&folder, "solve read.match3", 0), solved);

    assert_eq!(only_line(&folder, "read none/empty.png --game match3", 1)["grid"], Value::Null);
    let replayed = json_lines(&folder.run("replay . --game match3 --json").success());
    let still = replayed.iter().find(|it| it["file"].as_str().unwrap().ends_with("still-4.png"));
    assert_eq!(still.unwrap()["cells"], read["cells"]);
    assert!(still.unwrap()["swap"].is_object());
}

#[test]
fn a_simulation_repeats_and_counts_its_dead_boards() {
    let folder = Folder::with(&[]);
    let line = "simulate --game match3 --policy first --games 20 --max-moves 300";
    let summary = only_line(&folder, line, 0);
    assert_eq!(summary, only_line(&folder, line, 0));
    assert!(
        summary["deaths"].as_u64() > Some(0) && summary["points_per_move"].as_f64() > Some(10.0)
    );
}

#[test]
fn flags_that_mean_nothing_to_a_game_are_refused() {
    let folder = Folder::with(&["still-4.png"]);
    for (line, fix) in [
        ("read still-4.png --game match3 --explain 1,1", "leave out --explain"),
        ("solve still-4.png --game match3 --calibration html5", "leave out --calibration"),
        ("simulate --game match3 --policy greedy", "planner or first"),
        ("simulate --game match3 --pixels", "choose blitz"),
        ("play --game sort --gesture clicks", "leave out --gesture"),
    ] {
        folder.run(line).code(2).stderr(contains(fix));
    }
}

#[test]
fn a_saved_calibration_is_named_by_its_file_and_a_bad_one_is_passed_over() {
    let folder = Folder::with(&["still-4.png"]);
    fs::create_dir(folder.path("calibrations")).unwrap();
    fs::copy("calibration/practice.toml", folder.path("calibrations/Mine.toml")).unwrap();
    folder.write("calibrations/broken.toml", "version = ");
    folder.run("read still-4.png --calibration mine").success();
    folder.run("read still-4.png --calibration broken").code(2).stderr(contains("broken.toml"));
    folder.run("read still-4.png --calibration other").code(2).stderr(contains("nor saved in"));
    // The policy is refused after the calibrations are loaded, and before any display is opened.
    let told = contains("Passing over").count(1).and(contains("broken.toml"));
    folder.run("play --policy none").code(2).stderr(told);
}
