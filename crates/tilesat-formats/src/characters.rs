//! The characters that part cells and items, and those that mean nothing. Typed text and files of
//! words agree on these.
//!
//! They do not cut a line in the same way. A file of words is CSV, whose quoted cells may hold
//! several lines. A typed row is one line, in which `[,]` and `'` may be tiles.

/// What may stand between the cells of a row, in order of preference: a comma is the likeliest to
/// be part of a cell.
pub(crate) const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];

/// Starts a terminal's colour code, which ends at the next letter.
const ESCAPE: char = '\u{1b}';

/// Whether `c` only stands between typed tiles, words or moves.
pub(crate) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '，' | '、' | '،')
}

/// Whether `c` is a mark that word processors and terminals add, and that is no part of any letter.
pub(crate) fn is_invisible(c: char) -> bool {
    const BYTE_ORDER_MARK: char = '\u{feff}';
    const ZERO_WIDTH_SPACE: char = '\u{200b}';
    const END_OF_FILE: char = '\u{1a}';

    let is_direction_mark = matches!(c, '\u{200e}' | '\u{200f}');
    let is_direction_scope = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let sets_direction = is_direction_mark || is_direction_scope;
    sets_direction || matches!(c, BYTE_ORDER_MARK | ZERO_WIDTH_SPACE | END_OF_FILE)
}

/// Whether `c` is written in a name, but gets no tile.
pub fn is_unspelt(c: char) -> bool {
    c.is_whitespace() || is_invisible(c) || matches!(c, '-' | '‐' | '‑' | '–' | '\'' | '’' | '.')
}

/// `text` without spaces and invisible marks at its ends.
pub(crate) fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c))
}

/// The code in `text`, if all of that is one fenced block of Markdown.
pub(crate) fn fenced_code(text: &str) -> Option<&str> {
    let inside = text.trim().strip_prefix("```")?.strip_suffix("```")?;
    let (_language, code) = inside.split_once('\n')?;
    Some(code)
}

/// `text` without invisible marks and terminal colours, and with plain spaces.
pub(crate) fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in without_colour(text).chars() {
        if c.is_whitespace() && !c.is_ascii() {
            shown.push(' ');
        } else if !is_invisible(c) {
            shown.push(c);
        }
    }
    shown
}

/// `text` without a terminal's colour codes.
pub(crate) fn without_colour(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut is_in_code = false;
    for c in text.chars() {
        if is_in_code || c == ESCAPE {
            is_in_code = !c.is_ascii_alphabetic();
        } else {
            plain.push(c);
        }
    }
    plain
}
