//! JSON to commands.

use super::puzzle::{self, Action};
use crate::app::api::{
    Command, Entry, Leaderboards, ListChange, PuzzleCommand, Reply, ResultsForm, RoomCommand,
    Upload,
};
use crate::base::language::Language;
use crate::base::token::Token;
use crate::base::{limits, text};
use crate::dictionary::{self, Column, Origin};
use crate::game::{Feedback, Heat, Level, Mode, Score};
use crate::prose::parse::arguments::{not_a_match_length, not_a_time_limit};
use crate::room::{MatchWish, Skill};
use crate::say::json::GameChoice;
use crate::say::phrases;
use crate::say::sentence::Refusal;
use encoding_rs::Encoding;
use serde::Deserialize;
use std::num::{NonZeroU64, NonZeroUsize};
use std::time::Duration;
use ts_rs::TS;

pub const VERSION: u32 = 1;

/// The first message.
#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Greeting {
    Hello {
        version: u32,
        visit: Option<String>,
        #[ts(optional)]
        language: Option<String>,
    },
}

/// The visit that a hello wants to resume, and its language. `Err` if it is no hello of our version.
pub fn hello(json: &str) -> Result<(Option<Token>, Option<Language>), ()> {
    if json.len() > limits::LIGHT_MESSAGE_BYTES {
        return Err(());
    }
    match serde_json::from_str(json) {
        Ok(Greeting::Hello { version: VERSION, visit, language }) => {
            Ok((visit.as_deref().map(Token::parse), language.as_deref().and_then(Language::find)))
        }
        _ => Err(()),
    }
}

/// As clean and as short as a line from a terminal.
#[derive(Default, Deserialize, TS)]
#[serde(try_from = "String")]
pub struct Line(pub String);

impl TryFrom<String> for Line {
    type Error = String;

    fn try_from(mut line: String) -> Result<Self, String> {
        if line.len() > limits::LINE_BYTES {
            return Err(format!("a text is up to {} bytes", limits::LINE_BYTES));
        } else if line.contains(text::is_hidden) {
            line = line.replace(['\t', '\n'], " ").replace(text::is_hidden, "");
        }
        Ok(Self(line))
    }
}

/// What any request may have.
#[derive(Default, Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Envelope {
    id: Option<NonZeroU64>,
    pub round_id: Option<u32>,
}

impl Envelope {
    pub fn id(self) -> Option<u64> {
        self.id.map(u64::from)
    }
}

/// One that cannot be read gives the reason, and may still have an id.
pub fn parse(json: &str) -> (Envelope, Result<Request, String>) {
    let (envelope, mut request) = match serde_json::from_str(json) {
        Ok(envelope) => (envelope, serde_json::from_str(json)),
        Err(error) => (Envelope::default(), Err(error)),
    };
    if let Ok(
        Request::List { words, notes, .. } | Request::Puzzle(NewPuzzle { words, notes, .. }),
    ) = &mut request
    {
        for lines in [words, notes].into_iter().flatten() {
            lines.truncate(limits::WORDS_READ);
            lines.shrink_to_fit();
        }
    }
    // The reason quotes what was sent.
    (
        envelope,
        request
            .map_err(|it| it.to_string().replace(text::is_hidden, "").chars().take(200).collect()),
    )
}

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[ts(rename = "BareRequest", optional_fields = nullable)]
pub enum Request {
    Ping,
    Here,
    Qr { text: Line },
    Quit,

    Guess { text: Line },
    GiveUp,
    Hint,
    Clue,
    Letters,
    Review { name: Option<Line>, show: Option<bool> },
    Again,
    Play { game: Option<GameChoice> },
    Level { level: Level },
    Daily,
    CheckList { text: String },
    ReadAs { language: Option<Line>, encoding: Option<Line>, column: Option<NonZeroUsize> },
    List { words: Option<Vec<Line>>, notes: Option<Vec<Line>>, show_notes: Option<bool> },

    Puzzle(NewPuzzle),
    Challenge { text: Option<Line> },
    Puzzles,
    Answers { code: Line, key: Option<Line>, action: Option<Action>, name: Option<Line> },

    Reverse { game: Option<GameChoice> },
    Length { length: usize },
    Score { cows: u8, bulls: u8 },
    Answer { answer: Answer },
    Reveal { text: Line },
    Undo,

    Name { name: Line },
    Claim { name: Line },
    Login { name: Line, key: Line },
    Logout,
    NewKey,
    Erase { name: Line },
    Stats,
    Top { game: Option<GameChoice> },

    Rooms,
    Race,
    Host { mode: Option<Mode>, public: Option<bool> },
    Join { code: Option<Line>, ticket: Option<Line> },
    Watch { code: Option<Line>, ticket: Option<Line> },
    Show { code: Line, ticket: Option<Line> },
    Rejoin { code: Line, ticket: Line },
    Leave,
    Say { text: Line },
    Report { name: Line },
    Ignore { name: Line },
    Secret { text: Line },
    Confirm { yes: bool },
    Csv { table: Option<bool> },

    Start,
    End,
    Time { seconds: Option<u64> },
    Match { rounds: Option<usize>, anew: Option<bool> },
    Bot { hard: Option<bool> },
    Thinker { name: Line },
    Boards,
    Lock { on: bool },
    Chat { on: bool },
    Mute { name: Line },
    Kick { name: Line },
    Admit { name: Line },
    Handover { name: Line },
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Answer {
    Yes,
    No,
    Warmer,
    Colder,
    Same,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields = nullable)]
pub struct NewPuzzle {
    words: Option<Vec<Line>>,
    notes: Option<Vec<Line>>,
    show_notes: Option<bool>,
    level: Option<Level>,
}

pub enum Meaning {
    Nothing,
    Qr(String),
    ReadAs(Reading),
    Run(Command),
}

impl Request {
    /// Whether a person is behind it. A page sends the others by itself.
    pub fn is_activity(&self) -> bool {
        !matches!(self, Self::Ping | Self::Letters | Self::Boards | Self::Qr { .. })
    }

    pub fn meaning(self, language: Language) -> Result<Meaning, Refusal> {
        let game = |game: Option<GameChoice>| game.map(GameChoice::try_into).transpose();
        let code = |Line(typed): Line| Token::parse(&typed).symbols().to_uppercase();
        let entry = |typed: Option<Line>, ticket: Option<Line>, to_watch: bool| {
            let (code, ticket) =
                (typed.map(code).unwrap_or_default(), ticket.map(|it| Token::parse(&it.0)));
            Entry { code, to_watch, ticket }
        };
        let (in_room, feedback) = (Command::InRoom, |it| Command::Reply(Reply::Feedback(it)));
        Ok(Meaning::Run(match self {
            Self::Ping | Self::Here => return Ok(Meaning::Nothing),
            Self::Qr { text } => return Ok(Meaning::Qr(text.0)),
            Self::Quit => Command::Quit,

            Self::Guess { text } => Command::Guess(phrases::guess(language, &text.0)),
            Self::GiveUp => Command::GiveUp,
            Self::Review { name, show } => {
                Command::Review { of: name.map(|it| it.0), on_projector: show == Some(true) }
            }
            Self::Hint => Command::Hint,
            Self::Clue => Command::Clue,
            Self::Letters => Command::Letters,
            Self::Again => Command::PlayAgain,
            Self::Play { game: chosen } => Command::Play(game(chosen)?),
            Self::Level { level } => Command::Level(level),
            Self::Daily => Command::Daily,
            Self::ReadAs { language, encoding, column } => {
                let encoding = encoding.and_then(|Line(name)| Encoding::for_label(name.as_bytes()));
                let origin =
                    Origin { encoding, language: language.map(|it| it.0).unwrap_or_default() };
                return Ok(Meaning::ReadAs(Reading { origin, column: column.map(Column::Number) }));
            }
            Self::CheckList { text } => Command::CheckList(Box::new(Upload::Typed(text)), None),
            Self::List { words: None, .. } => Command::ShowList,
            Self::List { words: Some(words), .. } if words.is_empty() => {
                Command::List(ListChange::Off)
            }
            Self::List { words: Some(words), notes, show_notes } => {
                Command::List(ListChange::Replace {
                    entries: entries(words, notes),
                    shows_notes: show_notes == Some(true),
                })
            }

            Self::Puzzle(NewPuzzle { words: None, .. }) => {
                Command::Puzzle(PuzzleCommand::Set(String::new()))
            }
            Self::Puzzle(NewPuzzle { words: Some(words), notes, show_notes, level }) => {
                let (entries, shows_notes) = (entries(words, notes), show_notes == Some(true));
                Command::Puzzle(PuzzleCommand::SetChecked { entries, shows_notes, level })
            }
            Self::Challenge { text } => {
                Command::Puzzle(PuzzleCommand::Challenge(text.unwrap_or_default().0))
            }
            Self::Puzzles => Command::Puzzle(PuzzleCommand::ListOwn),
            Self::Answers { code: typed, key, action, name } => {
                Command::Puzzle(PuzzleCommand::Manage {
                    code: code(typed),
                    key: key.map(|it| Token::parse(&it.0)),
                    action: puzzle::action(action, name.unwrap_or_default().0),
                })
            }

            Self::Reverse { game: chosen } => Command::Reverse(game(chosen)?),
            Self::Length { length } => Command::Reply(Reply::Length(length)),
            Self::Score { cows, bulls } => {
                feedback(Feedback::Score(Score { cows: cows.into(), bulls: bulls.into() }))
            }
            Self::Answer { answer } => feedback(match answer {
                Answer::Yes => Feedback::Win,
                Answer::No => Feedback::Heat(Heat::First),
                Answer::Warmer => Feedback::Heat(Heat::Warmer),
                Answer::Colder => Feedback::Heat(Heat::Colder),
                Answer::Same => Feedback::Heat(Heat::Same),
            }),
            Self::Reveal { text } => Command::Reply(Reply::Secret(text.0)),
            Self::Undo => Command::Undo,

            Self::Name { name } => Command::Rename(name.0),
            Self::Claim { name } => Command::Claim(name.0),
            Self::Login { name, key } => {
                Command::LogIn { name: name.0.trim().to_owned(), key: Token::parse(&key.0) }
            }
            Self::Logout => Command::LogOut,
            Self::NewKey => Command::NewKey,
            Self::Erase { name } => Command::Erase(name.0),
            Self::Stats => Command::Stats,
            Self::Top { game: chosen } => {
                Command::Top(game(chosen)?.map_or(Leaderboards::All, Leaderboards::Of))
            }

            Self::Rooms => Command::ListRooms,
            Self::Race => Command::FindRace,
            Self::Host { mode, public } => Command::Host { mode, public },
            Self::Join { code, ticket } => Command::Enter(entry(code, ticket, false)),
            Self::Watch { code, ticket } => Command::Enter(entry(code, ticket, true)),
            Self::Show { code, ticket } => Command::Project(entry(Some(code), ticket, true)),
            Self::Rejoin { code: typed, ticket } => {
                Command::Rejoin { code: code(typed), ticket: Token::parse(&ticket.0) }
            }
            Self::Leave => Command::Leave,
            Self::Say { text } => in_room(RoomCommand::Say(text.0)),
            Self::Report { name } => Command::Report(name.0),
            Self::Ignore { name } => in_room(RoomCommand::Ignore(name.0)),
            Self::Secret { text } => in_room(RoomCommand::ChooseSecret(text.0)),
            Self::Confirm { yes } => in_room(RoomCommand::ConfirmSecret(yes)),
            Self::Csv { table: Some(true) } => in_room(RoomCommand::Results(ResultsForm::Table)),
            Self::Csv { .. } => in_room(RoomCommand::Results(ResultsForm::Csv)),

            Self::Start => in_room(RoomCommand::Start),
            Self::End => in_room(RoomCommand::End),
            Self::Time { seconds: Some(it) } if !limits::ROUND_SECONDS.contains(&it) => {
                return Err(not_a_time_limit());
            }
            Self::Time { seconds } => {
                in_room(RoomCommand::TimeLimit(seconds.map(Duration::from_secs)))
            }
            Self::Match { rounds: Some(it), .. } if !limits::MATCH_ROUNDS.contains(&it) => {
                return Err(not_a_match_length());
            }
            Self::Match { rounds, anew } => {
                let wish = if anew == Some(true) { MatchWish::Anew } else { MatchWish::Rounds };
                in_room(RoomCommand::Match(rounds.map_or(MatchWish::Off, wish)))
            }
            Self::Bot { hard } => in_room(RoomCommand::AddBot(if hard == Some(true) {
                Skill::Hard
            } else {
                Skill::Easy
            })),
            Self::Thinker { name } => in_room(RoomCommand::Thinker(name.0)),
            Self::Boards => in_room(RoomCommand::Boards),
            Self::Lock { on } => in_room(RoomCommand::Lock(Some(on))),
            Self::Chat { on } => in_room(RoomCommand::Chat(Some(on))),
            Self::Mute { name } => in_room(RoomCommand::Mute(name.0)),
            Self::Kick { name } => in_room(RoomCommand::Kick(name.0)),
            Self::Handover { name } => in_room(RoomCommand::HandOver(name.0)),
            Self::Admit { name } => in_room(RoomCommand::Admit(name.0)),
        }))
    }
}

fn entries(words: Vec<Line>, notes: Option<Vec<Line>>) -> Vec<dictionary::Entry<'static>> {
    let mut notes = notes.into_iter().flatten().map(|Line(note)| note);
    let entry = |Line(word)| dictionary::Entry {
        word: word.into(),
        note: notes.next().unwrap_or_default().into(),
    };
    words.into_iter().map(entry).collect()
}

/// How a connection's binary messages, which are word files, are to be read.
#[derive(Default)]
pub struct Reading {
    origin: Origin,
    column: Option<Column>,
}

pub fn upload(bytes: &[u8], Reading { origin, column }: &Reading) -> Command {
    Command::CheckList(Box::new(Upload::File(bytes.to_vec(), origin.clone())), column.clone())
}
