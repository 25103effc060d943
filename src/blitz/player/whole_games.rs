//! The player against the practice game, on a simulated clock.

use std::time::Duration;

use super::BlitzPlayer;
use crate::blitz::art;
use crate::blitz::calibration::Calibration;
use crate::blitz::planner::dragged;
use crate::blitz::reader::Reader;
use crate::desktop::{Application, PointerEvent};
use crate::driver::simulated::{self, Options};
use crate::driver::{Capture, Command, Event, Notice, Player, Purpose, Session, Settings, Stop};
use crate::practice::{SceneHost, SceneOptions};
use crate::vision::{Frame, Rect};

fn host(seed: u64, seconds: u32) -> SceneHost {
    let (seconds, cell_px) = (Some(seconds), Some(31));
    SceneHost::new(art::scene(SceneOptions { seed, seconds, cell_px, ..Default::default() }))
}

fn player() -> BlitzPlayer {
    BlitzPlayer::new(Reader::built_in(), "planner").unwrap()
}

/// A game that has run for a while, and stays on the screen when it is over.
struct UnderWay {
    host: SceneHost,
    head_start: Duration,
    late_presses: u32,
}

impl Application for UnderWay {
    fn advance_to(&mut self, time: Duration) {
        self.host.advance_to(self.head_start + time);
    }

    fn pointer(&mut self, event: PointerEvent) {
        self.late_presses +=
            u32::from(event == PointerEvent::Press && self.host.scene().is_time_up());
        self.host.pointer(event);
    }

    fn frame(&mut self, region: Option<Rect>) -> Frame {
        self.host.frame(region)
    }

    fn is_over(&self) -> bool {
        false
    }
}

#[test]
fn a_game_that_is_joined_late_gets_no_drag_after_its_time_and_ends_with_its_score() {
    for seed in 1..=3 {
        let mut game =
            UnderWay { host: host(seed, 60), head_start: Duration::from_secs(52), late_presses: 0 };
        let options = Options { samples: Some(2), ..Options::default() };
        let ending = simulated::play(&mut game, &mut player(), &options);
        let (result, truth) = (ending.progress.game.unwrap(), game.host.scene().outcome());
        assert_eq!((ending.stop, game.late_presses), (Stop::GameOver, 0), "seed {seed}");
        assert_eq!(result.hud.score, Some(truth.score));
        assert!(result.counts.moves.abs_diff(truth.moves) <= 1, "{result:?}, {truth:?}");
        assert!(truth.moves >= 10 && ending.notices.contains(&Notice::Result(result)), "{truth:?}");
    }
}

#[test]
fn a_grid_that_is_found_as_the_first_gems_land_is_put_right() {
    let options = SceneOptions { seed: 1, cell_px: Some(83), ..Default::default() };
    let (mut host, mut player) = (SceneHost::new(art::scene(options)), player());
    host.advance_to(Duration::from_millis(1100));
    assert!(player.find(&host.frame(None))[0].board.height > 670.0, "the test needs a bad fit");
    player.lock(0);
    for time in (1100..1500).step_by(50).map(Duration::from_millis) {
        host.advance_to(time);
        player.see(&host.frame(None).into(), time);
    }
    assert_eq!(player.report()["grid"]["height"].as_f64().map(f64::round), Some(664.0));
    assert_eq!(player.read_hud(&host.frame(None)).score, Some(0));
}

#[test]
fn the_coach_gives_the_swap_that_solve_ranks_first_and_judges_the_one_that_is_made() {
    const FRAME: Duration = Duration::from_millis(30);
    let (mut host, mut player) = (host(5, 600), player());
    let mut session = Session::new(&mut player, Settings { coaches: true, ..Settings::default() });
    let (mut now, mut notices) = (Duration::from_secs(2), Vec::new());
    let mut watch = |host: &mut SceneHost, frames: u32| {
        for _ in 0..frames {
            now += FRAME;
            host.advance_to(now);
            let purpose = if session.lock().is_some() { Purpose::Watch } else { Purpose::Search };
            let capture =
                Capture { purpose, monitor: 0, frame: host.frame(None).into(), taken: now };
            for command in session.step(now, &Event::Frame(capture)) {
                if let Command::Say(Notice::Judged(judgement)) = command {
                    notices.push((judgement.made, judgement.points_lost));
                }
            }
        }
        session.report().commentary
    };
    let (mut hint, mut expected) = (watch(&mut host, 4), Vec::new());
    for turn in 0..6 {
        let (grid, reading) = Reader::built_in().read(&host.frame(None)).unwrap();
        let (board, ranking) = (reading.board, reading.board.ranked_swaps());
        assert_eq!(hint.unwrap().action, format!("Drag {}", dragged(&board, ranking[0].swap)));
        let made = ranking[if turn % 2 == 0 { 0 } else { ranking.len() - 1 }];
        expected.push((dragged(&board, made.swap), ranking[0].value.abs_diff(made.value)));
        let [from, to] = made.swap.cells().map(|cell| PointerEvent::Move(grid.centre(cell)));
        [from, PointerEvent::Press, to, PointerEvent::Release]
            .into_iter()
            .for_each(|it| host.pointer(it));
        hint = watch(&mut host, 200);
    }
    assert_eq!(notices, expected);
}

/// Speed's rules under our own art, and a player that knows both.
fn speed(options: SceneOptions) -> (SceneHost, BlitzPlayer) {
    let mut edition = art::calibration();
    edition.behaviour = Calibration::named("html5").unwrap().behaviour;
    let host = SceneHost::new(art::scene_of_edition(options, edition.behaviour));
    (host, BlitzPlayer::new(Reader::new(vec![edition], None), "planner").unwrap())
}

#[test]
fn speed_is_played_on_into_the_round_that_its_time_gems_buy() {
    let (mut host, mut player) =
        speed(SceneOptions { seconds: Some(4), cell_px: Some(31), ..Default::default() });
    let options = Options { time_limit: Duration::from_secs(22), ..Options::default() };
    let ending = simulated::play(&mut host, &mut player, &options);
    let (hud, truth) = (player.read_hud(&host.frame(None)), host.scene().outcome());
    assert!(hud.multiplier >= Some(2) && hud.bank.is_some(), "{hud:?}, {:?}", ending.stop);
    assert!(truth.moves >= 30 && 20 * truth.refused <= truth.moves, "{truth:?}");
}
