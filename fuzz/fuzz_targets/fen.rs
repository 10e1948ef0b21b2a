#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};

// Both notations share one parser. This target keeps only what leads into the FEN's half.
fuzz_target!(|data: &[u8]| -> Corpus {
    malom_testkit::properties::a_position_parses_or_is_refused(data);
    if data.contains(&b'*') || data.contains(&b'@') { Corpus::Keep } else { Corpus::Reject }
});
