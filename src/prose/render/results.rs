//! How the players in a room stand, in a round and after it. A class fits one screen.

use super::guessing;
use super::standings::{self, ROOMY, shown_of};
use crate::base::limits::RIVALS_FOLLOWED;
use crate::game::{Feedback, Mode, Rules, Turn};
use crate::prose::page::{Page, count, say};
use crate::room::{Boards, Ending, Match, MemberId, MemberView, Placing, Progress, Role, RoundEnd};

/// The longest table of a round that fits above the totals of its match.
const ABOVE_TOTALS: usize = 6;
const NO_GUESSES: &str = "No guesses yet.";
pub const TIME_DECIDED: &str =
    "Where the guesses are equal, time decided: the quicker comes first.";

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

pub fn brief_standing(progress: Progress, guesses: usize) -> String {
    match progress {
        Progress::Guessing => count(guesses, "guess").to_string(),
        Progress::Found(_) => format!("found in {guesses}"),
        Progress::GaveUp => "gave up".to_owned(),
        Progress::Left => "left".to_owned(),
        Progress::Dozed => "went quiet".to_owned(),
    }
}

/// A round has one number: in a match, it is the match's.
pub fn title(round: usize, of_match: Option<Match>) -> String {
    of_match.map_or(format!("Round {round}"), |it| format!("Round {} of {}", it.round, it.rounds))
}

/// Why the round ended, and its secret.
pub fn ending(page: &mut Page, end: &RoundEnd) {
    let why = match end.why {
        Ending::Finished => "All done!",
        Ending::ByHost => "The host has ended it.",
        Ending::TimeUp => "Time's up!",
        Ending::Deserted => "Nobody is left to guess.",
    };
    say!(page, "{why} {} is over.", title(end.round, end.of_match));
    guessing::reveal(page, &end.secret);
}

/// The part that is the same for every reader.
pub fn round(page: &mut Page, end: &RoundEnd) {
    ending(page, end);
    if end.totals.is_none() || end.placings.len() <= ABOVE_TOTALS {
        placings(page, end);
    }
    winner(page, end);
    if let Some(totals) = &end.totals {
        standings::crown(page, totals);
        standings::ranking(page, totals);
    }
}

fn placings(page: &mut Page, end: &RoundEnd) {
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
    if end.was_decided_by_time() {
        page.line(TIME_DECIDED);
    }
}

pub fn winner(page: &mut Page, RoundEnd { placings, mode, totals, .. }: &RoundEnd) {
    let guesses: usize = placings.iter().map(|placing| placing.guesses).sum();
    match placings.iter().find(|placing| matches!(placing.progress, Progress::Found(_))) {
        Some(_) if *mode == Mode::Team => {
            say!(page, "The team wins, in {}!", count(guesses, "guess"))
        }
        Some(best) if totals.is_some() => say!(page, "{} won that round.", best.member),
        Some(best) => {
            page.with_tip(format!("{} wins!", best.member), "/scores has the points so far.")
        }
        None => page.line("Nobody found it this time."),
    }
}

/// For a reader who is beyond the end of the table.
pub fn own_place(page: &mut Page, end: &RoundEnd, reader: MemberId) {
    if let Some(totals) = &end.totals {
        return standings::own_place(page, totals, reader);
    }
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
    if lines.len() <= ROOMY {
        page.table(lines.iter().map(|(who, turns)| {
            let guesses: Vec<String> = turns.iter().map(|turn| turn.guess.to_string()).collect();
            let last = turns.last().map(|turn| guessing::briefly(*rules, turn.feedback));
            [who.name.clone(), guesses.join(" "), last.unwrap_or_else(|| NO_GUESSES.to_owned())]
        }));
    } else {
        page.folded_table(lines.iter().take(shown_of(lines.len())).map(|(who, turns)| {
            let last = match turns.last() {
                Some(turn) if turn.feedback == Feedback::Win => "found it".to_owned(),
                Some(turn) => turn.guess.to_string(),
                None => "-".to_owned(),
            };
            [who.name.clone(), last]
        }));
    }
    if let more @ 1.. = lines.len() - shown_of(lines.len()) {
        say!(page, "  And {more} more.");
    }
    page.line(match lines.len() > RIVALS_FOLLOWED {
        true => "To see one player's guesses and scores, add their name: /boards NAME",
        false => "You'll see each guess of this round as it is made.",
    });
}

pub fn one_board(page: &mut Page, rules: Rules, name: &str, turns: &[Turn]) {
    say!(page, "{name}: {}", if turns.is_empty() { NO_GUESSES } else { "the latest guesses." });
    page.table(
        turns.iter().map(|it| [it.guess.to_string(), guessing::briefly(rules, it.feedback)]),
    );
}
