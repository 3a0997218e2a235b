//! One word a day, the same for everyone.

use super::scores::Streak;
use crate::base::{Day, Language, token};
use crate::game::{Board, Level, Round, Secret, Theme};
use crate::guessing::{self, DrawnTurn, secrets};
use crate::say::sentence::Sentence;
use crate::say::{Refusal, amounts};
use crate::store::{Attempt, AttemptRow, Error, Occasion, PlayerId, Records, Result, rows};
use crate::visit::{Services, Visit};
use parking_lot::Mutex;
use serde::Serialize;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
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

    fn begun(&self, visit: &Visit) -> Result<Option<Attempt>, Refusal> {
        let day = visit.today();
        let latest = self.latest.as_deref().filter(|(its_day, _)| *its_day == day);
        let row = match (latest, visit.player()) {
            (None, Some(player)) => visit.records()?.attempt_at(Occasion::Daily(player, day))?,
            (latest, _) => latest.map(|(_, row)| row.clone()),
        };
        Ok(row.map(|row| Attempt::resume(blank(visit, &row.word), &row)))
    }

    pub fn finished(&self, visit: &Visit) -> Result<Attempt, Refusal> {
        let finished = self.begun(visit)?.filter(Attempt::is_over);
        finished.ok_or_else(|| refusal!("You haven't finished today's word."))
    }

    /// Today's attempt, new at `level` or resumed at its own. One that is over is only shown.
    pub fn open(&self, visit: &Visit, level: Level) -> Result<Option<Attempt>, Refusal> {
        let new = || fresh(visit, &self.words.of(visit.today(), &visit.services), level);
        let attempt = self.begun(visit)?.unwrap_or_else(new);
        if !attempt.is_over() {
            return Ok(Some(attempt));
        }
        show_again(visit, &attempt);
        Ok(None)
    }

    /// The word may have been replaced since an untouched attempt was opened. From now on it stays.
    pub fn replacement(
        &self,
        visit: &Visit,
        day: Day,
        Attempt { round, row, .. }: &Attempt,
    ) -> Option<Attempt> {
        let word = (row.guesses + row.moves.hints == 0).then(|| self.words.fix(day))??;
        (word != row.word).then(|| fresh(visit, &word, round.board().level))
    }

    pub fn keep(&mut self, visit: &Visit, day: Day, row: AttemptRow, growth: usize) {
        match (visit.player(), &visit.services.records) {
            (Some(player), Some(records)) => {
                let occasion = Occasion::Daily(player, day);
                match (records.shares.result_bytes.spend(visit.payer(), growth), row.finished) {
                    (Ok(()), true) => {
                        visit.unsaved.borrow_mut().attempt = Some((occasion, row.clone().into()))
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
        visit.visitor.belong_to(player);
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

pub fn show_again(visit: &Visit, attempt: &Attempt) {
    say!(visit, "You've already played today's word.");
    let board = attempt.round.board();
    if board.guesses() > 0 {
        visit.print(|page| guessing::history(page, board));
        visit.say(sentence!("/review daily looks back at it.").only_in_terminal());
    }
    if !board.is_won() {
        visit.say(secrets::reveal(attempt.round.secret()).only_in_terminal());
    }
    summarise(visit, visit.today(), attempt);
}

pub fn fresh(visit: &Visit, word: &str, level: Level) -> Attempt {
    let mut round = blank(visit, word);
    if level == Level::Easy {
        round.make_easy();
    }
    Attempt::new(round, false)
}

pub fn easy_level() -> Sentence {
    sentence!("At the easy level it keeps your streak, but it isn't ranked.")
}

pub fn blank(visit: &Visit, word: &str) -> Round {
    let is_everyday = visit.solver().everyday().is_some_and(|it| it.dictionary.contains(word));
    let secret = Secret::word(word, visit.services.language);
    Round::of(secret, Level::Normal, is_everyday.then_some(Theme::Everyday))
}

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum DailyMessage {
    Daily { share: String, secret: String, turns: Vec<DrawnTurn>, text: String },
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
    if board.level == Level::Easy {
        result += &format!(", {}", t!(language, "easy level"));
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

const YEAR: u64 = 366;

pub enum DailyWords {
    /// Drawn with the system's randomness and then stored, so that neither the source nor a seed
    /// tells it, and a restart does not change it.
    Drawn(Mutex<Drawn>),
    /// Offline nothing is stored, so the date alone decides.
    ByDate,
}

#[derive(Default)]
pub struct Drawn {
    /// The last year's.
    words: BTreeMap<Day, String>,
    last_played: Option<Day>,
}

impl DailyWords {
    /// A word that has been taken off the list is replaced, unless someone has played it.
    pub fn of(&self, day: Day, services: &Services) -> String {
        let solver = services.solver();
        let dictionary = solver.everyday_words(None).unwrap_or(&solver.dictionary);
        let pool = dictionary.pool(None);
        let Self::Drawn(drawn) = self else {
            let mut order: Vec<&String> = pool.collect();
            fastrand::Rng::with_seed(0).shuffle(&mut order);
            return order[day.0 as usize % order.len()].clone();
        };
        let (records, first) = (services.records.as_ref(), Day(day.0.saturating_sub(YEAR)));
        let is_new_day = !drawn.lock().words.contains_key(&day);
        let stored = records.filter(|_| is_new_day).and_then(|it| it.daily_words(first).ok());

        let mut known = drawn.lock();
        known.words.extend(stored.unwrap_or_default());
        known.words.retain(|day, _| *day >= first);
        let is_played = known.last_played >= Some(day);
        let may_stay = |word: &str| is_played || dictionary.contains(word);
        let kept = known.words.get(&day).filter(|word| may_stay(word)).cloned();
        let proposal = kept.unwrap_or_else(|| least_used(pool, &known.words));
        known.words.insert(day, proposal.clone());
        drop(known);
        let stored = records.and_then(|it| it.daily_word(day, &proposal, may_stay).ok());
        let word = stored.unwrap_or(proposal);
        drawn.lock().words.insert(day, word.clone());
        if !may_stay(&word) {
            // The records know of an attempt from before the restart.
            self.fix(day);
        }
        word
    }

    /// From now on the day's word stays, whatever becomes of the list. Answers it, if it was drawn.
    fn fix(&self, day: Day) -> Option<String> {
        let Self::Drawn(drawn) = self else { return None };
        let mut known = drawn.lock();
        known.last_played = known.last_played.max(Some(day));
        known.words.get(&day).cloned()
    }
}

/// In a long list that is one which has not been used at all.
fn least_used<'a>(pool: impl Iterator<Item = &'a String>, past: &BTreeMap<Day, String>) -> String {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for word in past.values() {
        *uses.entry(word).or_default() += 1;
    }
    let mut rng = token::unguessable_rng();
    let ranked = pool.map(|word| (uses.get(word.as_str()), rng.u64(..), word));
    ranked.min().expect("a dictionary is never empty").2.clone()
}

impl Records {
    /// The words of the days from `first` on.
    pub fn daily_words(&self, first: Day) -> Result<Vec<(Day, String)>> {
        let sql = "SELECT day, word FROM daily_words WHERE day >= ?";
        let words: Vec<(u64, String)> = self.read(&self.listings, |db| rows(db, sql, [first.0]))?;
        Ok(words.into_iter().map(|(day, word)| (Day(day), word)).collect())
    }

    /// The day's word. `proposal` becomes it if there is none yet, or an unplayed one that may not stay.
    pub fn daily_word(
        &self,
        day: Day,
        proposal: &str,
        may_stay: impl Fn(&str) -> bool,
    ) -> Result<String> {
        let stored = || {
            let sql = "SELECT word FROM daily_words WHERE day = ?";
            self.read(&self.listings, |db| rows::<(String,)>(db, sql, [day.0]))
                .map(|mut words| words.pop().map(|(word,)| word))
        };
        let old = match stored()? {
            Some(word) if may_stay(&word) => return Ok(word),
            old => old,
        };
        let sql = "INSERT INTO daily_words VALUES (?1, ?2) ON CONFLICT DO UPDATE SET word = ?2
                   WHERE word = ?3 AND NOT EXISTS (SELECT 1 FROM daily_attempts WHERE day = ?1)";
        let values = (day.0, proposal.to_owned(), old);
        self.writer.write(move |db| db.execute(sql, values)).wait()?;
        stored()?.ok_or(Error::Unavailable)
    }
}

pub fn summarise(visit: &Visit, day: Day, Attempt { round, row, .. }: &Attempt) {
    let lines = summary(visit.language(), day, round.board(), round.hints);
    let outlook = streak(visit, day, row)
        .unwrap_or_default()
        .then(next_word(visit, day))
        .text(visit.language());
    visit.show(|page| {
        say!(page, "Here's a summary to share. It gives nothing away:");
        page.line(format!("\n  {}\n\n{outlook}", lines.join("\n  ")));
        let drawn = |turn| DrawnTurn::of(visit.language(), round.rules(), turn);
        page.json(|_| DailyMessage::Daily {
            share: lines.join("\n"),
            secret: round.secret().reveal_as_written(),
            turns: round.board().turns().iter().map(drawn).collect(),
            text: outlook,
        });
    });
}

/// With a finished attempt that may not be stored yet. A guest has none.
fn streak(visit: &Visit, day: Day, row: &AttemptRow) -> Option<Sentence> {
    let mut stats = visit.records().ok()?.stats(visit.player()?).ok()?;
    stats.add_daily(day, &AttemptRow { updated_at: visit.now.unix_seconds, ..row.clone() });
    let Streak { current, longest } = stats.streak(visit.today(), &visit.services.zone);
    Some(sentence!(
        "Your streak is {n} day, and your longest is {longest}."
            | "Your streak is {n} days, and your longest is {longest}.",
        n = current,
        longest = sentence!("{n} day" | "{n} days", n = longest)
    ))
}

fn next_word(visit: &Visit, day: Day) -> Sentence {
    let wait = day.end(&visit.services.zone).saturating_sub(visit.now.unix_seconds).div_ceil(60);
    let (whole_hours, rest) = (wait as usize / 60, wait as usize % 60);
    let (hours, minutes) = (amounts::hours(whole_hours), amounts::minutes(rest));
    match (whole_hours, rest) {
        (0, 0) => sentence!("The next daily word is ready."),
        (0, _) => sentence!("The next daily word comes in {time}.", time = minutes),
        (_, 0) => sentence!("The next daily word comes in {time}.", time = hours),
        _ => sentence!("The next daily word comes in {hours} and {minutes}.", hours, minutes),
    }
}
