//! Who has been turned away at a room's door, and what the host has answered.

use super::MemberId;
use crate::base::{Allowance, VisitId, limits, name};
use crate::say::Sentence;
use serde::Serialize;
use std::collections::VecDeque;
use std::time::Instant;
use ts_rs::TS;

#[derive(Clone, Copy, PartialEq)]
pub enum Knocking {
    Locked,
    /// For a cut-off seat that has their name.
    WithoutTicket,
    AfterRemoval,
    WasRemoved,
    WithoutSlip,
}

/// Someone who waits for an answer, as the host sees them.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Knocker {
    pub name: String,
    /// The member whose device or name they have.
    pub may_be: Option<String>,
}

impl Knocker {
    pub fn announce(&self, why: Knocking) -> Sentence {
        let name = &self.name;
        let Some(old) = self.may_be.as_ref().filter(|it| !name::is_same(it, name)) else {
            let knock = match why {
                Knocking::Locked => sentence!("{name} is knocking.", name),
                Knocking::WithoutTicket => {
                    return sentence!(
                        "{name} is knocking, and has no ticket.",
                        tip = "To give the seat back: /admit {name}",
                        name
                    );
                }
                Knocking::WithoutSlip if self.may_be.is_none() => {
                    return sentence!(
                        "{name} is knocking, and has no slip.",
                        tip = "To say which pupil it is: /admit {name} as NAME",
                        name
                    );
                }
                Knocking::WithoutSlip => sentence!("{name} is knocking, and has no slip.", name),
                Knocking::AfterRemoval => {
                    sentence!("{name} is knocking, as newcomers do after a removal.", name)
                }
                Knocking::WasRemoved => {
                    sentence!("{name} was removed, and asks to come back.", name)
                }
            };
            return knock.tip(sentence!("To let them in: /admit {name}", name));
        };
        let knock = match why {
            Knocking::WasRemoved => {
                sentence!("{name} is knocking, and may be {old}, who was removed.", name, old)
            }
            _ => sentence!("{name} is knocking, and may be {old}.", name, old),
        };
        knock.tip(sentence!("If so: /admit {name} as {old}", name, old))
    }
}

/// In the order in which they first knocked.
#[derive(Default)]
pub struct Knocks {
    pub(super) all: VecDeque<Knock>,
    pub(super) told: Allowance,
}

pub struct Knock {
    pub who: Knocker,
    /// `None` for someone who was let in before they knocked.
    pub visit: Option<VisitId>,
    pub reply: Reply,
    pub since: Instant,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reply {
    Awaited,
    /// Under the name that knocked.
    Admitted,
    AdmittedAs(MemberId),
    Declined,
}

impl Knocks {
    /// Answers whether the host should hear of it: once for each person, and not too often.
    pub fn knock(&mut self, who: Knocker, visit: Option<VisitId>, now: Instant) -> bool {
        let is_same =
            |it: &Knock| it.is_awaited() && (it.visit == visit || it.is_called(&who.name));
        let place = self.all.iter().position(is_same);
        self.all.retain(|it| !is_same(it));
        let knock = Knock { who, visit, reply: Reply::Awaited, since: now };
        match place {
            Some(at) => self.all.insert(at, knock),
            None => self.add(knock),
        }
        place.is_none() && self.told.allows(limits::KNOCKS_TOLD, now)
    }

    /// The latest under this name.
    pub fn find(&self, name: &str) -> Option<&Knock> {
        self.all.iter().filter(|it| it.is_called(name)).max_by_key(|it| it.is_awaited())
    }

    /// Others can take the same name, so a knock is answered only for the visit that made it.
    pub fn answer(&mut self, name: &str, visit: Option<VisitId>, reply: Reply, now: Instant) {
        self.remove(name, visit);
        let who = Knocker { name: name.to_owned(), may_be: None };
        self.add(Knock { who, visit, reply, since: now });
    }

    pub fn is_admitted(&self, name: &str, visit: Option<VisitId>) -> bool {
        let is_theirs =
            |it: &Knock| it.is_called(name) && (it.visit.is_none() || it.visit == visit);
        self.all.iter().any(|it| it.reply == Reply::Admitted && is_theirs(it))
    }

    pub fn reply_to(&self, visit: Option<VisitId>) -> Option<Reply> {
        self.all.iter().rfind(|it| visit.is_some() && it.visit == visit).map(|it| it.reply)
    }

    /// A refusal outlasts another's knock under the same name.
    pub fn remove(&mut self, name: &str, visit: Option<VisitId>) {
        let is_own = |it: &Knock| visit.is_some() && it.visit == visit;
        self.all.retain(|it| !is_own(it) && (it.reply == Reply::Declined || !it.is_called(name)));
    }

    /// Answers whether there was such a knock.
    pub fn withdraw(&mut self, visit: VisitId) -> bool {
        let before = self.all.len();
        self.all.retain(|it| !(it.is_awaited() && it.visit == Some(visit)));
        self.all.len() < before
    }

    pub fn knocking(&self) -> Vec<Knocker> {
        self.all.iter().filter(|it| it.is_awaited()).map(|it| it.who.clone()).collect()
    }

    /// A name proves nothing, so a welcome under one does not last.
    pub fn forget_old(&mut self, now: Instant) {
        self.all.retain(|it| now < it.since + limits::SEAT_KEPT);
    }

    /// A crowd that knocks does not push out those who have been answered.
    fn add(&mut self, knock: Knock) {
        if self.all.len() == limits::KNOCKS_KEPT {
            self.all.remove(self.all.iter().position(Knock::is_awaited).unwrap_or(0));
        }
        self.all.push_back(knock);
    }
}

impl Knock {
    fn is_called(&self, name: &str) -> bool {
        name::is_same(&self.who.name, name)
    }

    pub fn is_awaited(&self) -> bool {
        self.reply == Reply::Awaited
    }
}
