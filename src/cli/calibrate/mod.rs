//! The `calibrate` command.

mod behaviour;
mod earlier;
mod material;
mod screen;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::check::label_path;
use super::{Output, Status, output, reader_args, user_calibrations};
use crate::blitz::calibration::{Calibration, check_name};
use crate::blitz::classifier::PieceModel;
use crate::blitz::notation::BoardFile;
use crate::blitz::reader::Reader;
use crate::blitz::reader::scorecard::Scorecard;
use crate::blitz::train::reader::{self as fit, LabelledBoard};
use crate::blitz::{Grid, Special};
use crate::files::{self, OutputFile, OutputPicture, Outputs};
use crate::vision::Rect;
use behaviour::BehaviourArgs;
use earlier::Earlier;
use material::Material;

const NO_BOARD: &str = "no board to learn from; all 8x8 cells must be in view, with the gems at \
    rest; for screenshots, --grid can say where they are";
const PLAY_WITHOUT: &str = "`blitzbot play --game match3` plays such a game with no calibration";
const DEFAULT_NAME: &str = "my-game";
/// The percentages of its own grids and colours that a fit must read. Some boards may be in motion.
const LEAST_GRIDS: f64 = 75.0;
const LEAST_COLOURS: f64 = 90.0;

/// Fit a calibration for a new edition, from the screen or a few screenshots
///
/// A label (NAME.board beside NAME.png) is used where there is one. Without labels, the seven plain
/// gems are learned, and no special ones. A picture of a single cell may be named TOKEN--NAME.png.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  blitzbot calibrate --screen  then plain `blitzbot play` knows the game
  blitzbot calibrate shots/*.png --out my-game.toml
  blitzbot play --calibration my-game.toml
  blitzbot calibrate shots --out fast.toml --like html5 --drag-ms 40")]
pub struct Args {
    /// Screenshots of the edition, or folders of them
    #[arg(required_unless_present = "screen", value_name = "IMAGE")]
    images: Vec<PathBuf>,
    /// Take the pictures from the screen, while you play a few moves
    #[arg(long, conflicts_with = "grid")]
    screen: bool,
    /// The calibration to write; FILE.png shows what was learned [default with --screen: NAME.toml among your saved calibrations, which `play` tries]
    #[arg(long, value_name = "FILE", required_unless_present = "screen")]
    out: Option<PathBuf>,
    /// Replace those two files if they exist, keeping the name, [behaviour], landmarks, score, clock and comments of FILE
    #[arg(long)]
    force: bool,
    /// What to call the edition [default: after FILE, or my-game]
    #[arg(long)]
    name: Option<String>,
    /// Where the grid is in screenshots whose label does not say [default: locate it]
    #[arg(long, value_name = "X,Y,W,H", value_parser = reader_args::parse_grid, allow_hyphen_values = true)]
    grid: Option<Rect>,
    /// Screenshots of other editions with the same pieces, to learn those from as well
    #[arg(long, value_name = "IMAGE", num_args = 1..)]
    borrow: Vec<PathBuf>,
    /// Take the pieces of a built-in edition, and learn only the board's surroundings
    #[arg(long, value_name = "NAME", conflicts_with = "borrow")]
    gems_of: Option<String>,
    #[command(flatten, next_help_heading = "How the game plays")]
    behaviour: BehaviourArgs,
}

#[derive(Serialize)]
struct Report {
    file: String,
    picture: String,
    name: String,
    /// How the new calibration reads the screenshots that it was fitted to.
    read_back: Scorecard,
}

pub fn run(args: Args, out: Output) -> Result<Status> {
    let lender = args.gems_of.as_deref().map(built_in).transpose()?;
    let (own, borrowed) = (material::pictures(&args.images)?, material::pictures(&args.borrow)?);
    let path = args.out.clone().map_or_else(|| saved_path(&args), Ok)?;
    let picture_path = picture_path(&path);
    let (file, picture) = outputs([&path, &picture_path], args.force, own.iter().chain(&borrowed))?;
    let earlier = Earlier::at(&path)?;
    let kept = earlier.as_ref().map(|earlier| &earlier.calibration);
    let name = name(args.name.as_ref(), &path, kept)?;

    let captured = if args.screen { screen::pictures()? } else { Vec::new() };
    let mut material = Material::default();
    material.add(&own, &captured, args.grid.map(Grid))?;
    let own_boards = material.boards.len();
    if own_boards == 0 {
        output::note(NO_BOARD);
        return Ok(Status::Failed);
    }
    material.add(&borrowed, &[], None)?;
    let Material { boards, crops } = &material;

    let own = &boards[..own_boards];
    let pieces = boards
        .iter()
        .flat_map(|it| it.board.rows().concat())
        .chain(crops.iter().map(|it| it.piece));
    let seen = Vec::from_iter(pieces.filter_map(Special::of)).into();
    let specials = lender.as_ref().map_or(seen, |lender| lender.behaviour.specials);
    let mut behaviour = args.behaviour.behaviour(kept.map(|kept| kept.behaviour), specials)?;
    // Labels that are added for a second fit may show specials that the first did not.
    behaviour.specials = [Vec::from(behaviour.specials), seen.into()].concat().into();
    let (gems_of, model) = lender.map(|lender| (lender.full_name(), lender.model)).unzip();
    let model = model.map_or_else(|| fit_model(&material).map(Arc::new), Ok)?;
    let (variant, landmarks) =
        kept.map(|kept| (kept.variant.clone(), kept.landmarks.clone())).unwrap_or_default();
    let calibration = Calibration {
        variant,
        behaviour,
        gems_of,
        landmarks,
        hud: kept.and_then(|kept| kept.hud.clone()),
        ..Calibration::fitted(name.clone(), model, own)
    };
    let mut text = calibration.to_string();
    if let Some(earlier) = &earlier {
        text = earlier.with_comments(&text)?;
    }
    let sheet = fit::contact_sheet(&calibration.model, boards, crops);
    let read_back = read_back(calibration, own);
    let is_usable = read_back.grids_found.percent() >= Some(LEAST_GRIDS)
        && read_back.colours.percent() >= Some(LEAST_COLOURS);
    if !is_usable {
        output::note(refusal(&read_back, args.gems_of.is_some()));
        return Ok(Status::Failed);
    }
    picture.save(sheet)?;
    file.write(text.as_bytes())?;

    let [file, picture] = [&path, &picture_path].map(|path| path.display().to_string());
    let report = Report { file, picture, name, read_back };
    out.result(&report, summary(&report, args.out.is_none()))?;
    Ok(Status::Done)
}

/// A place among the user's calibrations.
fn saved_path(args: &Args) -> Result<PathBuf> {
    let name = args.name.as_deref().unwrap_or(DEFAULT_NAME);
    user_calibrations::check(name).context("give the edition another --name")?;
    let folder = user_calibrations::folder()?;
    let path = user_calibrations::path_of(name).unwrap_or(folder.join(format!("{name}.toml")));
    ensure!(
        args.force || !path.exists(),
        "{} exists; give this edition another --name, or replace that one with --force",
        path.display()
    );
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    Ok(path)
}

/// The places of the calibration and its picture.
fn outputs<'a>(
    [file, picture]: [&Path; 2],
    force: bool,
    inputs: impl Iterator<Item = &'a PathBuf>,
) -> Result<(OutputFile, OutputPicture)> {
    let inputs: Vec<_> = inputs.flat_map(|path| [path.clone(), label_path(path)]).collect();
    let file = Outputs::new(&inputs, force).text(file)?;
    // An earlier run's picture is passed over, and so is no input even if it is listed as one.
    let is_ours = files::open_picture(picture).is_ok_and(|old| fit::is_contact_sheet(&old));
    let inputs = if is_ours { Vec::new() } else { inputs };
    Ok((file, Outputs::new(inputs, force).picture(picture)?))
}

fn built_in(name: &str) -> Result<Calibration> {
    Calibration::named(name).with_context(|| {
        format!("{name} is not a built-in edition ({})", reader_args::built_in_names())
    })
}

fn name(given: Option<&String>, path: &Path, earlier: Option<&Calibration>) -> Result<String> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let given = given.or(earlier.map(|earlier| &earlier.name));
    let name = given.cloned().unwrap_or_else(|| stem.replace(|c: char| !c.is_alphanumeric(), "-"));
    check_name(&name).context("give the edition another --name")?;
    Ok(name)
}

/// `game.toml` gets `game.toml.png`, as `game.png` may well be a screenshot.
fn picture_path(out: &Path) -> PathBuf {
    let mut path = out.as_os_str().to_owned();
    path.push(".png");
    path.into()
}

fn fit_model(material: &Material) -> Result<PieceModel> {
    let progress = output::progress(1, "steps");
    let model = PieceModel::fit(&material.boards, &material.crops, |done, total| {
        progress.set_length(total);
        progress.set_position(done);
    });
    progress.finish_and_clear();
    model.map_err(material::with_advice)
}

fn read_back(calibration: Calibration, boards: &[LabelledBoard]) -> Scorecard {
    let (reader, mut card) = (Reader::new(vec![calibration], None), Scorecard::default());
    for LabelledBoard { frame, grid, board, settled } in boards {
        let label = BoardFile { board: *board, grid: Some(*grid), settled: Some(*settled) };
        card.add(Some(&label), reader.read(frame));
    }
    card
}

fn figures(Scorecard { grids_found: grids, colours, .. }: &Scorecard) -> String {
    format!(
        "In its own screenshots it finds {} of {} grids, and reads {} of {} colours.",
        grids.count, grids.of, colours.count, colours.of
    )
}

fn summary(Report { file, picture, read_back, .. }: &Report, is_saved: bool) -> String {
    let flag = if is_saved { String::new() } else { format!(" --calibration {file}") };
    format!(
        "Wrote {file}; {picture} shows what it learned.\n{}\nPlay with: blitzbot play{flag}",
        figures(read_back)
    )
}

fn refusal(read_back: &Scorecard, has_borrowed_gems: bool) -> String {
    let advice = if has_borrowed_gems {
        "Leave out --gems-of, so that it learns this game's own gems"
    } else {
        "Use sharp pictures of one game with its gems at rest, and check any labels and --grid"
    };
    format!(
        "The fit failed, and nothing was written. {}\n{advice}; or else {PLAY_WITHOUT}.",
        figures(read_back)
    )
}
