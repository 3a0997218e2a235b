//! How things stand in a room, for a front end that draws it and so needs more than the news.

use super::member::Mute;
use super::talk::chat_is_off;
use super::{Match, MemberId, MemberView, Phase, RoomView, Settings};
use crate::say::sentence::Sentence;
use serde::Serialize;
use std::time::Instant;
use ts_rs::TS;

/// All but the members, as one viewer may know it.
#[derive(Debug, Clone, PartialEq)]
pub struct Overview {
    pub settings: Settings,
    pub is_locked: bool,
    pub is_public: bool,
    pub is_open_race: bool,
    pub is_class: bool,
    pub has_chat: bool,
    pub has_list: bool,
    pub stage: Stage,
    /// The number of the running round, or of the last.
    pub round: usize,
    pub round_id: u32,
    pub of_match: Option<Match>,
    pub deadline: Option<Instant>,
    pub outlook: Sentence,
    pub has_board: bool,
    pub may_talk: bool,
    /// Why not.
    pub silence: Sentence,
    pub may_oversee: bool,
    // Only the host is told these.
    pub knocking: Vec<String>,
    pub muted: Vec<MemberId>,
    pub removed: Vec<String>,
    pub makes_newcomers_knock: bool,
    pub has_unsaved_results: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Stage {
    Between,
    Choosing,
    Playing,
}

#[derive(Debug, Clone, PartialEq)]
pub struct RosterLine {
    pub member: MemberView,
    pub points: usize,
    /// In the rounds since a match.
    pub points_apart: Option<usize>,
}

impl RoomView<'_> {
    pub fn overview(self) -> Overview {
        let room = self.room;
        let may_talk = self.me.is_some_and(|me| room.require_voice(me).is_ok());
        let silence = match self.me.filter(|_| !may_talk && !room.is_open_race()) {
            Some(me) => {
                room.mute_of(me).filter(|_| room.chat).map_or_else(chat_is_off, Mute::explain)
            }
            None => Sentence::Nothing,
        };
        let muted = room.members.iter().filter(|it| it.mute.is_some() && it.has_seat());
        Overview {
            settings: room.settings,
            is_locked: room.locked,
            is_public: room.public,
            is_open_race: room.is_open_race(),
            is_class: room.is_class(),
            has_chat: room.chat,
            has_list: room.list_owner.is_some(),
            stage: match &room.phase {
                Phase::Between | Phase::Closed => Stage::Between,
                Phase::Choosing { .. } => Stage::Choosing,
                Phase::Playing(_) => Stage::Playing,
            },
            round: room.rounds,
            round_id: room.round_id,
            of_match: room.current_match(),
            deadline: room.play().zip(room.settings.time_limit).map(|(it, time)| it.started + time),
            outlook: self.outlook(),
            has_board: self.board().is_some(),
            may_talk,
            silence,
            may_oversee: self.me.is_some_and(|me| room.may_oversee(me)),
            knocking: self.knocking(),
            removed: self.removed(),
            makes_newcomers_knock: self.is_host() && room.makes_newcomers_knock(),
            has_unsaved_results: self.is_host() && room.has_unsaved_results(),
            muted: if self.is_host() { muted.map(|it| it.id).collect() } else { Vec::new() },
        }
    }

    /// `members` with their points.
    pub fn roster(self) -> Vec<RosterLine> {
        let seated = self.room.members.iter().filter(|it| it.has_seat());
        let lines = self.members().into_iter().zip(seated).map(|(member, it)| RosterLine {
            member,
            points: it.standing.points,
            points_apart: (it.apart.rounds > 0).then_some(it.apart.points),
        });
        lines.collect()
    }
}
