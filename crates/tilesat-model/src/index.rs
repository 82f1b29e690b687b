//! Finding the words of a text and their letter masks. This is a large part of the time of an easy
//! hand.
//!
//! Where the processor has AVX2, it finds the line feeds of 64 bytes at once, and makes the mask of
//! a word with no loop over its bytes. A plain loop indexes whatever is left.

use crate::mask::letter_mask;

/// What follows each word of a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineEnd {
    /// `\n`.
    #[default]
    LineFeed,
    /// `\r\n`.
    CarriageReturnAndLineFeed,
}

impl LineEnd {
    /// Its characters.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::LineFeed => "\n",
            Self::CarriageReturnAndLineFeed => "\r\n",
        }
    }

    pub(crate) fn bytes_before_line_feed(self) -> usize {
        usize::from(self == Self::CarriageReturnAndLineFeed)
    }
}

/// The number of line feeds in `text`.
pub fn count_lines(text: &str) -> usize {
    /// The count of a chunk fits in a byte, which lets the compiler vectorise.
    const CHUNK_BYTES: usize = 128;

    let mut lines = 0;
    for chunk in text.as_bytes().chunks(CHUNK_BYTES) {
        let mut in_chunk = 0u8;
        for &byte in chunk {
            in_chunk = in_chunk.wrapping_add(u8::from(byte == b'\n'));
        }
        lines += usize::from(in_chunk);
    }
    lines
}

/// Where the lines of a text are, and what is in them.
pub(crate) struct LineIndex {
    /// For each line, the offset of its line feed.
    pub ends: Vec<u32>,
    /// For each line, the letter mask of its word.
    pub masks: Vec<u32>,
}

impl LineIndex {
    pub fn of(text: &str, line_end: LineEnd) -> Self {
        let lines = count_lines(text);
        let mut index = Self {
            ends: Vec::with_capacity(lines),
            masks: Vec::with_capacity(lines),
        };

        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has AVX2.
            unsafe { avx2::index_most_lines(text, line_end, &mut index) };
        }

        let mut start = index.ends.last().map_or(0, |&end| end as usize + 1);
        for line in text[start..].split('\n').take(lines - index.ends.len()) {
            let word = &line[..line.len() - line_end.bytes_before_line_feed()];
            index.ends.push((start + line.len()) as u32);
            index.masks.push(letter_mask(word));
            start += line.len() + 1;
        }
        index
    }
}

/// About three times as fast as `memchr` and a loop over each word, whose length the processor
/// cannot predict.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{LineEnd, LineIndex, letter_mask};

    /// The line feeds of this many bytes make one bit set.
    const BLOCK_BYTES: usize = 64;
    /// Nearly every word fits in this many bytes, so one fixed run of instructions makes its mask.
    const WINDOW_BYTES: usize = 16;

    /// Indexes the lines that end within a whole block.
    #[target_feature(enable = "avx2")]
    pub(super) fn index_most_lines(text: &str, line_end: LineEnd, index: &mut LineIndex) {
        let skipped = line_end.bytes_before_line_feed();
        let (blocks, _rest) = text.as_bytes().as_chunks::<BLOCK_BYTES>();

        let mut start = 0;
        for (number, block) in blocks.iter().enumerate() {
            let [low, high]: [__m256i; 2] = bytemuck::cast(*block);
            let mut feeds = line_feeds(low) | line_feeds(high) << (BLOCK_BYTES / 2);

            while feeds != 0 {
                let end = number * BLOCK_BYTES + feeds.trailing_zeros() as usize;
                let length = end - start - skipped;
                let mask = match text.as_bytes()[start..].first_chunk::<WINDOW_BYTES>() {
                    Some(window) if length <= WINDOW_BYTES => {
                        window_mask(bytemuck::cast(*window), length as i8)
                    }
                    _ => letter_mask(&text[start..start + length]),
                };

                index.ends.push(end as u32);
                index.masks.push(mask);
                start = end + 1;
                feeds &= feeds - 1;
            }
        }
    }

    /// A bit for each byte that is a line feed.
    #[target_feature(enable = "avx2")]
    fn line_feeds(bytes: __m256i) -> u64 {
        let is_line_feed = _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(b'\n' as i8));
        _mm256_movemask_epi8(is_line_feed).cast_unsigned().into()
    }

    /// The letter mask of the first `length` bytes.
    #[target_feature(enable = "avx2")]
    fn window_mask(window: __m128i, length: i8) -> u32 {
        // Each byte of the word becomes the number of its bit. The others become 255, and a shift
        // by so much gives no bit.
        let places = _mm_setr_epi8(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
        let is_beyond = _mm_cmpgt_epi8(places, _mm_set1_epi8(length));
        let bit_numbers = _mm_and_si128(window, _mm_set1_epi8(u32::BITS as i8 - 1));
        let shifts = _mm_or_si128(bit_numbers, is_beyond);

        // The sixteen bits are joined by halves: into eight lanes, then four, two and one.
        let bits = |shifts| _mm256_sllv_epi32(_mm256_set1_epi32(1), _mm256_cvtepu8_epi32(shifts));
        let eight = _mm256_or_si256(bits(shifts), bits(_mm_srli_si128::<8>(shifts)));
        let four = _mm_or_si128(
            _mm256_castsi256_si128(eight),
            _mm256_extracti128_si256::<1>(eight),
        );
        let two = _mm_cvtsi128_si64(_mm_or_si128(four, _mm_srli_si128::<8>(four)));
        (two | two >> u32::BITS) as u32
    }
}
