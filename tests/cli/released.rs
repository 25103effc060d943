//! The two promises: files that a release wrote open whole, and programs that use it keep working.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::{env, fs};

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin_cmd;
use blitzbot::internals::{BoardFile, Calibration, Weights};
use serde_json::{Value, json};

const OURS: &str = "fixtures/released";
const SHARED: &str = "../shared/released/a46a042";

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn text(name: &str) -> String {
    fs::read_to_string(path(name)).unwrap()
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// What a command prints as it succeeds.
#[track_caller]
fn run(arguments: &str) -> Vec<Value> {
    let mut command = cargo_bin_cmd!("blitzbot");
    let run = command.current_dir(path("")).args(arguments.split(' ')).arg("--json").assert();
    json_lines(str::from_utf8(&run.success().get_output().stdout).unwrap())
}

/// Each value in a TOML file. Keys may be renamed, moved and added, and the version raised.
fn values(text: &str) -> Vec<toml::Value> {
    let lines = text.lines().filter(|line| !line.starts_with('#') && !line.starts_with("version"));
    lines
        .filter_map(|line| line.split_once(" = "))
        .map(|(_, value)| value.parse().unwrap())
        .collect()
}

#[track_caller]
fn assert_keeps_every_value<T>(name: &str, count: usize)
where
    T: std::str::FromStr<Err: std::fmt::Debug> + ToString,
{
    let (old, mut new) =
        (values(&text(name)), values(&text(name).parse::<T>().unwrap().to_string()));
    assert_eq!(old.len(), count, "{name}");
    for value in old {
        let place = new.iter().position(|kept| *kept == value);
        new.remove(place.unwrap_or_else(|| panic!("{name} lost {value}")));
    }
}

#[track_caller]
fn assert_board(name: &str, swaps: usize, points: u64) {
    let text = text(name);
    let printed = text.parse::<BoardFile>().unwrap().to_string();
    assert!(printed.lines().eq(text.lines().filter(|line| !line.starts_with('#'))), "{printed}");
    let solved = &run(&format!("solve {name}"))[0];
    let moves = solved["moves"].as_array().unwrap();
    let sum = moves.iter().map(|swap| swap["points"].as_u64().unwrap()).sum();
    assert_eq!((moves.len(), sum), (swaps, points));
}

#[track_caller]
fn assert_bubble_games(folder: &str, shortest: usize) {
    let (field, puzzle) = (format!("{folder}/field.shooter"), format!("{folder}/puzzle.tubes"));
    assert_eq!(run(&format!("solve {field}"))[0]["position"], text(&field));
    let (solved, puzzle) = (&run(&format!("solve {puzzle}"))[0], text(&puzzle));
    let tubes = puzzle.lines().map(|tube| tube.split(' ').filter(|&ball| ball != "-").collect());
    assert_eq!(
        (&solved["tubes"], &solved["length"]),
        (&json!(Vec::<Vec<_>>::from_iter(tubes)), &json!(shortest))
    );
}

/// Replays every frame at its time, and returns what was made of the one with the first move.
#[track_caller]
fn assert_replays(folder: &str, frames: usize) -> Value {
    let mut recorded = json_lines(&text(&format!("{folder}/recording.jsonl")));
    recorded.retain(|line| line["event"] == "frame");
    let mut replayed = run(&format!("replay {folder}"));
    assert_eq!((recorded.len(), replayed.len()), (frames, frames));
    for (then, now) in recorded.iter().zip(&replayed) {
        assert!(now["file"].as_str().unwrap().ends_with(then["file"].as_str().unwrap()));
        assert_eq!(
            (now["seconds"].as_f64().unwrap() * 1e6).round(),
            then["taken"].as_f64().unwrap()
        );
    }
    let first = recorded.iter().position(|frame| frame["decision"]["gesture"].is_object()).unwrap();
    assert_eq!(replayed[first]["cells"], recorded[first]["reading"]["cells"]);
    // This frame is a part of its monitor, so the grid is right only if its corner was read.
    for side in ["x", "y", "width", "height"] {
        let [then, now] = [&recorded[first]["reading"], &replayed[first]]
            .map(|seen| seen["grid"][side].as_f64().unwrap());
        assert!((then - now).abs() < 2.0, "{side}: {then} became {now}");
    }
    replayed.swap_remove(first)
}

#[test]
fn calibrations_keep_every_value_and_read_their_game() {
    assert_keeps_every_value::<Calibration>(&format!("{OURS}/own-gems.toml"), 480);
    assert_keeps_every_value::<Calibration>(&format!("{OURS}/shared-gems.toml"), 10);
    for name in ["own-gems", "shared-gems"] {
        let pictures = "fixtures/still-1.png fixtures/still-4.png";
        let figures = &run(&format!("check {pictures} --calibration {OURS}/{name}.toml"))[0];
        assert_eq!(figures["boards_right"], json!({"count": 2, "of": 2}));
    }
}

#[test]
fn weights_keep_every_row() {
    assert_keeps_every_value::<Weights>(&format!("{OURS}/weights.toml"), 432);
}

#[test]
fn typed_positions_keep_their_meaning() {
    assert_board(&format!("{OURS}/board.txt"), 17, 140_300);
    assert_bubble_games(OURS, 6);
}

#[test]
fn a_recording_gives_the_move_of_its_own_policy() {
    let frame = assert_replays(&format!("{OURS}/recording"), 3);
    assert_eq!(frame["swap"], json!({"trigger": [6, 6], "target": [7, 6]}));
}

#[test]
#[ignore = "needs ../shared"]
fn every_file_of_the_first_release_opens_whole() {
    assert_keeps_every_value::<Calibration>(&format!("{SHARED}/gweled.toml"), 402);
    let figures =
        &run(&format!("check ../shared/screens/gweled --calibration {SHARED}/gweled.toml"))[0];
    assert_eq!(figures["boards_right"], json!({"count": 4, "of": 4}));
    let gweled: Calibration = text(&format!("{SHARED}/gweled.toml")).parse().unwrap();
    assert!(gweled.to_string().contains("\nspecials = []\n"));
    assert_keeps_every_value::<Weights>(&format!("{SHARED}/weights.toml"), 432);
    assert_board(&format!("{SHARED}/read.board"), 22, 13_750);
    assert_bubble_games(SHARED, 8);
    assert_replays(&format!("{SHARED}/recording"), 78);
}

#[test]
#[ignore = "needs ../shared"]
fn every_flag_of_the_first_release_is_known() {
    // The first --help may be taken for the flag's value. Either way, nothing runs.
    let is_known = |command: &str, flag: &str| {
        let run =
            cargo_bin_cmd!("blitzbot").args([command, flag, "--help", "--help"]).output().unwrap();
        let complaint = String::from_utf8(run.stderr).unwrap();
        run.status.success() || complaint.contains(&format!("for '{flag} <"))
    };
    assert!(!is_known("read", "--no-such-flag") && !is_known("no-such-command", "--json"));
    let commands: Value = serde_json::from_str(&text(&format!("{SHARED}/flags.json"))).unwrap();
    for (command, flags) in commands.as_object().unwrap() {
        for flag in flags.as_array().unwrap() {
            assert!(is_known(command, flag.as_str().unwrap()), "{command} {flag}");
        }
    }
}

/// Links against the library that cargo has just built for this test, so nothing is built twice.
#[test]
#[ignore = "needs ../shared"]
fn a_program_for_the_first_release_compiles_and_runs() {
    let built = env::current_exe().unwrap().with_file_name("");
    let is_library = |path: &PathBuf| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.starts_with("libblitzbot-") && name.ends_with(".rlib")
    };
    let libraries =
        fs::read_dir(&built).unwrap().map(|entry| entry.unwrap().path()).filter(is_library);
    let newest = libraries.max_by_key(|path| path.metadata().unwrap().modified().unwrap()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join(format!("api{EXE_SUFFIX}"));
    Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args(["--edition", "2024", "--extern", &format!("blitzbot={}", newest.display())])
        .args(["-L", &format!("dependency={}", built.display()), "-o"])
        .args([&program, &path(&format!("{SHARED}/api.rs"))])
        .assert()
        .success();
    Command::new(program).assert().success();
}
