//! The one-line reasons why a hand is impossible. None of them places a word.

use itertools::Itertools;

use tilesat_model::{BoxSize, Cell, Clause, Condition, HandRule, Name, Objective, Word};

use super::problem::Problem;
use super::spelling::Speller;

/// The rules under which these arguments hold.
pub const ARGUMENT_RULES: &[HandRule] = &[
    HandRule::Blanks,
    HandRule::Require,
    HandRule::DistinctWords,
    HandRule::Box,
    HandRule::Shape,
    HandRule::Fixed,
    HandRule::AreaBound,
    HandRule::WordBound,
    HandRule::MoveBound,
    HandRule::Dumping,
    HandRule::Interlock,
    HandRule::RepeatedWords,
    HandRule::LeftOutWords,
    HandRule::WordClauses,
    HandRule::CellClauses,
    HandRule::MostlyFamiliar,
];

/// A message lists no more reasons than this.
const MOST_LISTED: usize = 10;

impl Problem {
    /// Why no grid exists with these words, if simple counting shows it.
    pub fn impossible_by_argument(&self) -> Option<String> {
        if !self.has_only(ARGUMENT_RULES) {
            return None;
        }

        self.required_word_unplayable()
            .or_else(|| self.clause_cannot_hold())
            .or_else(|| self.fixed_tile_out_of_bounds())
            .or_else(|| self.too_little_room())
            .or_else(|| self.letters_in_no_word())
            .or_else(|| self.too_few_words())
            .or_else(|| self.no_word_for_one_line())
            .or_else(|| self.entries_cannot_interlock())
            .or_else(|| self.fixed_blank_reads_as_no_symbol())
    }

    fn required_word_unplayable(&self) -> Option<String> {
        let index = self.required.iter().position(Vec::is_empty)?;
        let word = self.hand.rules.require.get(index)?;
        Some(format!(
            "the required word \"{word}\" is not playable: {}",
            self.why_unplayable(word)
        ))
    }

    fn why_unplayable(&self, word: &Word) -> String {
        if Speller::new(&self.hand).can_spell(word.into()) {
            format!("the word list and the house rules do not allow {word}")
        } else {
            format!("the hand cannot spell {word}")
        }
    }

    /// Each condition of some clause is false in every grid.
    fn clause_cannot_hold(&self) -> Option<String> {
        let is_impossible = |condition: &Condition| self.obstacle_to(condition).is_some();
        let cannot_hold = |Clause(conditions): &&Clause| conditions.iter().all(is_impossible);
        let clause = self.hand.clauses.iter().find(cannot_hold)?;

        let Clause(conditions) = clause;
        if conditions.is_empty() {
            return Some("a clause is empty, so nothing can obey it".into());
        }

        let reasons = conditions
            .iter()
            .filter_map(|condition| self.obstacle_to(condition))
            .take(MOST_LISTED)
            .map(|obstacle| self.describe(obstacle))
            .unique()
            .join("; ");
        let clause = clause.to_string();
        Some(format!("the clause {clause:.200} cannot hold: {reasons}"))
    }

    /// Why `condition` is false in every grid, if that is plain.
    fn obstacle_to<'a>(&self, condition: &'a Condition) -> Option<Obstacle<'a>> {
        match (&condition.name, condition.holds) {
            (Name::Word(word), true) if self.named[word].is_empty() => {
                Some(Obstacle::Unplayable(word))
            }
            (Name::Count(count), holds) if count.holds_at_threshold() == holds => {
                let counted = &self.counted[&**count];
                let cells = counted
                    .cells
                    .values()
                    .filter(|contents| !contents.is_empty());
                let is_out_of_reach = counted.words.is_empty() && cells.count() < count.threshold();
                is_out_of_reach.then_some(Obstacle::TooFewMatches(&condition.name))
            }
            (Name::Tile(cell, _), true) | (Name::Empty(cell), false)
                if self.is_off_the_shape(*cell) =>
            {
                Some(Obstacle::OffTheShape(*cell))
            }
            (Name::Tile(_, symbol), true) if !self.can_show_symbol(symbol) => {
                Some(Obstacle::NoSuchTile(symbol))
            }
            (Name::Tile(cell, symbol), holds) => {
                let fixed = self.fixed.get(cell)?.letter?;
                let reads_so = self.symbol(fixed) == symbol;
                (reads_so != holds).then_some(Obstacle::Fixed(*cell))
            }
            (Name::Empty(cell), true) if self.fixed.contains_key(cell) => {
                Some(Obstacle::Fixed(*cell))
            }
            (Name::Empty(cell), true) => {
                let shape = self.hand.shape.as_ref()?;
                let must_be_filled = shape.contains(cell) && self.may_dump() == 0;
                must_be_filled.then_some(Obstacle::OnTheShape(*cell))
            }
            _ => None,
        }
    }

    fn is_off_the_shape(&self, cell: Cell) -> bool {
        self.hand
            .shape
            .as_ref()
            .is_some_and(|shape| !shape.contains(&cell))
    }

    fn can_show_symbol(&self, symbol: &str) -> bool {
        self.letter_of(symbol)
            .is_some_and(|letter| self.can_show(letter))
    }

    fn describe(&self, obstacle: Obstacle<'_>) -> String {
        match obstacle {
            Obstacle::Unplayable(word) => self.why_unplayable(word),
            Obstacle::TooFewMatches(name) if name.is_about_grid_cells() => {
                "too few cells can match it".into()
            }
            Obstacle::TooFewMatches(_) => "no playable word matches it".into(),
            Obstacle::NoSuchTile(symbol) => format!("no tile of the hand can read {symbol}"),
            Obstacle::OffTheShape((row, column)) => {
                format!("the cell [{row}, {column}] is not in the shape")
            }
            Obstacle::OnTheShape((row, column)) => {
                format!("the cell [{row}, {column}] is in the shape")
            }
            Obstacle::Fixed((row, column)) => {
                format!("the cell [{row}, {column}] holds a fixed tile")
            }
        }
    }

    fn fixed_tile_out_of_bounds(&self) -> Option<String> {
        if let Some((row, column)) = self.fixed.keys().find(|&&cell| self.is_off_the_shape(cell)) {
            return Some(format!(
                "the fixed tile at row {}, column {} lies outside the shape; both are read from \
                 their top left, margins included",
                row + 1,
                column + 1
            ));
        }

        let BoxSize { rows, columns } = self.hand.bounds?;
        let is_within =
            |index: i32, side: u32| u32::try_from(index).is_ok_and(|index| index < side);
        let is_inside = |&(row, column): &Cell| is_within(row, rows) && is_within(column, columns);
        if self.fixed.keys().all(is_inside) {
            return None;
        }
        Some(format!(
            "a fixed tile lies outside the {rows}x{columns} box"
        ))
    }

    fn fixed_blank_reads_as_no_symbol(&self) -> Option<String> {
        let blanks = self.fixed.values().filter(|tile| tile.blank);
        let mut letters = blanks.filter_map(|tile| tile.letter);
        let letter = letters.find(|&letter| !self.blankable[usize::from(letter)])?;

        Some(format!(
            "a fixed blank stands for \"{}\", which is not one symbol of the word list",
            self.symbol(letter)
        ))
    }

    fn too_little_room(&self) -> Option<String> {
        let tiles = self.fewest_tiles();
        if let Some(area) = self.limit(Objective::Area)
            && area < tiles
        {
            return Some(format!("{tiles} tiles need more than {area} cells"));
        }

        let BoxSize { rows, columns } = self.hand.bounds?;
        let cells = u64::from(rows) * u64::from(columns);
        if cells >= tiles as u64 {
            return None;
        }
        Some(format!("{tiles} tiles do not fit a {rows}x{columns} box"))
    }

    /// Of two or more connected tiles, each is in a word.
    fn letters_in_no_word(&self) -> Option<String> {
        if self.fewest_tiles() < 2 {
            return None;
        }
        if self.words.is_empty() {
            return Some("these tiles spell no word".into());
        }

        // For each letter, its tiles if no word so far has it.
        let mut unseen = self.rack.counts.clone();
        let mut unusable: usize = unseen.iter().sum();
        for word in self.words.iter() {
            for &letter in word {
                unusable -= unseen[usize::from(letter)];
                unseen[usize::from(letter)] = 0;
            }
            if unusable <= self.may_dump() {
                return None;
            }
        }

        let letters = unseen.iter().positions(|&count| count > 0);
        let symbols = letters.map(|letter| &self.symbols[letter]);
        Some(format!("no playable word has {}", symbols.format(" or ")))
    }

    /// Each word after the first shares a tile with an earlier one.
    fn too_few_words(&self) -> Option<String> {
        let words = self.limit(Objective::Words)?;
        let longest = self.words.longest();
        let most_tiles = words * longest.saturating_sub(1) + 1;

        if most_tiles >= self.size() {
            return None;
        }
        Some(format!(
            "{words} connected words of up to {longest} letters hold at most {most_tiles} of the \
             tiles"
        ))
    }

    fn no_word_for_one_line(&self) -> Option<String> {
        let BoxSize { rows, columns } = self.hand.bounds?;
        let tiles = self.fewest_tiles();
        if rows.min(columns) > 1 || tiles < 2 {
            return None;
        }

        let longest = self.words.longest().min(rows.max(columns) as usize);
        if (tiles..=longest).any(|length| self.words.of_length(length).len() > 0) {
            return None;
        }
        Some(format!(
            "a box of one line holds one word, and no playable word has {tiles} tiles"
        ))
    }
}

/// Why a condition is false in every grid.
#[derive(Clone, Copy)]
enum Obstacle<'a> {
    Unplayable(&'a Word),
    TooFewMatches(&'a Name),
    NoSuchTile(&'a str),
    OffTheShape(Cell),
    OnTheShape(Cell),
    Fixed(Cell),
}
