//! Learns how long a game's swaps, shrinking and falls really take, from where its gems are seen.
//!
//! Each swap is forecast with the timings learned so far, and again with each of them a tenth
//! larger. That says how a gem's height depends on each, and least squares does the rest.

use nalgebra::{Matrix3, Vector3};

use super::{Timings, View};
use crate::blitz::{Behaviour, Ticks};

/// For so long a swap's forecasts are compared with the game.
const HORIZON: Ticks = 110;
/// A gem that is further than this from its forecast, in cells, was moved by something else.
const OUTLIER: f32 = 0.5;
/// The weight of the given timings, beside 1 to 3 for each swap.
const PRIOR: f32 = 1.0;
/// The share of the evidence that outlasts one more swap.
const RETAINED: f32 = 0.98;
/// A smaller error is taken for noise, and a larger one is cut back.
const ERRORS: (f32, f32) = (0.04, 0.3);

/// By what share `swap`, `shrink` and `gravity` exceed the given ones.
type Errors = Vector3<f32>;

/// The normal equations for the [`Errors`].
#[derive(Clone, Copy, Default)]
struct Equations {
    left: Matrix3<f32>,
    right: Vector3<f32>,
}

#[derive(Clone)]
struct WatchedSwap {
    /// With the learned timings, and then with each one larger.
    forecasts: [View; 4],
    /// Those of the learned timings, and by how much each was made larger.
    errors: Errors,
    steps: Errors,
    ends: Ticks,
    equations: Equations,
    sightings: f32,
}

#[derive(Clone)]
pub struct TimingFit {
    given: Timings,
    learned: Timings,
    /// Only a model that is right to the tick can tell its timings apart.
    can_learn: bool,
    equations: Equations,
    watched: Vec<WatchedSwap>,
}

impl TimingFit {
    pub fn new(behaviour: &Behaviour) -> Self {
        let (given, can_learn) = (behaviour.timings, behaviour.swaps_hold_gems);
        Self {
            given,
            learned: given,
            can_learn,
            equations: Equations::default(),
            watched: Vec::new(),
        }
    }

    pub fn timings(&self) -> Timings {
        self.learned
    }

    /// Starts to watch the swap that has just been asked for in `view`.
    pub fn watch(&mut self, view: &View) {
        if !self.can_learn {
            return;
        }
        let learned @ Timings { swap, shrink, gravity, .. } = self.learned;
        let variants = [
            learned,
            Timings { swap: swap + swap.div_ceil(10), ..learned },
            Timings { shrink: shrink + shrink.div_ceil(10), ..learned },
            Timings { gravity: 1.1 * gravity, ..learned },
        ];
        let errors = variants.map(|timings| errors(&timings, &self.given));
        self.watched.push(WatchedSwap {
            errors: errors[0],
            steps: Errors::from_fn(|timing, _| (errors[timing + 1] - errors[0])[timing]),
            forecasts: variants.map(|timings| view.clone().with_timings(timings)),
            ends: view.now + HORIZON,
            equations: Equations::default(),
            sightings: 0.0,
        });
    }

    /// Follows a tick of the game.
    pub fn tick(&mut self) {
        self.watched.iter_mut().flat_map(|it| &mut it.forecasts).for_each(View::tick);
        if self.watched.first().is_some_and(|it| it.forecasts[0].now >= it.ends) {
            let WatchedSwap { equations, sightings, .. } = self.watched.remove(0);
            if sightings > 0.0 {
                // The sightings of one swap share its errors, so together they count as one.
                self.equations.left = RETAINED * self.equations.left + equations.left / sightings;
                self.equations.right =
                    RETAINED * self.equations.right + equations.right / sightings;
                self.solve();
            }
        }
    }

    /// Takes in that the gem with this id is on its way at height `y`.
    pub fn see(&mut self, id: u32, y: f32) {
        for swap in &mut self.watched {
            let height = |view: &View| Some(view.field.spot(view.field.cell_of(id)?).y);
            let [Some(expected), Some(a), Some(b), Some(c)] = swap.forecasts.each_ref().map(height)
            else {
                continue;
            };
            // If a longer swap would leave it where it is, its motion is none of this swap's doing.
            if a == expected || [y, a, b, c].iter().any(|it| (it - expected).abs() > OUTLIER) {
                continue;
            }
            let slopes = Vector3::new(a, b, c).add_scalar(-expected).component_div(&swap.steps);
            swap.equations.left += slopes * slopes.transpose();
            swap.equations.right += slopes * (y - expected + slopes.dot(&swap.errors));
            swap.sightings += 1.0;
        }
    }

    fn solve(&mut self) {
        let Equations { left, right } = self.equations;
        let Some(inverse) = (left + PRIOR * Matrix3::identity()).try_inverse() else { return };
        let factors = (inverse * right).map(|error| match error.abs() < ERRORS.0 {
            true => 1.0,
            false => 1.0 + error.clamp(-ERRORS.1, ERRORS.1),
        });
        self.learned = Timings {
            swap: (self.given.swap as f32 * factors[0]).round() as Ticks,
            shrink: (self.given.shrink as f32 * factors[1]).round() as Ticks,
            gravity: self.given.gravity * factors[2],
            ..self.given
        };
    }
}

fn errors(timings: &Timings, given: &Timings) -> Errors {
    let values = |it: &Timings| Vector3::new(it.swap as f32, it.shrink as f32, it.gravity);
    values(timings).component_div(&values(given)).add_scalar(-1.0)
}
