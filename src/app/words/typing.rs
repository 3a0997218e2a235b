//! How guesses are typed, which depends on whose words the secret is from.

use super::OwnList;
use crate::dictionary::{Dictionary, Keyboard};
use crate::game::{Board, Rules};
use crate::solver::Solver;
use std::borrow::Cow;
use std::sync::Arc;

/// What was typed, with a capital I as the language of the secrets has it.
/// The server's words are behind a shared lock, which most guesses then never take.
pub fn respell<'a>(
    list: Option<&OwnList>,
    typed: &'a str,
    servers: impl Fn() -> Arc<Solver>,
) -> Cow<'a, str> {
    match typed.contains('I') {
        true => list.map_or_else(servers, |it| it.solver.clone()).dictionary.casing.apply(typed),
        false => typed.into(),
    }
}

/// `None` for digits and numbers, and for words that need the device's own.
pub fn keyboard(list: Option<&OwnList>, board: &Board, servers: &Dictionary) -> Option<Keyboard> {
    let words = list.filter(|_| board.is_on_list()).map_or(servers, |it| &it.solver.dictionary);
    words.keyboard.clone().filter(|_| matches!(board.rules(), Rules::Word(_)))
}
