//! Updates to JSON messages, one to a line.

use super::board::{Addition, Board};
use super::listings::{DailyTop, Leaderboard, ListedRoom, OthersBoard, Tally};
use super::message::{self, Expected, Message, Notice};
use super::puzzle::{Answers, FinishedWord};
use super::review::Review;
use super::room::{Member, Results, Room};
use super::word_list::WordList;
use crate::app::api::{
    AccountUpdate, DailyUpdate, ListUpdate, Listing, OperatorUpdate, Part, PlayUpdate, Prompt,
    PuzzleUpdate, ReverseUpdate, RoomUpdate, Scene, Update,
};
use crate::base::language::Language;
use crate::base::limits;
use crate::game::Letters;
use crate::prose::render as prose;
use crate::prose::render::{daily, leaderboards, prompts, puzzle, stats};
use crate::room::{Event, MemberId};
use crate::say::page::Page;
use crate::solver::Advice;
use qrcode::{Color, QrCode};

pub fn update(lines: &mut String, language: Language, update: &Update) {
    if let Update::Room(RoomUpdate::Kicked) = update {
        Message::Removed.write(lines);
    }
    // What is long and the same for every reader is rendered once.
    let shared = match update {
        Update::News { news, .. } if matches!(news.event, Event::Ended(_)) => Some(&news.as_json),
        Update::Scene(Scene::Roster(change)) => Some(&change.as_json),
        _ => None,
    };
    let write =
        |lines: &mut String| message(language, update).iter().for_each(|it| it.write(lines));
    match shared {
        None => write(lines),
        Some(shared) => lines.push_str(shared.get_or_init(language, || {
            let mut line = String::new();
            write(&mut line);
            line
        })),
    }
}

/// What `part` adds to a message whose last field is a list or a text that comes in parts.
pub fn piece(language: Language, update: &Update, part: &Part) -> String {
    let (opening, between) = match update {
        Update::Puzzle(PuzzleUpdate::Csv(..)) => (r#""text":""#, "\\n"),
        _ => (r#""players":["#, ","),
    };
    let mut line = message(language, update).map(|it| it.line()).unwrap_or_default();
    if !part.is_last {
        line.truncate(line.len() - "]}\n".len());
    }
    // Inside a text its quotation marks would be escaped, so this is the field itself.
    if let Some(at) = line.find(opening).filter(|_| !part.is_first) {
        line.replace_range(
            ..at + opening.len(),
            if part.players.is_empty() { "" } else { between },
        );
    }
    line
}

/// What a terminal is told, less its tips.
fn text(language: Language, update: &Update) -> String {
    Page::for_browser(language, |page| prose::update(page, update, Prompt::Wait))
}

fn notice(language: Language, kind: Notice, update: &Update) -> Option<Message<'_>> {
    Some(text(language, update))
        .filter(|text| !text.is_empty())
        .map(|text| Message::Notice { kind, text })
}

/// `None` for what a scene shows anyway.
fn message(language: Language, update: &Update) -> Option<Message<'_>> {
    match update {
        Update::Prompt(_) | Update::Language(_) => None,
        Update::Welcome { motd, .. } if motd.trim().is_empty() => None,
        Update::Welcome { motd, .. } => {
            Some(Message::Notice { kind: Notice::Motd, text: motd.trim().to_owned() })
        }
        Update::Play(play) => playing(language, play, update),
        Update::List(ListUpdate::Checked(preview)) => {
            Some(Message::Words(WordList::of_preview(language, preview, text(language, update))))
        }
        Update::List(ListUpdate::Words { entries, shows_notes }) => {
            Some(Message::Words(WordList::of(entries, *shows_notes, text(language, update))))
        }
        Update::Daily(DailyUpdate::Summary { day, board, hints, next_in, streak }) => {
            Some(Message::Daily {
                share: daily::summary(language, *day, board, *hints).join("\n"),
                text: daily::outlook(language, *streak, *next_in),
            })
        }
        Update::Account(AccountUpdate::Renamed(_)) => None,
        Update::Reverse(ReverseUpdate::ThinkOf(_)) => notice(language, Notice::Began, update),
        Update::Account(AccountUpdate::Claimed(name, key) | AccountUpdate::NewKey(name, key)) => {
            Some(Message::Key { name, key: key.to_string(), text: text(language, update) })
        }
        Update::Goodbye
        | Update::List(_)
        | Update::Daily(_)
        | Update::Reverse(_)
        | Update::Account(_) => notice(language, Notice::Info, update),
        Update::Review(review, whose) => Some(Message::Review(Review::of(language, review, whose))),
        Update::Puzzle(puzzle) => puzzle_message(language, puzzle),
        Update::Listing(asked) => listing(language, asked, update),
        Update::Room(own) => seat(language, own, update),
        Update::Operator(OperatorUpdate::Reported(_)) => notice(language, Notice::Info, update),
        Update::Operator(_) => notice(language, Notice::Operator, update),
        Update::Scene(state) => Some(scene(language, state)),
        Update::News { news: told, reader } => news(language, &told.event, *reader, update),
    }
}

fn playing<'a>(
    language: Language,
    play: &'a PlayUpdate,
    update: &'a Update,
) -> Option<Message<'a>> {
    Some(match play {
        PlayUpdate::Answered(answer) => {
            Message::Turn(Addition::of(language, answer, text(language, update)))
        }
        PlayUpdate::Clue(placed) => Message::Clue { placed, text: text(language, update) },
        PlayUpdate::Hint(_, Advice { guess, .. }) | PlayUpdate::Probe(guess) => {
            Message::Hint { guess: guess.to_string(), text: text(language, update) }
        }
        PlayUpdate::Letters(Some(Letters { present, absent, unsure, untried })) => {
            Message::Letters { present, absent, unsure, untried }
        }
        PlayUpdate::Began(..) => return notice(language, Notice::Began, update),
        PlayUpdate::Level(_)
        | PlayUpdate::Marked(_)
        | PlayUpdate::Offer(_)
        | PlayUpdate::Revealed(_) => {
            return notice(language, Notice::Info, update);
        }
        PlayUpdate::AnotherGame(_) | PlayUpdate::History(_) | PlayUpdate::Letters(None) => {
            return None;
        }
    })
}

fn listing<'a>(
    language: Language,
    listing: &'a Listing,
    update: &'a Update,
) -> Option<Message<'a>> {
    Some(match listing {
        Listing::Stats { stats, streak, .. } => Message::Stats {
            games: stats::titled(language, stats)
                .into_iter()
                .map(|it| Tally::of(language, it))
                .collect(),
            streak: *streak,
        },
        Listing::DailyTop(day, board) => Message::DailyTop(DailyTop::of(language, *day, board)),
        Listing::Top { boards, is_guest, .. } => Message::Top {
            boards: boards.iter().map(|it| Leaderboard::of(language, it)).collect(),
            text: Page::for_browser(language, |page| match boards.is_empty() {
                true => leaderboards::none_yet(page, *is_guest),
                false => page.line(stats::about_the_mean(language)),
            }),
        },
        Listing::Rooms { rooms, .. } => {
            Message::Rooms { rooms: rooms.iter().map(|it| ListedRoom::of(language, it)).collect() }
        }
        Listing::Boards(boards) => Message::Boards { boards: OthersBoard::all(language, boards) },
        Listing::Results(_) | Listing::ResultsTable(_) => {
            Message::Csv { text: text(language, update) }
        }
        Listing::OneBoard(..)
        | Listing::Members { .. }
        | Listing::Census { .. }
        | Listing::LastRound(..)
        | Listing::Standings { .. } => {
            return None;
        }
    })
}

fn seat<'a>(language: Language, own: &'a RoomUpdate, update: &'a Update) -> Option<Message<'a>> {
    use RoomUpdate::*;
    match own {
        Seated(arrival) => Some(Message::Seated {
            code: &arrival.code,
            member: arrival.member.number(),
            ticket: arrival.ticket.as_ref().map(ToString::to_string),
        }),
        ClassWaits(code) => Some(Message::Waiting { code }),
        Unseated => Some(Message::Unseated),
        Saving(_) => notice(language, Notice::Operator, update),
        LockedOut => Some(Message::Locked),
        LetIn(code) => Some(Message::Admitted { code }),
        Kicked | SeatMoved | SeatExpired | ClosedMeanwhile => {
            notice(language, Notice::Parting, update)
        }
        NameGone(_)
        | OthersStillGuess
        | SecretUnknown
        | SecretWithdrawn
        | Admitted { .. }
        | Locked(_)
        | Ignoring(..)
        | Quiet(_)
        | SeatKept { .. }
        | ClosedClass
        | Left => notice(language, Notice::Info, update),
        Outlook(_)
        | Ticket { .. }
        | Kept { .. }
        | Switched { .. }
        | SecretTaken
        | Listed { .. }
        | NoTimeLimit => None,
    }
}

fn scene(language: Language, scene: &Scene) -> Message<'_> {
    match scene {
        Scene::Player { name, is_claimed, game, level, has_list, round_id } => Message::Player {
            name,
            claimed: *is_claimed,
            game: (*game).into(),
            level: *level,
            list: *has_list,
            round_id: *round_id,
        },
        Scene::Board(view) => {
            Message::Board { board: view.as_deref().map(|it| Board::of(language, it)) }
        }
        Scene::Room(overview, now) => Message::Room(Room::of(language, overview, *now)),
        Scene::Roster(change) => Message::Members {
            changed: change.changed.iter().map(|it| Member::of(language, it)).collect(),
            gone: change.gone.iter().map(|id| id.number()).collect(),
        },
        Scene::Results(end) => Message::Results(Results::of(language, end)),
    }
}

fn news<'a>(
    language: Language,
    event: &'a Event,
    reader: MemberId,
    update: &'a Update,
) -> Option<Message<'a>> {
    use Event::*;
    match event {
        Answered(answer) => {
            Some(Message::Turn(Addition::of(language, answer, text(language, update))))
        }
        Guessed { by, answer, .. } => {
            let said = Page::for_browser(language, |page| {
                prose::guessing::by_another(page, &by.name, answer)
            });
            let (member, addition) = (by.id.number(), Addition::of(language, answer, said));
            Some(Message::Guessed(message::Guessed { member, addition }))
        }
        Clued(_, placed) => Some(Message::Clue { placed, text: text(language, update) }),
        Said { by, message, is_aside, is_host } => {
            Some(Message::Chat { name: &by.name, host: *is_host, aside: *is_aside, text: message })
        }
        Ended(end) => Some(Message::Results(Results::of(language, end))),
        Nudged(_) => notice(language, Notice::Nudge, update),
        SentAway | Closed | ClassOver | ClosedByOperator | TooMuchHeld => {
            notice(language, Notice::Parting, update)
        }
        Progressed { by, .. } if by.id != reader => None,
        SetUp { .. } | Choosing(..) | Headway(_) | Finders(_) => None,
        NewHost(who) if who.id == reader => notice(language, Notice::Info, update),
        Joined(..) | Returned(_) | Left(..) | Renamed { .. } | NewHost(_) | ChatAllowed(_) => {
            notice(language, Notice::News, update)
        }
        Passed(_)
        | BecameClass
        | ClassWaits(_)
        | CalledOff
        | Started { .. }
        | Progressed { .. }
        | TimeRunningOut(_)
        | Match(_)
        | MatchLength(_)
        | TakenBack { .. }
        | NextThinker(_)
        | Muted(..)
        | NewcomersKnock(_)
        | MutedOnArrival(_)
        | Knocked { .. } => notice(language, Notice::Info, update),
    }
}

pub fn prompt(language: Language, prompt: Prompt) -> Message<'static> {
    let (expects, rules) = match prompt {
        Prompt::Guess(rules) => (Expected::Guess, Some(rules)),
        Prompt::PlayAgain => (Expected::Again, None),
        Prompt::WordLength => (Expected::Length, None),
        Prompt::Feedback { rules, .. } if rules.length().is_some() => {
            (Expected::Score, Some(rules))
        }
        Prompt::Feedback { rules, is_first: true } => (Expected::YesOrNo, Some(rules)),
        Prompt::Feedback { rules, .. } => (Expected::Heat, Some(rules)),
        Prompt::TrueSecret => (Expected::Reveal, None),
        Prompt::ChooseSecret => (Expected::Secret, None),
        Prompt::ConfirmSecret => (Expected::Confirm, None),
        Prompt::Start => (Expected::Start, None),
        Prompt::Wait | Prompt::Gone => (Expected::Nothing, None),
    };
    Message::Prompt { expects, game: rules.map(Into::into), text: prompts::text(language, prompt) }
}

/// A row of "1" for dark and "0" for light, for each line of the code.
pub fn qr(language: Language, text: &str) -> Result<Message<'static>, String> {
    let code =
        Some(text).filter(|it| it.len() <= limits::QR_BYTES).and_then(|it| QrCode::new(it).ok());
    let code = code.ok_or_else(|| {
        t!(language, "A QR code holds up to {most} bytes.", most = limits::QR_BYTES)
    })?;
    let row = |colors: &[Color]| colors.iter().map(|color| color.select('1', '0')).collect();
    let rows = code.to_colors().chunks(code.width()).map(row).collect();
    Ok(Message::Qr { text: text.to_owned(), rows })
}

fn puzzle_message(language: Language, update: &PuzzleUpdate) -> Option<Message<'_>> {
    let text = || Page::for_browser(language, |page| puzzle::update(page, update));
    Some(match update {
        PuzzleUpdate::Set { code, key, .. } => {
            Message::PuzzleSet { code, key: key.to_string(), text: text() }
        }
        PuzzleUpdate::Ticket { code, name, ticket } => {
            Message::PuzzleTicket { code, name, ticket: ticket.to_string() }
        }
        PuzzleUpdate::Standing(standing) => Message::Puzzle(standing),
        PuzzleUpdate::Finished { words, .. } => {
            let words = words.iter().map(|(word, it)| FinishedWord::of(language, word, it));
            Message::PuzzleOver { words: words.collect(), text: text() }
        }
        PuzzleUpdate::Answers(all, part) => Message::Answers(Answers::of(language, all, part)),
        PuzzleUpdate::Csv(..) => Message::Csv { text: text() },
        PuzzleUpdate::Own(puzzles) => Message::Puzzles { puzzles },
        PuzzleUpdate::Skipped(_)
        | PuzzleUpdate::Entered(_)
        | PuzzleUpdate::KeepsName(_)
        | PuzzleUpdate::OutOfTries
        | PuzzleUpdate::SetAside(_)
        | PuzzleUpdate::Moved(_)
        | PuzzleUpdate::Closed(_)
        | PuzzleUpdate::Removed(_)
        | PuzzleUpdate::Erased => {
            Message::Notice { kind: Notice::Info, text: Some(text()).filter(|it| !it.is_empty())? }
        }
    })
}
