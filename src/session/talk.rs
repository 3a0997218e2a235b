//! Plain words in a terminal, where a command was meant. What would end a round or the visit is
//! offered, and "yes" then does it.

use super::commands::{self, Topic, help};
use super::{Place, Session, Situation};
use crate::base::{Now, limits, text};
use crate::features::reverse::answers;
use crate::features::rooms::LiveRoom;
use crate::game::{Level, Rules};
use crate::guessing::secrets;
use crate::say::Prompt;
use crate::say::phrases::{self, LENGTH, STUCK, Wish};
use crate::visit::OwnRound;

/// As in "Mary-Jane Smith".
const NAME_WORDS: usize = 3;

/// What came of a line with no slash.
pub enum Talk {
    Answered,
    Offered(Box<Offer>),
    /// With the name that it may also be.
    ForThePrompt(Option<Box<Wish>>),
}

#[derive(Clone)]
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
        let may_be_wish = !is_expected && slashless(typed).is_none();
        let wish = may_be_wish.then(|| phrases::wish(language, typed)).flatten();
        if let Some(offer) =
            offer.filter(|it| it.prompt == prompt && !(it.is_unasked && is_expected))
        {
            let is_about_it =
                !is_expected && wish.as_ref().is_none_or(|it| it.line() == offer.line);
            let at_length =
                || phrases::begins_with_yes_or_no(language, typed).filter(|_| is_about_it);
            if let Some(is_wanted) = phrases::yes_or_no(language, typed).or_else(at_length) {
                match is_wanted {
                    true => self.take_as(&offer.line, now),
                    false => say!(self.visit, "All right, let's go on."),
                }
                return Talk::Answered;
            }
        }
        match (wish, self.name_for_puzzle(typed)) {
            (wish, Some(name))
                if !name.is_doubtful && wish.as_ref().is_none_or(|it| it.command == "name") =>
            {
                self.grant(name, typed, prompt, now)
            }
            (Some(wish), _) => self.grant(wish, typed, prompt, now),
            (None, name) => Talk::ForThePrompt(name.map(Box::new)),
        }
    }

    /// Whether a line is what the prompt asks for, and so no wish.
    fn is_expected(&self, typed: &str, prompt: Prompt) -> bool {
        let language = self.visit.language();
        match prompt {
            _ if typed.is_empty() => true,
            // "quit" is how a child may spell "quiet".
            Prompt::Look | Prompt::Spell => {
                self.in_round(|round| {
                    round.to_spell().is_some_and(|it| it.line_up(typed).is_near())
                }) == Some(true)
            }
            Prompt::Guess(rules) if rules.guess(typed).is_ok() => true,
            Prompt::Guess(_) if self.would_win(typed) == Some(true) => true,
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
    /// "Ella" is a name, "ella" and "Rose" may be guesses, and "rose" is one.
    fn name_for_puzzle(&self, typed: &str) -> Option<Wish> {
        self.solo.taking().filter(|it| it.is_asking_for_name())?;
        let round = self.solo.round().filter(|it| it.board().guesses() == 0)?;
        if round.to_spell().is_some_and(|it| !round.is_in_view() || it.line_up(typed).is_near()) {
            return None;
        }
        let language = self.visit.language();
        let bare = phrases::guess(language, typed.to_owned());
        let name = phrases::introduced(language, typed).unwrap_or(&bare);
        let words = Vec::from_iter(name.split([' ', '-', '\'']));
        let languages = [language, round.board().language];
        let is_word = |word: &&str| languages.iter().any(|it| it.has_word(&text::fold(word)));
        let is_capitalized = phrases::is_capitalized(name);
        let is_doubtful =
            !is_capitalized || words.iter().any(is_word) || round.would_win(name) == Some(true);
        let may_be_name =
            |it: &&str| text::is_word(it) && (phrases::is_capitalized(it) || !is_word(it));
        (words.len() <= NAME_WORDS && words.iter().all(may_be_name))
            .then(|| Wish { is_doubtful, ..Wish::of("name", name) })
    }

    fn grant(&mut self, mut wish: Wish, typed: &str, prompt: Prompt, now: Now) -> Talk {
        let at = self.situation();
        let is_guessing = prompt.is_in_round();
        wish.command = match wish.command {
            "start" | "new" if at.is_resting && !wish.is_doubtful => {
                return self.answer_with(commands::Command::Again, now);
            }
            "new" if prompt == Prompt::Start => "start",
            "start" if at.alone() && !at.is_resting => {
                self.help(Topic::Started);
                return Talk::Answered;
            }
            "leave" if at.alone() && !at.is_in_puzzle && !at.is_practising => "quit",
            LENGTH => {
                self.visit.say(match prompt {
                    Prompt::Guess(rules) => secrets::thinking_of(rules),
                    _ if is_guessing => sentence!("In spelling, I don't say how long the word is."),
                    _ => return Talk::ForThePrompt(None),
                });
                return Talk::Answered;
            }
            STUCK if is_guessing => {
                self.help(Topic::Stuck);
                let line = help::first_aid(&at).to_owned();
                return Talk::Offered(Box::new(Offer { line, prompt, is_unasked: false }));
            }
            STUCK => "help",
            command if at.alone() || help::is_of_use(command, &at) => command,
            // The refusal says who can help.
            command @ ("hint" | "clue" | "easy") if is_guessing => {
                self.obey(command, now);
                return Talk::Answered;
            }
            // In a room it was more likely meant for the others.
            _ => return Talk::ForThePrompt(None),
        };
        if ["easy", "clue"].contains(&wish.command) {
            wish.argument = self.member_named_in(typed).unwrap_or_default();
        }
        if self.needs_consent(&wish, &at) {
            return self.offer(&wish, prompt).map_or(Talk::Answered, Talk::Offered);
        }
        self.take_as(&wish.line(), now);
        Talk::Answered
    }

    fn member_named_in(&self, typed: &str) -> Option<String> {
        let mut words = typed.split([' ', ',', '.', '!', '?']).take(2 * limits::NAME_LETTERS);
        let find = |live: &LiveRoom, me| words.find(|it| live.room.view(me).find(it).is_some());
        Some(self.seating.as_ref()?.look(&self.visit, find)??.to_owned())
    }

    /// Between rounds "yes" answers the prompt, so there it only names the command.
    fn offer(&self, wish: &Wish, prompt: Prompt) -> Option<Box<Offer>> {
        let (line, takes_yes) = (wish.line(), !prompt.is_between_solo_rounds());
        self.visit.show(|page| {
            match takes_yes {
                true => say!(page, "Shall I do this? Type yes, or the command itself:"),
                false => say!(page, "For that, type this command:"),
            }
            help::name_command(page, wish.command, &line);
        });
        takes_yes.then(|| Box::new(Offer { line, prompt, is_unasked: false }))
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
            // Another name may be the next player's.
            "name" => self.solo.taking().is_some_and(|it| !it.is_asking_for_name()),
            "join" => has_begun,
            "easy" if at.place == Place::Solo => {
                has_begun
                    && (self.solo.is_on_daily_word()
                        || at.current_game.for_level(Level::Easy) != at.current_game)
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

    /// After the line has been taken as a guess.
    pub(super) fn offer_name(&self, name: &Wish, prompt: Prompt) -> Option<Box<Offer>> {
        self.offer(name, prompt).map(|offer| Box::new(Offer { is_unasked: true, ..*offer }))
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
        if let Some(offer) = offer.filter(|_| phrases::yes_or_no(language, typed) == Some(true)) {
            self.visit.say(phrases::tip_for(&offer.line));
            return Some(Box::new(offer.clone()));
        } else if matches!(prompt, Prompt::Guess(Rules::Word(_))) && !typed.contains(' ') {
            self.visit.say(phrases::slash_tip(language, typed));
        }
        (self.solo.has_had_offer && !had_offer_of_help).then(|| {
            let line = if self.solo.level == Level::Easy { "clue" } else { "easy" }.to_owned();
            Box::new(Offer { line, prompt, is_unasked: true })
        })
    }
}
