fn main() -> std::process::ExitCode {
    cowsbulls_telnetd::run_client()
}
