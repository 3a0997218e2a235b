//! What has happened in a room.

use super::{guessing, seat};
use crate::app::update::{News, Prompt};
use crate::base::limits;
use crate::game::Mode;
use crate::prose::page::{COLUMNS, Page, count, say, span, wrap};
use crate::room::{Departure, Ending, Event, MemberId, Placing, Progress, Role, RoundEnd};
use unicode_width::UnicodeWidthStr;

/// `prompt` is the one that will follow.
pub fn tell(page: &mut Page, news: &News, reader: MemberId, prompt: Prompt) {
    match &news.event {
        Event::Joined(who, Role::Player) => say!(page, "{who} has joined."),
        Event::Joined(who, Role::Watcher) => say!(page, "{who} is watching."),
        Event::Joined(who, Role::Bot(_)) => say!(page, "{who}, a computer player, has joined."),
        Event::Returned(who) => say!(page, "{who} is back."),
        Event::Left(who, Departure::Left) => say!(page, "{who} has left."),
        Event::Left(who, Departure::CutOff) => say!(page, "{who} was cut off, and may come back."),
        Event::Left(who, Departure::Kicked) => say!(page, "The host has removed {who}."),
        Event::Renamed { old, new } => say!(page, "{old} is now called {new}."),
        Event::NewHost(who) if who.id != reader => say!(page, "{who} is now the host."),
        Event::NewHost(_) if prompt == Prompt::Start => {
            page.line("You are now the host. Type /start for the next round.")
        }
        Event::NewHost(_) => page.line("You are now the host."),
        Event::Said { by: who, message, is_aside } => {
            // Left to the terminal, a long message would wrap onto a line with no name before it.
            let speaker = format!("{who} says: ");
            for line in wrap(message, COLUMNS - speaker.width()) {
                say!(page, "{speaker}{line}");
            }
            if *is_aside && who.id == reader {
                page.line("(Until the round is over, only those who know the secret hear you.)");
            }
        }
        Event::SetUp { settings, is_another_game } => {
            seat::set_up(page, *settings, *is_another_game)
        }
        Event::Choosing(who, game) if who.id == reader => seat::ask_for_secret(page, *game),
        Event::Choosing(who, _) => say!(page, "{who} is thinking of a secret. Get ready!"),
        Event::Passed(who) => say!(page, "{who} didn't choose a secret."),
        Event::CalledOff => page.line("This round is called off."),
        Event::Started { round, time_limit } => {
            let limit = time_limit.map(|limit| format!(" You have {}.", span(limit)));
            say!(page, "Round {round} begins!{}", limit.unwrap_or_default());
        }
        Event::Answered(answer) => guessing::answer(page, answer),
        Event::Guessed(by, answer) => {
            let score = guessing::briefly(answer.rules, answer.turn.feedback);
            say!(page, "{by} guessed \"{}\": {score}", answer.turn.guess);
            if !answer.placed.is_empty() {
                guessing::marks_and_so_far(page, answer);
            }
        }
        Event::Clued(by, placed) => {
            say!(page, "{by} asked for a clue.");
            guessing::so_far(page, placed);
        }
        Event::Progressed { by, progress, guesses } if by.id != reader => {
            say!(page, "{by} {}.", standing(*progress, *guesses));
        }
        Event::Progressed { progress: Progress::GaveUp, .. } => {
            page.line("You gave up. You'll see the secret when the round is over.")
        }
        Event::Progressed { .. } => {
            page.line("The round goes on without you. You can play in the next one.")
        }
        Event::Nudged(left) => {
            page.line("The others are waiting for you. Are you still there?");
            say!(page, "In {} we go on without you.", span(*left));
        }
        Event::TimeRunningOut(left) => say!(page, "Only {} left!", span(*left)),
        Event::Ended(end) => page.push(news.as_text.get_or_init(|| {
            let mut table = Page::default();
            results(&mut table, end);
            table.as_str().to_owned()
        })),
        Event::Closed => page
            .line("All the players have left, so the room has closed. You're on your own again."),
    }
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

fn results(page: &mut Page, RoundEnd { round, mode, why, secret, placings }: &RoundEnd) {
    let why = match why {
        Ending::Finished => "All done!",
        Ending::ByHost => "The host has ended it.",
        Ending::TimeUp => "Time's up!",
        Ending::Deserted => "Nobody is left to guess.",
    };
    say!(page, "{why} Round {round} is over.");
    guessing::reveal(page, secret);
    let is_team = *mode == Mode::Team;
    let rows =
        placings.iter().zip(1..).map(|(&Placing { ref member, progress, guesses }, place)| {
            let (name, made) =
                (member.name.clone(), || format!("made {}", count(guesses, "guess")));
            match progress {
                Progress::Found(_) if is_team => ["*".into(), name, made(), String::new()],
                Progress::Found(time) => {
                    let time = format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60);
                    [format!("{place}."), name, standing(progress, guesses), time]
                }
                Progress::Guessing => ["-".into(), name, made(), String::new()],
                _ => ["-".into(), name, standing(progress, guesses), String::new()],
            }
        });
    page.table(rows.take(limits::RESULT_ROWS));
    if let more @ 1.. = placings.len().saturating_sub(limits::RESULT_ROWS) {
        say!(page, "  And {more} more. /scores has everyone.");
    }
    let guesses: usize = placings.iter().map(|placing| placing.guesses).sum();
    match placings.iter().find(|placing| matches!(placing.progress, Progress::Found(_))) {
        Some(_) if is_team => say!(page, "The team wins, in {}!", count(guesses, "guess")),
        Some(best) => {
            say!(page, "{} wins! /scores has the points so far.", best.member)
        }
        None => page.line("Nobody found it this time."),
    }
}
