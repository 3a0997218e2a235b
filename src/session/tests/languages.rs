//! Reading another language, and words in one.

use super::*;
use crate::dictionary::Source;
use crate::features::reverse::answers;
use crate::game::{Digits, Feedback, Heat, Rules, Score};
use crate::guessing;
use crate::guessing::unfit::comfort;
use crate::safety::check_name;
use crate::say::prompts;

#[test]
fn a_word_is_won_however_its_language_writes_it() {
    for (list, typed) in [
        ("दोस्त", "दोस्त"),
        ("บ้าน", "บ้าน"),
        ("bir", "BİR"),
        ("bir", "BIR"),
        ("kız", "KIZ"),
        ("KIZILİK", "kızılik"),
        ("οδος", "ΟΔΟΣ"),
        ("οδος", "οδοσ"),
        ("שלום", "שלומ"),
    ] {
        World::new(list).arrive().expect(typed, "That's right!");
        let mut owner = World::new("cow").arrive();
        owner.types(&format!("/list {list}"));
        owner.expect(typed, "That's right!");
    }
}

#[test]
fn a_mark_counts_as_a_letter() {
    let mut player = World::new("दोस्त").arrive();
    assert!(player.welcome.contains("5 letter"));
    player.expect("बच्चा", "1 Cow and 0 Bulls");
}

#[test]
fn a_final_form_is_scored_as_its_letter_and_hinted_as_it_is_spelt() {
    let mut player = World::new("οδος").arrive();
    player.expect("σαλα", "1 Cow and 0 Bulls");
    player.expect("/hint", "οδος");
}

#[test]
fn a_name_with_a_space_can_be_claimed_and_used_as_it_was_typed() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let claimed = world.arrive().types("/claim Anne Marie");
    let key = between(&claimed, "/login Anne-Marie ", "\n").replace('-', " ");
    world.arrive().expect(&format!("/login anne marie {key}"), "Anne-Marie");
}

#[test]
fn a_name_that_looks_taken_is_refused_while_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let (mut max, mut other) = (world.arrive_as("Max"), world.arrive());
    let code = between(&max.types("/host"), "/join ", "\n").to_owned();
    other.types(&format!("/join {code}"));
    other.expect("/name Мах", "looks too much like");
    other.expect("/name MAX", "already called");
    max.expect("/name Мах", "You are now");
    max.expect("/claim Max", "/login Max");
    max.expect("/erase Max", "erased");
    max.types("/leave");
    drop(max);
    other.expect("/claim Мах", "/login Мах");
    drop(other);
    world.arrive().expect("/name Max", "looks too much like");
}

#[test]
fn names_that_were_claimed_before_a_rule_keep_working() {
    let folder = tempfile::tempdir().unwrap();
    let (world, mut here) = (World::keeping_records("cow", folder.path()), Vec::new());
    for name in ["Max", "Мах", "root", "İpek"] {
        let key = crate::base::token::Token::key();
        world
            .records()
            .unwrap()
            .claim(name, &key, Vec::new(), None, crate::store::shares::Payer::anyone(), 0)
            .unwrap();
        let mut owner = world.arrive();
        owner.expect(&format!("/login {name} {key}"), &format!("Welcome back, {name}"));
        here.push(owner);
    }
}

#[test]
fn every_line_of_wide_chat_has_its_speakers_name() {
    let world = World::with("cow", |services| services.has_rooms = true);
    let mut ann = world.arrive_as("Ann");
    ann.types("/host");
    let shown = ann.types(&format!("/say {} and a sentence after all of them", "❤️".repeat(35)));
    let said = Vec::from_iter(shown.lines().filter_map(|line| line.split_once("Ann says: ")));
    assert_eq!(said.iter().map(|(_, it)| it.matches('❤').count()).collect::<Vec<_>>(), [31, 4]);
}

fn speaking(code: &str, words: &str) -> World {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, words).unwrap();
    let source = Source {
        language: code.parse().unwrap(),
        file: Some(file.path().into()),
        ..Source::default()
    };
    World::with("cow", |services| {
        *services = Services::offline(source.load().unwrap());
        services.has_rooms = true;
    })
}

#[test]
fn accents_need_no_typing_where_the_language_says_so() {
    speaking("fr", "été").arrive().plays(
        "> TÊT
        2 Vaches et 0 Taureau
        Ton essai\u{a0}?
        > /hint
        Il reste 1 seul mot possible.
        Essaie «\u{a0}été\u{a0}».
        Ton essai\u{a0}?
        > ete
        C'est ça\u{a0}! Tu as trouvé en 2 essais, avec 1 aide.
        Ça s'écrit «\u{a0}été\u{a0}».
        On rejoue\u{a0}?",
    );
    speaking("es", "león").arrive().expect("leon", "Se escribe «león».");
    speaking("es", "año").arrive().expect("ano", "0 Vacas y 2 Toros");
    speaking("de", "bär").arrive().expect("bar", "0 Kühe und 2 Bullen");
    let mut player = speaking("en", "été").arrive();
    player.expect("ete", "0 Cows and 1 Bull");
    player.types("/language fr");
    player.expect("ete", "0 Vache et 1 Taureau");
}

#[test]
fn so_it_is_with_a_list_a_daily_word_and_a_thinker() {
    let world = speaking("fr", "été");
    let (mut ann, mut bob) = (world.arrive(), world.arrive());
    ann.types("/daily");
    ann.expect("ete", "C'est ça");
    ann.types("/list forêt - la foret des fées");
    ann.expect("/list notes on", "la ___ des fées");
    ann.expect("foret", "«\u{a0}forêt\u{a0}»");
    ann.types("/list off");
    let code = between(&ann.types("/host thinker"), "/join ", "\n").to_owned();
    bob.types(&format!("/join {code}"));
    ann.types("/start");
    ann.expect("ete", "Ton secret est bien gardé");
    ann.expect("/say c'est ete", "Chut");
    bob.expect("ete", "«\u{a0}été\u{a0}»");
}

#[test]
fn two_people_in_a_room_each_read_their_own() {
    let world = speaking("en", "cow");
    let (mut ann, mut bob) = (world.arrive_as("Ann"), world.arrive_as("Bob"));
    let code = between(&ann.types("/host race"), "/join ", "\n").to_owned();
    bob.expect("/language Deutsch", "Ich denke an ein Wort mit 3 Buchstaben.");
    bob.expect(&format!("/join {code}"), "als Bob");
    ann.expect("/start", "Round 1 begins!");
    bob.sees("Runde 1 beginnt!");
    bob.types("ich gebe auf");
    bob.expect("ja", "Du hast aufgegeben.");
    ann.expect("cow", "Ann wins!");
    bob.sees("Ann gewinnt!");
}

#[test]
fn a_player_is_told_that_the_secrets_are_in_another_language() {
    let world = World::with("cow", |services| {
        *services = Services::offline(Source::default().load().unwrap())
    });
    let mut player = world.arrive();
    assert!(!player.welcome.contains("language"));
    player.expect("/language es", "El idioma de mis palabras secretas: inglés.");
}

#[test]
fn each_language_has_its_own_words_for_things() {
    for (code, give_up, stuck, guess, yes, no) in [
        ("fr", "J’abandonne !", "je ne sais pas", "c'est chat ?", "ouiii merci", "non"),
        ("de", "ich gebe auf", "Ich weiss nicht", "ist es chat?", "ja, bitte", "nö"),
        ("es", "me rindo", "no sé", "¿es chat?", "Si, por favor", "no"),
    ] {
        let (mut player, language): (_, Language) =
            (speaking(code, "chat").arrive(), code.parse().unwrap());
        let again = prompts::text(language, Prompt::PlayAgain);
        player.expect(stuck, &comfort().text(language));
        player.expect(give_up, "/giveup");
        player.expect(yes, again);
        player.types(yes);
        player.expect(guess, again);
        player.types(no);
        assert_eq!(player.flow, Flow::Leave, "{code}");
    }
}

#[test]
fn so_it_has_for_a_length_and_after_a_slash() {
    for (code, help, four) in
        [("fr", "/aide", "quatre lettres"), ("de", "/Hilfe", "vier"), ("es", "/ayuda", "cuatro")]
    {
        let mut player = speaking(code, "cow\nchat").arrive();
        player.expect(help, " /help");
        player.types("/reverse");
        player.expect(four, "chat");
    }
}

#[test]
fn a_score_is_understood_as_the_game_says_it() {
    let scores =
        (0..3).flat_map(|cows| (0..3).map(move |bulls| Feedback::Score(Score { cows, bulls })));
    let scored =
        scores.flat_map(|it| [(Rules::Word(4), it), (Rules::Digits(Digits::default()), it)]);
    let heats =
        [Heat::Warmer, Heat::Colder, Heat::Same].map(|it| (Rules::Number(100), Feedback::Heat(it)));
    for (rules, feedback) in scored.chain(heats) {
        for language in Language::all() {
            let said = guessing::feedback(rules, feedback).text(language);
            assert_eq!(answers::parse(language, &said, rules), Some(feedback), "{}", said);
        }
    }
}

#[test]
fn every_invented_name_could_have_been_chosen() {
    for language in Language::all() {
        let (names, dictionary) =
            (&language.facts().names, Source { language, ..Source::default() }.load().unwrap());
        for first in names.first.split(' ') {
            for name in names.second.split(' ').map(|second| format!("{first}{second}1234")) {
                assert_eq!(check_name(&name, &dictionary), Ok(name));
            }
        }
        assert!(check_name(&names.hard_bot, &dictionary).is_err());
    }
}

#[test]
fn a_client_can_tell_the_language_by_the_prompt() {
    for language in Language::all() {
        for prompt in [
            Prompt::Guess(Rules::Word(4)),
            Prompt::Guess(Rules::Number(9)),
            Prompt::PlayAgain,
            Prompt::NextWord,
            Prompt::Wait,
        ] {
            assert_eq!(
                crate::client::recognising::language(prompts::text(language, prompt)),
                Some(language)
            );
        }
    }
}
