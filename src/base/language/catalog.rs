//! One language's sentences, from a gettext file in which the English sentence is the key.

use intl_pluralrules::{PluralRuleType, PluralRules};
use std::collections::{BTreeSet, HashMap};
use std::fmt::{Display, Write};
use unic_langid::LanguageIdentifier;

/// A sentence in the language of a reader, who is a `Language` or has one.
///
/// `t!(page, "You are {name}.", name)` fills in a value. One that counts has the forms for one and
/// for many, and then its number: `t!(page, "{n} Cow" | "{n} Cows", n = cows)`. Where English has
/// only one form, the second is `_`. A test collects these literals for the translators.
macro_rules! t {
    ($reader:expr, $english:literal $(,)?) => {{
        // Each `format_args!` only has the compiler match the names. `concat!` stops it capturing any.
        let _ = format_args!(concat!($english));
        t!(@language $reader).translate($english)
    }};
    ($reader:expr, $english:literal $(, $name:ident $(= $value:expr)?)+ $(,)?) => {{
        let _ = format_args!(concat!($english) $(, $name = "")+);
        $crate::base::language::fill(
            t!(@language $reader).translate($english),
            &[$((stringify!($name), t!(@value $name $($value)?))),+],
        )
    }};
    ($reader:expr, $one:literal | _, $($values:tt)+) => { t!($reader, $one | $one, $($values)+) };
    ($reader:expr, $one:literal | $many:literal, n = $n:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        let _ = format_args!(concat!($one, $many), n = "" $(, $name = "")*);
        let n: usize = $n;
        $crate::base::language::fill(
            t!(@language $reader).plural($one, $many, n),
            &[("n", &n) $(, (stringify!($name), t!(@value $name $($value)?)))*],
        )
    }};
    (@language $reader:expr) => { *AsRef::<$crate::base::language::Language>::as_ref(&$reader) };
    (@value $name:ident) => { &$name as &dyn std::fmt::Display };
    (@value $name:ident $value:expr) => { &$value as &dyn std::fmt::Display };
}
pub(crate) use t;

/// It reads only the sentence, so braces in a value stay as they are.
pub fn fill(sentence: &str, values: &[(&str, &dyn Display)]) -> String {
    let (mut filled, mut rest) = (String::with_capacity(sentence.len() + 16), sentence);
    while let Some((before, after)) = rest.split_once('{')
        && let Some((name, after)) = after.split_once('}')
    {
        filled += before;
        if let Some((_, value)) = values.iter().find(|(known, _)| *known == name) {
            let _ = write!(filled, "{value}");
        }
        rest = after;
    }
    filled + rest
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

    #[test]
    fn what_a_player_types_is_no_placeholder() {
        assert_eq!(fill("{b} and {a}", &[("a", &1), ("b", &"{a}")]), "{a} and 1");
    }
}
