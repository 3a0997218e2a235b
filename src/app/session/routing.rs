//! The commands that mean one thing alone and another in a room, or that need several features.

use super::entering::{Entry, Newcomer};
use super::puzzle_entering::{self, follow_new_name, renew_ticket};
use super::puzzle_setting::{self, NewPuzzle};
use super::{Session, reporting, room_lists};
use crate::app::api::not_alone;
use crate::app::player::room_commands::{InRoom, seated};
use crate::app::player::{Seating, account};
use crate::app::rooms::LiveRoom;
use crate::app::words::own_list::{Draft, ListChange, with_notes};
use crate::base::text;
use crate::base::token::{self, Token};
use crate::game::{Game, Level, Mode};
use crate::prose::render::help::{self, Topic};
use crate::room::Role;
use crate::say::phrases;
use crate::say::sentence::{Done, Refusal};
use crate::web::word_list::show_list;

impl Session {
    pub(super) fn guess(&mut self, typed: String) -> Done {
        let typed = phrases::guess(self.visit.language(), typed);
        match &self.seating {
            Some(seat) => seat.guess(&self.visit, &typed),
            None => self.solo.guess(&self.visit, &typed),
        }
    }

    pub(super) fn give_up(&mut self) -> Done {
        match &self.seating {
            Some(seat) => seat.give_up(&self.visit),
            None => self.solo.give_up(&self.visit),
        }
    }

    pub(super) fn clue(&mut self) -> Done {
        match &self.seating {
            Some(seat) => seat.act(&self.visit, |live, me| live.room.use_clue(me)),
            None => self.solo.clue(&self.visit),
        }
    }

    pub(super) fn set_level(&mut self, level: Level) -> Done {
        match &self.seating {
            Some(seat) => seat.set_level(&self.visit, level),
            None => self.solo.set_level(&self.visit, level),
        }
    }

    pub(super) fn change_game(&mut self, game: Option<Game>) -> Done {
        match &self.seating {
            Some(seat) => seat.change_game(&self.visit, game),
            None => self.solo.change_game(&self.visit, game),
        }
    }

    /// With no change, it shows the list.
    pub(super) fn list(&mut self, change: Option<ListChange>) -> Done {
        let Self { visit, solo, seating, .. } = self;
        match (change, seating) {
            (Some(change), Some(seat)) => seat.change_list(visit, change)?,
            (Some(change), None) => solo.change_list(visit, change),
            (None, Some(seat)) => {
                seat.own_list(visit).map(|it| visit.show(|page| show_list(page, it.as_ref())))?
            }
            (None, None) => visit.show(|page| show_list(page, solo.deck.list())),
        }
        Ok(())
    }

    fn require_alone(&self) -> Done {
        if self.seating.is_none() { Ok(()) } else { Err(not_alone()) }
    }

    pub(super) fn play_again(&mut self) -> Done {
        self.require_alone()?;
        self.solo.play_again(&self.visit)
    }

    pub(super) fn daily(&mut self) -> Done {
        self.require_alone()?;
        self.solo.daily(&self.visit)
    }

    pub(super) fn reverse(&mut self, game: Option<Game>) -> Done {
        self.require_alone()?;
        self.solo.reverse(&self.visit, game)
    }

    pub(super) fn go_in(&mut self, way: impl FnOnce(Newcomer) -> Result<Seating, Refusal>) -> Done {
        self.require_alone()?;
        let Self { app, visit, solo, seating, .. } = self;
        *seating = Some(way(Newcomer { visit, lobby: &app.lobby, solo })?);
        solo.stop(visit);
        Ok(())
    }

    /// Opens a room, or changes the one that the player is in.
    pub(super) fn host(&mut self, mode: Option<Mode>, public: Option<bool>) -> Done {
        match &self.seating {
            Some(seat) => seat.change_mode(&self.visit, mode, public),
            None => self.go_in(|it| it.open(mode, public)),
        }
    }

    /// A server with no puzzles has only rooms to look among.
    fn is_for_puzzle(&self, code: &str) -> bool {
        self.seating.is_none() && token::is_for_puzzle(code) && self.visit.services.has_puzzles()
    }

    pub(super) fn enter(&mut self, entry: Entry, role: Role) -> Done {
        match self.seating.as_ref() {
            _ if self.is_for_puzzle(&entry.code) => {
                let arrival = puzzle_entering::enter(
                    &self.visit,
                    &self.solo.entered,
                    &entry.code,
                    entry.ticket.as_ref(),
                )?;
                self.solo.take_puzzle(&self.visit, arrival);
                Ok(())
            }
            None => self.go_in(|it| it.enter(&entry, role)),
            seat => seated(seat)?.switch_role(&self.visit, &entry.code, role),
        }
    }

    pub(super) fn rejoin(&mut self, code: &str, ticket: &Token) -> Done {
        match self.is_for_puzzle(code) {
            true => puzzle_entering::rejoin(&self.visit, code, ticket)
                .map(|it| self.solo.take_puzzle(&self.visit, it)),
            false => self.go_in(|it| it.rejoin(code, ticket)),
        }
    }

    pub(super) fn show_ticket(&self) -> Done {
        match self.seating.as_ref() {
            None => self
                .visit
                .services
                .require_rooms()
                .and_then(|()| renew_ticket(&self.visit, self.solo.taking())),
            seat => seated(seat).map(|it| it.show_ticket(&self.visit)),
        }
    }

    pub(super) fn in_room(&self, act: impl FnOnce(&mut InRoom) -> Done) -> Done {
        seated(self.seating.as_ref())?.command(&self.visit, act)
    }

    pub(super) fn start_round(&mut self) -> Done {
        let secrets = &mut self.solo.secrets;
        seated(self.seating.as_ref())?.command(&self.visit, |it| it.start(secrets))
    }

    pub(super) fn report(&self, typed: &str) -> Done {
        match self.solo.taking() {
            Some(taking) => {
                reporting::report_puzzle(&self.visit, &self.app.reports, &taking.code, typed)
            }
            None => reporting::report(
                &self.visit,
                &self.app.reports,
                &self.app.lobby,
                self.seating.as_ref(),
                typed,
            ),
        }
    }

    pub(super) fn change_name(&mut self, name: &str, is_claim: bool) -> Done {
        let Self { app, visit, solo, seating, .. } = self;
        let old = visit.name();
        match is_claim {
            true => account::claim(
                visit,
                &app.lobby,
                solo.daily.latest.as_deref(),
                seating.as_ref(),
                name,
            )?,
            false => account::rename(visit, &app.lobby, seating.as_ref(), name)?,
        }
        if solo.taking_mut().is_some_and(|it| !follow_new_name(visit, &mut it.place, &old)) {
            solo.play(visit, solo.game);
        }
        Ok(())
    }

    /// Of a typed line, or if that is empty, of the list in use.
    pub(super) fn set_puzzle(&self, line: &str) -> Done {
        self.visit.services.puzzles()?;
        let list = match &self.seating {
            _ if !line.is_empty() => {
                Draft::default().with_line(line, &self.visit.solver().dictionary)
            }
            Some(seat) => Draft::of(seat.own_list(&self.visit)?.as_ref().or(self.solo.deck.list())),
            None => Draft::of(self.solo.deck.list()),
        };
        puzzle_setting::set(&self.visit, list, self.situation().level, None)
    }

    pub(super) fn set_checked_puzzle(&self, new: NewPuzzle) -> Done {
        let Some(words) = new.words else { return self.set_puzzle("") };
        let empty = Draft { shows_notes: new.show_notes == Some(true), ..Draft::default() };
        let list = empty.with(with_notes(words, new.notes), &self.visit.solver().dictionary);
        puzzle_setting::set(
            &self.visit,
            list,
            new.level.unwrap_or_else(|| self.situation().level),
            None,
        )
    }

    pub(super) fn challenge(&self, typed: &str) -> Done {
        puzzle_setting::challenge(
            &self.visit,
            text::unquote(typed),
            self.solo.last_round(),
            self.situation().level,
        )
    }

    pub(super) fn help(&self, topic: Topic) {
        let situation = self.situation();
        self.visit.show(|page| help::explain(page, topic, &situation));
    }

    pub fn log_in(&mut self, name: &str, key: &Token) -> Done {
        let Self { visit, solo, seating, .. } = self;
        let before = visit.player();
        account::log_in(visit, solo, seating.as_ref(), name, key)?;
        let has_guessed = match seating {
            Some(seating) => seating.look(visit, LiveRoom::has_begun_round) == Some(true),
            None => solo.round().is_some_and(|round| round.board().guesses() > 0),
        };
        let has_taken_up = seating.is_none() && self.take_up_round();
        if has_guessed && !has_taken_up && self.visit.player() != before {
            say!(
                self.visit,
                "You began this round before you logged in, so it isn't added to your results."
            );
        }
        room_lists::waiting_classes(&self.visit, &self.app.lobby);
        Ok(())
    }
}
