//! The two bubble games in `solve`, `simulate` and `demo`.

use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use blitzbot::internals::{shooter, sort};
use predicates::str::contains;
use serde_json::{Value, json};

/// The one line of JSON that a command prints as it exits with `code`.
#[track_caller]
fn run(arguments: &str, input: impl Into<Vec<u8>>, code: i32) -> Value {
    let mut command = cargo_bin_cmd!("blitzbot");
    command
        .args(arguments.split(' '))
        .arg("--json")
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    serde_json::from_slice(&command.write_stdin(input).assert().code(code).get_output().stdout)
        .unwrap()
}

#[test]
fn a_typed_shooter_position_ranks_every_column() {
    let typed =
        "Round 2\r\ncurrent;r\r\nnext;g\r\nshots;0\r\n\r\nR;R;.;.;.;.;.;.\r\n.;.;B;.;.;.;.;.";
    let moves = &run("solve - --game shooter", typed, 0)["moves"];
    assert_eq!(moves.as_array().unwrap().len(), 8);
    assert_eq!((&moves[0]["points"], &moves[0]["value"]), (&json!(50), &json!(-1.0)));
}

#[test]
fn typed_tubes_get_a_solution_or_a_verdict() {
    let solved = run("solve - --game sort", "R R R B\nB B B\nR", 0);
    assert_eq!(solved["moves"], json!([[0, 1], [2, 0]]));
    let stuck = run("solve - --game sort", "R B R B\nB R B R", 1);
    assert_eq!((&stuck["solvable"], &stuck["moves"]), (&json!(false), &json!([])));
    let mut miscounted = cargo_bin_cmd!("blitzbot");
    miscounted.args(["solve", "-", "--game", "sort"]).write_stdin("R R R B\nB B B\n-");
    miscounted.assert().code(2).stderr(contains("found 3 red (R)"));
}

/// Asserts that there is neither a plan nor a verdict, and that the message names `cause`.
#[track_caller]
fn assert_refused(picture: &Path, cause: &str) {
    let mut solve = cargo_bin_cmd!("blitzbot");
    let run = solve.args(["solve", "--game", "sort"]).arg(picture).assert();
    run.code(1).stderr(contains(cause)).stdout("");
}

#[test]
fn doubtful_tubes_get_no_answer_but_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("flipped.png");
    let (frame, _) = sort::picture(sort::Level::new(13).unwrap().puzzle());
    image::imageops::flip_vertical(&frame.image).save(&path).unwrap();
    assert_refused(&path, "upside down");
}

#[test]
#[ignore = "needs ../shared"]
fn doubtful_screenshots_of_real_games_get_no_answer_but_the_reason() {
    let shared = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared"));
    for (picture, cause) in [
        ("cases/pictures/hdr-pq-sort.png", "look alike"),
        ("tubes/bapsap-sports.png", "look alike"),
        ("tubes/night-1900K-diogo-a.png", "look alike"),
        ("tubes/covered-tube-erhosen-725.png", "may be covered"),
    ] {
        assert_refused(&shared.join(picture), cause);
    }
}

#[test]
fn a_picture_of_a_demo_is_solved_as_its_own_game_and_no_other() {
    for (game, other) in [("shooter", "sort"), ("sort", "shooter")] {
        let folder = tempfile::tempdir().unwrap();
        let [film, marked] = ["demo.gif", "marked.png"].map(|name| folder.path().join(name));
        let mut demo = cargo_bin_cmd!("blitzbot");
        demo.args(["demo", game, "--seed", "1", "--seconds", "1", "--cell-px", "30", "--gif"]);
        demo.arg(&film).assert().success();
        let picture = std::fs::read(&film).unwrap();
        let solved = run(&format!("solve - --game {game}"), &*picture, 0);
        match game {
            "sort" => assert_eq!(
                solved["tubes"],
                json!([["G", "B", "R", "R"], ["G", "G", "G", "R"], ["B", "B", "B", "R"], [], []])
            ),
            _ => assert_eq!(solved["position"], shooter::Game::new(1).position.to_string()),
        }
        assert_ne!(solved["moves"], json!([]));
        assert_eq!(run(&format!("solve - --game {other}"), &*picture, 1)["moves"], json!([]));
        let mut annotate = cargo_bin_cmd!("blitzbot");
        annotate.args(["solve", "--game", game, "--annotate"]).args([&marked, &film]);
        annotate.assert().success();
        let [film, marked] = [film, marked].map(|path| image::open(path).unwrap().into_rgba8());
        assert!(marked.dimensions() == film.dimensions() && marked != film);
    }
}

#[test]
fn simulated_games_are_won_alike_on_the_rules_and_through_pixels() {
    for game in ["shooter", "sort"] {
        let [bare, seen] = ["", " --pixels"]
            .map(|way| run(&format!("simulate --game {game} --games 1{way}"), "", 0));
        assert_eq!(seen["win_rate"], 1.0, "{seen}");
        assert_eq!((&seen["mean"], &seen["moves_mean"]), (&bare["mean"], &bare["moves_mean"]));
    }
}

#[test]
fn a_demo_that_is_won_exits_with_success() {
    for game in ["shooter --seed 3", "sort --level 1"] {
        assert_eq!(run(&format!("demo {game} --cell-px 26"), "", 0)["won"], true);
    }
}
