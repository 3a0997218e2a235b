//! Tells abuse from names and sentences that only have a rude word's letters in them.
//!
//! Both filters find their words anywhere, also across spaces. A find counts only if what is left
//! of the word around it is plain English: "shithead" is abuse, and "Matsushita" is a name.

use crate::base::{Language, text};
use crate::dictionary::{Dictionary, HouseRules, unsuitable_parts};
use rustrict::{Censor, Replacements, Type};
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;
use unicode_security::{MixedScript, skeleton};

/// Of the stems that are barred within words, these are also syllables of names.
const SYLLABLES: [&str; 6] = ["shit", "porn", "piss", "slut", "chinga", "dildo"];
/// Shorter words are too often real ones, like "hoe". Our own list has those that are not.
const SHORTEST_MISSPELLING: usize = 4;
const ENDINGS: [&str; 8] = ["s", "y", "e", "es", "ed", "er", "in", "ing"];
const SHORT_WORDS: [&str; 7] = ["u", "ur", "my", "me", "mr", "it", "up"];
const CONTRACTIONS: [&str; 5] = ["s", "d", "re", "ll", "ve"];
/// Of the words in Debian's French, German, Spanish and Italian lists that rustrict takes for
/// disguises, a model-chosen list of the harmless ones in common use.
const FOREIGN: &str = "annusare annusate azzecchi commis divenga divertit fugace kuckuck kummer kumpan \
    kumpane mentit nazione passiez pussiez secs spickten ventanal wankend wankten";
const END_OF_A_NAME: &str = "son";
/// It cannot be typed.
const MASK: char = '\0';
/// An entry of this length is seldom an innocent word of another language, as "con" and "bite" are.
const RUDE_EVERYWHERE: usize = 6;
/// The most words in an entry, or the letters that give "f u c k" away.
const LONGEST_PHRASE: usize = 5;

/// `language` is that of whoever wrote it, and `servers` has the operator's rules.
pub fn is_rude(typed: &str, language: Language, servers: &Dictionary) -> bool {
    let typed = without_allowed(typed, language, servers);
    let folded = unmixed(&typed);
    let is_barred = |folded: &str| is_barred(folded, language, servers);
    let is_hidden = || match language {
        Language::ENGLISH => is_disguised(&folded, servers),
        // Across the words of another language, rustrict finds English that is not there.
        _ => {
            (1..=2).any(|most_repeats| is_barred(&undisguised(&folded, most_repeats)))
                || folded.split(' ').any(|word| is_disguised(word, servers))
        }
    };
    is_barred(&folded) || is_barred(&text::fold(&split_at_capitals(&typed))) || is_hidden()
}

/// The obscenity or slur in a teacher's note. She may speak of a blue tit, or of the naked eye.
pub fn obscenity_in(note: &str, language: Language, servers: &Dictionary) -> Option<String> {
    static PLAIN_SPEECH: LazyLock<HouseRules> = LazyLock::new(|| {
        HouseRules::parse(include_str!("../../assets/plain-speech.txt")).expect("a test reads it")
    });
    let folded = |text: &str| unmixed(&without_allowed(text, language, servers));
    let is_listed = |folded: &str| {
        [folded, &undisguised(folded, 1)].iter().any(|it| is_barred(it, language, servers))
    };
    let is_obscene = |phrase: &String| {
        let phrase = folded(phrase);
        servers.house_rules.bars(&phrase) || is_listed(&phrase) && !PLAIN_SPEECH.bars(&phrase)
    };
    let is_gap = |c: char| !text::is_letter(c) && !c.is_numeric() && !"*@$".contains(c);
    let words = Vec::from_iter(note.split(is_gap).filter(|it| !it.is_empty()));
    let is_starred =
        |word: &&&str| word.trim_matches('*').contains('*') && is_rude(word, language, servers);
    let phrases = (1..=LONGEST_PHRASE).flat_map(|count| words.windows(count));
    let listed = is_listed(&folded(note)).then(|| phrases.map(|it| it.join(" ")).find(is_obscene));
    listed.flatten().or_else(|| words.iter().find(is_starred).map(|it| (*it).to_owned()))
}

fn without_allowed(typed: &str, language: Language, servers: &Dictionary) -> String {
    let typed = servers.house_rules.without_allowed(&String::from_iter(typed.nfkc()));
    HouseRules::of(language).without_allowed(&typed)
}

fn unmixed(typed: &str) -> String {
    text::fold(&Vec::from_iter(typed.split(' ').map(unmix)).join(" "))
}

fn is_barred(folded: &str, language: Language, servers: &Dictionary) -> bool {
    let is_on_list_of = |other: Language| {
        let least = if other == language { 0 } else { RUDE_EVERYWHERE };
        HouseRules::of(other).bars_by_entry_of(least, folded)
    };
    servers.house_rules.bars(folded)
        || Language::all().any(is_on_list_of)
        || folded.split(|c| !text::is_letter(c)).any(is_listed)
}

/// For the languages that rustrict does not know: "m3rde", "m e r d e" and "meeerde" as one word.
fn undisguised(folded: &str, most_repeats: usize) -> String {
    let as_letter = |c: char| "0134@5$".find(c).map_or(c, |at| char::from(b"oieaass"[at]));
    let words = folded.split([' ', '.', '-', '_']).filter(|it| it.contains(char::is_alphabetic));
    let words: Vec<Vec<char>> = words.map(|it| it.chars().map(as_letter).collect()).collect();
    let joined = words.chunk_by(|one, next| one.len() == 1 && next.len() == 1).map(<[_]>::concat);
    let letters = Vec::from_iter(joined).join(&' ');
    let kept = |run: &[char]| if run.len() > 2 { most_repeats } else { run.len() };
    letters.chunk_by(char::eq).flat_map(|run| &run[..kept(run)]).collect()
}

/// A name has capitals in place of spaces.
fn split_at_capitals(typed: &str) -> String {
    let letters: Vec<char> = typed.chars().collect();
    let words = letters.chunk_by(|a, b| !(a.is_lowercase() && b.is_uppercase()));
    Vec::from_iter(words.map(String::from_iter)).join(" ")
}

/// Spells a word that borrows letters from another alphabet as it is meant to be read.
fn unmix(word: &str) -> String {
    let as_latin = |c: char| match c.is_ascii() {
        true => c.to_string(),
        false => skeleton(&c.to_string()).collect(),
    };
    if word.is_single_script() { word.to_owned() } else { word.chars().map(as_latin).collect() }
}

/// By the list that bars secrets.
fn is_listed(word: &str) -> bool {
    let bare = text::without_accents(word);
    let is_ending = |rest: &str| {
        let rest = rest.trim_start_matches('t');
        ENDINGS
            .iter()
            .any(|ending| rest.strip_prefix(ending).is_some_and(|it| it == "s" || is_plain(it)))
    };
    let is_rest = |rest: &str| {
        let is_past = ["d", "ed"].iter().any(|it| rest.strip_suffix(it).is_some_and(is_everyday));
        is_plain(rest) || is_ending(rest) || is_past || !unsuitable_parts(rest).is_empty()
    };
    [word, &bare].into_iter().flat_map(unsuitable_parts).any(|(before, stem, after)| {
        !SYLLABLES.contains(&stem) || is_plain(before) && is_rest(after)
    })
}

/// By rustrict, which knows odd spellings and cruel phrases.
fn is_disguised(folded: &str, dictionary: &Dictionary) -> bool {
    // It reads any digit, accent or foreign letter as the English letter that it is most like.
    let is_beyond_it = |word: &str| {
        let word = word.trim_matches(|c: char| c.is_ascii_punctuation());
        !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
            || word.contains(|c: char| !c.is_ascii() && text::is_letter(c))
    };
    let is_innocent = |word: &str| {
        let word = word.trim_matches(|c: char| c.is_ascii_punctuation());
        let is_known = word.len() < SHORTEST_MISSPELLING
            || dictionary.contains(word)
            || FOREIGN.split(' ').any(|it| it == word)
            || is_french(word);
        is_known && text::is_word(word) && masked(word).contains(MASK)
    };
    let words = folded.split(' ').map(without_contraction);
    // The parts of "Tae-ho" are words too, and "f-u-c-k" is one.
    let is_doubtful = |part: &&str| !is_beyond_it(part) && !is_innocent(part);
    let words = words
        .filter(is_doubtful)
        .map(|it| Vec::from_iter(it.split('-').filter(is_doubtful)).join("-"));
    let masked = masked(&Vec::from_iter(words).join(" "));
    let is_gap = |c: char| c != MASK && !c.is_alphabetic() && !"'’".contains(c);
    masked.split(is_gap).any(|word| word.contains(MASK) && word.split(MASK).all(is_plain))
}

/// rustrict reads the "ez" of "assez" and "testez" as an English plural.
fn is_french(word: &str) -> bool {
    word.ends_with("ez") && word.bytes().all(|it| it.is_ascii_lowercase())
}

/// rustrict skips apostrophes, and so misreads "who're".
fn without_contraction(word: &str) -> &str {
    let split = word.trim_end_matches(|c: char| c.is_ascii_punctuation()).rsplit_once(['\'', '’']);
    split.filter(|(_, end)| CONTRACTIONS.contains(end)).map_or(word, |(start, _)| start)
}

fn masked(text: &str) -> String {
    static DISGUISES: LazyLock<Replacements> = LazyLock::new(|| {
        let mut disguises = Replacements::default();
        // These look alike only in capitals, and would make "klan" of "Kiaan".
        for (seen, meant) in [('i', 'l'), ('l', 'i'), ('o', 'q')] {
            disguises.remove(seen, meant);
        }
        disguises
    });
    let rude = (Type::PROFANE | Type::OFFENSIVE | Type::SEXUAL) & Type::MODERATE_OR_HIGHER
        | Type::MEAN & Type::SEVERE;
    Censor::from_str(text)
        .with_replacements(&DISGUISES)
        .with_censor_threshold(rude)
        .with_censor_first_character_threshold(Type::ANY)
        .with_censor_replacement(MASK)
        .censor()
}

fn is_everyday(word: &str) -> bool {
    Language::ENGLISH.has_word(word)
}

/// Whether this, beside a rude word, leaves it rude. The x's are for names like "xXnameXx".
fn is_plain(rest: &str) -> bool {
    let is_word = SHORT_WORDS.contains(&rest) || is_everyday(rest);
    rest.trim_matches('x').is_empty() || is_word && rest != END_OF_A_NAME
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdicts(all: &str, expected: bool) {
        verdicts_in("en", all, expected);
    }

    fn verdicts_in(code: &str, all: &str, expected: bool) {
        let (language, dictionary) = (code.parse().unwrap(), Dictionary::of("cracker"));
        let all = all.split(',').map(str::trim);
        let wrong = all.filter(|it| is_rude(it, language, &dictionary) != expected);
        assert_eq!(Vec::from_iter(wrong), [""; 0]);
    }

    #[test]
    fn each_language_has_its_own_innocent_words() {
        verdicts_in(
            "fr",
            "Le train a du retard, Ma sœur sort de la douche, la chatte dort, un baiser, un pique-nique, il est tard, Tous les ingrats qui sont au monde",
            false,
        );
        verdicts_in(
            "de",
            "Ein dicker Hase sitzt im Garten, der Barsch marschiert, ich bin dick, zwei Sandwichs",
            false,
        );
        verdicts_in(
            "es",
            "mi gato es negro, voy con mamá, un cono de helado, la computadora, tengo 8 años",
            false,
        );
        verdicts("Le train a du retard", true);
    }

    #[test]
    fn and_its_own_obscenities_beside_the_english_ones() {
        verdicts_in(
            "fr",
            "merde, GrosConnard, encule, ta gueule, p u t e, m3rde, meeerde, fuck, f u c k, sh1t",
            true,
        );
        verdicts_in(
            "de",
            "Scheiße, du Arschloch, halt's Maul, H.u.r.e.n.s.o.h.n, W1chser, fuck",
            true,
        );
        verdicts_in("es", "mierda, HijoDePuta, cabron, coño, gilip0llas, putaaaa, fuck", true);
    }

    #[test]
    fn the_worst_words_of_each_language_are_refused_in_all() {
        for language in Language::all() {
            let worst = "putain, enculé, nique ta mère, ta gueule, ntm, Hurensohn, Missgeburt, halt die Fresse,
                 hijoputa, hijo de perra, maricón, fuck, motherfucker";
            verdicts_in(language.code(), worst, true);
        }
        verdicts(
            "a con trick, bite it, cul de sac, a trafficker, my travelogue, a deputation",
            false,
        );
        verdicts_in("fr", "en transe, tapisser le mur, la députation", false);
    }

    #[test]
    fn a_note_loses_only_to_an_obscenity_or_a_slur() {
        let found =
            |code: &str, note| obscenity_in(note, code.parse().unwrap(), &Dictionary::of("cow"));
        for (code, note) in [
            ("en", "a bird with a red breast"),
            ("en", "too small for the naked eye"),
            ("en", "a blue tit, or a cock that crows"),
            ("en", "of the male sex, like Homo sapiens or a sperm whale"),
            ("en", "to kill or *strip* by a chink in the armour"),
            ("fr", "une grosse vache en retard, dans un cul-de-sac"),
            ("es", "la zorra y las uvas"),
        ] {
            assert_eq!(found(code, note), None, "{note}");
        }
        for (note, word) in [
            ("a blue tit, and Shit.", "Shit"),
            ("oh sh1t", "sh1t"),
            ("f*ck it", "f*ck"),
            ("oh s h i t", "s h i t"),
            ("il dit ta gueule", "ta gueule"),
            ("a wetback", "wetback"),
        ] {
            assert_eq!(found("en", note).as_deref(), Some(word));
        }
    }

    #[test]
    fn real_names_pass() {
        verdicts(
            "София, Anaïs, Phuong, Bích, Hovhannes, Kiaan, Hosna, Hardik, Nazli, Tae-ho, Ho-seok, Fukuda, Matsushita,
             Hassan, Cassie, Anusha, Harshit2, Mick, Analia, Nigel, Dickson, Pornthip, Dildora",
            false,
        );
    }

    #[test]
    fn ordinary_sentences_pass() {
        verdicts(
            "why can't i think of it, why don't i try, I need to assess this, was it hoe or toe,
             my dog is a cocker spaniel, love you grandma xxx, well done Hovhannes, твой ход,
             is it cracker?, try 5318 or 8008, my wife says hi, ho ho ho, who're we waiting for,
             Tu as assez de points, ramassez vos affaires, kein Kummer",
            false,
        );
    }

    #[test]
    fn plain_and_lightly_disguised_abuse_does_not() {
        verdicts(
            "oh sh1t, f u c k, f.u.c.k you, you slutty cow, kill yourself, Sh1tHead, tit4, fuuuuck,
             f*ck, b!tch, a$$hole, phuck, biatch, fück, fu\u{441}k, ｆｕｃｋ, dickface, bullshit,
             shitty, shitters, xXfuckXx, mothafucker, PussyLover, Dick-Head, pissed, wh0re,
             shitfaced, shitass, fuck's sake, f-u-c-k, ass-hat, sh-1-t, bitchez",
            true,
        );
    }
}
