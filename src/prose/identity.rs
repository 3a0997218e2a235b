//! Names: choosing one, claiming it for good, and coming back to it.

use super::commands::Done;
use super::page::say;
use super::roster::Badge;
use super::session::{Activity, Session};
use super::{Services, ledger, moderation};
use crate::base::limits;
use crate::base::token::Token;
use crate::game::Outcome;
use crate::records::{self, Error, PlayerId, Records, wait_for};
use std::sync::Arc;

const REMOVED: &str = "Your name has been removed from this server, so you're a guest again.";

pub fn invented_name(services: &Services) -> Badge {
    let is_claimed =
        |name: &str| services.records.as_ref().is_some_and(|it| it.is_claimed(name) == Ok(true));
    services.roster.invent(is_claimed)
}

pub fn explain(error: Error) -> String {
    match error {
        Error::Unavailable => "Sorry, I can't use my records right now. Please try again later.",
        Error::NameTaken => "That name is claimed. If it's yours, use /login with your key.",
        Error::NoSuchPlayer => REMOVED,
    }
    .to_owned()
}

impl Session {
    pub(super) fn records(&self) -> Result<Arc<Records>, String> {
        self.services
            .records
            .clone()
            .ok_or_else(|| "No records are kept here. /stats shows this visit.".to_owned())
    }

    fn player(&self) -> Result<PlayerId, String> {
        self.ledger
            .player()
            .ok_or_else(|| "That needs a name of your own. Use /claim or /login first.".to_owned())
    }

    /// Notices a name that the operator has removed meanwhile.
    fn is_logged_in(&self) -> bool {
        let is_gone = |records: &Arc<Records>| records.is_claimed(self.badge.name()) == Ok(false);
        if self.ledger.player().is_some() && self.services.records.as_ref().is_some_and(is_gone) {
            self.ledger.belong_to(None);
        }
        self.ledger.player().is_some()
    }

    pub(super) fn name(&mut self, typed: &str) -> Done {
        if typed.is_empty() {
            say!(
                self.page,
                "You are {}. To change that, type /name and a new name.",
                self.badge.name()
            );
            return Ok(());
        }
        if self.is_logged_in() {
            return Err(format!(
                "You are logged in as {}, and your results go with that name.",
                self.badge.name()
            ));
        }
        self.take_name(typed)?;
        say!(self.page, "You are now {}.", self.badge.name());
        Ok(())
    }

    /// Checks a name, and wears it if it is free.
    pub(super) fn take_name(&mut self, typed: &str) -> Done {
        let name = moderation::check_name(typed, &self.services.solver().dictionary)?;
        if let Some(records) = &self.services.records
            && records.is_claimed(&name).map_err(explain)?
        {
            return Err(explain(Error::NameTaken));
        }
        let taken = || format!("Someone here is already called {name}. Try another.");
        if self.seating().is_some() && !self.chat.allows(limits::CHAT, self.now.instant) {
            return Err("Please wait a moment before you change your name again.".to_owned());
        }
        let other = if self.badge.is(&name) {
            None
        } else {
            Some(self.services.roster.take(&name).ok_or_else(taken)?)
        };
        self.rename_seat(&name).map_err(|_| taken())?;
        self.badge = other.unwrap_or_else(|| self.services.roster.seize(&name));
        Ok(())
    }

    pub(super) fn claim(&mut self, typed: &str) -> Done {
        let records = self.records()?;
        if self.is_logged_in() {
            return Err(format!("You already have the name {}.", self.badge.name()));
        } else if typed.is_empty() {
            return Err("Type the name that you want after it, like this: /claim Sam".to_owned());
        } else if !self.services.claims.allows(self.address, self.now.instant) {
            return Err(
                "Too many names have been claimed from your address. Please try again later."
                    .to_owned(),
            );
        }
        let key = Token::key();
        let claimed = self.take_name(typed).and_then(|()| {
            let (earlier, now) = (self.ledger.guest_results(), self.now.unix_seconds);
            records
                .claim(self.badge.name(), &key, earlier, self.daily.as_deref().cloned(), now)
                .map_err(explain)
        });
        self.ledger
            .belong_to(Some(claimed.inspect_err(|_| self.services.claims.refund(self.address))?));
        say!(
            self.page,
            "The name {} is yours, and your results are kept from this visit on.",
            self.badge.name()
        );
        self.show_key(&key);
        Ok(())
    }

    fn show_key(&mut self, key: &Token) {
        self.page.line("To come back, type this line. Write it down now: I show it only once.\n");
        say!(self.page, "    /login {} {key}\n", self.badge.name());
        self.page.line("This connection is not encrypted, so others could see your key.");
        self.page.line("It guards only your scores.");
    }

    pub(super) fn login(&mut self, typed: &str) -> Done {
        let records = self.records()?;
        let (name, key) =
            typed.split_once(' ').ok_or("Type /login, then your name, then your key.")?;
        let Some((player, name)) = records.log_in(name, &Token::parse(key)).map_err(explain)?
        else {
            // Only a wrong key waits, so that nobody can lock the owner out.
            let wait = self.services.wrong_keys.take(
                self.address,
                self.now.instant,
                limits::LONGEST_PAUSE,
            );
            self.link.pause(wait.unwrap_or(limits::LONGEST_PAUSE));
            return Err("That name and key don't match. Please check both.".to_owned());
        };
        if self.ledger.player() != Some(player) {
            self.rename_seat(&name)
                .map_err(|_| "That name has a seat in this room. /leave, log in and join again.")?;
            let guests_attempt = self.daily.clone().filter(|_| self.ledger.player().is_none());
            if !self.ledger.guest_results().is_empty() {
                self.page
                    .line("The rounds that you played as a guest are not added to your results.");
            }
            self.change_owner(Some(player));
            // Otherwise a guest could look at the daily word first, and then log in to win it.
            if let Some(attempt) =
                guests_attempt.filter(|it| matches!(records.attempt(player, it.day), Ok(None)))
            {
                self.page
                    .line("You began the daily word as a guest, so that is your go for today.");
                records.save_attempt(player, *attempt, drop);
            }
        }
        self.badge = self.services.roster.seize(&name);
        say!(self.page, "Welcome back, {name}! Try /daily, /stats or /top.");
        Ok(())
    }

    /// Ends a round that belongs to the old owner, so that it is counted for them.
    fn change_owner(&mut self, player: Option<PlayerId>) {
        if let Activity::Guessing(round, daily) = &self.activity
            && (daily.is_some() || self.ledger.player().is_some() && round.board().guesses() > 0)
        {
            self.start_round();
        }
        self.daily = None;
        self.ledger.belong_to(player);
    }

    /// A name has one connection at a time, and the newer one has it.
    pub(super) fn give_up_seized_name(&mut self) {
        let old = std::mem::replace(&mut self.badge, invented_name(&self.services));
        let new = self.badge.name().to_owned();
        say!(
            self.page,
            "{} has come back on another connection, so here you are the guest {new}.",
            old.name()
        );
        self.change_owner(None);
        let _ = self.rename_seat(&new);
    }

    pub(super) fn new_key(&mut self, _: &str) -> Done {
        let key = Token::key();
        let replaced = self.records()?.replace_key(self.player()?, &key);
        replaced.map_err(|error| self.note_failure(error))?;
        self.page.line("Your old key no longer works.");
        self.show_key(&key);
        Ok(())
    }

    pub(super) fn erase(&mut self, typed: &str) -> Done {
        let (records, player) = (self.records()?, self.player()?);
        if !self.badge.is(typed) {
            return Err(format!(
                "This erases your name and all its results for good.\nTo do that, type: /erase {}",
                self.badge.name()
            ));
        }
        records.erase(player).map_err(explain)?;
        self.ledger.belong_to(None);
        self.page.line("Your name and results are erased. You're a guest again.");
        Ok(())
    }

    /// Waits for the disk, so that a result that has been shown is safe.
    pub(super) fn record(&mut self, outcome: Outcome) {
        let now = self.now.unix_seconds;
        if let (Some(player), Some(records)) =
            (self.ledger.enter(outcome, now), &self.services.records)
        {
            self.report_save(wait_for(|done| records.save(player, outcome, now, done)));
        }
    }

    pub(super) fn report_save(&mut self, saved: records::Result<()>) {
        match saved {
            Ok(()) => {}
            Err(Error::Unavailable) => self.page.line(ledger::NOT_SAVED),
            Err(error) => {
                let why = self.note_failure(error);
                say!(self.page, "That result wasn't saved. {why}");
            }
        }
    }

    fn note_failure(&self, error: Error) -> String {
        if error == Error::NoSuchPlayer {
            self.ledger.belong_to(None);
        }
        explain(error)
    }
}
