//! Making a class, getting into it as its teacher, and ending it.

use super::slips::call_to_lesson;
use super::{Class, ClassMessage, Teaching, check_title};
use crate::base::{Now, Token, limits, token};
use crate::features::rooms::{By, Lobby, Newcomer, Seating};
use crate::game::Mode;
use crate::room::{lesson_is_over, only_for_the_class};
use crate::say::{Done, Refusal, Sentence, quoted_whole};
use crate::store::{Error, KEYED_ROW_BYTES, Records};
use crate::visit::Visit;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The operator's JSON has it too.
#[derive(Serialize, Deserialize, TS)]
pub struct OwnClass {
    pub code: String,
    pub title: String,
    pub pupils: usize,
    /// In Unix seconds.
    pub used: u64,
}

pub fn create(visit: &Visit, title: &str) -> Result<Teaching, Refusal> {
    let (records, payer) = (visit.records()?, visit.payer());
    if title.is_empty() {
        return Err(refusal!("A class needs a title.", tip = "Like this: /class new Year 4"));
    }
    let (title, key) = (check_title(visit, title)?, Token::key());
    records.shares.puzzles.spend(payer, 1)?;
    records.shares.puzzle_bytes.spend(payer, KEYED_ROW_BYTES)?;
    loop {
        let code = token::puzzle_code();
        match records.add_class(&code, &key, visit.player(), &title, visit.now.unix_seconds) {
            Err(Error::NameTaken) => continue,
            added => added?,
        }
        let days = limits::CLASS_KEPT.as_secs() / (24 * 3600);
        let made = sentence!("You are in your new class, {title}.", title = quoted_whole(&title))
            .then(sentence!("It is deleted {days} days after it was last used.", days));
        show_key(visit, made, (&code, &title), &key);
        visit.print(|page| say!(page, "Now add your pupils, like this: /pupils Mia, Leo, Ana"));
        return Ok(Teaching { code, key: Some(key.digest()) });
    }
}

fn show_key(visit: &Visit, news: Sentence, (code, title): (&str, &str), key: &Token) {
    visit.show_key(|page| {
        page.say(news);
        page.tip(t!(page, "To come back, type this line. Write it down now: I show it only once."));
        page.tip(format!("\n    /class {code} {key}\n"));
        page.json(|text| ClassMessage::ClassKey { code, key: key.to_string(), title, text });
    });
}

pub fn enter(
    visit: &Visit,
    lobby: &Lobby,
    code: &str,
    key: Option<&str>,
) -> Result<Teaching, Refusal> {
    let teaching =
        Teaching { code: token::code_in(code), key: key.map(|it| Token::parse(it).digest()) };
    let Some(class) = teaching.class(visit)? else {
        visit.pay_for_wrong_key();
        return Err(refusal!("That code and key don't match. Please check both."));
    };
    visit.records()?.note_use(class.id, visit.now.unix_seconds);
    visit.say(where_she_is(&class, lobby).only_in_terminal());
    Ok(teaching)
}

fn where_she_is(class: &Class, lobby: &Lobby) -> Sentence {
    let lesson =
        class.open_lesson(lobby).map(|_| sentence!("A lesson is open. /host takes you there."));
    sentence!(
        "You are in the class {title}, code {code}.",
        title = quoted_whole(&class.title),
        code = class.code
    )
    .then(lesson)
    .then(sentence!("Try /pupils, /host, /puzzle, /class report or /help class."))
}

/// The class that she is `inside`, and those of her claimed name.
pub fn list_own(visit: &Visit, lobby: &Lobby, inside: Option<&Class>) -> Done {
    let (records, now) = (visit.records()?, visit.now.unix_seconds);
    let own = visit.player().map(|it| records.classes(Some(it), limits::CLASSES_LISTED, now));
    let classes = own.transpose()?.unwrap_or_default();
    visit.show(|page| {
        let language = page.language;
        page.say(inside.map(|it| where_she_is(it, lobby)).unwrap_or_default());
        page.table(classes.iter().map(|it| {
            [format!("/class {}", it.code), it.title.clone(), pupils(it.pupils).text(language)]
        }));
        if inside.is_none() && classes.is_empty() {
            page.say(not_in_class());
        }
        page.json(|_| ClassMessage::Classes { classes });
    });
    Ok(())
}

pub fn pupils(n: usize) -> Sentence {
    sentence!("{n} pupil" | "{n} pupils", n = n)
}

pub fn not_in_class() -> Sentence {
    sentence!(
        "You're not in a class.",
        tip = "Make one with /class new and a title, or type your /class line."
    )
}

pub fn rename(visit: &Visit, class: &Class, title: &str) -> Done {
    let title = check_title(visit, title)?;
    visit.records()?.rename_class(class.id, &title)?;
    say!(visit, "The class is now called {title}.", title = quoted_whole(&title));
    Ok(())
}

/// Whoever had the old one loses the open lesson too.
pub fn replace_key(visit: &Visit, lobby: &Lobby, class: &Class) -> Result<Teaching, Refusal> {
    let key = Token::key();
    visit.records()?.replace_class_key(class.id, &key, visit.player())?;
    if let Some(shared) = class.open_lesson(lobby) {
        shared.change(By::Server, visit.now, |live| {
            if let Some(other) =
                live.room.teacher().filter(|id| !live.is_seated(*id, visit.visitor.id))
            {
                live.change_lock(other, shut_out(), visit.now.instant);
            }
        });
    }
    show_key(visit, sentence!("Your old key no longer works."), (&class.code, &class.title), &key);
    Ok(Teaching { code: class.code.clone(), key: Some(key.digest()) })
}

pub fn shut_out() -> Sentence {
    sentence!("The class has a new key, or has been erased, so you're no longer in it.")
}

/// She names it by its `code`, so that a slip of the hand erases nothing.
pub fn erase(visit: &Visit, lobby: &Lobby, class: &Class, code: &str) -> Done {
    if token::code_in(code) != class.code {
        let warning =
            sentence!("This erases the class, with its pupils and all their work, for good.");
        let line = format!("/class erase {}", class.code);
        return Err(warning.tip(sentence!("To do that, type: {line}", line)).into());
    }
    class.erase(visit.records()?, lobby, visit.now)?;
    say!(visit, "The class is erased.");
    Ok(())
}

impl Class {
    /// Its lesson goes first, so that what the erasing overwrites includes that room.
    pub fn erase(&self, records: &Records, lobby: &Lobby, now: Now) -> Result<bool, Error> {
        if let Some(shared) = self.open_lesson(lobby) {
            shared.change(By::Server, now, |live| live.room.close(lesson_is_over(), now.instant));
        }
        records.erase_class(&self.code)
    }
}

/// A class has one lesson at a time, so one that is open becomes hers.
pub fn host(
    teacher: Newcomer,
    class: &Class,
    mode: Option<Mode>,
    public: Option<bool>,
) -> Result<Seating, Refusal> {
    let (visit, records) = (teacher.visit, teacher.visit.records()?);
    if public == Some(true) {
        return Err(only_for_the_class());
    } else if let Some(shared) = class.open_lesson(teacher.lobby) {
        return teacher.take_teachers_seat(shared);
    }
    let roster = Vec::from_iter(records.roster(class.id)?.into_iter().map(|it| it.pupil));
    let seating = teacher.open_lesson(mode, class.id, &roster)?;
    records.note_use(class.id, visit.now.unix_seconds);
    if records.note_lesson(class.id, seating.shared.code()).is_err() {
        say!(
            visit,
            "I can't write my records, so slips won't find this lesson. Your pupils can knock."
        );
    }
    call_to_lesson(visit, &roster);
    Ok(seating)
}
