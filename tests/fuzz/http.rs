#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cowsbulls_telnetd::fuzz::http(bytes));
