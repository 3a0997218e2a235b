//! Presents in prose a round that a terse server is running.

use super::page::Page;
use super::wording;
use crate::game::{Board, Feedback, Game, Guess, Letters, Rules};
use crate::telnet::Input;

pub enum Step {
    Prompt,
    /// The server has to score this.
    Ask(Guess),
    Leave,
}

pub struct TerseRound {
    board: Board,
    pub page: Page,
}

impl TerseRound {
    pub fn begin(length: usize) -> Self {
        let mut round = Self { board: Board::new(Rules::Word(length)), page: Page::default() };
        round.page.line("Welcome to Cows and Bulls!");
        round.help();
        wording::introduce(&mut round.page, round.board.rules());
        round
    }

    fn help(&mut self) {
        wording::how_to_play(&mut self.page, Game::Words(None));
        self.page.line("This server plays one round. You can type /history, /letters or /quit.");
    }

    pub fn hear(&mut self, input: Input) -> Step {
        let rules = self.board.rules();
        match input {
            Input::Line(line) => match line.trim().to_lowercase().as_str() {
                "" => {}
                "/history" => wording::history(&mut self.page, &self.board),
                "/letters" => wording::letters(&mut self.page, Letters::of(&self.board)),
                "/quit" | "/exit" => return self.hear(Input::Eof),
                command if command.starts_with('/') => self.help(),
                _ => match rules.guess(&line) {
                    Ok(guess) => return Step::Ask(guess),
                    Err(fault) => wording::refuse_guess(&mut self.page, &line, rules, fault),
                },
            },
            Input::Eof => {
                self.page.line(wording::GOODBYE);
                return Step::Leave;
            }
            _ => self.page.line("I couldn't read that."),
        }
        Step::Prompt
    }

    pub fn scored(&mut self, guess: Guess, feedback: Feedback) -> Step {
        self.board.push(guess, feedback);
        wording::answer(&mut self.page, self.board.rules(), feedback, self.board.guesses(), 0);
        if feedback == Feedback::Win { Step::Leave } else { Step::Prompt }
    }
}
