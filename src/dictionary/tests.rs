//! How a file is read.

mod selection;
mod tables;
mod workbooks;

use super::*;
use crate::testing;
use formats::Wishes;
use proptest::prelude::*;

impl Dictionary {
    pub fn of(text: &str) -> Self {
        let dictionary = Source::default().parse(&text.into(), None).expect("a test's word list").0;
        Self { easy: easy_words(Language::ENGLISH, |word| dictionary.contains(word)), ..dictionary }
    }
}

fn words_with(bytes: &[u8], selection: Selection) -> Vec<String> {
    let text = Document::of(bytes, &Origin::default()).unwrap();
    let source = Source { selection, ..Source::default() };
    let mut words: Vec<String> =
        source.parse(&text, None).unwrap().0.all().map(str::to_owned).collect();
    words.sort();
    words
}

fn words(bytes: impl AsRef<[u8]>) -> Vec<String> {
    words_with(bytes.as_ref(), Selection::default())
}

fn typed(line: &str) -> Vec<String> {
    read_line(&Text::of(line), Language::ENGLISH)
        .entries
        .iter()
        .map(|it| it.word.to_string())
        .collect()
}

/// Each word with any note after "=", as the page would show them.
fn pasted(text: &str) -> String {
    shown(&Document::from(text).read_as_pasted(&Wishes::default()))
}

fn shown(found: &formats::Found) -> String {
    let shown = |it: &Entry| [&*it.word, &*it.note].join("=").trim_end_matches('=').to_owned();
    Vec::from_iter(found.entries.iter().map(shown)).join("|")
}

#[test]
fn what_stands_around_a_head_word_is_left_out() {
    for layout in [
        "un chat\nl’école\nla forêt",
        "le/la chat (m.)\nl'école (f.)\nune forêt [nf]",
        "the chat\nan école\n(to) forêt",
        "Name: ______   Date: ______\n1. chat ______\n2. école ______\n3. forêt ______",
        "1. chat ______ 2. école ______\n3. forêt ______",
        "1. chat   2. école   3. forêt",
        "Week 3 - Places\n➢ chat\n✔\u{fe0f} école\no\tforêt",
        "chat*\n**école**\nforêt †\n* These words are harder than the rest.",
        "1. chat.\n2. école.\nHarder\n3. forêt!",
        "chat.\nécole.\nforêt.",
        "chat, école, forêt.",
        "Spelling words: chat école forêt",
        "chat 🐱\né\u{ad}co\u{ad}le\nｆｏｒêｔ",
        "chat、école，forêt",
        "<b>chat</b>&nbsp;\n<div>école</div>\nforêt [sound:a.mp3]<br>",
        "chat /ʃa/\nécole /ekɔl/\nforêt /fɔʁɛ/",
        "- [ ] chat\n- [x] école\n- [ ] forêt",
        r#"[{"week": 1, "words": ["chat", "école"]}, {"week": 2, "words": ["forêt"]}]"#,
        r#"{"weeks": [{"name": "One", "list": ["chat"]}, {"list": ["école", "for\u00adêt"]}]}"#,
        r#"{"one": {"title": "A", "words": [{"word": "chat"}]}, "two": ["école", "forêt"]}"#,
    ] {
        assert_eq!(words(layout), ["chat", "forêt", "école"], "{layout:?}");
        let mut shown = Vec::from_iter(
            pasted(layout)
                .split('|')
                .map(|it| formats::noun(it.split('=').next().unwrap()).to_owned()),
        );
        shown.sort();
        assert_eq!(shown, ["chat", "forêt", "école"], "{layout:?}");
    }
}

#[test]
fn a_note_stays_with_its_word() {
    for layout in [
        "gloomy - dark, sad\nboat - The boat sails.",
        "gloomy: dark, sad\nboat: The boat sails.",
        "Adjectives\n1. gloomy – dark, sad\n\nNouns\n2. boat — The boat sails.",
        "gloomy (adj.) = dark, sad\nboat The boat sails.",
        "gloomy (dark, sad)\nboat. The boat sails.",
        "gloomy\n: dark, sad\n\nboat\n: The boat sails.",
        "1. gloomy\n   Meaning: dark, sad\n   Example: It is gloomy, cold, wet.\n2. boat\n   The boat sails.",
        "gloomy\n  dark, sad\nboat    The boat sails.",
        "i. gloomy - dark, sad\nii. boat The boat sails.",
        "gloomy\tdark, sad\nboat\tThe boat sails.",
        "Level;Word;Meaning\nhard;gloomy;dark, sad\neasy;boat;The boat sails.",
        "#separator:tab\n<b>gloomy</b>\tdark, sad\nboat<br>\tThe boat sails.",
        r#"[{"term": "gloomy", "clue": "dark, sad"}, {"term": "boat", "clue": "The boat sails."}]"#,
    ] {
        assert_eq!(pasted(layout), "gloomy=dark, sad|boat=The boat sails.", "{layout:?}");
        assert_eq!(words(layout), ["boat", "gloomy"], "{layout:?}");
    }
    assert_eq!(pasted("Gloomy - dark, sad"), "Gloomy=dark, sad");
    assert_eq!(
        pasted("french,english\nla lune,moon\nlait,milk"),
        "la lune=moon|moon=la lune|lait=milk|milk=lait"
    );
    assert_eq!(pasted("go, went - aller\nsee - voir"), "go=aller|went|see=voir");
    assert_eq!(
        pasted("1. Boat We sail it.\n2. coat my coat is red"),
        "Boat=We sail it.|coat=my coat is red"
    );
    assert_eq!(pasted("the and cat Monday"), "the|and|cat|Monday");
}

#[test]
fn the_senders_language_tells_a_short_lists_encoding() {
    use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1253, WINDOWS_1254};
    for (language, encoding, list) in [
        ("ru-RU", WINDOWS_1251, "кот, дом, лес"),
        ("tr", WINDOWS_1254, "ağaç"),
        ("el_GR.UTF-8", WINDOWS_1253, "γάτα"),
        ("pl", WINDOWS_1250, "żółw, łąka, książka"),
        ("A.B", encoding_rs::WINDOWS_1252, "naïve"),
    ] {
        let origin = Origin { encoding: None, language: language.to_owned() };
        let document = Document::of(&encoding.encode(list).0, &origin).unwrap();
        assert!(matches!(document, Document::Text(text, _) if text.0 == list), "{list}");
    }
}

#[test]
fn every_layout_gives_the_same_words() {
    for layout in [
        "cat\ncafé\nhorse",
        "\u{feff}cat\r\ncafé\r\nhorse\r\n\x1a",
        "cat\rcafe\u{301}\rhorse\r",
        "CAT\nCAFÉ\nHORSE\n",
        "Cat\ncafé\nhorse\n",
        "Cat\n\nCafé\n\nHorse\n",
        "\n\n  cat \n\u{a0}café\t\n\nhorse\u{200b}\n",
        "# my words\ncat # a pet\n  # more\ncafé\nhorse\n",
        "My spelling list\ncat\ncafé\nhorse\n",
        "Spelling, week 3\ncat\ncafé\nhorse\n",
        "Class list, Smith\ncat\ncafé\nhorse\n",
        "Week 3\ncat\ncafé\nWeek 4\nhorse\n",
        "Animals\n\ncat\ncafé\nhorse\n",
        "Animals\n=======\ncat\ncafé\nhorse\n",
        "Animals:\ncat\nhorse\nPlaces:\ncafé\n",
        "Animals\n1. cat\n2) café\n(10) horse\n",
        "Animals\ncat, café, horse\n",
        "Words\ncat\ncafé\nhorse\n",
        "1.cat\n2.café\n3.horse\n",
        "1\tcat\n2\tcafé\n3\thorse\n",
        "1: cat\n2 - café\n3 horse\n",
        "a) cat\nb) café\nc. horse\n",
        "- cat\n* café\n•horse\n",
        "-cat\n-café\n-horse\n",
        "cat, café;horse,\n",
        "Week 1: cat, café\nWeek 2: horse, cat\n",
        "\"cat\",\"café\",'horse'\n",
        "cat café horse\n",
        "cat 12\ncafé\t1,200\nhorse (3)\n",
        "Cat: 12\nCafé: 4\nHorse: 1 300\n",
        "word,count\ncat,12\ncafé,4\nhorse,0.5\n",
        "Export\n\nMeaning;Word\n\"pet; furry\";cat\nplace;café\nsteed;horse\n",
        "Class 3b\nAnimals\n1. cat\n2. café\n3. horse\n",
        "[Week 1]\ncat (a pet, furry)\ncafé (noun)\nhorse\n",
        "cat/café\nhorse\n",
        "CAT a small pet [n -S]\nCAFÉ\ta place, to drink\nHORSE to play [v HORSED, HORSES]\n",
        "cat - a pet, furry\ncafé = bar\nhorse: a large animal\n",
        "Animal,What it is\ncat,a small pet\ncafé,bar\nhorse,\"large,\nfast\"\n",
        "word,meaning\ncat,\"a pet\nsmall, furry\"\ncafé,bar\nword,meaning\nhorse,neighs\n",
        "#,Word,Meaning\n1,cat,\"a pet\n2,café,bar\n,,\n3,horse,neighs\n",
        "#separator:tab\n#html:false\ncat\tgato\ncafé\tbar\nhorse\tcaballo\n",
        "#separator:Semicolon\n#deck column:1\nPets;cat;gato\nPets;café;bar\nPets;horse;potro\n",
        "# One\n\nSome words.\n\n| Kind | Word |\n|:--|---|\n| noun | **cat** |\n| noun | café |\n\n\
         Word | Kind\n--|--\nhorse | noun\n",
        r#"["cat", "caf\u00e9", "horse"]"#,
        "```json\n// Pets\n[\"cat\", \"café\", \"horse\"]\n```\n",
        r#"{"cat": 1, "café": "bar", "horse": {"legs": "four"}}"#,
        r#"{"cat": ["a pet"], "café": ["a bar"], "horse": []}"#,
        r#"{"1": "cat", "2": "café", "3": "horse"}"#,
        r#"{"title": "Pets", "tags": ["easy"], "words": ["cat", "café", "horse"]}"#,
        r#"{"title": "Pets", "nouns": ["cat", "café", "horse"]}"#,
        r#"[["cat", 12], ["café", 4], ["horse", 1]]"#,
        r#"[{"kind": "noun", "word": "cat"}, {"word": "café"}, {"word": "horse"}]"#,
        "{\"word\": \"cat\"}\n{\"word\": \"café\"}\n{\"word\": \"horse\"}\n",
        "Pets: polar bear, cat, horse\nPlaces: bus stop, café, cat\n",
        "Pets - cat, horse\nPlaces - café, cat\n",
        "1. cat - a small pet\n2. café - it has tea\n3. horse - a large pet\n",
        "['cat', 'café', 'horse']\n",
        "Level,Word,Word\neasy,cat,café\nhard,horse,\n",
        "2024\ncat/café, horse\n",
        r#"{"pets": {"easy": ["cat"], "hard": ["horse"]}, "places": {"easy": ["café"]}}"#,
        "3 # made by a tool\ncat/AB\ncafé/A\nhorse/B\n",
        "3\n\tA licence in several words\ncat/SM\ncafé po:noun\nhorse/MS\tst:horse\n",
    ] {
        assert_eq!(words(layout), ["café", "cat", "horse"], "{layout:?}");
    }
}

#[test]
fn every_encoding_gives_the_same_words() {
    let units = || "cat\r\ncafé\r\n".encode_utf16();
    let little: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = units().flat_map(u16::to_be_bytes).collect();
    let marked = [[b"\xff\xfe", &little[..]].concat(), [b"\xfe\xff", &big[..]].concat()];
    let legacy = [b"cat\ncaf\xe9\n".to_vec()];
    for bytes in marked.into_iter().chain(legacy).chain([little, big]) {
        assert_eq!(words(&bytes), ["café", "cat"], "{bytes:?}");
    }
}

#[test]
fn lists_from_windows_are_read_in_their_own_alphabet() {
    use encoding_rs::{WINDOWS_1251, WINDOWS_1252, WINDOWS_1253};
    for (encoding, list) in [
        (WINDOWS_1251, &["дом", "кот", "молоко", "собака"][..]),
        (WINDOWS_1253, &["γάτα", "νερό", "σκύλος", "σπίτι"]),
        (WINDOWS_1252, &["cat", "naïve"]),
    ] {
        assert_eq!(words(encoding.encode(&list.join("\r\n")).0), list);
    }
}

/// The words and the warnings, for a file that has `affixes` beside it if there are any.
fn load(bytes: &[u8], affixes: &str, source: Source) -> anyhow::Result<(String, String)> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("words.dic");
    std::fs::write(&file, bytes).unwrap();
    if !affixes.is_empty() {
        std::fs::write(file.with_extension("aff"), affixes).unwrap();
    }
    let (dictionary, report) = Source { file: Some(file), ..source }.read()?;
    Ok((Vec::from_iter(BTreeSet::from_iter(dictionary.all())).join(" "), report.warnings.concat()))
}

#[test]
fn hunspell_is_read_as_its_affix_file_says() {
    let no_words = "SET UTF-8\nFORBIDDENWORD F\nONLYINCOMPOUND C\nNEEDAFFIX N\n";
    let french =
        "FLAG long\nNEEDAFFIX ()\nSFX S. Y 2\nSFX S. 0 0/L' .\nSFX a0 er er er\nSFX C. 0 0/() .";
    for (bytes, affixes, expected) in [
        (&b"1\n\xbf\xf3\xb3w/A\n"[..], "SET ISO8859-2\n", "żółw"),
        // These two bytes would also be UTF-8.
        (b"2\n\xb3\xb1ka\nm\xf3\xb3\n\xc6\xb1/A\n", "SET ISO8859-2\r\n", "mół ćą łąka"),
        (b"2\n\xe0\xe2\xf2\xee/A\n\xe4\xee\xec/A\n", "SET microsoft-cp1251\n", "авто дом"),
        (b"5\nhund/A\nhunt/F\nhunde/C\nkatz/AN\nen\\/of\n", no_words, "hund"),
        (b"4\nchat/S.()\naimer/a0()\nchant/C.()\nnon/a()b\n", french, "aimer chat non"),
        (b"2\nhund/16,2\nhunt/2,6\n", "FLAG num\nFORBIDDENWORD 6\n", "hund"),
        (b"2\nhund/1\t2\nhunt/2\t1\n", "FORBIDDENWORD w\nAF 2\nAF ab # 1\nAF aw # 2\n", "hund"),
    ] {
        let loaded = load(bytes, affixes, Source::default()).unwrap();
        assert_eq!(loaded, (expected.to_owned(), String::new()), "{affixes}");
    }
    let error = load(b"1\ncat\n", "SET ISCII-DEVANAGARI", Source::default()).unwrap_err();
    assert!(error.to_string().contains("ISCII-DEVANAGARI; try --encoding"));
}

#[test]
fn a_named_encoding_is_obeyed() {
    let source = Source { encoding: Some(encoding_rs::UTF_8), ..Source::default() };
    assert_eq!(load(b"caf\xc3\xa9\ncat\ncaf\xe9\n", "", source).unwrap().0, "café cat");
}

#[test]
fn optional_endings_give_both_words() {
    let expected = ["garden", "gardener", "teach", "teacher", "window"];
    assert_eq!(words("garden(er)\nteach/teacher\nwindow\n"), expected);
    let stems = ["baby", "bake", "knife", "play", "playing"];
    assert_eq!(words("baby(ies)\nbake(ing)\nknife(ves)\nplay(ing)\n"), stems);
    assert_eq!(typed("garden(er) cat"), ["garden", "gardener", "cat"]);
}

#[test]
fn an_ambiguous_table_is_used_whole_until_a_column_is_named() {
    let with = |text: &str, column: &str| {
        load(text.as_bytes(), "", Source { column: column.parse().ok(), ..Source::default() })
    };
    let (all, warning) = with("perro\tdog\ngato\tcat\n", "").unwrap();
    assert!(all == "cat dog gato perro" && warning.contains("--column"), "{all} {warning}");
    for text in [
        "Spanish;English\nperro;dog\ngato;cat\n",
        "Week 3\n\nSpanish,English\nperro,dog\ngato,cat\n",
        "Spanish English\nperro  dog\ngato   cat\n",
        "| Spanish | English |\n|--|--|\n| perro | dog |\n| gato | cat |\n",
        r#"[{"Spanish": "perro", "english": "dog"}, {"Spanish": "gato", "english": "cat"}]"#,
    ] {
        for column in ["2", "English"] {
            assert_eq!(with(text, column).unwrap(), ("cat dog".into(), "".into()), "{text}");
        }
        assert_eq!(with(text, "3").unwrap_err().to_string(), "it has no column 3, only 2");
        assert_eq!(with(text, "verb").unwrap_err().to_string(), "it has no column called verb");
    }
}

#[test]
fn a_list_beside_a_markdown_table_is_kept() {
    let text = "- cat\n- dog\n\n| Day | To do |\n|--|--|\n| Friday | a test |\n";
    let (all, warning) = load(text.as_bytes(), "", Source::default()).unwrap();
    assert!(all == "cat dog friday" && warning.contains("--column"), "{all} {warning}");
}

#[test]
fn a_file_that_is_mostly_lost_says_where() {
    let load = |text: &str| load(text.as_bytes(), "", Source::default());
    let (_, warning) = load("cat\nd0g!x\nh3n\n").unwrap();
    assert!(warning.starts_with("2 of its 3 entries") && warning.contains("line 2: \"d0g"));
    assert_eq!(load("cat\ncat's\nx-ray\n").unwrap().1, "");
    assert!(load("d0g").unwrap_err().to_string().contains("line 1"));
    let broken = load("[\"cat\",\n\"dog\",]").unwrap_err();
    assert!(format!("{broken:#}").starts_with("its JSON is broken: trailing comma at line 2"));
}

proptest! {
    #![proptest_config(testing::seeded(200))]

    #[test]
    fn any_text_gives_only_letters(text in "([a-cA-Cé1 ,:/#.()|\\[\\]{}'\"\t\r\n-]|\\PC){0,60}") {
        if let Ok((dictionary, _)) = Source::default().parse(&text.as_str().into(), None) {
            prop_assert!(dictionary.all().flat_map(str::chars).all(crate::base::text::is_letter));
        }
    }
}

#[test]
fn a_typed_line_is_read_like_a_file() {
    for line in
        ["cat dog", "cat, dog", "1. cat 2. dog", "Week 3: \"cat\"; dog", "cat dog # for Monday"]
    {
        assert_eq!(typed(line), ["cat", "dog"], "{line}");
    }
    assert_eq!(typed("ice cream, cake"), ["ice cream", "cake"]);
}
