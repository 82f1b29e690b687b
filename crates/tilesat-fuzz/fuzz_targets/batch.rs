//! Files of one instance a line. The lines come in order, whatever their encoding.
#![no_main]

use tilesat_formats::{Instance, Lines, WordCache};
use tilesat_fuzz::{folder_with, may_name_a_file};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = folder_with("batch", bytes);
    let Ok(lines) = Lines::open(&folder.path().join("batch")) else {
        return;
    };
    let lines: Vec<_> = lines.filter_map(Result::ok).collect();
    assert!(lines.is_sorted_by(|earlier, later| earlier.first_line < later.first_line));

    for line in &lines {
        if !may_name_a_file(&line.text) {
            // Any result will do, but not a panic.
            let _instance = Instance::read(Some(line), &[], &WordCache::default());
        }
    }
});
