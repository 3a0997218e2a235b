//! The daily word.

use crate::app::api::DailyUpdate;
use crate::base::language::Language;
use crate::game::Board;
use crate::records::{Day, Streak};
use crate::say::amounts;
use crate::say::page::Page;
use std::time::Duration;

pub fn update(page: &mut Page, update: &DailyUpdate) {
    match update {
        DailyUpdate::Opened(day) => {
            say!(
                page,
                "Here is the daily word for {date}. Everyone gets the same one.",
                date = day.date()
            )
        }
        DailyUpdate::Unmarked => page.say(sentence!(
            "The daily word has no easy level, but /clue works.",
            on_page = "The daily word has no easy level, but a clue works."
        )),
        DailyUpdate::SetAside => page.say(sentence!(
            "You can go back to the daily word with /daily.",
            on_page = "You can go back to the daily word later today."
        )),
        DailyUpdate::OutOfGuesses => say!(page, "That's all the guesses for today's word."),
        DailyUpdate::AlreadyPlayed => say!(page, "You've already played today's word."),
        DailyUpdate::Summary { day, board, hints, next_in, streak } => {
            say!(page, "Here's a summary to share. It gives nothing away:");
            page.line("");
            for line in summary(page.language, *day, board, *hints) {
                page.line(format!("  {line}"));
            }
            page.line(format!("\n{}", outlook(page.language, *streak, *next_in)));
        }
        DailyUpdate::NeedsClaim => page.say(sentence!(
            "To keep a streak and be in /top, use /claim.",
            on_page = "To keep a streak and be on the leaderboard, claim a name."
        )),
    }
}

pub fn outlook(language: Language, streak: Option<Streak>, next_in: Duration) -> String {
    let streak = streak.map(|Streak { current, longest }| {
        let longest = t!(language, "{n} day" | "{n} days", n = longest);
        t!(
            language,
            "Your streak is {n} day, and your longest is {longest}."
                | "Your streak is {n} days, and your longest is {longest}.",
            n = current,
            longest
        ) + "\n"
    });
    let wait = next_in.as_secs().div_ceil(60) as usize;
    let (hours, minutes) = (amounts::hours(wait / 60), amounts::minutes(wait % 60));
    let next = match (wait / 60, wait % 60) {
        (0, 0) => t!(language, "The next daily word is ready.").to_owned(),
        (1.., 1..) => {
            t!(language, "The next daily word comes in {hours} and {minutes}.", hours, minutes)
        }
        _ => t!(
            language,
            "The next daily word comes in {time}.",
            time = if wait < 60 { minutes } else { hours }
        ),
    };
    streak.unwrap_or_default() + &next
}

/// Lines of scores without letters, so that they give nothing away.
pub fn summary(language: Language, day: Day, board: &Board, hints: usize) -> Vec<String> {
    const ROWS: usize = 12;
    let length = board.rules().length().unwrap_or(0);
    let mut result = match board.is_won() {
        true => t!(language, "found in {n} guess" | "found in {n} guesses", n = board.guesses()),
        false => t!(
            language,
            "gave up after {n} guess" | "gave up after {n} guesses",
            n = board.guesses()
        ),
    };
    if hints > 0 {
        result += &format!(", {}", amounts::hints(hints).text(language));
    }
    let mut lines =
        vec![t!(language, "Cows and Bulls {date}: {result}", date = day.date(), result)];
    let initial = |word: &str| String::from_iter(word.chars().take(1));
    let (bull, cow) = (initial(t!(language, "Bull")), initial(t!(language, "Cow")).to_lowercase());
    for (_, score) in board.scores().take(ROWS) {
        lines.push(format!("{:.<length$}", bull.repeat(score.bulls) + &cow.repeat(score.cows)));
    }
    if let more @ 1.. = board.scores().count().saturating_sub(ROWS) {
        lines.push(format!("({})", t!(language, "and {n} more" | _, n = more)));
    }
    if board.is_won() {
        lines.push(bull.repeat(length));
    }
    lines
}
