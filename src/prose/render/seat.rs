//! What a player is told about their own seat in a room.

use super::{guessing, results};
use crate::app::api::{Arrival, Entrance, RoomUpdate};
use crate::base::limits;
use crate::base::token::Token;
use crate::game::{Level, Mode};
use crate::guessing::secrets;
use crate::room::Settings;
use crate::say::amounts::span;
use crate::say::page::Page;

/// More than a tall terminal shows.
const SCROLL_LINES: usize = 100;

pub fn update(page: &mut Page, update: &RoomUpdate) {
    match update {
        RoomUpdate::Seated(arrival) => arrive(page, arrival),
        RoomUpdate::NameGone(name) => page.say(sentence!("The name {name} is claimed or in use.", tip = "If it's yours, /login gets it back.", name)),
        RoomUpdate::Outlook(now) => page.say(now),
        RoomUpdate::Switched { to_watch: true } => {
            page.say(sentence!("You're watching.", tip = "/join plays again."))
        }
        RoomUpdate::Switched { to_watch: false } => say!(page, "You're a player here."),
        RoomUpdate::OthersStillGuess => say!(page, "Now let's wait for the others to finish."),
        // No reply quotes a secret that is in play, since that would put it back on the screen.
        RoomUpdate::SecretTaken => page.push(&"\n".repeat(SCROLL_LINES)),
        RoomUpdate::SecretUnknown => say!(
            page,
            "That word isn't in my dictionary. Is it spelled right, and will they know it?"
        ),
        RoomUpdate::SecretWithdrawn => say!(page, "Then think of another."),
        RoomUpdate::Listed { code, link, is_public } => {
            page.say(if *is_public {
                    sentence!("Your room is public.")
                } else {
                    sentence!("Your room is private.")
                }.tip(sentence!("Your friends connect and type: /join {code}", code)));
            invite_browsers(page, link.as_deref());
        }
        RoomUpdate::Admitted { name, is_told: true, .. } => {
            say!(page, "I've told {name} to come in.", name)
        }
        RoomUpdate::Admitted { name, code, .. } => page.say(sentence!("{name} can come in now, by typing /name {name} and then: /join {code}", on_page = "{name} can come in now.", name, code)),
        RoomUpdate::LetIn(code) => page.say(sentence!("The host has let you in!", tip = "Type: {command}", command = format!("/join {code}"))),
        RoomUpdate::Ticket { code, ticket } => show_ticket(page, code, ticket),
        RoomUpdate::Kept { code, ticket, is_claimed } => {
            say!(page, "The server has to stop, but your room is kept.");
            match is_claimed {
                true => say!(
                    page,
                    "When it's back, log in and type: /rejoin {code}-{ticket}",
                    code,
                    ticket
                ),
                false => say!(page, "When it's back, type: /rejoin {code}-{ticket}", code, ticket),
            }
        }
        RoomUpdate::SeatKept { is_teacher: true } => {
            say!(
                page,
                "Your class is kept for {time}.",
                time = span(limits::CLASS_KEPT)
            )
        }
        RoomUpdate::SeatKept { .. } => {
            say!(page, "Your seat and points are kept for as long as the class is.")
        }
        RoomUpdate::ClassWaits(code) => page.say(sentence!("Your class is waiting for you.", tip = "Type: {command}", command = format!("/join {code}"))),
        RoomUpdate::ClosedClass => say!(page, "You've left, and the class has closed."),
        RoomUpdate::Saving(false) => page.say(sentence!("I can't save this room right now, so a restart would lose its latest rounds. Copy them with /results table.", on_page = "I can't save this room right now, so a restart would lose its latest rounds. Please download the results.")),
        RoomUpdate::Saving(true) => say!(page, "This room is being saved again."),
        RoomUpdate::NoTimeLimit => say!(page, "Rounds have no time limit."),
        RoomUpdate::Locked(true) => page.say(sentence!("The room is locked: nobody new can come in.", tip = "/lock opens it again.")),
        RoomUpdate::Locked(false) => say!(page, "The room is open again."),
        RoomUpdate::Ignoring(name, true) => page.say(sentence!("You won't see what {name} says.", tip = "/ignore {name} again undoes that.", name)),
        RoomUpdate::Ignoring(name, false) => say!(page, "You'll see what {name} says again.", name),
        RoomUpdate::Quiet(true) => page.say(sentence!("Chat and news about others are hidden.", tip = "/quiet brings them back.")),
        RoomUpdate::Quiet(false) => say!(page, "Chat and news are back."),
        RoomUpdate::Left => say!(page, "You've left the room."),
        RoomUpdate::Kicked => {
            on_own_again(page, t!(page, "The host has removed you from the room."))
        }
        RoomUpdate::SeatMoved => {
            say!(page, "Your seat has moved to another connection, so here you're on your own.")
        }
        RoomUpdate::SeatExpired => {
            on_own_again(page, t!(page, "You were away for too long to keep your seat."))
        }
        RoomUpdate::ClosedMeanwhile => {
            on_own_again(page, t!(page, "The room closed while you were away."))
        }
        RoomUpdate::Unseated | RoomUpdate::LockedOut => {}
    }
}

fn arrive(page: &mut Page, arrival: &Arrival) {
    let Arrival { code, link, ticket, name, .. } = arrival;
    let others = sentence!("/who shows who else is here.");
    match arrival.entrance {
        Entrance::Opened => {
            say!(page, "Your room is open! Your friends connect and type: /join {code}", code);
            invite_browsers(page, link.as_deref());
        }
        Entrance::ToPlay => {
            page.say(sentence!("You're in room {code}, as {name}.", code, name).tip(others))
        }
        Entrance::ToWatch | Entrance::ToProject => {
            page.say(sentence!("You're watching room {code}, as {name}.", code, name).tip(others))
        }
        Entrance::OpenRace => {
            say!(page, "You're in an open race, as {name}. To stop racing, type /leave.", name)
        }
        Entrance::ByTicket => say!(page, "Welcome back, {name}! You have your seat again.", name),
    }
    if let Some(ticket) = ticket {
        show_ticket(page, code, ticket);
    }
    if let Some(why) = arrival.mute {
        page.say(why.explain());
    }
    set_up(page, arrival.settings, arrival.is_another_game);
    if let Some((end, reader)) = &arrival.missed {
        say!(page, "Here is how the last round ended.");
        results::round(page, end);
        results::own_place(page, end, *reader);
    }
    page.say(&arrival.outlook);
    if let Some(board) =
        arrival.board.as_ref().filter(|it| it.guesses() > 0 || !it.placed.is_empty())
    {
        guessing::history(page, board);
    }
}

pub fn on_own_again(page: &mut Page, why: &str) {
    page.line(format!("{why} {}", t!(page, "You're on your own again.")));
}

pub fn sent_away(page: &mut Page) {
    page.say(sentence!(
        "You didn't play that round, so you've left the race.",
        tip = "/play joins another."
    ));
}

fn show_ticket(page: &mut Page, code: &str, ticket: &Token) {
    say!(
        page,
        "Keep this to yourself. If you get cut off, type: /rejoin {code}-{ticket}",
        code,
        ticket
    );
}

pub fn class_waits(page: &mut Page, teacher: &str) {
    say!(page, "The class is waiting for {teacher} to come back.", teacher);
}

pub fn invite_browsers(page: &mut Page, link: Option<&str>) {
    if let Some(link) = link {
        page.tip(t!(page, "Or in a browser: {link}", link));
    }
}

pub fn set_up(
    page: &mut Page,
    Settings { mode, game, level, time_limit }: Settings,
    with_rules: bool,
) {
    match game.rules() {
        Some(rules) => page.say(secrets::game_with(rules)),
        None => say!(page, "The game is Cows and Bulls."),
    }
    if with_rules {
        page.say(secrets::how_to_play(game));
    }
    page.line(match mode {
        Mode::Thinker => {
            t!(page, "One of you thinks of the secret, and the others guess it. You take turns.")
        }
        Mode::Race => {
            t!(page, "It's a race: you all get the same secret, and the fewest guesses wins.")
        }
        Mode::Team => t!(page, "You're a team: you all see every guess, and you win together."),
    });
    if level == Level::Easy {
        say!(page, "This is the easy level, with more help after each guess.");
    }
    if let Some(limit) = time_limit {
        say!(page, "A round ends after {time}.", time = span(limit));
    }
}
