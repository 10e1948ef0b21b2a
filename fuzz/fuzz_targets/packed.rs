#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    malom_testkit::packed::damaged_packed_file_gives_no_wrong_answer(data);
});
