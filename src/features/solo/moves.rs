//! The moves in a round alone, and what each means for a secret that others share.

use super::{Activity, Solo};
use crate::base::{Day, limits, text};
use crate::features::daily::{self, Daily};
use crate::features::practice::Practice;
use crate::features::puzzles::Taking;
use crate::game::{Board, Feedback, Guess, Level, Round, Theme, stars_for};
use crate::guessing::{self, no_clue, secrets, spelling, unfit_guess};
use crate::say::{Cause, Done, Refusal, Sentence, Tone};
use crate::store::Attempt;
use crate::visit::Visit;
use crate::words;

impl Solo {
    /// The running round, if a move may be made in it.
    fn round_to_play(
        &mut self,
        visit: &Visit,
        otherwise: fn() -> Refusal,
    ) -> Result<&mut Round, Refusal> {
        if let Activity::Shared(shared) = &mut self.activity
            && !shared.attempt.is_over()
            && let Err(refusal) = shared.before_move(visit, &self.daily)
        {
            if refusal.cause == Cause::ShutOut {
                self.forget_round();
            }
            return Err(refusal);
        }
        match &mut self.activity {
            Activity::Guessing(round, _) => Ok(round),
            Activity::Shared(shared) if !shared.attempt.is_over() => Ok(&mut shared.attempt.round),
            _ => Err(otherwise()),
        }
    }

    pub fn guess(&mut self, visit: &Visit, typed: &str) -> Done {
        let spelt = words::respell(self.list_in_play(), typed, || visit.solver());
        let round = self.round_to_play(visit, no_board)?;
        let rules = round.rules();
        let guess = round
            .read_guess(&spelt)
            .map_err(|fault| unfit_guess(visit.language(), typed, rules, fault))?;
        let before = round.board().guesses();
        let answer = round.answer(guess);
        visit.show(|page| guessing::answer(page, &answer));
        // A word that is copied is not won, but its round is over.
        let (is_over, misses) = (answer.turn.feedback == Feedback::Win, round.board().guesses());

        match &mut self.activity {
            Activity::Guessing(_, owner) => _ = owner.get_or_insert_with(|| visit.visitor.owner()),
            Activity::Shared(shared) if misses > before => {
                shared.note_try(&spelt, &answer.turn.guess)
            }
            _ => {}
        }
        if is_over {
            self.offer_hard_level(visit);
            self.end_round(visit);
        } else if let Activity::Shared(shared) = &mut self.activity {
            if shared.runs_out_of_guesses(visit) {
                return self.give_up(visit);
            }
            shared.keep(visit, &mut self.daily);
        } else if misses >= MISSES_BEFORE_AN_OFFER
            && rules.length().is_some()
            && !self.has_had_offer
        {
            self.has_had_offer = true;
            visit.say(offer_help(self.level));
        }
        Ok(())
    }

    fn offer_hard_level(&mut self, visit: &Visit) {
        let Activity::Guessing(round, _) = &self.activity else { return };
        let board = round.board();
        if (board.level, &board.theme, round.hints) == (Level::Normal, &Some(Theme::Everyday), 0)
            && board.guesses() <= QUICK_WIN
        {
            self.quick_wins = self.quick_wins.saturating_add(1);
            if self.quick_wins == QUICK_WINS_BEFORE_AN_OFFER {
                say!(
                    visit,
                    "You're quick! For rarer words, type /hard.",
                    on_page = "You're quick! For rarer words, choose the hard level under Games."
                );
            }
        }
    }

    pub fn turn_over(&mut self, visit: &Visit, has_typed: bool) -> Done {
        let round = self.round_to_play(visit, no_board)?;
        if round.turn_over() {
            visit.show(|page| spelling::turned_over(page, round, has_typed));
        }
        Ok(())
    }

    pub fn clue(&mut self, visit: &Visit) -> Done {
        let round = self.round_to_play(visit, nothing_to_hint)?;
        if round.board().is_spelling {
            let hint = spelling::take_hint(round)?;
            visit.show(|page| spelling::show_hint(page, hint));
            self.keep_shared(visit);
            return Ok(());
        }
        let placed = round.clue().ok_or_else(no_clue)?;
        visit.show(|page| {
            guessing::clue(page, sentence!("Here's a clue."), &round.board().shape, &placed)
        });
        self.keep_shared(visit);
        Ok(())
    }

    fn keep_shared(&mut self, visit: &Visit) {
        if let Activity::Shared(shared) = &mut self.activity {
            shared.keep(visit, &mut self.daily);
        }
    }

    /// Counts a hint, and answers the board that it is for.
    pub fn use_hint(&mut self, visit: &Visit) -> Result<Board, Refusal> {
        let round = self.round_to_play(visit, nothing_to_hint)?;
        round.hints += 1;
        let board = round.board().clone();
        self.keep_shared(visit);
        Ok(board)
    }

    /// A puzzle's hint. Asking for the same one again costs nothing.
    pub fn suggest(&mut self, visit: &Visit, guess: Guess) -> Done {
        self.round_to_play(visit, nothing_to_hint)?;
        if let Activity::Shared(shared) = &mut self.activity
            && shared.attempt.note_suggestion(guess.symbols())
        {
            shared.attempt.round.hints += 1;
            self.keep_shared(visit);
        }
        visit.show(|page| guessing::probe(page, &guess));
        Ok(())
    }

    pub fn give_up(&mut self, visit: &Visit) -> Done {
        if self.is_reversing() {
            self.play(visit, self.game);
        } else {
            let round =
                self.round_to_play(visit, || refusal!("There's nothing to give up right now."))?;
            visit.say(secrets::reveal(round.secret()));
            self.end_round(visit);
        }
        Ok(())
    }

    fn end_round(&mut self, visit: &Visit) {
        visit.unsaved.borrow_mut().has_ended_round = true;
        let is_answer = self.taking().is_some_and(|it| !it.is_finished() && !it.is_pupil);
        if let Some(won) =
            self.board().filter(|it| it.is_won() && is_answer && visit.player().is_none())
        {
            self.puzzle_stars = self.puzzle_stars.saturating_add(stars_for(won.guesses()) as u16);
        }
        if let Activity::Shared(shared) = &mut self.activity {
            shared.attempt.row.finished = true;
            return shared.keep(visit, &mut self.daily);
        }
        let round = self.round().cloned();
        if let Some(spelt) = round.as_ref().filter(|it| it.board().is_spelling) {
            self.deck.note_spelling(!spelt.is_right_first_time());
        }
        self.stop(visit);
        self.activity = Activity::Resting(round);
    }
}

pub fn make_easy(visit: &Visit, round: &mut Round) {
    round.make_easy();
    visit.show(|page| guessing::now_easy(page, round.board()));
}

const MISSES_BEFORE_AN_OFFER: usize = 6;
const QUICK_WINS_BEFORE_AN_OFFER: u8 = 3;
/// In guesses. The solver needs five or six.
const QUICK_WIN: usize = 8;

fn offer_help(level: Level) -> Sentence {
    match level {
        Level::Normal | Level::Hard => sentence!(
            "Stuck? /easy shows which ones are right, and /clue gives you one.",
            on_page = "Stuck? Easy shows which ones are right, and Clue gives you one."
        ),
        Level::Easy => sentence!(
            "Stuck? /clue shows you one in its place.",
            on_page = "Stuck? Clue shows you one in its place."
        ),
    }
}

pub fn no_board() -> Refusal {
    refusal!("You have no guesses to look at right now.", on_page = "That round is over.")
}

pub fn nothing_to_hint() -> Refusal {
    refusal!("There's no secret to give a hint about right now.")
}

pub struct SharedRound {
    pub source: Source,
    pub attempt: Attempt,
}

pub enum Source {
    Day(Day),
    Puzzle(Box<Taking>),
    Practice(Box<Practice>),
}

impl SharedRound {
    pub fn introduce(&self, visit: &Visit) {
        match &self.source {
            Source::Day(day) => say!(
                visit,
                "Here is the daily word for {date}. Everyone gets the same one.",
                date = day.date()
            ),
            Source::Puzzle(taking) => taking.show_standing(visit, false),
            Source::Practice(practice) => visit.say(practice.standing(false)),
        }
        let board = self.attempt.round.board();
        if matches!(self.source, Source::Day(_)) && board.level == Level::Easy {
            visit.say(daily::easy_level());
        }
        visit.notice(Tone::Began, guessing::introduce(&self.attempt.round));
        if board.guesses() > 0 {
            visit.print(|page| guessing::history(page, board));
        }
    }

    /// For the daily word. Marks that have been seen cannot be taken back.
    pub fn set_level(&mut self, visit: &Visit, level: Level, daily: &mut Daily) {
        let round = &mut self.attempt.round;
        let is_untouched = round.board().guesses() + round.hints == 0;
        match (round.board().level, level) {
            (Level::Easy, Level::Easy) => {}
            (Level::Easy, _) if !is_untouched => say!(visit, "Today's word stays easy."),
            _ if is_untouched => {
                let word = round.secret().reveal().to_string();
                self.attempt = daily::fresh(visit, &word, level);
            }
            (_, Level::Easy) => {
                make_easy(visit, round);
                self.keep(visit, daily);
            }
            _ => {}
        }
        if level == Level::Easy {
            visit.say(daily::easy_level());
        }
    }

    /// The day's word may have been replaced, or the puzzle closed.
    fn before_move(&mut self, visit: &Visit, daily: &Daily) -> Done {
        match &self.source {
            Source::Day(day) => {
                if let Some(attempt) = daily.replacement(visit, *day, &self.attempt) {
                    self.attempt = attempt;
                    self.introduce(visit);
                }
                Ok(())
            }
            Source::Puzzle(taking) => taking.allow_move(visit),
            Source::Practice(_) => Ok(()),
        }
    }

    /// The whole board is stored, so it has a bound. Says so if that is reached.
    fn runs_out_of_guesses(&self, visit: &Visit) -> bool {
        let guesses = self.attempt.round.board().guesses();
        match self.source {
            Source::Day(_) if guesses >= limits::TURNS_KEPT => {
                say!(visit, "That's all the guesses for today's word.")
            }
            Source::Puzzle(_) if guesses >= limits::PUZZLE_TRIES => {
                say!(visit, "That's all the guesses for this word.")
            }
            _ => return false,
        }
        true
    }

    /// After each move, and once more when it is over.
    pub fn keep(&mut self, visit: &Visit, daily: &mut Daily) {
        let growth = self.attempt.catch_up(visit.now, visit.today());
        match &mut self.source {
            Source::Day(day) => {
                if self.attempt.is_over() {
                    daily::summarise(visit, *day, &self.attempt);
                }
                daily.keep(visit, *day, self.attempt.row.clone(), growth)
            }
            Source::Puzzle(taking) => taking.keep(visit, &self.attempt, growth),
            Source::Practice(practice) => {
                practice.keep(visit, &self.attempt);
                if self.attempt.is_over() {
                    visit.say(practice.standing(true));
                }
            }
        }
    }

    /// A puzzle keeps a try as it was `typed`, less any article and marks. The board has a win as the word is spelt.
    pub fn note_try(&mut self, typed: &str, on_board: &Guess) {
        let typed = text::fold(text::unquote(typed));
        let is_spelling = self.attempt.round.board().is_spelling;
        match self.source {
            Source::Puzzle(_) if text::is_word(&typed) && !is_spelling => {
                self.attempt.note_try(&typed)
            }
            _ => self.attempt.note_try(on_board.symbols()),
        }
    }

    /// For a player who has come back.
    pub fn recap(&self, visit: &Visit) {
        match &self.source {
            Source::Day(day) if self.attempt.is_over() => {
                daily::summarise(visit, *day, &self.attempt)
            }
            Source::Day(_) => {}
            Source::Puzzle(taking) => taking.show_standing(visit, self.attempt.is_over()),
            Source::Practice(practice) => visit.say(practice.standing(self.attempt.is_over())),
        }
    }

    pub fn set_aside(&self, visit: &Visit) {
        match &self.source {
            Source::Day(_)
                if !self.attempt.is_over() && self.attempt.round.board().guesses() > 0 =>
            {
                say!(
                    visit,
                    "You can go back to the daily word with /daily.",
                    on_page = "You can go back to the daily word later today."
                )
            }
            Source::Puzzle(taking) if !taking.is_finished() => {
                visit.say(sentence!("Your place in the puzzle is kept.").tip(taking.way_back()))
            }
            _ => {}
        }
    }
}
