//! One word a day, the same for everyone.

use crate::app::player::{Account, Visit};
use crate::base::language::Language;
use crate::game::{Board, Round, Secret};
use crate::records::{Attempt, Day, Streak};
use crate::say::amounts;
use serde::Serialize;
use std::time::Duration;
use ts_rs::TS;

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum DailyMessage {
    Daily { share: String, text: String },
}

/// The word may have been replaced since an untouched attempt was opened. From now on it stays.
pub fn replacement(visit: &Visit, day: Day, round: &Round) -> Option<Round> {
    let is_untouched = round.board().guesses() == 0 && round.hints == 0;
    let word = is_untouched.then(|| visit.app.daily_words.fix(day))??;
    (word != round.secret().reveal().symbols())
        .then(|| Round::new(Secret::word(&word, visit.app.language)))
}

pub fn keep(visit: &Visit, account: &mut Account, day: Day, round: &Round, finished: bool) {
    if finished {
        summarise(visit, day, round);
    }
    let (round, updated_at) = (round.clone(), visit.now.unix_seconds);
    account.keep_attempt(visit, Attempt { day, round, finished, updated_at });
}

pub fn summarise(visit: &Visit, day: Day, round: &Round) {
    let next_in =
        Duration::from_secs(day.end(&visit.app.zone).saturating_sub(visit.now.unix_seconds));
    let lines = summary(visit.language(), day, round.board(), round.hints);
    let outlook = outlook(visit.language(), streak(visit, day, round), next_in);
    visit.show(|page| {
        say!(page, "Here's a summary to share. It gives nothing away:");
        page.line(format!("\n  {}\n\n{outlook}", lines.join("\n  ")));
        page.json(|_| DailyMessage::Daily { share: lines.join("\n"), text: outlook });
    });
}

/// With a finished round that may not be stored yet. A guest has none.
fn streak(visit: &Visit, day: Day, round: &Round) -> Option<Streak> {
    let mut stats = visit.app.records().ok()?.stats(visit.player()?).ok()?;
    let board = round.board();
    stats.add_daily(day, board.guesses(), (board.is_won(), true), visit.now.unix_seconds);
    Some(stats.streak(visit.today(), &visit.app.zone))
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
