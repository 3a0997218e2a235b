//! Setting a puzzle, and playing one.

use super::{answers, own_list};
use crate::app::api::{
    Answered, Entered, PuzzleRefusal, PuzzleStage, PuzzleStanding, PuzzleUpdate, Rival,
};
use crate::base::limits;
use crate::prose::page::{Page, count, quoted, say};
use std::cmp::Ordering;

const DAYS_KEPT: u64 = limits::PUZZLE_KEPT.as_secs() / (24 * 3600);

pub fn update(page: &mut Page, update: &PuzzleUpdate) {
    match update {
        PuzzleUpdate::Skipped(skipped) => own_list::say_skipped(page, skipped),
        PuzzleUpdate::Set { code, key, words, is_challenge, page: url } => {
            match is_challenge {
                true => page.with_tip(
                    "Your challenge is ready.",
                    format!("Your friend connects and types: /join {code}"),
                ),
                false => page.with_tip(
                    format!("Your puzzle has {}.", count(*words, "word")),
                    format!("Players connect and type: /join {code}"),
                ),
            }
            url.iter().for_each(|url| page.tip(format!("Or in a browser: {url}?join={code}")));
            // With the key it is over one line, and the command must stay in one piece.
            page.tip(format!(
                "Keep this to yourself. To see how they did, type:\n    /answers {code} {key}"
            ));
            say!(page, "It and its answers are deleted {DAYS_KEPT} days after it was last played.");
        }
        PuzzleUpdate::Entered(entered) => enter(page, entered),
        PuzzleUpdate::Ticket { code, ticket, .. } => page
            .tip(format!("Keep this to yourself. To go on later, type: /rejoin {code}-{ticket}")),
        PuzzleUpdate::KeepsName(name) => {
            say!(page, "This puzzle can't take that name, so in it you are still {name}.")
        }
        PuzzleUpdate::Standing(standing) => stand(page, standing),
        PuzzleUpdate::OutOfTries => page.line("That's all the guesses for this word."),
        PuzzleUpdate::Finished { words, rival } => {
            finish(page, words, rival.as_ref());
            if words.len() > 1 && !page.is_for_browser() {
                page.table(words.iter().map(|(word, answer)| [word.clone(), briefly(answer)]));
            }
        }
        PuzzleUpdate::SetAside(code) => page
            .with_tip("Your place in the puzzle is kept.", format!("To go on, type: /join {code}")),
        PuzzleUpdate::Answers(all) => answers::summary(page, all),
        PuzzleUpdate::Csv(all) => answers::csv(page, all),
        PuzzleUpdate::Closed(true) => page.line("The puzzle is closed. Its answers are kept."),
        PuzzleUpdate::Closed(false) => page.line("The puzzle is open again."),
        PuzzleUpdate::Removed(name) => {
            say!(page, "I've removed that attempt, so {name} can try again.")
        }
        PuzzleUpdate::Erased => page.line("The puzzle and its answers are erased."),
        PuzzleUpdate::Own(puzzles) => answers::own(page, puzzles),
    }
}

fn enter(
    page: &mut Page,
    Entered { name, is_name_invented, is_resumed, words, challenger }: &Entered,
) {
    match challenger {
        _ if *is_resumed => say!(page, "Here is your puzzle again, {name}."),
        Some(friend) => say!(page, "{friend} challenges you to find a word, {name}!"),
        None => say!(page, "Hello, {name}! This puzzle has {}.", count(*words, "word")),
    }
    if *is_name_invented {
        page.tip("So that whoever set it knows who you are, type /name and your name.");
    }
}

fn stand(page: &mut Page, &PuzzleStanding { stage, number, words, .. }: &PuzzleStanding) {
    match stage {
        PuzzleStage::Guessing if words == 1 => {}
        PuzzleStage::Guessing => say!(page, "Word {number} of {words}."),
        PuzzleStage::Between => page.tip(format!("Press Enter for word {number} of {words}.")),
        PuzzleStage::BeforePractice => {
            page.tip("Press Enter to practise a word that you missed. That changes no answer.")
        }
        PuzzleStage::Practice => page.line("This one is for practice."),
        PuzzleStage::Over => page.tip("Press Enter to play on your own."),
    }
}

fn finish(page: &mut Page, words: &[(String, Answered)], rival: Option<&Rival>) {
    let (Some(Rival { name, round, had_same_word }), [(_, own)]) = (rival, words) else {
        let found = words.iter().filter(|(_, it)| it.found).count();
        return say!(
            page,
            "That's the whole puzzle! You found {found} of {}.",
            count(words.len(), "word")
        );
    };
    let Some(theirs) = round else { return say!(page, "{name} chose that word for you.") };
    let whose = if *had_same_word { "" } else { ", with another word" };
    say!(page, "You: {}.\n{name}{whose}: {}.", briefly(own), briefly(theirs));
    let rank = |it: &Answered| it.found.then_some(std::cmp::Reverse(it.guesses + it.hints));
    match rank(own).cmp(&rank(theirs)) {
        Ordering::Greater => page.line("You win!"),
        Ordering::Equal => page.line("It's a draw!"),
        Ordering::Less => say!(page, "{name} wins this time."),
    }
}

/// "found in 3 guesses, with 1 hint".
pub fn briefly(answer: &Answered) -> String {
    let (guesses, hints) = (count(answer.guesses, "guess"), count(answer.hints, "hint"));
    match (answer.found, answer.hints) {
        (true, 0) => format!("found in {guesses}"),
        (true, _) => format!("found in {guesses}, with {hints}"),
        (false, _) => format!("missed, after {guesses}"),
    }
}

pub fn refusal(page: &mut Page, why: &PuzzleRefusal) {
    match why {
        PuzzleRefusal::TurnedOff => page.line("This server keeps no puzzles."),
        PuzzleRefusal::NoWords => page.with_tip(
            "A puzzle needs some words.",
            "Type them after it, like this: /puzzle cat dog",
        ),
        PuzzleRefusal::TooManyWords => {
            say!(page, "A puzzle has up to {} words. Please make several.", limits::PUZZLE_WORDS)
        }
        PuzzleRefusal::NothingToChallenge => page.with_tip(
            "A challenge needs a word, or a round of your own that you've just finished.",
            "Try: /challenge tiger",
        ),
        PuzzleRefusal::NotOneWord => page.line("Please choose one word for your challenge."),
        PuzzleRefusal::TooMany => {
            page.line("Your address has added too much to puzzles for now. Please try again later.")
        }
        PuzzleRefusal::Full => page.line("Sorry, that puzzle is full."),
        PuzzleRefusal::Closed => page.line("That puzzle has been closed."),
        PuzzleRefusal::Gone => page.line(
            "There is no such attempt at that puzzle now. If it was removed, you can join again.",
        ),
        PuzzleRefusal::NameEntered(name) => page.with_tip(
            format!("Someone called {name} has begun this puzzle already."),
            "If that was you, type your /rejoin line.",
        ),
        PuzzleRefusal::WrongKey => page.line("That code and key don't match. Please check both."),
        PuzzleRefusal::NobodyEntered(name) => {
            say!(page, "Nobody called {} has begun it.", quoted(name))
        }
        PuzzleRefusal::LevelIsFixed => page.line("A puzzle keeps the level that it was set at."),
    }
}
