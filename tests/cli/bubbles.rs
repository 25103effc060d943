//! The two bubble games in `solve`, `simulate` and `demo`.

use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use blitzbot::internals::{Frame, shooter, sort};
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
    assert_refused(&shared.join("tubes/covered-tube-erhosen-725.png"), "may be covered");
}

#[test]
#[ignore = "needs ../shared"]
fn screenshots_in_strange_light_get_the_plan_of_the_plain_one() {
    let moves = |picture| {
        let path = format!("{}/../shared/{picture}", env!("CARGO_MANIFEST_DIR"));
        run("solve - --game sort", std::fs::read(path).unwrap(), 0)["moves"].take()
    };
    for picture in ["cases/pictures/hdr-pq-sort.png", "tubes/night-1900K-diogo-a.png"] {
        assert_eq!(moves(picture), moves("tubes/diogo-a.png"), "{picture}");
    }
}

fn png(frame: &Frame) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    frame.image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// What a command prints as text, as it exits with `code`.
#[track_caller]
fn text(arguments: &str, input: impl Into<Vec<u8>>, code: i32) -> String {
    let mut command = cargo_bin_cmd!("blitzbot");
    let run = command.args(arguments.split(' ')).write_stdin(input).assert().code(code);
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
fn read_prints_tubes_as_a_file_and_as_json_that_solve_takes() {
    let typed = "R B G R B\nG R B G R\nB G R B G\n-\n-\n";
    let picture = png(&sort::picture(typed.parse().unwrap()).0);
    let file = text("read - --game sort", &*picture, 0);
    assert_eq!(file, format!("# - (tubes of 5, bottom first)\n{typed}"));
    let json = run("read - --game sort", &*picture, 0);
    assert_eq!((&json["found"], &json["capacity"]), (&json!(true), &json!(5)));
    let solved = run("solve - --game sort", picture, 0);
    for saved in [file, json.to_string(), solved.to_string()] {
        assert_eq!(run("solve - --game sort", saved, 0), solved);
    }
}

#[test]
fn a_picture_with_no_puzzle_differs_from_one_with_no_solution() {
    let nothing = std::fs::read("fixtures/none/empty.png").unwrap();
    for command in ["read", "solve"] {
        let json = run(&format!("{command} - --game sort"), &*nothing, 1);
        assert_eq!((&json["found"], &json["tubes"]), (&json!(false), &Value::Null));
        assert!(json["cause"].as_str().unwrap().contains("found no tubes"));
    }
    let stuck = png(&sort::picture("BGBR\nGBGR\nRB\nRG".parse().unwrap()).0);
    let json = run("solve - --game sort", &*stuck, 1);
    assert_eq!((&json["found"], &json["solvable"]), (&json!(true), &json!(false)));
    assert!(text("solve - --game sort", stuck, 1).contains("no solution with the 4 tubes"));
}

#[test]
fn typed_tubes_keep_their_names_and_may_be_listed_from_the_top() {
    let typed = "[[\"sky\", \"ash\", \"ash\"], [\"sky\", \"sky\"], [\"ash\"]]";
    let solved = run("solve - --game sort --top-first", typed, 0);
    assert_eq!(solved["tubes"], json!([["ash", "ash", "sky"], ["sky", "sky"], ["ash"]]));
    assert!(text("solve - --game sort --top-first", typed, 0).contains("1. 0 to 1  sky"));
    let mut other = cargo_bin_cmd!("blitzbot");
    other.args(["solve", "fixtures/still-1.board", "--top-first"]);
    other.assert().code(2).stderr(contains("leave out --top-first"));
}

#[test]
fn an_annotation_of_tubes_lists_every_move_whatever_top_says() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plan.png");
    let height = |level| {
        let mut solve = cargo_bin_cmd!("blitzbot");
        solve
            .args(["solve", "-", "--game", "sort", "--top", "1", "--force", "--annotate"])
            .arg(&path);
        solve.write_stdin(sort::Level::new(level).unwrap().puzzle().to_string()).assert().success();
        image::image_dimensions(&path).unwrap().1
    };
    // The two levels have the same tubes, and the later needs more moves.
    assert!(height(36) > height(25));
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
        // The plan of a sort is a new picture.
        let size = if game == "sort" { (1080, marked.height()) } else { film.dimensions() };
        assert!(marked.dimensions() == size && marked != film);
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
