//! How things stand in a room, for a front end that draws it and so needs more than the news.

use super::{Match, MemberId, MemberView, Outlook, Phase, RoomView, Settings};
use crate::base::name;
use serde::Serialize;
use std::collections::HashMap;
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
    pub of_match: Option<Match>,
    pub deadline: Option<Instant>,
    pub outlook: Outlook,
    pub has_board: bool,
    pub may_talk: bool,
    pub may_oversee: bool,
    // Only the host is told these.
    pub knocking: Vec<String>,
    pub muted: Vec<MemberId>,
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
}

impl RoomView<'_> {
    pub fn overview(self) -> Overview {
        let room = self.room;
        let muted = room.members.iter().filter(|it| it.is_muted && it.has_seat());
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
            of_match: room.running_match,
            deadline: room.play().zip(room.settings.time_limit).map(|(it, time)| it.started + time),
            outlook: self.outlook(),
            has_board: self.board().is_some(),
            may_talk: self.me.is_some_and(|me| room.require_voice(me).is_ok()),
            may_oversee: self.me.is_some_and(|me| room.may_oversee(me)),
            knocking: self.knocking(),
            has_unsaved_results: self.is_host() && room.has_unsaved_results(),
            muted: if self.is_host() { muted.map(|it| it.id).collect() } else { Vec::new() },
        }
    }

    /// `members` with their points from `standings`.
    pub fn roster(self) -> Vec<RosterLine> {
        let standings = self.standings().into_iter();
        let points: HashMap<String, usize> =
            standings.map(|(name, standing)| (name::key(&name), standing.points)).collect();
        let line = |member: MemberView| {
            let points = points.get(&name::key(&member.name)).copied().unwrap_or(0);
            RosterLine { member, points }
        };
        self.members().into_iter().map(line).collect()
    }
}
