//! What has happened in a room.

use super::{guessing, results, seat};
use crate::app::api::{News, Prompt};
use crate::base::{limits, text};
use crate::prose::page::{COLUMNS, Page, count, say, span, wrap};
use crate::room::{Departure, Event, Headway, Knocking, MemberId, Mute, Progress, Role};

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
            page.with_tip("You are now the host.", "Type /start for the next round.")
        }
        Event::NewHost(_) => page.line("You are now the host."),
        Event::BecameClass => say!(
            page,
            "This is now your class. Nobody else can become its host, and it waits for you for {} if you go.",
            span(limits::CLASS_KEPT)
        ),
        Event::ClassWaits(who) => seat::class_waits(page, &who.name),
        Event::Said { by: who, message, is_aside, is_host } => {
            // Left to the terminal, a long message would wrap onto a line with no name before it.
            let speaker = format!("{}{who} says: ", if *is_host { "[host] " } else { "" });
            for line in wrap(message, COLUMNS - text::columns(&speaker)) {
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
        Event::TakenBack { .. } => {
            page.line("Nobody guessed, so that round doesn't count. Its secret is kept for later.")
        }
        Event::Started { round, time_limit, of_match, is_apart } => {
            let limit = time_limit.map(|limit| format!(" You have {}.", span(limit)));
            let apart = if *is_apart { " It counts apart from the match." } else { "" };
            let title = results::title(*round, *of_match);
            say!(page, "{title} begins!{apart}{}", limit.unwrap_or_default());
        }
        Event::Answered(answer) => guessing::answer(page, answer),
        Event::Guessed { is_in_crowd: true, .. } => {}
        Event::Guessed { by, answer, .. } => guessing::by_another(page, &by.name, answer),
        Event::Clued(by, placed) => {
            say!(page, "{by} asked for a clue.");
            guessing::so_far(page, placed);
        }
        Event::Progressed { by, progress, guesses } if by.id != reader => {
            say!(page, "{by} {}.", results::standing(*progress, *guesses));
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
        Event::Ended(end) => {
            page.push(news.as_text.get_or_init(|| {
                let mut table = Page::default();
                results::round(&mut table, end);
                table.as_str().to_owned()
            }));
            results::own_place(page, end, reader);
        }
        Event::Headway(Headway { guessers, found, still_guessing, guesses }) => {
            let guesses = count(*guesses, "guess");
            say!(
                page,
                "Found it: {found} of {guessers}. Still guessing: {still_guessing}. In all: {guesses}."
            );
        }
        Event::Finders(names) => {
            let (named, others) = names.split_at(names.len().min(limits::RESULT_ROWS));
            let more = if others.is_empty() {
                String::new()
            } else {
                format!(" and {} more", others.len())
            };
            say!(page, "Found by: {}{more}.", named.join(", "));
        }
        Event::Match(Some(rounds)) => {
            say!(page, "A match of {} begins, and everyone has 0 points.", count(*rounds, "round"));
            page.line("The fewer guesses you need, the more points you get.");
        }
        Event::MatchLength(it) => say!(
            page,
            "The match now has {} rounds, with {} played. The points stand.",
            it.rounds,
            it.round
        ),
        Event::Match(None) => page.line("No match is being played now."),
        Event::NextThinker(who) => say!(page, "{who} is the next thinker."),
        Event::ChatAllowed(true) => page.line("Chat is on."),
        Event::ChatAllowed(false) => page.line(seat::CHAT_OFF),
        Event::Muted(who, true) if who.id == reader => page.line(seat::muted(Mute::ByHost)),
        Event::Muted(who, false) if who.id == reader => page.line("You can talk again."),
        Event::Muted(who, true) => {
            page.with_tip(format!("{who} is muted."), format!("/mute {who} again undoes that."))
        }
        Event::Muted(who, false) => say!(page, "{who} can talk again."),
        Event::Knocked { name, why } => {
            let sentence = match why {
                Knocking::Locked => format!("{name} is knocking."),
                Knocking::WithoutTicket => {
                    return page.with_tip(
                        format!("{name} is knocking, and has no ticket."),
                        format!("To give the seat back: /admit {name}"),
                    );
                }
                Knocking::AfterRemoval => {
                    format!("{name} is knocking, as newcomers do after a removal.")
                }
                Knocking::WasRemoved(old) if old == name => {
                    format!("{name} was removed, and asks to come back.")
                }
                Knocking::WasRemoved(old) => {
                    format!("{name} is knocking, and may be {old}, who was removed.")
                }
            };
            page.with_tip(sentence, format!("To let them in: /admit {name}"))
        }
        Event::NewcomersKnock(who) => page.with_tip(
            format!(
                "For {}, newcomers have to knock, in case one is {who} under another name.",
                span(limits::CLASS_WARY)
            ),
            format!("/admit {who} lets them back in, and /lock off ends the knocking."),
        ),
        Event::MutedOnArrival(who) => page.with_tip(
            format!("{who} starts out muted, in case it is a muted pupil under another name."),
            format!("/mute {who} undoes that."),
        ),
        Event::SentAway => page.with_tip(
            "You didn't play that round, so you've left the race.",
            "/play joins another.",
        ),
        Event::Closed => page
            .line("All the players have left, so the room has closed. You're on your own again."),
        Event::ClassOver => {
            page.line("The class is over, and its room has closed. You're on your own again.")
        }
        Event::TooMuchHeld => {
            page.line("I'm short of memory, so the room has closed. You're on your own again.")
        }
        Event::ClosedByOperator => {
            page.line("The operator of this server has closed the room. You're on your own again.")
        }
    }
}
