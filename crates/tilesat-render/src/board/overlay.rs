//! What is drawn over the board of a reduced formula: which tiles belong to which gadget, and which
//! cells each variable and clause shifts. `docs/3sat.md` explains the gadgets.
//!
//! Lengths are in cells.

use serde::Serialize;
use tilesat_reduce::{Gadget, Role, Sat};

use super::labels::{CLAUSE, CONNECTOR, KEY, LITERAL, LOCK, Label, VARIABLE, labels_of};
use crate::sheet::LegendEntry;
use crate::wording::literal_name;

/// What each kind of gadget does.
pub const GADGET_LEGEND: [LegendEntry; 6] = [
    LegendEntry {
        class: VARIABLE,
        text: "variable: a band with a displacer at each end; → is true, ← is false",
    },
    LegendEntry {
        class: CONNECTOR,
        text: "connector: a displacer that arms the next variable on ↓",
    },
    LegendEntry {
        class: LITERAL,
        text: "literal: a displacer whose core enters the shaft when it is true",
    },
    LegendEntry {
        class: CLAUSE,
        text: "clause: a shaft, whose head drops when a literal fires",
    },
    LegendEntry {
        class: KEY,
        text: "key: with every notch cut, ← ↑ ← brings it to the lock",
    },
    LegendEntry {
        class: LOCK,
        text: "lock: merges with the key into 2048",
    },
];

/// What is drawn over a reduced board. `web/data.js` describes it for the page.
#[derive(Serialize)]
pub struct Overlay<'a> {
    pub clauses: &'a [Vec<i32>],
    /// For each variable, the two rows that it shifts.
    pub bands: Vec<Lane>,
    /// For each clause, the two columns that it shifts.
    pub shafts: Vec<Lane>,
    pub gadgets: Vec<NamedGadget>,
    pub labels: Vec<Label>,
}

/// The rectangle of cells that a variable or a clause shifts.
#[derive(Serialize)]
pub struct Lane {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

/// A gadget as the reader sees it.
#[derive(Serialize)]
pub struct NamedGadget {
    pub kind: &'static str,
    pub name: String,
    /// The cells of its tiles before the first move, as indices in reading order of the board.
    pub cells: Vec<usize>,
}

impl<'a> Overlay<'a> {
    /// The overlay for the board of `formula`, which has so many columns.
    pub fn new(formula: &'a Sat, columns: usize) -> Self {
        let layout = formula.layout();

        let band_of = |variable| Lane {
            x: layout.margin(),
            y: layout.band(variable),
            width: columns - 2 * layout.margin(),
            height: 2,
        };
        // The first variable's band is the lowest, and a shaft ends one row below it.
        let shaft_of = |clause| Lane {
            x: layout.shaft(clause),
            y: layout.top(),
            width: 2,
            height: layout.band(0) + 3 - layout.top(),
        };

        let mut gadgets = Vec::new();
        let mut labels = Vec::new();
        for gadget in layout.gadgets() {
            gadgets.push(NamedGadget::new(&gadget, columns));
            labels.extend(labels_of(&gadget, &layout, columns));
        }

        Self {
            clauses: formula.clauses(),
            bands: (0..layout.bands()).map(band_of).collect(),
            shafts: (0..formula.clauses().len()).map(shaft_of).collect(),
            gadgets,
            labels,
        }
    }

    /// The bands and then the shafts, each with the kind of gadget whose colour it takes.
    pub fn lanes(&self) -> impl Iterator<Item = (&'static str, &Lane)> {
        let bands = self.bands.iter().map(|band| (VARIABLE, band));
        let shafts = self.shafts.iter().map(|shaft| (CLAUSE, shaft));
        bands.chain(shafts)
    }
}

impl NamedGadget {
    fn new(gadget: &Gadget, columns: usize) -> Self {
        let (kind, name) = match gadget.role {
            Role::Variable(index) => (VARIABLE, format!("displacer of variable x{}", index + 1)),
            Role::Connector(index) => (CONNECTOR, format!("connector after x{}", index + 1)),
            Role::Literal { clause, literal } => {
                let literal = literal_name(literal);
                (LITERAL, format!("literal {literal} of C{}", clause + 1))
            }
            Role::Clause(index) => (CLAUSE, format!("head of clause C{}", index + 1)),
            Role::Key => (KEY, "key".to_owned()),
            Role::Lock => (LOCK, "lock".to_owned()),
        };

        let cells = gadget
            .tiles()
            .map(|(row, column, _)| row * columns + column)
            .collect();
        Self { kind, name, cells }
    }
}
