//! A room together with its people's screens. It decides when text is shown.
//!
//! A line-mode client hides what is half typed, so text that lands on it is confusing. Small news
//! therefore waits for the player's next Enter. It still goes out before any urgent text, which
//! interrupts anyway, so that everyone sees one order.

use super::announce;
use crate::base::limits;
use crate::base::token::Token;
use crate::game::{Outcome, Secret};
use crate::prose::ledger::{self, Ledger};
use crate::prose::page::{Page, say};
use crate::prose::{Link, Now, Services, wording};
use crate::room::{Event, MemberId, Notice, Presence, Room, Task};
use parking_lot::Mutex;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::{Arc, Weak};
use std::time::Instant;

pub const SECRET_PROMPT: &str = "Your secret? ";
const CONFIRM_PROMPT: &str = "Use it anyway? ";
const ROOM_PROMPT: &str = "Room> ";

pub struct Table {
    pub room: Room,
    pub code: String,
    pub public: bool,
    pub seats: BTreeMap<MemberId, Seat>,
    /// The thinker's word, while they are asked whether they mean it.
    pub unconfirmed: Option<(MemberId, Secret)>,
    /// Takes what is written for someone with no seat.
    nowhere: Page,
    this: Weak<Mutex<Table>>,
}

pub struct Seat {
    /// `None` while its owner is cut off.
    link: Option<Arc<dyn Link>>,
    visit: u64,
    pub ledger: Arc<Ledger>,
    /// A claimed name that came back by ticket as a guest. The running round is still theirs.
    pub owed: Option<Arc<Ledger>>,
    pub ticket: Token,
    pub quiet: bool,
    pub ignored: BTreeSet<MemberId>,
    /// The player's own thread is writing an answer, and will end it with the prompt.
    answering: bool,
    page: Page,
    /// News that is waiting. A rival's progress carries their id, and replaces their last.
    waiting: VecDeque<(Option<MemberId>, String)>,
    overflowed: usize,
}

impl Seat {
    /// For someone who is in the middle of the command that seats them.
    pub fn new(link: Arc<dyn Link>, visit: u64, ledger: Arc<Ledger>) -> Self {
        let (ignored, page, waiting) = Default::default();
        let (link, ticket) = (Some(link), Token::ticket());
        Self {
            link,
            visit,
            ledger,
            owed: None,
            ticket,
            quiet: false,
            ignored,
            answering: true,
            page,
            waiting,
            overflowed: 0,
        }
    }

    pub fn is_connected(&self) -> bool {
        self.link.is_some()
    }

    fn show_waiting(&mut self) {
        if let missed @ 1.. = std::mem::take(&mut self.overflowed) {
            say!(
                self.page,
                "({missed} earlier bits of news are left out. /who shows how things stand.)"
            );
        }
        std::mem::take(&mut self.waiting).into_iter().for_each(|(_, text)| self.page.push(&text));
    }

    fn keep_waiting(&mut self, about: Option<MemberId>, text: &str) {
        self.waiting.retain(|(other, _)| about.is_none() || *other != about);
        if self.waiting.len() == limits::WAITING_NEWS {
            self.waiting.pop_front();
            self.overflowed += 1;
        }
        self.waiting.push_back((about, text.to_owned()));
    }

    fn send(&mut self, prompt: &str) {
        match &self.link {
            _ if self.page.as_str().is_empty() => return,
            Some(link) if self.answering => link.reply(self.page.as_str()),
            Some(link) => link.post(&["\n", self.page.as_str(), prompt].concat()),
            None => {}
        }
        self.page.clear();
    }

    /// Sends the player back to playing alone, where their session will find that it has no seat.
    pub fn vacate(&mut self, why: &str) {
        self.page.push(why);
        self.send(wording::AGAIN_PROMPT);
        self.link = None;
    }
}

impl Table {
    pub fn new(room: Room, code: String, public: bool) -> Arc<Mutex<Self>> {
        Arc::new_cyclic(|this| {
            let (seats, nowhere) = Default::default();
            Mutex::new(Self {
                room,
                code,
                public,
                seats,
                unconfirmed: None,
                nowhere,
                this: this.clone(),
            })
        })
    }

    pub fn is_seated(&self, member: MemberId, visit: u64) -> bool {
        self.seats.get(&member).is_some_and(|seat| seat.visit == visit && seat.is_connected())
    }

    /// For text that is to be shown to a member at once.
    pub fn page(&mut self, member: MemberId) -> &mut Page {
        self.nowhere.clear();
        self.seats.get_mut(&member).map_or(&mut self.nowhere, |seat| &mut seat.page)
    }

    pub fn explain_situation(&mut self, member: MemberId) {
        if let Some(seat) = self.seats.get_mut(&member) {
            announce::situation(&mut seat.page, &self.room, member);
        }
    }

    pub fn begin_answer(&mut self, member: MemberId, now: Instant) {
        self.room.heard(member, now);
        if let Some(seat) = self.seats.get_mut(&member) {
            seat.answering = true;
            seat.show_waiting();
        }
    }

    pub fn finish_answer(&mut self, member: MemberId) {
        let prompt = prompt(&self.room, &self.unconfirmed, member);
        if let Some(seat) = self.seats.get_mut(&member) {
            seat.page.push(prompt);
            seat.answering = true;
            seat.send("");
            seat.answering = false;
        }
    }

    /// Shows a message to its speaker, and to everyone who has not switched it off.
    pub fn chat(&mut self, speaker: MemberId, text: &str) {
        for (id, seat) in self.seats.iter_mut().filter(|(_, seat)| seat.is_connected()) {
            if *id == speaker || !seat.quiet && !seat.ignored.contains(&speaker) {
                seat.show_waiting();
                seat.page.push(text);
            }
        }
    }

    /// Words the room's notices, and sends each screen its share in one piece.
    pub fn deliver(&mut self, services: &Services, now: Now) {
        for Notice { to, event } in self.room.take_notices() {
            match event {
                Event::Counted(member, outcome) => self.count(member, outcome, services, now),
                Event::Started => {
                    services.count_round();
                    self.seats.values_mut().for_each(|seat| seat.owed = None);
                }
                _ => {}
            }
            let mut for_all = Page::default();
            announce::to_all(&mut for_all, &self.room, &event, services);
            for id in to {
                let Some(seat) = self.seats.get_mut(&id) else { continue };
                match announce::small_news(&event, id) {
                    Some(_) if seat.quiet => {}
                    Some(about) => seat.keep_waiting(about, for_all.as_str()),
                    None => {
                        seat.show_waiting();
                        announce::to_one(&mut seat.page, for_all.as_str(), &self.room, &event, id);
                    }
                }
            }
        }

        let room = &self.room;
        self.unconfirmed.take_if(|(thinker, _)| room.task(*thinker) != Task::ChooseSecret);
        for (&id, seat) in &mut self.seats {
            if room.member(id).is_none_or(|member| member.presence != Presence::Here) {
                seat.vacate("");
                continue;
            }
            if seat.answering || matches!(room.task(id), Task::Wait | Task::Start) {
                seat.show_waiting();
            }
            seat.send(prompt(room, &self.unconfirmed, id));
        }
        self.seats.retain(|id, _| room.member(*id).is_some_and(|member| member.has_seat()));
    }

    /// The room does not wait for the disk. Only this player's screen does, so that a result that
    /// they have been shown is safe.
    fn count(&self, member: MemberId, outcome: Outcome, services: &Services, now: Now) {
        let Some(seat) = self.seats.get(&member) else { return };
        let (Some(player), Some(records)) = (
            seat.owed.as_ref().unwrap_or(&seat.ledger).enter(outcome, now.unix_seconds),
            &services.records,
        ) else {
            return;
        };
        let (link, visit, table) = (seat.link.clone(), seat.visit, self.this.clone());
        link.iter().for_each(|link| link.hold());
        records.save(player, outcome, now.unix_seconds, move |saved| {
            let Some(link) = link else { return };
            if saved.is_err()
                && !table.upgrade().is_some_and(|table| table.lock().apologise(member, visit))
            {
                link.post(&format!("\n{}\n", ledger::NOT_SAVED));
            }
            link.release();
        });
    }

    fn apologise(&mut self, member: MemberId, visit: u64) -> bool {
        let (seated, prompt) =
            (self.is_seated(member, visit), prompt(&self.room, &self.unconfirmed, member));
        if let Some(seat) = self.seats.get_mut(&member).filter(|_| seated) {
            seat.page.line(ledger::NOT_SAVED);
            seat.send(prompt);
        }
        seated
    }
}

fn prompt(room: &Room, unconfirmed: &Option<(MemberId, Secret)>, member: MemberId) -> &'static str {
    match room.task(member) {
        Task::Guess(rules) => wording::prompt(rules),
        Task::ChooseSecret if unconfirmed.is_some() => CONFIRM_PROMPT,
        Task::ChooseSecret => SECRET_PROMPT,
        Task::Start | Task::Wait => ROOM_PROMPT,
    }
}
