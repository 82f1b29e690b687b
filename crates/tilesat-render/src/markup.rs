//! Turns a filled template into the text of a file.

use askama::Template;

/// The markup of a template, with a final line feed. A character that XML cannot hold becomes the
/// replacement character.
pub fn to_markup(template: &impl Template) -> String {
    let markup = template
        .render()
        .expect("the templates only format into a string");
    markup.replace(is_forbidden_in_xml, "\u{fffd}") + "\n"
}

/// Whether XML has no way to write a character, escaped or not.
fn is_forbidden_in_xml(character: char) -> bool {
    match character {
        '\n' => false,
        '\u{fffe}' | '\u{ffff}' => true,
        _ => character.is_control(),
    }
}
