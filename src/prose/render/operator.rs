//! What comes from whoever runs the server.

use crate::app::api::OperatorUpdate;
use crate::base::language::Language;
use crate::say::amounts::span;
use crate::say::page::{COLUMNS, Page, wrap};

pub fn no_new_round(language: Language) -> &'static str {
    t!(language, "This server is about to stop, so no new round starts. Please come back soon.")
}

pub fn update(page: &mut Page, update: &OperatorUpdate) {
    match update {
        OperatorUpdate::Said(text) => announce(page, text),
        OperatorUpdate::Draining(left) => {
            let time = span(*left);
            let text = t!(
                page,
                "This server will stop soon, in {time} at most. You can finish your round, but no new one starts. \
                 If you host a room, save its results.",
                time
            );
            announce(page, &text)
        }
        OperatorUpdate::NoNewRound => announce(page, no_new_round(page.language)),
        OperatorUpdate::Reported(name) => say!(
            page,
            "Thank you. Your report about {name} is waiting for the operator of this server, who may not see it at once.",
            name
        ),
        OperatorUpdate::RemovedName { old, new } => say!(
            page,
            "The operator has removed the name {old} and its results. You are now the guest {new}.",
            old,
            new
        ),
    }
}

fn announce(page: &mut Page, text: &str) {
    if page.is_for_browser() {
        return page.line(text);
    }
    // No player's line can start so.
    let mark = t!(page, "[operator]");
    for line in wrap(text, COLUMNS - mark.chars().count() - 1) {
        page.line(format!("{mark} {line}"));
    }
}
