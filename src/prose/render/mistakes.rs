//! Why a line was not understood.

use super::refusals::refusal;
use super::{help, reverse};
use crate::base::limits;
use crate::prose::amounts;
use crate::prose::page::{Page, quoted, say, t};
use crate::prose::parse::mistake::Mistake;

pub fn mistake(page: &mut Page, mistake: &Mistake) {
    let sentence = match mistake {
        Mistake::Refused(refused) => return refusal(page, refused),
        Mistake::UnknownCommand { typed, nearest } => &t!(
            page,
            "I don't know {typed}. Did you mean /{nearest}?",
            typed = quoted(page.language, typed),
            nearest
        ),
        Mistake::YesOrNo => t!(page, "Please type yes or no."),
        Mistake::NotFeedback { typed, rules, is_first } => {
            help::slash_tip(page, typed);
            say!(page, "I didn't understand {typed}.", typed = quoted(page.language, typed));
            reverse::how_to_answer(page.language, *rules, *is_first)
        }
        Mistake::NotALength(typed, known) => &t!(
            page,
            "{typed} isn't a length. My words have {lengths} letters.",
            lengths = amounts::lengths(page.language, known),
            typed = quoted(page.language, typed)
        ),
        Mistake::NotACodeSize(typed) => &t!(
            page,
            "I don't understand {typed}. Try /digits 4 6 or /digits unique.",
            typed = quoted(page.language, typed)
        ),
        Mistake::CodeSizeOutOfRange => page.either(
            t!(page, "A code can have 1 to 10 digits and 2 to 10 colors, like /digits 4 6."),
            t!(page, "A code can have 1 to 10 digits and 2 to 10 colors."),
        ),
        Mistake::TooFewColors => {
            t!(page, "With no repeats, a code needs at least as many colors as digits.")
        }
        Mistake::NotATop => page.either(
            t!(page, "The highest number can be from 10 to 9999, like /warmer 100."),
            t!(page, "The highest number can be from 10 to 9999."),
        ),
        Mistake::UnknownLeaderboard(typed) => &t!(
            page,
            "I have no list for {typed}. Try /top words 4, /top digits or /top warmer.",
            typed = quoted(page.language, typed)
        ),
        Mistake::UnknownRoomOption(typed) => &t!(
            page,
            "I don't know {typed}. Try /host, /host race or /host team public.",
            typed = quoted(page.language, typed)
        ),
        Mistake::NotATimeLimit => page.either(
            t!(page, "Try /time 90 seconds, /time 5 minutes or /time off. An hour is the most."),
            t!(page, "An hour is the most."),
        ),
        Mistake::NotAMatchLength => {
            let most = limits::MATCH_ROUNDS.end();
            &page.either(
                t!(
                    page,
                    "Try /match 5, /match 5 new or /match off. A match has up to {most} rounds.",
                    most
                ),
                t!(page, "A match has up to {most} rounds.", most),
            )
        }
        Mistake::UnknownTopic(typed) => &t!(
            page,
            "I have no help on {typed}. Try /help rooms, /help teacher or /help hint.",
            typed = quoted(page.language, typed)
        ),
        Mistake::OnOrOff { command, typed } => &t!(
            page,
            "I don't know {typed}. Try /{command} on or /{command} off.",
            typed = quoted(page.language, typed),
            command
        ),
        Mistake::UnknownSkill => t!(page, "Try /bot easy or /bot hard."),
        Mistake::AnswersIncomplete => {
            t!(page, "Type /answers, then the puzzle's code, then its key.")
        }
        Mistake::LoginIncomplete => t!(page, "Type /login, then your name, then your key."),
    };
    page.line(sentence);
}
