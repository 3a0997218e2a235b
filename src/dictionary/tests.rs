use super::*;
use crate::testing;
use encoding_rs::WINDOWS_1252;
use proptest::prelude::*;

fn words_with(bytes: &[u8], selection: Selection) -> Vec<String> {
    let text = decode::decode(bytes, WINDOWS_1252).expect("text");
    let mut words: Vec<String> =
        Dictionary::parse(&text, selection).unwrap().0.all().map(str::to_owned).collect();
    words.sort();
    words
}

fn words(bytes: impl AsRef<[u8]>) -> Vec<String> {
    words_with(bytes.as_ref(), Selection::default())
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
    let legacy = [b"cat\ncaf\xe9\n".to_vec(), b"caf\xc3\xa9\ncat\ncaf\xe9\n".to_vec()];
    for bytes in marked.into_iter().chain(legacy).chain([little, big]) {
        assert_eq!(words(&bytes), ["café", "cat"], "{bytes:?}");
    }
}

#[test]
fn hunspell_takes_its_encoding_from_the_affix_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("pl.aff"), "SET ISO8859-2\n").unwrap();
    std::fs::write(folder.path().join("pl.dic"), b"1\n\xbf\xf3\xb3w/A\n").unwrap();
    let source = Source { file: Some(folder.path().join("pl.dic")), ..Source::default() };
    assert_eq!(source.load().unwrap().of_length(4), ["żółw"]);
}

#[test]
fn unsuitable_entries_are_skipped_and_never_stripped() {
    let list =
        "cow\nboss's\nwho’re\n'tis\nmp3\n4th\n-ing\nice cream\nx-ray\nc#\netc.\nand/or\nSHIT";
    assert_eq!(words(list), ["cow"]);
}

#[test]
fn a_small_list_is_taken_as_meant() {
    assert_eq!(words("Monday\nNASA\ncafé\nI\nhmm\n"), ["café", "hmm", "i", "monday", "nasa"]);
}

#[test]
fn a_large_list_loses_names_abbreviations_and_loanwords() {
    let list = format!("{BUILT_IN}Paris\nNASA\nkHz\nmph\netc\nxiv\nq\ncafé\nslut\n");
    assert_eq!(words(&list), words(BUILT_IN));
    let selection = Selection { keep_capitalized: true, no_filter: true };
    let mut extra = words_with(list.as_bytes(), selection);
    extra.retain(|word| !BUILT_IN.lines().any(|line| line == word));
    assert_eq!(extra, ["paris", "slut"]);
}

#[test]
fn accents_are_letters_where_they_are_common() {
    let french = BUILT_IN.replace("ee", "ée");
    assert!(words(french).contains(&"trée".to_owned()));
}

#[test]
fn the_filter_knows_words_from_their_parts() {
    for word in ["ass", "asses", "bullshitting", "sluttier", "kikes", "scheiße", "putain"] {
        assert!(is_unsuitable(word), "{word}");
    }
    for word in ["class", "cockatoo", "wife", "title", "spice", "snigger", "cunning", "bite"] {
        assert!(!is_unsuitable(word), "{word}");
    }
    assert_eq!(words("avec\nbite\nchat\n"), ["avec", "chat"]);
}

#[test]
fn the_built_in_list_is_large_and_wholly_usable() {
    let dictionary = Source::default().load().unwrap();
    let listed: Vec<&str> = filter::entries(BUILT_IN).collect();
    assert_eq!(words(BUILT_IN), listed);
    assert!(listed.len() >= 2500);
    assert_eq!(dictionary.lengths().to_string(), "3 to 8");
    assert!(dictionary.of_length(3).len() >= 250 && dictionary.of_length(4).len() >= 700);
}

#[test]
fn secrets_are_uniform_over_the_easy_words() {
    let dictionary = Source::default().load().unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    let lengths: Vec<usize> = (0..10_000).map(|_| dictionary.draw(None, &mut rng).len()).collect();
    assert!(lengths.iter().all(|length| SHORT_LENGTHS.contains(length)));
    let expected = 10_000 * dictionary.of_length(3).len() / dictionary.count(&SHORT_LENGTHS);
    assert!(lengths.iter().filter(|length| **length == 3).count().abs_diff(expected) < 200);
}

#[test]
fn a_list_with_few_easy_words_is_used_whole() {
    let dictionary = Dictionary::of("cat\nelephant\n");
    let mut rng = fastrand::Rng::with_seed(1);
    assert!((0..20).any(|_| dictionary.draw(None, &mut rng) == "elephant"));
}

#[test]
fn the_report_says_why_entries_were_skipped() {
    let (_, skipped) = Dictionary::parse("cat\nCat\ncat's\n", Selection::default()).unwrap();
    let expected = "skipped 2 (1 with apostrophes, digits or other marks, 1 repeated)";
    assert_eq!(skipped.to_string(), expected);
}

proptest! {
    #![proptest_config(testing::seeded(200))]

    #[test]
    fn any_text_gives_only_letters(text in "([a-cA-Cé1 ,:/#.)'\"\t\r\n-]|\\PC){0,60}") {
        if let Ok((dictionary, _)) = Dictionary::parse(&text, Selection::default()) {
            prop_assert!(dictionary.all().flat_map(str::chars).all(char::is_alphabetic));
        }
    }
}

#[test]
fn the_easy_words_are_many_and_fit_to_be_secrets() {
    let built_in = Source::default().load().unwrap();
    let all: Vec<&str> = built_in.easy().unwrap().all().collect();
    assert!(all.len() >= 400 && all.len() == easy::words().count(), "each has one topic");
    assert_eq!(Dictionary::of(&all.join("\n")).all().count(), all.len());
    assert_eq!(easy::topic_of("cow"), Some("an animal"));

    assert!(Dictionary::of("cow\npig\nzebu").easy().is_none());
    let part = Dictionary::of(&(all[..60].join("\n") + "\nzebu"));
    assert!(part.easy().unwrap().all().eq(all[..60].iter().copied()));
    let four = Source { lengths: Some(4..=4), ..Source::default() }.load().unwrap();
    assert!(four.easy().unwrap().all().all(|word| word.len() == 4));
}

#[test]
fn a_typed_line_is_read_like_a_file() {
    for line in
        ["cat dog", "cat, dog", "1. cat 2. dog", "Week 3: \"cat\"; dog", "cat dog # for Monday"]
    {
        assert_eq!(entries_of_line(line), ["cat", "dog"], "{line}");
    }
    assert_eq!(entries_of_line("ice cream, cake"), ["ice cream", "cake"]);
}
