#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    malom_testkit::records::games_are_refused_or_read_back(data);
});
