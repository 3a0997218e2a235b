//! How the players in a room stand: in a round, after it, and over all. A class fits one screen.

use super::guessing;
use crate::base::limits::RESULT_ROWS;
use crate::game::{Mode, Rules};
use crate::prose::page::{Page, count, say};
use crate::room::{
    Boards, Ending, MemberId, MemberView, Placing, Progress, Role, RoundEnd, Standing,
};
use std::sync::Arc;

/// A longer table is worded briefly, and folded.
const ROOMY: usize = 14;
const CHAMPIONS_NAMED: usize = 3;

/// "has made 2 guesses", "found it in 5 guesses".
pub fn standing(progress: Progress, guesses: usize) -> String {
    let guesses = count(guesses, "guess");
    match progress {
        Progress::Guessing => format!("has made {guesses}"),
        Progress::Found(_) => format!("found it in {guesses}"),
        Progress::GaveUp => format!("gave up after {guesses}"),
        Progress::Left => format!("left after {guesses}"),
        Progress::Dozed => format!("went quiet after {guesses}"),
    }
}

/// A table that is cut short leaves room to say so, and for the reader's own row.
fn shown_of(rows: usize) -> usize {
    if rows > RESULT_ROWS { RESULT_ROWS - 4 } else { rows }
}

pub fn brief_standing(progress: Progress, guesses: usize) -> String {
    match progress {
        Progress::Guessing => count(guesses, "guess").to_string(),
        Progress::Found(_) => format!("found in {guesses}"),
        Progress::GaveUp => "gave up".to_owned(),
        Progress::Left => "left".to_owned(),
        Progress::Dozed => "went quiet".to_owned(),
    }
}

/// Why the round ended, and its secret.
pub fn ending(page: &mut Page, end: &RoundEnd) {
    let why = match end.why {
        Ending::Finished => "All done!",
        Ending::ByHost => "The host has ended it.",
        Ending::TimeUp => "Time's up!",
        Ending::Deserted => "Nobody is left to guess.",
    };
    say!(page, "{why} Round {} is over.", end.round);
    guessing::reveal(page, &end.secret);
}

/// The part that is the same for every reader.
pub fn round(page: &mut Page, end: &RoundEnd) {
    ending(page, end);
    let placings = &end.placings;
    let is_team = end.mode == Mode::Team;
    let places =
        placings.iter().zip(1..).take(shown_of(placings.len())).map(
            |(placing, place)| match placing.progress {
                Progress::Found(_) if is_team => ("*".to_owned(), placing),
                Progress::Found(_) => (format!("{place}."), placing),
                _ => ("-".to_owned(), placing),
            },
        );
    if placings.len() <= ROOMY {
        page.table(places.map(|(place, &Placing { ref member, progress, guesses, .. })| {
            let (how, time) = match progress {
                Progress::Found(time) if !is_team => (
                    standing(progress, guesses),
                    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60),
                ),
                Progress::Found(_) | Progress::Guessing => {
                    (format!("made {}", count(guesses, "guess")), String::new())
                }
                _ => (standing(progress, guesses), String::new()),
            };
            [place, member.name.clone(), how, time]
        }));
    } else {
        page.folded_table(places.map(|(place, it)| {
            let progress = if is_team { Progress::Guessing } else { it.progress };
            [place, it.member.name.clone(), brief_standing(progress, it.guesses)]
        }));
    }
    if let more @ 1.. = placings.len() - shown_of(placings.len()) {
        say!(page, "  And {more} more. /results csv has everyone.");
    }
    winner(page, end);
    if let Some(champions) = &end.champions {
        crown(page, champions);
    }
}

pub fn winner(page: &mut Page, RoundEnd { placings, mode, .. }: &RoundEnd) {
    let guesses: usize = placings.iter().map(|placing| placing.guesses).sum();
    match placings.iter().find(|placing| matches!(placing.progress, Progress::Found(_))) {
        Some(_) if *mode == Mode::Team => {
            say!(page, "The team wins, in {}!", count(guesses, "guess"))
        }
        Some(best) => {
            page.with_tip(format!("{} wins!", best.member), "/scores has the points so far.")
        }
        None => page.line("Nobody found it this time."),
    }
}

/// For a reader who is beyond the end of the table.
pub fn own_place(page: &mut Page, end: &RoundEnd, reader: MemberId) {
    let mut beyond = end.placings.iter().zip(1..).skip(shown_of(end.placings.len()));
    if let Some((own, place)) = beyond.find(|(it, _)| it.member.id == reader) {
        say!(
            page,
            "You, {}, are number {place}: {}.",
            own.member,
            standing(own.progress, own.guesses)
        );
    }
}

pub fn crown(page: &mut Page, champions: &[(String, usize)]) {
    let names: Vec<&str> = champions.iter().map(|(name, _)| name.as_str()).collect();
    let points = count(champions.first().map_or(0, |(_, points)| *points), "point");
    let who = match &names[..] {
        [] => {
            return page.line("Match over! Nobody has any points, so there is no champion.");
        }
        [name] => format!("{name} is the champion"),
        [others @ .., last] if names.len() <= CHAMPIONS_NAMED => {
            format!("{} and {last} are the champions", others.join(", "))
        }
        [first, others @ ..] => format!("{first} and {} others are the champions", others.len()),
    };
    say!(page, "Match over! {who}, with {points}.");
}

/// Names and secrets start with a letter or digit and have no comma, so no cell is quoted or a formula.
pub fn csv(page: &mut Page, rounds: &[Arc<RoundEnd>]) {
    page.line("round,secret,name,guesses,found,seconds,points");
    for end in rounds {
        let mut secret = end.secret.reveal().to_string();
        // A file is opened with no chance to say that a column is text, and 0110 would become 110.
        if page.is_for_browser() && matches!(end.secret.rules(), Rules::Digits(_)) {
            secret = secret.chars().map(String::from).collect::<Vec<_>>().join(" ");
        }
        for Placing { member, progress, guesses, points } in &end.placings {
            let (found, seconds) = match progress {
                Progress::Found(time) => (1, time.as_secs().to_string()),
                _ => (0, String::new()),
            };
            // A row is never wrapped.
            let round = end.round;
            page.push(&format!("{round},{secret},{member},{guesses},{found},{seconds},{points}\n"));
        }
    }
}

pub fn members(page: &mut Page, members: &[MemberView]) {
    let word = if members.len() <= ROOMY { standing } else { brief_standing };
    let rows = members.iter().map(|member| {
        let notes = [
            (member.is_viewer, "you"),
            (member.is_host, "host"),
            (member.is_thinker, "thinker"),
            (member.role == Role::Watcher, "watching"),
            (matches!(member.role, Role::Bot(_)), "computer"),
            (member.is_cut_off, "cut off"),
            (member.is_muted, "muted"),
        ];
        let progress = member.progress.map(|(progress, guesses)| word(progress, guesses));
        let notes = notes.iter().filter(|(holds, _)| *holds).map(|(_, note)| *note);
        [member.name.clone(), notes.chain(progress.as_deref()).collect::<Vec<_>>().join(", ")]
    });
    if members.len() <= ROOMY { page.table(rows) } else { page.folded_table(rows) }
}

pub fn boards(page: &mut Page, Boards { rules, lines }: &Boards) {
    page.table(lines.iter().map(|(who, turns)| {
        let guesses: Vec<String> = turns.iter().map(|turn| turn.guess.to_string()).collect();
        let last = turns.last().map(|turn| guessing::briefly(*rules, turn.feedback));
        [who.name.clone(), guesses.join(" "), last.unwrap_or_else(|| "No guesses yet.".to_owned())]
    }));
    page.line("You'll see each guess of this round as it is made.");
}

fn standing_rows(lines: &[(String, Standing)]) -> impl Iterator<Item = [String; 5]> {
    let header = ["Name", "Points", "Wins", "Rounds", "Guesses"].map(str::to_owned);
    let rows = lines.iter().map(|(name, Standing { points, wins, rounds, guesses })| {
        [name as &dyn ToString, points, wins, rounds, guesses].map(ToString::to_string)
    });
    std::iter::once(header).chain(rows)
}

pub fn standings_csv(page: &mut Page, lines: &[(String, Standing)]) {
    for row in standing_rows(lines) {
        page.line(row.join(","));
    }
}

pub fn standings(page: &mut Page, lines: &[(String, Standing)], own_name: &str, is_in_match: bool) {
    let places = || {
        lines.iter().zip(1..).map(|((name, standing), place)| {
            [format!("{place}."), name.clone(), count(standing.points, "point").to_string()]
        })
    };
    if lines.len() <= ROOMY {
        page.table(standing_rows(lines));
    } else {
        page.folded_table(places().take(shown_of(lines.len())));
    }
    if let more @ 1.. = lines.len() - shown_of(lines.len()) {
        say!(page, "  And {more} more.");
        page.table(places().skip(shown_of(lines.len())).filter(|[_, name, _]| name == own_name));
    }
    page.line(match is_in_match {
        true => "A find is 21 points less your guesses. For a spreadsheet: /scores csv",
        false => "A win is 3 points, and any other find is 1. For a spreadsheet: /scores csv",
    });
}
