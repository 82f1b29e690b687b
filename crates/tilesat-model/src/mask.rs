//! Letter masks. The build script shares this file.

/// A summary of the bytes in `text`: bit `b % 32` is set for each byte `b`. Tiles can spell a word
/// only if their masks together cover the word's.
pub fn letter_mask(text: &str) -> u32 {
    let mut mask = 0;
    for byte in text.bytes() {
        mask |= 1 << (u32::from(byte) % u32::BITS);
    }
    mask
}
