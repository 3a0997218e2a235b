//! Help with the running round, alone or in a room: hints, the history and the letters.

use super::Session;
use crate::app::api::{Done, PlayUpdate, Refusal};
use crate::app::player::Seating;
use crate::app::rooms::LiveRoom;
use crate::app::words::{Deck, own_list};
use crate::game::{Board, Letters};
use crate::room::{RoomView, Viewer};
use crate::solver::Solver;
use std::sync::Arc;

impl Session {
    pub(super) fn hint(&mut self) -> Done {
        let (servers, asker) = (self.visit.solver(), self.visit.connection.address());
        let with_solver =
            |deck: &Deck, board: Board| (deck.solver_for(&board, servers.clone()), board);
        let (solver, board) = match &self.seating {
            Some(seating) => {
                let (is_own, (solver, board)) = seating.act(&self.visit, |live, me| {
                    let is_own = live.room.list_owner() == Some(me);
                    live.room.use_hint(me).map(|board| (is_own, with_solver(&live.deck, board)))
                })?;
                if board.is_on_list() && !is_own {
                    return self.probe(seating, solver, board);
                }
                (solver, board)
            }
            None => {
                let board = self.solo.use_hint(&self.visit, &mut self.account)?;
                with_solver(&self.solo.deck, board)
            }
        };
        let rules = board.rules();
        let advice = self.visit.app.services.advise(asker, solver, board)?;
        let advice = advice.ok_or(Refusal::NothingFits(rules))?;
        self.visit.show(PlayUpdate::Hint(rules, advice));
        Ok(())
    }

    /// A hint must not name or count the words of someone else's `list`.
    fn probe(&self, seating: &Seating, list: Arc<Solver>, board: Board) -> Done {
        let (visit, servers) = (&self.visit, self.visit.solver());
        let find = move || {
            let mut sources = servers.dictionary.easy().into_iter().chain([&servers.dictionary]);
            sources.find_map(|words| own_list::probe(&board, &list.dictionary, words))
        };
        match visit.app.services.think(visit.connection.address(), find)? {
            Some(guess) => visit.show(PlayUpdate::Probe(guess)),
            None => seating.act(visit, |live, me| live.room.use_clue(me))?,
        }
        Ok(())
    }

    pub(super) fn history(&self) -> Done {
        self.visit.show(PlayUpdate::History(self.board(|view| view.masked_board())?));
        Ok(())
    }

    fn board(&self, in_room: fn(RoomView<'_>) -> Option<&Board>) -> Result<Board, Refusal> {
        let of_seat = |live: &LiveRoom, me| in_room(live.room.view(Viewer::Member(me))).cloned();
        let board = match &self.seating {
            Some(seating) => seating.look(&self.visit, of_seat).flatten(),
            None => self.solo.board().cloned(),
        };
        board.ok_or(Refusal::NoBoard)
    }

    pub(super) fn letters(&self) -> Done {
        let board = self.board(|view| view.board())?;
        let asker = self.visit.connection.address();
        let letters = self.visit.app.services.think(asker, move || Letters::of(&board))?;
        self.visit.show(PlayUpdate::Letters(letters));
        Ok(())
    }
}
