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

/// A chance in plain words, such as "92.94%", "about 1 in 12,000" or "certain".
pub fn chance(chance: f64) -> String {
    /// Below this, a percentage with two decimals says too little.
    const SMALL: f64 = 0.001;
    const TINY: f64 = 1e-9;

    if chance <= 0.0 {
        "none".into()
    } else if chance >= 1.0 {
        "certain".into()
    } else if chance < TINY {
        "under 1 in a billion".into()
    } else if chance < SMALL {
        format!("about 1 in {:.0}", 1.0 / chance)
    } else if chance > 0.9999 {
        "over 99.99%".into()
    } else {
        format!("{:.2}%", 100.0 * chance)
    }
}

/// The lengths of an entry's words, as crosswords give them: "3,5" for "ice cream".
pub fn enumeration(written: &str) -> String {
    let length =
        |word: &str| tilesat_model::letters(&word.replace(tilesat_formats::is_unspelt, "")).count();
    let lengths = written
        .split_whitespace()
        .map(length)
        .filter(|&length| length > 0);
    lengths
        .map(|length| length.to_string())
        .collect::<Vec<_>>()
        .join(",")
}

/// "left"
pub fn direction(direction: tilesat_model::Move) -> String {
    format!("{direction:?}").to_lowercase()
}
