//! `read`, `check` and `calibrate`.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;
use tempfile::TempDir;

/// A folder with copies of some fixtures, in which the program runs.
pub struct Folder(TempDir);

impl Folder {
    pub fn with(fixtures: &[&str]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::create_dir(folder.path("none")).unwrap();
        for name in fixtures {
            let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name);
            fs::copy(fixture, folder.path(name)).unwrap();
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_blitzbot"));
        command
            .current_dir(&self.0)
            .args(line.split(' '))
            .env("BLITZBOT_CONFIG_DIR", self.0.path());
        command
    }

    pub fn run(&self, line: &str) -> Assert {
        self.command(line).assert()
    }
}

pub fn printed(run: &Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

pub fn json_lines(run: &Assert) -> Vec<Value> {
    printed(run).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn read_prints_the_label_of_a_screenshot() {
    let folder = Folder::with(&["still-4.png", "still-4.board"]);
    let read = printed(&folder.run("read still-4.png").success());
    assert!(read.starts_with("# still-4.png (practice)\n"));
    assert!(read.lines().skip(1).eq(folder.text("still-4.board").lines().skip(1)), "{read}");
}

#[test]
fn read_goes_on_past_a_broken_file_and_one_with_no_board() {
    let folder = Folder::with(&["still-4.png", "none/empty.png"]);
    folder.write("broken.png", "not a picture");
    let run = folder.run("read --json broken.png none/empty.png still-4.png").code(2);
    let [empty, still] = &json_lines(&run)[..] else { panic!("{}", printed(&run)) };
    run.stderr(contains("broken.png").and(contains("no board in none/empty.png")));
    assert_eq!((&empty["file"], &empty["grid"]), (&"none/empty.png".into(), &Value::Null));
    assert_eq!((&still["calibration"], &still["settled"]), (&"practice".into(), &true.into()));
    assert_eq!(still["grid"]["width"].as_f64().unwrap().round(), 320.0);
    assert!(still["cells"][7][7].is_string());
    assert!(still["locate_ms"].is_f64() && still["read_ms"].is_f64());
    folder.run("read none/empty.png").code(1).stdout("");
}

#[test]
fn read_annotates_a_copy_and_never_the_screenshot() {
    let folder = Folder::with(&["still-4.png", "still-2.png"]);
    let open = |name| image::open(folder.path(name)).unwrap().into_rgb8();
    let original = open("still-4.png");
    folder.run("read still-4.png still-2.png --annotate seen").success();
    assert_eq!(open("seen/still-4.png").dimensions(), original.dimensions());
    assert!(open("seen/still-4.png") != original);
    folder.run("read still-4.png --annotate ./still-4.png").code(2).stderr(contains("an input"));
    assert!(open("still-4.png") == original);
}

#[test]
fn a_calibration_is_read_as_windows_saves_it_and_refused_by_name_when_bad() {
    let folder = Folder::with(&["still-4.png"]);
    folder.write("a.toml", "\u{feff}version = 1\r\nname = 'mine'\r\ngems_of = 'practice'");
    folder.run("read still-4.png --calibration a.toml").success().stdout(contains("(mine)"));
    let cases = [
        ("version = 7".to_owned(), "update blitzbot"),
        (String::new(), "empty"),
        ("version = 1\nnmae = 'mine'".to_owned(), "unknown field `nmae`"),
        ("# ".repeat(1 << 20), "limit"),
    ];
    for (text, cause) in cases {
        folder.write("b.toml", text);
        let run = folder.run("read still-4.png --calibration b.toml");
        run.code(2).stderr(contains("b.toml").and(contains(cause)));
    }
    folder.run("read still-4.png --calibration flash").code(2).stderr(contains("blitz-flash"));
}

#[test]
fn check_passes_right_labels_and_lists_each_miss() {
    let folder = Folder::with(&["still-4.png", "still-4.board", "none/result.png"]);
    folder.run("check .").success().stdout(contains("label\\read").and(contains("64 of 64")));

    folder.write("still-4.board", folder.text("still-4.board").replacen('H', "G", 1));
    fs::copy(folder.path("still-4.png"), folder.path("none/board.png")).unwrap();
    folder.run("check .").code(1).stdout(contains("is G, read as H").and(contains("wrong grid")));
    let figures = json_lines(&folder.run("check . --json").code(1)).pop().unwrap();
    assert_eq!(figures["colours"], serde_json::json!({"count": 63, "of": 64}));
    assert_eq!(figures["false_grids"], serde_json::json!({"count": 1, "of": 2}));
}

#[test]
fn check_needs_labels() {
    Folder::with(&["still-4.png"]).run("check .").code(2).stderr(contains("NAME.board"));
}

/// Our own art in negative is a game that no built-in edition knows.
#[test]
fn calibrate_learns_new_art_from_screenshots_without_labels() {
    let names = ["still-3.png", "still-4.png", "still-5.png"];
    let folder = Folder::with(&names);
    for name in names {
        let mut picture = image::open(folder.path(name)).unwrap();
        picture.invert();
        picture.flipv().save(folder.path(name)).unwrap();
    }
    folder.run("read still-5.png").code(1);
    folder.run("calibrate still-3.png still-4.png --out new.toml").success();
    assert!(image::open(folder.path("new.toml.png")).is_ok());

    let read = json_lines(&folder.run("read still-5.png --calibration new.toml --json").success());
    let folder = Folder::with(&["still-5.board"]);
    let label = folder.text("still-5.board");
    let rows = label.lines().rev().zip(read[0]["cells"].as_array().unwrap());
    let cells = rows.flat_map(|(label, row)| label.split_whitespace().zip(row.as_array().unwrap()));
    let plain = cells.filter(|(label, _)| label.len() == 1 && *label != "H");
    let pairs: std::collections::BTreeSet<_> =
        plain.map(|(label, read)| (read.as_str().unwrap(), label)).collect();
    let names: String = pairs.iter().map(|(read, _)| *read).collect();
    assert_eq!(names, "BGOPRWY", "each colour should get one new name: {pairs:?}");
}

#[test]
#[ignore = "needs ../shared"]
fn one_bare_screenshot_of_gweled_is_enough() {
    let screens = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/screens/gweled");
    let files = fs::read_dir(screens).unwrap();
    let folder = Folder::with(&[]);
    for file in files.map(Result::unwrap) {
        fs::copy(file.path(), folder.0.path().join(file.file_name())).unwrap();
    }
    fs::rename(folder.path("gweled-48-start.png"), folder.path("bare.png")).unwrap();
    fs::remove_file(folder.path("gweled-48-start.board")).unwrap();
    folder.run("calibrate bare.png --out gweled.toml").success();
    folder.run("check . --calibration gweled.toml").success().stdout(contains("3 of 3"));
}

#[test]
fn editing_a_range_changes_the_reading_and_explain_says_why() {
    let folder = Folder::with(&["still-1.png"]);
    let read = |flags: &str| {
        json_lines(&folder.run(&format!("read still-1.png --json {flags}")).success()).remove(0)
    };
    let before = read("--calibration practice");
    let cell = |reading: &Value, index: usize| reading["cells"][index / 8][index % 8].clone();
    let green = (0..64).find(|&index| cell(&before, index) == "G").unwrap();
    let explain = format!("--explain {},{}", green % 8, green / 8);
    let hue = read(&explain)["explain"]["hue"].as_f64().unwrap();
    folder.run(&format!("read still-1.png {explain}")).stdout(contains("The ranges say green."));

    let built_in = include_str!("../../calibration/practice.toml");
    let hues = |colour| built_in.split_once(colour).unwrap().1.lines().nth(1).unwrap();
    let narrowed = built_in.replace(hues("[gems.green]"), &format!("hue = [{}, 174]", hue + 15.0));
    folder.write("mine.toml", narrowed);
    let grid = ["x", "y", "width", "height"].map(|key| before["grid"][key].to_string()).join(",");
    let after = read(&format!("--calibration mine.toml --grid {grid} {explain}"));
    assert_eq!(cell(&after, green), "?");
    assert_eq!(after["explain"]["ranges"][3]["met"], serde_json::json!([false, true, true]));
}

#[test]
fn an_edition_is_planned_with_only_the_specials_that_it_has() {
    let folder = Folder::with(&[]);
    let rows = "RRGRBPWO GBRWOYRG PWOYRGBP OYRGBPWO RGBPWOYR BPWOYRGB WOYRGBPW YGYGGWOY";
    folder.write("board", rows.replace(' ', "\n"));
    for (specials, made) in [("'flame'", true), ("", false)] {
        let head = "version = 2\nname = 'mine'\ngems_of = 'practice'";
        folder.write("mine.toml", format!("{head}\n[behaviour]\nspecials = [{specials}]"));
        let solved = folder.run("solve board --calibration mine.toml --goal score").success();
        assert_eq!(printed(&solved).contains("makes a flame"), made, "{specials}");
    }
}

#[test]
fn calibrate_replaces_nothing_unasked_and_no_input_at_all() {
    let folder = Folder::with(&["still-4.png", "still-4.board", "none/empty.png"]);
    let calibrate =
        |flags| folder.run(&format!("calibrate still-4.png --gems-of practice {flags}"));
    folder.write("mine.toml", "precious");
    calibrate("--out mine.toml").code(2).stderr(contains("--force"));
    assert_eq!(folder.text("mine.toml"), "precious");
    calibrate("--out still-4.board --force").code(2).stderr(contains("an input"));
    calibrate("--out mine.toml --force --drag-ms 77").success();
    assert!(folder.text("mine.toml").contains("drag_ms = 77"));
    folder.run("calibrate none --out nothing.toml").code(1).stderr(contains("no board"));
    assert!(!folder.path("nothing.toml").exists());
}

#[test]
fn fitting_again_keeps_what_the_user_wrote() {
    let folder = Folder::with(&["still-4.png", "still-4.board"]);
    let calibrate =
        |flags| folder.run(&format!("calibrate . --gems-of practice --out mine.toml{flags}"));
    calibrate("").success();
    let edited = (folder.text("mine.toml").replace("\"mine\"", "\"arcade\""))
        .replace("drag_ms = 150", "# Slow on Sundays.\ndrag_ms = 77 # measured")
        .replace("lines_wait = false", "lines_wait = true")
        + "# The end.\n";
    folder.write("mine.toml", &edited);
    for flags in [" --force", " --force --like mine.toml"] {
        calibrate(flags).success();
        assert_eq!(folder.text("mine.toml"), edited);
    }
    calibrate(" --force --drag-ms 88").success();
    assert_eq!(folder.text("mine.toml"), edited.replace("= 77", "= 88"));

    let mistyped = edited.replace("drag_ms =", "drag =");
    folder.write("mine.toml", &mistyped);
    calibrate(" --force").code(2).stderr(contains("[behaviour]"));
    assert_eq!(folder.text("mine.toml"), mistyped);
}

#[test]
fn what_calibrate_leaves_in_a_folder_breaks_no_later_command() {
    let folder = Folder::with(&["still-4.png", "still-4.board"]);
    let calibrate = |more| folder.run(&format!("calibrate --gems-of practice {more}"));
    calibrate(". --out mine.toml").success();
    for draft in [".tmpAb12Cd", "none/.tmpAb12Cd"] {
        folder.write(draft, &fs::read(folder.path("mine.toml.png")).unwrap()[..500]);
    }
    calibrate("mine.toml mine.toml.png still-4.board still-4.png --out mine.toml --force")
        .success();
    calibrate(". --out other.toml").success().stderr("");
    folder.run("check .").success();
    folder.run("replay .").success();

    fs::copy(folder.path("still-4.png"), folder.path("shot.png")).unwrap();
    calibrate(". --out shot --force").code(2).stderr(contains("also an input"));
}

#[test]
fn check_and_replay_pass_on_the_fixtures() {
    for command in ["check", "replay"] {
        let mut blitzbot = assert_cmd::cargo::cargo_bin_cmd!("blitzbot");
        blitzbot.current_dir(env!("CARGO_MANIFEST_DIR")).args([command, "fixtures"]);
        blitzbot.assert().success();
    }
}
