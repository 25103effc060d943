use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;
use crate::blitz::score::Points;
use crate::blitz::{Bonus, Timings};

const SMALL: &str = "version = 1\nname = \"mine\"\ngems_of = \"html5\"\n";
const WHOLE: &str = BUILT_IN[0];

fn refusal(text: &str) -> String {
    text.parse::<Calibration>().map(|edition| edition.name).unwrap_err().to_string()
}

/// The whole calibration, with the first line that has `key` replaced.
fn with_line(key: &str, line: &str) -> String {
    let old = WHOLE.lines().find(|old| old.split(' ').next() == Some(key)).unwrap();
    WHOLE.replacen(old, line, 1)
}

#[test]
fn the_built_in_files_are_as_calibrate_writes_them() {
    for (edition, text) in Calibration::built_in().iter().zip(BUILT_IN) {
        assert!(edition.to_string().lines().eq(text.lines()), "{} differs", edition.name);
    }
}

#[test]
fn three_lines_make_a_cautious_edition() {
    let edition: Calibration = SMALL.replace('\n', "\r\n").parse().unwrap();
    assert_eq!(edition.behaviour, Behaviour::default());
    assert_eq!(edition.model, Calibration::named("HTML5").unwrap().model);
}

#[test]
fn version_1_keeps_what_its_bonus_implied_unless_it_says_otherwise() {
    let behaviour =
        |keys| format!("{SMALL}[behaviour]\n{keys}").parse::<Calibration>().unwrap().behaviour;
    let flash = "swaps_during_falls = true\nlines_wait = true\nbonus = 'multipliers'";
    assert_eq!(behaviour(flash), Behaviour::blitz());
    assert!(!behaviour("bonus = 'multipliers'\nspawner = false").spawner);
    let current = format!("{}[behaviour]\n{flash}", SMALL.replace('1', "2"));
    assert!(!current.parse::<Calibration>().unwrap().behaviour.spawner);
}

#[test]
fn a_bad_file_is_refused_with_its_fault() {
    let surround = |code| format!("{SMALL}[[settings]]\nabove = []\nbelow = []\nsquares = {code}");
    let cases = [
        (String::new(), "missing field `version`"),
        ("version = 3\nfuture = true".to_owned(), "format version 3"),
        (SMALL.replace('1', "0"), "`version` must be 1 or more"),
        (SMALL.replace("mine", "two words"), "`name` must be"),
        (SMALL.replace("html5", "html6"), "`gems_of` names no built-in edition"),
        (format!("{SMALL}colour = 3"), "unknown field `colour`"),
        (format!("{SMALL}[behaviour]\ndrag = 3"), "unknown field `drag`"),
        (format!("{SMALL}[behaviour]\ndrag_ms = 9000"), "`behaviour.drag_ms` must be"),
        (format!("{SMALL}[behaviour.timings]\ngravity = 0.0"), "`behaviour.timings.gravity` must"),
        (format!("{SMALL}variant = 'a b'"), "`variant` must be"),
        (
            format!("{SMALL}[[landmarks]]\narea = [0, 0, 1, nan]\ncolour = '#000000'"),
            "`landmarks.area`",
        ),
        (format!("{SMALL}[score]\narea = [0, 0, 2, 0.5]\nheight = 0.3"), "`score` needs a [font]"),
        (with_line("height", "height = 0.001"), "`score.height` must be"),
        (with_line("advance", "advance = nan"), "`font.advance` must be"),
        (WHOLE.replacen("    |", "    ||", 1), "`font.digits` must be"),
        (format!("{SMALL}[kind]"), "`gems_of` excludes"),
        (surround(r##"["#000000", "#aéa00"]"##), "expected a colour"),
        ("version = 1\nname = \"bare\"".to_owned(), "`gems.red` is missing"),
        (with_line("body", "body = [1, 2]"), "`gems.red.body` must hold 3 numbers"),
        (with_line("body", "body = [1, 2, nan]"), "`gems.red.body` must hold 3 numbers"),
        (with_line("bias", ""), "`detector.bias` is missing"),
        (format!("{WHOLE}extra = []"), "`digit.extra` is not a known key"),
        (format!("{WHOLE}[gems.pink]"), "`gems.pink` is not one of the seven colours"),
    ];
    for (text, fault) in cases {
        assert!(refusal(&text).contains(fault), "{fault}: {}", refusal(&text));
    }
}

#[test]
fn a_refusal_is_one_short_line_with_no_control_character() {
    let long = "x".repeat(5000);
    for (text, start) in [
        (WHOLE.replace('\n', "\r"), "line 1, column "),
        (format!("{SMALL}{long}"), "line 4, column 5001: "),
        (format!("{SMALL}{long} = 1"), "line 4, column 1: unknown field"),
        (format!("{SMALL}\"\\u001b]0;x\\n\" = 1"), "line 4, column 1: unknown field"),
        (format!("{SMALL}[behaviour]\ndrag_ms = \"{long}\""), "line 5, column 11: invalid type"),
        (format!("{WHOLE}{long} = []"), "`digit.xxx"),
    ] {
        let refusal = refusal(&text);
        assert!(refusal.starts_with(start) && refusal.len() < 300, "{refusal}");
        assert!(!refusal.contains(char::is_control), "{refusal:?}");
    }
}

fn behaviours() -> impl Strategy<Value = Behaviour> {
    let bonuses = select(&[Bonus::None, Bonus::Multipliers, Bonus::TimeGems][..]);
    let timings = (29..32u32, 0.001..1f32).prop_map(|(swap, drop)| Timings {
        swap,
        drop,
        ..Timings::default()
    });
    (any::<bool>(), 0..=60_000u32, 0..=5_000u32, bonuses, prop::option::of(timings)).prop_map(
        |(swaps_during_falls, interval_ms, drag_ms, bonus, timings)| {
            let timings = timings.unwrap_or_default();
            let lines_wait = interval_ms % 2 == 0;
            Behaviour {
                swaps_during_falls,
                lines_wait,
                interval_ms,
                drag_ms,
                bonus,
                timings,
                spawner: lines_wait,
                points: Points { three: drag_ms as u16, ..Points::default() },
                ..Behaviour::default()
            }
        },
    )
}

fn surrounds() -> impl Strategy<Value = Vec<Surround>> {
    let strips = || prop::collection::vec(any::<[u8; 3]>(), 0..=4);
    let surround = (strips(), strips(), any::<[[u8; 3]; 2]>());
    prop::collection::vec(
        surround.prop_map(|(above, below, squares)| Surround { above, below, squares }),
        0..3,
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_printed_parses_back(
        name in "[a-zé0-9._-]{1,64}",
        behaviour in behaviours(),
        surrounds in surrounds(),
    ) {
        let edition = Calibration { name, behaviour, surrounds: surrounds.into(), ..SMALL.parse()? };
        prop_assert!(edition.to_string().parse::<Calibration>()? == edition);
    }

    #[test]
    fn arbitrary_text_is_refused(text in any::<String>()) {
        prop_assert!(!refusal(&text).is_empty());
    }

    #[test]
    fn a_damaged_file_is_refused_or_prints_as_a_sound_one(
        text in select(&BUILT_IN[..]),
        place in any::<Index>(),
        cut in 0..4usize,
        damage in r#"[-0-9.e,"=\[\]\né]{0,3}|nan|inf"#,
    ) {
        let mut text = text.to_owned();
        let start = place.index(text.len() - cut);
        text.replace_range(start..start + cut, &damage);
        if let Ok(edition) = text.parse::<Calibration>() {
            let printed = edition.to_string();
            prop_assert!(printed.parse::<Calibration>()?.to_string() == printed);
        }
    }
}
