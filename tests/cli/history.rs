//! `history`, on a file of version 1.

use std::fs;

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use predicates::str::contains;
use tempfile::TempDir;

fn game(policy: &str, score: &str) -> String {
    format!(
        r#"{{"version":1,"ended":"2027-01-01T10:00:00Z","edition":"html5","policy":"{policy}","score":{score},"won":null,"finished":true,"moves":9,"specials":2,"seconds":6.5}}"#
    )
}

fn history(data: &TempDir, text: &str, arguments: &[&str]) -> Assert {
    fs::create_dir_all(data.path().join("blitzbot")).unwrap();
    fs::write(data.path().join("blitzbot/history.jsonl"), text).unwrap();
    let mut command = cargo_bin_cmd!("blitzbot");
    command.env("XDG_DATA_HOME", data.path()).env("TZ", "UTC").current_dir(data);
    command.arg("history").args(arguments).assert()
}

#[test]
fn it_gives_the_best_and_the_median_of_each_policy_however_the_file_was_saved() {
    let data = tempfile::tempdir().unwrap();
    let mut lines =
        Vec::from(["100", "9000", "null", "300", "500"].map(|score| game("planner", score)));
    lines.push(game("still\\u001b", "7"));
    for text in [lines.join("\n"), format!("\u{feff}{}\r\n", lines.join("\r\n\r\n"))] {
        history(&data, &text, &[])
            .success()
            .stderr("")
            .stdout(contains("2027-01-01 10:00  html5    planner      finished  9,000      9"))
            .stdout(contains("html5    planner          5     0  9,000     400"))
            .stdout(contains("still\\u001b"));
    }
}

#[test]
fn it_says_what_it_left_out_and_replaces_a_chart_only_if_forced() {
    let data = tempfile::tempdir().unwrap();
    history(&data, "", &[]).code(1).stderr(contains("No game"));
    let text = format!("{{\"version\":2}}\n{{\"vers\n{}\n", game("planner", "5"));
    let chart = ["--chart", "scores.png"];
    history(&data, &text, &chart).success().stderr(contains("upgrade")).stderr(contains("line 2"));
    assert!(image::open(data.path().join("scores.png")).is_ok());
    history(&data, &text, &chart).code(2).stderr(contains("--force"));
}

#[test]
fn a_history_that_cannot_be_reached_is_not_taken_for_an_empty_one() {
    let data = tempfile::tempdir().unwrap();
    let history =
        || cargo_bin_cmd!("blitzbot").env("XDG_DATA_HOME", data.path()).arg("history").assert();
    history().code(1).stderr(contains("No game"));
    fs::write(data.path().join("blitzbot"), "not a folder").unwrap();
    history().code(2).stderr(contains("cannot read")).stderr(contains("history.jsonl"));
}
