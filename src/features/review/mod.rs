//! A look back at a round: who may have it, and how it is told to a child.

mod judging;
mod spelling;

use super::rooms::{LiveRoom, Seating, commands, not_in_room};
use super::solo::Solo;
use crate::base::spelling::MARKS;
use crate::game::{Feedback, Round, Rules, ToSpell, Turn};
use crate::guessing::{DrawnTurn, secrets, told};
use crate::room::{MemberId, Role, too_early_to_review};
use crate::safety;
use crate::say::{Done, GameChoice, Page, Refusal, Sentence, aligned};
use crate::solver::{Fitting, Solver};
use crate::visit::Visit;
use crate::words::{Deck, OwnList, as_written};
use judging::{Choice, Review, Reviewer, Step};
use serde::Serialize;
use std::sync::Arc;
use ts_rs::TS;

/// A round, with the solver of its secrets and any list, unless those are someone else's.
type Subject = (Round, Option<Arc<Solver>>, Option<OwnList>);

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
        None => review_own(visit, solo.finished_round(), &solo.deck, solo.taking().is_none()),
    }
}

/// Whatever has been played since.
pub fn review_daily(visit: &Visit, solo: &Solo) -> Done {
    review_own(visit, Some(&solo.daily.finished(visit)?.round), &solo.deck, false)
}

fn review_own(visit: &Visit, round: Option<&Round>, deck: &Deck, owns_list: bool) -> Done {
    let lookback = go_over(visit, subject(visit, round, deck, owns_list)?)?;
    visit.show(|page| lookback.show(page, &own_title()));
    Ok(())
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
    let language = subject.0.board().language;
    let (mut lookback, solver) = (go_over(visit, subject)?, visit.solver());
    for turn in lookback.turns() {
        let is_rude = |it| safety::is_rude_word(it, language, &solver.dictionary);
        if turn.guess.symbols().split(MARKS).any(is_rude) || on_projector && !turn.lineup.is_near()
        {
            turn.mask();
        }
    }

    if on_projector {
        seating.update(visit, |live, me| {
            for id in audience(live, me) {
                live.show(id, |page| {
                    lookback.show(page, &sentence!("Let's look back at someone's guesses."))
                });
            }
        });
    }
    visit.show(|page| lookback.show(page, &whose));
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
    let list = deck.list().filter(|_| owns_list && round.board().is_on_list()).cloned();
    Ok((round.clone(), may_count.then(|| deck.solver_for(round.board(), visit.solver())), list))
}

enum Lookback {
    Guesses(Review),
    Spelling(ToSpell, Rules, Vec<Turn>),
}

impl Lookback {
    fn turns(&mut self) -> Vec<&mut Turn> {
        match self {
            Self::Guesses(review) => review.steps.iter_mut().map(|it| &mut it.turn).collect(),
            Self::Spelling(.., turns) => turns.iter_mut().collect(),
        }
    }

    fn show(&self, page: &mut Page, title: &Sentence) {
        match self {
            Self::Guesses(review) => whole(page, review, title),
            Self::Spelling(to_spell, rules, turns) => {
                spelling::show(page, to_spell, *rules, turns, title)
            }
        }
    }
}

fn go_over(visit: &Visit, (round, solver, list): Subject) -> Result<Lookback, Refusal> {
    if let Some(to_spell) = round.to_spell() {
        let turns = round.board().turns().clone().into();
        return Ok(Lookback::Spelling(to_spell.clone(), round.rules(), turns));
    }
    let (counts, solver) = (solver.is_some(), solver.unwrap_or_else(|| visit.solver()));
    let mut reviewer = visit.think(move || Reviewer::new(&round, solver, counts))?;
    while !reviewer.is_done() {
        reviewer = visit.think(move || reviewer.advance())?;
    }
    Ok(Lookback::Guesses(Review { list, ..reviewer.finish() }))
}

/// All who only watch, since a terminal on the wall is one of them. A new round has their screens.
fn audience(live: &LiveRoom, teacher: MemberId) -> Vec<MemberId> {
    let members = live.room.view(None).members().into_iter();
    let watchers =
        members.filter(|it| it.role == Role::Watcher && it.id != teacher && !it.is_cut_off);
    watchers.map(|it| it.id).filter(|_| live.room.is_between_rounds()).collect()
}

fn own_title() -> Sentence {
    sentence!("Let's look back at your guesses.")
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
    game: GameChoice,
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

fn whole(page: &mut Page, review: &Review, title: &Sentence) {
    let (reader, language, rules) = (page.reader(), page.language, review.rules);
    let steps = Vec::from_iter(review.steps.iter().map(|step| {
        let named =
            Vec::from_iter(step.named.iter().map(|it| as_written(review.list.as_ref(), it)));
        let count = secrets::left(rules, step.left.unwrap_or(Fitting::Unknown));
        DrawnStep {
            turn: DrawnTurn::of(language, rules, &step.turn),
            left: number(step.left),
            estimate: matches!(step.left, Some(Fitting::About(_))),
            text: match named.is_empty() {
                true => count.text(language),
                false => t!(language, "{label}: {text}", label = count, text = named.join(", ")),
            },
            named,
            remarks: remarks(review, step).map(|it| it.text(language)).collect(),
        }
    }));
    let opening = secrets::at_first(rules, review.at_first.unwrap_or(Fitting::Unknown));
    let [title, opening, text] = [title, &opening, &ending(review)].map(|it| it.text(language));
    page.line(format!("{title}\n{opening}"));
    let rows =
        review.steps.iter().zip(&steps).zip(1..).map(|((Step { turn, .. }, drawn), number)| {
            [
                format!("{number}."),
                turn.as_written(),
                reader.text(told(rules, turn)),
                drawn.text.clone(),
            ]
        });
    for (row, step) in aligned(rows).zip(&steps) {
        page.line(row.trim_end());
        step.remarks.iter().for_each(|remark| page.line(format!("      {remark}")));
    }
    page.line(&text);
    let (game, at_first, computer) =
        (rules.game().into(), number(review.at_first), review.computer);
    page.json(|_| {
        ReviewMessage::Review(DrawnReview { game, at_first, steps, computer, title, opening, text })
    });
}

fn remarks(review: &Review, step: &Step) -> impl Iterator<Item = Sentence> {
    let objection = step.ruled_out_by.filter(|_| step.choice != Choice::Good).map(|earlier| {
        let earlier = &review.steps[earlier].turn;
        let (guess, score) = (&earlier.guess, told(review.rules, earlier));
        sentence!("It couldn't be this one, since \"{guess}\" got: {score}", guess, score)
    });
    let written = |guess| as_written(review.list.as_ref(), guess);
    let verdict = match &step.choice {
        Choice::Good if step.ruled_out_by.is_some() => Some(sentence!("A clever test!")),
        Choice::Good => Some(sentence!("Good choice!")),
        Choice::Fair => None,
        Choice::Poor(better) if step.turn.feedback == Feedback::Win => {
            Some(sentence!("Lucky you! \"{better}\" was a safer choice.", better = written(better)))
        }
        Choice::Poor(better) => {
            Some(sentence!("\"{better}\" was a stronger choice.", better = written(better)))
        }
    };
    objection.into_iter().chain(verdict)
}

fn ending(review: &Review) -> Sentence {
    let computer = match (review.computer, review.rules) {
        (Some(n), Rules::Word(_)) => sentence!(
            "The computer needs {n} guess for this word."
                | "The computer needs {n} guesses for this word.",
            n = n
        ),
        (Some(n), Rules::Digits(_)) => sentence!(
            "The computer needs {n} guess for this code."
                | "The computer needs {n} guesses for this code.",
            n = n
        ),
        (Some(n), Rules::Number(_)) => sentence!(
            "The computer needs {n} guess for this number."
                | "The computer needs {n} guesses for this number.",
            n = n
        ),
        (None, Rules::Word(_)) => sentence!("The computer can't find this word at all!"),
        (None, Rules::Digits(_)) => sentence!("The computer can't find this code at all!"),
        (None, Rules::Number(_)) => sentence!("The computer can't find this number at all!"),
    };
    match review.unreviewed {
        0 => computer,
        more => sentence!("Then came {n} more." | _, n = more).and(computer),
    }
}
