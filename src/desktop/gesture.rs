//! What a pointer does, in captured pixels.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::vision::Point;

/// One move in a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Gesture {
    /// Press at `from`, move in a straight line, release at `to`.
    Drag { from: Point, to: Point },
    /// Press and release at each point in turn.
    Taps(Vec<Point>),
}

/// How a game takes a swap of two pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum SwapGesture {
    /// Drag one onto the other
    #[default]
    Drag,
    /// Click one, and then the other
    Clicks,
}

/// One step of a gesture, as the window under the pointer receives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PointerEvent {
    Move(Point),
    Press,
    Release,
}

/// How fast a gesture is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    /// How long the button stays down.
    pub hold: Duration,
    /// How much of that a drag spends at its start.
    pub lead: Duration,
}

impl Stroke {
    /// From one tap's press to the next. The pointer lingers after a release, so that it is seen
    /// where it happened.
    pub fn tap_period(self) -> Duration {
        self.hold + self.hold.max(GAME_FRAME)
    }
}

/// Long enough for a game that samples the pointer once a frame to see each state.
pub const GAME_FRAME: Duration = Duration::from_millis(20);

/// Where a drag passes on its way: toolkits spend the first movement on noticing a drag.
const WAYPOINT: f32 = 0.6;

impl Gesture {
    /// Every point at which the button goes down or comes up.
    pub fn points(&self) -> Vec<Point> {
        match self {
            Self::Drag { from, to } => vec![*from, *to],
            Self::Taps(points) => points.clone(),
        }
    }

    /// Its steps in order, each with its time after the first press.
    pub fn steps(&self, stroke @ Stroke { hold, lead }: Stroke) -> Vec<(Duration, PointerEvent)> {
        use PointerEvent::{Move, Press, Release};
        match *self {
            Self::Drag { from, to } => vec![
                (Duration::ZERO, Move(from)),
                (Duration::ZERO, Press),
                (lead, Move(from.toward(to, WAYPOINT))),
                // Later, or the system would merge the two moves.
                (lead + (hold - lead) / 4, Move(to)),
                (hold, Release),
            ],
            Self::Taps(ref points) => {
                let tap = |(index, &point): (u32, &Point)| {
                    let start = stroke.tap_period() * index;
                    [(start, Move(point)), (start, Press), (start + hold, Release)]
                };
                (0..).zip(points).flat_map(tap).collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PointerEvent::{Move, Press, Release};
    use super::*;

    const STROKE: Stroke =
        Stroke { hold: Duration::from_millis(40), lead: Duration::from_millis(20) };
    const A: Point = Point::new(0.0, 5.0);
    const B: Point = Point::new(10.0, 5.0);

    fn in_ms(gesture: &Gesture) -> Vec<(u128, PointerEvent)> {
        gesture.steps(STROKE).into_iter().map(|(time, step)| (time.as_millis(), step)).collect()
    }

    #[test]
    fn a_drag_rests_at_both_ends_with_the_button_down() {
        let waypoint = Move(Point::new(6.0, 5.0));
        assert_eq!(
            in_ms(&Gesture::Drag { from: A, to: B }),
            [(0, Move(A)), (0, Press), (20, waypoint), (25, Move(B)), (40, Release)]
        );
    }

    #[test]
    fn taps_are_held_and_kept_apart() {
        assert_eq!(
            in_ms(&Gesture::Taps(vec![A, B])),
            [(0, Move(A)), (0, Press), (40, Release), (80, Move(B)), (80, Press), (120, Release)]
        );
    }
}
