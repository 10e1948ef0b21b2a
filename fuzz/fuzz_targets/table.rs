#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    malom_testkit::tables::damaged_table_gives_no_wrong_answer(data);
});
