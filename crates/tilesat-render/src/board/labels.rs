//! The names that are written beside the gadgets of a reduced board. Lengths are in cells.

use serde::Serialize;
use tilesat_reduce::{Gadget, Layout, Role};

use crate::wording::literal_name;

// The kinds of gadget. Each is a class that `web/gadgets.css` gives a colour.
pub const VARIABLE: &str = "variable";
pub const CONNECTOR: &str = "connector";
pub const LITERAL: &str = "literal";
pub const CLAUSE: &str = "clause";
pub const KEY: &str = "key";
pub const LOCK: &str = "lock";

/// A name beside the point (x, y).
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Label {
    /// The kind of gadget, which gives the label its colour.
    pub kind: &'static str,
    pub text: String,
    pub x: f32,
    pub y: f32,
    pub side: Side,
    /// The width that it may take before it meets its neighbours.
    pub max_width: usize,
    /// The index of the variable whose setting moves the labelled tiles away.
    pub until_variable: Option<usize>,
}

/// Where a label lies from its point.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Above,
    Below,
    Left,
}

impl Label {
    /// Whether it still points at the right place once the game is won.
    pub fn holds_after_play(&self) -> bool {
        self.until_variable.is_none() && self.kind != KEY
    }
}

/// The labels of one gadget, on a board of so many columns.
pub fn labels_of(gadget: &Gadget, layout: &Layout, columns: usize) -> Vec<Label> {
    let Some((row, column, _)) = gadget.tiles().next() else {
        return Vec::new();
    };

    // Labels are placed from the top left corner of the gadget's first tile.
    let x = column as f32;
    let y = row as f32;
    // Variables and connectors come in pairs, of which only the left one is labelled.
    let is_on_the_left = 2 * column < columns;

    match gadget.role {
        Role::Variable(index) if is_on_the_left => variable_labels(index, x, y, layout),
        Role::Connector(0) if is_on_the_left => vec![Label {
            kind: CONNECTOR,
            text: "connector".to_owned(),
            x: x + 1.0,
            y: y + 4.0,
            side: Side::Below,
            max_width: 4,
            until_variable: Some(0),
        }],
        Role::Variable(_) | Role::Connector(_) => Vec::new(),
        Role::Literal { literal, .. } => vec![literal_label(literal, x, y)],
        Role::Clause(index) => vec![Label {
            kind: CLAUSE,
            text: format!("C{}", index + 1),
            x: x + 1.0,
            y,
            side: Side::Above,
            max_width: 6,
            until_variable: None,
        }],
        Role::Key => vec![Label {
            kind: KEY,
            text: "key".to_owned(),
            x: x + 0.5,
            y: y + 1.0,
            side: Side::Below,
            max_width: columns,
            until_variable: None,
        }],
        Role::Lock => vec![Label {
            kind: LOCK,
            text: "lock".to_owned(),
            x: x + 0.5,
            y,
            side: Side::Above,
            max_width: columns,
            until_variable: None,
        }],
    }
}

/// The variable's name, beside its band. The first variable also shows what a displacer is.
fn variable_labels(index: usize, x: f32, y: f32, layout: &Layout) -> Vec<Label> {
    let mut labels = vec![Label {
        kind: VARIABLE,
        text: format!("x{}", index + 1),
        x: layout.margin() as f32,
        y: y + 1.0,
        side: Side::Left,
        max_width: 6,
        until_variable: None,
    }];

    if index == 0 {
        labels.push(Label {
            kind: VARIABLE,
            text: "displacer".to_owned(),
            x: x + 2.0,
            y: y + 2.0,
            side: Side::Below,
            max_width: 4,
            until_variable: Some(0),
        });
    }
    labels
}

/// The literal's name, above its core. The core's side of the displacer depends on the sign.
fn literal_label(literal: i32, x: f32, y: f32) -> Label {
    let core_x = if literal > 0 { x - 1.0 } else { x + 3.0 };
    Label {
        kind: LITERAL,
        text: literal_name(literal),
        x: core_x,
        y: y + 1.0,
        side: Side::Above,
        max_width: 2,
        until_variable: Some(literal.unsigned_abs() as usize - 1),
    }
}
