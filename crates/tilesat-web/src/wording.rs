//! Rewords the library's messages, which are written for the command line.
//!
//! A message is a place and some clauses, as in `box: this is wrong; give --flag`. The place becomes
//! the field beside which the page shows it, and a clause that names a flag is dropped.

use itertools::Itertools;

use crate::protocol::Message;

/// The command's phrases, and the page's.
const PHRASES: [(&str, &str); 18] = [
    ("board, another target or", "board or"),
    ("ROWSxCOLS", "rows and columns"),
    (", each from 1 to the limit of 1000000", ""),
    (", and so is no run", ", and so cannot be a word"),
    (" and is no run", " and is no word"),
    ("with no other run", "and that no other words form"),
    (
        "no tile spawns, as none does unless spawns are asked for",
        "no new tile appears",
    ),
    ("a 4 spawns after", "a 4 appears after"),
    ("whatever spawns", "whichever tiles appear"),
    ("the familiar words", "the everyday words"),
    ("no playable word", "no word that these tiles can spell"),
    ("lower max_moves to", "lower the most moves to"),
    (
        ", or use tilesat solve, whose look-ahead needs no formula",
        "",
    ),
    (
        "use tilesat solve, whose look-ahead needs no formula",
        "try a smaller puzzle",
    ),
    (
        "left out as a heading, a comment or another column",
        "this was taken for a heading, a comment (which starts with #) or another column, and left out",
    ),
    (
        "expected \"p cnf VARIABLES CLAUSES\"",
        "the first line must count the variables and the clauses, as in \"p cnf 2 3\"",
    ),
    ("the p line", "the first line"),
    ("the file ends", "the text ends"),
];

/// Fields in which the line of a message is worth telling.
const FIELDS_OF_MANY_LINES: [&str; 5] = ["formula", "sets", "list", "output", "clauses"];

impl Message {
    pub fn of(original: &str) -> Self {
        let (field, line, text) = split_place(original);

        let mut text = reworded(text);
        if let (Some(field), Some(line)) = (field, line)
            && FIELDS_OF_MANY_LINES.contains(&field)
        {
            text = format!("line {line}: {text}");
        }

        Self {
            field: field.map(str::to_owned),
            text: sentence(&text),
            is_about_layout: ["--dictionary-layout", "--dictionary-column"]
                .iter()
                .any(|flag| original.contains(flag)),
        }
    }
}

/// The field, the line and the text of `field:line:column: text`.
fn split_place(message: &str) -> (Option<&str>, Option<&str>, &str) {
    let is_in_a_place = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == ':';

    match message.split_once(": ") {
        Some((place, text)) if place.chars().all(is_in_a_place) => {
            let mut parts = place.split(':');
            (parts.next(), parts.next(), text)
        }
        _ => (None, None, message),
    }
}

/// The same text in the page's terms.
pub fn reworded(text: &str) -> String {
    if text.starts_with("not valid JSON") {
        return "a bracket or a quote is out of place".into();
    }

    let mut text = text.split("; ").filter_map(without_flags).join("; ");
    for (of_command, of_page) in PHRASES {
        text = text.replace(of_command, of_page);
    }
    text
}

/// As much of a clause as stands without the advice to give a flag.
fn without_flags(clause: &str) -> Option<&str> {
    let is_flag = |&(at, _): &(usize, &str)| {
        let starts_a_word = at == 0 || clause[..at].ends_with(' ');
        let is_quoted = clause[..at].matches('"').count() % 2 == 1;
        starts_a_word && !is_quoted
    };

    match clause.match_indices("--").find(is_flag) {
        Some((at, _)) => clause[..at].rsplit_once(", or ").map(|(kept, _)| kept),
        None => Some(clause),
    }
}

/// With a capital and a full stop.
pub fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    let capital: String = letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .collect();
    let stop = if text.ends_with(['.', '?']) { "" } else { "." };
    format!("{capital}{}{stop}", letters.as_str())
}

/// The letters of moves, as arrows.
pub fn arrows(moves: &str) -> String {
    let arrow = |letter| match letter {
        'L' => '←',
        'R' => '→',
        'U' => '↑',
        _ => '↓',
    };
    moves.chars().map(arrow).join(" ")
}
