//! The daily word.

use crate::app::update::DailyUpdate;
use crate::game::Board;
use crate::prose::page::{Page, count, say};
use crate::records::Day;

pub fn update(page: &mut Page, update: &DailyUpdate) {
    match update {
        DailyUpdate::Opened(day) => {
            say!(page, "Here is the daily word for {}. Everyone gets the same one.", day.date())
        }
        DailyUpdate::Unmarked => page.line("The daily word has no easy level, but /clue works."),
        DailyUpdate::SetAside => page.line("You can go back to the daily word with /daily."),
        DailyUpdate::OutOfGuesses => page.line("That's all the guesses for today's word."),
        DailyUpdate::AlreadyPlayed => page.line("You've already played today's word."),
        DailyUpdate::Summary { day, board, hints, next_in } => {
            summarise(page, *day, board, *hints);
            match next_in.as_secs().div_ceil(3600) as usize {
                0 => page.line("\nThe next daily word is ready."),
                hours => say!(page, "\nThe next daily word comes within {}.", count(hours, "hour")),
            }
        }
        DailyUpdate::NeedsClaim => page.line("To keep a streak and be in /top, use /claim."),
    }
}

/// Scores without letters, so that it gives nothing away.
fn summarise(page: &mut Page, day: Day, board: &Board, hints: usize) {
    const ROWS: usize = 12;
    let length = board.rules().length().unwrap_or(0);
    let verb = if board.is_won() { "found in" } else { "gave up after" };
    let help = if hints > 0 { format!(", {}", count(hints, "hint")) } else { String::new() };
    page.line("Here's a summary to share. It gives nothing away:\n");
    say!(page, "  Cows and Bulls {}: {verb} {}{help}", day.date(), count(board.guesses(), "guess"));
    for (_, score) in board.scores().take(ROWS) {
        say!(page, "  {:.<length$}", "B".repeat(score.bulls) + &"c".repeat(score.cows));
    }
    if let more @ 1.. = board.scores().count().saturating_sub(ROWS) {
        say!(page, "  (and {more} more)");
    }
    if board.is_won() {
        say!(page, "  {}", "B".repeat(length));
    }
}
