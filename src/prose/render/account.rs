//! Names and keys.

use crate::app::update::AccountUpdate;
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
            say!(page, "Welcome back, {name}! Try /daily, /stats or /top.")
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
            say!(page, "That result wasn't saved. {}", explain(*error))
        }
    }
}

fn show_key(page: &mut Page, name: &str, key: &Token) {
    page.line("To come back, type this line. Write it down now: I show it only once.\n");
    say!(page, "    /login {name} {key}\n");
    page.line("This connection is not encrypted, so others could see your key.");
    page.line("It guards only your scores.");
}

pub fn explain(error: Error) -> &'static str {
    match error {
        Error::Unavailable => "Sorry, I can't use my records right now. Please try again later.",
        Error::NameTaken => "That name is claimed. If it's yours, use /login with your key.",
        Error::NoSuchPlayer => {
            "Your name has been removed from this server, so you're a guest again."
        }
    }
}
