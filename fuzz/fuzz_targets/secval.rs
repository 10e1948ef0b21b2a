#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    malom_testkit::properties::readers_agree_on_a_secval(data);
});
