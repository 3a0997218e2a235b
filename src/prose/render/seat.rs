//! What a player is told about their own seat in a room.

use super::{guessing, results};
use crate::app::api::{Arrival, Entrance, RoomUpdate};
use crate::base::limits;
use crate::base::token::Token;
use crate::game::{Game, Level, Mode};
use crate::prose::page::{Page, say, span};
use crate::room::{Mute, Outlook, Settings};

/// More than a tall terminal shows.
const SCROLL_LINES: usize = 100;

pub const ROOM_KEPT: &str = "The server has to stop, but your room is kept.";
pub const CHAT_OFF: &str = "Chat is off. Only the host can talk.";

pub fn update(page: &mut Page, update: &RoomUpdate) {
    match update {
        RoomUpdate::Seated(arrival) => arrive(page, arrival),
        RoomUpdate::NameGone(name) => page.with_tip(
            format!("The name {name} is claimed or in use."),
            "If it's yours, /login gets it back.",
        ),
        RoomUpdate::Outlook(now) => outlook(page, now),
        RoomUpdate::Switched { to_watch: true } => {
            page.with_tip("You're watching.", "/join plays again.")
        }
        RoomUpdate::Switched { to_watch: false } => page.line("You're a player here."),
        RoomUpdate::OthersStillGuess => page.line("Now let's wait for the others to finish."),
        // No reply quotes a secret that is in play, since that would put it back on the screen.
        RoomUpdate::SecretTaken => page.push(&"\n".repeat(SCROLL_LINES)),
        RoomUpdate::SecretUnknown => page
            .line("That word isn't in my dictionary. Is it spelled right, and will they know it?"),
        RoomUpdate::SecretWithdrawn => page.line("Then think of another."),
        RoomUpdate::Listed { code, link, is_public } => {
            let kind = if *is_public { "public" } else { "private" };
            page.with_tip(
                format!("Your room is {kind}."),
                format!("Your friends connect and type: /join {code}"),
            );
            invite_browsers(page, link.as_deref());
        }
        RoomUpdate::Admitted { name, is_told: true, .. } => {
            say!(page, "I've told {name} to come in.")
        }
        RoomUpdate::Admitted { name, code, .. } => {
            let how = format!(", by typing /name {name} and then: /join {code}");
            say!(page, "{name} can come in now{}", page.either(&how, "."))
        }
        RoomUpdate::LetIn(code) => {
            page.with_tip("The host has let you in!", format!("Type: /join {code}"))
        }
        RoomUpdate::Ticket { code, ticket } => show_ticket(page, code, ticket),
        RoomUpdate::Kept { code, ticket, is_claimed } => {
            let first = if *is_claimed { "log in and " } else { "" };
            page.line(ROOM_KEPT);
            say!(page, "When it's back, {first}type: /rejoin {code}-{ticket}");
        }
        RoomUpdate::SeatKept { is_teacher: true } => {
            say!(page, "Your class is kept for {}.", span(limits::CLASS_KEPT))
        }
        RoomUpdate::SeatKept { .. } => {
            page.line("Your seat and points are kept for as long as the class is.")
        }
        RoomUpdate::ClassWaits(code) => {
            page.with_tip("Your class is waiting for you.", format!("Type: /join {code}"))
        }
        RoomUpdate::ClosedClass => page.line("You've left, and the class has closed."),
        RoomUpdate::NoTimeLimit => page.line("Rounds have no time limit."),
        RoomUpdate::Locked(true) => {
            page.with_tip("The room is locked: nobody new can come in.", "/lock opens it again.")
        }
        RoomUpdate::Locked(false) => page.line("The room is open again."),
        RoomUpdate::Ignoring(name, true) => page.with_tip(
            format!("You won't see what {name} says."),
            format!("/ignore {name} again undoes that."),
        ),
        RoomUpdate::Ignoring(name, false) => say!(page, "You'll see what {name} says again."),
        RoomUpdate::Quiet(true) => {
            page.with_tip("Chat and news about others are hidden.", "/quiet brings them back.")
        }
        RoomUpdate::Quiet(false) => page.line("Chat and news are back."),
        RoomUpdate::Left => page.line("You've left the room."),
        RoomUpdate::Kicked => {
            page.line("The host has removed you from the room. You're on your own again.")
        }
        RoomUpdate::SeatMoved => {
            page.line("Your seat has moved to another connection, so here you're on your own.")
        }
        RoomUpdate::SeatExpired => {
            page.line("You were away for too long to keep your seat. You're on your own again.")
        }
        RoomUpdate::ClosedMeanwhile => {
            page.line("The room closed while you were away. You're on your own again.")
        }
        RoomUpdate::Unseated | RoomUpdate::LockedOut => {}
    }
}

fn arrive(page: &mut Page, arrival: &Arrival) {
    let Arrival { code, link, ticket, name, .. } = arrival;
    let others = "/who shows who else is here.";
    match arrival.entrance {
        Entrance::Opened => {
            say!(page, "Your room is open! Your friends connect and type: /join {code}");
            invite_browsers(page, link.as_deref());
        }
        Entrance::ToPlay => say!(page, "You're in room {code}, as {name}. {others}"),
        Entrance::ToWatch | Entrance::ToProject => {
            say!(page, "You're watching room {code}, as {name}. {others}")
        }
        Entrance::OpenRace => {
            say!(page, "You're in an open race, as {name}. To stop racing, type /leave.")
        }
        Entrance::ByTicket => say!(page, "Welcome back, {name}! You have your seat again."),
    }
    if let Some(ticket) = ticket {
        show_ticket(page, code, ticket);
    }
    if let Some(why) = arrival.mute {
        page.line(muted(why));
    }
    set_up(page, arrival.settings, arrival.is_another_game);
    if let Some((end, reader)) = &arrival.missed {
        page.line("Here is how the last round ended.");
        results::round(page, end);
        results::own_place(page, end, *reader);
    }
    outlook(page, &arrival.outlook);
    if let Some(board) =
        arrival.board.as_ref().filter(|it| it.guesses() > 0 || !it.placed.is_empty())
    {
        guessing::history(page, board);
    }
}

pub fn muted(why: Mute) -> &'static str {
    match why {
        Mute::ByHost => "The host has muted you.",
        Mute::AsNewcomer => "Newcomers start out muted just now. The host can undo that.",
    }
}

fn show_ticket(page: &mut Page, code: &str, ticket: &Token) {
    say!(page, "Keep this to yourself. If you get cut off, type: /rejoin {code}-{ticket}");
}

pub fn class_waits(page: &mut Page, teacher: &str) {
    say!(page, "The class is waiting for {teacher} to come back.");
}

fn invite_browsers(page: &mut Page, link: Option<&str>) {
    if let Some(link) = link {
        page.tip(format!("Or in a browser: {link}"));
    }
}

pub fn set_up(
    page: &mut Page,
    Settings { mode, game, level, time_limit }: Settings,
    with_rules: bool,
) {
    let secret = game.rules().map(|rules| format!(", with {}", guessing::describe(rules)));
    say!(page, "The game is {}{}.", guessing::title(game), secret.unwrap_or_default());
    if with_rules {
        guessing::how_to_play(page, game);
    }
    page.line(match mode {
        Mode::Thinker => {
            "One of you thinks of the secret, and the others guess it. You take turns."
        }
        Mode::Race => "It's a race: you all get the same secret, and the fewest guesses wins.",
        Mode::Team => "You're a team: you all see every guess, and you win together.",
    });
    if level == Level::Easy {
        page.line("This is the easy level, with more help after each guess.");
    }
    if let Some(limit) = time_limit {
        say!(page, "A round ends after {}.", span(limit));
    }
}

pub fn outlook(page: &mut Page, outlook: &Outlook) {
    match *outlook {
        Outlook::YouStart => {
            say!(page, "{} when everyone is ready.", page.either("Type /start", "Press Start"))
        }
        Outlook::YouStartAfterMatch(rounds) => page.with_tip(
            "The match is over.",
            format!("/match {rounds} sets up another, and /start plays a single round."),
        ),
        Outlook::YouChoose(game) => ask_for_secret(page, game),
        Outlook::YouGuess { ref thinker, rules, ref theme } => {
            if let Some(thinker) = thinker {
                say!(page, "{thinker} has chosen the secret, and I'll do the counting.");
            }
            guessing::introduce(page, rules, theme);
        }
        Outlook::TheyGuessYours => {
            page.line("Your secret is safe with me. You'll see here how the guessing goes.");
        }
        Outlook::TheyGuess { rules, has_had_a_go, ref theme } => {
            say!(page, "The players are guessing {}.", guessing::describe(rules));
            guessing::say_theme(page, theme);
            if has_had_a_go {
                page.line("You've had your go in this round. You can play in the next one.");
            }
        }
        Outlook::ThinkerChooses(ref thinker) => say!(page, "{thinker} is thinking of a secret."),
        Outlook::HostStarts(ref host) => say!(page, "Waiting for {host} to start a round."),
        Outlook::ClassWaits(ref teacher) => class_waits(page, teacher),
        Outlook::LookingForRivals => {
            page.line("It starts by itself. If nobody comes in ten seconds, a bot will race you.")
        }
        Outlook::NextRoundSoon => {
            page.with_tip("The next round starts in a moment.", "/leave stops racing.")
        }
        Outlook::NoHost => {}
    }
}

pub fn ask_for_secret(page: &mut Page, game: Game) {
    say!(
        page,
        "You are the thinker! Think of {}.",
        game.rules().map_or("a word".to_owned(), guessing::describe)
    );
    page.tip("I can't hide your typing, so make sure that nobody is looking.");
}
