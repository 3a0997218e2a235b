#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let state = tempfile::tempdir().unwrap();
    cowsbulls_telnetd::fuzz::json(bytes, state.path());
});
