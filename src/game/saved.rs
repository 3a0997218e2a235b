//! Rounds as they are stored. This is part of the records' format, which every later release reads.
//!
//! Scores and marks are not stored: the guesses are played again.

use super::{Game, Guess, Level, Mode, Outcome, Round, Rules, Secret, Theme, ToSpell};
use crate::base::{Language, limits};
use crate::dictionary::easy;
use serde::{Deserialize, Serialize};

/// A game by its key.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct SavedGame(pub Game);

impl From<SavedGame> for String {
    fn from(SavedGame(game): SavedGame) -> Self {
        game.key()
    }
}

impl TryFrom<String> for SavedGame {
    type Error = &'static str;

    fn try_from(key: String) -> Result<Self, Self::Error> {
        let is_playable = |rules: &Rules| match *rules {
            Rules::Word(length) => (1..=limits::WORD_LETTERS).contains(&length),
            Rules::Digits(_) => true,
            Rules::Number(top) => limits::HIGHEST_NUMBERS.contains(&top),
        };
        let sized = Rules::from_key(&key).filter(is_playable).map(Rules::game);
        sized.or((key == "words").then_some(Game::Words(None))).map(Self).ok_or("no such game")
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SavedSecret(
    SavedGame,
    String,
    #[serde(default)] Language,
    #[serde(default, skip_serializing_if = "Option::is_none")] Option<String>,
);

impl SavedSecret {
    pub fn of(secret: &Secret) -> Self {
        let spelling = secret.spelling().map(|it| it.to_string());
        Self(
            SavedGame(secret.rules().game()),
            secret.reveal().to_string(),
            secret.language(),
            spelling,
        )
    }

    pub fn restore(&self) -> Option<Secret> {
        let &Self(SavedGame(game), ref text, language, ref spelling) = self;
        match game.rules()? {
            rules @ Rules::Word(_) => rules
                .saved_guess(text)
                .map(|_| Secret::word(text, language).spelt(spelling.as_deref())),
            rules => rules.secret(text, language).ok(),
        }
    }
}

impl Rules {
    /// A word is not folded again, since another release may fold it differently.
    pub fn saved_guess(self, text: &str) -> Option<Guess> {
        match self {
            Self::Word(length) => {
                (text.chars().count() == length).then(|| Guess::Symbols(text.to_owned()))
            }
            _ => self.guess(text).ok(),
        }
    }
}

/// What a guesser has done in a round.
#[derive(Default, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Moves {
    /// With spaces between them. One within a try is stored as an underscore.
    pub guesses: String,
    /// Guesses that are too old to be kept.
    #[serde(skip_serializing_if = "is_default")]
    pub forgotten: usize,
    #[serde(skip_serializing_if = "is_default")]
    pub hints: usize,
    /// The places whose symbols have been shown.
    #[serde(skip_serializing_if = "is_default")]
    pub placed: Vec<usize>,
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Moves {
    pub fn of(round: &Round) -> Self {
        let board = round.board();
        let mut moves = Self {
            forgotten: board.guesses() - board.turns().len(),
            guesses: String::new(),
            hints: round.hints,
            placed: board.places_shown(),
        };
        for turn in board.turns() {
            moves.add(&turn.guess.to_string());
        }
        moves
    }

    pub fn add(&mut self, tried: &str) {
        let gap = if self.guesses.is_empty() { "" } else { " " };
        self.guesses.extend([gap, &tried.replace(' ', "_")]);
    }

    pub fn tries(&self) -> impl Iterator<Item = String> {
        self.guesses.split_whitespace().map(|it| it.replace('_', " "))
    }

    pub fn replay(&self, mut round: Round) -> Option<Round> {
        for text in self.tries() {
            // A puzzle keeps a win as it was typed, which may be longer: "coeur" for "cœur".
            let guess = round.rules().saved_guess(&text).or_else(|| round.read_guess(&text).ok());
            round.guess(guess?);
        }
        if !self.placed.is_empty() {
            round.place(|at| self.placed.contains(&at));
        }
        round.count_forgotten(self.forgotten);
        round.hints = self.hints;
        Some(round)
    }
}

#[derive(Serialize, Deserialize)]
pub struct SavedRound {
    secret: SavedSecret,
    level: Level,
    theme: Option<SavedTheme>,
    moves: Moves,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    to_spell: Option<Box<ToSpell>>,
}

#[derive(Serialize, Deserialize)]
enum SavedTheme {
    Everyday,
    Topic,
    OwnList,
    Noted(String),
}

impl SavedRound {
    pub fn of(round: &Round) -> Self {
        let theme = round.board().theme.as_ref().map(|theme| match theme {
            Theme::Everyday => SavedTheme::Everyday,
            Theme::Topic(_) => SavedTheme::Topic,
            Theme::OwnList(None) => SavedTheme::OwnList,
            Theme::OwnList(Some(note)) => SavedTheme::Noted(note.to_string()),
        });
        let (secret, level) = (SavedSecret::of(round.secret()), round.board().level);
        let to_spell = round.to_spell().cloned().map(Box::new);
        Self { secret, level, theme, moves: Moves::of(round), to_spell }
    }

    pub fn restore(&self) -> Option<Round> {
        let secret = self.secret.restore()?;
        let theme = self.theme.as_ref().and_then(|theme| match theme {
            SavedTheme::Topic => {
                easy::topic_of(secret.language(), secret.reveal().symbols()).map(Theme::Topic)
            }
            SavedTheme::Everyday => Some(Theme::Everyday),
            SavedTheme::OwnList => Some(Theme::OwnList(None)),
            SavedTheme::Noted(note) => Some(Theme::OwnList(Some(note.as_str().into()))),
        });
        self.moves.replay(match (self.to_spell.clone(), theme) {
            (Some(it), Some(Theme::OwnList(clue))) => Round::of_spelling(secret, *it, clue),
            (_, theme) => Round::of(secret, self.level, theme),
        })
    }
}

/// The game, the mode, guesses, hints, whether it was won, whether it was practice, its time, and
/// whether it was hard.
#[derive(Serialize, Deserialize)]
pub struct SavedOutcome(
    SavedGame,
    Option<Mode>,
    usize,
    usize,
    bool,
    bool,
    u64,
    #[serde(default)] bool,
);

impl SavedOutcome {
    pub fn of(
        &(Outcome { rules, mode, guesses, hints, won, is_practice, is_hard }, time): &(
            Outcome,
            u64,
        ),
    ) -> Self {
        Self(SavedGame(rules.game()), mode, guesses, hints, won, is_practice, time, is_hard)
    }

    pub fn restore(self) -> Option<(Outcome, u64)> {
        let Self(SavedGame(game), mode, guesses, hints, won, is_practice, time, is_hard) = self;
        Some((
            Outcome { rules: game.rules()?, mode, guesses, hints, won, is_practice, is_hard },
            time,
        ))
    }
}
