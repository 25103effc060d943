//! The `calibrate` command.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::check::label_of;
use super::{Output, Status, look, output};
use crate::blitz::calibration::fit::{self, Crop, Lesson};
use crate::blitz::calibration::{Calibration, Looks, check_name};
use crate::blitz::notation::BoardFile;
use crate::blitz::reader::Reader;
use crate::blitz::reader::scorecard::Scorecard;
use crate::blitz::{Behaviour, Board, Bonus, Grid, Piece};
use crate::files;
use crate::vision::{Frame, Rect};

/// Fit a calibration for a new edition, from a few screenshots
///
/// A label (NAME.board beside NAME.png) is used where there is one. Without labels, the seven plain
/// gems are learned, and no special ones. A picture of a single cell may be named TOKEN--NAME.png.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  blitzbot calibrate shots/*.png --out my-game.toml
  blitzbot play --calibration my-game.toml
  blitzbot calibrate shots --out fast.toml --like html5 --drag-ms 40")]
pub struct Args {
    /// Screenshots of the edition, or folders of them
    #[arg(required = true, value_name = "IMAGE")]
    images: Vec<PathBuf>,
    /// The calibration to write; FILE.png shows what was learned
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace those two files if they exist
    #[arg(long)]
    force: bool,
    /// What to call the edition [default: after FILE]
    #[arg(long)]
    name: Option<String>,
    /// Where the grid is in screenshots whose label does not say [default: locate it]
    #[arg(long, value_name = "X,Y,W,H", value_parser = look::parse_grid, allow_hyphen_values = true)]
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

#[derive(clap::Args)]
struct BehaviourArgs {
    /// Start from the behaviour of this edition [default: a slow and safe one]
    #[arg(long, alias = "calibration", value_name = "NAME|FILE")]
    like: Option<String>,
    /// The game takes swaps while other gems fall
    #[arg(long)]
    swaps_during_falls: bool,
    /// The least time between the starts of two swaps
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=60_000))]
    interval_ms: Option<u32>,
    /// How long the button stays down in a drag
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=5_000))]
    drag_ms: Option<u32>,
    /// The gems that raise the score: none, multipliers or time-gems
    #[arg(long, value_name = "GEMS", value_parser = parse_bonus)]
    bonus: Option<Bonus>,
}

fn parse_bonus(text: &str) -> Result<Bonus, toml::de::Error> {
    toml::Value::from(text).try_into()
}

impl BehaviourArgs {
    fn behaviour(&self) -> Result<Behaviour> {
        let like = self.like.as_deref().map(look::calibration).transpose()?;
        let mut behaviour = like.map(|edition| edition.behaviour).unwrap_or_default();
        behaviour.swaps_during_falls |= self.swaps_during_falls;
        behaviour.interval_ms = self.interval_ms.unwrap_or(behaviour.interval_ms);
        behaviour.drag_ms = self.drag_ms.unwrap_or(behaviour.drag_ms);
        behaviour.bonus = self.bonus.unwrap_or(behaviour.bonus);
        Ok(behaviour)
    }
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
    let (name, behaviour) = (name(&args)?, args.behaviour.behaviour()?);
    let picture_path = picture_path(&args.out);
    for path in [&args.out, &picture_path] {
        ensure!(args.force || !path.exists(), "{} exists; --force replaces it", path.display());
    }
    let (own, borrowed) = (expand(&args.images)?, expand(&args.borrow)?);
    let mut material = Material::default();
    material.add(&own, args.grid.map(Grid))?;
    let own_lessons = material.lessons.len();
    if own_lessons == 0 {
        output::note(
            "no board to learn from; give screenshots that show all 8x8 cells, or their --grid",
        );
        return Ok(Status::Failed);
    }
    material.add(&borrowed, None)?;
    let Material { lessons, crops } = &material;

    let calibration = if let Some(other) = &args.gems_of {
        let other = Calibration::named(other).with_context(|| {
            format!("{other} is not a built-in edition ({})", look::built_in_names())
        })?;
        Calibration::with_gems_of(name.clone(), behaviour, other, lessons)
    } else {
        Calibration::with_looks(
            name.clone(),
            behaviour,
            fit_looks(&material)?,
            &lessons[..own_lessons],
        )
    };
    let inputs = [own, borrowed].concat();
    files::save_picture(
        &picture_path,
        &fit::portrait(&calibration.looks, lessons, crops),
        &inputs,
    )?;
    files::write(&args.out, calibration.to_string().as_bytes(), &inputs)?;

    let [file, picture] = [&args.out, &picture_path].map(|path| path.display().to_string());
    let report =
        Report { file, picture, name, read_back: read_back(calibration, &lessons[..own_lessons]) };
    out.result(&report, summary(&report))?;
    Ok(if report.read_back.grids_found.count == 0 { Status::Failed } else { Status::Done })
}

fn name(args: &Args) -> Result<String> {
    let stem = args.out.file_stem().unwrap_or_default().to_string_lossy();
    let name =
        args.name.clone().unwrap_or_else(|| stem.replace(|c: char| !c.is_alphanumeric(), "-"));
    check_name(&name).context("give the edition another --name")?;
    Ok(name)
}

/// `game.toml` gets `game.toml.png`, as `game.png` may well be a screenshot.
fn picture_path(out: &Path) -> PathBuf {
    let mut path = out.as_os_str().to_owned();
    path.push(".png");
    path.into()
}

/// `paths`, with each folder replaced by its pictures. Labels, as a shell's `*` brings, are dropped.
fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let wanted =
        paths.iter().filter(|path| path.extension().is_none_or(|ending| ending != "board"));
    let lists = wanted
        .map(|path| if path.is_dir() { files::pictures_in(path) } else { Ok(vec![path.clone()]) });
    Ok(lists.collect::<Result<Vec<_>>>()?.concat())
}

#[derive(Default)]
struct Material {
    lessons: Vec<Lesson>,
    crops: Vec<Crop>,
}

impl Material {
    fn add(&mut self, paths: &[PathBuf], grid: Option<Grid>) -> Result<()> {
        let mut unlabelled = Vec::new();
        for path in paths {
            let (frame, label) = (Frame::whole(files::open_picture(path)?), label_of(path)?);
            if let (None, Some(piece)) = (label, piece_named_by(path)) {
                self.crops.push(Crop::new(piece, &frame.image));
                continue;
            }
            let Some(grid) =
                label.and_then(|label| label.grid).or(grid).or_else(|| Lesson::find_grid(&frame))
            else {
                output::note(format_args!("no grid in {}; it is left out", path.display()));
                continue;
            };
            let board = label.map_or(Board::filled(Piece::Unknown), |label| label.board);
            let lesson = Lesson::new(
                &frame,
                grid,
                board,
                label.and_then(|label| label.settled).unwrap_or(true),
            )
            .with_context(|| format!("the grid given for {} does not fit in it", path.display()))?;
            if label.is_some() { &mut self.lessons } else { &mut unlabelled }.push(lesson);
        }
        fit::label_by_colour(&mut unlabelled, &self.lessons)?;
        self.lessons.append(&mut unlabelled);
        Ok(())
    }
}

/// The piece in a picture named TOKEN--NAME.
fn piece_named_by(path: &Path) -> Option<Piece> {
    let (token, _) = path.file_stem()?.to_str()?.split_once("--")?;
    Piece::from_token(token).filter(|&piece| piece.is_swappable() || piece == Piece::Other)
}

fn fit_looks(material: &Material) -> Result<Looks> {
    let progress = output::progress(1, "steps");
    let looks = Looks::fit(&material.lessons, &material.crops, |done, total| {
        progress.set_length(total);
        progress.set_position(done);
    });
    progress.finish_and_clear();
    Ok(looks?)
}

fn read_back(calibration: Calibration, lessons: &[Lesson]) -> Scorecard {
    let (reader, mut card) = (Reader::new(vec![calibration], None), Scorecard::default());
    for Lesson { frame, grid, board, settled } in lessons {
        let label = BoardFile { board: *board, grid: Some(*grid), settled: Some(*settled) };
        card.add(
            Some(&label),
            reader.locate(frame).first().map(|found| (found.grid, found.read(frame))),
        );
    }
    card
}

fn summary(Report { file, picture, read_back, .. }: &Report) -> String {
    let (grids, colours) = (read_back.grids_found, read_back.colours);
    format!(
        "Wrote {file}; {picture} shows what it learned.\n\
         In its own screenshots it finds {} of {} grids, and reads {} of {} colours.\n\
         Play with: blitzbot play --calibration {file}",
        grids.count, grids.of, colours.count, colours.of
    )
}
