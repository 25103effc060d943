//! The window as a person would use it.

use super::*;
use crate::shooter::game::Ending;
use crate::shooter::rules;

fn scene(text: &str) -> ShooterScene {
    let mut scene = ShooterScene::new(SceneOptions { skip_menus: true, ..SceneOptions::default() });
    scene.game.position = text.parse().unwrap();
    scene
}

impl ShooterScene {
    /// Drags between points in design pixels, and waits until all is still.
    fn drag(&mut self, from: Point, to: Point) {
        let [from, to] = [from, to].map(|point| PointerEvent::Move(self.view().point(point)));
        for event in [from, PointerEvent::Press, to, PointerEvent::Release] {
            self.pointer(event);
        }
        (0..200).for_each(|_| self.tick());
    }

    fn shoot(&mut self, column: usize) {
        self.drag(FIELD.centre(), layout::along_aim(rules::aim_at(column), 200.0));
    }

    fn click_button(&mut self, index: usize) {
        let across = (0..750).map(|x| Point::new(x as f32, PANEL.bottom() - 50.0));
        let point = across.into_iter().find(|&point| self.panel().button_at(point) == Some(index));
        self.drag(point.unwrap(), point.unwrap());
    }
}

#[test]
fn each_event_of_a_won_game_is_heard() {
    let mut scene = scene("current B\nnext R\nshots 0\nRR......");
    scene.shoot(0);
    assert_eq!(scene.take_sounds(), [sounds::launch(), sounds::attach()]);
    scene.shoot(2);
    let won = sounds::game_over(Ending::Won);
    assert_eq!(scene.take_sounds(), [sounds::launch(), sounds::pop(3), sounds::drop(1), won]);
    assert_eq!(scene.outcome(), Outcome { score: 50, moves: 2, refused: 0, won: true });
}

#[test]
fn a_press_outside_the_play_area_fires_nothing() {
    let mut scene = scene("current B\nnext R\nshots 0\nRR......");
    scene.drag(Point::new(30.0, 400.0), FIELD.centre());
    assert_eq!(scene.outcome(), Outcome { refused: 1, ..Outcome::default() });
}

#[test]
fn the_result_leads_to_a_new_game_or_the_menu() {
    for (button, in_menu) in [(0, false), (1, true)] {
        let mut scene = scene(&format!("current B\nnext R\nshots 0\n{}", "G.......\n".repeat(14)));
        scene.shoot(0);
        assert!(scene.is_over() && !scene.outcome().won);
        scene.click_button(button);
        assert_eq!((scene.is_over(), scene.in_menu), (false, in_menu));
        assert_eq!(scene.outcome(), Outcome::default());
    }
}
