//! Why the answer is no.

use super::guessing::briefly;
use super::{account, help, operator, puzzle, seat};
use crate::app::api::{BadMessage, BadName, NameFor, Refusal, Whose};
use crate::base::limits;
use crate::game::{BadGuess, Rules};
use crate::prose::amounts::{self, span};
use crate::prose::page::{Page, quoted, say, t};
use crate::prose::parse::phrases;
use crate::room::{Mute, RoomRefusal};

pub fn refusal(page: &mut Page, refusal: &Refusal) {
    let sentence = match refusal {
        // A browser hides a secret as it is typed.
        Refusal::Unfit { rules, fault, secret: secret @ Whose::Rooms, .. }
            if page.is_for_browser() =>
        {
            &unfit(page, t!(page, "That"), *rules, *fault, *secret)
        }
        Refusal::Unfit { typed, secret: Whose::Computers, .. }
            if phrases::is_stuck(page.language, typed) =>
        {
            help::comfort(page.language)
        }
        Refusal::Unfit { typed, rules, fault, secret } => {
            &unfit(page, &quoted(page.language, typed), *rules, *fault, *secret)
        }
        Refusal::NoWordsOfLength(length, known) => &t!(
            page,
            "I don't know any {n} letter words. My words have {lengths} letters." | _,
            n = *length,
            lengths = amounts::lengths(page.language, known)
        ),
        Refusal::NothingToGiveUp => t!(page, "There's nothing to give up right now."),
        Refusal::TooEarlyToReview => t!(page, "Let's look back once the round is over."),
        Refusal::NothingToReview => {
            t!(page, "There's no finished round with guesses to look back at.")
        }
        Refusal::NoProjector => t!(page, "No projector or watcher is here to show it to."),
        Refusal::NothingToHint => t!(page, "There's no secret to give a hint about right now."),
        Refusal::NothingFits(rules) => {
            let sentence = match rules {
                Rules::Word(_) => t!(page, "No word in my list fits those scores."),
                Rules::Digits(_) => t!(page, "No code in my list fits those scores."),
                Rules::Number(_) => t!(page, "No number in my list fits those scores."),
            };
            return page.with_tip(sentence, t!(page, "Try /letters."));
        }
        Refusal::NoBoard => page.either(
            t!(page, "You have no guesses to look at right now."),
            t!(page, "That round is over."),
        ),
        Refusal::WorkerFailed => t!(page, "Sorry, I couldn't work that out."),
        Refusal::NotReversing => page.either(
            t!(page, "/undo takes back an answer when I'm the guesser. Try /reverse."),
            t!(page, "I'm not waiting for an answer right now."),
        ),
        Refusal::NothingToUndo => t!(page, "There's no answer to take back yet."),
        Refusal::ImpossibleFeedback(guess, rules, feedback) => &t!(
            page,
            "\"{guess}\" can't get {score}. Please count again.",
            score = briefly(page.language, *rules, *feedback),
            guess
        ),

        Refusal::Puzzle(why) => return puzzle::refusal(page, why),
        Refusal::NoRecords => {
            return page.with_tip(
                t!(page, "No records are kept here."),
                t!(page, "/stats shows this visit."),
            );
        }
        Refusal::Records(error) => account::explain(page, *error),
        Refusal::BadName(BadName::Malformed) => &t!(
            page,
            "A name is up to {most} letters and digits, like Sam, Sam2 or Anne-Marie.",
            most = limits::NAME_LETTERS
        ),
        Refusal::BadName(BadName::MixedAlphabets) => {
            t!(page, "Please write your name in one alphabet.")
        }
        Refusal::BadName(BadName::Unsuitable) => t!(page, "Please choose another name."),
        Refusal::NameInUse(name) => &t!(page, "Someone here is already called {name}.", name),
        Refusal::TryName { why, free, purpose } => {
            self::refusal(page, why);
            let how = match purpose {
                NameFor::Guest => t!(page, "Type: {command}", command = format!("/name {free}")),
                NameFor::Claim => t!(page, "Type: {command}", command = format!("/claim {free}")),
                NameFor::Room(code) => {
                    t!(page, "Type /name {free} and then: /join {code}", free, code)
                }
            };
            return page.with_tip(t!(page, "The name {free} is free.", free), how);
        }
        Refusal::RenamingTooFast => {
            t!(page, "Please wait a moment before you change your name again.")
        }
        Refusal::LoggedInAs(name) => {
            &t!(page, "You are logged in as {name}, and your results go with that name.", name)
        }
        Refusal::AlreadyClaimed(name) => &t!(page, "You already have the name {name}.", name),
        Refusal::NoNameToClaim => page.either(
            t!(page, "Type the name that you want after it, like this: /claim Sam"),
            t!(page, "Type the name that you want."),
        ),
        Refusal::TooManyClaims => {
            t!(page, "Too many names have been claimed from your address. Please try again later.")
        }
        Refusal::WrongKey => t!(page, "That name and key don't match. Please check both."),
        Refusal::NameHasSeat => page.either(
            t!(page, "That name has a seat in this room. /leave, log in and join again."),
            t!(page, "That name has a seat in this room. Leave, log in and join again."),
        ),
        Refusal::NotLoggedIn => {
            return page.with_tip(
                t!(page, "That needs a name of your own."),
                t!(page, "Use /claim or /login first."),
            );
        }
        Refusal::EraseUnconfirmed(name) => {
            say!(page, "This erases your name, with all its results and puzzles, for good.");
            &t!(
                page,
                "To do that, type: {line}",
                line = page.either(&format!("/erase {name}"), name)
            )
        }

        Refusal::NoRooms => t!(page, "Playing together needs a server."),
        Refusal::NoPublicRooms => {
            return page.with_tip(
                t!(page, "Public rooms and races are turned off here."),
                t!(page, "/host opens a private room."),
            );
        }
        Refusal::NoResults => t!(page, "No round has been finished here yet."),
        Refusal::NotInRoom => {
            return page.with_tip(
                t!(page, "You're not in a room."),
                t!(page, "/host opens one, and /rooms lists the public ones."),
            );
        }
        Refusal::NotAlone => page.either(
            t!(page, "That's for playing on your own. Type /leave first."),
            t!(page, "That's for playing on your own. Leave the room first."),
        ),
        Refusal::InAnotherRoom => {
            return page
                .with_tip(t!(page, "You're in a room already."), t!(page, "Type /leave first."));
        }
        Refusal::TooManyOpenings => {
            t!(page, "Too many rooms have been opened from your address. Please wait a little.")
        }
        Refusal::NoFreeRoom => t!(page, "Sorry, all the rooms are taken right now."),
        Refusal::NoCode => page.either(
            t!(page, "Type the room's code after it. Its host has the code, or see /rooms."),
            t!(page, "Type the room's code."),
        ),
        Refusal::WrongCode => {
            t!(page, "There's no room with that code. Please check it with the host.")
        }
        Refusal::NoTicket => {
            t!(page, "Type your ticket after it. In a room, /rejoin alone shows it again.")
        }
        Refusal::WrongTicket => &t!(
            page,
            "That ticket doesn't work. A seat is gone once its room has closed, and outside a class after {time}.",
            time = span(page.language, limits::SEAT_KEPT)
        ),
        Refusal::SeatBanned => {
            t!(
                page,
                "That seat was last used from an address that the operator of this server has banned."
            )
        }
        Refusal::TooManyWrongCodes => {
            t!(page, "Too many wrong codes have come from your address. Please wait a little.")
        }
        Refusal::Room(refusal) => return by_room(page, *refusal),
        Refusal::NothingToGuess { has_chat, outlook } => {
            let sentence = t!(page, "There's nothing to guess right now.");
            if *has_chat {
                page.with_tip(sentence, t!(page, "To talk, type /say first."))
            } else {
                page.line(sentence)
            }
            return seat::outlook(page, outlook);
        }
        Refusal::SecretLength => {
            let (least, most) = limits::CHOSEN_WORD_LETTERS.into_inner();
            &t!(page, "Please choose a word of {least} to {most} letters.", least, most)
        }
        Refusal::UnsuitableSecret => {
            t!(page, "That word isn't suitable here. Please choose another.")
        }
        Refusal::NobodyNamed => page.either(
            t!(page, "Type a name after it. /who shows the names."),
            t!(page, "Type a name."),
        ),
        Refusal::NobodyCalled(typed) => {
            let sentence =
                t!(page, "Nobody here is called {typed}.", typed = quoted(page.language, typed));
            return page.with_tip(sentence, t!(page, "/who shows the names."));
        }
        Refusal::ThatIsYou(name) => &t!(page, "You are {name}!", name),
        Refusal::RoundOver { was_guess: true } => {
            t!(page, "That round ended before your guess arrived.")
        }
        Refusal::RoundOver { .. } => t!(page, "That round ended before this arrived."),
        Refusal::Unreadable(why) => super::own_list::unreadable(page.language, why),
        Refusal::Draining => operator::no_new_round(page.language),
        Refusal::NoChat => t!(page, "Chat is turned off on this server."),
        Refusal::ChattingTooFast => t!(page, "That wasn't sent. Please slow down a little."),
        Refusal::BadMessage(BadMessage::Empty) => page.either(
            t!(page, "Type your message after it, like this: /say hello"),
            t!(page, "Type your message first."),
        ),
        Refusal::BadMessage(BadMessage::TooLong) => &t!(
            page,
            "That wasn't sent: a message is up to {most} characters.",
            most = limits::CHAT_LETTERS
        ),
        Refusal::BadMessage(BadMessage::HasToken) => {
            t!(
                page,
                "That wasn't sent, because it looks like a key or a ticket. Keep those to yourself."
            )
        }
        Refusal::BadMessage(BadMessage::Rude) => {
            t!(page, "That wasn't sent. Please keep it friendly.")
        }
    };
    page.line(sentence);
}

fn by_room(page: &mut Page, refusal: RoomRefusal) {
    let sentence = match refusal {
        RoomRefusal::Closed => t!(page, "That room has just closed."),
        RoomRefusal::Full => t!(page, "Sorry, that room is full."),
        RoomRefusal::Locked => {
            page.either(t!(page, "That room is locked, so I've knocked for you. Its host can /admit you."), t!(page, "That room is locked, so I've knocked for you. Its host can let you in."))
        }
        RoomRefusal::KnockFirst => page.either(t!(page, "Newcomers have to knock just now, so I've knocked for you. The host can /admit you."), t!(page, "Newcomers have to knock just now, so I've knocked for you. The host can let you in.")),
        RoomRefusal::Kicked => page.either(t!(page, "The host removed you, so you can't come back in unless they /admit you. I've knocked for you."), t!(page, "The host removed you, so you can't come back in unless they let you in. I've knocked for you.")),
        RoomRefusal::NameTaken => {
            page.either(t!(page, "That room has a seat under your name, so I've knocked for you. If it's yours, use your ticket or wait for the host to /admit you."), t!(page, "That room has a seat under your name, so I've knocked for you. If it's yours, wait for the host to let you in."))
        }
        RoomRefusal::NameInUse => t!(page, "Someone in that room has your name."),
        RoomRefusal::NameLooksTaken => t!(page, "That looks too much like someone else's name."),
        RoomRefusal::NotHost => {
            return page.with_tip(t!(page, "Only the host can do that."), t!(page, "/who shows who that is."));
        }
        RoomRefusal::OnlyStandingIn => {
            t!(page, "You're only standing in for the real host, so you can't do that.")
        }
        RoomRefusal::RoundRunning => {
            return page
                .with_tip(t!(page, "That has to wait until this round is over."), t!(page, "The host can /end it."));
        }
        RoomRefusal::NoRound => t!(page, "No round is being played right now."),
        RoomRefusal::NoGuesser => page.either(t!(page, "There's nobody to guess yet. Wait for a friend to join, or add a /bot."), t!(page, "There's nobody to guess yet. Wait for a friend to join, or add a computer player.")),
        RoomRefusal::NotYourTurn => t!(page, "You're not guessing right now."),
        RoomRefusal::HintsOff => t!(page, "Hints are off in race and thinker rounds, to keep them fair."),
        RoomRefusal::TooManyBots => t!(page, "That's enough bots for one room."),
        RoomRefusal::NoClue => {
            return page.with_tip(
                t!(page, "A clue shows a hidden letter or digit, and there is none to show."),
                t!(page, "Try /hint."),
            );
        }
        RoomRefusal::NotYourList => t!(page, "The words in this room's list are for its owner's eyes only."),
        RoomRefusal::NoHost => {
            return page.with_tip(
                t!(page, "An open race has no host, and starts by itself."),
                t!(page, "/leave stops racing."),
            );
        }
        RoomRefusal::ChatOff => t!(page, "That wasn't sent: chat is off in this room."),
        RoomRefusal::Muted(Mute::ByHost) => t!(page, "That wasn't sent: the host has muted you."),
        RoomRefusal::Muted(why) => &t!(page, "That wasn't sent. {why}", why = seat::muted(page.language, why)),
        RoomRefusal::ContactDetails => {
            t!(page, "That wasn't sent. A public room takes no links, e-mail or phone numbers.")
        }
        RoomRefusal::NumberInName => {
            return page.with_tip(
                t!(page, "Among strangers, a name can't look like a phone number."),
                t!(page, "Pick another /name."),
            );
        }
        RoomRefusal::MutedName => t!(page, "You can't change your name while the host has muted you."),
        RoomRefusal::NameOfCutOffSeat => {
            page.either(
t!(page, "Someone of that name was cut off here. If that's you, type /leave, then /name\nand that name, and then /join again. The host can give you your seat back."),
t!(page, "Someone of that name was cut off here. If that's you, leave, and join again under that name. The host can give you your seat back."))
        }
        RoomRefusal::HasList => {
            return page.with_tip(
                t!(page, "Your list supplies the secrets, so there is no thinker."),
                t!(page, "Type /list off first."),
            );
        }
        RoomRefusal::NoThinkers => {
            return page.with_tip(
                t!(page, "Nobody thinks of the secret in this mode."),
                t!(page, "/host thinker changes that."),
            );
        }
        RoomRefusal::CannotThink => {
            t!(page, "The thinker has to be a person who is here to play, and not to watch.")
        }
        RoomRefusal::AlreadyHere => t!(page, "They are in the room already."),
        RoomRefusal::NobodyToAdmit => {
            return page.with_tip(
                t!(page, "Nobody of that name has knocked or been here."),
                t!(page, "/who shows who is knocking."),
            );
        }
        RoomRefusal::NotTeacher => t!(page, "Only the teacher of a class can do that."),
        RoomRefusal::NotOverseeing => {
            t!(page, "Only the thinker sees the others' boards, or a host who watches and doesn't play.")
        }
        RoomRefusal::MatchTooShort => {
            return page.with_tip(
                t!(page, "This match has had that many rounds already."),
                t!(page, "To start again, add the word new."),
            );
        }
        RoomRefusal::CannotHost => t!(page, "The new host has to be a person who is here now."),
        RoomRefusal::UnsavedResults => {
            say!(page, "Leaving closes the class, and you haven't downloaded its latest results.");
            return page.tip(t!(page, "/results table gives them, and /quit keeps the class. To close it anyway, type /leave again."));
        }
        RoomRefusal::Telling => t!(page, "Shh! That would give the secret away, so it wasn't sent."),
    };
    page.line(sentence);
}

/// Why what was `typed` won't do.
fn unfit(page: &Page, typed: &str, rules: Rules, fault: BadGuess, secret: Whose) -> String {
    let objection = match fault {
        BadGuess::WrongLength { has: n, needs } => match (rules, secret) {
            (Rules::Word(_), Whose::Computers) => t!(
                page,
                "{typed} has {n} letter and my word has {needs}."
                    | "{typed} has {n} letters and my word has {needs}.",
                n = n,
                typed,
                needs
            ),
            (Rules::Word(_), Whose::Players) => t!(
                page,
                "{typed} has {n} letter and your word has {needs}."
                    | "{typed} has {n} letters and your word has {needs}.",
                n = n,
                typed,
                needs
            ),
            (Rules::Word(_), Whose::Rooms) => t!(
                page,
                "{typed} has {n} letter and the word has {needs}."
                    | "{typed} has {n} letters and the word has {needs}.",
                n = n,
                typed,
                needs
            ),
            (_, Whose::Computers) => t!(
                page,
                "{typed} has {n} digit and my code has {needs}."
                    | "{typed} has {n} digits and my code has {needs}.",
                n = n,
                typed,
                needs
            ),
            (_, Whose::Players) => t!(
                page,
                "{typed} has {n} digit and your code has {needs}."
                    | "{typed} has {n} digits and your code has {needs}.",
                n = n,
                typed,
                needs
            ),
            (_, Whose::Rooms) => t!(
                page,
                "{typed} has {n} digit and the code has {needs}."
                    | "{typed} has {n} digits and the code has {needs}.",
                n = n,
                typed,
                needs
            ),
        },
        BadGuess::NotLetters => t!(page, "{typed} isn't only letters.", typed),
        BadGuess::NotDigits => t!(page, "{typed} isn't only digits.", typed),
        BadGuess::DigitTooHigh { highest } => {
            t!(page, "{typed} has a digit above {highest}.", typed, highest)
        }
        BadGuess::RepeatedDigit => t!(page, "{typed} has the same digit twice.", typed),
        BadGuess::NotANumber => t!(page, "{typed} isn't a whole number.", typed),
        BadGuess::OutOfRange { top } => t!(page, "{typed} isn't from 0 to {top}.", typed, top),
    };
    match secret {
        Whose::Computers => format!("{objection} {}", t!(page, "That one didn't count.")),
        Whose::Players | Whose::Rooms => objection,
    }
}
