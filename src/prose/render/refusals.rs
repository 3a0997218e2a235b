//! Why the answer is no, and why a line was not understood.

use super::guessing::{briefly, noun};
use super::{account, help, operator, puzzle, reverse, seat};
use crate::app::api::{BadMessage, BadName, NameFor, Refusal, Whose};
use crate::base::limits;
use crate::game::{BadGuess, Rules};
use crate::prose::page::{Page, count, quoted, say, span};
use crate::prose::parse::mistake::Mistake;
use crate::prose::parse::phrases;
use crate::room::{Mute, RoomRefusal};

pub fn mistake(page: &mut Page, mistake: &Mistake) {
    let sentence = match mistake {
        Mistake::Refused(refused) => return refusal(page, refused),
        Mistake::UnknownCommand { typed, nearest } => {
            &format!("I don't know {}. Did you mean /{nearest}?", quoted(typed))
        }
        Mistake::YesOrNo => "Please type yes or no.",
        Mistake::NotFeedback { typed, rules, is_first } => {
            help::slash_tip(page, typed);
            say!(page, "I didn't understand {}.", quoted(typed));
            reverse::how_to_answer(*rules, *is_first)
        }
        Mistake::NotALength(typed, known) => {
            &format!("{} isn't a length. My words have {known} letters.", quoted(typed))
        }
        Mistake::NotACodeSize(typed) => {
            &format!("I don't understand {}. Try /digits 4 6 or /digits unique.", quoted(typed))
        }
        Mistake::CodeSizeOutOfRange => &format!(
            "A code can have 1 to 10 digits and 2 to 10 colors{}.",
            page.either(", like /digits 4 6", "")
        ),
        Mistake::TooFewColors => "With no repeats, a code needs at least as many colors as digits.",
        Mistake::NotATop => &format!(
            "The highest number can be from 10 to 9999{}.",
            page.either(", like /warmer 100", "")
        ),
        Mistake::UnknownLeaderboard(typed) => &format!(
            "I have no list for {}. Try /top words 4, /top digits or /top warmer.",
            quoted(typed)
        ),
        Mistake::UnknownRoomOption(typed) => {
            &format!("I don't know {}. Try /host, /host race or /host team public.", quoted(typed))
        }
        Mistake::NotATimeLimit => {
            let tip = page.either("Try /time 90 seconds, /time 5 minutes or /time off. ", "");
            &format!("{tip}An hour is the most.")
        }
        Mistake::NotAMatchLength => {
            let most = limits::MATCH_ROUNDS.end();
            let tip = page.either("Try /match 5, /match 5 new or /match off. ", "");
            &format!("{tip}A match has up to {most} rounds.")
        }
        Mistake::UnknownTopic(typed) => &format!(
            "I have no help on {}. Try /help rooms, /help teacher or /help hint.",
            quoted(typed)
        ),
        Mistake::OnOrOff { command, typed } => {
            &format!("I don't know {}. Try /{command} on or /{command} off.", quoted(typed))
        }
        Mistake::UnknownSkill => "Try /bot easy or /bot hard.",
        Mistake::AnswersIncomplete => "Type /answers, then the puzzle's code, then its key.",
        Mistake::LoginIncomplete => "Type /login, then your name, then your key.",
    };
    page.line(sentence);
}

pub fn refusal(page: &mut Page, refusal: &Refusal) {
    let sentence = match refusal {
        // A browser hides a secret as it is typed.
        Refusal::Unfit { rules, fault, secret: secret @ Whose::Rooms, .. }
            if page.is_for_browser() =>
        {
            &unfit("That", *rules, *fault, *secret)
        }
        Refusal::Unfit { typed, secret: Whose::Computers, .. } if phrases::is_stuck(typed) => {
            help::STUCK
        }
        Refusal::Unfit { typed, rules, fault, secret } => {
            &unfit(&quoted(typed), *rules, *fault, *secret)
        }
        Refusal::NoWordsOfLength(length, known) => {
            &format!("I don't know any {length} letter words. My words have {known} letters.")
        }
        Refusal::NothingToGiveUp => "There's nothing to give up right now.",
        Refusal::TooEarlyToReview => "Let's look back once the round is over.",
        Refusal::NothingToReview => "There's no finished round with guesses to look back at.",
        Refusal::NoProjector => "No projector or watcher is here to show it to.",
        Refusal::NothingToHint => "There's no secret to give a hint about right now.",
        Refusal::NothingFits(rules) => {
            let sentence = format!("No {} in my list fits those scores.", noun(*rules));
            return page.with_tip(sentence, "Try /letters.");
        }
        Refusal::NoBoard => {
            page.either("You have no guesses to look at right now.", "That round is over.")
        }
        Refusal::WorkerFailed => "Sorry, I couldn't work that out.",
        Refusal::NotReversing => page.either(
            "/undo takes back an answer when I'm the guesser. Try /reverse.",
            "I'm not waiting for an answer right now.",
        ),
        Refusal::NothingToUndo => "There's no answer to take back yet.",
        Refusal::ImpossibleFeedback(guess, rules, feedback) => {
            &format!("\"{guess}\" can't get {}. Please count again.", briefly(*rules, *feedback))
        }

        Refusal::Puzzle(why) => return puzzle::refusal(page, why),
        Refusal::NoRecords => {
            return page.with_tip("No records are kept here.", "/stats shows this visit.");
        }
        Refusal::Records(error) => &account::explain(page, *error),
        Refusal::BadName(BadName::Malformed) => &format!(
            "A name is up to {} letters and digits, like Sam, Sam2 or Anne-Marie.",
            limits::NAME_LETTERS
        ),
        Refusal::BadName(BadName::MixedAlphabets) => "Please write your name in one alphabet.",
        Refusal::BadName(BadName::Unsuitable) => "Please choose another name.",
        Refusal::NameInUse(name) => &format!("Someone here is already called {name}."),
        Refusal::TryName { why, free, purpose } => {
            self::refusal(page, why);
            let how = match purpose {
                NameFor::Guest => format!("Type: /name {free}"),
                NameFor::Claim => format!("Type: /claim {free}"),
                NameFor::Room(code) => format!("Type /name {free} and then: /join {code}"),
            };
            return page.with_tip(format!("The name {free} is free."), how);
        }
        Refusal::RenamingTooFast => "Please wait a moment before you change your name again.",
        Refusal::LoggedInAs(name) => {
            &format!("You are logged in as {name}, and your results go with that name.")
        }
        Refusal::AlreadyClaimed(name) => &format!("You already have the name {name}."),
        Refusal::NoNameToClaim => &format!(
            "Type the name that you want{}",
            page.either(" after it, like this: /claim Sam", ".")
        ),
        Refusal::TooManyClaims => {
            "Too many names have been claimed from your address. Please try again later."
        }
        Refusal::WrongKey => "That name and key don't match. Please check both.",
        Refusal::NameHasSeat => &format!(
            "That name has a seat in this room. {}, log in and join again.",
            page.either("/leave", "Leave")
        ),
        Refusal::NotLoggedIn => {
            return page.with_tip("That needs a name of your own.", "Use /claim or /login first.");
        }
        Refusal::EraseUnconfirmed(name) => {
            page.line("This erases your name, with all its results and puzzles, for good.");
            &format!("To do that, type: {}{name}", page.either("/erase ", ""))
        }

        Refusal::NoRooms => "Playing together needs a server.",
        Refusal::NoPublicRooms => {
            return page.with_tip(
                "Public rooms and races are turned off here.",
                "/host opens a private room.",
            );
        }
        Refusal::NoResults => "No round has been finished here yet.",
        Refusal::NotInRoom => {
            return page.with_tip(
                "You're not in a room.",
                "/host opens one, and /rooms lists the public ones.",
            );
        }
        Refusal::NotAlone => &format!(
            "That's for playing on your own. {} first.",
            page.either("Type /leave", "Leave the room")
        ),
        Refusal::InAnotherRoom => {
            return page.with_tip("You're in a room already.", "Type /leave first.");
        }
        Refusal::TooManyOpenings => {
            "Too many rooms have been opened from your address. Please wait a little."
        }
        Refusal::NoFreeRoom => "Sorry, all the rooms are taken right now.",
        Refusal::NoCode => &format!(
            "Type the room's code{}.",
            page.either(" after it. Its host has the code, or see /rooms", "")
        ),
        Refusal::WrongCode => "There's no room with that code. Please check it with the host.",
        Refusal::NoTicket => "Type your ticket after it. In a room, /rejoin alone shows it again.",
        Refusal::WrongTicket => &format!(
            "That ticket doesn't work. A seat is gone once its room has closed, and outside a class after {}.",
            span(limits::SEAT_KEPT)
        ),
        Refusal::SeatBanned => {
            "That seat was last used from an address that the operator of this server has banned."
        }
        Refusal::TooManyWrongCodes => {
            "Too many wrong codes have come from your address. Please wait a little."
        }
        Refusal::Room(refusal) => return by_room(page, *refusal),
        Refusal::NothingToGuess { has_chat, outlook } => {
            let tip = if *has_chat { page.either(" To talk, type /say first.", "") } else { "" };
            say!(page, "There's nothing to guess right now.{tip}");
            return seat::outlook(page, outlook);
        }
        Refusal::SecretLength => {
            let (least, most) = limits::CHOSEN_WORD_LETTERS.into_inner();
            &format!("Please choose a word of {least} to {most} letters.")
        }
        Refusal::UnsuitableSecret => "That word isn't suitable here. Please choose another.",
        Refusal::NobodyNamed => {
            &format!("Type a name{}.", page.either(" after it. /who shows the names", ""))
        }
        Refusal::NobodyCalled(typed) => {
            let sentence = format!("Nobody here is called {}.", quoted(typed));
            return page.with_tip(sentence, "/who shows the names.");
        }
        Refusal::ThatIsYou(name) => &format!("You are {name}!"),
        Refusal::Draining => operator::NO_NEW_ROUND,
        Refusal::NoChat => "Chat is turned off on this server.",
        Refusal::ChattingTooFast => "That wasn't sent. Please slow down a little.",
        Refusal::BadMessage(BadMessage::Empty) => &format!(
            "Type your message{}",
            page.either(" after it, like this: /say hello", " first.")
        ),
        Refusal::BadMessage(BadMessage::TooLong) => {
            &format!("That wasn't sent: a message is up to {} characters.", limits::CHAT_LETTERS)
        }
        Refusal::BadMessage(BadMessage::HasToken) => {
            "That wasn't sent, because it looks like a key or a ticket. Keep those to yourself."
        }
        Refusal::BadMessage(BadMessage::Rude) => "That wasn't sent. Please keep it friendly.",
    };
    page.line(sentence);
}

fn by_room(page: &mut Page, refusal: RoomRefusal) {
    let admit = page.either("/admit you", "let you in");
    let sentence = match refusal {
        RoomRefusal::Closed => "That room has just closed.",
        RoomRefusal::Full => "Sorry, that room is full.",
        RoomRefusal::Locked => {
            &format!("That room is locked, so I've knocked for you. Its host can {admit}.")
        }
        RoomRefusal::KnockFirst => &format!(
            "Newcomers have to knock just now, so I've knocked for you. The host can {admit}."
        ),
        RoomRefusal::Kicked => &format!(
            "The host removed you, so you can't come back in unless they {admit}. I've knocked for you."
        ),
        RoomRefusal::NameTaken => {
            let ticket = page.either("use your ticket or ", "");
            &format!(
                "That room has a seat under your name, so I've knocked for you. If it's yours, {ticket}wait for the host to {admit}."
            )
        }
        RoomRefusal::NameInUse => "Someone in that room has your name.",
        RoomRefusal::NameLooksTaken => "That looks too much like someone else's name.",
        RoomRefusal::NotHost => {
            return page.with_tip("Only the host can do that.", "/who shows who that is.");
        }
        RoomRefusal::OnlyStandingIn => {
            "You're only standing in for the real host, so you can't do that."
        }
        RoomRefusal::RoundRunning => {
            return page
                .with_tip("That has to wait until this round is over.", "The host can /end it.");
        }
        RoomRefusal::NoRound => "No round is being played right now.",
        RoomRefusal::NoGuesser => &format!(
            "There's nobody to guess yet. Wait for a friend to join, or add a {}.",
            page.either("/bot", "computer player")
        ),
        RoomRefusal::NotYourTurn => "You're not guessing right now.",
        RoomRefusal::HintsOff => "Hints are off in race and thinker rounds, to keep them fair.",
        RoomRefusal::TooManyBots => "That's enough bots for one room.",
        RoomRefusal::NoClue => {
            return page.with_tip(
                "A clue shows a hidden letter or digit, and there is none to show.",
                "Try /hint.",
            );
        }
        RoomRefusal::NotYourList => "The words in this room's list are for its owner's eyes only.",
        RoomRefusal::NoHost => {
            return page.with_tip(
                "An open race has no host, and starts by itself.",
                "/leave stops racing.",
            );
        }
        RoomRefusal::ChatOff => "That wasn't sent: chat is off in this room.",
        RoomRefusal::Muted(Mute::ByHost) => "That wasn't sent: the host has muted you.",
        RoomRefusal::Muted(why) => &format!("That wasn't sent. {}", seat::muted(why)),
        RoomRefusal::ContactDetails => {
            "That wasn't sent. A public room takes no links, e-mail or phone numbers."
        }
        RoomRefusal::NumberInName => {
            return page.with_tip(
                "Among strangers, a name can't look like a phone number.",
                "Pick another /name.",
            );
        }
        RoomRefusal::MutedName => "You can't change your name while the host has muted you.",
        RoomRefusal::NameOfCutOffSeat => {
            let how = page.either(
                "type /leave, then /name\nand that name, and then /join again",
                "leave, and join again under that name",
            );
            &format!(
                "Someone of that name was cut off here. If that's you, {how}. The host can give you your seat back."
            )
        }
        RoomRefusal::HasList => {
            return page.with_tip(
                "Your list supplies the secrets, so there is no thinker.",
                "Type /list off first.",
            );
        }
        RoomRefusal::NoThinkers => {
            return page.with_tip(
                "Nobody thinks of the secret in this mode.",
                "/host thinker changes that.",
            );
        }
        RoomRefusal::CannotThink => {
            "The thinker has to be a person who is here to play, and not to watch."
        }
        RoomRefusal::AlreadyHere => "They are in the room already.",
        RoomRefusal::NobodyToAdmit => {
            return page.with_tip(
                "Nobody of that name has knocked or been here.",
                "/who shows who is knocking.",
            );
        }
        RoomRefusal::NotTeacher => "Only the teacher of a class can do that.",
        RoomRefusal::NotOverseeing => {
            "Only the thinker sees the others' boards, or a host who watches and doesn't play."
        }
        RoomRefusal::MatchTooShort => {
            return page.with_tip(
                "This match has had that many rounds already.",
                "To start again, add the word new.",
            );
        }
        RoomRefusal::CannotHost => "The new host has to be a person who is here now.",
        RoomRefusal::UnsavedResults => {
            page.line("Leaving closes the class, and you haven't downloaded its latest results.");
            return page.tip("/results table gives them, and /quit keeps the class. To close it anyway, type /leave again.");
        }
        RoomRefusal::Telling => "Shh! That would give the secret away, so it wasn't sent.",
    };
    page.line(sentence);
}

/// Why what was `typed` won't do.
fn unfit(typed: &str, rules: Rules, fault: BadGuess, secret: Whose) -> String {
    let (whose, comfort) = match secret {
        Whose::Computers => ("my", " That one didn't count."),
        Whose::Players => ("your", ""),
        Whose::Rooms => ("the", ""),
    };
    let objection = match fault {
        BadGuess::WrongLength { has, needs } => {
            let has = count(has, if matches!(rules, Rules::Word(_)) { "letter" } else { "digit" });
            format!("{typed} has {has} and {whose} {} has {needs}.", noun(rules))
        }
        BadGuess::NotLetters => format!("{typed} isn't only letters."),
        BadGuess::NotDigits => format!("{typed} isn't only digits."),
        BadGuess::DigitTooHigh { highest } => format!("{typed} has a digit above {highest}."),
        BadGuess::RepeatedDigit => format!("{typed} has the same digit twice."),
        BadGuess::NotANumber => format!("{typed} isn't a whole number."),
        BadGuess::OutOfRange { top } => format!("{typed} isn't from 0 to {top}."),
    };
    objection + comfort
}
