//! Plain words in a terminal, where a command was meant. What would end a round or the visit is
//! offered, and "yes" then does it.

use super::commands::{self, Topic, help};
use super::{Place, Session, Situation};
use crate::base::{Now, text};
use crate::features::reverse::answers;
use crate::game::{Level, Rules};
use crate::say::Prompt;
use crate::say::phrases::{self, STUCK, Wish};
use crate::visit::OwnRound;

/// What came of a line with no slash.
pub enum Talk {
    Answered,
    Offered(Box<Offer>),
    ForThePrompt,
}

pub struct Offer {
    /// The command, less its slash.
    line: String,
    prompt: Prompt,
    /// It came unasked, so it may have gone to a program, for which "yes" is a guess.
    is_unasked: bool,
}

/// The command in a line that has all of one but its slash.
fn slashless(typed: &str) -> Option<&'static str> {
    let (first, _) = typed.split_once(' ')?;
    ["rejoin", "watch", "host", "name", "login", "say"]
        .into_iter()
        .find(|it| first.eq_ignore_ascii_case(it))
}

impl Session {
    /// Runs a command line that has lost its slash.
    #[inline(never)]
    pub(super) fn obey(&mut self, line: &str, now: Now) {
        let command = commands::parse(self.visit.language(), line, &self.situation());
        let outcome = command.and_then(|(command, remark)| {
            remark.into_iter().for_each(|it| self.visit.say(it));
            self.execute(command, None, now)
        });
        if let Err(refusal) = outcome {
            self.visit.say(*refusal.why);
        }
    }

    #[inline(never)]
    pub(super) fn talk(
        &mut self,
        typed: &str,
        prompt: Prompt,
        offer: Option<&Offer>,
        now: Now,
    ) -> Talk {
        let (language, is_expected) = (self.visit.language(), self.is_expected(typed, prompt));
        if let Some(offer) =
            offer.filter(|it| it.prompt == prompt && !(it.is_unasked && is_expected))
            && let Some(is_wanted) = phrases::yes_or_no(language, typed)
        {
            match is_wanted {
                true => self.take_as(&offer.line, now),
                false => say!(self.visit, "All right, let's go on."),
            }
            return Talk::Answered;
        }
        let may_be_wish = !is_expected && slashless(typed).is_none();
        let wish = may_be_wish.then(|| phrases::wish(language, typed)).flatten();
        match wish.or_else(|| self.name_for_puzzle(typed, is_expected)) {
            Some(wish) => self.grant(wish, prompt, now),
            None => Talk::ForThePrompt,
        }
    }

    /// Whether a line is what the prompt asks for, and so no wish.
    fn is_expected(&self, typed: &str, prompt: Prompt) -> bool {
        let language = self.visit.language();
        match prompt {
            _ if typed.is_empty() => true,
            Prompt::Guess(rules) if rules.guess(typed).is_ok() => true,
            // As in "is it easy?".
            Prompt::Guess(_) => {
                phrases::is_sentence(typed) && phrases::guess(language, typed.to_owned()) != typed
            }
            Prompt::PlayAgain | Prompt::NextWord | Prompt::ConfirmSecret => {
                phrases::yes_or_no(language, typed).is_some()
            }
            Prompt::Start | Prompt::Wait => false,
            Prompt::WordLength => phrases::length(language, typed).parse::<usize>().is_ok(),
            Prompt::Feedback { rules, .. } => answers::parse(language, typed, rules).is_some(),
            Prompt::ChooseSecret | Prompt::TrueSecret | Prompt::Gone => {
                !phrases::is_sentence(typed)
            }
        }
    }

    /// A puzzle asks a player who has not chosen a name who they are, before their first guess.
    fn name_for_puzzle(&self, typed: &str, fits: bool) -> Option<Wish> {
        let round = self.solo.round().filter(|it| it.board().guesses() == 0)?;
        self.solo.taking().filter(|it| it.is_asking_for_name())?;
        let name = typed.trim_end_matches(['.', '!']);
        let words = Vec::from_iter(name.split([' ', '-', '\'']));
        let is_capitalized = words.iter().all(|it| it.starts_with(char::is_uppercase))
            && phrases::is_capitalized(name);
        let is_secret = round.secret().reveal().symbols() == text::fold(name);
        // In lower case it may as well be a guess of the wrong length.
        let is_name = is_capitalized && !is_secret || !fits && words.len() == 1;
        (is_name && words.iter().all(|it| text::is_word(it)))
            .then(|| Wish { is_doubtful: !is_capitalized, ..Wish::of("name", name) })
    }

    fn grant(&mut self, mut wish: Wish, prompt: Prompt, now: Now) -> Talk {
        let at = self.situation();
        let is_resting = at.is_resting;
        wish.command = match wish.command {
            "start" | "new" if is_resting && !wish.is_doubtful => {
                return self.answer_with(commands::Command::Again, now);
            }
            "new" if prompt == Prompt::Start => "start",
            "start" if at.alone() && !is_resting => {
                self.help(Topic::Started);
                return Talk::Answered;
            }
            "leave" if at.alone() && !at.is_in_puzzle => "quit",
            STUCK if matches!(prompt, Prompt::Guess(_)) => {
                self.help(Topic::Stuck);
                let line = help::first_aid(&at).to_owned();
                return Talk::Offered(Box::new(Offer { line, prompt, is_unasked: false }));
            }
            STUCK => "help",
            // In a room it was more likely meant for the others.
            command if !at.alone() && !help::is_of_use(command, &at) => return Talk::ForThePrompt,
            command => command,
        };
        let line = wish.line();
        if !self.needs_consent(&wish, &at) {
            self.take_as(&line, now);
            return Talk::Answered;
        }
        self.visit.show(|page| {
            match is_resting {
                // "Yes" would answer the prompt.
                true => say!(page, "For that, type this command:"),
                false => say!(page, "Shall I do this? Type yes, or the command itself:"),
            }
            help::name_command(page, wish.command, &line);
        });
        match is_resting {
            true => Talk::Answered,
            false => Talk::Offered(Box::new(Offer { line, prompt, is_unasked: false })),
        }
    }

    fn needs_consent(&self, wish: &Wish, at: &Situation) -> bool {
        let has_begun = self.solo.progress() == OwnRound::Begun;
        match wish.command {
            "help" | "rules" | "history" | "letters" | "stats" | "top" | "who" | "language"
            | "terminal" => false,
            _ if wish.is_doubtful => true,
            "quit" | "leave" => true,
            "clue" => at.thinking(),
            "hint" | "start" | "claim" => false,
            // Another name is the next player's.
            "name" => self.solo.taking().is_some_and(|it| !it.place.is_name_invented),
            "join" => has_begun,
            "easy" if at.place == Place::Solo => {
                has_begun && at.current_game.for_level(Level::Easy) != at.current_game
            }
            "hard" if !at.has_hard_level => false,
            _ => !at.is_resting,
        }
    }

    fn take_as(&mut self, command: &str, now: Now) {
        say!(self.visit, "I take that as: /{command}", command);
        self.obey(command, now);
    }

    fn answer_with(&mut self, command: commands::Command, now: Now) -> Talk {
        if let Err(refusal) = self.execute(command, None, now) {
            self.visit.say(*refusal.why);
        }
        Talk::Answered
    }

    /// For a line that was neither a wish nor what `prompt` asks for.
    #[inline(never)]
    pub(super) fn after_refusal(&self, typed: &str, prompt: Prompt) {
        if let Some(meant) = slashless(typed) {
            self.visit.say(phrases::tip_for(meant));
        } else if phrases::is_sentence(typed)
            && !self.is_expected(typed, prompt)
            && !matches!(prompt, Prompt::ChooseSecret | Prompt::ConfirmSecret)
        {
            self.help(Topic::Lost);
        }
    }

    /// A wrong guess may have been meant as a command, or have brought an offer of help.
    #[inline(never)]
    pub(super) fn after_miss(
        &self,
        typed: &str,
        prompt: Prompt,
        offer: Option<&Offer>,
        had_offer_of_help: bool,
    ) -> Option<Box<Offer>> {
        let language = self.visit.language();
        self.visit.say(match offer {
            Some(it) if phrases::yes_or_no(language, typed) == Some(true) => {
                phrases::tip_for(&it.line)
            }
            _ if matches!(prompt, Prompt::Guess(Rules::Word(_))) && !typed.contains(' ') => {
                phrases::slash_tip(language, typed)
            }
            _ => Default::default(),
        });
        (self.solo.has_had_offer && !had_offer_of_help).then(|| {
            let line = if self.solo.level == Level::Easy { "clue" } else { "easy" }.to_owned();
            Box::new(Offer { line, prompt, is_unasked: true })
        })
    }
}
