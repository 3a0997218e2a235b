//! Presents in prose a round that a terse server is running.

use super::render::{connection, guessing};
use crate::base::language::Language;
use crate::game::{Answer, Board, Feedback, Game, Guess, Letters, Novelty, Rules, Turn};
use crate::guessing::secrets;
use crate::guessing::unfit::unfit_guess;
use crate::say::page::Page;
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
    pub fn begin(length: usize, language: Language) -> Self {
        let mut round =
            Self { board: Board::new(Rules::Word(length), language), page: Page::new(language) };
        say!(round.page, "Welcome to Cows and Bulls!");
        round.help();
        round.page.say(secrets::thinking_of(round.board.rules()));
        round
    }

    fn help(&mut self) {
        self.page.say(secrets::how_to_play(Game::Words(None)));
        say!(self.page, "This server plays one round. You can type /history, /letters or /quit.");
    }

    pub fn hear(&mut self, input: Input) -> Step {
        let rules = self.board.rules();
        match input {
            Input::Line(line) => match line.trim().to_lowercase().as_str() {
                "" => {}
                "/history" => guessing::history(&mut self.page, &self.board),
                "/letters" => guessing::letters(&mut self.page, Letters::of(&self.board).as_ref()),
                "/quit" | "/exit" => return self.hear(Input::Eof),
                command if command.starts_with('/') => self.help(),
                _ => match rules.guess(&line) {
                    Ok(guess) => return Step::Ask(guess),
                    Err(fault) => {
                        self.page.say(unfit_guess(self.page.language, &line, rules, fault).why)
                    }
                },
            },
            Input::Eof => {
                self.page.line(connection::goodbye(self.page.language));
                return Step::Leave;
            }
            _ => say!(self.page, "I couldn't read that."),
        }
        Step::Prompt
    }

    pub fn scored(&mut self, guess: Guess, feedback: Feedback) -> Step {
        self.board.push(guess.clone(), feedback);
        let (rules, guesses) = (self.board.rules(), self.board.guesses());
        let (turn, placed) = (Turn { guess, feedback, marks: Box::default() }, Box::default());
        let answer = Answer {
            rules,
            turn,
            guesses,
            hints: 0,
            novelty: Novelty::New,
            lacked_accents: false,
            placed,
            stretch: None,
        };
        guessing::answer(&mut self.page, &answer);
        if feedback == Feedback::Win { Step::Leave } else { Step::Prompt }
    }
}
