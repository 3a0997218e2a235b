//! One person's place in a room, and the screen of whoever is on it.

use super::drawing::{Drawn, Moment};
use crate::app::api::{Prompt, RoomUpdate, Subscriber, Update};
use crate::app::presence::{Owner, Visitor};
use crate::base::token::Token;
use crate::records::PlayerId;
use crate::room::{Event, MemberId, RoundEnd, Viewer};
use std::collections::BTreeSet;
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
}

pub struct Occupant {
    pub(super) subscriber: Arc<dyn Subscriber>,
    /// What they were last asked for.
    prompt: Option<Prompt>,
    /// `None` for a terminal.
    pub(super) drawn: Option<Drawn>,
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
        }
    }

    /// Whose login gets the seat back.
    pub fn claim(&self) -> Option<PlayerId> {
        self.visitor.scorebook.player().or(self.former_claim)
    }

    pub fn occupy(&mut self, visitor: Arc<Visitor>, subscriber: Arc<dyn Subscriber>, code: &str) {
        // A guest's results ended with their visit, so a guest who comes back starts them anew.
        let was_guest = self.owner.as_ref().is_some_and(|it| it.player().is_none());
        if was_guest && visitor.scorebook.player().is_none() {
            self.owner = Some(visitor.scorebook.owner());
        }
        visitor.state.lock().room = Some(code.to_owned());
        let drawn = subscriber.draws().then(Drawn::default);
        self.occupant = Some(Occupant {
            subscriber,
            prompt: None,
            drawn,
            believes_it_is_kept: true,
            unsent: Vec::new(),
        });
        self.visitor = visitor;
    }

    /// A guest's results outlast their visit here.
    pub(super) fn bytes(&self) -> usize {
        let results =
            if self.occupant.is_none() { self.visitor.scorebook.owner().bytes() } else { 0 };
        results + self.owner.as_ref().map_or(0, Owner::bytes) + 32 * self.ignored.len()
    }

    pub fn tell(&mut self, update: impl Into<Update>) {
        if let Some(occupant) = &mut self.occupant {
            occupant.unsent.push(update.into());
        }
    }

    pub(super) fn draw(&mut self, moment: &Moment, own: MemberId) {
        if let Some(Occupant { drawn: Some(drawn), unsent, .. }) = &mut self.occupant {
            let viewer = if self.is_projector { Viewer::Spectator } else { Viewer::Member(own) };
            drawn.catch_up(moment, viewer, |scene| unsent.push(scene.into()));
        }
    }

    /// The prompt comes first, since it can change how the rest is shown. Answers as `push` does.
    pub(super) fn send(&mut self, prompt: Prompt) -> usize {
        let Some(occupant) = &mut self.occupant else { return 0 };
        if occupant.prompt.replace(prompt) != Some(prompt) {
            occupant.unsent.insert(0, prompt.into());
        }
        let updates = std::mem::take(&mut occupant.unsent);
        if updates.is_empty() { 0 } else { occupant.subscriber.push(&updates) }
    }

    /// Sends the player back to playing alone, where their session will find that it has no seat.
    pub fn vacate(&mut self) {
        self.tell(RoomUpdate::Unseated);
        self.send(Prompt::PlayAgain);
        if self.occupant.take().is_some() {
            // Last, since their session then prompts for itself.
            self.visitor.state.lock().room = None;
        }
    }

    pub(super) fn wants(&self, event: &Event, reader: MemberId) -> bool {
        match event {
            _ if self.is_projector => {
                matches!(
                    event,
                    Event::Ended(_)
                        | Event::Closed
                        | Event::ClassOver
                        | Event::TooMuchHeld
                        | Event::ClosedByOperator
                )
            }
            Event::Knocked { .. } => true,
            Event::Said { by: speaker, .. } if speaker.id != reader => {
                !self.quiet && !self.ignored.contains(&speaker.id)
            }
            _ => !self.quiet || !event.is_minor_for(reader),
        }
    }
}
