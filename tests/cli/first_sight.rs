//! `check --game match3` and `calibrate`, on games that no calibration knows.

use std::fs;
use std::path::{Path, PathBuf};

use blitzbot::internals::{alter, open_picture, pictures_in};
use image::{RgbaImage, imageops};
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;

use crate::vision::{Folder, json_lines};

fn shared(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(name)
}

/// A folder with the real pictures whose names start with `prefix`, and no labels.
fn bare_pictures(folder: &str, prefix: &str) -> Folder {
    let copies = Folder::with(&[]);
    for path in pictures_in(&shared(folder)).unwrap() {
        let name = path.file_name().unwrap().to_str().unwrap();
        if name.starts_with(prefix) {
            copies.write(name, fs::read(&path).unwrap());
        }
    }
    copies
}

/// A `.board` label as a `.match3` one, in which only plain gems have letters.
fn as_match3(label: &str) -> String {
    let row = |line: &str| {
        let plain =
            |token| if "R O Y G B P W".split(' ').any(|it| it == token) { token } else { "*" };
        Vec::from_iter(line.split_whitespace().map(plain)).join(" ")
    };
    let lines = label.lines().filter(|line| !line.starts_with(['#', 's']));
    lines
        .map(|line| if line.starts_with("grid") { line.to_owned() } else { row(line) } + "\n")
        .collect()
}

/// The figures that `check` prints last.
fn figures(folder: &Folder, flags: &str) -> Value {
    json_lines(&folder.run(&format!("check . --json {flags}"))).pop().unwrap()
}

fn percent(share: &Value) -> f64 {
    100.0 * share["count"].as_f64().unwrap() / share["of"].as_f64().unwrap()
}

#[track_caller]
fn assert_read_well(figures: &Value, case: &str) {
    let [grids, cells] = ["grids_found", "cells"].map(|key| percent(&figures[key]));
    assert!(grids >= 95.0 && cells >= 99.0, "{case}: {figures}");
    assert_eq!(figures["false_grids"]["count"], 0, "{case}: {figures}");
}

#[test]
fn check_scores_match3_labels_whatever_their_letters() {
    let folder = Folder::with(&["still-4.png", "still-4.board", "none/result.png"]);
    folder.run("check . --game match3").success().stdout(contains("0 of 1"));
    let label = as_match3(&folder.text("still-4.board")).replace('R', "A").replace('G', "R");
    folder.write("still-4.match3", &label);
    folder.run("check . --game match3").success().stdout(contains("1 of 1"));

    folder.write("still-4.match3", label.replacen('A', "R", 1));
    folder.write("lost.match3", &label);
    fs::copy(folder.path("still-4.png"), folder.path("none/board.png")).unwrap();
    let misses =
        contains("is R, read as A").and(contains("wrong grid")).and(contains("no picture"));
    folder.run("check . --game match3").code(1).stdout(misses);
    folder.run("check . --game match3 --calibration html5").code(2);
    folder.run("check . --game shooter").code(2).stderr(contains("no labels"));
}

#[test]
fn a_fit_that_cannot_read_its_own_pictures_writes_nothing() {
    let folder = Folder::with(&["still-4.png", "still-4.board"]);
    folder.write("still-4.board", folder.text("still-4.board").replace('G', "B"));
    let run = folder.run("calibrate still-4.png --gems-of practice --out mine.toml").code(1);
    run.stdout("").stderr(contains("nothing was written").and(contains("--game match3")));
    assert!(!folder.path("mine.toml").exists() && !folder.path("mine.toml.png").exists());
}

#[test]
fn calibrate_says_what_it_found_in_a_game_of_another_kind() {
    let folder = Folder::with(&["still-4.png", "still-4.board"]);
    let five = folder.text("still-4.board").replace(['O', 'W'], "G");
    folder.write("still-4.board", five);
    let found = contains("5 colours of gem (red, yellow, green, blue, purple)");
    folder.run("calibrate . --out mine.toml").code(2).stderr(found.and(contains("--game match3")));

    let grid = json_lines(&folder.run("read still-4.png --json")).remove(0)["grid"].take();
    let [x, y] = ["x", "y"].map(|key| grid[key].as_f64().unwrap().round() as u32);
    let picture = image::open(folder.path("still-4.png")).unwrap();
    picture.crop_imm(x, y, 280, 240).save(folder.path("part.png")).unwrap();
    let run = folder.run("calibrate part.png --out mine.toml").code(1);
    run.stderr(contains("part.png shows 7x6 cells").and(contains("--game match3")));
}

#[test]
fn calibrate_from_the_screen_checks_its_name_before_it_looks() {
    let folder = Folder::with(&[]);
    fs::create_dir(folder.path("calibrations")).unwrap();
    folder.write("calibrations/my-game.toml", "precious");
    for (flags, cause) in
        [("", "another --name"), (" --name html5", "built-in"), (" --name ../up", "letters")]
    {
        let mut command = folder.command(&format!("calibrate --screen{flags}"));
        command.env("BLITZBOT_CONFIG_DIR", folder.path("")).env_remove("DISPLAY");
        command.env_remove("WAYLAND_DISPLAY").assert().code(2).stderr(contains(cause));
    }
    assert_eq!(folder.text("calibrations/my-game.toml"), "precious");
}

#[test]
#[ignore = "needs ../shared"]
fn real_games_are_read_and_other_screens_are_not() {
    let mut command = Folder::with(&[]).command("check --game match3 --json");
    command.current_dir(shared("")).args(["match3", "screens/none"]);
    let figures = json_lines(&command.assert()).pop().unwrap();
    assert_read_well(&figures, "as they are");
    assert_eq!(figures["false_grids"]["of"], 20);
}

#[test]
#[ignore = "needs ../shared"]
fn every_edition_of_bejeweled_is_read_with_no_calibration() {
    let folder = Folder::with(&[]);
    for edition in ["bejeweled3", "blitz-flash", "gweled", "html5", "html5-speed", "mobile"] {
        for path in pictures_in(&shared("screens").join(edition)).unwrap() {
            let label = fs::read_to_string(path.with_extension("board")).unwrap();
            if !label.contains("state moving") {
                let copy =
                    folder.path(&format!("{edition}-{}", path.file_name().unwrap().display()));
                fs::write(&copy, fs::read(&path).unwrap()).unwrap();
                fs::write(copy.with_extension("match3"), as_match3(&label)).unwrap();
            }
        }
    }
    assert_read_well(&figures(&folder, "--game match3"), "Bejeweled");
}

/// Each real game with cells of `pitch` pixels, after `alter`, which also says where it put the
/// picture's corner. It is given the grid's x, y, width and height.
fn altered_games(
    pitch: f32,
    alter: impl Fn(RgbaImage, [f32; 4]) -> (RgbaImage, [f32; 2]),
) -> Value {
    let folder = Folder::with(&[]);
    for path in pictures_in(&shared("match3")).unwrap() {
        let label = fs::read_to_string(path.with_extension("match3")).unwrap();
        let (grid, rows) = label.split_once('\n').unwrap();
        let grid = Vec::from_iter(grid.split(' ').filter_map(|it| it.parse::<f32>().ok()));
        let zoom = pitch * rows.lines().count() as f32 / grid[3];
        let [x, y, width, height] = std::array::from_fn(|index| zoom * grid[index]);
        let zoomed = alter::zoomed(&open_picture(&path).unwrap(), zoom);
        let (picture, [left, top]) = alter(zoomed, [x, y, width, height]);
        let name = path.file_stem().unwrap().display();
        picture.save(folder.path(&format!("{name}.bmp"))).unwrap();
        let label = format!("grid {} {} {width} {height}\n{rows}", x + left, y + top);
        folder.write(&format!("{name}.match3"), label);
    }
    figures(&folder, "--game match3")
}

#[test]
#[ignore = "needs ../shared"]
fn real_games_are_read_small_compressed_cropped_and_on_a_desktop() {
    assert_read_well(&altered_games(22.0, |picture, _| (picture, [0.0; 2])), "small");
    let compressed = |picture, _| (alter::compressed(&picture, 40), [0.0; 2]);
    assert_read_well(&altered_games(47.0, compressed), "compressed");
    let cropped = |picture, [x, y, width, height]: [f32; 4]| {
        let [x, y] = [x, y].map(|edge| edge.max(0.0) as u32 + 2);
        let part = imageops::crop_imm(&picture, x, y, width as u32 - 4, height as u32 - 4);
        (part.to_image(), [-(x as f32), -(y as f32)])
    };
    assert_read_well(&altered_games(58.0, cropped), "cropped");

    let wallpaper = open_picture(&shared("screens/none/ykzl-backdrop.jpg")).unwrap();
    let mut desktop = imageops::crop_imm(&wallpaper, 0, 0, 1920, 1080).to_image();
    for (path, index) in pictures_in(&shared("match3/none")).unwrap().iter().zip(0..) {
        imageops::replace(
            &mut desktop,
            &open_picture(path).unwrap(),
            380 * index,
            420 * (index % 2),
        );
    }
    let on_a_desktop = |picture, _| {
        let mut desktop = desktop.clone();
        imageops::replace(&mut desktop, &picture, 501, 233);
        (desktop, [501.0, 233.0])
    };
    assert_read_well(&altered_games(41.0, on_a_desktop), "on a desktop");
}

#[test]
#[ignore = "needs ../shared"]
fn calibrate_puts_the_grid_on_the_gems_of_unlabelled_games() {
    for (source, prefix) in [
        ("match3", "flash-bejeweled-"),
        ("match3", "deluxe-becker-"),
        ("screens/blitz-flash", "sam5827-"),
    ] {
        let folder = bare_pictures(source, prefix);
        folder.run("calibrate . --out mine.toml").success();
        for picture in pictures_in(&folder.path("")).unwrap() {
            let label = picture.with_extension("board");
            if let Ok(text) = fs::read(shared(source).join(label.file_name().unwrap())) {
                fs::write(label, text).unwrap();
            }
        }
        let figures = figures(&folder, "--calibration mine.toml");
        let [grids, colours] = ["grids_found", "colours"].map(|key| percent(&figures[key]));
        assert!(grids == 100.0 && colours >= 95.0, "{prefix}: {figures}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn unlabelled_pictures_take_their_names_from_a_labelled_one() {
    for (prefix, labelled) in [("puzzlequest-", "puzzlequest-5"), ("gow-camera-", "gow-camera-0")] {
        let folder = bare_pictures("match3", prefix);
        // The names have nothing to do with the hues.
        let label = fs::read_to_string(shared(&format!("match3/{labelled}.match3"))).unwrap();
        let rename = |letter| "ABCDEFG*".find(letter).map_or(letter, |it| b"ROYGBPW?"[it].into());
        folder.write(&format!("{labelled}.board"), String::from_iter(label.chars().map(rename)));
        folder.run("calibrate . --out mine.toml").success();
        let figures = figures(&folder, "--calibration mine.toml");
        assert!(percent(&figures["colours"]) >= 98.0, "{prefix}: {figures}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn calibrate_sends_games_of_other_kinds_to_match3() {
    for (prefix, code, found) in [("starjeweled-", 2, "6 colours"), ("kdiamond", 1, "12x12 cells")]
    {
        let folder = bare_pictures("match3", prefix);
        let run = folder.run("calibrate . --out mine.toml").code(code);
        run.stderr(contains(found).and(contains("--game match3")));
        assert!(!folder.path("mine.toml").exists());
    }
}
