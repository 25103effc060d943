//! What must not be pressed, and when.

use serde_json::{Map, Value};

use super::*;
use crate::desktop::Gesture;
use crate::draw::Mark;
use crate::driver::mock::MockConditions;
use crate::driver::{Activity, Delivery, Found, Pacing, Pieces, Tally, Turn, Visibility};

const OTHER_WINDOW: Option<WindowId> = Some(WindowId(2));
const INVISIBLE: Option<WindowId> = None;

#[test]
fn a_window_that_opens_over_the_point_of_a_press_is_not_pressed() {
    /// Over the start of every drag, and too narrow to be blanked in a frame.
    const STRIP: Rect = Rect::new(14.0, 0.0, 1.0, 80.0);
    let opens: [fn(&mut Machine, bool); 2] = [
        |machine, _| machine.covers = vec![(STRIP, OTHER_WINDOW)],
        |machine, _| machine.covers = vec![(STRIP, INVISIBLE)],
    ];
    for open in opens {
        let desktop = MockDesktop::new(|machine| machine.on_button = open);
        let mut chosen = None;
        let (_, notices) =
            desktop.play(MockPlayer::default(), desktop.config(None), |machine, progress| {
                !machine.covers.is_empty()
                    && progress.chosen > *chosen.get_or_insert(progress.chosen) + 5
            });
        assert!(
            matches!(notices.last(), Some(Notice::Obstacle(cause)) if cause.contains("window"))
        );
        assert_eq!(desktop.presses().len(), 1);
    }
}

#[test]
fn a_board_under_an_invisible_window_is_played_only_once_that_has_gone() {
    let desktop = MockDesktop::new(|machine| machine.covers = vec![(SCREEN, INVISIBLE)]);
    let (summary, _) =
        desktop.play(MockPlayer::default(), desktop.config(None), |machine, progress| {
            if progress.frames >= 3 && machine.covers.pop().is_some() {
                assert_eq!(machine.game.presses, []);
            }
            three_moves(machine)
        });
    assert_eq!((summary.stop, desktop.machine().covers.len()), (Stop::Key, 0));
}

#[test]
fn a_board_in_another_window_is_played_only_once_the_game_in_hand_has_ended() {
    let desktop = MockDesktop::new(|machine| {
        machine.on_button = |machine, _| machine.covers = vec![(SCREEN, OTHER_WINDOW)];
    });
    let mut config = desktop.config(None);
    config.settings.keep_playing = true;
    let (summary, _) = desktop.play(MockPlayer::default(), config, |machine, progress| {
        progress.activity == Activity::Playing && three_moves(machine)
    });
    let presses = desktop.presses();
    assert!(
        summary.stop == Stop::Key && presses[1].time >= presses[0].time + ms(4500),
        "{presses:?}"
    );
}

#[test]
fn nothing_moves_while_the_user_holds_a_button() {
    let desktop = MockDesktop::new(|machine| machine.is_user_button_down = true);
    let (summary, notices) =
        desktop.play(MockPlayer::default(), desktop.config(None), |machine, progress| {
            if machine.is_user_button_down && progress.frames >= 20 {
                assert_eq!(
                    (machine.position, machine.game.presses.len()),
                    (Position::default(), 0)
                );
                machine.is_user_button_down = false;
            }
            !machine.is_user_button_down && !machine.game.presses.is_empty()
        });
    assert!(notices.contains(&Notice::Paused), "{notices:?}");
    assert_eq!(summary.stop, Stop::Key);
}

#[test]
fn the_user_can_take_the_mouse_in_mid_drag_and_has_it_for_two_seconds() {
    let desktop = MockDesktop::new(|machine| {
        machine.on_button = |machine, down| {
            if down && machine.game.presses.len() == 1 {
                machine.position = Position::default();
            }
        };
    });
    let (_, notices) = desktop.play(MockPlayer::default(), desktop.config(None), |machine, _| {
        machine.game.presses.len() > 1
    });
    let presses = desktop.presses();
    assert!(notices.contains(&Notice::Paused) && presses[0].dragged.is_none());
    assert!(presses[1].time >= presses[0].time + ms(2000));
}

/// Taps twice, and then ends the run.
struct TappingPlayer {
    player: MockPlayer,
    desktop: MockDesktop,
}

impl Player for TappingPlayer {
    fn find(&mut self, frame: &Frame) -> Vec<Found> {
        self.player.find(frame)
    }

    fn lock(&mut self, index: usize) {
        self.player.lock(index);
    }

    fn pieces(&self) -> Pieces {
        self.player.pieces()
    }

    fn see(&mut self, frame: &Arc<Frame>, taken: Duration) -> Visibility {
        self.player.see(frame, taken)
    }

    fn choose(&mut self, turn: Turn) -> Option<Gesture> {
        Some(Gesture::Taps(self.player.choose(turn)?.points()))
    }

    fn delivered(&mut self, delivery: Delivery) {
        if delivery == Delivery::Withheld {
            self.player.delivered(delivery);
        } else {
            self.desktop.machine().is_escape_down = true;
        }
    }

    fn tally(&self) -> Tally {
        self.player.tally()
    }

    fn pacing(&self) -> Pacing {
        self.player.pacing()
    }

    fn report(&self) -> Map<String, Value> {
        Map::new()
    }

    fn marks(&self) -> Vec<Mark> {
        Vec::new()
    }
}

/// How many of two taps are made, which are further apart than a frame may be old.
fn taps_made(configure: impl FnOnce(&mut Machine)) -> usize {
    let desktop = MockDesktop::new(configure);
    let player = TappingPlayer { player: MockPlayer::default(), desktop: desktop.clone() };
    let mut config = desktop.config(Some(ms(1100)));
    config.settings.oldest_frame = ms(2000);
    desktop.play(player, config, |_, _| false);
    desktop.presses().len()
}

#[test]
fn a_later_tap_is_made_while_fresh_frames_show_the_board() {
    assert_eq!(taps_made(|_| ()), 2);
}

#[test]
fn a_later_tap_is_not_made_once_frames_stop_coming() {
    let hang = |machine: &mut Machine, _| machine.fate = |_, _| CaptureMode::Takes(PATIENCE);
    assert_eq!(taps_made(|machine| machine.on_button = hang), 1);
}

#[test]
fn a_later_tap_is_not_made_once_a_dialog_has_opened() {
    let open_dialog = |machine: &mut Machine, _| {
        let presses = std::mem::take(&mut machine.game.presses);
        let conditions =
            |_| MockConditions { dialog: Some(Rect::new(20.0, 0.0, 8.0, 80.0)), ..PLAIN };
        machine.game = MockGame::new(conditions);
        machine.game.presses = presses;
    };
    assert_eq!(taps_made(|machine| machine.on_button = open_dialog), 1);
}
