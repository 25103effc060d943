//! Brings a file of version 1 up to date as it loads. Its renamed tables are serde aliases.

use crate::blitz::classifier::colour_range::{self, AXES, ColourRange};
use crate::blitz::classifier::kind::{self, KindNetwork};
use crate::blitz::classifier::zones::{FIRE, ZONES, Zone};
use crate::blitz::{Behaviour, Bonus, Colour, Ending, Kind, Piece, Special};
use crate::draw::mix;
use crate::ml::weights_file::Rows;
use crate::vision::colour::Pixel;

/// Adds the ranges that a gem's table lacks, from the faces of all seven: as they are, and in firelight.
pub fn add_colour_ranges(gems: &mut std::collections::BTreeMap<String, Rows>) -> Option<()> {
    let samples = Colour::ALL.into_iter().map(|colour| {
        let face = face_of(gems.get(colour.name())?)?;
        Some([face, mix(face, FIRE, 0.15)].map(colour_range::measure).to_vec())
    });
    let samples: Option<Vec<_>> = samples.collect();
    for (colour, ColourRange(range)) in
        Colour::ALL.into_iter().zip(colour_range::fit(&samples?.try_into().ok()?))
    {
        for ((axis, _), bounds) in AXES.into_iter().zip(range) {
            gems.get_mut(colour.name())?.entry(axis.into()).or_insert(bounds.into());
        }
    }
    Some(())
}

/// The mean colour of a gem's face, from the first four of the qualities of its zones.
fn face_of(gem: &Rows) -> Option<Pixel> {
    let zones = ZONES[..=Zone::LowerEdge as usize].iter().map(|&zone| gem.get(zone)?.first_chunk());
    let zones: Vec<&[f32; 4]> = zones.collect::<Option<_>>()?;
    let mean =
        |quality: usize| zones.iter().map(|zone| zone[quality]).sum::<f32>() / zones.len() as f32;
    let [bright, _, warm, green] = std::array::from_fn(mean);
    let (red, green) = (warm - 127.5, 2.0 * green - 255.0);
    Some([red, green, -red].map(|level| (level + bright - green.max(red.abs())) as u8))
}

/// Spells out what `bonus` implied, where `is_given` does not say that the file has the key.
pub fn behaviour(
    mut behaviour: Behaviour,
    is_given: impl Fn(&str) -> bool,
    network: &KindNetwork,
) -> Behaviour {
    let is_flash = behaviour.bonus == Bonus::Multipliers;
    behaviour.spawner |= is_flash && !is_given("spawner");
    behaviour.swaps_hold_gems |= is_flash && !is_given("swaps_hold_gems");
    behaviour.ending = match behaviour.bonus {
        _ if is_given("ending") => behaviour.ending,
        Bonus::Multipliers => Ending::Clock,
        Bonus::TimeGems => Ending::Rounds,
        Bonus::None => Ending::NoSwaps,
    };
    if !is_given("specials") && behaviour.bonus == Bonus::None {
        behaviour.specials = learned_specials(network).into();
    }
    behaviour
}

/// The specials that a network was shown. Training only ever lowers the weights of any other.
fn learned_specials(network: &KindNetwork) -> Vec<Special> {
    const LARGEST_AT_THE_START: f32 = 0.15;
    let pieces = [
        Piece::Gem(Colour::Red, Kind::Flame),
        Piece::Gem(Colour::Red, Kind::Crosshair),
        Piece::Hypercube,
    ];
    let is_learned = |&piece: &Piece| {
        let row = kind::class_of(piece).map(|class| network.rows[kind::FEATURES + 1 + class]);
        row.into_iter().flatten().any(|weight| weight > LARGEST_AT_THE_START)
    };
    pieces.into_iter().filter(is_learned).filter_map(Special::of).collect()
}
