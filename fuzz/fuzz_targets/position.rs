#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    malom_testkit::properties::a_position_parses_or_is_refused(data);
});
