//! The window as a person would use it.

use super::*;
use crate::sort::puzzle::Move;
use crate::sort::{read, solve};

fn level(number: u32) -> Level {
    Level::new(number).unwrap()
}

impl SortScene {
    /// Taps, and waits until all is still.
    fn tap(&mut self, point: Point) {
        [PointerEvent::Move(point), PointerEvent::Press, PointerEvent::Release]
            .into_iter()
            .for_each(|event| self.pointer(event));
        (0..150).for_each(|_| self.tick());
    }

    fn tap_tube(&mut self, tube: usize) {
        self.tap(self.painter.view.point(self.table.layout.ball(tube, 1)));
    }

    fn tap_button(&mut self, wanted: Action) {
        let button = self.buttons().iter().find(|(action, _)| *action == wanted);
        let centre = button.expect("the button is shown").1.rect.centre();
        self.tap(centre);
    }
}

#[test]
fn a_level_is_chosen_won_and_followed_by_the_next() {
    let mut scene = SortScene::new(level(1), true, None);
    scene.tap_button(Action::Open(level(12)));
    let verdict = solve(&level(12).puzzle(), &[]);
    for &Move { from, to } in verdict.moves().unwrap() {
        assert!(!scene.is_over());
        scene.tap_tube(from);
        scene.tap_tube(to);
    }
    let moves = verdict.moves().unwrap().len() as u32;
    assert_eq!(scene.outcome(), Outcome { score: 300, moves, refused: 0, won: true });
    let heard = scene.take_sounds();
    let count = |sound| heard.iter().filter(|&other| *other == sound).count();
    assert_eq!([sounds::finished_tube(), sounds::win()].map(count), [3, 1]);
    scene.tap_button(Action::Open(level(13)));
    assert_eq!((scene.is_over(), &scene.table.game.puzzle), (false, &level(13).puzzle()));
}

#[test]
fn a_refused_ball_falls_back_and_a_moved_one_can_be_taken_back() {
    let mut scene = SortScene::new(level(1), false, None);
    [0, 1].into_iter().for_each(|tube| scene.tap_tube(tube));
    assert_eq!(scene.take_sounds(), [sounds::select(), sounds::invalid(), sounds::drop(3)]);
    for (action, undos_left) in [(Action::Undo, 4), (Action::Restart, 5)] {
        [0, 3].into_iter().for_each(|tube| scene.tap_tube(tube));
        assert_ne!(scene.table.game.puzzle, level(1).puzzle());
        scene.tap_button(action);
        let Game { puzzle, undos_left: left, .. } = &scene.table.game;
        assert_eq!((puzzle, *left), (&level(1).puzzle(), undos_left));
    }
}

#[test]
fn buttons_stay_large_enough_in_a_small_window() {
    let mut scene = SortScene::new(level(1), false, Some(20));
    let sides = scene.buttons().iter().map(|(_, button)| button.rect.width.min(button.rect.height));
    assert_eq!(sides.filter(|&side| side >= 44.0).count(), 3);
}

#[test]
fn a_lifted_ball_is_read_as_being_in_its_tube() {
    let mut scene = SortScene::new(level(25), false, None);
    scene.tap_tube(6);
    let reading = read(&SceneHost::new(Box::new(scene)).frame(None)).remove(0);
    assert_eq!((reading.puzzle, reading.lifted), (level(25).puzzle(), Some(6)));
}
