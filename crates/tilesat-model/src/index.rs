//! Finding the words of a text and their letter masks. This is a large part of the time of an easy hand.

use crate::mask::letter_mask;

/// The number of line feeds, counted a byte wide so that the compiler vectorises.
pub fn count_lines(text: &str) -> usize {
    let count = |short: &[u8]| {
        short.iter().fold(0u8, |count, &byte| {
            count.wrapping_add(u8::from(byte == b'\n'))
        })
    };
    text.as_bytes()
        .chunks(128)
        .map(|short| usize::from(count(short)))
        .sum()
}

/// For each line of `text`, the offset of its line feed and its letter mask. With `crlf`, each has a carriage
/// return too.
pub(crate) fn index_lines(text: &str, crlf: bool) -> (Vec<u32>, Vec<u32>) {
    let lines = count_lines(text);
    let (mut ends, mut masks) = (Vec::with_capacity(lines), Vec::with_capacity(lines));
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        unsafe { avx2::index_most_lines(text, crlf, &mut ends, &mut masks) };
    }
    let mut start = ends.last().map_or(0, |&end| end as usize + 1);
    for word in text[start..].split('\n').take(lines - ends.len()) {
        ends.push((start + word.len()) as u32);
        masks.push(letter_mask(&word[..word.len() - usize::from(crlf)]));
        start += word.len() + 1;
    }
    (ends, masks)
}

/// About three times as fast as `memchr` and a loop over each word, whose length the processor cannot predict.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::letter_mask;

    /// Nearly every word fits in this many bytes, so one fixed run of instructions makes its mask.
    const WINDOW: usize = 16;

    /// Indexes the lines that end within a whole block of 64 bytes.
    #[target_feature(enable = "avx2")]
    pub(super) fn index_most_lines(
        text: &str,
        crlf: bool,
        ends: &mut Vec<u32>,
        masks: &mut Vec<u32>,
    ) {
        let mut start = 0;
        for (number, block) in text.as_bytes().as_chunks::<64>().0.iter().enumerate() {
            let [low, high]: [__m256i; 2] = bytemuck::cast(*block);
            let mut feeds = line_feeds(low) | line_feeds(high) << 32;
            while feeds != 0 {
                let end = number * 64 + feeds.trailing_zeros() as usize;
                let length = end - start - usize::from(crlf);
                ends.push(end as u32);
                masks.push(match text.as_bytes()[start..].first_chunk::<WINDOW>() {
                    Some(window) if length <= WINDOW => {
                        window_mask(bytemuck::cast(*window), length as i8)
                    }
                    _ => letter_mask(&text[start..start + length]),
                });
                (start, feeds) = (end + 1, feeds & (feeds - 1));
            }
        }
    }

    /// A bit for each byte that is a line feed.
    #[target_feature(enable = "avx2")]
    fn line_feeds(bytes: __m256i) -> u64 {
        _mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(b'\n' as i8)))
            .cast_unsigned()
            .into()
    }

    /// The letter mask of the first `length` bytes. The others become a shift by 255, which gives no bit.
    #[target_feature(enable = "avx2")]
    fn window_mask(window: __m128i, length: i8) -> u32 {
        let places = _mm_setr_epi8(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
        let beyond = _mm_cmpgt_epi8(places, _mm_set1_epi8(length));
        let shifts = _mm_or_si128(_mm_and_si128(window, _mm_set1_epi8(31)), beyond);
        let bits = |shifts| _mm256_sllv_epi32(_mm256_set1_epi32(1), _mm256_cvtepu8_epi32(shifts));
        let eight = _mm256_or_si256(bits(shifts), bits(_mm_srli_si128::<8>(shifts)));
        let four = _mm_or_si128(
            _mm256_castsi256_si128(eight),
            _mm256_extracti128_si256::<1>(eight),
        );
        let two = _mm_cvtsi128_si64(_mm_or_si128(four, _mm_srli_si128::<8>(four)));
        (two | two >> 32) as u32
    }
}
