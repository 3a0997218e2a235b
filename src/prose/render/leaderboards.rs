//! The leaderboards, each ending with the reader.

use super::listings::{ABOUT_THE_MEAN, title};
use crate::game::Rules;
use crate::prose::page::{Page, count, say};
use crate::records::{DailyWin, Day, Leaderboard, OwnPlace, Ranking};

pub fn daily(page: &mut Page, day: Day, board: &Leaderboard<DailyWin>) {
    let nobody = if board.rows.is_empty() { " nobody yet. Try /daily!" } else { "" };
    say!(page, "Daily word for {}:{nobody}", day.date());
    page.table(with_own(board).map(|(place, it)| {
        [format!("{place}."), it.name.clone(), count(it.guesses, "guess").to_string()]
    }));
    daily_need(page, &board.own);
}

pub fn all_time(
    page: &mut Page,
    boards: &[(Rules, Leaderboard<Ranking>)],
    has_more: bool,
    is_guest: bool,
) {
    for (rules, board) in boards {
        say!(page, "{}, all time:", title(*rules));
        page.table(with_own(board).map(|(place, it)| {
            let mean = format!("mean {:.2}", it.guesses as f64 / it.won as f64);
            [format!("{place}."), it.name.clone(), mean, format!("won {} of {}", it.won, it.played)]
        }));
        need(page, &board.own);
    }
    if boards.is_empty() {
        none_yet(page, is_guest);
    } else if has_more {
        page.line("For other games, name one, like /top digits 4 6 or /top warmer.");
    } else {
        say!(page, "{ABOUT_THE_MEAN}\nPlayers with five wins or more come first.");
    }
}

pub fn none_yet(page: &mut Page, is_guest: bool) {
    page.line("No all-time results yet.");
    need(page, &if is_guest { OwnPlace::NeedsName } else { OwnPlace::NeedsWin });
}

fn with_own<Row>(board: &Leaderboard<Row>) -> impl Iterator<Item = (usize, &Row)> {
    let own = if let OwnPlace::Below(place, row) = &board.own { Some((*place, row)) } else { None };
    board.rows.iter().map(|(place, row)| (*place, row)).chain(own)
}

pub fn daily_need(page: &mut Page, own: &OwnPlace<DailyWin>) {
    still_needed(page, own, "find today's word with no hint or clue");
}

pub fn need(page: &mut Page, own: &OwnPlace<Ranking>) {
    let win = page.either(
        "win with no hint, /easy or /list",
        "win at the normal level, on my words, with no hint",
    );
    still_needed(page, own, win);
}

fn still_needed<Row>(page: &mut Page, own: &OwnPlace<Row>, win: &str) {
    match own {
        OwnPlace::Among | OwnPlace::Below(..) => {}
        OwnPlace::NeedsName => {
            say!(page, "To be listed, {} a name and {win}.", page.either("/claim", "claim"))
        }
        OwnPlace::NeedsWin => say!(page, "To be listed, {win}."),
        OwnPlace::NotToday => page.line("To be listed, find tomorrow's word with no hint or clue."),
    }
}
