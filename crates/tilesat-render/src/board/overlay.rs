//! The names and colours of the gadgets on a reduced board. Lengths are in cells.

use serde::Serialize;
use tilesat_reduce::{Gadget, Layout, Role, Sat};

use crate::sheet::Legend;

const VARIABLE: &str = "variable";
const CONNECTOR: &str = "connector";
const LITERAL: &str = "literal";
const CLAUSE: &str = "clause";
const KEY: &str = "key";
const LOCK: &str = "lock";

/// The kinds of gadget. `web/gadgets.css` colours them.
pub const LEGEND: [Legend; 6] = [
    Legend {
        class: VARIABLE,
        text: "variable: a band with a displacer at each end; → is true, ← is false",
    },
    Legend {
        class: CONNECTOR,
        text: "connector: a displacer that arms the next variable on ↓",
    },
    Legend {
        class: LITERAL,
        text: "literal: a displacer whose core enters the shaft when it is true",
    },
    Legend {
        class: CLAUSE,
        text: "clause: a shaft, whose head drops when a literal fires",
    },
    Legend {
        class: KEY,
        text: "key: with every notch cut, ← ↑ ← brings it to the lock",
    },
    Legend {
        class: LOCK,
        text: "lock: merges with the key into 2048",
    },
];

/// What is drawn over a reduced board. `web/data.js` describes it for the page.
#[derive(Serialize)]
pub struct Overlay<'a> {
    pub clauses: &'a [Vec<i32>],
    pub bands: Vec<Lane>,
    pub shafts: Vec<Lane>,
    pub pieces: Vec<Piece>,
    pub labels: Vec<Label>,
}

/// The cells that a variable or a clause shifts.
#[derive(Serialize)]
pub struct Lane {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

/// The tiles of one gadget.
#[derive(Serialize)]
pub struct Piece {
    pub kind: &'static str,
    pub name: String,
    /// Where they start, in reading order of the board.
    pub cells: Vec<usize>,
}

/// A name beside a point.
#[derive(Serialize)]
pub struct Label {
    pub kind: &'static str,
    pub text: String,
    pub x: f32,
    pub y: f32,
    pub side: Side,
    /// The width it may take before it meets its neighbours.
    pub room: usize,
    /// The index of the variable whose setting moves the labelled tiles away.
    pub until: Option<usize>,
}

/// Where a label lies from its point.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Above,
    Below,
    Left,
}

impl<'a> Overlay<'a> {
    pub fn new(sat: &'a Sat, columns: usize) -> Self {
        let layout = sat.layout();
        let (margin, top) = (layout.margin(), layout.top());
        let band = |i| Lane {
            x: margin,
            y: layout.band(i),
            width: columns - 2 * margin,
            height: 2,
        };
        let shaft = |j| Lane {
            x: layout.shaft(j),
            y: top,
            width: 2,
            height: layout.band(0) + 3 - top,
        };
        Self {
            clauses: sat.clauses(),
            bands: (0..layout.bands()).map(band).collect(),
            shafts: (0..sat.clauses().len()).map(shaft).collect(),
            pieces: layout
                .gadgets()
                .map(|gadget| piece(&gadget, columns))
                .collect(),
            labels: layout
                .gadgets()
                .flat_map(|gadget| labels(&gadget, &layout, columns))
                .collect(),
        }
    }

    /// The bands and the shafts, each after its kind.
    pub fn lanes(&self) -> impl Iterator<Item = (&'static str, &Lane)> {
        self.bands
            .iter()
            .map(|band| (VARIABLE, band))
            .chain(self.shafts.iter().map(|shaft| (CLAUSE, shaft)))
    }
}

pub(super) fn literal_name(literal: i32) -> String {
    format!(
        "{}x{}",
        if literal < 0 { "¬" } else { "" },
        literal.unsigned_abs()
    )
}

fn piece(gadget: &Gadget, columns: usize) -> Piece {
    let (kind, name) = match gadget.role {
        Role::Variable(i) => (VARIABLE, format!("displacer of variable x{}", i + 1)),
        Role::Connector(i) => (CONNECTOR, format!("connector after x{}", i + 1)),
        Role::Literal { clause, literal } => (
            LITERAL,
            format!("literal {} of C{}", literal_name(literal), clause + 1),
        ),
        Role::Clause(j) => (CLAUSE, format!("head of clause C{}", j + 1)),
        Role::Key => (KEY, KEY.to_owned()),
        Role::Lock => (LOCK, LOCK.to_owned()),
    };
    Piece {
        kind,
        name,
        cells: gadget
            .tiles()
            .map(|(row, column, _)| row * columns + column)
            .collect(),
    }
}

fn labels(gadget: &Gadget, layout: &Layout, columns: usize) -> Vec<Label> {
    let Some((row, column, _)) = gadget.tiles().next() else {
        return Vec::new();
    };
    let on_the_left = 2 * column < columns;
    match gadget.role {
        Role::Variable(i) if on_the_left => {
            let name = Label::new(
                VARIABLE,
                format!("x{}", i + 1),
                (layout.margin(), row + 1),
                Side::Left,
                6,
            );
            let part =
                Label::new(VARIABLE, "displacer", (column + 2, row + 2), Side::Below, 4).until(0);
            std::iter::once(name)
                .chain((i == 0).then_some(part))
                .collect()
        }
        Role::Connector(0) if on_the_left => {
            vec![Label::new(CONNECTOR, CONNECTOR, (column + 1, row + 4), Side::Below, 4).until(0)]
        }
        Role::Literal { literal, .. } => {
            let core = if literal > 0 { column - 1 } else { column + 3 };
            let label = Label::new(
                LITERAL,
                literal_name(literal),
                (core, row + 1),
                Side::Above,
                2,
            );
            vec![label.until(literal.unsigned_abs() as usize - 1)]
        }
        Role::Clause(j) => vec![Label::new(
            CLAUSE,
            format!("C{}", j + 1),
            (column + 1, row),
            Side::Above,
            6,
        )],
        Role::Key => vec![Label::new(KEY, KEY, (column, row + 1), Side::Below, columns).mid_cell()],
        Role::Lock => vec![Label::new(LOCK, LOCK, (column, row), Side::Above, columns).mid_cell()],
        Role::Variable(_) | Role::Connector(_) => Vec::new(),
    }
}

impl Label {
    fn new(
        kind: &'static str,
        text: impl Into<String>,
        (x, y): (usize, usize),
        side: Side,
        room: usize,
    ) -> Self {
        Self {
            kind,
            text: text.into(),
            x: x as f32,
            y: y as f32,
            side,
            room,
            until: None,
        }
    }

    fn until(self, variable: usize) -> Self {
        Self {
            until: Some(variable),
            ..self
        }
    }

    fn mid_cell(self) -> Self {
        Self {
            x: self.x + 0.5,
            ..self
        }
    }

    /// Whether it still points at the right place once the game is won.
    pub fn outlasts_play(&self) -> bool {
        self.until.is_none() && self.kind != KEY
    }
}
