//! How things stand in a room, as JSON for a page, which draws it and so needs more than the news.

use super::Phase;
use super::event::Match;
use super::member::Mute;
use super::talk::chat_is_off;
use super::view::RoomView;
use crate::base::language::Language;
use crate::game::{Level, Mode};
use crate::guessing::secrets;
use crate::say::json::GameChoice;
use crate::say::sentence::Sentence;
use serde::Serialize;
use std::time::Instant;
use ts_rs::TS;

/// All but the members, as one viewer may know it. Its texts are empty until it is `worded`, so
/// that it is cheap to compare with the last one.
#[derive(Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "Room")]
pub struct Overview {
    mode: Mode,
    game: GameChoice,
    level: Level,
    seconds: Option<u64>,
    locked: bool,
    public: bool,
    open_race: bool,
    class: bool,
    chat: bool,
    list: bool,
    stage: Stage,
    pub round: usize,
    round_id: u32,
    r#match: Option<Match>,
    ms_left: Option<u128>,
    may_talk: bool,
    /// Why not, or else empty.
    silence: String,
    may_see_boards: bool,
    // Only the host is told these five.
    knocking: Vec<String>,
    muted: Vec<usize>,
    removed: Vec<String>,
    newcomers_knock: bool,
    unsaved: bool,
    title: String,
    rules: String,
    about: String,
    text: String,
    #[serde(skip)]
    outlook: Sentence,
    #[serde(skip)]
    mute: Option<Mute>,
    #[serde(skip)]
    pub has_board: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Stage {
    Between,
    Choosing,
    Playing,
}

impl RoomView<'_> {
    pub fn overview(self) -> Overview {
        let (room, is_host) = (self.room, self.is_host());
        let muted = room.members.iter().filter(|it| is_host && it.mute.is_some() && it.has_seat());
        let (ms_left, silence, title, rules, about, text) = Default::default();
        Overview {
            mode: room.settings.mode,
            game: room.settings.game.into(),
            level: room.settings.level,
            seconds: room.settings.time_limit.map(|time| time.as_secs()),
            locked: room.locked,
            public: room.public,
            open_race: room.is_open_race(),
            class: room.is_class(),
            chat: room.chat,
            list: room.list_owner.is_some(),
            stage: match &room.phase {
                Phase::Between | Phase::Closed => Stage::Between,
                Phase::Choosing { .. } => Stage::Choosing,
                Phase::Playing(_) => Stage::Playing,
            },
            round: room.rounds,
            round_id: room.round_id,
            r#match: room.current_match(),
            may_talk: self.me.is_some_and(|me| room.require_voice(me).is_ok()),
            may_see_boards: self.me.is_some_and(|me| room.may_oversee(me)),
            knocking: self.knocking(),
            muted: muted.map(|it| it.id.number()).collect(),
            removed: self.removed(),
            newcomers_knock: is_host && room.makes_newcomers_knock(),
            unsaved: is_host && room.has_unsaved_results(),
            outlook: self.outlook(),
            mute: self.me.filter(|_| room.chat).and_then(|me| room.mute_of(me)),
            has_board: self.board().is_some(),
            ms_left,
            silence,
            title,
            rules,
            about,
            text,
        }
    }

    pub fn worded(self, overview: Overview, language: Language, now: Instant) -> Overview {
        let (room, settings) = (self.room, self.room.settings);
        let deadline = room.play().zip(settings.time_limit).map(|(it, time)| it.started + time);
        let is_silenced = self.me.is_some() && !overview.may_talk && !room.is_open_race();
        let silence = is_silenced.then(|| overview.mute.map_or_else(chat_is_off, Mute::explain));
        Overview {
            ms_left: deadline.map(|end| end.saturating_duration_since(now).as_millis()),
            silence: silence.unwrap_or_default().text(language),
            title: secrets::title(settings.game).text(language),
            rules: secrets::how_to_play(settings.game).text(language),
            about: settings.explain(false).text(language),
            text: overview.outlook.text_on_page(language),
            ..overview
        }
    }
}
