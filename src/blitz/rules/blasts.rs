//! A chain of blasts on a board where nothing falls.
//!
//! A gem pays for the first blast that reaches it, and a hypercube takes that blast's colour, so
//! the blasts keep the game's own order: each step is an event at the tick the game gives it.

use arrayvec::ArrayVec;

use super::{Position, Tag, Yield};
use crate::blitz::{Cell, CellSet, Colour, Swap, score};

/// After this many ticks the gems of a line have shrunk away, and new specials lose their shields.
const SHRINK_AND_SHIELD: u32 = 25;
const FLAME_COUNTDOWN: u32 = 15;
/// From a crosshair going off to its first strikes, and on to each further ring.
const CROSSHAIR_DELAY: u32 = 80;
const CROSSHAIR_STEP: u32 = 10;
/// The ticks over which a hypercube spreads its strikes.
const HYPERCUBE_SPAN: u32 = 300;

/// The next step of one special. Within a tick they happen in this order.
#[derive(Clone, Copy)]
enum Step {
    /// A crosshair strikes the marked gems at this distance.
    Ring {
        marked: CellSet,
        distance: usize,
    },
    /// A hypercube lists the gems of its colour, or all if it has none.
    List,
    /// A hypercube strikes the first gem on its list.
    Zap {
        listed: CellSet,
        every: u32,
    },
    Explode,
    /// A crosshair marks its row and column.
    Mark,
}

#[derive(Clone, Copy)]
struct Event {
    tick: u32,
    origin: Cell,
    colour: Option<Colour>,
    step: Step,
}

impl Event {
    fn order(&self) -> (u32, u8, Cell) {
        let phase = match self.step {
            Step::Ring { .. } | Step::List | Step::Zap { .. } => 0,
            Step::Explode => 1,
            Step::Mark => 2,
        };
        (self.tick, phase, self.origin)
    }
}

pub struct Blasts<'a> {
    position: &'a Position,
    earned: &'a mut Yield,
    /// The multiplier of the lines that began the chain; without lines, that of the moment holds.
    multiplier: Option<u32>,
    /// Gems in lines, which have paid for their coins and multipliers.
    lined: CellSet,
    shielded: CellSet,
    marked: CellSet,
    /// Gems struck or set off.
    spent: CellSet,
    /// Flames that have paid for a flame's strike, and are counting down.
    smouldering: CellSet,
    /// A cell has at most three: as a crosshair, in Blazing Speed, and as the special made there.
    events: ArrayVec<Event, { 3 * 64 }>,
}

impl<'a> Blasts<'a> {
    /// Sets off the specials that `lined` held `before` the new ones were `made`, and `flames`.
    /// Gives all the gems removed.
    pub fn of_lines(
        position: &'a Position,
        earned: &'a mut Yield,
        before: &Position,
        lined: CellSet,
        flames: CellSet,
        made: CellSet,
    ) -> CellSet {
        let crosshairs = before.tagged(Tag::Crosshair) & lined;
        let mut blasts = Self::new(position, earned);
        blasts.multiplier = Some(blasts.earned.multiplier);
        blasts.lined = lined - made;
        blasts.spent = (flames | crosshairs) - made;
        for origin in flames | crosshairs {
            let event =
                Event { tick: 0, origin, colour: before.colours.get(origin), step: Step::Explode };
            if flames.contains(origin) {
                blasts.events.push(event);
            }
            if crosshairs.contains(origin) {
                // It marks before the new specials have their shields.
                blasts.mark(event);
            }
        }
        blasts.shielded = made;
        blasts.run()
    }

    /// Sets off a swapped hypercube, and gives all the gems removed.
    #[inline(never)]
    pub fn of_hypercube_swap(position: &'a Position, earned: &'a mut Yield, swap: Swap) -> CellSet {
        let dragged_a_gem = position.colours.get(swap.trigger).is_some();
        let [origin, other] = if dragged_a_gem { swap.reversed() } else { swap }.cells();
        let mut blasts = Self::new(position, earned);
        blasts.spent.insert(origin);
        blasts.events.push(Event {
            tick: 1,
            origin,
            colour: position.colours.get(other),
            step: Step::List,
        });
        blasts.run()
    }

    fn new(position: &'a Position, earned: &'a mut Yield) -> Self {
        let none = CellSet::EMPTY;
        Self {
            position,
            earned,
            multiplier: None,
            lined: none,
            shielded: none,
            marked: none,
            spent: none,
            smouldering: none,
            events: ArrayVec::new(),
        }
    }

    fn run(&mut self) -> CellSet {
        while let Some(next) = (0..self.events.len()).min_by_key(|&i| self.events[i].order()) {
            let event = self.events.swap_remove(next);
            match event.step {
                Step::Ring { marked, distance } => self.ring(event, marked, distance),
                Step::List => self.list(event),
                Step::Zap { listed, every } => self.zap(event, listed, every),
                Step::Explode => self.explode(event),
                Step::Mark => self.mark(event),
            }
        }
        self.lined | self.spent
    }

    /// The gems that a blast does not pass by.
    fn exposed(&self, tick: u32) -> CellSet {
        let spared =
            if tick < SHRINK_AND_SHIELD { self.shielded } else { self.lined - self.marked };
        self.position.occupied() - self.position.tagged(Tag::Other) - self.spent - spared
    }

    fn explode(&mut self, event: Event) {
        let struck = CellSet::of(event.origin).and_around() & self.exposed(event.tick);
        self.smouldering.remove(event.origin);
        self.smouldering |= struck & self.position.tagged(Tag::Flame);
        self.strike(event, struck, score::FLAME_STRIKE);
    }

    fn mark(&mut self, event: Event) {
        let cross = CellSet::row(event.origin.y()) | CellSet::column(event.origin.x());
        let marked = cross & self.exposed(event.tick);
        self.marked |= marked;
        self.pay(score::BOLT_STRIKE);
        self.later(event, CROSSHAIR_DELAY, Step::Ring { marked, distance: 1 });
    }

    fn ring(&mut self, event: Event, marked: CellSet, distance: usize) {
        let centre = CellSet::of(event.origin);
        let reached = marked & (0..distance).fold(centre, |block, _| block.and_around());
        let overtaken = reached & self.smouldering;
        self.smouldering -= overtaken;
        self.strike(event, reached - self.spent, score::BOLT_STRIKE);
        self.pay(overtaken.len() * (score::BOLT_STRIKE - score::FLAME_STRIKE));
        if reached != marked {
            let step = Step::Ring { marked: marked - reached, distance: distance + 1 };
            self.later(event, CROSSHAIR_STEP, step);
        }
    }

    fn list(&mut self, event: Event) {
        let (targets, span) = match event.colour {
            Some(colour) => (self.position.colours.of(colour), HYPERCUBE_SPAN),
            None => (CellSet::ALL, 2 * HYPERCUBE_SPAN),
        };
        let listed = targets & self.exposed(event.tick);
        // The hypercube is the last entry of its own list.
        let every = span / (listed.len() + 2);
        self.later(event, every, Step::Zap { listed, every });
    }

    fn zap(&mut self, event: Event, listed: CellSet, every: u32) {
        let Some(cell) = listed.first() else { return self.pay(score::BOLT_STRIKE) };
        let struck = CellSet::of(cell) & self.exposed(event.tick);
        if struck.meets(self.position.tagged(Tag::Hypercube)) {
            self.spent |= struck;
            self.pay(score::BOLT_STRIKE);
        } else {
            self.strike(event, struck, score::BOLT_STRIKE);
        }
        self.later(event, every, Step::Zap { listed: listed - CellSet::of(cell), every });
    }

    fn strike(&mut self, by: Event, struck: CellSet, price: u32) {
        let position = self.position;
        self.spent |= struck;
        self.earned.raise_multiplier(position, struck - self.lined);
        let [flames, crosshairs, hypercubes, coins] =
            [Tag::Flame, Tag::Crosshair, Tag::Hypercube, Tag::Coin]
                .map(|tag| position.tagged(tag) & struck);
        // Crosshairs and hypercubes pay for themselves.
        self.pay((struck - crosshairs - hypercubes).len() * price);
        self.pay((coins - self.lined).len() * score::COIN);
        for origin in flames | crosshairs | hypercubes {
            let own = Event { origin, colour: position.colours.get(origin).or(by.colour), ..by };
            if flames.contains(origin) {
                self.later(own, FLAME_COUNTDOWN, Step::Explode);
            } else if crosshairs.contains(origin) {
                self.later(own, 0, Step::Mark);
            } else {
                self.later(own, 1, Step::List);
            }
        }
    }

    fn later(&mut self, event: Event, ticks: u32, step: Step) {
        self.events.push(Event { tick: event.tick + ticks, step, ..event });
    }

    fn pay(&mut self, points: u32) {
        self.earned.points += points * self.multiplier.unwrap_or(self.earned.multiplier);
    }
}
