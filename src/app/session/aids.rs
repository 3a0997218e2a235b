//! Help with the running round, alone or in a room: hints, the history and the letters.

use super::Session;
use crate::app::api::{Done, PlayUpdate, Refusal};
use crate::app::rooms::LiveRoom;
use crate::app::words::Deck;
use crate::game::{Board, Letters};
use crate::room::{RoomView, Viewer};

impl Session {
    pub(super) fn hint(&mut self) -> Done {
        let servers = self.visit.solver();
        let with_solver = |deck: &Deck, board: Board| (deck.solver_for(&board, servers), board);
        let (solver, board) = match &self.seating {
            Some(seating) => seating.act(&self.visit, |live, me| {
                live.room.use_hint(me).map(|board| with_solver(&live.deck, board))
            })?,
            None => {
                let board = self.solo.use_hint(&self.visit, &mut self.account)?;
                with_solver(&self.solo.deck, board)
            }
        };
        let rules = board.rules();
        let advice =
            self.visit.app.services.advise(self.visit.connection.address(), solver, board)?;
        let advice = advice.ok_or(Refusal::NothingFits(rules))?;
        self.visit.show(PlayUpdate::Hint(rules, advice));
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
