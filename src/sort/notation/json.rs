//! A puzzle in JSON: an array of tubes, alone or somewhere in an object.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Counts, Fault, Order, PuzzleFile, balls, best_of};
use crate::parsing::Word;
use crate::sort::puzzle::{CAPACITIES, MAX_TUBES};

/// How many objects and arrays may lie around the tubes.
const DEEPEST: usize = 3;
/// How many arrays are tried as the tubes.
const MOST_ARRAYS: usize = 8;

/// `None` if the text is not JSON, or has nothing like an array of tubes.
pub fn read(text: &str, order: Order) -> Option<Result<PuzzleFile, Fault>> {
    let whole: &RawValue = serde_json::from_str(text.trim_start_matches('\u{feff}')).ok()?;
    let (mut arrays, mut counts) = (Vec::new(), Counts::default());
    search(whole, DEEPEST, &mut arrays, &mut counts);
    let puzzle = |tubes: &Vec<&RawValue>| puzzle(text, tubes, order);
    let readings: Vec<_> = arrays.iter().take(MOST_ARRAYS).map(puzzle).collect();
    let mut sound = readings.iter().zip(&arrays).filter(|(reading, _)| reading.is_ok());
    if let Some((_, second)) = sound.nth(1) {
        let problem =
            "a second puzzle starts here; keep one in a file, or name its array \"tubes\"";
        return Some(Err(Fault {
            misfits: 0,
            error: Word::within(text, second[0].get()).error(problem),
        }));
    }
    (!readings.is_empty()).then(|| best_of(readings).map(|file| file.completed(&counts)))
}

fn parsed<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Option<T> {
    serde_json::from_str(value.get()).ok()
}

fn items(value: &RawValue) -> Option<Vec<&RawValue>> {
    parsed(value)
}

/// In the order of the file.
fn fields(value: &RawValue) -> Option<Vec<(String, &RawValue)>> {
    let mut fields = Vec::from_iter(parsed::<BTreeMap<String, &RawValue>>(value)?);
    fields.sort_by_key(|(_, value)| value.get().as_ptr());
    Some(fields)
}

/// Collects each list of tubes within `value`, and the counts beside them.
fn search<'a>(
    value: &'a RawValue,
    depth: usize,
    arrays: &mut Vec<Vec<&'a RawValue>>,
    counts: &mut Counts,
) {
    let fields = fields(value).unwrap_or_default();
    for (key, value) in &fields {
        match (key.to_lowercase(), parsed(value)) {
            (key, Some(count)) if key.contains("empt") => counts.empty = Some(count),
            (key, Some(count)) if key.contains("tubes") => counts.unnamed.push(count),
            _ => {}
        }
    }
    let named =
        fields.iter().find(|(key, value)| key == "tubes" && value.get().starts_with(['[', '{']));
    let children = match named {
        Some(&(_, tubes)) => vec![tubes],
        None => items(value).unwrap_or_else(|| fields.iter().map(|&(_, value)| value).collect()),
    };
    // An object may hold a tube under each key, but not as text: that would be any object.
    let is_tube =
        |tube: &&RawValue| slots(tube).is_some() && (fields.is_empty() || items(tube).is_some());
    if named.is_none() && children.len() > 1 && children.iter().all(is_tube) {
        arrays.push(children);
    } else if let Some(depth) = depth.checked_sub(1) {
        children.into_iter().for_each(|child| search(child, depth, arrays, counts));
    }
}

/// The text of each slot of a tube, which is an array, an object with one array, or a string.
fn slots(tube: &RawValue) -> Option<Vec<(String, &RawValue)>> {
    let within = || {
        let mut arrays = fields(tube)?.into_iter().filter_map(|(_, value)| items(value));
        arrays.next().filter(|_| arrays.next().is_none())
    };
    let slots =
        items(tube).or_else(within).or_else(|| parsed::<String>(tube).map(|_| vec![tube]))?;
    let text = |slot: &RawValue| {
        let is_plain = !slot.get().starts_with(['[', '{']);
        let number = || parsed::<f64>(slot).map(|number| number.to_string());
        is_plain.then(|| parsed(slot).or_else(number).unwrap_or_else(|| slot.get().to_owned()))
    };
    slots.into_iter().map(|slot| Some((text(slot)?, slot))).collect()
}

fn puzzle<'a>(text: &str, tubes: &[&'a RawValue], order: Order) -> Result<PuzzleFile, Fault> {
    let place = |value: &'a RawValue| Word::within(text, value.get());
    if let Some(extra) = tubes.get(MAX_TUBES) {
        let error = place(extra).error(format_args!("a puzzle has at most {MAX_TUBES} tubes"));
        return Err(Fault { misfits: usize::MAX, error });
    }
    let texts: Vec<_> = tubes.iter().filter_map(|tube| slots(tube)).collect();
    let words = tubes.iter().zip(&texts).map(|(tube, slots)| {
        // One slot more than any tube has is enough to refuse it.
        let most = CAPACITIES.end() + 1;
        let mut words = slots.iter().map(|(name, slot)| place(slot).spelt(name.trim()));
        match tube.get().starts_with('"').then(|| words.next()).flatten() {
            Some(all) if all.text.contains([' ', ',']) => all
                .text
                .split([' ', ','])
                .filter(|name| !name.is_empty())
                .map(|name| all.spelt(name))
                .take(most)
                .collect(),
            Some(all) if !balls::is_room(&all) => all.letters().take(most).collect(),
            _ => words.take(most).collect(),
        }
    });
    balls::puzzle(words.collect(), order)
}
