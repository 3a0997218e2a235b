//! What has happened in a room.

use super::{guessing, results, seat};
use crate::app::api::{News, Prompt};
use crate::base::{limits, text};
use crate::room::{
    Departure, Event, Headway, Knocking, Match, MemberId, Mute, Progress, Role, ask_for_secret,
    chat_is_off,
};
use crate::say::amounts::span;
use crate::say::page::{COLUMNS, Page, wrap};

/// `prompt` is the one that will follow.
pub fn tell(page: &mut Page, news: &News, reader: MemberId, prompt: Prompt) {
    match &news.event {
        Event::Joined(who, Role::Player) => say!(page, "{who} has joined.", who),
        Event::Joined(who, Role::Watcher) => say!(page, "{who} is watching.", who),
        Event::Joined(who, Role::Bot(_)) => {
            say!(page, "{who}, a computer player, has joined.", who)
        }
        Event::Returned(who) => say!(page, "{who} is back.", who),
        Event::Left(who, Departure::Left) => say!(page, "{who} has left.", who),
        Event::Left(who, Departure::CutOff) => {
            say!(page, "{who} was cut off, and may come back.", who)
        }
        Event::Left(who, Departure::Kicked) => say!(page, "The host has removed {who}.", who),
        Event::Renamed { old, new } => say!(page, "{old} is now called {new}.", old, new),
        Event::NewHost(who) if who.id != reader => say!(page, "{who} is now the host.", who),
        Event::NewHost(_) if prompt == Prompt::Start => {
            page.say(sentence!("You are now the host.", tip = "Type /start for the next round."))
        }
        Event::NewHost(_) => say!(page, "You are now the host."),
        Event::BecameClass => say!(
            page,
            "This is now your class. Nobody else can become its host, and it waits for you for {time} if you go.",
            time = span(limits::CLASS_KEPT)
        ),
        Event::ClassWaits(who) => seat::class_waits(page, &who.name),
        Event::Said { by: who, message, is_aside, is_host } => {
            // Left to the terminal, a long message would wrap onto a line with no name before it.
            let speaker = match is_host {
                true => t!(page, "[host] {who} says:", who),
                false => t!(page, "{who} says:", who),
            };
            for line in wrap(message, COLUMNS - text::columns(&speaker) - 1) {
                page.line(format!("{speaker} {line}"));
            }
            if *is_aside && who.id == reader {
                say!(page, "(Until the round is over, only those who know the secret hear you.)");
            }
        }
        Event::SetUp { settings, is_another_game } => {
            seat::set_up(page, *settings, *is_another_game)
        }
        Event::Choosing(who, game) if who.id == reader => page.say(ask_for_secret(*game)),
        Event::Choosing(who, _) => say!(page, "{who} is thinking of a secret. Get ready!", who),
        Event::Passed(who) => say!(page, "{who} didn't choose a secret.", who),
        Event::CalledOff => say!(page, "This round is called off."),
        Event::TakenBack { .. } => {
            say!(page, "Nobody guessed, so that round doesn't count. Its secret is kept for later.")
        }
        Event::Started { round, time_limit, of_match, is_apart } => {
            let mut sentences = vec![match of_match {
                Some(Match { round, rounds, .. }) => {
                    t!(page, "Round {round} of {rounds} begins!", round, rounds)
                }
                None => t!(page, "Round {round} begins!", round),
            }];
            sentences
                .extend(is_apart.then(|| t!(page, "It counts apart from the match.").to_owned()));
            sentences.extend(time_limit.map(|it| t!(page, "You have {time}.", time = span(it))));
            page.line(sentences.join(" "));
        }
        Event::Answered(answer) => guessing::answer(page, answer),
        Event::Guessed { is_in_crowd: true, .. } => {}
        Event::Guessed { by, answer, .. } => guessing::by_another(page, &by.name, answer),
        Event::Clued(by, placed) => {
            say!(page, "{by} asked for a clue.", by);
            guessing::so_far(page, placed);
        }
        Event::Progressed { by, progress, guesses } if by.id != reader => {
            page.line(results::news_of(page.language, by, *progress, *guesses));
        }
        Event::Progressed { progress: Progress::GaveUp, .. } => {
            say!(page, "You gave up. You'll see the secret when the round is over.")
        }
        Event::Progressed { .. } => {
            say!(page, "The round goes on without you. You can play in the next one.")
        }
        Event::Nudged(left) => {
            say!(page, "The others are waiting for you. Are you still there?");
            say!(page, "In {time} we go on without you.", time = span(*left));
        }
        Event::TimeRunningOut(left) => {
            say!(page, "Only {time} left!", time = span(*left))
        }
        Event::Ended(end) => {
            page.push(news.as_text.get_or_init(page.language, || {
                let mut table = Page::new(page.language);
                results::round(&mut table, end);
                table.as_str().to_owned()
            }));
            results::own_place(page, end, reader);
        }
        Event::Headway(Headway { guessers, found, still_guessing, guesses }) => say!(
            page,
            "Found it: {found} of {guessers}. Still guessing: {still_guessing}. In all: {n} guess."
                | "Found it: {found} of {guessers}. Still guessing: {still_guessing}. In all: {n} guesses.",
            n = *guesses,
            found,
            guessers,
            still_guessing
        ),
        Event::Finders(all) => {
            let (named, others) = all.split_at(all.len().min(limits::RESULT_ROWS));
            let names = named.join(", ");
            match others.len() {
                0 => say!(page, "Found by: {names}.", names),
                more => say!(page, "Found by: {names} and {n} more." | _, n = more, names),
            }
        }
        Event::Match(Some(rounds)) => {
            say!(
                page,
                "A match of {n} round begins, and everyone has 0 points."
                    | "A match of {n} rounds begins, and everyone has 0 points.",
                n = *rounds
            );
            say!(page, "The fewer guesses you need, the more points you get.");
        }
        Event::MatchLength(it) => say!(
            page,
            "The match now has {n} rounds, with {played} played. The points stand." | _,
            n = it.rounds,
            played = it.round
        ),
        Event::Match(None) => say!(page, "No match is being played now."),
        Event::NextThinker(who) => say!(page, "{who} is the next thinker.", who),
        Event::ChatAllowed(true) => say!(page, "Chat is on."),
        Event::ChatAllowed(false) => page.say(chat_is_off()),
        Event::Muted(who, true) if who.id == reader => page.say(Mute::ByHost.explain()),
        Event::Muted(who, false) if who.id == reader => say!(page, "You can talk again."),
        Event::Muted(who, true) => {
            page.say(sentence!("{who} is muted.", tip = "/mute {who} again undoes that.", who))
        }
        Event::Muted(who, false) => say!(page, "{who} can talk again.", who),
        Event::Knocked { name, why } => {
            let sentence = match why {
                Knocking::Locked => sentence!("{name} is knocking.", name),
                Knocking::WithoutTicket => {
                    return page.say(sentence!(
                        "{name} is knocking, and has no ticket.",
                        tip = "To give the seat back: /admit {name}",
                        name
                    ));
                }
                Knocking::AfterRemoval => {
                    sentence!("{name} is knocking, as newcomers do after a removal.", name)
                }
                Knocking::WasRemoved(old) if old == name => {
                    sentence!("{name} was removed, and asks to come back.", name)
                }
                Knocking::WasRemoved(old) => {
                    sentence!("{name} is knocking, and may be {old}, who was removed.", name, old)
                }
            };
            page.say(sentence.tip(sentence!("To let them in: /admit {name}", name)))
        }
        Event::NewcomersKnock(who) => page.say(sentence!(
            "For {time}, newcomers have to knock, in case one is {who} under another name.",
            tip = "/admit {who} lets them back in, and /lock off ends the knocking.",
            time = span(limits::CLASS_WARY),
            who
        )),
        Event::MutedOnArrival(who) => page.say(sentence!(
            "{who} starts out muted, in case it is a muted pupil under another name.",
            tip = "/mute {who} undoes that.",
            who
        )),
        Event::SentAway => seat::sent_away(page),
        Event::Closed => {
            seat::on_own_again(page, t!(page, "All the players have left, so the room has closed."))
        }
        Event::ClassOver => {
            seat::on_own_again(page, t!(page, "The class is over, and its room has closed."))
        }
        Event::TooMuchHeld => {
            seat::on_own_again(page, t!(page, "I'm short of memory, so the room has closed."))
        }
        Event::ClosedByOperator => {
            seat::on_own_again(page, t!(page, "The operator of this server has closed the room."))
        }
    }
}
