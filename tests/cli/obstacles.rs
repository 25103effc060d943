//! Pictures of Blitz that must get no reading or no advice, and the reason that is given.

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;

use crate::vision::{Folder, json_lines};

fn run_on_shared(line: &str) -> Assert {
    let mut blitzbot = assert_cmd::cargo::cargo_bin_cmd!("blitzbot");
    blitzbot.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared"));
    blitzbot.args(line.split(' ')).assert()
}

#[test]
fn a_moving_board_gets_only_swaps_that_the_motion_cannot_change() {
    let folder = Folder::with(&["play-1.png", "still-4.png"]);
    let solve = |name| json_lines(&folder.run(&format!("solve {name} --json"))).remove(0);
    assert_eq!(solve("still-4.png")["settled"], true);
    assert_eq!(solve("play-1.png")["settled"], false);

    // The reds at the top left are about to fall; the greens at the bottom right stay.
    let board = "RROYGBPW\nOYRBPWOY\nGBPWOYGB\nPWOYGBPW\nOYGBPWOY\n~BPWOYRB\nPWOYBPWG\nOYRBPGGW";
    folder.write("moving.board", board);
    folder.write("still.board", board.replace('~', "G"));
    let rows = |report: Value| -> Vec<_> {
        report["moves"].as_array().unwrap().iter().map(|swap| swap["target"][1].clone()).collect()
    };
    assert!(rows(solve("still.board")).contains(&0.into()));
    assert_eq!(rows(solve("moving.board")), [7]);
}

#[test]
#[ignore = "needs ../shared"]
fn a_picture_that_would_be_misread_is_refused_with_its_cause() {
    for (picture, cause) in [
        ("cases/pictures/red-blue-swapped.png", "colour filter"),
        ("cases/pictures/protan-filter.png", "colour filter"),
        ("cases/pictures/upside-down.png", "upright"),
        ("cases/pictures/cells-16px.png", "too small"),
        ("cases/pictures/bottom-row-off-screen.png", "bottom is cut off"),
        ("match3/candy-alexene-small.png", "no edition fits"),
    ] {
        run_on_shared(&format!("read {picture}")).code(1).stdout("").stderr(contains(cause));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_dim_or_stretched_picture_is_read() {
    for picture in ["dimmed-modal", "stretched-4-3"] {
        run_on_shared(&format!("read cases/pictures/{picture}.png")).success();
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_swap_under_a_tooltip_is_not_chosen() {
    // Each cover lies over the best swap of one board, and over the centres of these cells.
    let covers = [(2..=3, 5..=5), (2..=3, 5..=6), (2..=4, 2..=4), (0..=6, 4..=4)];
    let frames = json_lines(&run_on_shared("replay cases/covered --json").success());
    assert_eq!(frames.len(), covers.len());
    for (frame, (columns, rows)) in frames.iter().zip(covers) {
        for end in ["trigger", "target"] {
            let [x, y] = [0, 1].map(|axis| frame["swap"][end][axis].as_u64().unwrap());
            assert!(!(columns.contains(&x) && rows.contains(&y)), "{frame}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_board_under_a_banner_gets_no_advice() {
    let run = run_on_shared("solve cases/pictures/b3-game-over.png");
    run.code(1).stdout("").stderr(contains("banner").and(contains("close it")));
}

#[test]
fn the_view_in_a_screenshot_is_passed_over_for_the_game_and_its_score() {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("blitzbot");
    let read = command.args(["read", "docs/images/view.png"]).assert();
    read.success().stderr("").stdout(contains("# score 84,000, 0:48 left"));
}
