//! The daily word.

use crate::app::api::DailyUpdate;
use crate::game::Board;
use crate::prose::page::{Page, count, say};
use crate::records::{Day, Streak};
use std::time::Duration;

pub fn update(page: &mut Page, update: &DailyUpdate) {
    match update {
        DailyUpdate::Opened(day) => {
            say!(page, "Here is the daily word for {}. Everyone gets the same one.", day.date())
        }
        DailyUpdate::Unmarked => say!(
            page,
            "The daily word has no easy level, but {} works.",
            page.either("/clue", "a clue")
        ),
        DailyUpdate::SetAside => say!(
            page,
            "You can go back to the daily word {}.",
            page.either("with /daily", "later today")
        ),
        DailyUpdate::OutOfGuesses => page.line("That's all the guesses for today's word."),
        DailyUpdate::AlreadyPlayed => page.line("You've already played today's word."),
        DailyUpdate::Summary { day, board, hints, next_in, streak } => {
            page.line("Here's a summary to share. It gives nothing away:\n");
            for line in summary(*day, board, *hints) {
                say!(page, "  {line}");
            }
            say!(page, "\n{}", outlook(*streak, *next_in));
        }
        DailyUpdate::NeedsClaim => say!(
            page,
            "To keep a streak and be {}.",
            page.either("in /top, use /claim", "on the leaderboard, claim a name")
        ),
    }
}

pub fn outlook(streak: Option<Streak>, next_in: Duration) -> String {
    let streak = streak.map(|Streak { current, longest }| {
        format!(
            "Your streak is {}, and your longest is {}.\n",
            count(current, "day"),
            count(longest, "day")
        )
    });
    let minutes = next_in.as_secs().div_ceil(60) as usize;
    let when = match (minutes / 60, minutes % 60) {
        (0, 0) => "is ready".to_owned(),
        (0, minutes) => format!("comes in {}", count(minutes, "minute")),
        (hours, 0) => format!("comes in {}", count(hours, "hour")),
        (hours, minutes) => {
            format!("comes in {} and {}", count(hours, "hour"), count(minutes, "minute"))
        }
    };
    format!("{}The next daily word {when}.", streak.unwrap_or_default())
}

/// Lines of scores without letters, so that they give nothing away.
pub fn summary(day: Day, board: &Board, hints: usize) -> Vec<String> {
    const ROWS: usize = 12;
    let length = board.rules().length().unwrap_or(0);
    let verb = if board.is_won() { "found in" } else { "gave up after" };
    let help = if hints > 0 { format!(", {}", count(hints, "hint")) } else { String::new() };
    let guesses = count(board.guesses(), "guess");
    let mut lines = vec![format!("Cows and Bulls {}: {verb} {guesses}{help}", day.date())];
    for (_, score) in board.scores().take(ROWS) {
        lines.push(format!("{:.<length$}", "B".repeat(score.bulls) + &"c".repeat(score.cows)));
    }
    if let more @ 1.. = board.scores().count().saturating_sub(ROWS) {
        lines.push(format!("(and {more} more)"));
    }
    if board.is_won() {
        lines.push("B".repeat(length));
    }
    lines
}
