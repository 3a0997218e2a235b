//! Names and keys.

use crate::app::api::AccountUpdate;
use crate::base::token::Token;
use crate::prose::page::{Page, say};
use crate::records::Error;

pub fn update(page: &mut Page, update: &AccountUpdate) {
    match update {
        AccountUpdate::Name(name) => {
            say!(page, "You are {name}. To change that, type /name and a new name.")
        }
        AccountUpdate::Renamed(name) => say!(page, "You are now {name}."),
        AccountUpdate::Claimed(name, key) => {
            say!(page, "The name {name} is yours, and your results are kept from this visit on.");
            show_key(page, name, key);
        }
        AccountUpdate::NewKey(name, key) => {
            page.line("Your old key no longer works.");
            show_key(page, name, key);
        }
        AccountUpdate::LoggedIn(name) => {
            page.with_tip(format!("Welcome back, {name}!"), "Try /daily, /stats or /top.")
        }
        AccountUpdate::GuestResultsDropped => {
            page.line("The rounds that you played as a guest are not added to your results.")
        }
        AccountUpdate::GuestDailyKept => {
            page.line("You began the daily word as a guest, so that is your go for today.")
        }
        AccountUpdate::LostName { old, new } => say!(
            page,
            "{old} has come back on another connection, so here you are the guest {new}."
        ),
        AccountUpdate::NameTaken { old, new } => {
            say!(page, "Someone claimed the name {old} while you were away, so you are now {new}.")
        }
        AccountUpdate::RoundKeepsItsOwner => page
            .line("You began this round before you logged in, so it isn't added to your results."),
        AccountUpdate::LoggedOut(name) => {
            say!(page, "You've logged out, and are now the guest {name}.")
        }
        AccountUpdate::Erased => {
            page.line("Your name and results are erased. You're a guest again.")
        }
        AccountUpdate::NotSaved(Error::Unavailable) => {
            page.line("Sorry, that result wasn't saved: I can't write my records right now.")
        }
        AccountUpdate::NotSaved(error) => {
            say!(page, "That result wasn't saved. {}", explain(page, *error))
        }
    }
}

fn show_key(page: &mut Page, name: &str, key: &Token) {
    page.tip("To come back, type this line. Write it down now: I show it only once.\n");
    page.tip(format!("    /login {name} {key}\n"));
    page.tip("This connection is not encrypted, so others could see your key.");
    page.tip("It guards only your scores.");
}

pub fn explain(page: &Page, error: Error) -> String {
    let sentence = match error {
        Error::Unavailable => "Sorry, I can't use my records right now. Please try again later.",
        Error::NameTaken => &format!(
            "That name is claimed. If it's yours, {} with your key.",
            page.either("use /login", "log in")
        ),
        Error::NoSuchPlayer => {
            "Your name has been removed from this server, so you're a guest again."
        }
    };
    sentence.to_owned()
}
