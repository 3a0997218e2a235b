//! The answers to commands that only list something.

use super::{leaderboards, results, spreadsheets, standings, stats};
use crate::app::api::{Listing, PublicRoom};
use crate::base::language::Language;
use crate::game::Mode;
use crate::guessing::secrets;
use crate::say::amounts;
use crate::say::page::Page;

pub fn listing(page: &mut Page, listing: &Listing) {
    match listing {
        Listing::Stats { name, stats, streak, is_guest, can_claim } => {
            match is_guest {
                true => say!(page, "Results for {name}, on this visit:", name),
                false => say!(page, "Results for {name}:", name),
            }
            stats::tallies(page, stats);
            say!(page, "Daily streak: {n} day" | "Daily streak: {n} days", n = *streak);
            if *can_claim {
                say!(page, "To keep your results, use /claim.");
            }
        }
        Listing::DailyTop(day, board) => leaderboards::daily(page, *day, board),
        Listing::Top { boards, has_more, is_guest } => {
            leaderboards::all_time(page, boards, *has_more, *is_guest)
        }
        Listing::Rooms { rooms, more } => public_rooms(page, rooms, *more),
        Listing::Members { code, is_locked, members, knocking } => {
            match is_locked {
                true => say!(page, "In room {code} (locked):", code),
                false => say!(page, "In room {code}:", code),
            }
            results::members(page, members);
            if !knocking.is_empty() {
                say!(page, "Knocking, for you to /admit: {names}", names = knocking.join(", "));
            }
        }
        Listing::Census { playing, waiting, has_open_races } => {
            say!(
                page,
                "On this server: {playing} playing, you included, and {waiting} waiting for a race.",
                playing,
                waiting
            );
            if *has_open_races {
                say!(page, "To race someone, type /play.");
            }
        }
        Listing::Standings { tables, as_csv: true, .. } => spreadsheets::scores(page, &tables.main),
        Listing::Standings { tables, reader, .. } => standings::scores(page, tables, *reader),
        Listing::Boards(boards) => results::boards(page, boards),
        Listing::OneBoard(rules, name, turns) => results::one_board(page, *rules, name, turns),
        Listing::Results(report) => spreadsheets::rounds(page, report),
        Listing::ResultsTable(report) => spreadsheets::tables(page, report),
        Listing::LastRound(end, reader) => {
            results::round(page, end);
            results::own_place(page, end, *reader);
        }
    }
}

fn mode_name(language: Language, mode: Mode) -> &'static str {
    match mode {
        Mode::Thinker => t!(language, "thinker"),
        Mode::Race => t!(language, "race"),
        Mode::Team => t!(language, "team"),
    }
}

fn public_rooms(page: &mut Page, rooms: &[PublicRoom], more: usize) {
    let language = page.language;
    page.table(rooms.iter().map(|room| {
        [
            format!("/join {}", room.code),
            secrets::title(room.settings.game).text(language),
            mode_name(language, room.settings.mode).to_owned(),
            amounts::players(room.players).text(language),
            room.host.clone(),
        ]
    }));
    if rooms.is_empty() {
        say!(page, "There are no public rooms right now. You can open one: /host public");
    } else if more > 0 {
        say!(page, "And {n} more, with fewer players." | _, n = more);
    }
}
