//! What the computer says while it is the guesser.

use super::guessing::briefly;
use crate::app::api::ReverseUpdate;
use crate::app::solo::reverse::how_to_answer;
use crate::game::{Feedback, Rules};
use crate::guessing::secrets;
use crate::say::page::Page;
use crate::say::sentence::quoted;

pub fn update(page: &mut Page, update: &ReverseUpdate) {
    let language = page.language;
    match update {
        ReverseUpdate::ThinkOf(None) => {
            say!(page, "My turn to guess! Think of a word, and don't tell me.")
        }
        ReverseUpdate::ThinkOf(Some(rules)) => page.line(format!(
            "{} {}",
            t!(page, "My turn to guess!"),
            secrets::think_of(*rules).text(language)
        )),
        ReverseUpdate::Began(rules) => {
            page.say(how_to_answer(*rules, true).only_in_terminal());
            page.tip(t!(page, "/undo takes an answer back, and /new makes you the guesser again."));
        }
        ReverseUpdate::Guessed(guess) => say!(page, "My guess is \"{guess}\".", guess),
        ReverseUpdate::Understood(_, Feedback::Heat(_)) => {}
        ReverseUpdate::Understood(rules, feedback) => {
            say!(page, "So that's {score}.", score = briefly(*rules, *feedback))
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
                    sentence!("I'm stuck! No word that I know fits all your answers."),
                    sentence!("Tell me your secret word, or /undo your last answer."),
                    sentence!("Tell me your secret word, or undo your last answer."),
                ),
                Rules::Digits(_) => (
                    sentence!("I'm stuck! No code that I know fits all your answers."),
                    sentence!("Tell me your secret code, or /undo your last answer."),
                    sentence!("Tell me your secret code, or undo your last answer."),
                ),
                Rules::Number(_) => (
                    sentence!("I'm stuck! No number that I know fits all your answers."),
                    sentence!("Tell me your secret number, or /undo your last answer."),
                    sentence!("Tell me your secret number, or undo your last answer."),
                ),
            };
            page.say(stuck);
            page.say(typed.or_on_page(in_browser));
        }
        ReverseUpdate::Miscounted(rules, miscounts) => {
            for (turn, due) in miscounts {
                let [said, due] =
                    [turn.feedback, *due].map(|it| briefly(*rules, it).text(language));
                say!(page, "For \"{guess}\" you said: {score}", guess = turn.guess, score = said);
                page.line(format!("  {}", t!(page, "It should have been: {score}", score = due)));
            }
            say!(page, "That's an easy thing to miscount. No harm done!");
        }
        ReverseUpdate::DidNotKnow(typed) => {
            say!(
                page,
                "You win! Your answers were right, and I didn't know {typed}.",
                typed = quoted(typed)
            )
        }
        ReverseUpdate::Undone(guess) => say!(page, "Taken back. My guess is \"{guess}\".", guess),
    }
}
