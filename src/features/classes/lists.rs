//! A class's own words: lists that are kept under a title, and the heading of its homework.

use super::{Class, check_title};
use crate::dictionary::Entry;
use crate::features::downloads;
use crate::features::puzzles::Homework;
use crate::features::puzzles::setting::due_date;
use crate::game::SpellingTest;
use crate::say::{Done, Refusal, quoted, quoted_whole};
use crate::store::{Error, KEYED_ROW_BYTES};
use crate::visit::Visit;
use crate::words::Draft;
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub struct SavedList {
    pub title: String,
    pub words: usize,
}

fn json_of(list: &Draft) -> String {
    serde_json::to_string(list).expect("it has no maps")
}

pub fn save(visit: &Visit, class: &Class, title: &str, list: &Draft) -> Done {
    let (records, title, json) = (visit.records()?, check_title(visit, title)?, json_of(list));
    if list.entries.is_empty() {
        return Err(refusal!(
            "You have no list.",
            tip = "Type your words after it, like this: /list cat dog"
        ));
    }
    let is_another = |old: Draft| {
        let kept =
            old.entries.iter().filter(|old| list.entries.iter().any(|it| it.word == old.word));
        2 * kept.count() < old.entries.len().min(list.entries.len())
    };
    // One that is only corrected or added to is replaced.
    if load(visit, class, &title).is_ok_and(is_another) {
        return Err(refusal!(
            "The class has other words under the title {title}. Choose another, or remove that list first.",
            title = quoted_whole(&title)
        ));
    }
    records.shares.puzzle_bytes.spend(visit.payer(), KEYED_ROW_BYTES + json.len())?;
    let saved = sentence!("The list is saved as {title}.", title = quoted_whole(&title));
    let saved = saved.tip(sentence!("To use it again: /list use {title}", title));
    records.save_list(class.id, SavedList { title, words: list.entries.len() }, json)?;
    visit.say(saved);
    Ok(())
}

/// A list has one language, so it takes that of the weakest word. Capitals count if they did for any.
pub fn save_weak_words(visit: &Visit, class: &Class) -> Result<Draft, Refusal> {
    let id = class.id;
    let weak = downloads::read(visit, move |records| records.weak_words(id))?;
    let weakest =
        weak.first().ok_or_else(|| refusal!("The class has no misspelt words left to learn."))?;
    let alike = weak.iter().filter(|it| it.language == weakest.language);
    let test = SpellingTest { capitals: alike.clone().any(|it| it.test.capitals), ..weakest.test };
    let entries = Vec::from_iter(
        alike.map(|it| Entry { word: (&it.word).into(), note: (&it.sentence).into() }),
    );
    let list = Draft { spelling_test: Some(test), ..Draft::new(weakest.language) }
        .with(&entries, &visit.solver().dictionary);
    let title = t!(visit.language(), "Weak words {date}", date = visit.today().date());
    // That of earlier today.
    visit.records()?.forget_list(id, &title)?;
    save(visit, class, &title, &list)?;
    Ok(list)
}

pub fn load(visit: &Visit, class: &Class, title: &str) -> Result<Draft, Refusal> {
    let json = visit.records()?.saved_list(class.id, title)?.ok_or_else(|| no_such_list(title))?;
    Ok(serde_json::from_str(&json).map_err(|_| Error::Unavailable)?)
}

pub fn forget(visit: &Visit, class: &Class, title: &str) -> Done {
    if !visit.records()?.forget_list(class.id, title)? {
        return Err(no_such_list(title));
    }
    say!(visit, "That list is no longer saved.");
    Ok(())
}

fn no_such_list(title: &str) -> Refusal {
    refusal!(
        "The class has no list called {title}.",
        tip = "/list shows them.",
        title = quoted(title)
    )
}

/// For a terminal, after the list in use.
pub fn show_saved(visit: &Visit, class: &Class) -> Done {
    let lists = visit.records()?.saved_lists(class.id)?;
    visit.print(|page| {
        let language = page.language;
        page.table(lists.iter().map(|it| {
            [
                format!("/list use {}", it.title),
                t!(language, "{n} word" | "{n} words", n = it.words),
            ]
        }));
        say!(page, "To keep a list with the class, type /list save and a title.");
    });
    Ok(())
}

/// What she has said of homework, beside its words.
#[derive(Default)]
pub struct Heading<'a> {
    pub title: Option<&'a str>,
    pub due: Option<&'a str>,
}

impl<'a> Heading<'a> {
    /// Takes `title Week 3,` and `due 2027-01-15,` off the start of a line.
    pub fn split(mut line: &'a str) -> (Self, &'a str) {
        let mut heading = Self::default();
        loop {
            let (clause, rest) = line.split_once(',').unwrap_or((line, ""));
            match clause.trim().split_once(' ') {
                Some((word, title)) if word.eq_ignore_ascii_case("title") => {
                    heading.title = Some(title)
                }
                Some((word, due)) if word.eq_ignore_ascii_case("due") => heading.due = Some(due),
                _ => return (heading, line.trim()),
            }
            line = rest;
        }
    }

    /// With no title it has that of its saved `list`, or else a plain one. Pupils see it, so it has none of the words.
    pub fn homework(self, visit: &Visit, class: &Class, list: &Draft) -> Result<Homework, Refusal> {
        let (records, due) = (visit.records()?, due_date(visit, self.due)?);
        let title = match self.title.filter(|it| !it.trim().is_empty()) {
            Some(typed) => check_title(visit, typed)?,
            None => records.title_of_list(class.id, &json_of(list))?.unwrap_or_else(|| {
                let language = visit.language();
                if list.spelling_test.is_some() {
                    t!(language, "Spelling")
                } else {
                    t!(language, "Homework")
                }
                .to_owned()
            }),
        };
        records.note_use(class.id, visit.now.unix_seconds);
        Ok(Homework { class: class.id, title, due })
    }
}
