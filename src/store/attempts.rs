//! One player's go at a secret that others share: the daily word, a word of a puzzle, or a round of a
//! class's lesson.

use super::batch::add_stars;
use super::shares::ATTEMPT_BYTES;
use super::{Error, FirstTry, PlayerId, Records, Result, rows};
use crate::base::{Day, Now, limits};
use crate::game::{Level, Moves, Round, stars_for};
use rusqlite::{Connection, ErrorCode, OptionalExtension, Row};
use serde::{Deserialize, Serialize};

/// That is no reason to lose the rest of a batch.
pub fn is_of_removed_name(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(ErrorCode::ConstraintViolation)
}

/// Whose go at which secret. There is one attempt for each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Occasion {
    Daily(PlayerId, Day),
    Puzzle(EntrantId, usize),
    Lesson(PupilId, LessonRound, Day),
    /// At the word in this place of a sitting. Only its first try is kept.
    Practice(PupilId, usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct LessonRound {
    pub lesson: u32,
    pub round: u32,
    pub letters: usize,
}

impl LessonRound {
    /// Its row, which comes with its first attempt.
    fn store(
        self,
        db: &Connection,
        pupil: i64,
        day: u64,
        AttemptRow { word, first_try, .. }: &AttemptRow,
    ) -> rusqlite::Result<Result<u64>> {
        let sql = "SELECT class, (SELECT id FROM lesson_rounds WHERE class = pupils.class AND lesson = ? AND round = ?)
                   FROM pupils WHERE id = ?";
        let class = match rows(db, sql, (self.lesson, self.round, pupil))?.pop() {
            None => return Ok(Err(Error::Superseded)),
            Some((_, Some(id))) => return Ok(Ok(id)),
            Some((class, None)) => ClassId(class),
        };
        let sql = "INSERT INTO lesson_rounds SELECT NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?8
                   WHERE (SELECT count(*) FROM lesson_rounds WHERE class = ?1) < ?7 RETURNING id";
        let test = first_try.as_ref().map(|it| serde_json::json!(it.to_spell.test).to_string());
        let values =
            (class.0, self.lesson, self.round, day, word, self.letters, limits::CLASS_ROUNDS, test);
        Ok(rows(db, sql, values)?.pop().map(|(id,)| id).ok_or(Error::ClassFull))
    }
}

/// The whole attempt, so that one save makes up for any that failed or were replaced.
#[derive(Default, Clone)]
pub struct AttemptRow {
    pub moves: Moves,
    pub guesses: usize,
    pub won: bool,
    /// Won or given up.
    pub finished: bool,
    pub is_easy: bool,
    pub updated_at: u64,
    /// The words that a puzzle's hints have given, with spaces between them.
    pub suggested: String,
    /// A day's or a lesson's word is stored with its first attempt, if not before.
    pub word: String,
    /// In a spelling test. It is never read back.
    pub first_try: Option<Box<FirstTry>>,
}

pub const COLUMNS: &str =
    "board, guesses, hints, won, finished, updated_at, placed, suggested, easy";

impl AttemptRow {
    pub fn of(round: &Round, finished: bool, updated_at: u64) -> Self {
        let (guesses, won) = (round.board().guesses(), round.board().is_won());
        let word = round.secret().reveal().to_string();
        Self {
            moves: Moves::of(round),
            guesses,
            won,
            finished,
            is_easy: round.board().level == Level::Easy,
            updated_at,
            suggested: String::new(),
            word,
            first_try: None,
        }
    }

    /// Of `COLUMNS` and the word.
    pub fn read(row: &Row) -> rusqlite::Result<Self> {
        let (board, guesses, hints, won, finished, updated_at, placed, suggested, is_easy, word) =
            row.try_into()?;
        let placed = serde_json::from_str(String::as_str(&placed)).unwrap_or_default();
        let moves = Moves { guesses: board, forgotten: 0, hints, placed };
        Ok(Self {
            moves,
            guesses,
            won,
            finished,
            is_easy,
            updated_at,
            suggested,
            word,
            first_try: None,
        })
    }

    /// About what it takes in the file.
    pub fn bytes(&self) -> usize {
        ATTEMPT_BYTES
            + self.moves.guesses.len()
            + self.suggested.len()
            + 3 * self.moves.placed.len()
            + self.first_try.as_ref().map_or(0, |it| it.bytes())
    }

    /// Whether it was found only after clues had given most of its letters.
    pub fn was_spelled_out(&self, letters: usize) -> bool {
        let Moves { hints, placed, .. } = &self.moves;
        let clues =
            hints.saturating_sub(self.suggested.split_whitespace().count()).min(placed.len());
        self.won && 2 * clues > letters
    }

    pub fn replay(&self, mut blank: Round) -> Round {
        if self.is_easy {
            blank.make_easy();
        }
        self.moves.replay(blank.clone()).unwrap_or(blank)
    }

    /// A second window can neither reopen an attempt nor shorten it. The inner result is for its player.
    pub fn store(&self, db: &Connection, occasion: Occasion) -> rusqlite::Result<Result<()>> {
        let verdict = self.store_board(db, occasion)?;
        if let Some(first_try) = self.first_try.as_ref().filter(|_| verdict.is_ok()) {
            first_try.store(db, occasion)?;
        }
        Ok(verdict)
    }

    fn store_board(&self, db: &Connection, occasion: Occasion) -> rusqlite::Result<Result<()>> {
        let Self { moves, guesses, won, finished, is_easy, updated_at, suggested, word, .. } = self;
        let (table, who, which, if_removed) = match occasion {
            Occasion::Daily(PlayerId(player), Day(day)) => {
                db.prepare_cached("INSERT OR IGNORE INTO daily_words VALUES (?, ?)")?
                    .execute((day, word))?;
                ("daily_attempts", player, day, Error::NoSuchPlayer)
            }
            Occasion::Puzzle(EntrantId(entrant), word) => {
                ("puzzle_attempts", entrant, word as u64, Error::Superseded)
            }
            Occasion::Lesson(PupilId(pupil), round, Day(day)) => {
                match round.store(db, pupil, day, self)? {
                    Ok(round) => ("lesson_attempts", pupil, round, Error::Superseded),
                    Err(error) => return Ok(Err(error)),
                }
            }
            Occasion::Practice(..) => return Ok(Ok(())),
        };
        let sql = format!(
            "INSERT INTO {table} VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)
             ON CONFLICT DO UPDATE SET ({COLUMNS}) = (?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11 OR easy)
             WHERE NOT finished AND guesses <= ?4"
        );
        let placed = format!("{:?}", moves.placed);
        let values = (
            who,
            which,
            &moves.guesses,
            guesses,
            moves.hints,
            won,
            finished,
            updated_at,
            placed,
            suggested,
            is_easy,
        );
        match db.prepare_cached(&sql)?.execute(values) {
            Ok(0) => Ok(Err(Error::Superseded)),
            Err(error) if is_of_removed_name(&error) => Ok(Err(if_removed)),
            Ok(_) if *won => self.award_stars(db, occasion).map(Ok),
            stored => stored.map(|_| Ok(())),
        }
    }

    /// A puzzle's outlast it, and are on no leaderboard.
    fn award_stars(&self, db: &Connection, occasion: Occasion) -> rusqlite::Result<()> {
        match occasion {
            Occasion::Daily(player, _) => add_stars(db, player, self.guesses, self.updated_at),
            Occasion::Puzzle(EntrantId(entrant), _) => {
                let sql = "UPDATE players SET puzzle_stars = puzzle_stars + ?
                           WHERE id = (SELECT player FROM entrants WHERE id = ?)";
                db.prepare_cached(sql)?.execute((stars_for(self.guesses), entrant)).map(drop)
            }
            Occasion::Lesson(..) | Occasion::Practice(..) => Ok(()),
        }
    }
}

impl Records {
    /// As its player was last shown it, also if that is still on its way to the disk.
    pub fn attempt_at(&self, occasion: Occasion) -> Result<Option<AttemptRow>> {
        // First, so that a commit in between leaves it in one of the two.
        let waiting = self.waiting_attempt(occasion);
        let (word, rest, who, which) = match occasion {
            Occasion::Daily(PlayerId(player), Day(day)) => (
                "word",
                "daily_attempts JOIN daily_words USING (day) WHERE player = ? AND day = ?",
                player,
                day,
            ),
            Occasion::Puzzle(EntrantId(entrant), word) => {
                ("''", "puzzle_attempts WHERE entrant = ? AND word = ?", entrant, word as u64)
            }
            // Its room or its visit has the board.
            Occasion::Lesson(..) | Occasion::Practice(..) => return Ok(None),
        };
        let sql = format!("SELECT {COLUMNS}, {word} FROM {rest}");
        let stored = self.read(&self.listings, |db| {
            db.prepare_cached(&sql)?.query_row((who, which), AttemptRow::read).optional()
        })?;
        Ok(waiting.filter(|_| stored.as_ref().is_none_or(|it| !it.finished)).or(stored))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct EntrantId(pub i64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ClassId(pub i64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PupilId(pub i64);

pub struct Attempt {
    pub round: Round,
    /// Kept up with the round move by move, so that a long board is not written out anew each time.
    pub row: AttemptRow,
    /// Of the row, from its player's share of the records.
    paid_bytes: usize,
}

impl Attempt {
    pub fn new(round: Round, finished: bool) -> Self {
        Self { row: AttemptRow::of(&round, finished, 0), round, paid_bytes: 0 }
    }

    /// As far as `row` had got.
    pub fn resume(blank: Round, row: &AttemptRow) -> Self {
        let paid_bytes = if row.guesses + row.moves.hints > 0 { row.bytes() } else { 0 };
        Self { round: row.replay(blank), row: row.clone(), paid_bytes }
    }

    pub fn is_over(&self) -> bool {
        self.row.finished
    }

    pub fn note_try(&mut self, tried: &str) {
        self.row.moves.add(tried);
    }

    /// Answers whether it is a new one.
    pub fn note_suggestion(&mut self, word: &str) -> bool {
        let is_new = self.row.suggested.split(' ').all(|it| it != word);
        if is_new {
            let gap = if self.row.suggested.is_empty() { "" } else { " " };
            self.row.suggested.extend([gap, word]);
        }
        is_new
    }

    /// After a move. Answers by how many bytes its row has grown.
    pub fn catch_up(&mut self, now: Now, today: Day) -> usize {
        if self.round.board().guesses() <= 1 && self.row.first_try.is_none() {
            self.row.first_try = FirstTry::of(&self.round, today);
        }
        let (row, board) = (&mut self.row, self.round.board());
        (row.guesses, row.won, row.updated_at) =
            (board.guesses(), board.is_won(), now.unix_seconds);
        row.is_easy = board.level == Level::Easy;
        (row.moves.hints, row.moves.placed) = (self.round.hints, board.places_shown());
        row.bytes().saturating_sub(std::mem::replace(&mut self.paid_bytes, row.bytes()))
    }
}
