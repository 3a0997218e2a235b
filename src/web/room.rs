//! A room, its members and its results, as JSON.

use super::game::Game;
use crate::base::language::Language;
use crate::game::{Level, Mode};
use crate::guessing::secrets;
use crate::prose::render::{results, seat, standings};
use crate::room::{self, Match, Overview, Progress, Role, RosterLine, RoundEnd, Stage};
use crate::say::page::Page;
use serde::Serialize;
use std::ops::Not;
use std::time::Instant;
use ts_rs::TS;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Room<'a> {
    mode: Mode,
    game: Game,
    level: Level,
    seconds: Option<u64>,
    locked: bool,
    public: bool,
    open_race: bool,
    class: bool,
    chat: bool,
    list: bool,
    stage: Stage,
    round: usize,
    round_id: u32,
    r#match: Option<Match>,
    ms_left: Option<u128>,
    may_talk: bool,
    /// Why not, or else empty.
    silence: String,
    may_see_boards: bool,
    knocking: &'a [String],
    muted: Vec<usize>,
    removed: &'a [String],
    newcomers_knock: bool,
    unsaved: bool,
    title: String,
    rules: String,
    about: String,
    text: String,
}

impl<'a> Room<'a> {
    pub fn of(language: Language, room: &'a Overview, now: Instant) -> Self {
        let settings = room.settings;
        Self {
            mode: settings.mode,
            game: settings.game.into(),
            level: settings.level,
            seconds: settings.time_limit.map(|time| time.as_secs()),
            locked: room.is_locked,
            public: room.is_public,
            open_race: room.is_open_race,
            class: room.is_class,
            chat: room.has_chat,
            list: room.has_list,
            stage: room.stage,
            round: room.round,
            round_id: room.round_id,
            r#match: room.of_match,
            ms_left: room.deadline.map(|end| end.saturating_duration_since(now).as_millis()),
            may_talk: room.may_talk,
            silence: room.silence.text(language),
            may_see_boards: room.may_oversee,
            knocking: &room.knocking,
            muted: room.muted.iter().map(|id| id.number()).collect(),
            removed: &room.removed,
            newcomers_knock: room.makes_newcomers_knock,
            unsaved: room.has_unsaved_results,
            title: secrets::title(settings.game).text(language),
            rules: Page::for_browser(language, |page| {
                page.say(secrets::how_to_play(settings.game))
            }),
            about: Page::for_browser(language, |page| seat::set_up(page, settings, false)),
            text: Page::for_browser(language, |page| page.say(&room.outlook)),
        }
    }
}

#[derive(Serialize, TS)]
pub struct Member<'a> {
    id: usize,
    name: &'a str,
    role: Role,
    #[serde(default, skip_serializing_if = "Not::not")]
    host: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    thinker: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    away: bool,
    points: usize,
    /// Their points in the rounds since a match.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    apart: Option<usize>,
    #[serde(flatten)]
    standing: Standing,
}

/// It is empty for a member who has no part in a running round.
#[derive(Default, Serialize, TS)]
#[ts(optional_fields)]
struct Standing {
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<State>,
    #[serde(skip_serializing_if = "Option::is_none")]
    guesses: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
enum State {
    Guessing,
    Found,
    Stopped,
}

impl Standing {
    fn of(language: Language, (progress, guesses): (Progress, usize)) -> Self {
        let state = match progress {
            Progress::Guessing => State::Guessing,
            Progress::Found(_) => State::Found,
            Progress::GaveUp | Progress::Left | Progress::Dozed => State::Stopped,
        };
        let text = Some(results::brief_standing(language, progress, guesses));
        Self { state: Some(state), guesses: Some(guesses), text }
    }
}

impl<'a> Member<'a> {
    pub fn of(
        language: Language,
        RosterLine { member, points, points_apart }: &'a RosterLine,
    ) -> Self {
        Self {
            id: member.id.number(),
            name: &member.name,
            role: member.role,
            host: member.is_host,
            thinker: member.is_thinker,
            away: member.is_cut_off,
            points: *points,
            apart: *points_apart,
            standing: member.progress.map(|it| Standing::of(language, it)).unwrap_or_default(),
        }
    }
}

#[derive(Serialize, TS)]
pub struct Results<'a> {
    round: usize,
    r#match: Option<Match>,
    secret: String,
    placings: Vec<Placing<'a>>,
    /// After a match's last round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    champions: Option<Champions<'a>>,
    title: String,
    text: String,
    winner: String,
    note: &'static str,
}

#[derive(Serialize, TS)]
struct Placing<'a> {
    id: usize,
    name: &'a str,
    /// Only for a find, and not in a team.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    place: Option<usize>,
    points: usize,
    total: usize,
    #[serde(flatten)]
    standing: Standing,
}

#[derive(Serialize, TS)]
struct Champions<'a> {
    names: Vec<&'a str>,
    totals: Vec<Total<'a>>,
    text: String,
}

#[derive(Serialize, TS)]
struct Total<'a> {
    id: usize,
    name: &'a str,
    place: usize,
    points: usize,
    /// Where the places go by it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    mean: Option<f64>,
    text: String,
}

impl<'a> Results<'a> {
    pub fn of(language: Language, end: &'a RoundEnd) -> Self {
        let is_team = end.mode == Mode::Team;
        let placing = |(it, place): (&'a room::Placing, usize)| Placing {
            id: it.member.id.number(),
            name: &it.member.name,
            place: (matches!(it.progress, Progress::Found(_)) && !is_team).then_some(place),
            points: it.points,
            total: it.total,
            standing: Standing::of(
                language,
                (if is_team { Progress::Guessing } else { it.progress }, it.guesses),
            ),
        };
        let total = |it @ room::Total { member, place, standing, mean }: &'a room::Total| Total {
            id: member.id.number(),
            name: &member.name,
            place: *place,
            points: standing.points,
            mean: *mean,
            text: standings::score(language, it),
        };
        Self {
            round: end.round,
            r#match: end.of_match,
            secret: end.secret.reveal().to_string(),
            placings: end.placings.iter().zip(1..).map(placing).collect(),
            champions: end.totals.as_ref().map(|totals| Champions {
                names: standings::champions(totals),
                totals: totals.iter().map(total).collect(),
                text: Page::for_browser(language, |page| standings::crown(page, totals)),
            }),
            title: results::title(language, end.round, end.of_match),
            note: if end.was_decided_by_time() { results::time_decided(language) } else { "" },
            text: Page::for_browser(language, |page| results::ending(page, end)),
            winner: Page::for_browser(language, |page| results::winner(page, end)),
        }
    }
}
