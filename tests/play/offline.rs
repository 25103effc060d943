//! With no display.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, ImageDecoder};

use crate::common::{Finished, Process, blitzbot};

fn run(arguments: &str) -> Finished {
    Process::start(&mut blitzbot(arguments)).finish()
}

fn replay(folder: &Path, more: &[&Path]) -> Finished {
    Process::start(blitzbot("replay --json").arg(folder).args(more)).finish()
}

#[track_caller]
fn assert_refused(finished: &Finished, message: &str) {
    assert!(finished.code == Some(2) && finished.stderr.contains(message), "{finished:?}");
}

#[test]
fn senseless_flags_are_refused() {
    for flag in ["--seconds=0", "--seconds=-1", "--seconds=nan", "--seconds=1e30", "--drag-ms=9999"]
    {
        assert_refused(&run(&format!("play {flag}")), "invalid value");
    }
    for flag in ["--seconds=0", "--cell-px=19", "--cell-px=201", "--level=0", "--seed=-1", "chess"]
    {
        assert_refused(&run(&format!("practice {flag}")), "invalid value");
    }
    assert_refused(&run("play --policy lucky"), "lucky");
    assert_refused(&run("demo blitz --level 2"), "--level");
}

#[test]
#[cfg(all(feature = "live", target_os = "linux"))]
fn wayland_with_no_portal_and_a_missing_display_get_their_fix() {
    assert_refused(&run("play"), "DISPLAY");
    let folder = tempfile::tempdir().unwrap();
    let no_bus = format!("unix:path={}/bus", folder.path().display());
    let session = [("XDG_SESSION_TYPE", "wayland"), ("DBUS_SESSION_BUS_ADDRESS", &no_bus)];
    let on_wayland = |arguments| Process::start(blitzbot(arguments).envs(session)).finish();
    assert_refused(&on_wayland("play"), "X11 (Xorg)");
    let doctor = on_wayland("doctor --json");
    assert_eq!(doctor.code, Some(1));
    assert!(doctor.json()["fix"].as_str().unwrap().contains("X11 (Xorg)"));
    assert_eq!(on_wayland("replay fixtures").code, Some(0));
}

#[test]
fn each_screenshot_gets_a_line_and_a_picture_and_a_bad_one_is_reported() {
    let (shots, pictures) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::copy("fixtures/still-0.png", shots.path().join("a.png")).unwrap();
    fs::write(shots.path().join("b.png"), "not a picture").unwrap();
    fs::copy("fixtures/none/result.png", shots.path().join("c.png")).unwrap();
    let finished = replay(shots.path(), &["--annotate".as_ref(), pictures.path()]);
    assert_refused(&finished, "b.png");
    let [board, none] = &finished.json_lines()[..] else { panic!("{finished:?}") };
    assert!(board["grid"].is_object() && board["swap"]["trigger"].is_array(), "{board}");
    assert!(none["grid"].is_null() && none["swap"].is_null(), "{none}");
    assert_eq!(fs::read_dir(&pictures).unwrap().count(), 2);

    assert_refused(&replay(shots.path(), &["--annotate".as_ref(), shots.path()]), "also the input");
}

#[test]
fn a_folder_with_nothing_to_replay_says_so() {
    assert_refused(&replay(tempfile::tempdir().unwrap().path(), &[]), "no screenshots");
    assert_refused(&run("replay no-such-folder"), "no-such-folder");
    assert_eq!(run("replay fixtures/none").code, Some(1));
}

/// Version 1 of the format, which every later release must still open.
const HEADER: &str = r#"{"version":1,"blitzbot":"0.1.0","player":{"game":"blitz","policy":"greedy","grid":null,"calibration":null},"monitors":1,"interval":null,"hold":null,"seed":0}"#;
const FRAME: &str = r#"{"at":900,"event":"frame","file":"1.png","taken":100,"purpose":"search","monitor":0,"left":0,"top":0,"decision":null,"reading":{}}"#;

fn replay_journal(journal: &str) -> Finished {
    let folder = tempfile::tempdir().unwrap();
    fs::copy("fixtures/still-0.png", folder.path().join("1.png")).unwrap();
    fs::write(folder.path().join("recording.jsonl"), journal).unwrap();
    replay(folder.path(), &[])
}

#[test]
fn a_recording_of_version_1_opens_whatever_its_line_endings() {
    for journal in [format!("{HEADER}\n{FRAME}\n{{\"at\":9"), format!("{HEADER}\r\n\r\n{FRAME}")] {
        assert!(replay_journal(&journal).json()["grid"].is_object());
    }
}

#[test]
fn a_recording_that_was_cut_short_says_so() {
    let says_so = |journal: String| replay_journal(&journal).stderr.contains("cut short");
    assert!(!says_so(format!("{HEADER}\n{FRAME}\n")));
    assert!(says_so(format!("{HEADER}\n{FRAME}\n{{\"at\":9")));
    let unfinished = HEADER.replace("\"seed\":0", "\"seed\":0,\"finished\":false");
    assert!(says_so(format!("{unfinished}\n{FRAME}\n")));
}

#[test]
fn a_damaged_recording_is_refused_with_its_line() {
    let with_frame = |old, new| format!("{HEADER}\n{}\n", FRAME.replace(old, new));
    let cases = [
        (String::new(), "line 1: this is not the start"),
        (HEADER.replace(":1,", ":3,"), "upgrade blitzbot"),
        (format!("{HEADER}\nnonsense\n"), "line 2: this is not an event"),
        (HEADER.replace("\"hold\":null", "\"hold\":99999999999"), "line 1: its hold"),
        (
            HEADER.replace("\"calibration\":null", r#""calibration":{"built-in":"Cargo.toml"}"#),
            "not built in",
        ),
        (
            HEADER.replace("\"grid\":null", r#""grid":{"x":0,"y":0,"width":1e30,"height":1e30}"#),
            "W and H",
        ),
        (with_frame("1.png", "../1.png"), "own folder"),
        (with_frame("1.png", "2.png"), "2.png"),
        (with_frame("\"monitor\":0", "\"monitor\":1"), "no such monitor"),
        (with_frame("100", "200") + FRAME, "line 3: this frame is older"),
    ];
    for (journal, message) in cases {
        assert_refused(&replay_journal(&journal), message);
    }
}

#[test]
fn the_pictures_of_a_recording_are_replaced_only_if_forced() {
    let (folder, pictures) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::copy("fixtures/still-0.png", folder.path().join("1.png")).unwrap();
    fs::write(folder.path().join("recording.jsonl"), format!("{HEADER}\n{FRAME}\n")).unwrap();
    fs::write(pictures.path().join("decision-00001.png"), "precious").unwrap();
    assert_refused(&replay(folder.path(), &["--annotate".as_ref(), pictures.path()]), "--force");
}

#[test]
#[cfg(unix)]
fn a_frame_that_is_a_pipe_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let made = std::process::Command::new("mkfifo").arg(folder.path().join("1.png")).status();
    assert!(made.unwrap().success());
    assert_refused(&replay(folder.path(), &[]), "no screenshots");
    fs::write(folder.path().join("recording.jsonl"), format!("{HEADER}\n{FRAME}\n")).unwrap();
    assert_refused(&replay(folder.path(), &[]), "1.png");
}

#[test]
#[cfg(unix)]
fn a_label_that_is_a_pipe_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy("fixtures/still-0.png", folder.path().join("1.png")).unwrap();
    let made = std::process::Command::new("mkfifo").arg(folder.path().join("1.board")).status();
    assert!(made.unwrap().success());
    for line in ["check .", "calibrate . --out mine.toml"] {
        let ran = Process::start(blitzbot(line).current_dir(&folder)).finish();
        assert_refused(&ran, "1.board");
    }
}

/// Noise is the hardest to compress, and `replay --annotate` holds the most copies.
#[test]
#[cfg(target_os = "linux")]
fn the_largest_picture_fits_in_a_gibibyte() {
    use rand::prelude::*;

    let folder = tempfile::tempdir().unwrap();
    let mut noise = image::RgbImage::new(8192, 5120);
    rand_pcg::Pcg64Mcg::seed_from_u64(1).fill_bytes(&mut noise);
    noise.save(folder.path().join("noise.bmp")).unwrap();
    let mut capped = std::process::Command::new("sh");
    capped.args(["-c", "ulimit -v 1048576 && exec \"$0\" replay . --annotate seen"]);
    // Each thread reserves address space that it never uses.
    capped.arg(env!("CARGO_BIN_EXE_blitzbot")).env("RAYON_NUM_THREADS", "2");
    let ran = capped.current_dir(&folder).output().unwrap();
    assert_eq!(ran.status.code(), Some(1), "{ran:?}");
    assert!(folder.path().join("seen/noise.bmp.annotated.png").exists());
}

#[test]
#[cfg(unix)]
fn ctrl_c_on_tune_keeps_what_it_learned() {
    use blitzbot::internals::{Behaviour, Tuner, Weights};

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("weights.toml");
    let mut tune = Process::start(blitzbot("tune --out").arg(&path));
    tune.wait_for_message("Ctrl-C");
    tune.signal("INT");
    assert_eq!(tune.finish().code, Some(130));
    let kept: Weights = fs::read_to_string(path).unwrap().parse().unwrap();
    assert_ne!(kept.to_string(), Tuner::new(Behaviour::blitz(), None, 1).weights().to_string());
}

#[test]
fn the_demo_plays_in_memory_and_a_seed_repeats_it() {
    let [first, second] = [(); 2].map(|()| run("demo --json --seconds 4 --seed 1 --cell-px 31"));
    assert!(first.code == Some(0) && first.json()["moves"].as_u64() >= Some(4), "{first:?}");
    assert_eq!(first.json(), second.json());
}

/// At least 45 swaps in 25 s with at most 5% refused, in short form, on a simulated clock.
#[test]
fn it_plays_a_practice_game_briskly_and_cleanly() {
    let game = run("demo --json --seconds 10 --seed 1 --cell-px 37").json();
    let [moves, refused] = ["moves", "refused"].map(|field| game[field].as_u64().unwrap());
    assert!(moves >= 18 && refused * 20 <= moves + refused, "{game}");
}

#[test]
fn the_demo_films_itself() {
    let folder = tempfile::tempdir().unwrap();
    let film = |clip: &str, path: &Path| {
        let arguments =
            format!("demo --seconds 1 --seed 1 --cell-px 24 --clip {clip} --force --gif");
        Process::start(blitzbot(&arguments).arg(path)).finish()
    };
    let path = folder.path().join("demo.gif");
    assert_eq!(film("1,2.2", &path).code, Some(0));
    let gif = GifDecoder::new(Cursor::new(fs::read(&path).unwrap())).unwrap();
    assert_eq!(gif.dimensions(), (288, 228));
    assert!((12..=22).contains(&gif.into_frames().collect_frames().unwrap().len()));
    assert_refused(&film("2,1", &path), "a later end");
    assert_refused(&film("500,600", &path), "no picture");
    assert_refused(&film("0,1", &folder.path().join("nowhere/demo.gif")), "no folder");
}
