//! Collects every sentence for the translators, and holds each language's file to them.
//! `RECORD=1` writes the template anew.

use crate::base::Language;
use crate::dictionary::easy;
use crate::guessing::secrets;
use crate::session::commands::{SLASHES, help};
use crate::testing::files_in;
use crate::web::files;
use proc_macro2::{TokenStream, TokenTree};
use std::collections::BTreeSet;
use std::path::Path;

const HEAD: &str = r#"# Written by `RECORD=1 cargo test --lib translations`. docs/languages.md says how to translate it.
msgid ""
msgstr ""
"Project-Id-Version: cowsbulls-telnetd\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"#;

struct Sentence {
    english: String,
    plural: Option<String>,
    files: BTreeSet<String>,
}

#[derive(Default)]
struct Sentences(Vec<Sentence>);

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

impl Sentences {
    fn all() -> Self {
        let mut all = Self::default();
        for path in files_in(&root().join("src")) {
            let name = path.strip_prefix(root()).unwrap().to_str().unwrap();
            if name.ends_with(".rs") {
                all.add_rust(name, std::fs::read_to_string(&path).unwrap().parse().unwrap());
            }
        }
        for path in files_in(&root().join("assets/web")) {
            let name = path.strip_prefix(root()).unwrap().to_str().unwrap();
            let mut add = |forms: &[&str]| {
                all.add(name, forms[0], forms.get(1).copied());
                String::new()
            };
            let text = std::fs::read_to_string(&path).unwrap();
            match name.rsplit('.').next() {
                Some("html") => drop(files::replace_texts(&text, |it| add(&[it]))),
                Some("js") => drop(files::replace_sentences(&text, add)),
                _ => {}
            }
        }
        let has_blanks = |usage: &&str| usage.contains(char::is_uppercase);
        for entry in SLASHES {
            for english in Some(entry.arguments).filter(has_blanks).into_iter().chain([entry.about])
            {
                all.add("src/session/commands/mod.rs", english, None);
            }
        }
        for (_, text) in help::sections() {
            all.add("assets/help.txt", text, None);
        }
        for (topic, _) in easy::words(Language::ENGLISH) {
            all.add("assets/languages/en/easy.txt", &secrets::topic_sentence(topic), None);
        }
        for language in Language::all() {
            let file = format!("assets/languages/{}/language.json", language.code());
            all.add(&file, &language.facts().english_name, None);
        }
        all
    }

    fn add(&mut self, file: &str, english: &str, plural: Option<&str>) {
        if self.0.iter().all(|it| it.english != english) {
            let (english, plural) = (english.to_owned(), plural.map(str::to_owned));
            self.0.push(Sentence { english, plural, files: BTreeSet::new() });
        }
        let known = self.0.iter_mut().find(|it| it.english == english).unwrap();
        assert_eq!(known.plural.as_deref(), plural, "{english}");
        known.files.insert(file.to_owned());
    }

    /// The literals of each sentence, with its tip or its wording for a page.
    fn add_rust(&mut self, file: &str, code: TokenStream) {
        let tokens = Vec::from_iter(code);
        let text = |token: &TokenTree| {
            Some(syn::parse2::<syn::LitStr>(token.clone().into()).ok()?.value())
        };
        for (at, token) in tokens.iter().enumerate() {
            let TokenTree::Group(group) = token else { continue };
            let before =
                String::from_iter(tokens[at.saturating_sub(2)..at].iter().map(ToString::to_string));
            let inside = Vec::from_iter(group.stream());
            if ["t!", "say!", "sentence!", "refusal!"].contains(&before.as_str())
                && let Some(first) = inside.iter().position(|it| text(it).is_some())
            {
                let english = text(&inside[first]).unwrap();
                let next = |by: usize| inside.get(first + by).map(ToString::to_string);
                let counts = next(1).is_some_and(|it| it == "|");
                let plural = counts.then(|| text(&inside[first + 2]).unwrap_or(english.clone()));
                self.add(file, &english, plural.as_deref());
                if next(2).is_some_and(|it| it == "tip" || it == "on_page") {
                    self.add(file, &text(&inside[first + 4]).unwrap(), None);
                }
            }
            self.add_rust(file, group.stream());
        }
    }
}

impl Sentence {
    fn as_template(&self) -> String {
        let quoted = |text: &str| {
            let lines = Vec::from_iter(text.split_inclusive('\n').map(|it| format!("{it:?}")));
            format!("{}{}", if lines.len() > 1 { "\"\"\n" } else { "" }, lines.join("\n"))
        };
        let mut entry = String::from_iter(self.files.iter().map(|file| format!("\n#: {file}")));
        if self.english.contains('{') {
            entry += "\n#, python-brace-format";
        }
        entry += &format!("\nmsgid {}\n", quoted(&self.english));
        entry
            + &match &self.plural {
                Some(many) => {
                    format!("msgid_plural {}\nmsgstr[0] \"\"\nmsgstr[1] \"\"\n", quoted(many))
                }
                None => "msgstr \"\"\n".to_owned(),
            }
    }
}

#[test]
fn the_template_has_every_sentence() {
    let template =
        HEAD.to_owned() + &String::from_iter(Sentences::all().0.iter().map(Sentence::as_template));
    let path = root().join("assets/sentences.pot");
    if std::env::var_os("RECORD").is_some() {
        std::fs::write(&path, &template).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == template, "stale: RECORD=1 writes it anew");
}

/// What a translation must keep as it is: its placeholders, and its commands.
fn fixed_parts(sentence: &str) -> BTreeSet<&str> {
    let placeholders = sentence.split_inclusive('}').filter_map(|it| Some(&it[it.rfind('{')?..]));
    let words = sentence.split(|it: char| !it.is_alphanumeric() && it != '/');
    placeholders.chain(words.filter(|it| it.starts_with('/'))).collect()
}

/// All that is wrong with a language's file.
fn faults(po: &str, wanted: &Sentences) -> Vec<String> {
    let file = polib::po_file::parse_from_reader(po.as_bytes()).unwrap();
    let mut faults = Vec::new();
    for Sentence { english, plural, .. } in &wanted.0 {
        let found = file.find_message(None, english, plural.as_deref());
        let Some(entry) = found.filter(|it| it.is_translated() && !it.is_fuzzy()) else {
            faults.push(format!("missing: {english}"));
            continue;
        };
        let forms =
            entry.msgstr_plural().cloned().unwrap_or_else(|_| vec![entry.msgstr().unwrap().into()]);
        let count = if plural.is_some() { file.metadata.plural_rules.nplurals } else { 1 };
        if forms.len() != count || forms.iter().any(|it| fixed_parts(it) != fixed_parts(english)) {
            faults.push(format!("differs: {english}"));
        }
    }
    let stale =
        file.messages().filter(|entry| wanted.0.iter().all(|it| it.english != entry.msgid()));
    faults.extend(stale.map(|entry| format!("stale: {}", entry.msgid())));
    faults
}

#[test]
fn each_language_has_those_sentences_and_no_others() {
    let wanted = Sentences::all();
    for language in Language::all().skip(1) {
        assert_eq!(faults(language.file("sentences.po"), &wanted), [""; 0], "{}", language.code());
    }
}

#[test]
fn a_missing_stale_or_garbled_entry_is_found() {
    let mut wanted = Sentences::default();
    for english in ["{a} won", "Try /hint", "Fine", "Absent", "Unsure"] {
        wanted.add("", english, None);
    }
    let entries =
        [("{a} won", "{b} gagne"), ("Try /hint", "/indice"), ("Fine", "Bien"), ("Old", "Vieux")];
    let entries =
        entries.map(|(english, french)| format!("\nmsgid {english:?}\nmsgstr {french:?}\n"));
    let po = format!("{HEAD}{}\n#, fuzzy\nmsgid \"Unsure\"\nmsgstr \"Bof\"\n", entries.concat());
    assert_eq!(
        faults(&po, &wanted),
        [
            "differs: {a} won",
            "differs: Try /hint",
            "missing: Absent",
            "missing: Unsure",
            "stale: Old"
        ]
    );
}

#[test]
#[ignore = "needs gettext"]
fn translators_tools_accept_each_file() {
    for code in Language::all().skip(1).map(Language::code) {
        let path = root().join(format!("assets/languages/{code}/sentences.po"));
        let mut msgfmt = std::process::Command::new("msgfmt");
        assert!(msgfmt.args(["--check", "-o", "/dev/null"]).arg(path).status().unwrap().success());
    }
}
