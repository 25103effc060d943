//! The rules once more, gem by gem and tick by tick, sharing no logic with the bitboards.

use crate::blitz::rules::Resolution;
use crate::blitz::{Board, Cell, Colour, Kind, Piece, Swap};

const FLAME: Option<Kind> = Some(Kind::Flame);
const CROSSHAIR: Option<Kind> = Some(Kind::Crosshair);

#[derive(Clone, Copy, Default)]
struct Fate {
    lined: bool,
    made: bool,
    marked: bool,
    spent: bool,
    /// What a struck flame pays when it explodes.
    owes: u32,
}

/// In the order that they take within a tick.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Bolt,
    Explode,
    Mark,
}

#[derive(Clone, Copy)]
enum Act {
    Ray(Cell),
    List,
    Zap(Cell),
    PayForItself,
    Explode,
    Mark,
}

struct Slow {
    board: Board,
    stamps: [u32; 64],
    stamp: u32,
    fates: [Fate; 64],
    /// Tick, origin, colour and deed.
    agenda: Vec<(u32, Cell, Option<Colour>, Act)>,
    points: u32,
    /// Points of a hypercube swap that wait for the multiplier of the moment.
    owed: u32,
    cleared: u32,
    lines: u32,
    multiplier: u32,
    chain_multiplier: Option<u32>,
}

pub fn resolve(board: &Board, swap: Swap) -> Option<Resolution> {
    let mut slow = Slow {
        board: *board,
        stamps: [0; 64],
        stamp: 1,
        fates: [Fate::default(); 64],
        agenda: Vec::new(),
        points: 0,
        owed: 0,
        cleared: 0,
        lines: 0,
        multiplier: 1,
        chain_multiplier: None,
    };
    let [a, b] = swap.cells();
    if !board[a].is_swappable() || !board[b].is_swappable() {
        return None;
    }
    if let Some((cube, other)) =
        [(a, b), (b, a)].into_iter().find(|p| board[p.0] == Piece::Hypercube)
    {
        slow.fates[cube.index()].spent = true;
        slow.agenda.push((1, cube, board[other].colour(), Act::List));
        slow.blast_and_fall();
    } else {
        (slow.board[a], slow.board[b]) = (board[b], board[a]);
        (slow.stamps[a.index()], slow.stamps[b.index()]) = (1, 1);
        let lines_up = runs(&slow.board).concat().iter().any(|&cell| cell == a || cell == b);
        if !lines_up || board[a].colour() == board[b].colour() {
            return None;
        }
    }
    while slow.score_lines() {
        slow.blast_and_fall();
    }
    Some(Resolution { points: slow.points, cleared: slow.cleared, after: slow.board })
}

/// Every line, vertical ones first.
pub fn runs(board: &Board) -> Vec<Vec<Cell>> {
    let mut runs = Vec::new();
    for (right, down) in [(0, 1), (1, 0)] {
        for start in Cell::all().filter(|&cell| board[cell].colour().is_some()) {
            let alike = |cell: &Cell| board[*cell].colour() == board[start].colour();
            let next = |cell: &Cell| cell.offset(right, down).filter(alike);
            let run: Vec<_> = std::iter::successors(Some(start), next).collect();
            if run.len() >= 3 && start.offset(-right, -down).filter(alike).is_none() {
                runs.push(run);
            }
        }
    }
    runs
}

fn distance(a: Cell, b: Cell) -> usize {
    a.x().abs_diff(b.x()).max(a.y().abs_diff(b.y()))
}

impl Slow {
    fn score_lines(&mut self) -> bool {
        let (runs, before) = (runs(&self.board), self.board);
        let lined: Vec<_> = Cell::all().filter(|cell| runs.concat().contains(cell)).collect();
        lined.iter().for_each(|&cell| self.collect_multiplier(cell));
        self.chain_multiplier = Some(self.multiplier);
        for run in &runs {
            self.pay([250, 500, 2500, 4500, 6500, 8500][run.len() - 3] + 250 * self.lines);
            self.lines += 1;
        }
        let holding = |kind| lined.iter().copied().filter(move |&cell| before[cell].kind() == kind);
        self.pay(1250 * holding(Some(Kind::Coin)).count() as u32);
        for &cell in &lined {
            let spent = [FLAME, CROSSHAIR].contains(&before[cell].kind());
            self.fates[cell.index()] = Fate { lined: true, spent, ..Fate::default() };
        }
        let flames: Vec<_> = holding(FLAME).collect();
        let made = self.make_specials(&runs, &flames);
        made.iter().for_each(|cell| self.fates[cell.index()] = Fate::default());
        for origin in holding(CROSSHAIR) {
            for &cell in &made {
                let is_struck = flames.iter().any(|&it| it < origin && distance(it, cell) <= 1);
                self.fates[cell.index()].made =
                    is_struck || [FLAME, CROSSHAIR].contains(&before[cell].kind());
            }
            self.act(0, origin, before[origin].colour(), Act::Mark);
        }
        made.iter().for_each(|cell| self.fates[cell.index()].made = true);
        self.agenda
            .extend(flames.iter().map(|&cell| (0, cell, before[cell].colour(), Act::Explode)));
        !runs.is_empty()
    }

    fn make_specials(&mut self, runs: &[Vec<Cell>], flames: &[Cell]) -> Vec<Cell> {
        let mut made = Vec::new();
        let middle = |run: &[Cell]| run[(run.len() - 1) / 2];
        for crossing in Cell::all() {
            let arms: Vec<_> = runs.iter().filter(|run| run.contains(&crossing)).collect();
            let eligible = |cell: Cell| self.board[cell].kind() != CROSSHAIR;
            let elsewhere = || arms.iter().find_map(|arm| self.choose(arm, crossing, eligible));
            let cell = Some(crossing).filter(|&cell| eligible(cell)).or_else(elsewhere);
            if let Some(cell) = cell.filter(|_| arms.len() == 2) {
                self.board[cell] = Piece::Gem(self.board[cell].colour().unwrap(), Kind::Crosshair);
                made.push(cell);
            }
        }
        for run in runs.iter().filter(|run| run.len() >= 5) {
            let eligible = |cell| self.board[cell].kind() != CROSSHAIR && !made.contains(&cell);
            if let Some(cell) = self.choose(run, middle(run), eligible) {
                self.board[cell] = Piece::Hypercube;
                made.push(cell);
            }
        }
        for run in runs.iter().filter(|run| run.len() == 4) {
            let eligible = |cell: Cell| {
                ![FLAME, CROSSHAIR, None].contains(&self.board[cell].kind())
                    && flames.iter().all(|&flame| distance(flame, cell) > 1)
            };
            if let Some(cell) = self.choose(run, middle(run), eligible) {
                self.board[cell] = Piece::Gem(self.board[cell].colour().unwrap(), Kind::Flame);
                made.push(cell);
            }
        }
        made
    }

    fn choose(&self, run: &[Cell], pivot: Cell, eligible: impl Fn(Cell) -> bool) -> Option<Cell> {
        let mut best: Option<Cell> = None;
        for &cell in run.iter().filter(|&&cell| eligible(cell)) {
            let newer = |best: Cell| self.stamps[cell.index()] > self.stamps[best.index()];
            if cell <= pivot || best.is_none_or(newer) {
                best = Some(cell);
            }
        }
        best
    }

    fn blast_and_fall(&mut self) {
        let order = |&(tick, origin, _, act): &(u32, Cell, _, Act)| match act {
            Act::Explode => (tick, Phase::Explode, origin),
            Act::Mark => (tick, Phase::Mark, origin),
            _ => (tick, Phase::Bolt, origin),
        };
        while !self.agenda.is_empty() {
            self.agenda.sort_by_key(order);
            let now = self.agenda[0].0;
            let together = self.agenda.partition_point(|e| order(e) == order(&self.agenda[0]));
            for (tick, origin, colour, act) in self.agenda.drain(..together).collect::<Vec<_>>() {
                self.act(tick, origin, colour, act);
            }
            if self.agenda.iter().all(|event| event.0 > now) {
                self.points += std::mem::take(&mut self.owed) * self.multiplier;
            }
        }
        let (before, stamps) = (self.board, self.stamps);
        self.board = Board::filled(Piece::Empty);
        for x in 0..8 {
            let mut landings = (0..8).rev().map(|y| Cell::at(x, y));
            for from in landings.clone().filter(|&cell| before[cell] != Piece::Empty) {
                let fate = std::mem::take(&mut self.fates[from.index()]);
                if fate.lined || fate.spent {
                    self.cleared += 1;
                    continue;
                }
                let to = landings.next().unwrap();
                self.stamp += 1;
                self.board[to] = before[from];
                self.stamps[to.index()] =
                    if to == from { stamps[from.index()] } else { self.stamp };
            }
        }
    }

    fn act(&mut self, tick: u32, origin: Cell, colour: Option<Colour>, act: Act) {
        let exposed: Vec<_> = Cell::all().filter(|&cell| self.is_exposed(cell, tick)).collect();
        match act {
            Act::Explode => {
                let owes = std::mem::take(&mut self.fates[origin.index()].owes);
                self.pay(owes);
                for cell in exposed.into_iter().filter(|&cell| distance(cell, origin) <= 1) {
                    self.strike(tick, cell, colour, 100);
                }
            }
            Act::Mark => {
                let reach = Cell::all().map(|cell| distance(cell, origin)).max().unwrap() as u32;
                self.agenda.push((tick + 80 + 10 * reach, origin, colour, Act::PayForItself));
                for cell in
                    exposed.into_iter().filter(|c| c.x() == origin.x() || c.y() == origin.y())
                {
                    self.collect_coin(cell);
                    self.fates[cell.index()].marked = true;
                    let due = tick + 70 + 10 * distance(cell, origin).max(1) as u32;
                    self.agenda.push((due, origin, colour, Act::Ray(cell)));
                }
            }
            Act::Ray(cell) if self.fates[cell.index()].owes > 0 => {
                self.fates[cell.index()].owes = 250
            }
            Act::Ray(cell) if !self.fates[cell.index()].spent => {
                self.strike(tick, cell, colour, 250)
            }
            Act::List => {
                let wanted = |cell: &Cell| colour.is_none() || self.board[*cell].colour() == colour;
                let unspent = |cell: &Cell| {
                    let fate = self.fates[cell.index()];
                    exposed.contains(cell) || fate.made && !fate.spent || fate.owes > 0
                };
                let acts = Cell::all().filter(unspent).filter(wanted).map(Act::Zap);
                let acts: Vec<_> = acts.chain([Act::PayForItself]).collect();
                let every = if colour.is_some() { 300 } else { 600 } / (acts.len() as u32 + 1);
                let due = (1..).map(|i| tick + i * every);
                self.agenda.extend(due.zip(acts).map(|(due, act)| (due, origin, colour, act)));
            }
            Act::Zap(cell) if exposed.contains(&cell) && self.board[cell] == Piece::Hypercube => {
                self.fates[cell.index()].spent = true;
                self.pay(250);
            }
            Act::Zap(cell) if exposed.contains(&cell) => self.strike(tick, cell, colour, 250),
            Act::PayForItself => self.pay(250),
            Act::Ray(_) | Act::Zap(_) => {}
        }
    }

    fn is_exposed(&self, cell: Cell, tick: u32) -> bool {
        let fate = self.fates[cell.index()];
        let shielded = fate.made && tick < 25;
        let shrunk = fate.lined && !fate.marked && tick >= 25;
        !(matches!(self.board[cell], Piece::Empty | Piece::Other)
            || fate.spent
            || shielded
            || shrunk)
    }

    fn strike(&mut self, tick: u32, cell: Cell, colour: Option<Colour>, price: u32) {
        self.fates[cell.index()].spent = true;
        let (piece, collected) = (self.board[cell], self.fates[cell.index()].lined);
        if !collected {
            self.collect_multiplier(cell);
        }
        self.collect_coin(cell);
        match piece {
            Piece::Hypercube => self.agenda.push((tick + 1, cell, colour, Act::List)),
            Piece::Gem(own, Kind::Crosshair) => {
                self.agenda.push((tick, cell, Some(own), Act::Mark))
            }
            Piece::Gem(own, Kind::Flame) => {
                self.agenda.push((tick + 15, cell, Some(own), Act::Explode));
                self.fates[cell.index()].owes = price;
            }
            _ => self.pay(price),
        }
    }

    fn collect_coin(&mut self, cell: Cell) {
        let fate = self.fates[cell.index()];
        if self.board[cell].kind() == Some(Kind::Coin) && !fate.lined && !fate.marked {
            self.pay(1250);
        }
    }

    fn collect_multiplier(&mut self, cell: Cell) {
        if let Some(Kind::Multiplier(_)) = self.board[cell].kind() {
            self.multiplier = (self.multiplier + 1).min(8);
            self.points += 1000 * self.multiplier;
        }
    }

    fn pay(&mut self, points: u32) {
        match self.chain_multiplier {
            Some(multiplier) => self.points += points * multiplier,
            None => self.owed += points,
        }
    }
}
