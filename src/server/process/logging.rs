//! The format of the log.

use crate::base::recurring::{self, RecurringTrouble};
use crate::cli;
use log::{Level, LevelFilter};
use std::io::Write;

/// The target of lines that the operator has asked for, which no setting silences.
pub const ASKED_FOR: &str = "asked-for";

pub fn start(is_anonymous: bool) {
    if is_anonymous {
        recurring::make_log_anonymous();
    }
    let mut builder =
        env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("info"));
    if cli::goes_to_journal() {
        builder
            .format(|out, record| writeln!(out, "<{}>{}", priority(record.level()), record.args()));
    }
    builder.filter_module(ASKED_FOR, LevelFilter::Info).format_target(false).init();

    // A panic's message can quote what a player typed, so only its place is logged.
    let panics = RecurringTrouble::default();
    std::panic::set_hook(Box::new(move |panic| {
        if let Some(place) = panic.location() {
            panics.log(Level::Error, format_args!("event=panic at={place}"));
        }
    }));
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
