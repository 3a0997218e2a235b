//! What whoever sets a puzzle can do: make it, read its answers, and end it.

use super::answers::{self, show_answers};
use super::stored::{Entrant, Homework, ListedPuzzle, PuzzleRow};
use super::{Answered, Contents, OwnPuzzle, PuzzleMessage, Rival};
use crate::base::{Day, Token, limits, name, text, token};
use crate::features::lists::{about_spelling, its_language, what_was_skipped};
use crate::game::{Level, Round, Rules, SpellingTest};
use crate::say::{Done, LanguageCode, Line, Refusal, Sentence, quoted, quoted_whole};
use crate::store::{AttemptRow, ClassId, Error, KEYED_ROW_BYTES, Need};
use crate::visit::{Visit, invite_browsers, not_logged_in};
use crate::words::Draft;
use serde::Deserialize;
use ts_rs::TS;

pub enum SetFor {
    Anyone,
    Friend(Rival),
    Class(Homework),
}

pub fn set(visit: &Visit, list: Draft, level: Level, set_for: SetFor) -> Done {
    let (rival, homework) = match set_for {
        SetFor::Anyone => (None, None),
        SetFor::Friend(rival) => (Some(rival), None),
        SetFor::Class(homework) => (None, Some(homework)),
    };
    let (records, payer) = (visit.services.puzzles()?, visit.payer());
    let (words, is_challenge) = (list.entries.len(), rival.is_some());
    visit.say(what_was_skipped(&list));
    if list.language != visit.solver().dictionary.language && !is_challenge {
        visit.say(its_language(list.language).only_in_terminal());
    }
    if words == 0 {
        return Err(if is_challenge {
            refusal!("Please choose one word for your challenge.")
        } else {
            refusal!(
                "A puzzle needs some words.",
                tip = "Type them after it, like this: /puzzle cat dog"
            )
        });
    } else if words > limits::PUZZLE_WORDS {
        return Err(refusal!(
            "A puzzle has up to {most} words. Please make several.",
            most = limits::PUZZLE_WORDS
        )
        .by_limit("puzzle-words"));
    }
    let test = list.spelling_test.map(|it| SpellingTest { dictate: false, ..it });
    // Challenges are play, and must take nothing from a teacher.
    let (count, bytes, need) = match is_challenge {
        true => (&records.shares.challenges, &records.shares.result_bytes, Need::Solo),
        false => (&records.shares.puzzles, &records.shares.puzzle_bytes, Need::Ordinary),
    };
    count.check(payer).and(bytes.check(payer))?;
    let contents = Contents { list, level: level.at_most_normal(), rival };
    let contents = serde_json::to_string(&contents).expect("it has no maps");
    let key = Token::key();
    loop {
        let code = token::puzzle_code();
        let row = PuzzleRow {
            key: key.digest(),
            owner: visit.player().filter(|_| homework.is_none()),
            homework: homework.clone(),
            contents: contents.clone(),
            is_closed: false,
        };
        match records.add_puzzle(&code, row, need, visit.now.unix_seconds) {
            Err(Error::NameTaken) => continue,
            added => added?,
        }
        count.charge(payer, 1);
        bytes.charge(payer, KEYED_ROW_BYTES + contents.len());
        visit.say(test.map(about_spelling).unwrap_or_default().only_in_terminal());
        match &homework {
            // The class's key opens it, and can be replaced.
            Some(homework) => show_homework(visit, &code, homework, words),
            None => show_set(visit, &code, &key, (!is_challenge).then_some(words)),
        }
        return Ok(());
    }
}

pub fn list_own(visit: &Visit) -> Done {
    let records = visit.services.puzzles()?;
    let owner = visit.player().ok_or_else(not_logged_in)?;
    let own = |ListedPuzzle { code, words, players, closed, .. }| OwnPuzzle {
        code,
        words,
        players,
        closed,
    };
    let own =
        Vec::from_iter(records.puzzles(Some(owner), limits::PUZZLES_LISTED)?.into_iter().map(own));
    visit.show(|page| {
        answers::list_puzzles(page, &own);
        page.json(|_| PuzzleMessage::Puzzles { puzzles: &own });
    });
    Ok(())
}

#[derive(Deserialize, TS)]
#[ts(optional_fields = nullable)]
pub struct AnswersWanted {
    pub code: Line,
    /// The claimed name that set it needs none.
    pub key: Option<Line>,
    pub action: Option<Action>,
    pub name: Option<Line>,
    pub r#as: Option<Line>,
    pub due: Option<Line>,
}

/// Whoever is in a `class` needs no key for its homework.
pub fn manage(
    visit: &Visit,
    class: Option<ClassId>,
    AnswersWanted { code, key, action, name, r#as, due }: AnswersWanted,
) -> Done {
    let (code, name) = (&token::code_in(&code), name.as_deref().unwrap_or_default());
    let records = visit.services.puzzles()?;
    let is_hers = |it: &PuzzleRow| match &key {
        _ if let Some(homework) = &it.homework => class == Some(homework.class),
        Some(key) => Token::parse(key).digest() == it.key,
        None => it.owner.is_some() && it.owner == visit.player(),
    };
    let Some(puzzle) = records.puzzle(code, visit.now.unix_seconds)?.filter(is_hers) else {
        visit.pay_for_wrong_key();
        return Err(wrong_puzzle_key());
    };
    visit.say(match action {
        None | Some(Action::Csv | Action::Xlsx) => {
            return show_answers(visit, code, &puzzle, action);
        }
        Some(Action::Close) if records.close_puzzle(code, true)? => {
            sentence!("The puzzle is closed. Its answers are kept.")
        }
        Some(Action::Open) if records.close_puzzle(code, false)? => {
            sentence!("The puzzle is open again.")
        }
        Some(Action::Close | Action::Open) => return Err(wrong_puzzle_key()),
        Some(Action::Remove) if records.remove_entrant(code, name)? => {
            sentence!("I've removed that attempt, so {name} can try again.", name)
        }
        Some(Action::Remove) => return Err(has_not_begun(name)),
        Some(Action::Due) if puzzle.homework.is_some() => {
            let due = due_date(visit, Some(&due.unwrap_or_default()))?;
            records.change_due_date(code, due)?;
            sentence!("It is now due on {date}.", date = due.date())
        }
        Some(Action::Due) => return Err(refusal!("Only the homework of a class has a date.")),
        Some(Action::Join) if puzzle.homework.is_some() => {
            return Err(refusal!("In a class, each pupil is one person already."));
        }
        Some(Action::Join) => join_names(visit, code, name, r#as.as_deref())?,
        Some(Action::Erase) => records
            .erase_puzzle(code)
            .map(|_| sentence!("The puzzle and its answers are erased."))?,
    });
    Ok(())
}

fn join_names(
    visit: &Visit,
    code: &str,
    name: &str,
    earlier: Option<&str>,
) -> Result<Sentence, Refusal> {
    let earlier = earlier.filter(|it| !name::is_same(it, name)).ok_or_else(|| {
        refusal!(
            "That needs two names.",
            tip = "To give Zed's answers to Zoe, add: join Zed as Zoe"
        )
    })?;
    let entrants = visit.records()?.entrants(code)?;
    let find = |name: &str| {
        let is_it = |it: &&Entrant| name::is_same(&it.name, name) && !it.is_erased();
        entrants.iter().find(is_it).ok_or_else(|| has_not_begun(name))
    };
    let (first, second) = (find(earlier)?, find(name)?);
    visit.records()?.join_entrants(first, second.id)?;
    Ok(sentence!(
        "The answers of {new} are now with those of {old}.",
        new = second.name,
        old = first.name
    ))
}

fn has_not_begun(name: &str) -> Refusal {
    refusal!("Nobody called {name} has begun it.", name = quoted(name))
}

fn wrong_puzzle_key() -> Refusal {
    refusal!("That code and key don't match. Please check both.")
}

/// A week away, unless she has `typed` one. One that is long past has the wrong year.
pub fn due_date(visit: &Visit, typed: Option<&str>) -> Result<Day, Refusal> {
    let (Day(today), days) = (visit.today(), limits::HOMEWORK_DAYS);
    let is_near = |Day(it): &Day| {
        (today.saturating_sub(days)..=today + limits::FURTHEST_HOMEWORK_DAYS).contains(it)
    };
    typed.map_or(Some(Day(today + days)), |it| Day::parse(it).filter(is_near)).ok_or_else(|| {
        refusal!(
            "I need a date from last week to a year ahead, written like {date}.",
            date = Day(today + days).date()
        )
    })
}

fn show_homework(visit: &Visit, code: &str, Homework { title, due, .. }: &Homework, n: usize) {
    visit.show(|page| {
        let (title, date) = (quoted_whole(title), due.date());
        say!(
            page,
            "The homework {title} has {n} word, and is due on {date}."
                | "The homework {title} has {n} words, and is due on {date}.",
            n = n,
            title,
            date
        );
        say!(
            page,
            "Your pupils' slips lead to it.",
            tip = "To see how they did, type: /answers {code}",
            code
        );
        page.json(|text| PuzzleMessage::HomeworkSet { code, text });
    });
}

/// A challenge has no count of `words`.
fn show_set(visit: &Visit, code: &str, key: &Token, words: Option<usize>) {
    let ready = match words {
        None => sentence!(
            "Your challenge is ready.",
            tip = "Your friend connects and types: /join {code}",
            code
        ),
        Some(n) => sentence!("Your puzzle has {n} word." | "Your puzzle has {n} words.", n = n)
            .tip(sentence!("Players connect and type: /join {code}", code)),
    };
    visit.show_key(|page| {
        page.say(ready.then(invite_browsers(visit.services.link_to(code))));
        // With the key it is over one line, and the command must stay in one piece.
        page.tip(t!(page, "Keep this to yourself. To see how they did, type:"));
        page.tip(format!("    /answers {code} {key}"));
        let days = limits::PUZZLE_KEPT.as_secs() / (24 * 3600);
        say!(page, "It and its answers are deleted {days} days after it was last played.", days);
        page.json(|text| PuzzleMessage::PuzzleSet {
            code,
            key: key.to_string(),
            challenge: words.is_none(),
            text,
        });
    });
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields = nullable)]
pub struct NewPuzzle {
    pub words: Option<Vec<Line>>,
    pub notes: Option<Vec<Line>>,
    pub show_notes: Option<bool>,
    pub language: Option<LanguageCode>,
    pub spelling: Option<SpellingTest>,
    pub level: Option<Level>,
    // These two count only in a class.
    pub title: Option<Line>,
    pub due: Option<Line>,
}

/// With a word, or if that is empty, with the last round's.
pub fn challenge(visit: &Visit, typed: &str, last: Option<&Round>, level: Level) -> Done {
    visit.services.puzzles()?;

    let last = last.filter(|it| matches!(it.rules(), Rules::Word(_)) && !it.board().is_spelling);
    let servers = &visit.solver().dictionary;
    let language = last.map_or(servers.language, |it| it.board().language);
    let (word, level) = match last {
        _ if !typed.is_empty() => (typed.to_owned(), level),
        Some(round) => (round.secret().reveal_as_written(), round.board().level),
        None => {
            return Err(refusal!(
                "A challenge needs a word, or a round of your own that you've just finished.",
                tip = "Try: /challenge tiger"
            ));
        }
    };
    let list = Draft::new(language).with(&[word.as_str().into()], servers);
    let is_same = |it: &&Round| text::fold(&it.secret().reveal_as_written()) == text::fold(&word);
    let round = last
        .filter(is_same)
        .map(|it| Answered::briefly(&AttemptRow::of(it, true, 0), it.secret().reveal().symbols()));
    let rival = Rival { name: visit.name(), had_same_word: round.is_some(), round };
    set(visit, list, level, SetFor::Friend(rival))
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Csv,
    Xlsx,
    Close,
    Open,
    Remove,
    Join,
    Due,
    Erase,
}
