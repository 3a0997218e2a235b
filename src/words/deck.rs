//! Deals the secrets of one visit or one room, with no repeats.

use super::OwnList;
use crate::base::limits;
use crate::dictionary::{Dictionary, easy};
use crate::game::{Board, Game, Level, Round, Secret, Theme};
use crate::solver::Solver;
use fastrand::Rng;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::sync::Arc;

/// After this many draws for each secret, the chance of having missed a fresh one is 2 in a billion.
const THOROUGH: u64 = 20;

#[derive(Default)]
pub struct Deck {
    /// A player's own words, which replace the server's.
    list: Option<OwnList>,
    /// Short hashes, sorted, so that a long visit costs little memory.
    dealt: Vec<u32>,
    last: Option<u32>,
}

/// Part of the records' format.
#[derive(Serialize, Deserialize)]
pub struct SavedDeck {
    list: Option<OwnList>,
    dealt: Vec<u32>,
    last: Option<u32>,
}

impl From<SavedDeck> for Deck {
    fn from(SavedDeck { list, dealt, last }: SavedDeck) -> Self {
        Self { list, dealt, last }
    }
}

/// It is stored, so it must be the same in every release.
fn hash(secret: &Secret) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(secret.reveal().to_string().as_bytes());
    crc.sum()
}

impl Deck {
    /// After very many rounds, a restart shuffles the secrets back in.
    pub fn save(&self) -> SavedDeck {
        let dealt =
            if self.dealt.len() <= limits::SECRETS_SAVED { self.dealt.clone() } else { Vec::new() };
        SavedDeck { list: self.list.clone(), dealt, last: self.last }
    }

    pub fn bytes(&self) -> usize {
        24 * self.dealt.len() + self.list.as_ref().map_or(0, |list| list.bytes())
    }

    pub fn list(&self) -> Option<&OwnList> {
        self.list.as_ref()
    }

    pub fn solver(&self) -> Option<Arc<Solver>> {
        self.list.as_ref().map(|list| list.solver.clone())
    }

    pub fn set_list(&mut self, list: Option<OwnList>) {
        if self.list.is_none() && list.is_some() {
            self.dealt.clear();
        }
        self.list = list;
    }

    pub fn deal(&mut self, game: Game, level: Level, servers: &Solver, rng: &mut Rng) -> Round {
        let whole = &servers.dictionary;
        let Game::Words(length) = game else {
            return Round::of(self.draw(game, whole, rng), level.at_most_normal(), None);
        };
        if let Some(list) = self.list.clone() {
            let secret = self.draw(game, &list.solver.dictionary, rng);
            let theme = list.theme_of(secret.reveal().symbols());
            return Round::of(secret, level.at_most_normal(), Some(theme));
        }
        let easy = whole.easy().filter(|it| level == Level::Easy && it.has_length(length));
        match (easy, servers.everyday_words(length)) {
            (Some(easy), _) => {
                let secret = self.draw(game, easy, rng);
                let topic = easy::topic_of(whole.language, secret.reveal().symbols());
                Round::of(secret, level, topic.map(Theme::Topic))
            }
            (_, Some(everyday)) if level != Level::Hard => {
                Round::of(self.draw(game, everyday, rng), level, Some(Theme::Everyday))
            }
            // A room that was kept may have a level from another word list.
            _ if servers.everyday().is_none() => {
                Round::of(self.draw(game, whole, rng), level.at_most_normal(), None)
            }
            _ => Round::of(self.draw(game, whole, rng), level, None),
        }
    }

    /// The last secret was never shown, and so may be dealt again.
    pub fn put_back(&mut self) {
        let last = self.last.take();
        self.dealt.retain(|hash| Some(*hash) != last);
    }

    /// Draws again on a repeat, so that a seed's secrets otherwise stay the same.
    fn draw(&mut self, game: Game, dictionary: &Dictionary, rng: &mut Rng) -> Secret {
        if self.dealt.len() == limits::SECRETS_REMEMBERED {
            self.dealt.clear();
        }
        let mut repeats: HashSet<u32> = HashSet::new();
        let mut tries_left = THOROUGH * game.secrets(dictionary);
        loop {
            if tries_left == 0 {
                // They are used up. The secrets of other games and lengths stay dealt.
                self.dealt.retain(|hash| !repeats.contains(hash));
            }
            tries_left = tries_left.saturating_sub(1);
            let secret = game.draw(dictionary, rng);
            let hash = hash(&secret);
            match self.dealt.binary_search(&hash) {
                Ok(_) => _ = repeats.insert(hash),
                // Not twice in a row, even when they have all just been shuffled back in.
                Err(_)
                    if self.last == Some(hash)
                        && game.secrets(dictionary) > 1
                        && tries_left == 0 => {}
                Err(at) => {
                    self.last = Some(hash);
                    self.dealt.insert(at, hash);
                    return secret;
                }
            }
        }
    }

    /// The solver that knows the words from which `board`'s secret was dealt.
    pub fn solver_for(&self, board: &Board, servers: Arc<Solver>) -> Arc<Solver> {
        let own = match (&board.theme, servers.dictionary.easy()) {
            (Some(Theme::OwnList(_)), _) => self.solver(),
            (Some(Theme::Everyday), _) => servers.everyday().cloned(),
            (Some(Theme::Topic(topic)), Some(known)) => {
                let words = easy::words(known.language)
                    .filter(|(other, word)| other == topic && known.contains(word));
                Dictionary::of_words(words.map(|(_, word)| word), known.language)
                    .map(|it| Arc::new(Solver::new(it, 1)))
            }
            _ => None,
        };
        own.unwrap_or(servers)
    }
}
