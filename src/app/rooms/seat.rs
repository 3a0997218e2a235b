//! One person's place in a room, and the screen of whoever is on it.

use super::drawing::{Drawn, Moment};
use crate::app::api::{Prompt, RoomUpdate, Subscriber, Update};
use crate::app::presence::{Connection, Owner, Scorebook};
use crate::base::token::Token;
use crate::room::{Event, MemberId, RoundEnd, Viewer};
use std::collections::BTreeSet;
use std::sync::Arc;

pub struct Seat {
    /// `None` while its owner is cut off.
    pub occupant: Option<Occupant>,
    pub scorebook: Arc<Scorebook>,
    /// Of the running round, from the seat's first guess in it.
    pub owner: Option<Owner>,
    pub ticket: Token,
    pub missed: Option<Arc<RoundEnd>>,
    /// It is a projector, and so is told only what everyone may see.
    pub is_projector: bool,
    pub quiet: bool,
    pub ignored: BTreeSet<MemberId>,
}

pub struct Occupant {
    pub(super) connection: Arc<Connection>,
    pub(super) subscriber: Arc<dyn Subscriber>,
    /// What they were last asked for.
    prompt: Option<Prompt>,
    /// `None` for a terminal.
    pub(super) drawn: Option<Drawn>,
    /// It goes out in one piece, before the room's lock is let go.
    unsent: Vec<Update>,
}

impl Occupant {
    pub fn new(connection: Arc<Connection>, subscriber: Arc<dyn Subscriber>, code: &str) -> Self {
        connection.set_room(Some(code.to_owned()));
        let drawn = subscriber.draws().then(Drawn::default);
        Self { connection, subscriber, prompt: None, drawn, unsent: Vec::new() }
    }

    pub(super) fn draw(&mut self, moment: &Moment, viewer: Viewer) {
        if let Some(drawn) = &mut self.drawn {
            drawn.catch_up(moment, viewer, |scene| self.unsent.push(scene.into()));
        }
    }

    /// The prompt comes first, since it can change how the rest is shown. Answers as `push` does.
    pub(super) fn send(&mut self, prompt: Prompt) -> usize {
        if self.prompt.replace(prompt) != Some(prompt) {
            self.unsent.insert(0, prompt.into());
        }
        let updates = std::mem::take(&mut self.unsent);
        if updates.is_empty() { 0 } else { self.subscriber.push(&updates) }
    }
}

impl Seat {
    pub fn new(scorebook: Arc<Scorebook>) -> Self {
        let (ticket, ignored) = (Token::ticket(), BTreeSet::new());
        Self {
            occupant: None,
            scorebook,
            owner: None,
            missed: None,
            ticket,
            is_projector: false,
            quiet: false,
            ignored,
        }
    }

    pub fn tell(&mut self, update: impl Into<Update>) {
        if let Some(occupant) = &mut self.occupant {
            occupant.unsent.push(update.into());
        }
    }

    /// Sends the player back to playing alone, where their session will find that it has no seat.
    pub fn vacate(&mut self) {
        self.tell(RoomUpdate::Unseated);
        if let Some(mut occupant) = self.occupant.take() {
            occupant.send(Prompt::PlayAgain);
            // Last, since their session then prompts for itself.
            occupant.connection.set_room(None);
        }
    }

    pub(super) fn wants(&self, event: &Event, reader: MemberId) -> bool {
        match event {
            _ if self.is_projector => {
                matches!(event, Event::Ended(_) | Event::Closed | Event::ClosedByOperator)
            }
            Event::Knocked { .. } => true,
            Event::Said { by: speaker, .. } if speaker.id != reader => {
                !self.quiet && !self.ignored.contains(&speaker.id)
            }
            _ => !self.quiet || !event.is_minor_for(reader),
        }
    }
}
