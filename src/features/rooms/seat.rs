//! One person's place in a room, and the screen of whoever is on it.

use super::RoomMessage;
use super::backlog::Backlog;
use crate::base::Token;
use crate::room::{Event, MemberId, Overview, RoundEnd, declined, on_own_again};
use crate::say::{Page, Prompt, Reader, Sentence, Tone};
use crate::store::PlayerId;
use crate::visit::{Connection, Owner, Timing, Update, Visitor};
use std::collections::{BTreeSet, HashMap};
use std::net::IpAddr;
use std::sync::Arc;

pub struct Seat {
    /// Who sat on it last.
    pub visitor: Arc<Visitor>,
    /// From where they did.
    pub ip: IpAddr,
    /// Their browser's latest that acted here, so that it acts once also across a crash.
    pub last_request: u64,
    /// `None` while they are cut off.
    pub occupant: Option<Occupant>,
    /// Of the running round, from the seat's first guess in it.
    pub owner: Option<Owner>,
    pub ticket: Token,
    /// The claimed name of a teacher who has since logged in elsewhere, and may come for it.
    pub former_claim: Option<PlayerId>,
    pub missed: Option<Arc<RoundEnd>>,
    /// It is a projector, and so is told only what everyone may see.
    pub is_projector: bool,
    pub quiet: bool,
    pub ignored: BTreeSet<MemberId>,
    pub backlog: Backlog,
}

pub struct Occupant {
    pub(super) connection: Arc<Connection>,
    /// What they were last asked for.
    prompt: Option<Prompt>,
    /// What a page was last sent.
    pub(super) drawn: Option<Overview>,
    /// Of the room, until they are told that it cannot be saved.
    pub(super) believes_it_is_kept: bool,
    /// It goes out in one piece, before the room's lock is let go.
    unsent: Vec<Update>,
}

impl Seat {
    pub fn new(visitor: Arc<Visitor>, ip: IpAddr) -> Self {
        let (occupant, owner, former_claim, missed, is_projector, quiet, ignored) =
            Default::default();
        let ticket = Token::ticket();
        Self {
            visitor,
            ip,
            last_request: 0,
            occupant,
            owner,
            ticket,
            former_claim,
            missed,
            is_projector,
            quiet,
            ignored,
            backlog: Backlog::default(),
        }
    }

    /// Whose login gets the seat back.
    pub fn claim(&self) -> Option<PlayerId> {
        self.visitor.player().or(self.former_claim)
    }

    pub fn occupy(&mut self, visitor: Arc<Visitor>, connection: Arc<Connection>, code: &str) {
        // A guest's results ended with their visit, so a guest who comes back starts them anew.
        let was_guest = self.owner.as_ref().is_some_and(|it| it.player().is_none());
        if was_guest && visitor.player().is_none() {
            self.owner = Some(visitor.owner());
        }
        visitor.state.lock().room = Some(code.into());

        self.occupant = Some(Occupant {
            connection,
            prompt: None,
            drawn: None,
            believes_it_is_kept: true,
            unsent: Vec::new(),
        });
        self.visitor = visitor;
    }

    /// A guest's results outlast their visit here.
    pub(super) fn bytes(&self) -> usize {
        let results = if self.occupant.is_none() { self.visitor.owner().bytes() } else { 0 };
        let owner = self.owner.as_ref().map_or(0, Owner::bytes);
        results + owner + 32 * self.ignored.len() + self.backlog.bytes()
    }

    pub fn say(&mut self, sentence: Sentence) {
        self.show(|page| page.say(sentence));
    }

    pub fn show(&mut self, write: impl FnOnce(&mut Page)) {
        if let Some(occupant) = &mut self.occupant {
            occupant.show(write);
        }
    }

    /// Answers how many bytes of news this adds to what they have to read.
    pub(super) fn send(&mut self, prompt: Prompt) -> usize {
        let Some(occupant) = &mut self.occupant else { return 0 };
        let prompt = (occupant.prompt.replace(prompt) != Some(prompt)).then_some(prompt);
        let updates = std::mem::take(&mut occupant.unsent);
        if updates.is_empty() && prompt.is_none() {
            0
        } else {
            occupant.connection.push(prompt, updates)
        }
    }

    /// Sends the player back to playing alone, where their session will find that it has no seat.
    pub fn vacate(&mut self) {
        if let Some(occupant) = &mut self.occupant {
            let last = occupant.connection.render(|page| page.json(|_| RoomMessage::Unseated));
            occupant.add(Timing::Unseated, last);
        }
        self.send(Prompt::PlayAgain);
        if self.occupant.take().is_some() {
            // Last, since their session then prompts for itself.
            self.visitor.state.lock().room = None;
        }
    }

    pub(super) fn wants(&self, event: &Event, reader: MemberId) -> bool {
        match event {
            _ if self.is_projector => {
                matches!(event, Event::Ended(_) | Event::Told(Tone::Parting, _))
            }
            Event::Knocked(_) => true,
            Event::Said { by: speaker, .. } if speaker.id != reader => {
                !self.quiet && !self.ignored.contains(&speaker.id)
            }
            _ => !self.quiet || !event.is_minor(),
        }
    }
}

impl Occupant {
    pub(super) fn show(&mut self, write: impl FnOnce(&mut Page)) {
        self.add(Timing::Reply, self.connection.render(write));
    }

    pub(super) fn add(&mut self, timing: Timing, lines: String) {
        if !lines.is_empty() || timing != Timing::Reply {
            self.unsent.push(Update(timing, lines));
        }
    }
}

/// One thing for many readers, which is rendered once for each language and kind of screen.
#[derive(Default)]
pub struct Rendered(HashMap<Reader, String>);

impl Rendered {
    pub fn get(&mut self, to: &Connection, write: impl FnOnce(&mut Page)) -> String {
        self.0.entry(to.reader()).or_insert_with_key(|reader| Page::render(*reader, write)).clone()
    }
}

// The client knows these two and `seat_moved`, to get a seat back by itself.

pub fn ticket_line(code: &str, ticket: &Token) -> Sentence {
    sentence!(
        "Keep this to yourself. If you get cut off, type: /rejoin {code}-{ticket}",
        code,
        ticket
    )
}

pub fn room_is_kept(code: &str, ticket: &Token, is_claimed: bool) -> Sentence {
    sentence!("The server has to stop, but your room is kept.").then(match is_claimed {
        true => sentence!("When it's back, log in and type: /rejoin {code}-{ticket}", code, ticket),
        false => sentence!("When it's back, type: /rejoin {code}-{ticket}", code, ticket),
    })
}

pub fn show_removal(page: &mut Page) {
    page.json(|_| RoomMessage::Removed);
    page.notice(Tone::Parting, on_own_again(sentence!("The host has removed you from the room.")));
}

pub fn show_admission(page: &mut Page, code: &str) {
    say!(
        page,
        "The host has let you in!",
        tip = "Type: {command}",
        command = format!("/join {code}")
    );
    page.json(|_| RoomMessage::Admitted { code });
}

pub fn show_refusal(page: &mut Page, code: &str) {
    page.say(*declined().why);
    page.json(|text| RoomMessage::Declined { code, text });
}
