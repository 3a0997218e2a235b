//! One word a day, the same for everyone.

use super::attempt::Attempt;
use crate::app::player::Visit;
use crate::app::words::DailyWords;
use crate::base::language::Language;
use crate::game::{Board, Round, Secret};
use crate::records::{AttemptRow, Day, Occasion, PlayerId, Streak};
use crate::say::amounts;
use crate::say::sentence::Refusal;
use serde::Serialize;
use std::sync::Arc;
use std::time::Duration;
use ts_rs::TS;

/// One visit's part in the daily word.
pub struct Daily {
    words: Arc<DailyWords>,
    /// Running or not. A guest's is nowhere else.
    pub latest: Option<Box<(Day, AttemptRow)>>,
}

impl Daily {
    pub fn new(words: Arc<DailyWords>) -> Self {
        Self { words, latest: None }
    }

    /// Today's attempt, new or resumed. One that is over is only shown.
    pub fn open(&self, visit: &Visit) -> Result<Option<Attempt>, Refusal> {
        let day = visit.today();
        let begun =
            match (self.latest.as_deref().filter(|(its_day, _)| *its_day == day), visit.player()) {
                (None, Some(player)) => {
                    visit.services.records()?.attempt_at(Occasion::Daily(player, day))?
                }
                (latest, _) => latest.map(|(_, row)| row.clone()),
            };
        let attempt = match begun {
            Some(row) => Attempt::resume(blank(visit, &row.word), &row),
            None => Attempt::new(blank(visit, &self.words.of(day, &visit.services)), false),
        };
        if attempt.is_over() {
            say!(visit, "You've already played today's word.");
            summarise(visit, day, &attempt.round);
        }
        Ok(Some(attempt).filter(|it| !it.is_over()))
    }

    /// The word may have been replaced since an untouched attempt was opened. From now on it stays.
    pub fn replacement(
        &self,
        visit: &Visit,
        day: Day,
        Attempt { row, .. }: &Attempt,
    ) -> Option<Attempt> {
        let word = (row.guesses + row.moves.hints == 0).then(|| self.words.fix(day))??;
        (word != row.word).then(|| Attempt::new(blank(visit, &word), false))
    }

    pub fn keep(&mut self, visit: &Visit, day: Day, row: AttemptRow, growth: usize) {
        match (visit.player(), &visit.services.records) {
            (Some(player), Some(records)) => {
                let occasion = Occasion::Daily(player, day);
                match (records.shares.result_bytes.spend(visit.payer(), growth), row.finished) {
                    (Ok(()), true) => {
                        visit.unsaved.borrow_mut().attempt = Some((occasion, row.clone()))
                    }
                    // A guess never waits for the disk.
                    (Ok(()), false) => {
                        _ = records.save(|batch| batch.add_attempt(occasion, row.clone()))
                    }
                    (Err(error), true) => visit.report_loss(player, error),
                    (Err(_), false) => {}
                }
            }
            (None, Some(_)) if row.finished => say!(
                visit,
                "To keep a streak and be in /top, use /claim.",
                on_page = "To keep a streak and be on the leaderboard, claim a name."
            ),
            _ => {}
        }
        self.latest = Some(Box::new((day, row)));
    }

    /// The visit starts afresh as someone else, a claimed name or a guest.
    pub fn change_hands(&mut self, visit: &Visit, player: Option<PlayerId>) {
        let of_guest = self.latest.take().filter(|_| visit.player().is_none());
        visit.visitor.scorebook.belong_to(player);
        // Otherwise a guest could look at the daily word first, and then log in to win it.
        if let (Some((day, row)), Some(player), Some(records)) =
            (of_guest.map(|it| *it), player, &visit.services.records)
            && matches!(records.attempt_at(Occasion::Daily(player, day)), Ok(None))
        {
            say!(visit, "You began the daily word as a guest, so that is your go for today.");
            let bytes = row.bytes();
            self.keep(visit, day, row, bytes);
        }
    }
}

pub fn blank(visit: &Visit, word: &str) -> Round {
    Round::new(Secret::word(word, visit.services.language))
}

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum DailyMessage {
    Daily { share: String, text: String },
}

pub fn summarise(visit: &Visit, day: Day, round: &Round) {
    let next_in =
        Duration::from_secs(day.end(&visit.services.zone).saturating_sub(visit.now.unix_seconds));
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
    let mut stats = visit.services.records().ok()?.stats(visit.player()?).ok()?;
    let board = round.board();
    stats.add_daily(day, board.guesses(), (board.is_won(), true), visit.now.unix_seconds);
    Some(stats.streak(visit.today(), &visit.services.zone))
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
