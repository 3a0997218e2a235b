use super::*;
use crate::session::commands::SLASHES;
use crate::testing;
use fastrand::Rng;
use proptest::prelude::*;

#[test]
fn a_whole_game() {
    let mut player = World::new("cow").arrive();
    assert!(player.welcome.ends_with("\nI'm thinking of a 3 letter word.\nYour guess? "));
    assert!(player.welcome.lines().count() <= 12);
    player.plays(
        r#"
        > owl
        2 Cows and 0 Bulls
        Your guess?
        > 'CAB'
        0 Cows and 1 Bull
        Your guess?
        > cows
        "cows" has 4 letters and my word has 3. That one didn't count.
        Your guess?
        > c0w
        "c0w" isn't only letters. That one didn't count.
        Your guess?
        >
        Your guess?
        > cow
        That's right! You got it in 3 guesses.
        Play again?
        > /history
        1.  owl  2 Cows and 0 Bulls
        2.  cab  0 Cows and 1 Bull
        3.  cow  right!
        Play again?
        > maybe
        Please type yes or no.
        Play again?
        >
        I'm thinking of a 3 letter word.
        Your guess?
        > /GiveUp
        The word was "cow".
        Play again?
        > YES
        I'm thinking of a 3 letter word.
        Your guess?
        > cow
        That's right! You got it in 1 guess.
        Play again?
        > No
        Goodbye! Thanks for playing.
        "#,
    );
    assert_eq!(player.flow, Flow::Leave);
}

#[test]
fn lengths_take_the_right_article_and_stay_chosen() {
    let mut player = World::new("cow elephant grasshopper characteristically").arrive();
    for length in [8, 11, 18] {
        player.expect(
            &format!("/new {length}"),
            &format!("I'm thinking of an {length} letter word.\n"),
        );
    }
    player.expect("/new 5", "My words have 3, 8, 11, 18 letters.");
    player.expect("/new five", "\"five\" isn't a length.");
    player.expect("/new", "an 18 letter word");
}

#[test]
fn a_bare_command_is_a_guess_and_earns_a_tip() {
    let mut player = World::new("help").arrive();
    player.expect("quit", "0 Cows and 0 Bulls\nTip: commands start with a slash, like this: /quit");
    assert!(!player.expect("help", "That's right!").contains("Tip"));
    player.expect("exit", "/quit");
    player.types("y");
    player.expect("hint", "1 Bull\nTip: commands start with a slash, like this: /hint");
}

#[test]
fn plain_words_get_the_command_that_they_mean() {
    let mut player = World::new("cow").arrive();
    for (typed, reply) in [
        ("hint", "I take that as: /hint\nOnly 1 word"),
        ("Can I have a clue, please?", "So far: c _ _"),
        ("help me", "/giveup"),
        ("?", "/giveup"),
        ("What is a cow?", "A Cow is a right letter"),
        ("/rules", "A Cow is a right letter"),
        ("/board", "No guesses yet"),
        ("/stop", "/quit"),
        ("start", "started already"),
        ("k7mq2x", "I take that as: /join K7MQ2X"),
        ("/history now", "/history can't use \"now\""),
        ("I give up!", "/giveup"),
        ("yes", "The word was"),
        ("start", "I'm thinking of"),
    ] {
        player.expect(typed, reply);
    }
    for yes in ["yes please", "Yeah!", "ok", "sure"] {
        player.types("cow");
        player.expect(yes, "I'm thinking of");
    }
    for no in ["nope", "no thanks", "No, thank you."] {
        let mut player = World::new("cow").arrive();
        player.types("cow");
        player.expect(no, "Goodbye");
    }
    for typo in ["/eras", "/ease", "/erse", "/er"] {
        assert!(!player.expect(typo, "I don't know").contains("/erase"));
    }
}

#[test]
fn every_topic_of_help_fits_one_screen() {
    let mut player = World::new("cow").arrive();
    let commands = SLASHES.iter().map(|entry| entry.name);
    for topic in commands.chain(["teacher"]) {
        let shown = player.types(&format!("/help {topic}"));
        assert!((2..=23).contains(&shown.lines().count()) && !shown.contains("no help"), "{shown}");
    }
    player.expect("/help /clue", "counts as a hint");
    player.expect("/help chess", "no help on");
}

#[test]
fn an_unknown_command_suggests_only_a_near_one() {
    let mut player = World::new("cow").arrive();
    for (typed, meant) in
        [("/hlep", "help"), ("/give up", "giveup"), ("/hist", "history"), ("/new5", "new")]
    {
        player.expect(typed, &format!("Did you mean /{meant}?"));
    }
    player.expect("/commands", "I don't know \"/commands\". Try /help.");
    for typed in ["/banana", "/hello", "/x", "/settings", "/endless"] {
        player.expect(typed, "/help shows the commands.");
    }
}

#[test]
fn only_a_second_ctrl_c_in_a_row_leaves() {
    let mut player = World::new("cow").arrive();
    for _ in 0..2 {
        player.types("cab");
        assert!(player.input(Input::Interrupt).contains("/quit"));
        assert_eq!(player.flow, Flow::Stay);
    }
    assert!(player.input(Input::Interrupt).contains("Goodbye"));
    assert_eq!(player.flow, Flow::Leave);
}

/// Starts afresh in the same game, on a seed that draws a known secret.
fn rig(player: &mut Player, secret: &str) {
    let game = player.conversation.session.situation().chosen_game;
    let words = Dictionary::of("cow");
    let draws = |seed: &u64| game.draw(&words, &mut Rng::with_seed(*seed));
    let seed = (0..).find(|seed| draws(seed).reveal().to_string() == secret).unwrap();
    *player = World::with("cow", |services| services.first_game = game).arrive_with(seed);
}

#[test]
fn mastermind() {
    let mut player = World::new("cow").arrive();
    player.expect("/digits 4 6 unique", "of a 4 digit code, using 0 to 5, with no repeats.");
    player.expect("/new 5", "of a 5 digit code, using 0 to 5, with no repeats.");
    player.expect("/digits 7 6 unique", "at least as many colors");
    player.expect("/digits 11", "1 to 10 digits");
    player.expect("/digits", "of a 4 digit code, using 0 to 9.");
    rig(&mut player, "0110");
    player.plays(
        r#"
        > 1221
        2 in the wrong place
        Enter your guess:
        > 0 1 0 1
        2 in the right place
        2 in the wrong place
        Enter your guess:
        > 2345
        0 right
        Enter your guess:
        > 110
        "110" has 3 digits and my code has 4. That one didn't count.
        Enter your guess:
        > /letters
        In:      0 1
        Out:     2 3 4 5 6 7 8 9
        Maybe:   -
        Untried: -
        Enter your guess:
        > 0110
        You got it!
        That took 4 guesses.
        Play again?
        > y
        I'm thinking of a 4 digit code, using 0 to 9.
        Enter your guess:
        "#,
    );
    rig(&mut player, "0110");
    player.expect("/giveup", "The code was \"0110\".\n");
}

#[test]
fn warmer_and_colder() {
    let mut player = World::new("cow").arrive();
    player.expect("/warmer", "I'm thinking of a number from 0 to 9999.\nEnter a number: ");
    rig(&mut player, "1588");
    player.plays(
        r#"
        > 5000
        Nope!  Guess again!
        Enter a number:
        > 1,500
        Warmer!
        Enter a number:
        > 10000
        "10000" isn't from 0 to 9999. That one didn't count.
        Enter a number:
        > 1676
        Same distance!
        Enter a number:
        > 0
        Colder!
        Enter a number:
        > 1588
        You guessed it!
        That took 5 guesses.
        Play again?
        "#,
    );
    rig(&mut player, "1588");
    player.expect("/giveup", "The number was 1588.\n");
    player.expect("/words", "I'm thinking of a 3 letter word.\nYour guess? ");
}

proptest! {
    #![proptest_config(testing::seeded(100))]

    /// The screen checks that every line is plain and narrow.
    #[test]
    fn any_lines_get_a_prompt(lines in prop::collection::vec(
        "(/(new|words|digits|warmer|history|letters|giveup|hint|reverse|undo|name|top) )?([0-9 ]{0,5}|[a-cé牛\"' ]{0,90})",
        0..20,
    )) {
        let mut player = World::new("cab\nabba").arrive();
        for line in lines {
            let shown = player.types(&line);
            prop_assert!(shown.ends_with("? ") || shown.ends_with(": "), "{shown}");
        }
    }
}

#[test]
fn a_guess_is_found_in_what_a_child_types() {
    let world = World::new("bear");
    let mut mia = world.arrive();
    let lines = ["is it bear?", "Bear.", "BEAR!", "b e a r", "I think it's a \"bear\"", "b-e-a-r"];
    for (line, yes) in lines.into_iter().zip(["yess", "ya", "YESSS!", "okk", "yay", "y"]) {
        mia.expect(line, "You got it in 1 guess.");
        mia.expect(yes, "I'm thinking");
    }
    mia.expect("is it cat?", "3 letters");
    for line in ["what is it", "i am sad", "i like", "my turn"] {
        mia.expect(line, "didn't count");
    }
    mia.types("/warmer 100");
    assert!(!mia.types("is it 50?").contains("didn't count"));
}

#[test]
fn a_stuck_child_is_offered_help_at_no_cost() {
    let world = World::new("bear");
    let mut mia = world.arrive();
    for line in ["i dont know", "I don’t know!", "too hard", "what do i do", "idk"] {
        let offer = mia.types(line);
        assert!(["/clue", "/easy", "/rules"].iter().all(|it| offer.contains(it)), "{offer}");
    }
    mia.expect("bear", "in 1 guess.");
    World::new("cow").arrive().expect("idk", "0 Cows and 0 Bulls");
}

#[test]
fn the_finished_daily_word_can_be_seen_and_reviewed_in_the_middle_of_another_round() {
    let mut ann = World::new("cow").arrive();
    ann.types("/daily");
    ann.types("owl");
    ann.expect("/review daily", "You haven't finished today's word.");
    for line in ["/giveup", "", "bat"] {
        ann.types(line);
    }
    assert!(ann.expect("/daily", "owl  2 Cows and 0 Bulls").contains("The word was \"cow\"."));
    assert!(!ann.expect("/review daily", "owl  2 Cows and 0 Bulls").contains("bat"));
    ann.expect("cow", "You got it in 2 guesses");
}
