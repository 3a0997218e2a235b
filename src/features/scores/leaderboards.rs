//! Who is best, and where the reader stands.

use super::{ScoresMessage, about_the_mean, title};
use crate::base::{Day, Language, limits};
use crate::features::scores;
use crate::game::{Game, Rules};
use crate::say::{Done, Page, Sentence, amounts};
use crate::store::{PlayerId, Records, Result, rows};
use crate::visit::Visit;
use rusqlite::Connection;
use serde::Serialize;
use std::collections::BTreeSet;
use ts_rs::TS;

pub fn top(visit: &Visit, wanted: Leaderboards) -> Done {
    let (records, today) = (visit.services.records()?, visit.today());
    let most = match wanted {
        Leaderboards::All => limits::SHORT_LEADERBOARD,
        Leaderboards::Daily | Leaderboards::Of(_) => limits::LONG_LEADERBOARD,
    };
    let game = match wanted {
        Leaderboards::Of(game) => Some(visit.playable(game, None)?),
        Leaderboards::All | Leaderboards::Daily => {
            let board = records.daily_top(today, most, visit.player())?;
            visit.show(|page| daily(page, today, &board));
            None
        }
    };
    if wanted != Leaderboards::Daily {
        let mut games = records.ranked_games()?;
        games.retain(|rules| game.is_none_or(|game| game.includes(*rules)));
        let mut boards = Vec::new();
        for &rules in games.iter().take(limits::LEADERBOARDS) {
            boards.push((rules, records.top(rules, most, visit.player())?));
        }
        let (has_more, is_guest) = (games.len() > boards.len(), visit.player().is_none());
        visit.show(|page| all_time(page, &boards, has_more, is_guest));
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leaderboards {
    All,
    Daily,
    Of(Game),
}

pub struct Leaderboard<Row> {
    /// Each with its place, which equal results share.
    pub rows: Vec<(usize, Row)>,
    pub own: OwnPlace<Row>,
}

pub enum OwnPlace<Row> {
    Among,
    Below(usize, Row),
    NeedsName,
    NeedsWin,
    /// They have had help with the daily word, or given it up.
    NotToday,
}

pub struct Ranking {
    pub name: String,
    pub played: usize,
    pub won: usize,
    pub guesses: usize,
}

pub struct DailyWin {
    pub name: String,
    pub guesses: usize,
}

impl<Row> Leaderboard<Row> {
    /// `top` is in order, and has each row's player. `look_up` is for a reader who is not in it.
    fn of(
        top: Vec<(i64, Row)>,
        is_equal: fn(&Row, &Row) -> bool,
        reader: Option<PlayerId>,
        look_up: impl FnOnce(i64) -> rusqlite::Result<OwnPlace<Row>>,
    ) -> rusqlite::Result<Self> {
        let own = match reader {
            None => OwnPlace::NeedsName,
            Some(PlayerId(id)) if top.iter().any(|(other, _)| *other == id) => OwnPlace::Among,
            Some(PlayerId(id)) => look_up(id)?,
        };
        let mut rows: Vec<(usize, Row)> = Vec::new();
        for (_, row) in top {
            let equal = rows.last().filter(|(_, above)| is_equal(above, &row));
            rows.push((equal.map_or(rows.len() + 1, |(place, _)| *place), row));
        }
        Ok(Self { rows, own })
    }
}

/// Each count is one stretch of the index.
const RANKINGS_AHEAD: &str = "SELECT
    (SELECT count(*) FROM rankings WHERE game = ?1 AND won > 0 AND (won < 5) < (?2 < 5)) +
    (SELECT count(*) FROM rankings WHERE game = ?1 AND won > 0 AND (won < 5) = (?2 < 5)
        AND 1.0 * guesses / won < 1.0 * ?3 / ?2) +
    (SELECT count(*) FROM rankings WHERE game = ?1 AND won > 0 AND (won < 5) = (?2 < 5)
        AND 1.0 * guesses / won = 1.0 * ?3 / ?2 AND won > ?2)";

fn rankings(
    db: &Connection,
    rest: &str,
    values: impl rusqlite::Params,
) -> rusqlite::Result<Vec<(i64, Ranking)>> {
    let sql = format!(
        "SELECT id, name, played, won, guesses FROM rankings CROSS JOIN players ON id = player
         WHERE game = ? AND won > 0 {rest}"
    );
    let all = rows(db, &sql, values)?.into_iter();
    Ok(all
        .map(|(id, name, played, won, guesses)| (id, Ranking { name, played, won, guesses }))
        .collect())
}

impl Records {
    /// The games that have a leaderboard.
    pub fn ranked_games(&self) -> Result<BTreeSet<Rules>> {
        // Hops from one game to the next in the index, where DISTINCT would read all of it.
        let sql = "WITH RECURSIVE games (game) AS (
                       SELECT min(game) FROM rankings WHERE won > 0 UNION ALL
                       SELECT (SELECT min(game) FROM rankings WHERE won > 0 AND game > games.game)
                       FROM games WHERE game NOT NULL)
                   SELECT game FROM games WHERE game NOT NULL";
        let keys: Vec<(String,)> = self.read(&self.listings, |db| rows(db, sql, []))?;
        Ok(keys.iter().filter_map(|(key,)| Rules::from_key(key)).collect())
    }

    /// By guesses for each win. Those with fewer than five wins come last, since they may be lucky.
    pub fn top(
        &self,
        rules: Rules,
        most: usize,
        reader: Option<PlayerId>,
    ) -> Result<Leaderboard<Ranking>> {
        let game = rules.game().key();
        self.read(&self.listings, |db| {
            let order = "ORDER BY won < 5, 1.0 * guesses / won, won DESC LIMIT ?";
            let is_equal = |a: &Ranking, b: &Ranking| (a.won, a.guesses) == (b.won, b.guesses);
            Leaderboard::of(rankings(db, order, (&game, most))?, is_equal, reader, |id| {
                let Some((_, own)) = rankings(db, "AND player = ?", (&game, id))?.pop() else {
                    return Ok(OwnPlace::NeedsWin);
                };
                let ahead: Vec<(usize,)> = rows(db, RANKINGS_AHEAD, (&game, own.won, own.guesses))?;
                Ok(OwnPlace::Below(ahead[0].0 + 1, own))
            })
        })
    }

    /// Fewest guesses first, and then earliest.
    pub fn daily_top(
        &self,
        Day(day): Day,
        most: usize,
        reader: Option<PlayerId>,
    ) -> Result<Leaderboard<DailyWin>> {
        const ALL: &str = "FROM daily_attempts CROSS JOIN players ON id = player WHERE day = ?";
        const LISTED: &str = "won AND hints = 0";
        self.read(&self.listings, |db| {
            let sql = format!("SELECT id, name, guesses {ALL} AND {LISTED} ORDER BY guesses, updated_at LIMIT ?");
            let top = rows(db, &sql, (day, most))?.into_iter();
            let top = top.map(|(id, name, guesses)| (id, DailyWin { name, guesses })).collect();
            Leaderboard::of(top, |a, b| a.guesses == b.guesses, reader, |id| {
                let sql = format!("SELECT name, guesses, {LISTED}, finished OR hints {ALL} AND player = ?");
                Ok(match rows(db, &sql, (day, id))?.pop() {
                    Some((name, guesses, true, _)) => {
                        let sql = format!("SELECT count(*) FROM daily_attempts WHERE day = ? AND {LISTED} AND guesses < ?");
                        let ahead: Vec<(usize,)> = rows(db, &sql, (day, guesses))?;
                        OwnPlace::Below(ahead[0].0 + 1, DailyWin { name, guesses })
                    }
                    Some((_, _, _, true)) => OwnPlace::NotToday,
                    _ => OwnPlace::NeedsWin,
                })
            })
        })
    }
}

pub fn daily(page: &mut Page, day: Day, board: &Leaderboard<DailyWin>) {
    let (language, date) = (page.language, day.date());
    match board.rows.is_empty() {
        true => say!(page, "Daily word for {date}: nobody yet. Try /daily!", date),
        false => say!(page, "Daily word for {date}:", date),
    }
    page.table(with_own(board).map(|(place, it)| {
        [format!("{place}."), it.name.clone(), amounts::guesses(it.guesses).text(language)]
    }));
    page.say(daily_need(&board.own));
    page.json(|_| ScoresMessage::DailyTop(DailyTop::of(language, day, board)));
}

pub fn all_time(
    page: &mut Page,
    boards: &[(Rules, Leaderboard<Ranking>)],
    has_more: bool,
    is_guest: bool,
) {
    let language = page.language;
    for (rules, board) in boards {
        say!(page, "{game}, all time:", game = title(language, *rules));
        page.table(with_own(board).map(|(place, it)| {
            let mean = language.decimal(it.guesses as f64 / it.won as f64, 2);
            let won = t!(language, "won {won} of {played}", won = it.won, played = it.played);
            [format!("{place}."), it.name.clone(), t!(language, "mean {mean}", mean), won]
        }));
        page.say(need(&board.own));
    }
    let own = if is_guest { OwnPlace::NeedsName } else { OwnPlace::NeedsWin };
    let none_yet = sentence!("No all-time results yet.").then(need(&own));
    if boards.is_empty() {
        page.say(&none_yet);
    } else if has_more {
        say!(page, "For other games, name one, like /top digits 4 6 or /top warmer.");
    } else {
        page.line(about_the_mean(language));
        say!(page, "Players with five wins or more come first.");
    }
    page.json(|_| ScoresMessage::Top {
        boards: boards.iter().map(|it| DrawnLeaderboard::of(language, it)).collect(),
        text: if boards.is_empty() {
            none_yet.text_on_page(language)
        } else {
            about_the_mean(language).to_owned()
        },
    });
}

fn with_own<Row>(board: &Leaderboard<Row>) -> impl Iterator<Item = (usize, &Row)> {
    let own = if let OwnPlace::Below(place, row) = &board.own { Some((*place, row)) } else { None };
    board.rows.iter().map(|(place, row)| (*place, row)).chain(own)
}

pub fn daily_need(own: &OwnPlace<DailyWin>) -> Sentence {
    match own {
        OwnPlace::Among | OwnPlace::Below(..) => Sentence::Nothing,
        OwnPlace::NeedsName => sentence!(
            "To be listed, /claim a name and find today's word with no hint or clue.",
            on_page = "To be listed, claim a name and find today's word with no hint or clue."
        ),
        OwnPlace::NeedsWin => sentence!("To be listed, find today's word with no hint or clue."),
        OwnPlace::NotToday => sentence!("To be listed, find tomorrow's word with no hint or clue."),
    }
}

pub fn need(own: &OwnPlace<Ranking>) -> Sentence {
    match own {
        OwnPlace::NeedsName => sentence!(
            "To be listed, /claim a name and win with no hint, /easy or /list.",
            on_page = "To be listed, claim a name and win at the normal level, on my words, with no hint."
        ),
        OwnPlace::NeedsWin => sentence!(
            "To be listed, win with no hint, /easy or /list.",
            on_page = "To be listed, win at the normal level, on my words, with no hint."
        ),
        _ => Sentence::Nothing,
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
        let text = daily_need(&board.own).text_on_page(language);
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
        let text = need(&board.own).text_on_page(language);
        Self { title: scores::title(language, *rules), rows, own, text }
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
