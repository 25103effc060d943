//! Files as people have typed or exported them.

use assert_cmd::cargo::cargo_bin_cmd;

const BOARD: &str = "RGBROWYP RBBGOBWO YRPBPOPW RORBPOYR PBRROPWO YRPRBBRY WGRGPRWY RRGGRGWR";

fn solve(game: &str, file: &str, input: &str) -> String {
    let mut command = cargo_bin_cmd!("blitzbot");
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/cases/typed"));
    let run = command.args(["solve", file, "--json", "--game", game]).write_stdin(input).assert();
    String::from_utf8(run.success().get_output().stdout.clone()).unwrap()
}

/// What a command prints as it exits with `code`: its results, and its messages.
#[track_caller]
fn printed(arguments: &str, input: &str, code: i32) -> [String; 2] {
    let mut command = cargo_bin_cmd!("blitzbot");
    let run = command.args(arguments.split(' ')).write_stdin(input).assert().code(code);
    let output = run.get_output();
    [&output.stdout, &output.stderr].map(|bytes| String::from_utf8(bytes.clone()).unwrap())
}

#[test]
fn solve_takes_what_solve_prints() {
    for (game, typed) in [
        ("blitz", BOARD.replace(' ', "\n")),
        ("match3", "AABACDEABCDE\nCDE.ABCDE?AB\n".repeat(6)),
        ("shooter", "current B next R shots 4\nGGRBBRGB\nG.R.BR.B".into()),
        ("sort", "RBBR\nBRRB\n-".into()),
        ("sort", "0 1 1 0 1\n1 0 0 1 0\n-\n-".into()),
    ] {
        let solve = |text: &str| printed(&format!("solve - --game {game}"), text, 0);
        let first = solve(&typed);
        let board = first[0].split("\n\n").next().unwrap();
        for text in [board, &first[0], &first[0].replace('\n', "\r\n")] {
            assert_eq!(solve(text), first, "{text}");
        }
    }
}

#[test]
fn solve_takes_the_json_that_read_prints() {
    for picture in ["fixtures/still-1.png", "fixtures/play-1.png"] {
        let [[board, _], [json, _]] =
            ["", " --json"].map(|form| printed(&format!("read {picture}{form}"), "", 0));
        assert_eq!(printed("solve - --top 1", &json, 0), printed("solve - --top 1", &board, 0));
        assert!(printed("solve -", &json.repeat(2), 2)[1].contains("several boards"));
    }
    let [nothing, _] = printed("read fixtures/none/empty.png --json", "", 1);
    assert!(printed("solve -", &nothing, 2)[1].contains("no board was found"));
}

#[test]
fn a_toml_error_is_one_line() {
    let folder = tempfile::tempdir().unwrap();
    let [bad, out] = ["bad.toml", "out.toml"].map(|name| folder.path().join(name));
    // With old Mac line endings, the whole file is one line to TOML.
    std::fs::write(&bad, "version = 1\r".repeat(500)).unwrap();
    let [bad, out] = [&bad, &out].map(|path| path.to_str().unwrap());
    for arguments in
        [&["check", ".", "--calibration", bad][..], &["tune", "--from", bad, "--out", out]]
    {
        let run = cargo_bin_cmd!("blitzbot").args(arguments).assert().code(2);
        let message = str::from_utf8(&run.get_output().stderr).unwrap();
        assert!(message.contains("line 1, column") && message.len() < 400, "{message}");
        assert_eq!(message.lines().count(), 1, "{message}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn each_gives_the_result_of_the_clean_file() {
    let board = BOARD.replace(' ', "\n");
    for (game, file, clean) in [
        ("blitz", "names.board", &*board),
        ("blitz", "python-list.board", &board),
        ("blitz", "row-numbers.board", &board),
        ("blitz", "title-grid.board", &board),
        ("shooter", "csv-blank-cells.shooter", "current B next R shots 4\nGGRBBRGB\nG.R.BR.B"),
        ("sort", "csv-empty-row.tubes", "RBBR\nBRRB\n-"),
        ("sort", "title-underline.tubes", "RBBR\nBRRB\n-"),
        ("sort", "tube1.tubes", "RBBR\nBRRB\n-\n-"),
        ("sort", "two-empties-one-line.tubes", "RBBR\nBRRB\n-\n-"),
    ] {
        assert_eq!(solve(game, file, ""), solve(game, "-", clean), "{file}");
    }
}
