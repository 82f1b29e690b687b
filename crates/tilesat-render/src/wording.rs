//! Phrases that pictures and text share.

/// A count with its noun: "1 tile", "2 tiles".
pub fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// The name of a DIMACS literal: "x3" for 3, and "¬x3" for -3.
pub fn literal_name(literal: i32) -> String {
    let sign = if literal < 0 { "¬" } else { "" };
    format!("{sign}x{}", literal.unsigned_abs())
}
