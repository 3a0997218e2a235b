//! One round: a secret, and the board on which its guesses are written.

use super::spelling_test::read_try;
use super::{
    BadGuess, Feedback, Guess, Level, Lineup, Mark, Mode, Outcome, Rules, Score, Secret, Shape,
    Stretch, ToSpell, marks,
};
use crate::base::{Keyboard, Language, limits, spelling, text};
use crate::dictionary::Topic;
use std::collections::VecDeque;
use std::sync::Arc;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Turn {
    pub guess: Guess,
    pub feedback: Feedback,
    /// One for each symbol at the easy level, and otherwise none.
    pub marks: Box<[Mark]>,
    /// Of the secret that it has won, if that is more than its letters.
    pub spelling: Option<Arc<str>>,
    /// Of a try in a spelling test.
    pub lineup: Lineup,
}

const MASK: &str = "***";

impl Turn {
    pub fn of(guess: Guess, feedback: Feedback) -> Self {
        Self { guess, feedback, marks: Box::default(), spelling: None, lineup: Lineup::default() }
    }

    /// Hides a rude guess from others.
    pub fn mask(&mut self) {
        let lineup = Lineup::hidden(if self.lineup.is_right() { "" } else { MASK });
        *self = Self { lineup, ..Self::of(Guess::Symbols(MASK.to_owned()), self.feedback) };
    }

    /// For people to read.
    pub fn as_written(&self) -> String {
        self.spelling.as_deref().map_or_else(|| self.guess.to_string(), str::to_owned)
    }

    pub fn is_masked(&self) -> bool {
        self.guess.symbols() == MASK
    }
}

/// Where a secret word came from, if not from the server's whole list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Theme {
    /// The everyday words of a whole dictionary.
    Everyday,
    Topic(Topic),
    /// With the word's note as a clue, in which the word is blanked out.
    OwnList(Option<Arc<str>>),
}

/// For each place, its symbol if a mark or a clue has shown it. It is empty before any has come.
pub type Placed = Box<[Option<char>]>;

/// What the guesser knows. It holds no secret, so it is all that a solver is given.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    rules: Rules,
    /// Of the secret.
    pub language: Language,
    turns: VecDeque<Turn>,
    guesses: usize,
    pub level: Level,
    pub theme: Option<Theme>,
    pub placed: Placed,
    pub shape: Shape,
    /// If so, its player is not told the length that its rules have.
    pub is_spelling: bool,
}

impl Board {
    pub fn new(rules: Rules, language: Language) -> Self {
        let (turns, level, placed, shape) = Default::default();
        Self {
            rules,
            language,
            turns,
            guesses: 0,
            level,
            theme: None,
            placed,
            shape,
            is_spelling: false,
        }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The latest turns, oldest first.
    pub fn turns(&self) -> &VecDeque<Turn> {
        &self.turns
    }

    /// At most this much memory.
    pub fn bytes(&self) -> usize {
        self.turns.capacity() * size_of::<Turn>() + self.turns.len() * self.turn_bytes()
    }

    /// For a guess's letters and marks.
    pub fn turn_bytes(&self) -> usize {
        let most = if self.is_spelling { 2 * limits::TRY_LETTERS } else { 0 };
        48 + 8 * (most + self.rules.length().unwrap_or(0))
    }

    /// Every guess made, including those too old to be kept.
    pub fn guesses(&self) -> usize {
        self.guesses
    }

    pub fn last_guess(&self) -> Option<&Guess> {
        self.turns.back().map(|turn| &turn.guess)
    }

    /// The easy level's help in Warmer and Colder, once two guesses can be compared.
    pub fn stretch(&self) -> Option<Stretch> {
        (self.level == Level::Easy && self.guesses > 1 && !self.is_won())
            .then(|| Stretch::of(self))?
    }

    pub fn is_on_list(&self) -> bool {
        matches!(self.theme, Some(Theme::OwnList(_)))
    }

    pub fn is_won(&self) -> bool {
        self.turns.back().is_some_and(|turn| turn.feedback == Feedback::Win)
    }

    /// The wrong guesses of a word or digit game.
    pub fn scores(&self) -> impl Iterator<Item = (&str, Score)> {
        self.turns.iter().filter_map(|turn| match turn.feedback {
            Feedback::Score(score) => Some((turn.guess.symbols(), score)),
            _ => None,
        })
    }

    /// Whether the marks and clues leave the digit `symbol` possible at `place`.
    pub fn allows_at(&self, place: usize, symbol: char) -> bool {
        let rules_out = |turn: &Turn| {
            turn.marks.get(place).is_some_and(|mark| *mark != Mark::Bull)
                && turn.guess.symbols().chars().nth(place) == Some(symbol)
        };
        self.placed.get(place).copied().flatten().is_none_or(|known| known == symbol)
            && !self.turns.iter().any(rules_out)
    }

    pub fn has_scores_of(&self, secret: &str) -> bool {
        self.scores().all(|(guess, score)| Score::of(self.language, secret, guess) == score)
    }

    /// Whether `secret` would give the same marks and clues. Scores are not looked at.
    pub fn allows(&self, secret: &str) -> bool {
        let plain = |letter| self.language.plain_letter(letter);
        let mut marked = self.turns.iter().filter(|turn| !turn.marks.is_empty());
        self.placed
            .iter()
            .zip(secret.chars())
            .all(|(known, it)| known.is_none_or(|known| plain(known) == plain(it)))
            && marked.all(|turn| marks(self.language, secret, turn.guess.symbols()) == turn.marks)
    }

    pub fn push(&mut self, guess: Guess, feedback: Feedback) {
        self.push_turn(Turn::of(guess, feedback));
    }

    pub fn push_turn(&mut self, turn: Turn) {
        if self.turns.len() == limits::TURNS_KEPT {
            self.turns.pop_front();
        }
        self.turns.push_back(turn);
        self.guesses += 1;
    }

    /// The turns are counted back from the latest, which is 0.
    pub fn masked(mut self, turns: &[usize]) -> Self {
        let all = self.turns.iter_mut().rev().enumerate();
        all.filter(|(at, _)| turns.contains(at)).for_each(|(_, turn)| turn.mask());
        self
    }

    pub fn undo(&mut self) -> Option<Turn> {
        self.turns.pop_back().inspect(|_| self.guesses -= 1)
    }

    pub fn places_shown(&self) -> Vec<usize> {
        (0..self.placed.len()).filter(|at| self.placed[*at].is_some()).collect()
    }
}

/// What a guesser is told about a guess.
#[derive(Debug, Clone)]
pub struct Answer {
    pub rules: Rules,
    pub turn: Turn,
    /// In the round so far.
    pub guesses: usize,
    pub hints: usize,
    pub novelty: Novelty,
    /// The win was typed without the accents that `turn` shows.
    pub lacked_accents: bool,
    pub placed: Placed,
    pub shape: Shape,
    pub stretch: Option<Stretch>,
    /// In a spelling test, once it has been spelt or is to be copied.
    pub word: Option<Box<str>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Novelty {
    New,
    Repeated,
    /// A repeat or a copy, which cost no turn.
    Forgiven,
}

#[derive(Debug, Clone)]
pub struct Round {
    secret: Secret,
    pub(super) board: Board,
    pub hints: usize,
    pub(super) to_spell: Option<Arc<ToSpell>>,
    /// In a terminal. A page covers its word by itself.
    pub(super) is_covered: bool,
}

impl Round {
    pub fn new(secret: Secret) -> Self {
        Self::of(secret, Level::Normal, None)
    }

    pub fn of(secret: Secret, level: Level, theme: Option<Theme>) -> Self {
        let shape = Shape::of(&secret);
        let board = Board { level, theme, shape, ..Board::new(secret.rules(), secret.language()) };
        Self { board, secret, hints: 0, to_spell: None, is_covered: false }
    }

    pub fn secret(&self) -> &Secret {
        &self.secret
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn rules(&self) -> Rules {
        self.board.rules
    }

    pub fn read_guess(&self, typed: &str) -> Result<Guess, BadGuess> {
        match self.board.is_on_list() {
            _ if self.board.is_spelling => read_try(typed),
            true => self.secret.read_as_written(typed),
            false => self.secret.read_guess(typed),
        }
    }

    /// `None` if it is no guess.
    pub fn would_win(&self, typed: &str) -> Option<bool> {
        let guess = self.read_guess(typed).ok()?;
        Some(self.secret.reveal().is_same(self.board.language, &guess))
    }

    /// `usual` is that of the words in use. They may have changed since the secret was dealt.
    pub fn keyboard(&self, usual: Option<Keyboard>) -> Option<Keyboard> {
        if let Some(ToSpell { word, language, .. }) = self.to_spell() {
            let letters = text::fold(&spelling::without_marks(word));
            let own = Keyboard::for_words(*language, ["a"].into_iter())?;
            return own.with_common_accents().or_fit_for(*language, &letters);
        }
        let usual = usual.filter(|_| matches!(self.rules(), Rules::Word(_)))?;
        usual.or_fit_for(self.board.language, self.secret.reveal().symbols())
    }

    /// `None` before the first guess, when the round does not count as played, and for a spelling.
    pub fn outcome(&self, mode: Option<Mode>, won: bool) -> Option<Outcome> {
        let guesses = self.board.guesses;
        (guesses > 0 && !self.board.is_spelling).then_some(Outcome {
            rules: self.rules(),
            mode,
            guesses,
            hints: self.hints,
            won,
            is_practice: self.board.level == Level::Easy || self.board.is_on_list(),
            is_hard: self.board.level == Level::Hard,
        })
    }

    pub fn answer(&mut self, guess: Guess) -> Answer {
        if let Some(to_spell) = self.to_spell.clone() {
            return self.answer_try(&to_spell, guess);
        }
        let board = &self.board;
        // A number is judged against the guess before it, so only that one would tell nothing new.
        let tells_nothing = guess.number().is_none() || board.last_guess() == Some(&guess);
        let novelty =
            match board.turns.iter().rev().any(|turn| turn.guess.is_same(board.language, &guess)) {
                false => Novelty::New,
                true if board.level == Level::Easy && tells_nothing => Novelty::Forgiven,
                true => Novelty::Repeated,
            };
        let lacked_accents = self.lacks_accents(&guess);
        let turn = self.judge(guess);
        if novelty != Novelty::Forgiven {
            self.board.push_turn(turn.clone());
        }
        Answer { lacked_accents, ..self.answer_with(turn, novelty) }
    }

    pub(super) fn answer_with(&self, turn: Turn, novelty: Novelty) -> Answer {
        Answer {
            rules: self.rules(),
            turn,
            guesses: self.board.guesses,
            hints: self.hints,
            novelty,
            lacked_accents: false,
            word: None,
            placed: self.board.placed.clone(),
            shape: self.board.shape.clone(),
            stretch: self.board.stretch(),
        }
    }

    /// It counts even if it is a repeat.
    pub fn guess(&mut self, guess: Guess) -> Feedback {
        let turn = self.judge(guess);
        let feedback = turn.feedback;
        self.board.push_turn(turn);
        feedback
    }

    fn lacks_accents(&self, guess: &Guess) -> bool {
        let (secret, language) = (self.secret.reveal(), self.board.language);
        secret.is_same(language, guess) && !secret.is_same(Language::ENGLISH, guess)
    }

    fn judge(&mut self, guess: Guess) -> Turn {
        if let Some(to_spell) = self.to_spell() {
            return Self::judge_try(to_spell, guess);
        }
        let guess = if self.lacks_accents(&guess) { self.secret.reveal().clone() } else { guess };
        let feedback = self.secret.judge(self.board.last_guess(), &guess);
        let spelling = self.secret.spelling().filter(|_| feedback == Feedback::Win).cloned();
        Turn { marks: self.mark(&guess), spelling, ..Turn::of(guess, feedback) }
    }

    fn mark(&mut self, guess: &Guess) -> Box<[Mark]> {
        if self.board.level != Level::Easy {
            return Box::default();
        }
        let marks = marks(self.board.language, self.secret.reveal().symbols(), guess.symbols());
        self.place(|at| marks[at] == Mark::Bull);
        marks
    }

    /// Shows the secret's symbols at these places, beside those that are known already.
    pub(super) fn place(&mut self, is_shown: impl Fn(usize) -> bool) {
        let is_known = |at: usize| self.board.placed.get(at).is_some_and(Option::is_some);
        let symbols = self.secret.reveal().symbols().chars().enumerate();
        self.board.placed =
            symbols.map(|(at, it)| (is_known(at) || is_shown(at)).then_some(it)).collect();
    }

    pub(super) fn count_forgotten(&mut self, guesses: usize) {
        self.board.guesses = self.board.guesses.saturating_add(guesses);
    }

    /// Marks the guesses so far too. A spelling has its own marks.
    pub fn make_easy(&mut self) {
        if self.board.is_spelling {
            return;
        }
        self.board.level = Level::Easy;
        let mut turns = std::mem::take(&mut self.board.turns);
        for turn in &mut turns {
            turn.marks = self.mark(&turn.guess);
        }
        self.board.turns = turns;
    }

    /// Shows the first symbol that is not in its place yet, as a hint. `None` if there is none.
    pub fn clue(&mut self) -> Option<Placed> {
        let is_open = |at: &usize| self.board.placed.get(*at).is_none_or(Option::is_none);
        let first = (0..self.rules().length()?).find(is_open)?;
        self.place(|at| at == first);
        self.hints += 1;
        Some(self.board.placed.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Heat::{Colder, First, Same, Warmer};

    #[test]
    fn heat_is_against_the_previous_guess() {
        let mut round = Round::new(Rules::Number(9999).secret("1588", Language::ENGLISH).unwrap());
        let guesses = [5000, 2500, 3000, 1500, 1000, 1800, 1600, 1550, 1575, 1590, 1585, 1591];
        let heats = [
            First, Warmer, Colder, Warmer, Colder, Warmer, Warmer, Colder, Warmer, Warmer, Colder,
            Same,
        ];
        assert_eq!(guesses.map(|n| round.guess(Guess::Number(n))), heats.map(Feedback::Heat));
        assert_eq!(round.guess(Guess::Number(1588)), Feedback::Win);
    }

    #[test]
    fn history_is_bounded_but_every_guess_counts() {
        let mut round = Round::new(Secret::word("cow", Language::ENGLISH));
        for _ in 0..limits::TURNS_KEPT + 5 {
            round.guess(Guess::Symbols("cab".into()));
        }
        assert_eq!(round.board().turns().len(), limits::TURNS_KEPT);
        assert_eq!(round.board().guesses(), limits::TURNS_KEPT + 5);
    }
}
