//! The teacher's say over who is in her class. An open lesson follows at once.

use super::owning::pupils;
use super::stored::Enrolled;
use super::{Class, ClassMessage};
use crate::base::language::Title;
use crate::base::{limits, name};
use crate::features::rooms::{By, LiveRoom, Lobby};
use crate::room::{Pupil, slip_withdrawn};
use crate::safety;
use crate::say::{Done, Line, Refusal, Sentence, quoted};
use crate::store::{Error, KEYED_ROW_BYTES};
use crate::visit::Visit;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const REASONS_GIVEN: usize = 40;

#[derive(Serialize, TS)]
pub struct NewSlip {
    name: String,
    slip: String,
}

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum PupilChange {
    Rename,
    Remove,
    Easy,
    Normal,
    Slip,
}

pub struct Roster<'a> {
    visit: &'a Visit,
    lobby: &'a Lobby,
    pub class: Class,
    all: Vec<Enrolled>,
}

impl<'a> Roster<'a> {
    pub fn of(visit: &'a Visit, lobby: &'a Lobby, class: Class) -> Result<Self, Refusal> {
        Ok(Self { all: visit.records()?.roster(class.id)?, visit, lobby, class })
    }

    pub fn show(&self) {
        self.visit.show(|page| {
            let language = page.language;
            page.line(t!(
                page,
                "{label}: {text}",
                label = self.class.title,
                text = pupils(self.all.len())
            ));
            page.folded_table(self.all.iter().map(|Enrolled { pupil, has_joined }| {
                let notes = [
                    (pupil.is_easy, t!(language, "easy")),
                    (!has_joined, t!(language, "slip unused")),
                ];
                let notes = Vec::from_iter(notes.into_iter().filter(|it| it.0).map(|it| it.1));
                [pupil.name.clone(), notes.join(", ")]
            }));
            page.tip(t!(page, "To add or change pupils, see /help pupils."));
        });
    }

    /// It takes those that it can, and says why not the others.
    pub fn add(&self, typed: &[Line]) -> Done {
        let (mut names, mut skipped, mut reasons) = (Vec::<String>::new(), Vec::new(), Vec::new());
        let is_heading = |line: &str| {
            Title::Roster.is_on(line)
                || line.split(' ').next().is_some_and(|it| Title::Roster.is_on(it))
        };
        let lines = Vec::from_iter(typed.iter().map(|it| it.trim()).filter(|it| !it.is_empty()));
        // "Pupil 1" and "Pupil 2" are names.
        let has_heading =
            matches!(&lines[..], [first, second, ..] if is_heading(first) && !is_heading(second));
        for typed in lines.into_iter().skip(has_heading.into()).take(2 * limits::CLASS_PUPILS) {
            let checked =
                self.check_name(typed, None).and_then(|name| match names.len() + self.all.len() {
                    limits::CLASS_PUPILS.. => Err(Error::ClassFull.into()),
                    _ if names.iter().any(|it| name::is_same(it, &name)) => Err(is_taken(&name)),
                    _ => Ok(name),
                });
            match checked {
                Ok(name) => names.push(name),
                Err(Refusal { why, .. }) => {
                    skipped.push(typed);
                    reasons.push(sentence!(
                        "I didn't add {name}. {why}",
                        name = quoted(typed),
                        why = *why
                    ));
                }
            }
        }
        let more = reasons.len().checked_sub(REASONS_GIVEN).filter(|n| *n > 0);
        let reasons =
            reasons.into_iter().take(REASONS_GIVEN).fold(Sentence::Nothing, Sentence::then);
        let reasons = reasons.then(more.map(|n| sentence!("And {n} more." | _, n = n)));
        if names.is_empty() {
            return Err(if skipped.is_empty() { refusal!("Type a name.") } else { reasons.into() });
        }
        let records = self.visit.records()?;
        records.shares.puzzle_bytes.spend(self.visit.payer(), KEYED_ROW_BYTES * names.len())?;
        self.give_slips(names, Some(skipped), reasons)?;
        let all = records.roster(self.class.id)?;
        self.in_lesson(|live| {
            for Enrolled { pupil, .. } in &all {
                if live.room.member_of(pupil.id).is_none() {
                    live.room.enrol(pupil, self.visit.now.instant);
                }
            }
        });
        Ok(())
    }

    /// It does not meet the filter, which some real names fail. Only her own class sees it.
    fn check_name(&self, typed: &str, renamed: Option<&Pupil>) -> Result<String, Refusal> {
        let name = safety::check_form_of_name(&from_register(typed))?;
        let mut others =
            self.all.iter().filter(|it| renamed.is_none_or(|own| own.id != it.pupil.id));
        if others.any(|it| name::is_same(&it.pupil.name, &name)) {
            Err(is_taken(&name))
        } else {
            Ok(name)
        }
    }

    pub fn find(&self, typed: &str) -> Result<&Pupil, Refusal> {
        let typed = &from_register(typed);
        self.all.iter().map(|it| &it.pupil).find(|it| name::is_same(&it.name, typed)).ok_or_else(
            || {
                refusal!(
                    "Nobody in the class is called {name}.",
                    tip = "/pupils lists them.",
                    name = quoted(typed)
                )
            },
        )
    }

    pub fn change(&self, typed: &str, change: PupilChange, new_name: Option<&str>) -> Done {
        let (visit, old) = (self.visit, self.find(typed)?);
        let name = &old.name;
        let (pupil, news) = match change {
            PupilChange::Slip => return self.replace_slips(&[old]),
            PupilChange::Remove => return self.erase(old),
            PupilChange::Rename => {
                let typed = new_name.ok_or_else(|| {
                    refusal!("That needs two names.", tip = "Like this: /pupils rename Mai as Mia")
                })?;
                let new = self.check_name(typed, Some(old))?;
                (
                    Pupil { name: new.clone(), ..*old },
                    sentence!("{old} is now called {new}.", old = name, new),
                )
            }
            PupilChange::Easy => (
                Pupil { is_easy: true, ..old.clone() },
                sentence!("{name} now has each letter marked, in lessons and homework.", name),
            ),
            PupilChange::Normal => (
                Pupil { is_easy: false, ..old.clone() },
                sentence!("{name} now plays at the level that you set for all.", name),
            ),
        };
        visit.records()?.change_pupil(&pupil)?;
        self.in_lesson(|live| _ = live.room.enrol(&pupil, visit.now.instant));
        visit.say(news);
        Ok(())
    }

    fn erase(&self, pupil: &Pupil) -> Done {
        // First, so that what the erasing overwrites includes the room as it was.
        self.in_lesson(|live| {
            if let Some(member) = live.room.member_of(pupil.id) {
                live.change_lock(member, slip_withdrawn(), self.visit.now.instant);
                live.room.erase_pupil(member, self.visit.now.instant);
                live.redraw_results();
                live.saved_at = None;
            }
        });
        self.visit.records()?.erase_pupil(pupil.id)?;
        say!(self.visit, "{name} and all their work are erased.", name = pupil.name);
        Ok(())
    }

    /// A slip is shown only once, so this is for a teacher who has lost them before handing them out.
    pub fn replace_unused_slips(&self) -> Done {
        match Vec::from_iter(self.all.iter().filter(|it| !it.has_joined).map(|it| &it.pupil)) {
            none if none.is_empty() => Err(refusal!("Every slip has been used.")),
            unused => self.replace_slips(&unused),
        }
    }

    /// Whoever is using an old one loses their place, since they may have found it on the floor.
    fn replace_slips(&self, pupils: &[&Pupil]) -> Done {
        let old = sentence!(
            "{n} old slip no longer works." | "{n} old slips no longer work.",
            n = pupils.len()
        );
        self.give_slips(pupils.iter().map(|it| it.name.clone()).collect(), None, old)?;
        for pupil in pupils {
            self.visit
                .services
                .registry
                .release_attempts(&self.visit.records()?.entrants_of(pupil.id)?);
        }
        self.in_lesson(|live| {
            for member in Vec::from_iter(pupils.iter().filter_map(|it| live.room.member_of(it.id)))
            {
                live.change_lock(member, slip_withdrawn(), self.visit.now.instant);
            }
        });
        Ok(())
    }

    fn give_slips(&self, names: Vec<String>, skipped: Option<Vec<&str>>, remark: Sentence) -> Done {
        let slips = self.visit.records()?.give_slips(self.class.id, &names)?;
        let slips = names
            .into_iter()
            .zip(slips)
            .map(|(name, slip)| NewSlip { name, slip: slip.to_string() });
        let slips = Vec::from_iter(slips);
        self.visit.show_key(|page| {
            if !page.is_for_browser() {
                page.table(slips.iter().map(|it| [it.name.clone(), format!("/join {}", it.slip)]));
            }
            page.tip(t!(
                page,
                "Each line is one child's slip for the year. Copy them now: I show them only once."
            ));
            page.say(remark);
            page.json(|text| ClassMessage::Slips { slips, skipped, text });
        });
        Ok(())
    }

    fn in_lesson(&self, change: impl FnOnce(&mut LiveRoom)) {
        if let Some(shared) = self.class.open_lesson(self.lobby) {
            shared.change(By::Player(&self.visit.usage), self.visit.now, change);
        }
    }
}

/// A name, less the numbers, dates and remarks that a register has around it. One that is too long
/// keeps only the initial of its last part.
fn from_register(line: &str) -> String {
    let line = line.split('(').next().unwrap_or(line).replace(['.', ')'], " ");
    let has_letter = |part: &&str| part.contains(char::is_alphabetic);
    let parts = line.split_whitespace().skip_while(|it| !has_letter(it));
    // "Sam 2" is a second Sam, and a date is where the name ends.
    let parts = Vec::from_iter(parts.take_while(|it| has_letter(it) || it.len() <= 2));
    let whole = name::tidy(&parts.join(" "));
    match parts[..] {
        [first, .., last] if whole.chars().count() > limits::NAME_LETTERS => {
            name::tidy(&format!("{first} {}", String::from_iter(last.chars().take(1))))
        }
        _ => whole,
    }
}

fn is_taken(name: &str) -> Refusal {
    refusal!("The class has someone called {name}. For a second one, add an initial.", name)
}
