//! A room, its members and its results, as JSON.

use super::board::{Addition, DrawnTurn};
use crate::app::session::ListedRoom;
use crate::base::language::Language;
use crate::game::Mode;
use crate::prose::render::{results, standings};
use crate::room::{Boards, Match, MemberView, Overview, Placing, Progress, Role, RoundEnd, Total};
use crate::say::page::Page;
use serde::Serialize;
use std::ops::Not;
use ts_rs::TS;

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum RoomMessage<'a> {
    Rooms { rooms: Vec<ListedRoom> },
    Seated { code: &'a str, member: usize, ticket: Option<String> },
    Unseated,
    Removed,
    Locked,
    Admitted { code: &'a str },
    Waiting { code: &'a str },
    Room(Overview),
    Members { changed: Vec<DrawnMember<'a>>, gone: Vec<usize> },
    Guessed(Guessed<'a>),
    Boards { boards: Vec<OthersBoard> },
    Chat { name: &'a str, host: bool, aside: bool, text: &'a str },
    Results(Results<'a>),
}

#[derive(Serialize, TS)]
#[ts(rename = "Member")]
pub struct DrawnMember<'a> {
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
    standing: DrawnStanding,
}

/// It is empty for a member who has no part in a running round.
#[derive(Default, Serialize, TS)]
#[ts(optional_fields)]
struct DrawnStanding {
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

impl DrawnStanding {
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

impl<'a> DrawnMember<'a> {
    pub fn of(language: Language, member: &'a MemberView) -> Self {
        Self {
            id: member.id.number(),
            name: &member.name,
            role: member.role,
            host: member.is_host,
            thinker: member.is_thinker,
            away: member.is_cut_off,
            points: member.points,
            apart: member.points_apart,
            standing: member.progress.map(|it| DrawnStanding::of(language, it)).unwrap_or_default(),
        }
    }
}

#[derive(Serialize, TS)]
pub struct Results<'a> {
    round: usize,
    r#match: Option<Match>,
    secret: String,
    placings: Vec<DrawnPlacing<'a>>,
    /// After a match's last round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    champions: Option<Champions<'a>>,
    title: String,
    text: String,
    winner: String,
    note: &'static str,
}

#[derive(Serialize, TS)]
#[ts(rename = "Placing")]
struct DrawnPlacing<'a> {
    id: usize,
    name: &'a str,
    /// Only for a find, and not in a team.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    place: Option<usize>,
    points: usize,
    total: usize,
    #[serde(flatten)]
    standing: DrawnStanding,
}

#[derive(Serialize, TS)]
struct Champions<'a> {
    names: Vec<&'a str>,
    totals: Vec<DrawnTotal<'a>>,
    text: String,
}

#[derive(Serialize, TS)]
#[ts(rename = "Total")]
struct DrawnTotal<'a> {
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
        let placing = |(it, place): (&'a Placing, usize)| DrawnPlacing {
            id: it.member.id.number(),
            name: &it.member.name,
            place: (matches!(it.progress, Progress::Found(_)) && !is_team).then_some(place),
            points: it.points,
            total: it.total,
            standing: DrawnStanding::of(
                language,
                (if is_team { Progress::Guessing } else { it.progress }, it.guesses),
            ),
        };
        let total = |it @ Total { member, place, standing, mean }: &'a Total| DrawnTotal {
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

#[derive(Serialize, TS)]
pub struct Guessed<'a> {
    pub member: usize,
    #[serde(flatten)]
    pub addition: Addition<'a>,
}

#[derive(Serialize, TS)]
pub struct OthersBoard {
    member: usize,
    turns: Vec<DrawnTurn>,
}

impl OthersBoard {
    pub fn all(language: Language, Boards { rules, lines }: &Boards) -> Vec<Self> {
        let boards = lines.iter().map(|(who, turns)| Self {
            member: who.id.number(),
            turns: turns.iter().map(|turn| DrawnTurn::of(language, *rules, turn)).collect(),
        });
        boards.collect()
    }
}
