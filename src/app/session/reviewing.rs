//! Who may look back at which round, and what its review may count.

use crate::app::api::not_in_room;
use crate::app::player::visit::Visit;
use crate::app::player::{Seating, room_commands};
use crate::app::rooms::LiveRoom;
use crate::app::safety::moderation;
use crate::app::solo::Solo;
use crate::app::words::Deck;
use crate::game::Round;
use crate::prose::render::review::whole;
use crate::review::{Review, Reviewer};
use crate::room::{MemberId, Role, Viewer, too_early_to_review};
use crate::say::sentence::{Done, Refusal, Sentence};
use crate::solver::Solver;
use std::sync::Arc;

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
        let player = of.map_or(Ok(me), |name| room_commands::someone(room, me, name))?;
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
        if moderation::is_rude_word(step.turn.guess.symbols(), &solver.dictionary) {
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
