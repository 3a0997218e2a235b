//! Plain words in place of commands, and answers to what the game asks.

use super::rooms::{room, world};
use super::*;
use crate::say::phrases::{self, LENGTH, STUCK};

#[test]
fn a_wish_is_known_by_its_telling_words_in_each_language() {
    for (meant, lines) in [
        (
            "name Ella",
            "my name is Ella|Hi, my name's Ella!|call me Ella and i am 8|I'm Ella|fr je m'appelle Ella|de Hallo, ich heiße Ella|es me llamo Ella|es soy Ella",
        ),
        (
            "easy",
            "make it easier|can it be a bit more easy|not so hard please|fr plus facile stp|de mach es leichter|es hazlo más fácil",
        ),
        (
            "hard",
            "that was too easy|give me a harder one|fr c'est trop facile|de mach es schwerer|es más difícil",
        ),
        (
            "quit",
            "i quit|i want to stop|goodbye|ok bye|I have to go now|i dont want to play anymore|I'm Done|fr je veux arrêter|de ich will aufhören|es quiero salir|es me tengo que ir",
        ),
        (
            "clue",
            "whats the first letter|what does it start with|one more clue|fr c'est quoi la première lettre|de was ist der erste Buchstabe|es cuál es la primera letra",
        ),
        (
            "new",
            "start again|can we start over|i want a different word|fr on recommence|de nochmal von vorne|es empezar de nuevo",
        ),
        (
            "history",
            "show my guesses|what have i tried so far|fr montre mes essais|de zeig meine Versuche|es muestra mis intentos",
        ),
        (
            "giveup",
            "tell me the answer|what's the word|i give up|fr donne-moi la réponse|de sag mir die Lösung|es dime la respuesta",
        ),
        (
            "host",
            "i want to play with my friend|can my brother and me play together|fr jouer avec ma copine|de ich will mit meinem Freund spielen|es quiero jugar con mi amigo",
        ),
        ("name Anne Marie", "my name is Anne Marie, Hello"),
        ("name ella", "im ella"),
        ("join K7MQ2X", "my code is k7mq2x|fr rejoindre K7MQ2X"),
        (
            STUCK,
            "i dont know the answer|this is too hard|fr j'y arrive pas|de ich weiß es nicht|es no lo sé",
        ),
        (
            "",
            "the weather is nice|i am eight|friend|answer|fr il fait beau|de ich mag Pizza|es tengo un perro",
        ),
    ] {
        for line in lines.split('|') {
            let in_language =
                line.split_once(' ').and_then(|(code, rest)| Some((Language::find(code)?, rest)));
            let (language, typed) = in_language.unwrap_or((Language::ENGLISH, line));
            let wish = phrases::wish(language, typed);
            assert_eq!(wish.map(|it| it.line()).unwrap_or_default(), meant, "{line}");
        }
    }
}

#[test]
fn each_language_has_the_same_wishes_and_each_is_a_command() {
    let wishes = |language: Language| Vec::from_iter(language.facts().talk.wishes.keys());
    assert!(Language::all().all(|it| wishes(it) == wishes(Language::ENGLISH)));
    for wish in wishes(Language::ENGLISH) {
        assert!(
            [STUCK, LENGTH].contains(&wish.as_str()) || commands::find(wish).is_some(),
            "{wish}"
        );
    }
}

#[test]
fn what_would_end_the_round_or_the_visit_waits_for_a_yes() {
    for (typed, command, when_done) in [
        ("i quit", "/quit", "Goodbye"),
        ("start again", "/new", "The word was"),
        ("tell me the answer", "/giveup", "The word was"),
        ("i want to play with my friend", "/host", "Your room is open"),
        ("todays word please", "/daily", "Here is the daily word"),
        ("what does hint do", "/hint", "Try \"cow\""),
        ("that is easy", "/easy", "Easy it is"),
        ("This is Rex", "/name Rex", "You are now"),
        ("i don't want a hint", "/hint", "Try \"cow\""),
    ] {
        let mut player = world().arrive();
        player.types("cab");
        assert!(!player.expect(typed, command).contains(when_done));
        player.expect("no", "let's go on");
        player.expect("yes", "0 Cows and 0 Bulls");
        player.expect("/history", "1.  cab");
        player.types(typed);
        player.expect("Yes, I do", when_done);
    }
    for (game, guess) in [("/warmer", "5"), ("/daily", "cab")] {
        let mut player = world().arrive();
        player.types(game);
        player.types(guess);
        player.expect("make it easier", "Shall I");
    }
    let mut player = world().arrive();
    player.types("i quit");
    assert!(!player.types("play again").contains("Goodbye"));
    player.expect("how many letters", "a 3 letter word");
    player.expect("is the answer cab, please", "0 Cows and 1 Bull");
}

#[test]
fn after_a_round_yes_is_always_for_another() {
    let mut player = world().arrive();
    for more in ["one more", "go on", "yes i do", "why not", "new word", "fr encore une fois"] {
        if more.starts_with("fr ") {
            player.types("/language fr");
        }
        player.types("cow");
        player.expect(more.trim_start_matches("fr "), " 3 lett");
    }
    let mut player = world().arrive();
    player.types("cow");
    player.expect("not again", "Please type yes or no");
    for no in ["no more", "maybe next time"] {
        player.expect(no, "/quit");
    }
    player.expect("yes", "I'm thinking of");
}

#[test]
fn a_sentence_that_is_not_understood_gets_three_commands() {
    world().arrive().plays(
        "> the weather is nice
        I didn't understand \"the weather is nice\". That one didn't count.
        /clue  show one letter
        /easy  get more help
        /help  see the rules and the commands
        Your guess?
        > is it easy?
        \"easy\" has 4 letters and my word has 3. That one didn't count.
        Your guess?",
    );
}

#[test]
fn an_offer_of_help_can_be_taken() {
    let mut player = World::new("cow").arrive();
    player.expect("i don't know", "Would you like some help?");
    player.expect("yes", "So far: c _ _");
    for (secret, miss, reply) in [("goat", "mmmm", "Easy it is!"), ("cow", "mmm", "0 Bulls\nTip")] {
        let mut player = World::new(secret).arrive();
        assert!([miss; 6].map(|it| player.types(it))[5].contains("Stuck?"));
        player.expect("yes", reply);
    }
}

#[test]
fn no_is_an_answer_to_the_computers_guess() {
    let mut player = world().arrive();
    player.types("/reverse 3");
    for no in ["no", "nope", "wrong", "not it"] {
        player.expect(no, "How close was I?\nAnswer like");
    }
    player.expect("goodbye", "/quit");
}

#[test]
fn homework_takes_a_name_and_asks_about_the_next_word() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let mut teacher = world.arrive();
    let set = teacher.types("/puzzle goat bear");
    let join = format!("/join {}", between(&set, "/join ", "\n"));
    let mut pupils = [(); 5].map(|()| world.arrive());
    pupils.iter_mut().for_each(|it| drop(it.expect(&join, "who you are")));
    let [ella, mia, quick, slow, lion] = &mut pupils;
    ella.expect("Ella", "You are now Ella");
    ella.expect("Toad", "Bulls");
    lion.expect("Lion", "0 Bulls\nShall I do this?");
    mia.expect("mia", "my word has 4. That one didn't count.\nShall I");
    mia.expect("yes", "You are now mia");
    mia.expect("my name is Leo", "Shall I");
    assert!(quick.expect("Goat", "That's right!").ends_with("Next word? "));
    quick.expect("yes", "Word 2 of 2");
    assert!(quick.types("bear").ends_with("Play again? "));
    assert!(!slow.expect("toad", "Bulls").contains("/name"));
    slow.types("goat");
    slow.expect("no", "Your place in the puzzle is kept.");
    let answers = teacher.types(&format!("/answers {}", between(&set, "/answers ", "\n")));
    assert!(answers.contains("Ella") && answers.contains("mia"), "{answers}");
}

#[test]
fn talk_in_a_room_changes_nothing_for_the_others() {
    let world = world();
    let (_, [mut ann, mut bob, _cy]) = room(&world, "race");
    bob.look();
    ann.expect("easy peasy", "Shall I");
    assert_eq!(bob.look(), "");
    bob.expect("well done my friend", "To talk, type /say first.");
    bob.expect("i want to leave", "/leave");
    ann.expect("make it easier for bob", "/easy bob");
    ann.types("/start");
    bob.expect("can i have a clue", "Hints are off");
}

#[test]
fn help_is_short_and_help_all_has_every_command() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = World::keeping_records("cow", folder.path()).arrive();
    assert!(player.welcome.contains("/easy"));
    assert_eq!(player.types("/help").lines().filter(|it| it.starts_with("  /")).count(), 9);
    let all = player.types("/help all").replace('\n', " ");
    for entry in commands::SLASHES {
        assert!(all.contains(&format!("/{} ", entry.name)), "{}", entry.name);
    }
}
