//! Hints, reviews and the computer as the guesser.
use super::*;
use crate::game::{Round, Rules};
use crate::guessing;

const WORDS: &str = "cat cab cow owl how bat tab";

#[test]
fn following_the_hints_wins_every_game() {
    for game in ["/words", "/digits 4 6", "/digits 8", "/warmer"] {
        let mut player = World::new(WORDS).arrive();
        player.types(game);
        let won = (1..=15).any(|hints| {
            let hint = player.expect("/hint", "still fit");
            player
                .types(between(&hint, "\nTry \"", "\".\n"))
                .contains(&format!(", with {hints} hint"))
        });
        assert!(won, "{game}");
    }
}

#[test]
fn a_hint_counts_what_fits_and_never_offers_a_barred_word() {
    let mut player = World::new("cow\nass\nsat\n").arrive();
    assert!(!player.expect("/hint", "2 words still fit.").contains("ass"));
    player.types("/digits 10");
    player.expect("/hint", "10000000000 codes still fit.");
}

/// Answers the computer's guesses about `secret` truthfully, until it stops asking.
fn answer_until_done(player: &mut Player, mut shown: String, rules: Rules, secret: &str) -> String {
    let mut round = Round::new(rules.secret(secret, Language::ENGLISH).unwrap());
    while shown.ends_with("Your answer? ") {
        let feedback = round.guess(rules.guess(between(&shown, "My guess is \"", "\"")).unwrap());
        shown = player.types(&guessing::briefly(rules, feedback).text(Language::ENGLISH));
        assert!(round.board().guesses() <= 15);
    }
    shown
}

#[test]
fn the_computer_guesses_in_every_game() {
    let mut player = World::new(WORDS).arrive();
    for (game, secret) in [("/words 3", "tab"), ("/digits", "0110"), ("/warmer", "1588")] {
        player.types(game);
        let (rules, shown) = (
            player.conversation.session.situation().chosen_game.rules().unwrap(),
            player.types("/reverse"),
        );
        assert!(answer_until_done(&mut player, shown, rules, secret).starts_with("Hooray!"));
        player.expect("y", "My turn to guess!");
    }
    player.expect("/new", "I'm thinking of a number");
}

#[test]
fn playing_again_keeps_the_computers_game_and_length() {
    for (start, again) in [("/reverse\n3", "a 3 letter word"), ("/digits 2\n/reverse", "a 2 digit")]
    {
        let mut player = World::new(WORDS).arrive();
        start.lines().for_each(|line| drop(player.types(line)));
        player.expect("yes", "Hooray!");
        player.expect("y", &format!("Think of {again}"));
    }
}

#[test]
fn it_admits_not_knowing_a_word() {
    let mut player = World::new(WORDS).arrive();
    player.expect("/reverse", "How many letters? ");
    player.expect("9", "My words have 3 letters.");
    let shown = player.types("3");
    assert!(answer_until_done(&mut player, shown, Rules::Word(3), "pig").contains("stuck"));
    player.expect("pig", "I didn't know \"pig\"");
}

#[test]
fn it_shows_a_miscount_and_can_undo() {
    let mut player = World::new("cow").arrive();
    player.expect("/reverse 3", "My guess is \"cow\".");
    player.plays(
        r#"
        > 2 bulls 1 cow
        "cow" can't get 1 Cow and 2 Bulls. Please count again.
        Your answer?
        > 1 0
        So that's 1 Cow and 0 Bulls.
        I'm stuck! No word that I know fits all your answers.
        Tell me your secret word, or /undo your last answer.
        What was it?
        > owl
        For "cow" you said: 1 Cow and 0 Bulls
        It should have been: 2 Cows and 0 Bulls
        That's an easy thing to miscount. No harm done!
        Play again?
        > /undo
        Taken back. My guess is "cow".
        Your answer?
        > yes
        Hooray! I got it in 1 guess.
        Play again?
        "#,
    );
}

#[test]
fn the_easy_level_says_where_the_number_is_and_keeps_the_round() {
    for seed in 0..20 {
        let mut player = World::new(WORDS).arrive_with(seed);
        player.types("/warmer 1000");
        assert!(!["0", "1000"].iter().any(|guess| player.types(guess).contains("So it")));
        let half = player.expect("/easy", "It's the same secret.");
        let quarter = player.types(if half.contains("from 1 to 499.") { "0" } else { "500" });
        let secret: u16 = between(&player.types("/giveup"), "was ", ".").parse().unwrap();
        for shown in [half, quarter] {
            let (low, high) = between(&shown, "somewhere from ", ".").split_once(" to ").unwrap();
            let stretch: std::ops::RangeInclusive<u16> =
                low.parse().unwrap()..=high.parse().unwrap();
            assert!(stretch.contains(&secret) && stretch.len() < 500, "{secret} {shown}");
        }
    }
}

const REVIEWED_WORDS: &str = "bat\ncat\ncow\ndog\nhat\nmat\nowl\nrat";

#[test]
fn a_round_alone_is_reviewed_only_once_it_is_over() {
    let world = World::new(REVIEWED_WORDS);
    let mut mia = world.arrive();
    mia.types("/list bat cat hat cow");
    mia.types("zzz");
    mia.expect("/review", "once the round is over");
    mia.types("zzz");
    mia.types("/giveup");
    let review = mia.expect("/review", "At first, 4 words could be the secret.");
    for part in
        ["4 words left: bat, cat, cow, hat", "since \"zzz\" got: 0 Cows", "The computer needs"]
    {
        assert!(review.contains(part), "{review}");
    }
    assert!(review.ends_with("Play again? "));
}

#[test]
fn a_class_sees_no_word_of_the_list_and_the_wall_no_name() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records(REVIEWED_WORDS, folder.path());
    let [mut ann, mut mia, mut leo, mut wall] =
        ["Ann", "Mia", "Leo", "Wall"].map(|it| world.arrive_as(it));
    let code = between(&ann.types("/host race"), "type: /join ", "\n").to_owned();
    ann.types("/list bat hat mat");
    ann.types("/watch");
    for pupil in [&mut mia, &mut leo] {
        pupil.types(&format!("/join {code}"));
    }
    ann.types("/start");
    mia.types("rat");
    mia.types("ass");
    mia.types("/giveup");
    mia.expect("/review", "once the round is over");
    ann.expect("/review Mia", "once the round is over");
    leo.types("/giveup");
    ann.expect("/review Mia show", "No projector");
    wall.types(&format!("/watch {code}"));

    leo.expect("/review Mia", "Only the teacher");
    mia.expect("/review Mia show", "Only the teacher");
    leo.expect("/review", "no finished round");
    ann.expect("/review Mia", "3 words left: bat, hat, mat");
    ann.types("/review Mia show");
    let projected = wall.look();
    assert!(!projected.contains("Mia"), "{projected}");
    for seen in [mia.types("/review"), projected] {
        assert!(seen.contains("rat  0 Cows and 2 Bulls") && seen.contains("***"), "{seen}");
        assert!(
            !["bat", "hat", "mat", "left", "3 words"].iter().any(|it| seen.contains(it)),
            "{seen}"
        );
    }

    let join = between(&ann.types("/puzzle bat hat"), "type: ", "\n").to_owned();
    let mut kit = world.arrive();
    for line in [&join, "cat", "bat"] {
        kit.types(line);
    }
    let seen = kit.expect("/review", "won't count");
    assert!(!seen.contains("hat"), "{seen}");
}
