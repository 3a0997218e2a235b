//! One language's sentences, from a gettext file in which the English sentence is the key.

use intl_pluralrules::{PluralRuleType, PluralRules};
use std::collections::{BTreeSet, HashMap};
use unic_langid::LanguageIdentifier;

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
