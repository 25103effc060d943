//! Labels on which `check` must not pass.

use std::fs;

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use predicates::str::contains;

const PICTURE: &[u8] = include_bytes!("../../fixtures/still-1.png");
const LABEL: &str = include_str!("../../fixtures/still-1.board");

/// Checks a folder that holds `shot.png` and these labels.
fn check(labels: &[(&str, &str)]) -> Assert {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("shot.png"), PICTURE).unwrap();
    for (name, text) in labels {
        fs::write(folder.path().join(name), text).unwrap();
    }
    cargo_bin_cmd!("blitzbot").current_dir(&folder).args(["check", "."]).assert()
}

#[test]
fn a_label_that_names_no_gem_fails() {
    for (token, miss) in
        [("?", "names no piece"), ("~", "names no piece"), (".", "(0,0) is ., read as O")]
    {
        check(&[("shot.board", &token.repeat(64))]).code(1).stdout(contains(miss));
    }
}

#[test]
fn a_wrong_state_fails() {
    let label = LABEL.replace("state settled", "state moving");
    check(&[("shot.board", &label)])
        .code(1)
        .stdout(contains("shot.png: is moving, read as settled"));
}

#[test]
fn a_label_with_no_picture_fails() {
    check(&[("shot.board", LABEL)]).success();
    check(&[("shot.board", LABEL), ("lost.board", LABEL)])
        .code(1)
        .stdout(contains("lost.board: no picture"));
}
