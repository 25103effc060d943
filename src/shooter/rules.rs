//! The parameters of the game, and what one shot does.

use super::grid::{Cell, Cells, Colour, Grid};

pub const COLUMNS: usize = 8;
pub const ROWS: usize = 14;
pub const STARTING_ROWS: usize = 5;
/// A new row enters after this many shots.
pub const SHOTS_PER_ADVANCE: u32 = 10;
/// The fewest bubbles that pop.
pub const SMALLEST_POP: u32 = 3;
pub const POINTS_PER_POP: u32 = 10;
pub const POINTS_PER_DROP: u32 = 20;
/// How far the aim may lean from the vertical, in degrees.
pub const WIDEST_AIM: f32 = 80.0;

const DEGREES_PER_COLUMN: f32 = 2.0 * WIDEST_AIM / COLUMNS as f32;
pub const CEILING: Cells = Cells::row(0);

/// The column that an aim selects, given in degrees to the right of the vertical.
pub fn column_at(degrees: f32) -> usize {
    (((degrees + WIDEST_AIM) / DEGREES_PER_COLUMN) as usize).min(COLUMNS - 1)
}

/// The aim in the middle of a column's band.
pub fn aim_at(column: usize) -> f32 {
    (column as f32 + 0.5) * DEGREES_PER_COLUMN - WIDEST_AIM
}

/// What a shot did, before any advance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    pub landed: Cell,
    pub popped: Cells,
    pub dropped: Cells,
    pub after: Grid,
}

impl Shot {
    pub fn points(&self) -> u32 {
        self.popped.len() * POINTS_PER_POP + self.dropped.len() * POINTS_PER_DROP
    }
}

impl Grid {
    /// Attaches, pops and drops. A shot into a full column gives `None`, and loses the game.
    pub fn shoot(&self, colour: Colour, column: usize) -> Option<Shot> {
        let landed = Cell { column, row: self.occupied().depth(column) };
        let after = (landed.row < ROWS).then(|| self.with(landed, colour))?;
        let popped = after.of(colour).linked_to(Cells::only(landed));
        if popped.len() < SMALLEST_POP {
            return Some(Shot { landed, popped: Cells::NONE, dropped: Cells::NONE, after });
        }
        let left = after.occupied() - popped;
        let dropped = left - left.linked_to(CEILING);
        Some(Shot { landed, popped, dropped, after: after.without(popped | dropped) })
    }

    /// Lets `row` in at the top. With a bubble in the last row that gives `None`, and loses the game.
    pub fn advance(&self, row: [Colour; COLUMNS]) -> Option<Self> {
        (self.occupied() & Cells::row(ROWS - 1)).is_empty().then(|| self.under(row))
    }
}

/// All that a player can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) grid: Grid,
    pub(crate) current: Colour,
    pub(crate) next: Colour,
    /// Fired since the last advance.
    pub(crate) shots: u32,
}

impl Position {
    /// The shots that remain before the next advance: at least one.
    pub(crate) fn shots_left(&self) -> u32 {
        SHOTS_PER_ADVANCE - self.shots
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::shooter::game::{Ending, Game};

    fn grid(rows: &str) -> Grid {
        format!("current R\nnext R\nshots 0\n{rows}").parse::<Position>().unwrap().grid
    }

    /// The cells among `cells` that touch `from` through each other, found one cell at a time.
    fn chained(cells: &[Cell], mut from: Vec<Cell>) -> Vec<Cell> {
        let touch = |a: Cell, b: Cell| a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)) == 1;
        while let Some(&cell) = cells
            .iter()
            .find(|&&cell| !from.contains(&cell) && from.iter().any(|&f| touch(f, cell)))
        {
            from.push(cell);
        }
        from
    }

    fn slow_shot(
        grid: Grid,
        colour: Colour,
        column: usize,
    ) -> Option<(Vec<(Cell, Colour)>, usize)> {
        let below = grid.bubbles().filter(|(cell, _)| cell.column == column);
        let landed = Cell { column, row: below.last().map_or(0, |(cell, _)| cell.row + 1) };
        let mut bubbles: Vec<_> =
            (landed.row < 14).then(|| grid.with(landed, colour))?.bubbles().collect();
        let alike: Vec<_> = bubbles.iter().filter(|b| b.1 == colour).map(|b| b.0).collect();
        let cluster = chained(&alike, vec![landed]);
        if cluster.len() < 3 {
            return Some((bubbles, 0));
        }
        bubbles.retain(|(cell, _)| !cluster.contains(cell));
        let left: Vec<_> = bubbles.iter().map(|bubble| bubble.0).collect();
        let held = chained(&left, left.iter().copied().filter(|cell| cell.row == 0).collect());
        bubbles.retain(|(cell, _)| held.contains(cell));
        Some((bubbles, 10 * cluster.len() + 20 * (left.len() - held.len())))
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(48) })]
        #[test]
        fn the_bitboards_agree_with_plain_rules(seed: u64, columns in prop::collection::vec(0..COLUMNS, 60)) {
            let mut game = Game::new(seed);
            for column in columns {
                let Position { grid, current, .. } = game.position;
                let shot = game.fire(column);
                let fast = shot.map(|shot| (shot.after.bubbles().collect(), shot.points() as usize));
                prop_assert_eq!(fast, slow_shot(grid, current, column));
                if game.ending.is_some() {
                    break;
                }
            }
        }
    }

    #[test]
    fn a_diagonal_cluster_pops_and_drops_what_hung_from_it() {
        let shot = grid("R.....BB\n.R......\nG.......").shoot(Colour::Red, 1).unwrap();
        assert_eq!((shot.landed.row, shot.points()), (2, 3 * 10 + 20));
        assert_eq!(shot.after, grid("......BB"));
    }

    #[test]
    fn a_row_enters_after_every_tenth_shot() {
        let mut game = Game::new(1);
        assert_eq!(game.position.grid.occupied().len(), 40);
        for shot in 1..=20 {
            let after = game.fire(shot % COLUMNS).unwrap().after;
            let entered = game.position.grid.occupied().len() - after.occupied().len();
            assert_eq!(entered, if shot % 10 == 0 { 8 } else { 0 });
        }
    }

    #[test]
    fn the_last_row_loses_to_a_shot_or_an_advance() {
        for (column, shots, ending) in
            [(0, 0, Some(Ending::Lost)), (5, 9, Some(Ending::Lost)), (5, 8, None)]
        {
            let mut game = Game::new(0);
            game.position =
                Position { grid: grid(&"G.......\n".repeat(ROWS)), shots, ..game.position };
            game.fire(column);
            assert_eq!(game.ending, ending);
        }
    }

    #[test]
    fn bands_of_twenty_degrees_select_the_columns() {
        let columns = [-170.0, -80.0, -60.1, -59.9, -0.1, 0.1, 79.9, 80.0, 170.0].map(column_at);
        assert_eq!(columns, [0, 0, 0, 1, 3, 4, 7, 7, 7]);
        assert!((0..COLUMNS).all(|column| column_at(aim_at(column)) == column));
    }
}
