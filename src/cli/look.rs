//! The flags of every command that looks at pixels.

use crate::vision::Rect;

#[derive(Clone, Debug, Default, clap::Args)]
pub struct LookArgs {
    /// A built-in edition or a calibration file [default: the best built-in one]
    #[arg(long, value_name = "NAME|FILE")]
    pub calibration: Option<String>,
    /// Where the grid is, in pixels [default: locate it]
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_grid, allow_hyphen_values = true)]
    pub grid: Option<Rect>,
}

fn parse_grid(text: &str) -> Result<Rect, String> {
    let numbers: Result<Vec<f32>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[x, y, width, height]) => Ok(Rect::new(x, y, width, height)),
        _ => Err("expected four numbers, such as 175,110,320,320".into()),
    }
}
