//! Whose results these are: a guest's, or those of a name that has been claimed for good.

use super::naming::{self, NameFor};
use super::visit::not_logged_in;
use super::{Seating, Visit};
use crate::app::presence::Owner;
use crate::base::name;
use crate::base::token::Token;
use crate::game::Outcome;
use crate::prose::render::stats;
use crate::records::{self, Attempt, Error, Occasion, PlayerId, Records, Stats};
use crate::room::round_running;
use crate::say::sentence::{Done, Refusal, Sentence, Value};
use crate::web::listings::{DrawnTally, ScoresMessage};
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum AccountMessage<'a> {
    Key { name: &'a str, key: String, text: String },
}

#[derive(Default)]
pub struct Account {
    /// The latest daily attempt, running or not.
    pub attempt: Option<Box<Attempt>>,
}

impl Account {
    /// Notices a name that the operator has removed meanwhile.
    fn is_logged_in(&self, visit: &Visit) -> bool {
        let is_gone =
            || visit.app.records().is_ok_and(|it| it.is_claimed(&visit.name()) == Ok(false));
        if visit.player().is_some() && is_gone() {
            visit.visitor.scorebook.set_claim(None);
        }
        visit.player().is_some()
    }

    pub fn rename(&self, visit: &Visit, seating: Option<&Seating>, name: &str) -> Done {
        if self.is_logged_in(visit) {
            return Err(refusal!(
                "You are logged in as {name}, and your results go with that name.",
                name = visit.name()
            ));
        }
        naming::choose(visit, seating, name, NameFor::Guest)?;
        visit.say(sentence!("You are now {name}.", name = visit.name()).only_in_terminal());
        Ok(())
    }

    pub fn claim(&self, visit: &Visit, seating: Option<&Seating>, name: &str) -> Done {
        let (app, address) = (&visit.app, visit.connection.address());
        let records = app.records()?;
        if self.is_logged_in(visit) {
            return Err(refusal!("You already have the name {name}.", name = visit.name()));
        } else if name.is_empty() {
            return Err(refusal!(
                "Type the name that you want after it, like this: /claim Sam",
                on_page = "Type the name that you want."
            ));
        } else if seating
            .is_some_and(|it| it.look(visit, |live, me| live.room.has_found(me)) == Some(true))
        {
            // The leaderboards would show it to those who are still guessing.
            return Err(round_running());
        } else if !app.claims.allows(address, visit.now.instant) {
            return Err(refusal!(
                "Too many names have been claimed from your address. Please try again later."
            )
            .by_limit("claims"));
        }
        let key = Token::key();
        let earlier = visit.visitor.scorebook.guest_results();
        let (kept, attempt) = (earlier.len(), self.attempt.as_deref());
        let claimed = naming::choose(visit, seating, name, NameFor::Claim).and_then(|()| {
            Ok(records.claim(
                &visit.name(),
                &key,
                earlier,
                attempt,
                visit.payer(),
                visit.now.unix_seconds,
            )?)
        });
        if claimed.is_err() {
            app.claims.refund(address);
        }
        let results = visit.visitor.scorebook.set_claim(Some(claimed?));
        visit.app.visitors.seize_name(&visit.visitor, &visit.name());
        show_key(
            visit,
            sentence!(
                "The name {name} is yours, and your results are kept from this visit on.",
                name = visit.name()
            ),
            &key,
        );
        // A room's round can end while the claim waits for the disk.
        for (outcome, _) in results.into_iter().skip(kept) {
            self.record(visit, &visit.visitor.scorebook.owner(), outcome);
        }
        Ok(())
    }

    /// `before_change` ends what belongs to the old owner.
    pub fn log_in(
        &mut self,
        visit: &Visit,
        seating: Option<&Seating>,
        (name, key): (&str, &Token),
        before_change: impl FnOnce(&Self),
    ) -> Done {
        let records = visit.app.records()?;
        let Some((player, name)) = records.log_in(name, key)? else {
            visit.pay_for_wrong_key();
            return Err(refusal!("That name and key don't match. Please check both."));
        };
        if visit.player() != Some(player) {
            if seating
                .is_some_and(|it| it.act(visit, |live, me| live.room.rename(me, &name)).is_err())
            {
                return Err(refusal!(
                    "That name has a seat in this room. /leave, log in and join again.",
                    on_page = "That name has a seat in this room. Leave, log in and join again."
                ));
            }
            if !visit.visitor.scorebook.guest_results().is_empty() {
                say!(visit, "The rounds that you played as a guest are not added to your results.");
            }
            before_change(self);
            let guests_attempt = self.attempt.take().filter(|_| visit.player().is_none());
            visit.visitor.scorebook.belong_to(Some(player));
            // Otherwise a guest could look at the daily word first, and then log in to win it.
            if let Some(attempt) = guests_attempt
                && matches!(records.attempt(player, attempt.day, visit.app.language), Ok(None))
            {
                say!(visit, "You began the daily word as a guest, so that is your go for today.");
                self.keep_attempt(visit, *attempt);
            }
        }
        visit.app.visitors.seize_name(&visit.visitor, &name);
        visit.say(logged_in(&name));
        Ok(())
    }

    pub fn become_guest(&mut self, visit: &Visit) {
        self.attempt = None;
        visit.visitor.scorebook.belong_to(None);
    }

    pub fn new_key(&self, visit: &Visit) -> Done {
        let (records, key) = (visit.app.records()?, Token::key());
        let replaced = records.replace_key(visit.player().ok_or_else(not_logged_in)?, &key);
        self.notice_removal(visit, replaced)?;
        show_key(visit, sentence!("Your old key no longer works."), &key);
        Ok(())
    }

    pub fn erase(&self, visit: &Visit, name: &str) -> Done {
        let (records, player) = (visit.app.records()?, visit.player().ok_or_else(not_logged_in)?);
        if !name::is_same(name, &visit.name()) {
            let line = format!("/erase {}", visit.name())
                .to_sentence()
                .or_on_page(visit.name().to_sentence());
            let warning =
                sentence!("This erases your name, with all its results and puzzles, for good.");
            return Err(warning.then(sentence!("To do that, type: {line}", line)).into());
        }
        records.erase(player)?;
        visit.app.directory.bans.forget_name(&visit.name());
        visit.visitor.scorebook.set_claim(None);
        visit.say(erased());
        Ok(())
    }

    pub fn show_stats(&self, visit: &Visit) -> Done {
        let stats = match visit.player() {
            Some(player) => visit.app.records()?.stats(player)?,
            None => self.stats_of(visit),
        };
        let streak = stats.streak(visit.today(), &visit.app.zone).current;
        let (name, is_guest) = (visit.name(), visit.player().is_none());
        visit.show(|page| {
            match is_guest {
                true => say!(page, "Results for {name}, on this visit:", name),
                false => say!(page, "Results for {name}:", name),
            }
            stats::tallies(page, &stats);
            say!(page, "Daily streak: {n} day" | "Daily streak: {n} days", n = streak);
            if is_guest && visit.app.records().is_ok() {
                say!(page, "To keep your results, use /claim.");
            }
            let language = page.language;
            let games =
                stats::titled(language, &stats).into_iter().map(|it| DrawnTally::of(language, it));
            page.json(|_| ScoresMessage::Stats { games: games.collect(), streak });
        });
        Ok(())
    }

    fn stats_of(&self, visit: &Visit) -> Stats {
        let mut stats = Stats::default();
        for (outcome, _) in visit.visitor.scorebook.guest_results() {
            stats.games.entry(outcome.rules).or_default().add(outcome.guesses, outcome.won, 1);
        }
        if let Some(Attempt { day, round, finished, updated_at }) = self.attempt.as_deref() {
            let board = round.board();
            stats.add_daily(*day, board.guesses(), (board.is_won(), *finished), *updated_at);
        }
        stats
    }

    /// It is saved at the end of the command, before it is shown.
    pub fn record(&self, visit: &Visit, owner: &Owner, outcome: Outcome) {
        let player = owner.enter(outcome, visit.now.unix_seconds);
        visit.unsaved.borrow_mut().results.extend(player.map(|player| (player, outcome)));
    }

    pub fn todays_attempt(&self, visit: &Visit) -> Result<Option<Attempt>, Refusal> {
        let remembered = self.attempt.as_deref().filter(|attempt| attempt.day == visit.today());
        match (remembered, visit.player()) {
            (None, Some(player)) => {
                Ok(visit.app.records()?.attempt(player, visit.today(), visit.app.language)?)
            }
            _ => Ok(remembered.cloned()),
        }
    }

    pub fn keep_attempt(&mut self, visit: &Visit, attempt: Attempt) {
        match (visit.player(), visit.app.records()) {
            (Some(player), Ok(records)) => {
                let saved = self.store_attempt(visit, records, player, &attempt);
                if attempt.finished {
                    self.report_save(visit, player, saved);
                }
            }
            (None, Ok(_)) if attempt.finished => say!(
                visit,
                "To keep a streak and be in /top, use /claim.",
                on_page = "To keep a streak and be on the leaderboard, claim a name."
            ),
            _ => {}
        }
        self.attempt = Some(Box::new(attempt));
    }

    fn store_attempt(
        &self,
        visit: &Visit,
        records: &Records,
        player: PlayerId,
        attempt: &Attempt,
    ) -> records::Result<()> {
        let (occasion, board) = (Occasion::Daily(player, attempt.day), attempt.round.board());
        let growth = match self.attempt.as_deref().filter(|it| it.day == attempt.day) {
            None => attempt.row().bytes(),
            Some(before) if before.round.board().guesses() == board.guesses() => 0,
            Some(_) => board.last_guess().map_or(0, |it| 1 + it.symbols().len()),
        };
        records.shares.result_bytes.spend(visit.payer(), growth)?;
        // The row is made under the batch's lock, so that a flood of long boards takes one core only.
        match attempt.finished {
            true => records.save(|batch| batch.await_attempt(occasion, attempt.row())).wait(),
            // A guess never waits for the disk.
            false => records.save(|batch| batch.add_attempt(occasion, attempt.row())),
        }
    }

    pub fn report_save(&self, visit: &Visit, player: PlayerId, saved: records::Result<()>) {
        let is_own = visit.player() == Some(player);
        if let Err(error) = if is_own { self.notice_removal(visit, saved) } else { saved } {
            visit.log_limit(error.limit());
            visit.say(error.explain_loss());
        }
    }

    fn notice_removal(&self, visit: &Visit, written: records::Result<()>) -> records::Result<()> {
        if written == Err(Error::NoSuchPlayer) {
            visit.visitor.scorebook.set_claim(None);
        }
        written
    }
}

fn show_key(visit: &Visit, news: Sentence, key: &Token) {
    let name = &visit.name();
    visit.show_key(|page| {
        page.say(news);
        page.tip(t!(page, "To come back, type this line. Write it down now: I show it only once."));
        page.tip(format!("\n    /login {name} {key}\n"));
        page.tip(t!(page, "This connection is not encrypted, so others could see your key."));
        page.tip(t!(page, "It guards only your scores."));
        page.json(|text| AccountMessage::Key { name, key: key.to_string(), text });
    });
}

// The client knows these four, to tell whether it is logged in.

pub fn logged_in(name: &str) -> Sentence {
    sentence!("Welcome back, {name}!", tip = "Try /daily, /stats or /top.", name)
}

pub fn logged_out(name: &str) -> Sentence {
    sentence!("You've logged out, and are now the guest {name}.", name)
}

pub fn lost_name(old: &str, new: &str) -> Sentence {
    sentence!(
        "{old} has come back on another connection, so here you are the guest {new}.",
        old,
        new
    )
}

pub fn erased() -> Sentence {
    sentence!("Your name and results are erased. You're a guest again.")
}

pub fn say_name(visit: &Visit) {
    say!(visit, "You are {name}. To change that, type /name and a new name.", name = visit.name());
}
