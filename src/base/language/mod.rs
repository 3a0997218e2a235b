//! The languages, each of which is a folder in `assets/languages`. `docs/languages.md` explains its files.

mod catalog;
mod facts;
mod phrases;
mod spelling;

pub use facts::{Answers, Facts, Talk};
pub use phrases::{Phrases, bare};

use catalog::Catalog;
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};
use std::str::FromStr;
use std::sync::{LazyLock, OnceLock};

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
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

    fn catalog(self) -> Option<&'static Catalog> {
        let read = || Catalog::parse(self.code(), self.file("sentences.po"));
        (self != Self::ENGLISH).then(|| self.known().catalog.get_or_init(read))
    }

    fn known(self) -> &'static Known {
        &KNOWN[usize::from(self.0)]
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
