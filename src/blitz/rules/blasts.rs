//! A chain of blasts on a board where nothing falls.
//!
//! A gem pays for the first blast that reaches it, and a hypercube takes that blast's colour, so
//! the blasts keep the game's own order: each step is an event at the tick the game gives it.

use arrayvec::ArrayVec;

use super::{Position, Tag, Yield};
use crate::blitz::{Cell, CellSet, Colour, Ruleset, Swap, Timings};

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
    /// A crosshair strikes itself.
    Finish,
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
            Step::Ring { .. } | Step::List | Step::Zap { .. } | Step::Finish => 0,
            Step::Explode => 1,
            Step::Mark => 2,
        };
        (self.tick, phase, self.origin)
    }
}

pub struct Blasts<'a> {
    timings: &'a Timings,
    bolt_points: u32,
    flame_points: u32,
    coin_points: u32,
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
    /// Struck flames, which pay when they explode, and those of them that a bolt has reached.
    counting_down: CellSet,
    bolted: CellSet,
    /// The points of this tick, before the multiplier.
    owed: u32,
    /// A cell has at most four: two as a crosshair, in Blazing Speed, and as the special made there.
    events: ArrayVec<Event, { 4 * 64 }>,
}

impl<'a> Blasts<'a> {
    /// Sets off the specials that `lined` held `before` the new ones were `made`, and `flames`.
    /// Gives all the gems removed.
    pub fn of_lines(
        rules: &'a Ruleset,
        position: &'a Position,
        earned: &'a mut Yield,
        before: &Position,
        lined: CellSet,
        flames: CellSet,
        made: CellSet,
    ) -> CellSet {
        let crosshairs = before.tagged(Tag::Crosshair) & lined;
        let mut blasts = Self::new(rules, position, earned);
        blasts.multiplier = Some(blasts.earned.multiplier);
        blasts.lined = lined - made;
        blasts.spent = (flames | crosshairs) - made;
        // New specials have no shields yet, but a mark passes by those set off or struck before it.
        blasts.shielded = made & (flames | crosshairs);
        for origin in flames | crosshairs {
            let event =
                Event { tick: 0, origin, colour: before.colours.get(origin), step: Step::Explode };
            if crosshairs.contains(origin) {
                blasts.mark(event);
            }
            if flames.contains(origin) {
                blasts.events.push(event);
                blasts.shielded |= made & CellSet::of(origin).and_around();
            }
        }
        blasts.shielded = made;
        blasts.run()
    }

    /// Sets off a swapped hypercube, and gives all the gems removed.
    #[inline(never)]
    pub fn of_hypercube_swap(
        rules: &'a Ruleset,
        position: &'a Position,
        earned: &'a mut Yield,
        swap: Swap,
    ) -> CellSet {
        let dragged_a_gem = position.colours.get(swap.trigger).is_some();
        let [origin, other] = if dragged_a_gem { swap.reversed() } else { swap }.cells();
        let mut blasts = Self::new(rules, position, earned);
        blasts.spent.insert(origin);
        let colour = position.colours.get(other);
        blasts.events.push(Event { tick: 1, origin, colour, step: Step::List });
        blasts.run()
    }

    fn new(rules: &'a Ruleset, position: &'a Position, earned: &'a mut Yield) -> Self {
        let none = CellSet::EMPTY;
        Self {
            timings: &rules.timings,
            bolt_points: rules.points.bolt_strike.into(),
            flame_points: rules.points.flame_strike.into(),
            coin_points: rules.points.coin.into(),
            position,
            earned,
            multiplier: None,
            lined: none,
            shielded: none,
            marked: none,
            spent: none,
            counting_down: none,
            bolted: none,
            owed: 0,
            events: ArrayVec::new(),
        }
    }

    fn run(&mut self) -> CellSet {
        let mut tick = 0;
        while let Some(next) = (0..self.events.len()).min_by_key(|&i| self.events[i].order()) {
            let event = self.events.swap_remove(next);
            if std::mem::replace(&mut tick, event.tick) != event.tick {
                self.end_tick();
            }
            match event.step {
                Step::Ring { marked, distance } => self.ring(event, marked, distance),
                Step::List => self.list(event),
                Step::Zap { listed, every } => self.zap(event, listed, every),
                Step::Finish => self.pay(self.bolt_points),
                Step::Explode => self.explode(event),
                Step::Mark => self.mark(event),
            }
        }
        self.end_tick();
        self.lined | self.spent
    }

    /// The gems that a blast does not pass by.
    fn exposed(&self, tick: u32) -> CellSet {
        let (timings, none) = (self.timings, CellSet::EMPTY);
        let shielded = if tick < timings.shield { self.shielded } else { none };
        let shrunk = if tick < timings.shrink { none } else { self.lined - self.marked };
        self.position.occupied() - self.position.tagged(Tag::Other) - self.spent - shielded - shrunk
    }

    fn explode(&mut self, event: Event) {
        let struck = CellSet::of(event.origin).and_around() & self.exposed(event.tick);
        if self.counting_down.contains(event.origin) {
            self.counting_down.remove(event.origin);
            let is_bolted = self.bolted.contains(event.origin);
            self.pay(if is_bolted { self.bolt_points } else { self.flame_points });
        }
        self.strike(event, struck, self.flame_points);
    }

    fn mark(&mut self, event: Event) {
        let cross = CellSet::row(event.origin.y()) | CellSet::column(event.origin.x());
        let marked = cross & self.exposed(event.tick);
        self.collect_coins(marked);
        self.marked |= marked;
        let [x, y] = [event.origin.x(), event.origin.y()].map(|place| place.max(7 - place) as u32);
        let first_strike = self.timings.crosshair_first_strike;
        self.later(event, first_strike + self.timings.crosshair_step * x.max(y), Step::Finish);
        self.later(event, first_strike, Step::Ring { marked, distance: 1 });
    }

    fn ring(&mut self, event: Event, marked: CellSet, distance: usize) {
        let centre = CellSet::of(event.origin);
        let reached = marked & (0..distance).fold(centre, |block, _| block.and_around());
        self.bolted |= reached;
        self.strike(event, reached - self.spent, self.bolt_points);
        if reached != marked {
            let step = Step::Ring { marked: marked - reached, distance: distance + 1 };
            self.later(event, self.timings.crosshair_step, step);
        }
    }

    fn list(&mut self, event: Event) {
        let (targets, span) = match event.colour {
            Some(colour) => (self.position.colours.of(colour), self.timings.hypercube),
            None => (CellSet::ALL, 2 * self.timings.hypercube),
        };
        // A new special is struck if its shield has run out by its turn.
        let unspent = self.exposed(event.tick) | (self.shielded - self.spent) | self.counting_down;
        let listed = targets & unspent;
        // The hypercube is the last entry of its own list.
        let every = span / (listed.len() + 2);
        self.later(event, every, Step::Zap { listed, every });
    }

    fn zap(&mut self, event: Event, listed: CellSet, every: u32) {
        let Some(cell) = listed.first() else {
            return self.pay(self.bolt_points);
        };
        let struck = CellSet::of(cell) & self.exposed(event.tick);
        self.bolted |= struck;
        if struck.meets(self.position.tagged(Tag::Hypercube)) {
            self.spent |= struck;
            self.pay(self.bolt_points);
        } else {
            self.strike(event, struck, self.bolt_points);
        }
        self.later(event, every, Step::Zap { listed: listed - CellSet::of(cell), every });
    }

    fn strike(&mut self, by: Event, struck: CellSet, price: u32) {
        let position = self.position;
        self.spent |= struck;
        self.earned.raise_multiplier(position, struck - self.lined);
        let [flames, crosshairs, hypercubes] =
            [Tag::Flame, Tag::Crosshair, Tag::Hypercube].map(|tag| position.tagged(tag) & struck);
        // Specials pay later.
        self.pay((struck - flames - crosshairs - hypercubes).len() * price);
        self.collect_coins(struck);
        self.counting_down |= flames;
        for origin in flames | crosshairs | hypercubes {
            let own = Event { origin, colour: position.colours.get(origin).or(by.colour), ..by };
            if flames.contains(origin) {
                self.later(own, self.timings.flame_countdown, Step::Explode);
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

    fn collect_coins(&mut self, cells: CellSet) {
        let coins = (self.position.tagged(Tag::Coin) & cells) - self.lined - self.marked;
        self.pay(coins.len() * self.coin_points);
    }

    fn pay(&mut self, points: u32) {
        self.owed += points;
    }

    fn end_tick(&mut self) {
        let multiplier = self.multiplier.unwrap_or(self.earned.multiplier);
        self.earned.points += std::mem::take(&mut self.owed) * multiplier;
    }
}
