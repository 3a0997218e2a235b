//! Names and keys.

use crate::app::api::AccountUpdate;
use crate::base::token::Token;
use crate::records::Error;
use crate::say::page::Page;

pub fn update(page: &mut Page, update: &AccountUpdate) {
    match update {
        AccountUpdate::Name(name) => {
            say!(page, "You are {name}. To change that, type /name and a new name.", name)
        }
        AccountUpdate::Renamed(name) => say!(page, "You are now {name}.", name),
        AccountUpdate::Claimed(name, key) => {
            say!(
                page,
                "The name {name} is yours, and your results are kept from this visit on.",
                name
            );
            show_key(page, name, key);
        }
        AccountUpdate::NewKey(name, key) => {
            say!(page, "Your old key no longer works.");
            show_key(page, name, key);
        }
        AccountUpdate::LoggedIn(name) => {
            page.say(sentence!("Welcome back, {name}!", tip = "Try /daily, /stats or /top.", name))
        }
        AccountUpdate::GuestResultsDropped => {
            say!(page, "The rounds that you played as a guest are not added to your results.")
        }
        AccountUpdate::GuestDailyKept => {
            say!(page, "You began the daily word as a guest, so that is your go for today.")
        }
        AccountUpdate::LostName { old, new } => say!(
            page,
            "{old} has come back on another connection, so here you are the guest {new}.",
            old,
            new
        ),
        AccountUpdate::NameTaken { old, new } => {
            say!(
                page,
                "Someone claimed the name {old} while you were away, so you are now {new}.",
                old,
                new
            )
        }
        AccountUpdate::RoundKeepsItsOwner => say!(
            page,
            "You began this round before you logged in, so it isn't added to your results."
        ),
        AccountUpdate::RoundTakenUp => say!(page, "This is the round that you hadn't finished."),
        AccountUpdate::LoggedOut(name) => {
            say!(page, "You've logged out, and are now the guest {name}.", name)
        }
        AccountUpdate::Erased => {
            say!(page, "Your name and results are erased. You're a guest again.")
        }
        AccountUpdate::NotSaved(Error::Unavailable) => {
            say!(page, "Sorry, that result wasn't saved: I can't write my records right now.")
        }
        AccountUpdate::NotSaved(error) => {
            say!(page, "That result wasn't saved. {why}", why = error.explain())
        }
    }
}

fn show_key(page: &mut Page, name: &str, key: &Token) {
    page.tip(t!(page, "To come back, type this line. Write it down now: I show it only once."));
    page.tip(format!("\n    /login {name} {key}\n"));
    page.tip(t!(page, "This connection is not encrypted, so others could see your key."));
    page.tip(t!(page, "It guards only your scores."));
}
