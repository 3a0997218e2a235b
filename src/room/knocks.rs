//! Who has been turned away at a room's door, and what the host has answered.

use crate::base::{Allowance, VisitId, limits, name};
use crate::say::Sentence;
use std::collections::VecDeque;
use std::time::Instant;

impl Knocking {
    pub fn announce(self, name: &str) -> Sentence {
        let knock = match self {
            Self::Locked => sentence!("{name} is knocking.", name),
            Self::WithoutTicket => {
                return sentence!(
                    "{name} is knocking, and has no ticket.",
                    tip = "To give the seat back: /admit {name}",
                    name
                );
            }
            Self::AfterRemoval => {
                sentence!("{name} is knocking, as newcomers do after a removal.", name)
            }
            Self::WasRemoved(old) if old == name => {
                sentence!("{name} was removed, and asks to come back.", name)
            }
            Self::WasRemoved(old) => {
                sentence!("{name} is knocking, and may be {old}, who was removed.", name, old)
            }
        };
        knock.tip(sentence!("To let them in: /admit {name}", name))
    }
}

pub enum Knocking {
    Locked,
    /// For a cut-off seat that has their name.
    WithoutTicket,
    AfterRemoval,
    /// Under this name.
    WasRemoved(String),
}

#[derive(Default)]
pub struct Knocks {
    pub(super) all: VecDeque<Knock>,
    pub(super) told: Allowance,
}

pub struct Knock {
    pub name: String,
    /// `None` for someone who was let in before they knocked.
    pub visit: Option<VisitId>,
    pub is_admitted: bool,
    pub since: Instant,
}

impl Knocks {
    /// Answers whether the host should hear of it: once for each person, and not too often.
    pub fn knock(&mut self, name: &str, visit: Option<VisitId>, now: Instant) -> bool {
        let before = self.all.len();
        self.all.retain(|it| it.is_admitted || it.visit != visit && !it.is_called(name));
        let is_new = self.all.len() == before;
        self.add(Knock { name: name.to_owned(), visit, is_admitted: false, since: now });
        is_new && self.told.allows(limits::KNOCKS_TOLD, now)
    }

    /// The name as it was given, and the visit that knocked under it.
    pub fn knocker(&self, name: &str) -> Option<(String, Option<VisitId>)> {
        self.all.iter().rfind(|it| it.is_called(name)).map(|it| (it.name.clone(), it.visit))
    }

    /// Others can take the same name, so a knock is answered only for the visit that made it.
    pub fn admit(&mut self, name: &str, visit: Option<VisitId>, now: Instant) {
        self.remove(name);
        self.add(Knock { name: name.to_owned(), visit, is_admitted: true, since: now });
    }

    pub fn is_admitted(&self, name: &str, visit: Option<VisitId>) -> bool {
        let is_theirs =
            |it: &Knock| it.is_called(name) && (it.visit.is_none() || it.visit == visit);
        self.all.iter().any(|it| it.is_admitted && is_theirs(it))
    }

    pub fn remove(&mut self, name: &str) {
        self.all.retain(|it| !it.is_called(name));
    }

    pub fn knocking(&self) -> Vec<String> {
        self.all.iter().filter(|it| !it.is_admitted).map(|it| it.name.clone()).collect()
    }

    /// A name proves nothing, so a welcome under one does not last.
    pub fn forget_old(&mut self, now: Instant) {
        self.all.retain(|it| now < it.since + limits::SEAT_KEPT);
    }

    /// A crowd that knocks does not push out those who have been let in.
    fn add(&mut self, knock: Knock) {
        if self.all.len() == limits::KNOCKS_KEPT {
            self.all.remove(self.all.iter().position(|it| !it.is_admitted).unwrap_or(0));
        }
        self.all.push_back(knock);
    }
}

impl Knock {
    fn is_called(&self, name: &str) -> bool {
        name::is_same(&self.name, name)
    }
}
