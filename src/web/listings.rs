//! The rows of statistics, leaderboards and lists, as JSON.

use crate::base::language::Language;
use crate::game::Rules;
use crate::prose::render::{leaderboards, stats};
use crate::records::{DailyWin, Day, Leaderboard, OwnPlace, Ranking, Tally};
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ScoresMessage<'a> {
    Stats { games: Vec<DrawnTally>, streak: usize },
    DailyTop(DailyTop<'a>),
    Top { boards: Vec<DrawnLeaderboard<'a>>, text: String },
}

#[derive(Serialize, TS)]
#[ts(rename = "Tally")]
pub struct DrawnTally {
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

impl DrawnTally {
    pub fn of(language: Language, (title, tally): (String, &Tally)) -> Self {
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
    rows: Vec<DrawnWin<'a>>,
    own: Option<DrawnWin<'a>>,
    text: String,
}

#[derive(Serialize, TS)]
#[ts(rename = "DailyWin")]
struct DrawnWin<'a> {
    place: usize,
    name: &'a str,
    guesses: usize,
}

impl<'a> DailyTop<'a> {
    pub fn of(language: Language, day: Day, board: &'a Leaderboard<DailyWin>) -> Self {
        let (rows, own) = rows_and_own(board, |place, it| DrawnWin {
            place,
            name: &it.name,
            guesses: it.guesses,
        });
        let text = leaderboards::daily_need(&board.own).text_on_page(language);
        Self { date: day.date().to_string(), rows, own, text }
    }
}

#[derive(Serialize, TS)]
#[ts(rename = "Leaderboard")]
pub struct DrawnLeaderboard<'a> {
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

impl<'a> DrawnLeaderboard<'a> {
    pub fn of(language: Language, (rules, board): &'a (Rules, Leaderboard<Ranking>)) -> Self {
        let (rows, own) = rows_and_own(board, |place, it| Leader {
            place,
            name: &it.name,
            played: it.played,
            won: it.won,
            mean: it.guesses as f64 / it.won as f64,
        });
        let text = leaderboards::need(&board.own).text_on_page(language);
        Self { title: stats::title(language, *rules), rows, own, text }
    }
}

fn rows_and_own<'a, Row, Json>(
    board: &'a Leaderboard<Row>,
    json: impl Fn(usize, &'a Row) -> Json,
) -> (Vec<Json>, Option<Json>) {
    let own =
        if let OwnPlace::Below(place, row) = &board.own { Some(json(*place, row)) } else { None };
    (board.rows.iter().map(|(place, row)| json(*place, row)).collect(), own)
}
