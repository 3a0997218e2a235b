//! A room's events, in words.

use crate::base::limits;
use crate::game::{Game, Mode, Secret};
use crate::prose::notices::span;
use crate::prose::page::{Page, count, say};
use crate::prose::{Services, moderation, wording};
use crate::room::{
    Departure, Ending, Event, MemberId, Outlook, Placing, Progress, Role, Room, Stage, Task, Viewer,
};

pub fn name(room: &Room, id: MemberId) -> &str {
    room.name(id)
}

/// `Some` for news that can wait for `reader`'s next Enter, with the rival whose progress it is.
pub fn small_news(event: &Event, reader: MemberId) -> Option<Option<MemberId>> {
    match *event {
        Event::Progressed { by, .. } if by != reader => Some(Some(by)),
        Event::Joined(_) | Event::Returned(_) | Event::Left(..) | Event::Renamed { .. } => {
            Some(None)
        }
        Event::NewHost(host) if host != reader => Some(None),
        _ => None,
    }
}

/// The part that is the same for every reader.
pub fn to_all(page: &mut Page, room: &Room, event: &Event, services: &Services) {
    let name = |id: &MemberId| name(room, *id);
    match event {
        Event::Joined(id) => match room.member(*id).map(|member| member.role) {
            Some(Role::Watcher) => say!(page, "{} is watching.", name(id)),
            Some(Role::Bot(_)) => say!(page, "{}, a computer player, has joined.", name(id)),
            _ => say!(page, "{} has joined.", name(id)),
        },
        Event::Returned(id) => say!(page, "{} is back.", name(id)),
        Event::Left(id, Departure::Left) => say!(page, "{} has left.", name(id)),
        Event::Left(id, Departure::CutOff) => {
            say!(page, "{} was cut off, and may come back.", name(id))
        }
        Event::Left(id, Departure::Kicked) => say!(page, "The host has removed {}.", name(id)),
        Event::Renamed { member, old } => say!(page, "{old} is now called {}.", name(member)),
        Event::NewHost(id) => say!(page, "{} is now the host.", name(id)),
        Event::SetUp { is_another_game } => set_up(page, room, *is_another_game),
        Event::Choosing(id) => say!(page, "{} is thinking of a secret. Get ready!", name(id)),
        Event::Passed(id) => say!(page, "{} didn't choose a secret.", name(id)),
        Event::CalledOff => page.line("This round is called off."),
        Event::Started => {
            let limit = room.time_limit().map(|limit| format!(" You have {}.", span(limit)));
            say!(page, "Round {} begins!{}", room.rounds(), limit.unwrap_or_default());
        }
        Event::Answered { turn, rules, guesses, hints } => {
            wording::answer(page, *rules, turn.feedback, *guesses, *hints)
        }
        Event::Guessed { by, turn, rules } => {
            // Any letters are a guess, so a guess could otherwise be used to swear at people.
            let is_rude =
                moderation::is_rude_word(turn.guess.symbols(), &services.solver().dictionary);
            let guess = if is_rude { "***".to_owned() } else { turn.guess.to_string() };
            say!(
                page,
                "{} guessed \"{guess}\": {}",
                name(by),
                wording::briefly(*rules, turn.feedback)
            );
        }
        Event::Progressed { by, progress, guesses } => {
            say!(page, "{} {}.", name(by), standing(*progress, *guesses))
        }
        Event::Nudged(left) => say!(
            page,
            "The others are waiting for you. Are you still there?\nIn {} we go on without you.",
            span(*left)
        ),
        Event::TimeRunningOut(left) => say!(page, "Only {} left!", span(*left)),
        Event::Ended { why, secret, placings } => results(page, room, *why, secret, placings),
        Event::Closed => page
            .line("All the players have left, so the room has closed. You're on your own again."),
        Event::Counted(..) => {}
    }
}

/// What one reader sees of an event that cannot wait.
pub fn to_one(page: &mut Page, for_all: &str, room: &Room, event: &Event, reader: MemberId) {
    match (event, room.task(reader)) {
        (Event::Choosing(thinker), _) if *thinker == reader => ask_for_secret(page, room.game()),
        (Event::NewHost(_), Task::Start) => {
            page.line("You are now the host. Type /start for the next round.")
        }
        (Event::NewHost(_), _) => page.line("You are now the host."),
        (Event::Progressed { progress: Progress::GaveUp, .. }, _) => {
            page.line("You gave up. You'll see the secret when the round is over.");
        }
        (Event::Progressed { .. }, _) => {
            page.line("The round goes on without you. You can play in the next one.")
        }
        (Event::Answered { .. }, Task::Wait) if room.stage() != Stage::Between => {
            page.push(for_all);
            page.line("Now let's wait for the others to finish.");
        }
        (Event::Started | Event::Ended { .. } | Event::CalledOff, _) => {
            page.push(for_all);
            situation(page, room, reader);
        }
        _ => page.push(for_all),
    }
}

/// The room's game, mode and time limit.
pub fn set_up(page: &mut Page, room: &Room, with_rules: bool) {
    let secret = room.game().rules().map(|rules| format!(", with {}", wording::describe(rules)));
    say!(page, "The game is {}{}.", wording::title(room.game()), secret.unwrap_or_default());
    if with_rules {
        wording::how_to_play(page, room.game());
    }
    page.line(match room.mode() {
        Mode::Thinker => {
            "One of you thinks of the secret, and the others guess it. You take turns."
        }
        Mode::Race => "It's a race: you all get the same secret, and the fewest guesses wins.",
        Mode::Team => "You're a team: you all see every guess, and you win together.",
    });
    if let Some(limit) = room.time_limit() {
        say!(page, "A round ends after {}.", span(limit));
    }
}

/// What is happening now, and what `reader` can do about it.
pub fn situation(page: &mut Page, room: &Room, reader: MemberId) {
    match room.view(Viewer::Member(reader)).outlook() {
        Outlook::YouStart => page.line("Type /start when everyone is ready."),
        Outlook::YouChoose(game) => ask_for_secret(page, game),
        Outlook::YouGuess { thinker, rules } => {
            if let Some(thinker) = thinker {
                say!(page, "{thinker} has chosen the secret, and I'll do the counting.");
            }
            wording::introduce(page, rules);
        }
        Outlook::TheyGuessYours => {
            page.line("Your secret is safe with me. You'll see each guess here as it is made.");
        }
        Outlook::TheyGuess { rules, has_had_a_go } => {
            say!(page, "The players are guessing {}.", wording::describe(rules));
            if has_had_a_go {
                page.line("You've had your go in this round. You can play in the next one.");
            }
        }
        Outlook::ThinkerChooses(thinker) => say!(page, "{thinker} is thinking of a secret."),
        Outlook::HostStarts(host) => say!(page, "Waiting for {host} to start a round."),
        Outlook::NoHost => {}
    }
}

fn ask_for_secret(page: &mut Page, game: Game) {
    say!(
        page,
        "You are the thinker! Think of {}.",
        game.rules().map_or("a word".to_owned(), wording::describe)
    );
    page.line("I can't hide your typing, so make sure that nobody is looking.");
}

/// "has made 2 guesses", "found it in 5 guesses".
pub fn standing(progress: Progress, guesses: usize) -> String {
    let guesses = count(guesses, "guess");
    match progress {
        Progress::Guessing => format!("has made {guesses}"),
        Progress::Found(_) => format!("found it in {guesses}"),
        Progress::GaveUp => format!("gave up after {guesses}"),
        Progress::Left => format!("left after {guesses}"),
        Progress::Dozed => format!("went quiet after {guesses}"),
    }
}

fn results(page: &mut Page, room: &Room, why: Ending, secret: &Secret, placings: &[Placing]) {
    say!(
        page,
        "{} Round {} is over.",
        match why {
            Ending::Finished => "All done!",
            Ending::ByHost => "The host has ended it.",
            Ending::TimeUp => "Time's up!",
            Ending::Deserted => "Nobody is left to guess.",
        },
        room.rounds()
    );
    wording::reveal(page, secret);
    let is_team = room.mode() == Mode::Team;
    let rows = placings.iter().zip(1..).map(|(&Placing { member, progress, guesses }, place)| {
        let name = name(room, member).to_owned();
        match progress {
            Progress::Found(_) if is_team => {
                ["*".into(), name, format!("made {}", count(guesses, "guess")), String::new()]
            }
            Progress::Found(time) => {
                let time = format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60);
                [format!("{place}."), name, standing(progress, guesses), time]
            }
            Progress::Guessing => {
                ["-".into(), name, format!("made {}", count(guesses, "guess")), String::new()]
            }
            _ => ["-".into(), name, standing(progress, guesses), String::new()],
        }
    });
    page.table(&rows.take(limits::RESULT_ROWS).collect::<Vec<_>>());
    if let more @ 1.. = placings.len().saturating_sub(limits::RESULT_ROWS) {
        say!(page, "  And {more} more. /scores has everyone.");
    }
    let guesses: usize = placings.iter().map(|placing| placing.guesses).sum();
    match placings.iter().find(|placing| matches!(placing.progress, Progress::Found(_))) {
        Some(_) if is_team => say!(page, "The team wins, in {}!", count(guesses, "guess")),
        Some(best) => {
            say!(page, "{} wins! /scores has the points so far.", name(room, best.member))
        }
        None => page.line("Nobody found it this time."),
    }
}
