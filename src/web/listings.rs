//! The rows of statistics, leaderboards and lists, as JSON.

use super::board::Turn;
use crate::app::api::PublicRoom;
use crate::game::{Mode, Rules};
use crate::prose::render::{guessing, listings};
use crate::records::{self, Ranking};
use crate::room::Boards;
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
    pub fn of((title, tally): (String, &records::Tally)) -> Self {
        Self {
            title,
            played: tally.played,
            won: tally.wins.values().sum(),
            bars: listings::bars(tally).map(|(label, wins)| Bar { label, wins }).collect(),
            text: listings::figures(tally),
        }
    }
}

#[derive(Serialize, TS)]
pub struct DailyWin<'a> {
    pub name: &'a str,
    pub guesses: usize,
}

#[derive(Serialize, TS)]
pub struct Leaderboard<'a> {
    title: String,
    rows: Vec<Leader<'a>>,
}

#[derive(Serialize, TS)]
struct Leader<'a> {
    name: &'a str,
    played: usize,
    won: usize,
    mean: f64,
}

impl<'a> Leaderboard<'a> {
    pub fn of((rules, rankings): &'a (Rules, Vec<Ranking>)) -> Self {
        let row = |it: &'a Ranking| Leader {
            name: &it.name,
            played: it.played,
            won: it.won,
            mean: it.guesses as f64 / it.won as f64,
        };
        Self { title: listings::title(*rules), rows: rankings.iter().map(row).collect() }
    }
}

#[derive(Serialize, TS)]
pub struct ListedRoom<'a> {
    code: &'a str,
    title: &'static str,
    mode: Mode,
    players: usize,
    host: &'a str,
}

impl<'a> ListedRoom<'a> {
    pub fn of(PublicRoom { code, settings, players, host }: &'a PublicRoom) -> Self {
        let title = guessing::title(settings.game);
        Self { code, title, mode: settings.mode, players: *players, host }
    }
}

#[derive(Serialize, TS)]
pub struct OthersBoard {
    member: usize,
    turns: Vec<Turn>,
}

impl OthersBoard {
    pub fn all(Boards { rules, lines }: &Boards) -> Vec<Self> {
        let boards = lines.iter().map(|(who, turns)| Self {
            member: who.id.number(),
            turns: turns.iter().map(|turn| Turn::of(*rules, turn)).collect(),
        });
        boards.collect()
    }
}
