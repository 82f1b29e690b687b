//! What every still picture has: a heading above, a legend below, and a margin. Lengths are in pixels.

use unicode_width::UnicodeWidthStr;

/// The space around the contents.
pub const MARGIN: usize = 24;
const TITLE_HEIGHT: usize = 26;
const LINE_HEIGHT: usize = 20;
/// Generous widths of a character, since the font is the viewer's.
const TITLE_CHARACTER: usize = 12;
const LINE_CHARACTER: usize = 7;
/// Text wraps at the width of the drawing, or at this if the drawing is narrower.
const NARROWEST: usize = 340;

/// A title and the sentences under it.
#[derive(Clone)]
pub struct Heading {
    pub title: String,
    pub lines: Vec<String>,
}

/// A line of a legend.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Legend {
    /// The style of its swatch.
    pub class: &'static str,
    pub text: &'static str,
}

/// The frame around a drawing. Each piece of text comes after its baseline.
pub struct Sheet {
    /// Whether there is a background, and the title is written on it.
    pub has_paper: bool,
    pub left: usize,
    pub width: usize,
    pub height: usize,
    pub title: String,
    pub lines: Vec<(usize, String)>,
    /// Where the drawing starts.
    pub top: usize,
    pub legend: Vec<(usize, Legend)>,
}

impl Sheet {
    /// Only so much room as the drawing's edges take.
    pub fn bare(width: usize, height: usize, heading: &Heading) -> Self {
        const EDGE: usize = 4;
        let (width, height, title) = (width + 2 * EDGE, height + 2 * EDGE, heading.title.clone());
        Self {
            has_paper: false,
            left: EDGE,
            width,
            height,
            title,
            lines: Vec::new(),
            top: EDGE,
            legend: Vec::new(),
        }
    }

    /// A frame for a drawing of this size.
    pub fn around(width: usize, height: usize, heading: &Heading, legend: &[Legend]) -> Self {
        let lines: Vec<String> = heading
            .lines
            .iter()
            .flat_map(|line| wrap(line, width.max(NARROWEST) / LINE_CHARACTER))
            .collect();
        let top = MARGIN + TITLE_HEIGHT + LINE_HEIGHT * lines.len() + 12;
        let bottom = top
            + height
            + if legend.is_empty() {
                0
            } else {
                12 + LINE_HEIGHT * legend.len()
            };
        let text_widths = (lines.iter().map(|line| line.width()))
            .chain(legend.iter().map(|entry| entry.text.len() + 3))
            .map(|characters| characters * LINE_CHARACTER);
        let baselines = |first: usize| (first..).step_by(LINE_HEIGHT);
        Self {
            has_paper: true,
            left: MARGIN,
            width: text_widths.fold(
                width.max(heading.title.width() * TITLE_CHARACTER),
                usize::max,
            ) + 2 * MARGIN,
            height: bottom + MARGIN,
            title: heading.title.clone(),
            lines: baselines(MARGIN + TITLE_HEIGHT + 12).zip(lines).collect(),
            top,
            legend: baselines(top + height + 10 + LINE_HEIGHT)
                .zip(legend.iter().copied())
                .collect(),
        }
    }
}

fn wrap(text: &str, characters: usize) -> impl Iterator<Item = String> {
    textwrap::wrap(text, characters).into_iter().map(Into::into)
}

/// "1 tile", "2 tiles".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
