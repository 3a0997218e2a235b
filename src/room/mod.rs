//! Playing together: who is here, whose turn it is and who won.
//!
//! A room knows nothing of sockets or sentences. Each change leaves [`Notice`]s, and the room alone
//! decides who gets each, so that it alone answers for keeping the secret.

mod clock;
mod door;
mod event;
mod member;
mod play;
mod rounds;
#[cfg(test)]
mod tests;
mod view;

pub use event::{Ending, Event, Notice, RoomRefusal};
pub use member::{Departure, Level, Member, MemberId, Placing, Presence, Progress, Role, Standing};
pub use view::{MemberView, Outlook, Viewer};

use crate::game::{Game, Mode, Rules};
use play::Play;
use std::time::{Duration, Instant};

pub struct Room {
    locked: bool,
    mode: Mode,
    game: Game,
    time_limit: Option<Duration>,
    /// In order of arrival. Those who left stay for a while, for their scores.
    members: Vec<Member>,
    next_id: MemberId,
    /// `None` while every player is cut off.
    host: Option<MemberId>,
    /// A host who was cut off or fell silent, and gets the role back on returning.
    absent_host: Option<MemberId>,
    last_thinker: Option<MemberId>,
    phase: Phase,
    /// When the phase or the host last changed. Nobody has been idle for longer than that.
    changed: Instant,
    rounds: usize,
    notices: Vec<Notice>,
}

enum Phase {
    Between,
    Choosing { thinker: MemberId, passes: usize },
    Playing(Box<Play>),
    Closed,
}

/// What a member is expected to do now.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Guess(Rules),
    ChooseSecret,
    Start,
    Wait,
}

/// What the room as a whole is doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Between,
    Choosing(MemberId),
    Playing { thinker: Option<MemberId>, rules: Rules },
    Closed,
}

impl Room {
    /// The first player to join becomes the host.
    pub fn new(mode: Mode, game: Game, now: Instant) -> Self {
        Self {
            locked: false,
            mode,
            game,
            time_limit: None,
            members: Vec::new(),
            next_id: 0,
            host: None,
            absent_host: None,
            last_thinker: None,
            phase: Phase::Between,
            changed: now,
            rounds: 0,
            notices: Vec::new(),
        }
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn game(&self) -> Game {
        self.game
    }

    pub fn host(&self) -> Option<MemberId> {
        self.host
    }

    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit
    }

    /// The number of the round that is running, or of the last one.
    pub fn rounds(&self) -> usize {
        self.rounds
    }

    pub fn stage(&self) -> Stage {
        match &self.phase {
            Phase::Between => Stage::Between,
            Phase::Choosing { thinker, .. } => Stage::Choosing(*thinker),
            Phase::Playing(play) => {
                Stage::Playing { thinker: play.thinker, rules: play.secret.rules() }
            }
            Phase::Closed => Stage::Closed,
        }
    }

    pub fn task(&self, id: MemberId) -> Task {
        match &self.phase {
            Phase::Between if self.host == Some(id) => Task::Start,
            Phase::Choosing { thinker, .. } if *thinker == id => Task::ChooseSecret,
            Phase::Playing(play) if play.progress(id) == Some(Progress::Guessing) => {
                Task::Guess(play.secret.rules())
            }
            _ => Task::Wait,
        }
    }

    /// The last moment at which a member had nothing to do but wait for others.
    pub fn waited_until(&self, id: MemberId, now: Instant) -> Instant {
        if self.task(id) == Task::Wait { now } else { self.changed }
    }

    /// How a member stands in the running round, and after how many guesses.
    fn progress(&self, id: MemberId) -> Option<(Progress, usize)> {
        self.play()?.entry(id).map(|entry| (entry.progress, entry.guesses))
    }

    pub fn require_host(&self, id: MemberId) -> Result<(), RoomRefusal> {
        if self.host == Some(id) { Ok(()) } else { Err(RoomRefusal::NotHost) }
    }

    /// Changes what the coming rounds are. For the host, between rounds.
    pub fn set_up(
        &mut self,
        by: MemberId,
        mode: Mode,
        game: Game,
        time_limit: Option<Duration>,
    ) -> Result<(), RoomRefusal> {
        self.require_host(by)?;
        if self.stage() != Stage::Between {
            return Err(RoomRefusal::RoundRunning);
        }
        let is_another_game = !game.is_same_kind(self.game);
        (self.mode, self.game, self.time_limit) = (mode, game, time_limit);
        self.tell_all(Event::SetUp { is_another_game });
        Ok(())
    }

    fn play(&self) -> Option<&Play> {
        match &self.phase {
            Phase::Playing(play) => Some(play),
            _ => None,
        }
    }

    fn enter(&mut self, phase: Phase, now: Instant) {
        (self.phase, self.changed) = (phase, now);
        self.members.iter_mut().for_each(|member| member.nudged = None);
    }

    fn tell(&mut self, event: Event, hears: impl Fn(MemberId) -> bool) {
        let to = self.people().map(|member| member.id).filter(|&id| hears(id)).collect();
        self.notices.push(Notice { to, event });
    }

    fn tell_all(&mut self, event: Event) {
        self.tell(event, |_| true);
    }

    fn tell_others(&mut self, than: MemberId, event: Event) {
        self.tell(event, |id| id != than);
    }
}
