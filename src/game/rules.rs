//! Which games there are, and what counts as a guess or a secret in each.

use super::{Feedback, Heat, Level, Score};
use crate::base::{Language, limits, spelling, text};
use crate::dictionary::Dictionary;
use std::fmt;
use std::sync::Arc;

pub const HIGHEST_NUMBER: u16 = *limits::HIGHEST_NUMBERS.end();
const EASY_HIGHEST_NUMBER: u16 = 100;

/// What a player chose to play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Game {
    /// With no length, each round's is the luck of the draw.
    Words(Option<usize>),
    Digits(Digits),
    /// From 0 to this.
    Warmer(u16),
}

impl Game {
    pub fn draw(self, dictionary: &Dictionary, rng: &mut fastrand::Rng) -> Secret {
        let secret =
            |rules, value| Secret { rules, value, language: dictionary.language, spelling: None };
        match self {
            Self::Words(length) => Secret::word(dictionary.draw(length, rng), dictionary.language),
            Self::Digits(digits) => secret(Rules::Digits(digits), digits.draw(rng)),
            Self::Warmer(top) => secret(Rules::Number(top), Guess::Number(rng.u16(..=top))),
        }
    }

    /// The same game for a player who changes to `level`. Only Warmer and Colder has an easy size.
    pub fn for_level(self, level: Level) -> Self {
        match (self, level) {
            (Self::Warmer(HIGHEST_NUMBER), Level::Easy) => Self::Warmer(EASY_HIGHEST_NUMBER),
            (Self::Warmer(EASY_HIGHEST_NUMBER), Level::Normal | Level::Hard) => {
                Self::Warmer(HIGHEST_NUMBER)
            }
            _ => self,
        }
    }

    /// How many secrets `draw` chooses from.
    pub fn secrets(self, dictionary: &Dictionary) -> u64 {
        match self {
            Self::Words(length) => dictionary.pool_size(length) as u64,
            Self::Digits(digits) => digits.secrets(),
            Self::Warmer(top) => u64::from(top) + 1,
        }
    }

    /// The command that chooses it, less its slash: "words 4", "digits 4 10 unique", "warmer".
    /// Records are filed under this, so it must never change.
    pub fn key(self) -> String {
        match self {
            Self::Words(None) => "words".to_owned(),
            Self::Words(Some(length)) => format!("words {length}"),
            Self::Digits(Digits { pegs, colors, unique }) => {
                format!("digits {pegs} {colors}{}", if unique { " unique" } else { "" })
            }
            Self::Warmer(HIGHEST_NUMBER) => "warmer".to_owned(),
            Self::Warmer(top) => format!("warmer {top}"),
        }
    }

    /// Whether they differ in size at most.
    pub fn is_same_kind(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }

    pub fn includes(self, rules: Rules) -> bool {
        self == rules.game() || matches!((self, rules), (Self::Words(None), Rules::Word(_)))
    }

    /// The rules, where they are known before the secret is.
    pub fn rules(self) -> Option<Rules> {
        match self {
            Self::Words(length) => length.map(Rules::Word),
            Self::Digits(digits) => Some(Rules::Digits(digits)),
            Self::Warmer(top) => Some(Rules::Number(top)),
        }
    }
}

/// The size of a Mastermind game. Every value of this type can be played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digits {
    pegs: usize,
    colors: usize,
    unique: bool,
}

impl Default for Digits {
    fn default() -> Self {
        Self { pegs: 4, colors: 10, unique: false }
    }
}

impl Digits {
    /// What is not given takes its default.
    pub fn new(pegs: Option<usize>, colors: Option<usize>, unique: bool) -> Option<Self> {
        let pegs = pegs.unwrap_or(Self::default().pegs);
        let colors = colors.unwrap_or(Self::default().colors);
        (limits::PEGS.contains(&pegs)
            && limits::COLORS.contains(&colors)
            && (!unique || pegs <= colors))
            .then_some(Self { pegs, colors, unique })
    }

    pub fn pegs(self) -> usize {
        self.pegs
    }

    pub fn colors(self) -> usize {
        self.colors
    }

    pub fn unique(self) -> bool {
        self.unique
    }

    pub fn secrets(self) -> u64 {
        let choices = |peg: usize| self.colors - if self.unique { peg } else { 0 };
        (0..self.pegs).map(|peg| choices(peg) as u64).product()
    }

    pub fn symbols(self) -> impl Iterator<Item = char> {
        ('0'..='9').take(self.colors)
    }

    pub fn draw(self, rng: &mut fastrand::Rng) -> Guess {
        let mut left: Vec<char> = self.symbols().collect();
        let code = (0..self.pegs).map(|_| {
            let at = rng.usize(..left.len());
            if self.unique { left.swap_remove(at) } else { left[at] }
        });
        Guess::Symbols(code.collect())
    }
}

/// All that a guesser is told about a round's secret.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rules {
    /// A word of this length.
    Word(usize),
    Digits(Digits),
    /// From 0 to this.
    Number(u16),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BadGuess {
    NotLetters,
    NotDigits,
    WrongLength { has: usize, needs: usize },
    DigitTooHigh { highest: usize },
    RepeatedDigit,
    NotANumber,
    OutOfRange { top: u16 },
}

impl Rules {
    pub fn game(self) -> Game {
        match self {
            Self::Word(length) => Game::Words(Some(length)),
            Self::Digits(digits) => Game::Digits(digits),
            Self::Number(top) => Game::Warmer(top),
        }
    }

    /// The reverse of [`Game::key`].
    pub fn from_key(key: &str) -> Option<Self> {
        match key.split(' ').collect::<Vec<_>>()[..] {
            ["words", length] => length.parse().ok().map(Self::Word),
            ["digits", pegs, colors, ref unique @ ..] => {
                Digits::new(pegs.parse().ok(), colors.parse().ok(), !unique.is_empty())
                    .map(Self::Digits)
            }
            ["warmer"] => Some(Self::Number(HIGHEST_NUMBER)),
            ["warmer", top] => top.parse().ok().map(Self::Number),
            _ => None,
        }
    }

    /// The number of letters or digits. Warmer and Colder has none to score.
    pub fn length(self) -> Option<usize> {
        match self {
            Self::Word(length) => Some(length),
            Self::Digits(digits) => Some(digits.pegs),
            Self::Number(_) => None,
        }
    }

    pub fn guess(self, typed: &str) -> Result<Guess, BadGuess> {
        let typed = text::fold(text::unquote(typed));
        let (symbols, needs): (String, usize) = match self {
            Self::Number(top) => return parse_number(&typed, top).map(Guess::Number),
            Self::Word(length) => {
                if !typed.chars().all(text::is_letter) {
                    return Err(BadGuess::NotLetters);
                }
                (typed, length)
            }
            Self::Digits(digits) => {
                let code: String = typed.split_whitespace().collect();
                if !code.chars().all(|c| c.is_ascii_digit()) {
                    return Err(BadGuess::NotDigits);
                }
                if code.bytes().any(|digit| usize::from(digit - b'0') >= digits.colors) {
                    return Err(BadGuess::DigitTooHigh { highest: digits.colors - 1 });
                }
                (code, digits.pegs)
            }
        };
        match symbols.chars().count() {
            has if has == needs => Ok(Guess::Symbols(symbols)),
            has => Err(BadGuess::WrongLength { has, needs }),
        }
    }

    /// Checks a secret that a person chose. Unlike a guess, it must obey `unique`.
    pub fn secret(self, typed: &str, language: Language) -> Result<Secret, BadGuess> {
        let value = self.guess(typed)?;
        let repeats = |code: &str| code.chars().any(|digit| code.matches(digit).count() > 1);
        match self {
            Self::Digits(digits) if digits.unique && repeats(value.symbols()) => {
                Err(BadGuess::RepeatedDigit)
            }
            _ => Ok(Secret { rules: self, value, language, spelling: None }),
        }
    }
}

/// Takes "1500", and "1,500" with any of the usual marks between the thousands.
fn parse_number(typed: &str, top: u16) -> Result<u16, BadGuess> {
    let unsigned = typed.strip_prefix(['-', '+']).unwrap_or(typed);
    let groups: Vec<&str> = unsigned.split([',', '.', ' ', '\'', '\u{a0}', '\u{202f}']).collect();
    let is_digits = |group: &&str| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit());
    let grouped = groups.len() == 1
        || !groups[0].starts_with('0') && groups[1..].iter().all(|group| group.len() == 3);
    if !grouped || !groups.iter().all(is_digits) {
        return Err(BadGuess::NotANumber);
    }
    let in_range = |number: &u16| *number <= top && !typed.starts_with('-');
    groups.concat().parse().ok().filter(in_range).ok_or(BadGuess::OutOfRange { top })
}

/// A guess that fits its round's rules.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Guess {
    /// Folded letters, or digits.
    Symbols(String),
    Number(u16),
}

impl Guess {
    /// What `guess` would be told if this were the secret.
    pub fn as_secret_answers(
        &self,
        language: Language,
        previous: Option<&Self>,
        guess: &Self,
    ) -> Feedback {
        match (self, guess) {
            (secret, guess) if secret.is_same(language, guess) => Feedback::Win,
            (Self::Number(secret), Self::Number(guess)) => {
                Feedback::Heat(Heat::of(*secret, previous.and_then(Self::number), *guess))
            }
            (secret, guess) => {
                Feedback::Score(Score::of(language, secret.symbols(), guess.symbols()))
            }
        }
    }

    /// The letters or digits; empty for a number.
    pub fn symbols(&self) -> &str {
        match self {
            Self::Symbols(symbols) => symbols,
            Self::Number(_) => "",
        }
    }

    /// Final forms of letters make no difference, nor do accents that need no typing.
    pub fn is_same(&self, language: Language, other: &Self) -> bool {
        self.number() == other.number() && language.is_same_word(self.symbols(), other.symbols())
    }

    pub fn number(&self) -> Option<u16> {
        match self {
            Self::Symbols(_) => None,
            Self::Number(number) => Some(*number),
        }
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Symbols(symbols) => symbols.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}

/// It has no `Display`, so that showing one takes a deliberate call to `reveal`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Secret {
    rules: Rules,
    value: Guess,
    /// It says which letters are the same.
    language: Language,
    /// As a list's author wrote it, if that is more than its letters.
    spelling: Option<Arc<str>>,
}

impl Secret {
    /// `word` must be folded letters, as a dictionary's are.
    pub fn word(word: &str, language: Language) -> Self {
        Self {
            rules: Rules::Word(word.chars().count()),
            value: Guess::Symbols(word.to_owned()),
            language,
            spelling: None,
        }
    }

    pub fn spelt(self, spelling: Option<&str>) -> Self {
        Self { spelling: spelling.map(Arc::from), ..self }
    }

    pub(super) fn spelling(&self) -> Option<&Arc<str>> {
        self.spelling.as_ref()
    }

    pub fn language(&self) -> Language {
        self.language
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn reveal(&self) -> &Guess {
        &self.value
    }

    /// For people to read.
    pub fn reveal_as_written(&self) -> String {
        self.spelling.as_deref().map_or_else(|| self.value.to_string(), str::to_owned)
    }

    /// As `Rules::guess`, but another spelling of the secret is the secret, whatever its length.
    pub fn read_guess(&self, typed: &str) -> Result<Guess, BadGuess> {
        let is_spelt = |typed| {
            self.language.is_same_word(&text::fold(typed), &text::fold(self.value.symbols()))
        };
        match self.rules.guess(typed) {
            Err(BadGuess::WrongLength { .. }) if is_spelt(text::unquote(typed)) => {
                Ok(self.value.clone())
            }
            read => read,
        }
    }

    /// A guess at a word of a player's list may have an article and marks, which are not scored.
    pub(super) fn read_as_written(&self, typed: &str) -> Result<Guess, BadGuess> {
        let typed = spelling::tidy(typed);
        let noun = spelling::split_article(self.language, &typed).1;
        let bare = |text: &str| text::fold(&spelling::without_marks(text));
        let is_whole = |it: &Arc<str>| self.language.is_same_word(&bare(it), &bare(&typed));
        match self
            .read_guess(&bare(noun))
            .or_else(|fault| self.read_guess(&bare(&typed)).or(Err(fault)))
        {
            Err(_) if self.spelling.as_ref().is_some_and(is_whole) => Ok(self.value.clone()),
            // More likely a remark than a guess.
            Err(_) if noun.contains(' ') && !self.reveal_as_written().contains(' ') => {
                Err(BadGuess::NotLetters)
            }
            read => read,
        }
    }

    pub fn judge(&self, previous: Option<&Guess>, guess: &Guess) -> Feedback {
        self.value.as_secret_answers(self.language, previous, guess)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn word_guesses() {
        let guess = |typed| Rules::Word(4).guess(typed);
        assert_eq!(guess(" \"CAFE\u{301}\" "), Ok(Guess::Symbols("café".into())));
        assert_eq!(guess("it's"), Err(BadGuess::NotLetters));
        assert_eq!(guess("cow"), Err(BadGuess::WrongLength { has: 3, needs: 4 }));
    }

    #[test]
    fn the_same_word_typed_another_way_wins() {
        let wins = |secret: Secret, typed| {
            secret.read_guess(typed).is_ok_and(|it| secret.judge(None, &it) == Feedback::Win)
        };
        for (secret, typed) in [
            ("hen", "ｈｅｎ"),
            ("fuß", "FUSS"),
            ("bär", "baer"),
            ("cœur", "coeur"),
            ("νερό", "ΝΕΡΟ"),
            ("ёж", "еж"),
            ("うさぎ", "ウサギ"),
            ("أسد", "اسد"),
            ("שלום", "שָׁלוֹם"),
        ] {
            assert!(wins(Secret::word(secret, Language::ENGLISH), typed), "{typed}");
        }
        for (secret, typed) in [("bär", "bar"), ("été", "ete"), ("fuß", "fusss")] {
            assert!(!wins(Secret::word(secret, Language::ENGLISH), typed), "{typed}");
        }
        for rules in [Rules::Number(9999), Rules::Digits(Digits::new(None, None, false).unwrap())] {
            assert!(
                ["١٢٣٤", "１２３４"]
                    .iter()
                    .all(|it| wins(rules.secret("1234", Language::ENGLISH).unwrap(), it))
            );
        }
    }

    #[test]
    fn digit_guesses_and_secrets() {
        let rules = Rules::Digits(Digits::new(None, Some(6), true).unwrap());
        assert_eq!(rules.guess("0 1 1 0"), Ok(Guess::Symbols("0110".into())));
        assert_eq!(rules.secret("0110", Language::ENGLISH), Err(BadGuess::RepeatedDigit));
        assert_eq!(rules.guess("0126"), Err(BadGuess::DigitTooHigh { highest: 5 }));
        assert_eq!(rules.guess("12a4"), Err(BadGuess::NotDigits));
        assert_eq!(Digits::new(Some(7), Some(6), true), None);
    }

    #[test]
    fn numbers() {
        for typed in ["1500", "1,500", "1 500", "1.500", "01500", "+1500"] {
            assert_eq!(parse_number(typed, 9999), Ok(1500), "{typed}");
        }
        for typed in ["1,5", "1.5", "0.500", "ten", "", "-", "1,,500"] {
            assert_eq!(parse_number(typed, 9999), Err(BadGuess::NotANumber), "{typed}");
        }
        for typed in ["10,000", "-1", "99999999999999999999999"] {
            assert_eq!(
                parse_number(typed, 9999),
                Err(BadGuess::OutOfRange { top: 9999 }),
                "{typed}"
            );
        }
    }

    #[test]
    fn drawn_codes_obey_their_rules() {
        let digits = Digits::new(Some(5), Some(6), true).unwrap();
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            assert!(
                Rules::Digits(digits)
                    .secret(digits.draw(&mut rng).symbols(), Language::ENGLISH)
                    .is_ok()
            );
        }
    }
}
