//! The lines of a `.dic` file.

use crate::characters::trimmed;
use crate::word_files::cells::is_number;

/// Each line's stem and flags.
pub(super) fn stems(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut lines = text
        .lines()
        .filter(|line| !line.starts_with(['\t', '#', '/']))
        .map(trimmed)
        .filter(|line| !line.is_empty())
        .peekable();

    // The first line counts the others.
    lines.next_if(|line| line.split_whitespace().next().is_some_and(is_number));
    lines.map(stem_and_flags)
}

fn stem_and_flags(line: &str) -> (&str, &str) {
    // A tab or a field such as ` po:noun` ends the entry, which may itself hold spaces.
    let starts_field = |at: usize| line.as_bytes().get(at + 3) == Some(&b':');
    let end = line
        .match_indices([' ', '\t'])
        .find(|&(at, gap)| gap == "\t" || starts_field(at));
    let entry = end.map_or(line, |(at, _)| &line[..at]);

    let slash = entry
        .match_indices('/')
        .find(|&(at, _)| !entry[..at].ends_with('\\'));
    let Some((at, _)) = slash else {
        return (entry.trim_end(), "");
    };
    let flags = entry[at + 1..].split_ascii_whitespace().next();
    (entry[..at].trim_end(), flags.unwrap_or(""))
}
