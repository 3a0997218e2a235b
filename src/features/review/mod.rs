//! A look back at a round: who may have it, and how it is told to a child.

mod judging;

use super::rooms::{LiveRoom, Seating, commands, not_in_room};
use super::solo::Solo;
use crate::base::Language;
use crate::game::{Feedback, Guess, Round, Rules};
use crate::guessing::{DrawnTurn, secrets, told};
use crate::room::{MemberId, Role, Viewer, too_early_to_review};
use crate::safety;
use crate::say::{Done, Page, Refusal, Sentence, aligned};
use crate::solver::{Fitting, Solver};
use crate::visit::Visit;
use crate::words::Deck;
use judging::{Choice, Review, Reviewer, Step};
use serde::Serialize;
use std::sync::Arc;
use ts_rs::TS;

/// A round, with the solver of its secrets unless those are someone else's list.
type Subject = (Round, Option<Arc<Solver>>);

pub fn review(
    visit: &Visit,
    solo: &Solo,
    seating: Option<&Seating>,
    of: Option<&str>,
    on_projector: bool,
) -> Done {
    match seating {
        Some(seating) => review_in_room(visit, seating, of, on_projector),
        None if of.is_some() || on_projector => Err(not_in_room()),
        None if solo.round().is_some() => Err(too_early_to_review()),
        None => {
            let (round, deck) = (solo.finished_round(), &solo.deck);
            let subject = subject(visit, round, deck, solo.taking().is_none())?;
            let review = go_over(visit, subject)?;
            visit.show(|page| whole(page, &review, &own_title()));
            Ok(())
        }
    }
}

fn review_in_room(visit: &Visit, seating: &Seating, of: Option<&str>, on_projector: bool) -> Done {
    let find = |live: &LiveRoom, me| {
        let room = &live.room;
        let player = of.map_or(Ok(me), |name| commands::someone(room, me, name))?;
        let round = room.last_round(me, player)?;
        if on_projector {
            room.require_teacher(me)?;
            audience(live, me)
                .first()
                .ok_or_else(|| refusal!("No projector or watcher is here to show it to."))?;
        }
        let owns_list = room.list_owner() == Some(me) && !on_projector;
        let whose = if player == me {
            own_title()
        } else {
            sentence!("Let's look back at the guesses of {name}.", name = room.name(player))
        };
        Ok::<_, Refusal>((subject(visit, round, &live.deck, owns_list)?, whose))
    };
    let (subject, whose) = seating.look(visit, find).ok_or_else(not_in_room)??;
    let (mut review, solver) = (go_over(visit, subject)?, visit.solver());
    for step in &mut review.steps {
        if safety::is_rude_word(step.turn.guess.symbols(), &solver.dictionary) {
            step.turn.mask();
        }
    }

    if on_projector {
        seating.update(visit, |live, me| {
            for id in audience(live, me) {
                live.show(id, |page| {
                    whole(page, &review, &sentence!("Let's look back at someone's guesses."))
                });
            }
        });
    }
    visit.show(|page| whole(page, &review, &whose));
    Ok(())
}

fn subject(
    visit: &Visit,
    round: Option<&Round>,
    deck: &Deck,
    owns_list: bool,
) -> Result<Subject, Refusal> {
    let round = round
        .filter(|it| it.board().guesses() > 0)
        .ok_or_else(|| refusal!("There's no finished round with guesses to look back at."))?;
    let may_count = owns_list || !round.board().is_on_list();
    Ok((round.clone(), may_count.then(|| deck.solver_for(round.board(), visit.solver()))))
}

fn go_over(visit: &Visit, (round, solver): Subject) -> Result<Review, Refusal> {
    let (services, asker) = (&visit.services, visit.connection.address());
    let (counts, solver) = (solver.is_some(), solver.unwrap_or_else(|| visit.solver()));
    let mut reviewer = services.think(asker, move || Reviewer::new(&round, solver, counts))?;
    while !reviewer.is_done() {
        reviewer = services.think(asker, move || reviewer.advance())?;
    }
    Ok(reviewer.finish())
}

/// All who only watch, since a terminal on the wall is one of them. A new round has their screens.
fn audience(live: &LiveRoom, teacher: MemberId) -> Vec<MemberId> {
    let members = live.room.view(Viewer::Spectator).members().into_iter();
    let watchers =
        members.filter(|it| it.role == Role::Watcher && it.id != teacher && !it.is_cut_off);
    watchers.map(|it| it.id).filter(|_| live.room.is_between_rounds()).collect()
}

fn own_title() -> Sentence {
    sentence!("Let's look back at your guesses.")
}

pub fn whole(page: &mut Page, review: &Review, title: &Sentence) {
    let language = page.language;
    if page.is_for_browser() {
        return page.json(|_| ReviewMessage::Review(DrawnReview::of(language, review, title)));
    }
    page.say(title);
    page.line(opening(language, review));
    let rows = review.steps.iter().zip(1..).map(|(step, number)| {
        [
            format!("{number}."),
            step.turn.guess.to_string(),
            told(language, review.rules, &step.turn),
            left(language, review.rules, step),
        ]
    });
    for (row, step) in aligned(rows).zip(&review.steps) {
        page.line(row.trim_end());
        for remark in remarks(language, review, step) {
            page.line(format!("      {remark}"));
        }
    }
    page.line(ending(language, review));
}

pub fn opening(language: Language, review: &Review) -> String {
    secrets::at_first(review.rules, review.at_first.unwrap_or(Fitting::Unknown)).text(language)
}

pub fn left(language: Language, rules: Rules, step: &Step) -> String {
    let count = secrets::left(rules, step.left.unwrap_or(Fitting::Unknown)).text(language);
    let named: Vec<String> = step.named.iter().map(Guess::to_string).collect();
    match named.is_empty() {
        true => count,
        false => t!(language, "{label}: {text}", label = count, text = named.join(", ")),
    }
}

pub fn remarks(
    language: Language,
    review: &Review,
    Step { turn, choice, ruled_out_by, .. }: &Step,
) -> Vec<String> {
    let is_won = turn.feedback == Feedback::Win;
    let objection = ruled_out_by.filter(|_| *choice != Choice::Good).map(|earlier| {
        let earlier = &review.steps[earlier].turn;
        let score = told(language, review.rules, earlier);
        t!(
            language,
            "It couldn't be this one, since \"{guess}\" got: {score}",
            guess = earlier.guess,
            score
        )
    });
    let verdict = match choice {
        Choice::Good if ruled_out_by.is_some() => Some(t!(language, "A clever test!").to_owned()),
        Choice::Good => Some(t!(language, "Good choice!").to_owned()),
        Choice::Fair => None,
        Choice::Poor(better) if is_won => {
            Some(t!(language, "Lucky you! \"{better}\" was a safer choice.", better))
        }
        Choice::Poor(better) => Some(t!(language, "\"{better}\" was a stronger choice.", better)),
    };
    objection.into_iter().chain(verdict).collect()
}

pub fn ending(language: Language, review: &Review) -> String {
    let computer = match (review.computer, review.rules) {
        (Some(n), Rules::Word(_)) => t!(
            language,
            "The computer needs {n} guess for this word."
                | "The computer needs {n} guesses for this word.",
            n = n
        ),
        (Some(n), Rules::Digits(_)) => t!(
            language,
            "The computer needs {n} guess for this code."
                | "The computer needs {n} guesses for this code.",
            n = n
        ),
        (Some(n), Rules::Number(_)) => t!(
            language,
            "The computer needs {n} guess for this number."
                | "The computer needs {n} guesses for this number.",
            n = n
        ),
        (None, Rules::Word(_)) => {
            t!(language, "The computer can't find this word at all!").to_owned()
        }
        (None, Rules::Digits(_)) => {
            t!(language, "The computer can't find this code at all!").to_owned()
        }
        (None, Rules::Number(_)) => {
            t!(language, "The computer can't find this number at all!").to_owned()
        }
    };
    match review.unreviewed {
        0 => computer,
        more => t!(language, "Then came {n} more." | _, n = more) + " " + &computer,
    }
}

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ReviewMessage {
    Review(DrawnReview),
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "Review")]
pub struct DrawnReview {
    at_first: Option<usize>,
    steps: Vec<DrawnStep>,
    computer: Option<usize>,
    title: String,
    opening: String,
    text: String,
}

#[derive(Serialize, TS)]
#[ts(rename = "Step")]
struct DrawnStep {
    turn: DrawnTurn,
    left: Option<usize>,
    estimate: bool,
    named: Vec<String>,
    text: String,
    remarks: Vec<String>,
}

fn number(fitting: Option<Fitting>) -> Option<usize> {
    match fitting? {
        Fitting::Exactly(secrets) | Fitting::About(secrets) => Some(secrets as usize),
        Fitting::Unknown => None,
    }
}

impl DrawnReview {
    pub fn of(language: Language, review: &Review, title: &Sentence) -> Self {
        let steps = review.steps.iter().map(|step| DrawnStep {
            turn: DrawnTurn::of(language, review.rules, &step.turn),
            left: number(step.left),
            estimate: matches!(step.left, Some(Fitting::About(_))),
            named: step.named.iter().map(ToString::to_string).collect(),
            text: left(language, review.rules, step),
            remarks: remarks(language, review, step),
        });
        Self {
            at_first: number(review.at_first),
            steps: steps.collect(),
            computer: review.computer,
            title: title.text(language),
            opening: opening(language, review),
            text: ending(language, review),
        }
    }
}
