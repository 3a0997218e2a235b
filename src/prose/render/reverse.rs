//! What the computer says while it is the guesser.

use super::guessing::briefly;
use super::secrets;
use crate::app::api::ReverseUpdate;
use crate::base::language::Language;
use crate::game::{Feedback, Rules};
use crate::prose::page::{Page, quoted, say, t};

pub fn update(page: &mut Page, update: &ReverseUpdate) {
    let language = page.language;
    match update {
        ReverseUpdate::ThinkOf(None) => {
            say!(page, "My turn to guess! Think of a word, and don't tell me.")
        }
        ReverseUpdate::ThinkOf(Some(rules)) => page.line(format!(
            "{} {}",
            t!(page, "My turn to guess!"),
            secrets::think_of(language, *rules)
        )),
        ReverseUpdate::Began(rules) => {
            page.tip(how_to_answer(language, *rules, true));
            page.tip(t!(page, "/undo takes an answer back, and /new makes you the guesser again."));
        }
        ReverseUpdate::Guessed(guess) => say!(page, "My guess is \"{guess}\".", guess),
        ReverseUpdate::Understood(_, Feedback::Heat(_)) => {}
        ReverseUpdate::Understood(rules, feedback) => {
            say!(page, "So that's {score}.", score = briefly(language, *rules, *feedback))
        }
        ReverseUpdate::Won { guesses } => {
            say!(
                page,
                "Hooray! I got it in {n} guess." | "Hooray! I got it in {n} guesses.",
                n = *guesses
            )
        }
        ReverseUpdate::Stuck(rules) => {
            let (stuck, typed, in_browser) = match rules {
                Rules::Word(_) => (
                    t!(page, "I'm stuck! No word that I know fits all your answers."),
                    t!(page, "Tell me your secret word, or /undo your last answer."),
                    t!(page, "Tell me your secret word, or undo your last answer."),
                ),
                Rules::Digits(_) => (
                    t!(page, "I'm stuck! No code that I know fits all your answers."),
                    t!(page, "Tell me your secret code, or /undo your last answer."),
                    t!(page, "Tell me your secret code, or undo your last answer."),
                ),
                Rules::Number(_) => (
                    t!(page, "I'm stuck! No number that I know fits all your answers."),
                    t!(page, "Tell me your secret number, or /undo your last answer."),
                    t!(page, "Tell me your secret number, or undo your last answer."),
                ),
            };
            page.line(stuck);
            page.line(page.either(typed, in_browser));
        }
        ReverseUpdate::Miscounted(rules, miscounts) => {
            for (turn, due) in miscounts {
                let [said, due] = [turn.feedback, *due].map(|it| briefly(language, *rules, it));
                say!(page, "For \"{guess}\" you said: {score}", guess = turn.guess, score = said);
                page.line(format!("  {}", t!(page, "It should have been: {score}", score = due)));
            }
            say!(page, "That's an easy thing to miscount. No harm done!");
        }
        ReverseUpdate::DidNotKnow(typed) => {
            say!(
                page,
                "You win! Your answers were right, and I didn't know {typed}.",
                typed = quoted(page.language, typed)
            )
        }
        ReverseUpdate::Undone(guess) => say!(page, "Taken back. My guess is \"{guess}\".", guess),
    }
}

pub fn how_to_answer(language: Language, rules: Rules, is_first: bool) -> &'static str {
    match rules {
        Rules::Word(_) => {
            t!(language, "Answer like \"1 cow and 2 bulls\" or \"none\", or \"yes\" if I got it.")
        }
        Rules::Digits(_) => {
            t!(
                language,
                "Answer like \"1 right place, 2 wrong place\" or \"none\", or \"yes\" if I got it."
            )
        }
        Rules::Number(_) if is_first => {
            t!(language, "Answer \"yes\" or \"no\". After that, say if I'm warmer or colder.")
        }
        Rules::Number(_) => {
            t!(language, "Answer \"warmer\", \"colder\" or \"same\", or \"yes\" if I got it.")
        }
    }
}
