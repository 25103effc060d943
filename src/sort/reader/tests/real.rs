//! Screenshots of real games, as taken and altered.

use std::fs;
use std::path::PathBuf;

use image::DynamicImage;

use super::*;
use crate::files;
use crate::sort::{Verdict, solve};

/// A box covers one of its tubes.
const REFUSED: &str = "covered-tube-erhosen-725";

struct Shot {
    name: String,
    image: RgbaImage,
    label: Puzzle,
}

fn shots() -> Vec<Shot> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/tubes");
    let shot = |path: PathBuf| Shot {
        name: path.file_stem().unwrap().to_string_lossy().into(),
        image: files::open_picture(&path).unwrap(),
        label: fs::read_to_string(path.with_extension("tubes"))
            .unwrap()
            .parse::<Puzzle>()
            .unwrap()
            .pattern(),
    };
    files::pictures_in(folder.as_ref()).unwrap().into_iter().map(shot).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn real_screenshots_are_read_rightly_and_solved() {
    let shots = shots();
    assert!(shots.len() > 1);
    for Shot { name, image, label } in shots {
        assert!(matches!(solve(&label, &[]), Verdict::Shortest(_) | Verdict::Impossible), "{name}");
        assert_eq!(patterns(image), Vec::from_iter((name != REFUSED).then_some(label)), "{name}");
    }
}

fn altered(image: &RgbaImage) -> Vec<(String, RgbaImage)> {
    let tinted = |gains, gamma| {
        let mut image = image.clone();
        alter::tint(&mut image, gains, gamma);
        image
    };
    let turned = DynamicImage::from(image.clone());
    let mut copies: Vec<_> = [
        ("3400 K", tinted([1.0, 0.77, 0.53], 1.0)),
        ("1900 K", tinted([1.0, 0.52, 0.0], 1.0)),
        ("dim", tinted([0.35; 3], 1.0)),
        ("washed out", tinted([0.6; 3], 0.4)),
        ("grey", turned.grayscale().into_rgba8()),
        ("JPEG", alter::compressed(image, 30)),
        ("small", alter::zoomed(image, 0.5)),
        ("flipped", turned.flipv().into_rgba8()),
        ("flipped small", alter::zoomed(&turned.rotate180().into_rgba8(), 0.6)),
        ("on its side", turned.rotate90().into_rgba8()),
    ]
    .map(|(name, image)| (name.to_owned(), image))
    .into();
    let Some(Reading { puzzle, rack, .. }) = read(&Frame::whole(image.clone())).pop() else {
        return copies;
    };
    let last = puzzle.tubes.len() - 1;
    let empty = (0..last).find(|&tube| puzzle.tubes[tube].is_empty());
    for tube in [0, last].into_iter().chain(empty) {
        let rect = rack.tube(tube);
        let part = Rect { y: rect.centre().y, height: rect.height / 3.0, ..rect };
        for (name, rect, ink) in
            [("whole", rect, 245), ("part", part, 245), ("dark part", part, 70)]
        {
            let copy = covered(image, rect.grown(0.6 * rack.radius), ink);
            copies.push((format!("{name} of tube {tube} covered"), copy));
        }
    }
    let (rect, (width, height)) = (rack.tube(last), image.dimensions());
    let cuts = [
        (rect.centre().x, height as f32),
        (rect.x - rack.radius / 2.0, height as f32),
        (width as f32, rect.centre().y),
        (width as f32, rect.y - rack.pitch),
    ];
    for (width, height) in cuts.map(|(x, y)| (x as u32, y as u32)) {
        copies.push((
            format!("cut to {width}x{height}"),
            turned.crop_imm(0, 0, width, height).into_rgba8(),
        ));
    }
    copies
}

#[test]
#[ignore = "measures the figure in docs/bubbles.md"]
fn no_altered_screenshot_is_misread() {
    let judged = |Shot { name, image, label }: Shot| {
        let image = alter::zoomed(&image, (1100.0 / image.height() as f32).min(1.0));
        let judge = |(change, image)| {
            // A solved puzzle is still solved if a whole column of its tubes is cut off.
            let is_right = |seen: &Puzzle| *seen == label || seen.is_solved() && label.is_solved();
            (format!("{name}, {change}"), patterns(image).first().map(is_right))
        };
        altered(&image).into_iter().map(judge).collect::<Vec<_>>()
    };
    let verdicts: Vec<_> = shots().into_iter().flat_map(judged).collect();
    let with = |verdict| verdicts.iter().filter(move |case| case.1 == verdict).map(|case| &case.0);
    println!("{} right, {} refused", with(Some(true)).count(), with(None).count());
    assert_eq!(with(Some(false)).collect::<Vec<_>>(), [""; 0]);
    assert!(with(Some(true)).count() >= 75, "too many are refused");
}
