//! Help for one guesser, so that a child can play with a parent: an easy board, or a thinker's clue.

use super::play::{Play, no_round};
use super::{Event, MemberId, Phase, Power, Progress, Room};
use crate::game::{Level, Mode, Shape};
use crate::guessing::no_clue;
use crate::say::{Done, Sentence, Tone};
use serde::{Deserialize, Serialize};

/// What one guesser had in a round, and the others did not. Part of the records' format.
#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Aid {
    pub is_easy: bool,
    pub clues: usize,
}

impl Aid {
    pub fn explain(self) -> Sentence {
        let clues = sentence!("{n} clue" | "{n} clues", n = self.clues);
        let parts = [self.is_easy.then(|| sentence!("easy")), (self.clues > 0).then_some(clues)];
        Sentence::list(parts.into_iter().flatten())
    }
}

impl Play {
    /// Answers whether that has changed their board.
    pub(super) fn make_easy(&mut self, id: MemberId) -> bool {
        let is_own = self.mode != Mode::Team;
        let round = self.turn_of(id).filter(|(it, _)| is_own && it.board().level != Level::Easy);
        round.map(|(round, _)| round.make_easy()).is_some()
    }
}

impl Room {
    /// It holds for every round. Marks that have been seen stay until the running one is over.
    pub fn set_easy(&mut self, by: MemberId, id: MemberId, is_easy: bool) -> Done {
        self.require(by, Power::RunRounds)?;
        if self.settings.mode == Mode::Team && is_easy {
            return Err(refusal!(
                "A team has one board for everyone.",
                tip = "/easy with no name makes that easy."
            ));
        }
        self.member_mut(id).into_iter().for_each(|member| member.is_easy = is_easy);
        let who = self.who(id);
        self.tell_all(Event::Told(
            Tone::News,
            match is_easy {
                true => sentence!("{who} now has an easy board, with each letter marked.", who),
                false => sentence!("From the next round, {who} plays at the room's level.", who),
            },
        ));
        if let Phase::Playing(play) = &mut self.phase
            && is_easy
            && play.make_easy(id)
            && let Some(board) = play.board(id).filter(|it| it.guesses() > 0).cloned()
        {
            self.tell_one(id, Event::MadeEasy(Box::new(board)));
        }
        Ok(())
    }

    pub fn is_thinker(&self, id: MemberId) -> bool {
        self.play().is_some_and(|play| play.thinker == Some(id))
    }

    /// From the thinker, to one guesser or to all who are still guessing.
    pub fn give_clue(&mut self, by: MemberId, to: Option<MemberId>) -> Done {
        let (is_thinker, thinker) = (self.is_thinker(by), self.who(by));
        let Phase::Playing(play) = &mut self.phase else { return Err(no_round()) };
        if !is_thinker {
            return Err(refusal!("Only the thinker can give someone a clue."));
        } else if to.is_some_and(|id| play.progress(id) != Some(Progress::Guessing)) {
            return Err(refusal!("They aren't guessing right now."));
        }
        let guessers = to.map_or_else(|| play.guessers(), |id| vec![id]).into_iter();
        let clues =
            Vec::from_iter(guessers.filter_map(|id| Some((id, play.turn_of(id)?.0.clue()?))));
        if clues.is_empty() {
            return Err(no_clue());
        }
        for (id, placed) in clues {
            self.tell_one(
                id,
                Event::Clued(
                    sentence!("{who} gives you a clue.", who = thinker),
                    Shape::default(),
                    placed,
                ),
            );
        }
        self.tell_one(
            by,
            match to {
                Some(id) => sentence!("You gave {who} a clue.", who = self.name(id)),
                None => sentence!("You gave a clue to all who are still guessing."),
            },
        );
        Ok(())
    }
}
