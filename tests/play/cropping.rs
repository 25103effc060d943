//! A board that is recorded without its surroundings is still the same board.

use std::time::Duration;

use blitzbot::internals::{
    BlitzPlayer, Crop, CroppingPlayer, Frame, Pacing, Player, Reader, open_picture, pictures_in,
};
use serde_json::Value;

fn blitz_player() -> BlitzPlayer {
    BlitzPlayer::new(Reader::built_in(), "greedy").unwrap()
}

/// What a player that has locked on to the first board makes of it.
fn outcome(player: &mut dyn Player, frame: &Frame) -> Option<(Pacing, Value)> {
    player.find(frame).first()?;
    player.lock(0);
    player.see(&frame.clone().into(), Duration::ZERO);
    Some((player.pacing(), player.report().into()))
}

fn assert_replays_and_keeps_its_edition(folder: &str) {
    let mut faults = Vec::new();
    for path in pictures_in(folder.as_ref()).unwrap().into_iter().step_by(3) {
        let frame = Frame::whole(open_picture(&path).unwrap());
        let mut plain = blitz_player();
        if plain.find(&frame).is_empty() {
            continue;
        }
        let (mut cropping, crops) =
            CroppingPlayer::new(Box::new(blitz_player()), Box::new(|_, _| ()));
        let live = outcome(&mut cropping, &frame);
        let Crop { frame: picture, edition } = crops.try_iter().last().unwrap();
        assert_eq!(edition, plain.edition(0));
        let mut replaying = blitz_player();
        replaying.assume_edition(edition);
        plain.lock(0);
        assert_eq!(cropping.pacing(), plain.pacing(), "{path:?}");
        if outcome(&mut replaying, &picture) != live {
            faults.push(path);
        }
    }
    assert!(faults.is_empty(), "{faults:?}");
}

#[test]
fn our_own_board_replays_from_its_rectangle() {
    assert_replays_and_keeps_its_edition("fixtures");
}

#[test]
#[ignore = "needs ../shared"]
fn a_real_board_replays_from_its_rectangle_as_the_edition_that_it_was() {
    for edition in ["bejeweled3", "blitz-flash", "html5", "html5-speed", "mobile"] {
        assert_replays_and_keeps_its_edition(&format!("../shared/screens/{edition}"));
    }
}
