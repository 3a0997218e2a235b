//! Setting words to spell, and practising them: a pupil's missed words, or a family's own list.

use super::Session;
use crate::base::token::Slip;
use crate::features::classes::{lists, slips};
use crate::features::lists::{GivenList, ListChange, SpellingSetting, show_list, what_was_skipped};
use crate::features::practice::kept_list::practice_of;
use crate::features::practice::misspelt;
use crate::game::SpellingTest;
use crate::say::{Done, Refusal};
use crate::words::Draft;

impl Session {
    /// As `set_puzzle`. Whoever has no class may be a parent, so their list is kept for practice too.
    pub(super) fn set_spellings(&mut self, line: &str) -> Done {
        let is_at_home = self.teaching.is_none() && self.seating.is_none();
        let has_no_words = line.is_empty() && self.solo.deck.list().is_none();
        if is_at_home && (has_no_words || !self.visit.services.has_puzzles()) {
            return self.practise(line);
        }
        let (test, line) = self.split_settings(line);
        let (heading, line) = self.split_heading(&line);
        let list = Draft { spelling_test: test, ..self.typed_list(line)? };
        if list.entries.is_empty() {
            self.visit.say(what_was_skipped(&list));
            return Err(no_words());
        }
        self.set_list_as_puzzle(list.clone(), self.solo.level, heading)?;
        if is_at_home {
            self.keep_spellings(list)?;
            say!(self.visit, "To practise these words here and now, type /practise.");
        }
        Ok(())
    }

    /// Takes clauses such as `capitals on,` out of a line. They change the settings of the list in use.
    fn split_settings(&self, line: &str) -> (Option<SpellingTest>, String) {
        let own = self.own_words().unwrap_or_default();
        let (mut test, mut rest) = (own.list().and_then(|it| it.spelling_test()), Vec::new());
        for clause in line.split(',') {
            match SpellingSetting::read(clause) {
                Some((setting, is_on)) => test = setting.apply(test, is_on),
                None => rest.push(clause),
            }
        }
        (Some(test.unwrap_or_default()), rest.join(",").trim().to_owned())
    }

    /// With no words it takes those of the last slip, or else the list in use, or else the kept one.
    pub(super) fn practise(&mut self, line: &str) -> Done {
        self.require_alone()?;
        let (test, words) = self.split_settings(line);
        if let Some(slip) = self.slip.clone().filter(|_| words.is_empty()) {
            return self.practise_as_pupil(&slip);
        }
        let list = match self.spellings.get(&self.visit)? {
            Some(kept) if words.is_empty() && self.solo.deck.list().is_none() => {
                let spelling_test = if line.is_empty() { kept.spelling_test } else { test };
                Draft { spelling_test, ..kept }
            }
            _ => Draft { spelling_test: test, ..self.typed_list(&words)? },
        };
        self.practise_list(list)
    }

    pub(super) fn practise_with_slip(&mut self, typed: &str) -> Done {
        self.require_alone()?;
        self.practise_as_pupil(&Slip::parse(typed).ok_or_else(slips::wrong_slip)?)
    }

    fn practise_as_pupil(&mut self, slip: &Slip) -> Done {
        let (_, pupil) = slips::holder(&self.visit, slip)?;
        let practice = misspelt::practice_for(&self.visit, &pupil)?;
        self.solo.practise(&self.visit, practice);
        Ok(())
    }

    /// With no words, it shows the kept list.
    pub(super) fn practise_given(&mut self, given: GivenList) -> Done {
        let servers = &self.visit.solver().dictionary;
        if given.words.is_none() {
            let kept = self.spellings.get(&self.visit)?.unwrap_or(Draft::new(servers.language));
            self.visit.show(|page| show_list(page, kept, servers.language));
            return Ok(());
        }
        self.require_alone()?;
        let spelling_test = Some(given.spelling.unwrap_or_default());
        self.practise_list(Draft { spelling_test, ..given.draft(&Default::default(), servers) })
    }

    fn practise_list(&mut self, list: Draft) -> Done {
        self.visit.say(what_was_skipped(&list));
        let practice = practice_of(&list).ok_or_else(no_words)?;
        self.keep_spellings(list)?;
        self.solo.practise(&self.visit, practice);
        Ok(())
    }

    /// They are what `/practise` means from now on.
    fn keep_spellings(&mut self, list: Draft) -> Done {
        self.spellings.keep(&self.visit, list)?;
        self.slip = None;
        Ok(())
    }

    pub(super) fn list_weak_words(&mut self) -> Done {
        let class = self.class()?;
        let list = lists::save_weak_words(&self.visit, &class)?;
        self.list(Some(ListChange::Load(list)))
    }
}

fn no_words() -> Refusal {
    refusal!(
        "Spelling needs some words.",
        tip = "Type them after it: /spell because friend to set homework, or /practise because friend to begin now."
    )
}
