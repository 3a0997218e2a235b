use super::*;
use crate::base::Language;
use crate::dictionary::Source;
use crate::game::{Digits, Game, Round, Secret};
use crate::testing;
use proptest::prelude::*;

fn built_in(width: usize) -> Solver {
    Solver::new(Source::default().load().unwrap(), width)
}

fn digits(pegs: usize, colors: usize, unique: bool) -> Digits {
    Digits::new(Some(pegs), Some(colors), unique).unwrap()
}

/// Plays until the win, and answers how many guesses that took.
fn play(mut round: Round, next: impl Fn(&Board) -> Option<Guess>) -> usize {
    while round.guess(next(round.board()).expect("honest scores")) != Feedback::Win {
        assert!(round.board().guesses() < 200, "{round:?}");
    }
    round.board().guesses()
}

/// Replays every reported game through the game's own scorer, with the solver seeing only the
/// board, and answers the total of guesses.
fn replayed_total(solver: &Solver, rules: Rules, secrets: usize) -> usize {
    let games = Mutex::new(Vec::new());
    solver.play_all(rules, &|guesses| games.lock().push(guesses));
    let games = games.lock();
    assert_eq!(games.iter().map(|game| game.last()).collect::<BTreeSet<_>>().len(), secrets);
    let mut asked = HashSet::new();
    for guesses in games.iter() {
        let mut round = Round::new(
            rules.secret(&guesses[guesses.len() - 1].to_string(), Language::ENGLISH).unwrap(),
        );
        for guess in guesses {
            if asked.insert(format!("{:?} {guess}", round.board())) {
                assert_eq!(&solver.advise(round.board()).unwrap().guess, guess);
            }
            round.guess(guess.clone());
        }
    }
    games.iter().map(Vec::len).sum()
}

#[test]
fn the_board_game_reaches_the_known_optimum() {
    assert_eq!(replayed_total(&built_in(20), Rules::Digits(digits(4, 6, false)), 1296), 5625);
}

#[test]
fn hints_play_the_games_that_solve_reports() {
    let plain = built_in(1);
    replayed_total(&plain, Rules::Word(3), plain.dictionary.of_length(3).len());
    let mean = |size: Digits| {
        let secrets = size.secrets() as usize;
        replayed_total(&plain, Rules::Digits(size), secrets) as f64 / secrets as f64
    };
    assert!(mean(digits(4, 6, false)) <= 4.36 && mean(digits(4, 10, true)) <= 5.225);
    assert!(replayed_total(&plain, Rules::Number(9999), 10_000) <= 140_000);
}

#[test]
fn words_that_differ_only_in_optional_accents_are_one_secret() {
    let french: Language = "fr".parse().unwrap();
    let words = "cote coté côte côté pâte pâté tête fête bête mule mûre mure";
    let solver = Solver::new(Dictionary::of_words(words.split(' '), french).unwrap(), 1);
    let games = Mutex::new(0);
    solver.play_all(Rules::Word(4), &|_| *games.lock() += 1);
    assert_eq!(*games.lock(), 7);
    for word in words.split(' ') {
        let hint = |board: &Board| solver.advise(board).map(|it| it.guess);
        assert!(play(Round::new(Secret::word(word, french)), hint) <= 4);
    }
}

#[test]
fn long_codes_are_found() {
    let solver = built_in(1);
    let mut rng = fastrand::Rng::with_seed(1);
    for size in
        [digits(10, 10, false), digits(10, 10, true), digits(7, 6, false), digits(9, 4, false)]
    {
        let round = Round::new(Game::Digits(size).draw(&solver.dictionary, &mut rng));
        assert!(play(round, |board| solver.insist(board, &[])) <= 13);
    }
}

#[test]
fn a_word_outside_the_list_is_spelled_out() {
    let solver = built_in(1);
    for word in
        ["a", "qi", "zzz", "cwm", "größe", "кошка", "mississippi", "antidisestablishmentarianism"]
    {
        play(Round::new(Secret::word(word, Language::ENGLISH)), |board| solver.insist(board, &[]));
    }
}

#[test]
fn very_long_words_and_huge_alphabets_still_end() {
    let long: Vec<String> =
        (0..30).map(|at| format!("{}b{}", "a".repeat(at), "a".repeat(29 - at))).collect();
    let wide: Vec<String> = ('一'..).take(600).map(|letter| format!("{letter}牛")).collect();
    for (words, width) in [(&long, 1), (&wide, 1), (&long, 2)] {
        let solver = Solver::new(Dictionary::of(&words.join("\n")), width);
        let games = Mutex::new(0);
        solver.play_all(Rules::Word(words[0].chars().count()), &|_| *games.lock() += 1);
        assert_eq!(*games.lock(), words.len());
    }
}

#[test]
fn lies_are_found_out() {
    let solver = built_in(1);
    let score = |cows, bulls| Feedback::Score(Score { cows, bulls });
    for (rules, lie) in [
        (Rules::Word(3), score(0, 0)),
        (Rules::Word(3), score(1, 1)),
        (Rules::Word(3), score(0, 3)),
        (Rules::Word(3), score(9, 9)),
        (Rules::Digits(digits(8, 10, false)), score(0, 0)),
        (Rules::Number(9999), Feedback::Heat(Heat::Colder)),
        (Rules::Number(9999), Feedback::Heat(Heat::First)),
        (Rules::Number(9999), score(0, 0)),
        (Rules::Word(3), Feedback::Heat(Heat::Warmer)),
    ] {
        let mut board = Board::new(rules, Language::ENGLISH);
        while let Some(guess) = solver.insist(&board, &[]) {
            board.push(guess, lie);
            assert!(board.guesses() < 200, "{rules:?} {lie:?}");
        }
    }
}

proptest! {
    #![proptest_config(testing::seeded(50))]

    #[test]
    fn meeting_in_the_middle_counts_as_listing_does(
        secret in "[0-3]{7}",
        guesses in prop::collection::vec("[0-3]{7}", 2..5),
    ) {
        let clues: Vec<(&str, Score)> = guesses.iter().map(|it| (&**it, Score::of(Language::ENGLISH, &secret, it))).collect();
        let listed = Space::of_digits(digits(7, 4, false)).fitting(&clues).len() as u64;
        match long_codes::advise(digits(7, 4, false), &clues, &Board::new(Rules::Digits(digits(7, 4, false)), Language::ENGLISH)).unwrap().0.fitting {
            Fitting::Exactly(count) => prop_assert_eq!(count, listed),
            Fitting::About(count) => prop_assert!(count.abs_diff(listed) * 5 < listed),
            Fitting::Unknown => prop_assert!(false, "a small game is never unknown"),
        }
    }

    #[test]
    fn warmer_recovers_from_any_start(secret in 0..10_000u16, start in prop::collection::vec(0..10_000u16, 0..20)) {
        let mut round = Round::new(Rules::Number(9999).secret(&secret.to_string(), Language::ENGLISH).unwrap());
        start.iter().filter(|guess| **guess != secret).for_each(|guess| _ = round.guess(Guess::Number(*guess)));
        let fits = |number: &u16| {
            let mut replay = Round::new(Rules::Number(9999).secret(&number.to_string(), Language::ENGLISH).unwrap());
            round.board().turns().iter().all(|turn| replay.guess(turn.guess.clone()) == turn.feedback)
        };
        let fitting = Fitting::Exactly((0..10_000).filter(fits).count() as u64);
        prop_assert_eq!(warmer::advise(round.board()).unwrap().fitting, fitting);
        prop_assert!(play(round, |board| Some(warmer::advise(board)?.guess)) <= start.len() + 16);
    }
}

#[test]
fn warmer_stays_within_a_small_range() {
    let solver = Solver::new(Dictionary::of("cow"), 1);
    for (top, most) in [(10, 6), (100, 10)] {
        for secret in 0..=top {
            let mut round = Round::new(
                Rules::Number(top).secret(&secret.to_string(), Language::ENGLISH).unwrap(),
            );
            while !round.board().is_won() {
                let guess = solver.advise(round.board()).unwrap().guess;
                assert!(guess.number() <= Some(top) && round.board().guesses() < most);
                round.guess(guess);
            }
        }
    }
}

#[test]
fn with_marks_and_clues_every_hint_fits_them() {
    let solver = Solver::new(Dictionary::of("wet\njet\nlet\nmet\nyet\ntew\nwit"), 1);
    let code = |pegs| Rules::Digits(Digits::new(Some(pegs), None, false).unwrap());
    for (rules, secret) in [(Rules::Word(3), "yet"), (code(4), "0110"), (code(10), "3141592653")] {
        for level in [crate::game::Level::Easy, crate::game::Level::Normal] {
            let mut round =
                Round::of(rules.secret(secret, Language::ENGLISH).unwrap(), level, None);
            round.clue();
            while !round.board().is_won() {
                let Advice { guess, fitting } = solver.advise(round.board()).unwrap();
                assert!(
                    fitting == Fitting::Unknown || round.board().allows(guess.symbols()),
                    "{guess}"
                );
                round.guess(guess);
                assert!(round.board().guesses() <= 15);
            }
        }
    }
}
