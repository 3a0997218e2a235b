//! What comes from whoever runs the server.

use crate::app::update::OperatorUpdate;
use crate::prose::page::{COLUMNS, Page, say, wrap};

/// No player's line can start so.
const MARK: &str = "[operator] ";

pub fn update(page: &mut Page, update: &OperatorUpdate) {
    match update {
        OperatorUpdate::Said(text) if page.is_for_browser() => page.line(text),
        OperatorUpdate::Said(text) => {
            for line in wrap(text, COLUMNS - MARK.len()) {
                say!(page, "{MARK}{line}");
            }
        }
        OperatorUpdate::RemovedName { old, new } => say!(
            page,
            "The operator has removed the name {old} and its results. You are now the guest {new}."
        ),
    }
}
