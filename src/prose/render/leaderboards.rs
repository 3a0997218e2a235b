//! The leaderboards, each ending with the reader.

use super::stats::{about_the_mean, title};
use crate::game::Rules;
use crate::records::{DailyWin, Day, Leaderboard, OwnPlace, Ranking};
use crate::say::amounts;
use crate::say::page::Page;
use crate::say::sentence::Sentence;
use crate::web::listings::{DailyTop, DrawnLeaderboard, ScoresMessage};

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
