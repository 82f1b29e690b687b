//! The sheet that a still picture lies on: a heading above the drawing, a legend below it, and a
//! margin. Lengths are in pixels.

use unicode_width::UnicodeWidthStr;

/// The space around the contents.
pub const MARGIN: usize = 24;
/// The space around a drawing that has no heading, for strokes that reach past its edge.
const BARE_MARGIN: usize = 4;
const TITLE_HEIGHT: usize = 26;
const LINE_HEIGHT: usize = 20;
/// The space between the drawing and the text above or below it.
const TEXT_GAP: usize = 12;
/// From the bottom of the title to the baseline of the first sentence.
const FIRST_SENTENCE_OFFSET: usize = 12;
/// From the bottom of the drawing to the baseline of the legend's first entry.
const FIRST_LEGEND_OFFSET: usize = 30;

// The font is the viewer's, so these widths are generous estimates.
const TITLE_CHARACTER_WIDTH: usize = 12;
const CHARACTER_WIDTH: usize = 7;
/// The colour swatch of a legend entry is as wide as this many characters.
const SWATCH_CHARACTERS: usize = 3;
/// Text wraps at the width of the drawing, or at this width if the drawing is narrower.
const MIN_TEXT_WIDTH: usize = 340;

/// A title and the sentences under it.
#[derive(Clone)]
pub struct Heading {
    pub title: String,
    pub lines: Vec<String>,
}

impl Heading {
    /// A title with no sentences yet.
    pub fn new(title: String) -> Self {
        Self {
            title,
            lines: Vec::new(),
        }
    }
}

/// A colour swatch and what it means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct LegendEntry {
    /// The CSS class of the swatch.
    pub class: &'static str,
    pub text: &'static str,
}

/// A line of text at its height on the sheet.
pub struct Line<T> {
    pub baseline: usize,
    pub content: T,
}

/// The size of a picture, and the place of its drawing and of each line of text.
pub struct Sheet {
    /// Whether there is a background, with the title written on it.
    pub has_background: bool,
    pub width: usize,
    pub height: usize,
    pub drawing_left: usize,
    pub drawing_top: usize,
    pub title: String,
    pub sentences: Vec<Line<String>>,
    pub legend: Vec<Line<LegendEntry>>,
}

impl Sheet {
    /// A sheet that just holds a drawing of this size, and shows no text.
    pub fn bare(width: usize, height: usize, heading: &Heading) -> Self {
        Self {
            has_background: false,
            width: width + 2 * BARE_MARGIN,
            height: height + 2 * BARE_MARGIN,
            drawing_left: BARE_MARGIN,
            drawing_top: BARE_MARGIN,
            title: heading.title.clone(),
            sentences: Vec::new(),
            legend: Vec::new(),
        }
    }

    /// A sheet for a drawing of this size, with its heading and legend.
    pub fn around(width: usize, height: usize, heading: &Heading, legend: &[LegendEntry]) -> Self {
        let sentences = wrap(&heading.lines, width.max(MIN_TEXT_WIDTH) / CHARACTER_WIDTH);

        let title_bottom = MARGIN + TITLE_HEIGHT;
        let drawing_top = title_bottom + LINE_HEIGHT * sentences.len() + TEXT_GAP;
        let drawing_bottom = drawing_top + height;
        let legend_height = match legend.len() {
            0 => 0,
            entries => TEXT_GAP + LINE_HEIGHT * entries,
        };

        let mut widest = width.max(heading.title.width() * TITLE_CHARACTER_WIDTH);
        for sentence in &sentences {
            widest = widest.max(sentence.width() * CHARACTER_WIDTH);
        }
        for entry in legend {
            widest = widest.max((SWATCH_CHARACTERS + entry.text.len()) * CHARACTER_WIDTH);
        }

        Self {
            has_background: true,
            width: widest + 2 * MARGIN,
            height: drawing_bottom + legend_height + MARGIN,
            drawing_left: MARGIN,
            drawing_top,
            title: heading.title.clone(),
            sentences: stack(sentences, title_bottom + FIRST_SENTENCE_OFFSET),
            legend: stack(legend.to_vec(), drawing_bottom + FIRST_LEGEND_OFFSET),
        }
    }
}

/// Breaks each sentence into lines of at most so many characters.
fn wrap(sentences: &[String], max_characters: usize) -> Vec<String> {
    sentences
        .iter()
        .flat_map(|sentence| textwrap::wrap(sentence, max_characters))
        .map(String::from)
        .collect()
}

/// Places lines one below another.
fn stack<T>(contents: Vec<T>, first_baseline: usize) -> Vec<Line<T>> {
    let mut lines = Vec::new();
    for (index, content) in contents.into_iter().enumerate() {
        let baseline = first_baseline + index * LINE_HEIGHT;
        lines.push(Line { baseline, content });
    }
    lines
}
