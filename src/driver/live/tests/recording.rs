//! What a live run records, and what a replay makes of it.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use serde_json::Value;

use super::*;
use crate::driver::mock::EMPTY;
use crate::driver::recording::{Happening, JOURNAL, Recording};
use crate::driver::replay;

/// Records until five moves are made, letting `meddle` at the folder meanwhile.
fn record(folder: &Path, limit: u64, meddle: fn(&Path)) -> (MockDesktop, Vec<Notice>) {
    let desktop = MockDesktop::new(|machine| {
        machine.scale = 2;
        machine.game =
            MockGame::new(|time| if matches!(time, ..100 | 600..900) { EMPTY } else { PLAIN });
    });
    let mut config = desktop.config(None);
    let recorder = Recorder::create(folder, Value::Null, &config.settings, limit).unwrap();
    config.recorder = Some(recorder.clone());
    meddle(folder);
    let (_, mut notices) =
        desktop.play(MockPlayer::default(), config, |machine, _| machine.game.accepted() >= 5);
    recorder.finish();
    notices.extend(recorder.take_failure().map(Notice::RecordingStopped));
    (desktop, notices)
}

/// The start of each drag in a replay, all of which must agree with the recording.
fn replayed_drags(folder: &Path) -> Vec<Point> {
    let mut drags = Vec::new();
    replay::recording(
        Recording::open(folder).unwrap(),
        &mut MockPlayer::default(),
        false,
        &mut |step| {
            assert!(step.agrees);
            drags.extend(step.gesture.map(|gesture| gesture.points()[0]));
            Ok(ControlFlow::Continue(()))
        },
    )
    .unwrap();
    drags
}

fn ends_early(folder: &Path) -> bool {
    Recording::open(folder).unwrap().ends_early().unwrap()
}

fn recording_stopped(notices: &[Notice], expected: &str) -> bool {
    let is_it =
        |notice: &_| matches!(notice, Notice::RecordingStopped(cause) if cause.contains(expected));
    notices.iter().any(is_it)
}

#[test]
fn a_recording_replays_to_the_same_drags_even_when_cut_off() {
    let folder = tempfile::tempdir().unwrap();
    let (desktop, _) = record(folder.path(), u64::MAX, |_| ());
    let drags = replayed_drags(folder.path());
    let was_chosen = |press: &Press| drags.iter().any(|from| from.distance(press.place) < 2.0);
    assert!(drags.len() >= 5 && desktop.presses().iter().all(was_chosen));
    assert!(!ends_early(folder.path()));

    let journal = fs::read_to_string(folder.path().join(JOURNAL)).unwrap();
    let line_end = journal.match_indices('\n').map(|(end, _)| end + 1).rev().nth(1).unwrap();
    for end in [line_end, line_end - 9] {
        fs::write(folder.path().join(JOURNAL), &journal[..end]).unwrap();
        let part = replayed_drags(folder.path());
        assert!(!part.is_empty() && drags.starts_with(&part) && ends_early(folder.path()));
    }
}

#[test]
fn a_recording_shows_nothing_around_the_board_or_in_its_place() {
    let folder = tempfile::tempdir().unwrap();
    record(folder.path(), u64::MAX, |_| ());
    let mut recording = Recording::open(folder.path()).unwrap();
    while let Some(entry) = recording.next() {
        let Happening::Frame(frame) = entry.unwrap().happening else { continue };
        let picture = &recording.picture(&frame).unwrap().image;
        assert!(picture.pixels().all(|it| it.0[..3] != [0; 3]), "{frame:?} shows the desktop");
    }
}

#[test]
fn a_recording_stops_at_its_limit_and_play_goes_on() {
    let (folder, limit) = (tempfile::tempdir().unwrap(), 3000);
    let (_, notices) = record(folder.path(), limit, |_| ());
    assert!(recording_stopped(&notices, "limit") && ends_early(folder.path()));
    let sizes =
        fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().metadata().unwrap().len());
    assert!(sizes.sum::<u64>() <= limit);
    replayed_drags(folder.path());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_stops_the_recording_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let fill = |folder: &Path| {
        for name in ["000003.png", "000003.delta"] {
            std::os::unix::fs::symlink("/dev/full", folder.join(name)).unwrap();
        }
    };
    let (desktop, notices) = record(folder.path(), u64::MAX, fill);
    assert!(recording_stopped(&notices, "No space left") && desktop.machine().game.accepted() >= 5);
    assert!(ends_early(folder.path()));
    replayed_drags(folder.path());
}
