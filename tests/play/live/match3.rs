//! Art that the bot does not know, on a real display. A still picture stands in for the game.

use blitzbot::internals::match3::picture;
use x11rb::protocol::xproto::Rectangle;

use super::{Cover, Display, Wallpaper};
use crate::common::Process;

const BOARD: &str = "AABACDE\nCDEBABC\nBEACDEA\nDBCEBAD\nEADACCB\nCBEDEBA\nACDBAED";

fn show_board(display: &Display) -> Cover<'_> {
    let image = picture(&BOARD.parse().unwrap()).0.image;
    let (width, height) = (image.width() as u16, image.height() as u16);
    let window = Cover::open(display, Rectangle { x: 200, y: 100, width, height }, 0);
    let pixels = image.pixels().map(|pixel| u32::from_be_bytes(pixel.0) >> 8);
    window.draw(width, 24, &pixels.collect::<Vec<_>>());
    window
}

#[test]
fn plain_play_and_doctor_name_the_flag_and_press_nothing() {
    let display = Display::start();
    let board = show_board(&display);
    let mut bot = display.launch("play");
    bot.wait_for_message("a grid that it does not know, and will not press it: 7x7 grid");
    let doctor = display.launch("doctor").finish();
    assert!(doctor.stdout.contains("play --game match3"), "{doctor:?}");
    assert_eq!(board.presses(), 0);
}

#[test]
fn a_picture_gets_drags_and_clicks_is_given_up_and_replays_alike() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let wallpaper = Wallpaper::open(&display);
    let board = show_board(&display);
    let mut command = display.command("play --game match3 --json --record");
    let bot = Process::start(command.arg(folder.path())).finish();
    assert_eq!((&bot.json()["stopped"], &bot.json()["moves"]), (&"no-effect".into(), &0.into()));
    assert!(board.presses() > 0 && !display.is_button_down());
    wallpaper.assert_absent_from(folder.path());
    let replay = Process::start(display.command("replay").arg(folder.path())).finish();
    assert!(replay.stderr.contains("all as they were chosen live"), "{replay:?}");
    assert!(replay.stdout.contains("drag from") && replay.stdout.contains("tap pixel"));
}
