//! Which words become secrets, and the built-in lists.

use super::*;

const BUILT_IN: &str = include_str!("../../../assets/languages/en/words.txt");

#[test]
fn unsuitable_entries_are_skipped_and_never_stripped() {
    let list =
        "cow\nboss's\nwho’re\n'tis\nmp3\n4th\n-ing\nice cream\nx-ray\nc#\netc.\nkm/h\ncat/SM\nSHIT";
    assert_eq!(words(list), ["cow"]);
}

#[test]
fn a_small_list_is_taken_as_meant() {
    assert_eq!(words("Monday\nNASA\ncafé\nI\nhmm\n"), ["café", "hmm", "i", "monday", "nasa"]);
}

#[test]
fn a_large_list_loses_names_abbreviations_and_loanwords() {
    let list = format!("{BUILT_IN}Paris\nNASA\nkHz\nmph\netc\nxiv\nq\ncafé\nslut\n");
    let list = list + "dded\nwkly\nexcl\nttys\nxref\n";
    assert_eq!(words(&list), words(BUILT_IN));
    let selection = Selection { keep_capitalized: true, no_filter: true };
    let mut extra = words_with(list.as_bytes(), selection);
    extra.retain(|word| !BUILT_IN.lines().any(|line| line == word));
    assert_eq!(extra, ["paris", "slut"]);
}

#[test]
fn a_large_list_keeps_the_nouns_and_letters_of_its_language() {
    let extra = |code: &str| {
        let list = format!("{BUILT_IN}die Gabel\nTür\nBerlin\nschön\nniño\n");
        let source = Source { language: code.parse().unwrap(), ..Source::default() };
        let dictionary = source.parse(&list.as_str().into(), None).unwrap().0;
        Vec::from_iter(dictionary.all().filter(|it| !Language::ENGLISH.has_word(it))).join(" ")
    };
    assert_eq!(["de", "es", "en"].map(extra), ["tür gabel schön", "niño gabel", "gabel"]);
}

#[test]
fn accents_are_letters_where_they_are_common() {
    let french = BUILT_IN.replace("ee", "ée");
    assert!(words(french).contains(&"trée".to_owned()));
}

#[test]
fn the_filter_knows_words_from_their_parts() {
    let is_unsuitable = |word| !unsuitable_parts(word).is_empty();
    assert_eq!(unsuitable_parts("bullshitting"), [("bull", "shit", "ting")]);
    for word in ["ass", "asses", "bullshitting", "sluttier", "kikes", "scheiße", "putain"] {
        assert!(is_unsuitable(word), "{word}");
    }
    for word in ["class", "cockatoo", "wife", "title", "spice", "snigger", "cunning", "assess"] {
        assert!(!is_unsuitable(word), "{word}");
    }
    assert_eq!(words("avec\nbite\nchat\n"), ["avec", "chat"]);
    assert_eq!(words("because\nbite\nmammy\nxxx\n"), ["because", "bite"]);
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
    let skipped = Source::default().parse(&"cat\nCat\ncat's\n".into(), None).unwrap().1.skipped;
    let expected = "skipped 2 (1 with apostrophes, digits or other marks, 1 repeated)";
    assert_eq!(skipped.to_string(), expected);
}

#[test]
fn the_easy_words_are_many_and_fit_to_be_secrets() {
    let built_in = Source::default().load().unwrap();
    let all: Vec<&str> = built_in.easy().unwrap().all().collect();
    assert!(
        all.len() >= 400 && all.len() == easy::words(Language::ENGLISH).count(),
        "each has one topic"
    );
    assert_eq!(Dictionary::of(&all.join("\n")).all().count(), all.len());
    assert_eq!(easy::topic_of(Language::ENGLISH, "cow"), Some("an animal"));

    assert!(Dictionary::of("cow\npig\nzebu").easy().is_none());
    let part = Dictionary::of(&(all[..60].join("\n") + "\nzebu"));
    assert!(part.easy().unwrap().all().eq(all[..60].iter().copied()));
    let four = Source { lengths: Some(4..=4), ..Source::default() }.load().unwrap();
    assert!(four.easy().unwrap().all().all(|word| word.len() == 4));
}

fn built_in_for(language: Language) -> Dictionary {
    Source { language, ..Source::default() }.load().unwrap()
}

#[test]
fn each_language_has_enough_words_and_all_are_usable() {
    let topics = BTreeSet::from_iter(easy::words(Language::ENGLISH).map(|(topic, _)| topic));
    for language in Language::all().skip(1) {
        let dictionary = built_in_for(language);
        let lost =
            filter::entries(language.file("words.txt")).filter(|it| !dictionary.contains(it));
        assert_eq!(Vec::from_iter(lost), [""; 0]);
        assert!(dictionary.size() >= 1000 && dictionary.lengths().to_string() == "3 to 8");
        let easy = Vec::from_iter(easy::words(language));
        assert!(easy.len() >= 300 && easy.len() == dictionary.easy().unwrap().size());
        assert!(
            easy.iter().all(|(topic, word)| topics.contains(topic) && dictionary.contains(word))
        );
    }
}

#[test]
#[ignore = "needs Debian's wfrench, wngerman and wspanish"]
fn the_built_in_words_are_spelt_as_debian_has_them() {
    for (code, name) in [("fr", "french"), ("de", "ngerman"), ("es", "spanish")] {
        let list =
            std::fs::read_to_string(format!("/usr/share/dict/{name}")).unwrap().to_lowercase();
        let (known, dictionary) =
            (BTreeSet::from_iter(list.lines()), built_in_for(code.parse().unwrap()));
        assert_eq!(Vec::from_iter(dictionary.all().filter(|it| !known.contains(it))), [""; 0]);
    }
}
