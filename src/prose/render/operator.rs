//! What comes from whoever runs the server.

use crate::app::api::OperatorUpdate;
use crate::prose::page::{COLUMNS, Page, say, span, wrap};

/// No player's line can start so.
const MARK: &str = "[operator] ";
pub const NO_NEW_ROUND: &str =
    "This server is about to stop, so no new round starts. Please come back soon.";

pub fn update(page: &mut Page, update: &OperatorUpdate) {
    match update {
        OperatorUpdate::Said(text) => announce(page, text),
        OperatorUpdate::Draining(left) => {
            let left = span(*left);
            let text = format!(
                "This server will stop soon, in {left} at most. You can finish your round, but no new one starts. \
                 If you host a room, save its results."
            );
            announce(page, &text)
        }
        OperatorUpdate::NoNewRound => announce(page, NO_NEW_ROUND),
        OperatorUpdate::Reported(name) => say!(
            page,
            "Thank you. Your report about {name} is waiting for the operator of this server, who may not see it at once."
        ),
        OperatorUpdate::RemovedName { old, new } => say!(
            page,
            "The operator has removed the name {old} and its results. You are now the guest {new}."
        ),
    }
}

fn announce(page: &mut Page, text: &str) {
    if page.is_for_browser() {
        return page.line(text);
    }
    for line in wrap(text, COLUMNS - MARK.len()) {
        say!(page, "{MARK}{line}");
    }
}
