//! The leaderboards, each ending with the reader.

use super::stats::{about_the_mean, title};
use crate::game::Rules;
use crate::records::{DailyWin, Day, Leaderboard, OwnPlace, Ranking};
use crate::say::amounts;
use crate::say::page::Page;

pub fn daily(page: &mut Page, day: Day, board: &Leaderboard<DailyWin>) {
    let (language, date) = (page.language, day.date());
    match board.rows.is_empty() {
        true => say!(page, "Daily word for {date}: nobody yet. Try /daily!", date),
        false => say!(page, "Daily word for {date}:", date),
    }
    page.table(with_own(board).map(|(place, it)| {
        [format!("{place}."), it.name.clone(), amounts::guesses(it.guesses).text(language)]
    }));
    daily_need(page, &board.own);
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
        need(page, &board.own);
    }
    if boards.is_empty() {
        none_yet(page, is_guest);
    } else if has_more {
        say!(page, "For other games, name one, like /top digits 4 6 or /top warmer.");
    } else {
        page.line(about_the_mean(language));
        say!(page, "Players with five wins or more come first.");
    }
}

pub fn none_yet(page: &mut Page, is_guest: bool) {
    say!(page, "No all-time results yet.");
    need(page, &if is_guest { OwnPlace::NeedsName } else { OwnPlace::NeedsWin });
}

fn with_own<Row>(board: &Leaderboard<Row>) -> impl Iterator<Item = (usize, &Row)> {
    let own = if let OwnPlace::Below(place, row) = &board.own { Some((*place, row)) } else { None };
    board.rows.iter().map(|(place, row)| (*place, row)).chain(own)
}

pub fn daily_need(page: &mut Page, own: &OwnPlace<DailyWin>) {
    let with_name = page.either(
        t!(page, "To be listed, /claim a name and find today's word with no hint or clue."),
        t!(page, "To be listed, claim a name and find today's word with no hint or clue."),
    );
    still_needed(
        page,
        own,
        with_name,
        t!(page, "To be listed, find today's word with no hint or clue."),
    );
}

pub fn need(page: &mut Page, own: &OwnPlace<Ranking>) {
    let with_name = page.either(
        t!(page, "To be listed, /claim a name and win with no hint, /easy or /list."),
        t!(
            page,
            "To be listed, claim a name and win at the normal level, on my words, with no hint."
        ),
    );
    let win = page.either(
        t!(page, "To be listed, win with no hint, /easy or /list."),
        t!(page, "To be listed, win at the normal level, on my words, with no hint."),
    );
    still_needed(page, own, with_name, win);
}

fn still_needed<Row>(page: &mut Page, own: &OwnPlace<Row>, name_and_win: &str, win: &str) {
    match own {
        OwnPlace::Among | OwnPlace::Below(..) => {}
        OwnPlace::NeedsName => page.line(name_and_win),
        OwnPlace::NeedsWin => page.line(win),
        OwnPlace::NotToday => {
            say!(page, "To be listed, find tomorrow's word with no hint or clue.")
        }
    }
}
