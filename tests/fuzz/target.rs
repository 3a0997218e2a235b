//! The fuzzer's one program. `run.sh` names the target.

#![no_main]

use cowsbulls_telnetd::fuzz;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let state = || tempfile::tempdir().unwrap();
    match std::env::var("FUZZ_TARGET").unwrap_or_default().as_str() {
        "telnet" => fuzz::telnet(bytes),
        "commands" => fuzz::commands(bytes, state().path()),
        "dictionary" => fuzz::dictionary(bytes),
        "http" => fuzz::http(bytes),
        "json" => fuzz::json(bytes, state().path()),
        other => panic!("there is no target {other:?}"),
    }
});
