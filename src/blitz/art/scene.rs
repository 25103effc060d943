//! The timed game as a [`Scene`].

use std::mem;

use tiny_skia::Pixmap;

use super::bursts::GOLD;
use super::effects::Effects;
use super::layout::Layout;
use super::painter::{Painter, result_panel};
use super::sounds;
use crate::blitz::game::{DragInput, Game};
use crate::blitz::timings::TICKS_PER_SECOND;
use crate::blitz::{Behaviour, Timings};
use crate::desktop::PointerEvent;
use crate::draw::Panel;
use crate::practice::sound::Sound;
use crate::practice::{Outcome, Scene, SceneOptions};
use crate::vision::Point;

const DEFAULT_CELL_PX: u32 = 56;
/// Just long enough for the start board to fall in.
const LEAD_IN: u32 = 150;
/// "GO!" fills the end of the lead-in.
const GO_TICKS: u32 = 50;
/// The last ticks, in which each second is heard.
const COUNTDOWN: u32 = 5 * TICKS_PER_SECOND;

pub struct BlitzScene {
    behaviour: Behaviour,
    game: Game,
    seed: u64,
    drag_input: DragInput,
    /// The gestures turned away while the clock was running.
    turned_away: u32,
    pointer: Point,
    /// The best score of the earlier games in this window.
    best: u64,
    effects: Effects,
    sounds: Vec<Sound>,
    layout: Layout,
    /// Made when first drawn, as a window can change its size many times between two frames.
    painter: Option<Painter>,
    result: Option<Panel>,
}

impl BlitzScene {
    pub fn new(options: SceneOptions, mut behaviour: Behaviour) -> Self {
        let usual = behaviour.timings;
        let game = options.seconds.map_or(usual.game, |seconds| seconds * TICKS_PER_SECOND);
        behaviour.timings = Timings { game, lead_in: LEAD_IN, ..usual };
        Self {
            behaviour,
            game: deal(options.seed, &behaviour),
            seed: options.seed,
            drag_input: DragInput::default(),
            turned_away: 0,
            pointer: Point::default(),
            best: 0,
            effects: Effects::new(),
            sounds: Vec::new(),
            layout: Layout::with_cell(options.cell_px.unwrap_or(DEFAULT_CELL_PX)),
            painter: None,
            result: None,
        }
    }

    fn restart(&mut self) {
        self.best = self.best.max(self.game.state().score);
        self.seed = self.seed.wrapping_add(1);
        self.game = deal(self.seed, &self.behaviour);
        (self.drag_input, self.effects, self.result) = (DragInput::default(), Effects::new(), None);
        self.turned_away = 0;
    }

    fn is_on_restart(&self) -> bool {
        self.result.as_ref().is_some_and(|panel| panel.button_at(self.pointer).is_some())
    }
}

fn deal(seed: u64, behaviour: &Behaviour) -> Game {
    Game::of_edition(seed, behaviour).with_lead_in().with_events()
}

impl Scene for BlitzScene {
    fn title(&self) -> &'static str {
        "blitzbot: Blitz"
    }

    fn size(&self) -> (u32, u32) {
        self.layout.size
    }

    fn resize(&mut self, width: u32, height: u32) {
        (self.layout, self.painter, self.result) = (Layout::within(width, height), None, None);
    }

    fn tick(&mut self) {
        if self.is_over() {
            return;
        }
        let clock_before = self.game.state().clock;
        self.drag_input.pull(&mut self.game);
        self.game.tick();
        let mut events = self.game.take_events();
        self.effects.tick(&events);
        // Several of a kind in one tick would only be louder.
        events.dedup_by_key(|event| mem::discriminant(event));
        self.sounds.extend(events.into_iter().map(sounds::of));

        let (clock, lead_in) = (self.game.state().clock, self.game.state().lead_in);
        if lead_in == GO_TICKS {
            self.effects.announce("GO!", GOLD, GO_TICKS);
            self.sounds.push(sounds::go());
        }
        let second_gone = clock != clock_before && clock.is_multiple_of(TICKS_PER_SECOND);
        if second_gone && (1..=COUNTDOWN).contains(&clock) {
            self.sounds.push(sounds::countdown());
        }
    }

    fn pointer(&mut self, event: PointerEvent) {
        let turned_away_before = self.drag_input.turned_away();
        match event {
            PointerEvent::Move(point) => {
                self.pointer = point;
                self.drag_input.move_to(&mut self.game, self.layout.spot(point));
            }
            PointerEvent::Press if self.is_on_restart() => self.restart(),
            PointerEvent::Press if self.is_over() => {}
            PointerEvent::Press => {
                self.drag_input.press(&mut self.game, self.layout.spot(self.pointer))
            }
            PointerEvent::Release => self.drag_input.release(),
        }
        let state = self.game.state();
        if state.lead_in == 0 && state.clock > 0 {
            self.turned_away += self.drag_input.turned_away() - turned_away_before;
        }
    }

    fn draw(&mut self, canvas: &mut Pixmap) {
        let (state, layout, outcome) = (self.game.state(), self.layout, self.outcome());
        let painter = self.painter.get_or_insert_with(|| Painter::new(layout));
        painter.surroundings(canvas, state);
        if state.is_over() {
            self.result
                .get_or_insert_with(|| result_panel(layout, outcome, self.best))
                .draw(canvas);
        } else {
            painter.pieces(
                canvas,
                state,
                self.drag_input.selection(state).filter(|_| state.clock > 0),
            );
            painter.effects(canvas, state, &self.effects);
        }
    }

    fn take_sounds(&mut self) -> Vec<Sound> {
        mem::take(&mut self.sounds)
    }

    fn outcome(&self) -> Outcome {
        let state = self.game.state();
        let refused = state.swaps_bounced + self.turned_away;
        Outcome { score: state.score, moves: state.swaps_stood, refused, won: false }
    }

    fn is_over(&self) -> bool {
        self.game.state().is_over()
    }

    fn is_time_up(&self) -> bool {
        self.game.state().is_time_up()
    }

    fn is_timed(&self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::blitz::{Cell, Swap};
    use crate::desktop::PointerEvent::{Move, Press, Release};

    fn started(seconds: u32) -> BlitzScene {
        let options =
            SceneOptions { seconds: Some(seconds), cell_px: Some(23), ..Default::default() };
        let mut scene = BlitzScene::new(options, Behaviour::blitz());
        run(&mut scene, LEAD_IN);
        scene
    }

    fn run(scene: &mut BlitzScene, ticks: u32) {
        (0..ticks).for_each(|_| scene.tick());
        scene.draw(&mut Pixmap::new(scene.size().0, scene.size().1).unwrap());
    }

    /// The centres of the two cells of a swap that makes a line.
    fn good_swap(scene: &BlitzScene) -> [Point; 2] {
        let swap = scene.game.state().board().legal_swaps().next().unwrap();
        swap.cells().map(|cell| scene.layout.grid.centre(cell))
    }

    fn send(scene: &mut BlitzScene, events: &[PointerEvent]) {
        events.iter().for_each(|&event| scene.pointer(event));
    }

    #[test]
    fn the_board_has_landed_when_the_clock_starts() {
        let scene = started(60);
        assert!(scene.game.state().is_still());
        assert_eq!(scene.game.state().clock, 6000);
    }

    #[test]
    fn a_drag_and_two_clicks_each_score_in_a_resized_window() {
        let mut scene = started(60);
        scene.resize(500, 301);
        let [from, to] = good_swap(&scene);
        send(&mut scene, &[Move(from), Press, Move(to), Release]);
        run(&mut scene, 1000);
        let [from, to] = good_swap(&scene);
        send(&mut scene, &[Move(from), Press, Release, Move(to), Press, Release]);
        run(&mut scene, 40);
        let Outcome { score, moves, refused, .. } = scene.outcome();
        assert!(score >= 500 && (moves, refused) == (2, 0), "{:?}", scene.outcome());
    }

    #[test]
    fn a_swap_that_makes_no_line_counts_as_refused() {
        let mut scene = started(60);
        let board = scene.game.state().board();
        let mut swaps = Cell::all().filter_map(|cell| Swap::new(cell, cell.offset(1, 0)?));
        let futile = swaps.find(|&swap| board.resolve(swap).is_none()).unwrap();
        let [from, to] = futile.cells().map(|cell| scene.layout.grid.centre(cell));
        send(&mut scene, &[Move(from), Press, Move(to), Release]);
        run(&mut scene, 100);
        assert_eq!(scene.outcome(), Outcome { refused: 1, ..Outcome::default() });
    }

    #[test]
    fn a_drag_of_a_moving_gem_counts_as_refused_until_time_is_up() {
        for (wait, refused) in [(0, 1), (95, 0)] {
            let mut scene = started(1);
            let [from, to] = good_swap(&scene);
            run(&mut scene, wait);
            for _ in 0..2 {
                send(&mut scene, &[Move(from), Press, Move(to), Release]);
                run(&mut scene, 6);
            }
            assert_eq!(scene.outcome().refused, refused);
        }
    }

    #[test]
    fn only_the_restart_button_starts_another_game() {
        let mut scene = started(1);
        let first_board = scene.game.state().board();
        run(&mut scene, 200);
        for (row, restarts) in [(2.0, false), (5.1, true)] {
            let point = scene.layout.grid.point(3.5, row);
            send(&mut scene, &[Move(point), Press, Release]);
            assert_eq!(scene.is_over(), !restarts);
        }
        assert_ne!(scene.game.state().board(), first_board);
    }
}
