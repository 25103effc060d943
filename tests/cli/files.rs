//! What every command does with files: outputs, transparency, names and sizes.

use std::fs;

use predicates::str::contains;

use crate::vision::{Folder, printed};

#[test]
fn no_command_replaces_a_file_unless_forced() {
    let folder = Folder::with(&["still-4.png", "still-2.png"]);
    folder.write("easy.tubes", "R R R\nR");
    fs::create_dir(folder.path("seen")).unwrap();
    let cases = [
        ("read --annotate old.png still-4.png", "old.png"),
        ("read still-2.png still-4.png --annotate seen", "seen/still-4.png"),
        ("solve still-4.png --annotate old.png", "old.png"),
        ("solve easy.tubes --annotate old.png", "old.png"),
        ("replay . --annotate seen", "seen/still-4.png.annotated.png"),
        ("demo --seconds 1 --cell-px 24 --clip 1,1.1 --gif old.gif", "old.gif"),
    ];
    for (line, output) in cases {
        folder.write(output, "precious");
        folder.run(line).code(2).stdout("").stderr(contains(output)).stderr(contains("--force"));
        assert_eq!(folder.text(output), "precious");
        folder.run(&format!("{line} --force")).success();
        assert!(image::open(folder.path(output)).is_ok(), "{line}");
    }
    folder.write("old.toml", "precious");
    folder.run("tune --rounds 1 --games 1 --out old.toml").code(2).stderr(contains("--force"));
    assert_eq!(folder.text("old.toml"), "precious");
}

#[test]
fn force_replaces_no_input_and_no_file_of_another_format() {
    let folder = Folder::with(&["still-4.png"]);
    let original = fs::read(folder.path("still-4.png")).unwrap();
    for (line, cause) in [
        ("read still-4.png --annotate .", "also an input"),
        ("solve still-4.png --game sort --annotate still-4.png", "also an input"),
        ("demo --seconds 1 --gif still-4.png", ".gif"),
        ("tune --rounds 1 --games 1 --out still-4.png", ".toml"),
        ("read still-4.png --annotate seen.txt", "extension"),
    ] {
        folder.run(&format!("{line} --force")).code(2).stdout("").stderr(contains(cause));
    }
    assert!(fs::read(folder.path("still-4.png")).unwrap() == original);
}

#[test]
fn no_annotation_shows_what_was_erased_and_a_capture_without_alpha_is_read() {
    let folder = Folder::with(&["still-4.png"]);
    let open = |name| image::open(folder.path(name)).unwrap().into_rgba8();
    let (seen, mut shot) = (printed(&folder.run("read still-4.png")), open("still-4.png"));
    shot[(0, 0)].0 = [200, 100, 50, 0];
    shot.save(folder.path("still-4.png")).unwrap();
    for (line, output) in [
        ("replay . --annotate none", "none/still-4.png.annotated.png"),
        ("read still-4.png --annotate read.png", "read.png"),
        ("solve still-4.png --annotate solve.png", "solve.png"),
    ] {
        folder.run(line).success();
        assert_eq!(open(output)[(0, 0)].0, [0, 0, 0, 255], "{line}");
    }
    shot.pixels_mut().for_each(|pixel| pixel[3] = 0);
    shot.save(folder.path("still-4.png")).unwrap();
    folder.run("read still-4.png").success().stdout(seen);
}

#[test]
#[cfg(unix)]
fn no_control_character_is_printed_but_our_own_colours() {
    const NAME: &str = "a\x1b[8m\x1b]0;title\x07\r\u{9b}\x7f\nb.png";
    let folder = Folder::with(&["still-4.png"]);
    fs::rename(folder.path("still-4.png"), folder.path(NAME)).unwrap();
    folder.write("key.toml", "version = 1\n\"\\u001b[8m\\u0000\\u001b]0;x\\u0007\" = 1");
    let in_colour = |line: &str| {
        let ran = folder.command(line).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").output();
        let ran = ran.unwrap();
        String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap()
    };
    let lines = [
        "read @",
        "read @ --json",
        "read @.lost",
        "replay .",
        "read @ --calibration key.toml",
        "read @ --grid @",
        "@",
    ];
    for line in lines {
        let said = in_colour(&line.replace('@', NAME));
        let codes = ["\x1b[8m", "\x1b]", "\x07", "\r", "\u{9b}", "\x7f", "\0"];
        assert!(!said.is_empty() && !codes.iter().any(|code| said.contains(code)), "{said:?}");
    }
    let read = format!("read {NAME}");
    assert!(in_colour(&read).contains("\x1b[38;2;"));
    let json = printed(&folder.run(&format!("{read} --json")));
    assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap()["file"], NAME);
    folder.write("label", printed(&folder.run(&read)));
    assert!(folder.text("label").lines().next().unwrap().ends_with("b.png (practice)"));
    folder.run("solve label").success();
}
