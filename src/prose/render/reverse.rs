//! What the computer says while it is the guesser.

use super::guessing::{briefly, describe, noun};
use crate::app::api::ReverseUpdate;
use crate::game::{Feedback, Rules};
use crate::prose::page::{Page, count, quoted, say};

pub fn update(page: &mut Page, update: &ReverseUpdate) {
    match update {
        ReverseUpdate::ThinkOf(None) => {
            page.line("My turn to guess! Think of a word, and don't tell me.")
        }
        ReverseUpdate::ThinkOf(Some(rules)) => {
            say!(page, "My turn to guess! Think of {}.", describe(*rules))
        }
        ReverseUpdate::Began(rules) => {
            page.tip(how_to_answer(*rules, true));
            page.tip("/undo takes an answer back, and /new makes you the guesser again.");
        }
        ReverseUpdate::Guessed(guess) => say!(page, "My guess is \"{guess}\"."),
        ReverseUpdate::Understood(_, Feedback::Heat(_)) => {}
        ReverseUpdate::Understood(rules, feedback) => {
            say!(page, "So that's {}.", briefly(*rules, *feedback))
        }
        ReverseUpdate::Won { guesses } => {
            say!(page, "Hooray! I got it in {}.", count(*guesses, "guess"))
        }
        ReverseUpdate::Stuck(rules) => {
            say!(page, "I'm stuck! No {} that I know fits all your answers.", noun(*rules));
            let undo = page.either("/undo", "undo");
            say!(page, "Tell me your secret {}, or {undo} your last answer.", noun(*rules));
        }
        ReverseUpdate::Miscounted(rules, miscounts) => {
            for (turn, due) in miscounts {
                say!(page, "For \"{}\" you said: {}", turn.guess, briefly(*rules, turn.feedback));
                say!(page, "  It should have been: {}", briefly(*rules, *due));
            }
            page.line("That's an easy thing to miscount. No harm done!");
        }
        ReverseUpdate::DidNotKnow(typed) => {
            say!(page, "You win! Your answers were right, and I didn't know {}.", quoted(typed))
        }
        ReverseUpdate::Undone(guess) => say!(page, "Taken back. My guess is \"{guess}\"."),
    }
}

pub fn how_to_answer(rules: Rules, is_first: bool) -> &'static str {
    match rules {
        Rules::Word(_) => "Answer like \"1 cow and 2 bulls\" or \"none\", or \"yes\" if I got it.",
        Rules::Digits(_) => {
            "Answer like \"1 right place, 2 wrong place\" or \"none\", or \"yes\" if I got it."
        }
        Rules::Number(_) if is_first => {
            "Answer \"yes\" or \"no\". After that, say if I'm warmer or colder."
        }
        Rules::Number(_) => "Answer \"warmer\", \"colder\" or \"same\", or \"yes\" if I got it.",
    }
}
