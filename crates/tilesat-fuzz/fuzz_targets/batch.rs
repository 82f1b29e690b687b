//! Files of one instance a line. The lines come in order, whatever their encoding.
#![no_main]

use tilesat_formats::{Instance, Lines, WordCache};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tilesat_fuzz::folder_with("batch", bytes);
    let Ok(lines) = Lines::open(&folder.path().join("batch")) else {
        return;
    };
    let lines: Vec<_> = lines.flatten().collect();
    assert!(lines.is_sorted_by(|a, b| a.first_line < b.first_line));
    for line in lines
        .iter()
        .filter(|line| !tilesat_fuzz::may_name_a_file(&line.text))
    {
        _ = Instance::read(Some(line), &[], &WordCache::default());
    }
});
