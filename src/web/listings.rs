//! The rows of statistics, leaderboards and lists, as JSON.

use super::board::Turn;
use crate::app::api::PublicRoom;
use crate::base::language::Language;
use crate::game::{Mode, Rules};
use crate::guessing::secrets;
use crate::prose::render::{leaderboards, stats};
use crate::records::{self, Day, OwnPlace, Ranking};
use crate::room::Boards;
use crate::say::page::Page;
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub struct Tally {
    title: String,
    played: usize,
    won: usize,
    bars: Vec<Bar>,
    text: String,
}

#[derive(Serialize, TS)]
struct Bar {
    label: String,
    wins: usize,
}

impl Tally {
    pub fn of(language: Language, (title, tally): (String, &records::Tally)) -> Self {
        Self {
            title,
            played: tally.played,
            won: tally.wins.values().sum(),
            bars: stats::bars(tally).map(|(label, wins)| Bar { label, wins }).collect(),
            text: stats::figures(language, tally),
        }
    }
}

#[derive(Serialize, TS)]
pub struct DailyTop<'a> {
    date: String,
    rows: Vec<DailyWin<'a>>,
    own: Option<DailyWin<'a>>,
    text: String,
}

#[derive(Serialize, TS)]
struct DailyWin<'a> {
    place: usize,
    name: &'a str,
    guesses: usize,
}

impl<'a> DailyTop<'a> {
    pub fn of(
        language: Language,
        day: Day,
        board: &'a records::Leaderboard<records::DailyWin>,
    ) -> Self {
        let (rows, own) = rows_and_own(board, |place, it| DailyWin {
            place,
            name: &it.name,
            guesses: it.guesses,
        });
        let text = Page::for_browser(language, |page| leaderboards::daily_need(page, &board.own));
        Self { date: day.date().to_string(), rows, own, text }
    }
}

#[derive(Serialize, TS)]
pub struct Leaderboard<'a> {
    title: String,
    rows: Vec<Leader<'a>>,
    own: Option<Leader<'a>>,
    text: String,
}

#[derive(Serialize, TS)]
struct Leader<'a> {
    place: usize,
    name: &'a str,
    played: usize,
    won: usize,
    mean: f64,
}

impl<'a> Leaderboard<'a> {
    pub fn of(
        language: Language,
        (rules, board): &'a (Rules, records::Leaderboard<Ranking>),
    ) -> Self {
        let (rows, own) = rows_and_own(board, |place, it| Leader {
            place,
            name: &it.name,
            played: it.played,
            won: it.won,
            mean: it.guesses as f64 / it.won as f64,
        });
        let text = Page::for_browser(language, |page| leaderboards::need(page, &board.own));
        Self { title: stats::title(language, *rules), rows, own, text }
    }
}

fn rows_and_own<'a, Row, Json>(
    board: &'a records::Leaderboard<Row>,
    json: impl Fn(usize, &'a Row) -> Json,
) -> (Vec<Json>, Option<Json>) {
    let own =
        if let OwnPlace::Below(place, row) = &board.own { Some(json(*place, row)) } else { None };
    (board.rows.iter().map(|(place, row)| json(*place, row)).collect(), own)
}

#[derive(Serialize, TS)]
pub struct ListedRoom<'a> {
    code: &'a str,
    title: String,
    mode: Mode,
    players: usize,
    host: &'a str,
}

impl<'a> ListedRoom<'a> {
    pub fn of(
        language: Language,
        PublicRoom { code, settings, players, host }: &'a PublicRoom,
    ) -> Self {
        let title = secrets::title(settings.game).text(language);
        Self { code, title, mode: settings.mode, players: *players, host }
    }
}

#[derive(Serialize, TS)]
pub struct OthersBoard {
    member: usize,
    turns: Vec<Turn>,
}

impl OthersBoard {
    pub fn all(language: Language, Boards { rules, lines }: &Boards) -> Vec<Self> {
        let boards = lines.iter().map(|(who, turns)| Self {
            member: who.id.number(),
            turns: turns.iter().map(|turn| Turn::of(language, *rules, turn)).collect(),
        });
        boards.collect()
    }
}
