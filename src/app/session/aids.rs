//! Help with the running round, alone or in a room: hints, the history and the letters.

use super::Session;
use crate::app::player::Visit;
use crate::app::rooms::LiveRoom;
use crate::app::solo::{no_board, nothing_to_hint};
use crate::app::words::{Deck, own_list};
use crate::base::limits;
use crate::game::{Board, Guess, Letters, Rules};
use crate::guessing::secrets;
use crate::prose::render::guessing;
use crate::room::{RoomView, Viewer};
use crate::say::json::Message;
use crate::say::sentence::{Done, Refusal};
use crate::solver::Solver;
use qrcode::{Color, QrCode};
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
                    match self.probe(solver, board)? {
                        Some(guess) => self.visit.show(|page| guessing::probe(page, &guess)),
                        None => seating.act(&self.visit, |live, me| live.room.use_clue(me))?,
                    }
                    return Ok(());
                }
                (solver, board)
            }
            None if let Some(taking) = self.solo.taking() => {
                return self.hint_in_puzzle(taking.list.solver.clone());
            }
            None => {
                let board = self.solo.use_hint(&self.visit)?;
                with_solver(&self.solo.deck, board)
            }
        };
        let rules = board.rules();
        let advice = self.visit.services.advise(asker, solver, board)?;
        let advice = advice.ok_or_else(|| match rules {
            Rules::Word(_) => {
                refusal!("No word in my list fits those scores.", tip = "Try /letters.")
            }
            Rules::Digits(_) => {
                refusal!("No code in my list fits those scores.", tip = "Try /letters.")
            }
            Rules::Number(_) => {
                refusal!("No number in my list fits those scores.", tip = "Try /letters.")
            }
        })?;
        self.visit.show(|page| {
            guessing::hint(page, secrets::still_fitting(rules, advice.fitting), &advice.guess)
        });
        Ok(())
    }

    fn hint_in_puzzle(&mut self, list: Arc<Solver>) -> Done {
        let board = self.solo.round().ok_or_else(nothing_to_hint)?.board().clone();
        let probe = self.probe(list, board)?;
        let Self { visit, solo, .. } = self;
        match probe {
            Some(guess) => solo.suggest(visit, guess),
            None => solo.clue(visit),
        }
    }

    /// A hint must not name or count the words of someone else's `list`. With `None`, a clue is due.
    fn probe(&self, list: Arc<Solver>, board: Board) -> Result<Option<Guess>, Refusal> {
        let (visit, servers) = (&self.visit, self.visit.solver());
        let find = move || {
            let mut sources = servers.dictionary.easy().into_iter().chain([&servers.dictionary]);
            sources.find_map(|words| own_list::probe(&board, &list.dictionary, words))
        };
        visit.services.think(visit.connection.address(), find)
    }

    pub(super) fn history(&self) -> Done {
        let board = self.board(|view| view.masked_board())?;
        self.visit.show(|page| guessing::history(page, &board));
        Ok(())
    }

    fn board(&self, in_room: fn(RoomView<'_>) -> Option<&Board>) -> Result<Board, Refusal> {
        let of_seat = |live: &LiveRoom, me| in_room(live.room.view(Viewer::Member(me))).cloned();
        let board = match &self.seating {
            Some(seating) => seating.look(&self.visit, of_seat).flatten(),
            None => self.solo.board().cloned(),
        };
        board.ok_or_else(no_board)
    }

    pub(super) fn letters(&self) -> Done {
        let board = self.board(|view| view.board())?;
        let asker = self.visit.connection.address();
        let letters = self.visit.services.think(asker, move || Letters::of(&board))?;
        self.visit.show(|page| guessing::letters(page, letters.as_ref()));
        Ok(())
    }
}

/// A row of "1" for dark and "0" for light, for each line of the code.
pub fn show_qr(visit: &Visit, text: &str) -> Done {
    let code =
        Some(text).filter(|it| it.len() <= limits::QR_BYTES).and_then(|it| QrCode::new(it).ok());
    let code = code
        .ok_or_else(|| refusal!("A QR code holds up to {most} bytes.", most = limits::QR_BYTES))?;
    let row = |colors: &[Color]| colors.iter().map(|color| color.select('1', '0')).collect();
    let rows = code.to_colors().chunks(code.width()).map(row).collect();
    visit.show(|page| page.json(|_| Message::Qr { text: text.to_owned(), rows }));
    Ok(())
}
