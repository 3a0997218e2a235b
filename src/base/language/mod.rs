//! The languages, each of which is a folder in `assets/languages`. `docs/languages.md` explains its files.

mod facts;

pub use facts::{Answers, Facts, Phrases, Talk, Title, bare};

use super::text;
use include_dir::{Dir, include_dir};
use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::str::FromStr;
use std::sync::{LazyLock, OnceLock};
use unic_langid::LanguageIdentifier;
use unicode_normalization::UnicodeNormalization;

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/languages");

struct Known {
    code: &'static str,
    facts: Facts,
    /// It is read when someone first asks for the language.
    catalog: OnceLock<Catalog>,
}

static KNOWN: LazyLock<Vec<Known>> = LazyLock::new(|| {
    let mut codes = Vec::from_iter(FOLDER.dirs().filter_map(|it| it.path().to_str()));
    codes.sort_by_key(|code| (*code != "en", *code));
    let read = |code| {
        let facts = serde_json::from_str(file(code, "language.json"));
        Known { code, facts: facts.expect("a test reads each one"), catalog: OnceLock::new() }
    };
    codes.into_iter().map(read).collect()
});

fn file(code: &str, name: &str) -> &'static str {
    let found = FOLDER.get_file(format!("{code}/{name}"));
    found.and_then(|it| it.contents_utf8()).expect("each language has all its files, in UTF-8")
}

/// The default is English. It is stored as its code.
#[derive(
    Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(into = "&str", from = "String")]
pub struct Language(u8);

impl Language {
    pub const ENGLISH: Self = Self(0);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..KNOWN.len() as u8).map(Self)
    }

    /// By a code, a tag such as `fr-CA`, or its own name.
    pub fn find(typed: &str) -> Option<Self> {
        let typed = bare(typed.trim());
        let code = typed.split(['-', '_']).next();
        Self::all().find(|it| Some(it.code()) == code || bare(&it.facts().name) == typed)
    }

    /// By its name in any language.
    pub fn called(name: &str) -> Option<Self> {
        static NAMES: LazyLock<HashMap<String, Language>> = LazyLock::new(|| {
            let names = |it| Language::all().map(move |reader| (bare(reader.name_for(it)), it));
            Language::all().flat_map(names).collect()
        });
        NAMES.get(&bare(name)).copied()
    }

    /// As its speakers call `other`.
    pub fn name_for(self, other: Self) -> &'static str {
        self.translate(&other.facts().english_name)
    }

    /// Those in which what its reader types is understood.
    pub fn and_english(self) -> impl Iterator<Item = Self> + Clone {
        [self, Self::ENGLISH].into_iter().take(if self == Self::ENGLISH { 1 } else { 2 })
    }

    pub fn code(self) -> &'static str {
        self.known().code
    }

    pub fn facts(self) -> &'static Facts {
        &self.known().facts
    }

    pub fn file(self, name: &str) -> &'static str {
        file(self.code(), name)
    }

    /// Its built-in list.
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        self.file("words.txt").lines().filter(|it| text::is_word(it))
    }

    /// Whether its built-in list has a folded word.
    pub fn has_word(self, word: &str) -> bool {
        static WORDS: PerLanguage<HashSet<&str>> = PerLanguage::new();
        WORDS.get_or_init(self, || self.words().collect()).contains(word)
    }

    pub fn translate(self, english: &str) -> &str {
        self.forms(english).first().map_or(english, String::as_str)
    }

    pub fn plural<'a>(self, one: &'a str, many: &'a str, number: usize) -> &'a str {
        let translated = self.catalog().and_then(|it| it.plural(one, number));
        translated.unwrap_or(if number == 1 { one } else { many })
    }

    /// A translation, with one form for each kind of number if it counts. English has none.
    pub fn forms(self, english: &str) -> &'static [String] {
        self.catalog().map_or(&[], |it| it.forms(english))
    }

    pub fn decimal(self, number: f64, places: usize) -> String {
        format!("{number:.places$}").replace('.', &self.facts().decimal_mark)
    }

    /// For a number with decimals, such as "1.5".
    pub fn is_singular(self, number: &str) -> bool {
        self.catalog().is_some_and(|it| it.rules.select(number) == Ok(PluralCategory::ONE))
    }

    fn catalog(self) -> Option<&'static Catalog> {
        let read = || Catalog::parse(self.code(), self.file("sentences.po"));
        (self != Self::ENGLISH).then(|| self.known().catalog.get_or_init(read))
    }

    fn known(self) -> &'static Known {
        &KNOWN[usize::from(self.0)]
    }

    /// The letter that a folded one is scored as.
    pub fn plain_letter(self, letter: char) -> char {
        match letter {
            _ if letter.is_ascii() => letter,
            _ if self.facts().accents.contains(letter) => letter.nfd().next().unwrap_or(letter),
            _ => text::plain_letter(letter),
        }
    }

    pub fn plain_letters(self, word: &str) -> impl Iterator<Item = char> {
        word.chars().map(move |it| self.plain_letter(it))
    }

    pub fn plain(self, folded: &str) -> String {
        self.plain_letters(folded).collect()
    }

    pub fn spelt_out(self, folded: &str) -> String {
        text::spelt_out(&self.plain(folded))
    }

    /// Whether two folded texts spell one word, in any way that a keyboard or a convention has.
    pub fn is_same_word(self, one: &str, other: &str) -> bool {
        if one.is_ascii() && other.is_ascii() {
            return one == other;
        }
        self.spelt_out(one) == self.spelt_out(other)
    }
}

impl FromStr for Language {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let codes = || Vec::from_iter(Self::all().map(Self::code)).join(", ");
        Self::find(typed).ok_or_else(|| format!("expected one of {}", codes()))
    }
}

impl From<Language> for &str {
    fn from(language: Language) -> Self {
        language.code()
    }
}

/// What was stored by a build with more languages still opens.
impl From<String> for Language {
    fn from(code: String) -> Self {
        Self::find(&code).unwrap_or_default()
    }
}

impl AsRef<Self> for Language {
    fn as_ref(&self) -> &Self {
        self
    }
}

/// Something that is worked out once for each language that is asked for.
pub struct PerLanguage<T>(OnceLock<Box<[OnceLock<T>]>>);

impl<T> PerLanguage<T> {
    pub const fn new() -> Self {
        Self(OnceLock::new())
    }

    pub fn get_or_init(&self, language: Language, make: impl FnOnce() -> T) -> &T {
        let slots = self.0.get_or_init(|| Language::all().map(|_| OnceLock::new()).collect());
        slots[usize::from(language.0)].get_or_init(make)
    }
}

impl<T> Default for PerLanguage<T> {
    fn default() -> Self {
        Self::new()
    }
}

pub struct Catalog {
    forms: HashMap<String, Vec<String>>,
    rules: PluralRules,
    /// Unicode's kinds of number that this language's counts fall into. Each has a form, in this order.
    kinds: Vec<u8>,
}

impl Catalog {
    pub fn parse(code: &str, po: &str) -> Self {
        let file = polib::po_file::parse_from_reader(po.as_bytes()).expect("a test reads each one");
        let forms = file.messages().filter(|it| it.is_translated()).map(|it| {
            let single = |_| Vec::from_iter(it.msgstr().map(str::to_owned));
            (it.msgid().to_owned(), it.msgstr_plural().map_or_else(single, Vec::clone))
        });
        let id: LanguageIdentifier = code.parse().expect("a folder is named by a language's code");
        let rules = PluralRules::create(id, PluralRuleType::CARDINAL).expect("Unicode knows it");
        let kinds: BTreeSet<u8> =
            (0..200).flat_map(|it| rules.select(it)).map(|it| it as u8).collect();
        Self { forms: forms.collect(), rules, kinds: kinds.into_iter().collect() }
    }

    pub fn forms(&self, english: &str) -> &[String] {
        self.forms.get(english).map_or(&[], Vec::as_slice)
    }

    /// A rare kind, such as French millions, takes the last form.
    pub fn plural(&self, english: &str, number: usize) -> Option<&str> {
        let (kind, forms) = (self.rules.select(number).ok()? as u8, self.forms(english));
        let form = self.kinds.binary_search(&kind).ok().and_then(|at| forms.get(at));
        form.or(forms.last()).map(String::as_str)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_has_its_own_plurals() {
        let forms = |code: &str, count: usize| {
            let forms = String::from_iter((0..count).map(|at| format!("msgstr[{at}] \"{at}\"\n")));
            let head = format!("msgid \"\"\nmsgstr \"Language: {code}\\n\"\n");
            let po = format!("{head}\nmsgid \"a\"\nmsgid_plural \"b\"\n{forms}");
            let catalog = Catalog::parse(code, &po);
            [0, 1, 2, 5, 22, 1_000_000].map(|it| catalog.plural("a", it).unwrap()).concat()
        };
        assert_eq!(
            [forms("fr", 2), forms("de", 2), forms("pl", 3)],
            ["001111", "101111", "201212"]
        );
    }
}
