//! Files as people have typed or exported them.

use assert_cmd::cargo::cargo_bin_cmd;

const BOARD: &str = "RGBROWYP RBBGOBWO YRPBPOPW RORBPOYR PBRROPWO YRPRBBRY WGRGPRWY RRGGRGWR";

fn solve(game: &str, file: &str, input: &str) -> String {
    let mut command = cargo_bin_cmd!("blitzbot");
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/cases/typed"));
    let run = command.args(["solve", file, "--json", "--game", game]).write_stdin(input).assert();
    String::from_utf8(run.success().get_output().stdout.clone()).unwrap()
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
