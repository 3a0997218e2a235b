//! The server's replies to the operator, for a person to read.

use crate::control::{Banned, Person, Reply, Report, Room, Status};
use crate::say::page::aligned;
use indicatif::HumanBytes;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use std::iter::once;

pub fn text(reply: &Reply) -> String {
    match reply {
        Reply::Status(status) => lines(numbers(status).into_iter()),
        Reply::Who(players) => table(
            ["ID", "NAME", "ADDRESS", "PORT", "ROOM", "IDLE"],
            players.iter().map(|it| {
                let (id, address) = (it.id.to_string(), it.address.to_string());
                [
                    id,
                    or_dash(&it.name),
                    address,
                    it.port.clone(),
                    or_dash(&it.room),
                    time(it.idle_seconds),
                ]
            }),
            "Nobody is connected.",
        ),
        Reply::Rooms(rooms) => table(
            ["CODE", "HOST", "MEMBERS", "MODE", "GAME", "ROUND", "DOOR"],
            rooms.iter().map(room),
            "There are no rooms.",
        ),
        Reply::Names(names) => table(
            ["NAME", "RESULTS"],
            names.iter().map(|it| [it.name.clone(), it.results.to_string()]),
            "No names are claimed.",
        ),
        Reply::Puzzles(puzzles) => table(
            ["CODE", "OWNER", "PLAYERS", "SET", "PLAYED", "WORDS"],
            puzzles.iter().map(|it| {
                let (players, words) = (it.players.to_string(), it.words.join(" "));
                [it.code.clone(), or_dash(&it.owner), players, date(it.set), date(it.played), words]
            }),
            "There are no puzzles.",
        ),
        Reply::Bans(bans) => table(
            ["RANGE", "NAME", "SINCE", "UNTIL"],
            bans.iter().map(|it| {
                [
                    it.range.to_string(),
                    or_dash(&it.name),
                    date(it.since),
                    or_dash(&it.until.map(date)),
                ]
            }),
            "There are no bans.",
        ),
        Reply::Reports(reports) if reports.is_empty() => "There are no reports.\n".to_owned(),
        Reply::Reports(reports) => Vec::from_iter(reports.iter().map(report)).join("\n"),
        Reply::Banned(Banned { text, .. }) | Reply::Done { text } | Reply::Failed(text) => {
            format!("{text}\n")
        }
    }
}

fn numbers(status: &Status) -> Vec<[String; 2]> {
    let sizes = status.records_bytes.zip(status.max_records_bytes);
    let records = sizes.map(|(size, most)| format!("{} of {}", HumanBytes(size), HumanBytes(most)));
    let rows = [
        ("Version", status.version.clone()),
        ("Running for", time(status.uptime_seconds)),
        ("Draining", if status.draining { "yes" } else { "no" }.to_owned()),
        ("Players", format!("{} of {}", status.players, status.max_players)),
        ("Rooms", status.rooms.to_string()),
        ("Words", status.words.to_string()),
        ("Records", or_dash(&records)),
        ("Bans", status.bans.to_string()),
        ("Reports", status.reports.to_string()),
        ("Rounds", status.rounds.to_string()),
        ("Visits", status.visits.to_string()),
        ("Refusals", status.refusals.to_string()),
        ("Wrong keys", status.wrong_keys.to_string()),
    ];
    let limits =
        status.limits.iter().map(|(name, times)| [format!("Limit {name}"), times.to_string()]);
    rows.into_iter().map(|(label, value)| [label.to_owned(), value]).chain(limits).collect()
}

fn room(room: &Room) -> [String; 7] {
    let round = format!("{}{}", room.round, if room.playing { ", playing" } else { "" });
    let door = match (room.locked, room.public) {
        (true, _) => "locked",
        (false, true) => "public",
        (false, false) => "private",
    };
    let Room { code, host, mode, game, members, .. } = room;
    [
        code.clone(),
        or_dash(host),
        members.len().to_string(),
        mode.clone(),
        game.clone(),
        round,
        door.to_owned(),
    ]
}

fn report(Report { time, by, about, room, note, lines, .. }: &Report) -> String {
    let person = |Person { name, address }: &Person| match address {
        Some(address) => format!("{name} ({address})"),
        None => name.clone(),
    };
    let room = room.as_ref().map(|code| format!(" in {code}")).unwrap_or_default();
    let mut text = format!("{}  {} reported {}{room}\n", date(*time), person(by), person(about));
    if !note.is_empty() {
        text += &format!("  {} adds: {note}\n", by.name);
    }
    text.extend(lines.iter().map(|line| format!("  {} said: {line}\n", about.name)));
    text
}

fn table<const N: usize>(
    titles: [&str; N],
    rows: impl ExactSizeIterator<Item = [String; N]>,
    if_empty: &str,
) -> String {
    match rows.len() {
        0 => format!("{if_empty}\n"),
        _ => lines(once(titles.map(str::to_owned)).chain(rows)),
    }
}

fn lines<const N: usize>(rows: impl Iterator<Item = [String; N]>) -> String {
    aligned(rows).map(|line| line.trim().to_owned() + "\n").collect()
}

fn or_dash(value: &Option<String>) -> String {
    value.as_deref().unwrap_or("-").to_owned()
}

/// In its two largest units.
fn time(seconds: u64) -> String {
    let (minutes, hours) = (seconds / 60, seconds / 3600);
    match seconds {
        ..60 => format!("{seconds}s"),
        60..3600 => format!("{minutes}m{:02}s", seconds % 60),
        3600..86_400 => format!("{hours}h{:02}m", minutes % 60),
        _ => format!("{}d{:02}h", hours / 24, hours % 24),
    }
}

fn date(unix_seconds: u64) -> String {
    let moment = Timestamp::from_second(unix_seconds as i64).unwrap_or(Timestamp::MAX);
    let local = TimeZone::system().to_datetime(moment);
    format!("{} {:02}:{:02}", local.date(), local.hour(), local.minute())
}
