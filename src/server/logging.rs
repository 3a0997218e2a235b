//! The format of the log.

use crate::base::recurring::RecurringTrouble;
use log::Level;
use std::io::Write;

pub fn start() {
    let mut builder =
        env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("info"));
    if goes_to_journal() {
        builder
            .format(|out, record| writeln!(out, "<{}>{}", priority(record.level()), record.args()));
    }
    builder.format_target(false).init();

    // A panic's message can quote what a player typed, so only its place is logged.
    let panics = RecurringTrouble::default();
    std::panic::set_hook(Box::new(move |panic| {
        if let Some(place) = panic.location() {
            panics.log(Level::Error, format_args!("event=panic at={place}"));
        }
    }));
}

/// The variable is inherited, so it counts only if it still names this process's stderr.
fn goes_to_journal() -> bool {
    let stream =
        rustix::fs::fstat(std::io::stderr()).map(|it| format!("{}:{}", it.st_dev, it.st_ino));
    stream.is_ok_and(|stream| std::env::var("JOURNAL_STREAM") == Ok(stream))
}

/// As in syslog.
fn priority(level: Level) -> u8 {
    match level {
        Level::Error => 3,
        Level::Warn => 4,
        Level::Info => 6,
        Level::Debug | Level::Trace => 7,
    }
}
