//! A race among strangers, which runs by itself.

use super::class::Kind;
use super::member::Member;
use super::{Departure, Event, MemberId, Presence, Role, Room, Settings, Skill, Viewer};
use crate::base::limits;
use crate::game::{Game, Level, Mode, Round};
use crate::say::json::Tone;
use crate::say::sentence::Sentence;
use std::time::{Duration, Instant};

const WAIT_FOR_A_PERSON: Duration = Duration::from_secs(10);
/// To read the results.
const BETWEEN_ROUNDS: Duration = Duration::from_secs(5);

impl Room {
    pub fn open_race(game: Game, level: Level, now: Instant) -> Self {
        let time_limit = Some(limits::OPEN_RACE_TIME);
        let settings = Settings { mode: Mode::Race, game, level, time_limit };
        Self {
            kind: Kind::OpenRace,
            has_met_strangers: true,
            chat: false,
            ..Self::new(settings, false, now)
        }
    }

    pub fn is_open_race(&self) -> bool {
        matches!(self.kind, Kind::OpenRace)
    }

    /// Starts the next round of an open race, if it is due.
    pub fn carry_on(&mut self, deal: impl FnOnce(Settings) -> Round, now: Instant) {
        if !self.is_open_race() || !self.is_between_rounds() {
            return;
        }
        // Otherwise someone who has walked away would make every round last its full time.
        let ended = self.changed;
        let until = if self.view(Viewer::Spectator).players() == 0 { now } else { ended };
        let is_idle = |it: &Member| {
            it.presence == Presence::Here && it.heard + limits::OPEN_RACE_TIME <= until
        };
        for idler in self.ids(is_idle) {
            self.tell_one(idler, Event::Told(Tone::Parting, sent_away()));
            self.depart(idler, Departure::Left, now);
        }
        let people = self.view(Viewer::Spectator).players();
        let bots = self.ids(|member| matches!(member.role, Role::Bot(_)));
        let is_alone = people == 1 && bots.is_empty();
        let wait = match self.rounds {
            _ if is_alone => WAIT_FOR_A_PERSON,
            0 => Duration::ZERO,
            _ => BETWEEN_ROUNDS,
        };
        if people == 0 || now < ended + wait {
            return;
        } else if is_alone {
            let _ = self.seat_bot(Skill::Easy, now);
        } else if people > 1 {
            for bot in bots {
                self.depart(bot, Departure::Left, now);
            }
        }
        self.begin(deal(self.settings), None, now);
    }

    fn ids(&self, test: impl Fn(&Member) -> bool) -> Vec<MemberId> {
        self.members.iter().filter(|it| it.has_seat() && test(it)).map(|it| it.id).collect()
    }
}

pub fn sent_away() -> Sentence {
    sentence!("You didn't play that round, so you've left the race.", tip = "/play joins another.")
}
