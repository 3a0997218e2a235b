//! The names in use right now. No two connections have the same, in any letter case.

use crate::base::text;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

// Model-chosen. None is over six letters, which leaves room for four digits.
const MOODS: [&str; 24] = [
    "Bold", "Brave", "Bright", "Calm", "Cheery", "Clever", "Cozy", "Daring", "Eager", "Fair",
    "Fluffy", "Gentle", "Glad", "Happy", "Jolly", "Keen", "Kind", "Lively", "Lucky", "Merry",
    "Nimble", "Quick", "Sunny", "Wise",
];
const ANIMALS: [&str; 24] = [
    "Badger", "Bear", "Bison", "Camel", "Deer", "Duck", "Eagle", "Finch", "Fox", "Frog", "Gecko",
    "Heron", "Koala", "Lamb", "Lemur", "Lion", "Llama", "Moose", "Otter", "Owl", "Panda", "Puffin",
    "Robin", "Zebra",
];

#[derive(Default, Clone)]
pub struct Roster(Arc<Mutex<HashMap<String, Arc<AtomicBool>>>>);

/// A name, held until this is dropped.
pub struct Badge {
    roster: Roster,
    name: String,
    seized: Arc<AtomicBool>,
}

impl Roster {
    pub fn take(&self, name: &str) -> Option<Badge> {
        let mut names = self.0.lock();
        (!names.contains_key(&text::name_key(name))).then(|| self.hand_out(&mut names, name))
    }

    /// Takes a name for its rightful owner, even from another connection.
    pub fn seize(&self, name: &str) -> Badge {
        self.hand_out(&mut self.0.lock(), name)
    }

    /// A friendly name that nobody has. `is_claimed` rules out those of absent players.
    pub fn invent(&self, is_claimed: impl Fn(&str) -> bool) -> Badge {
        let pick = |names: &[&'static str]| names[fastrand::usize(..names.len())];
        let mut tries = 0;
        loop {
            tries += 1;
            let number = match tries {
                ..=2 => String::new(),
                3..=4 => fastrand::u8(2..10).to_string(),
                _ => fastrand::u16(100..10_000).to_string(),
            };
            let name = [pick(&MOODS), pick(&ANIMALS), &number].concat();
            if let Some(badge) = self.take(&name).filter(|_| !is_claimed(&name)) {
                return badge;
            }
        }
    }

    fn hand_out(&self, names: &mut HashMap<String, Arc<AtomicBool>>, name: &str) -> Badge {
        let seized = Arc::new(AtomicBool::new(false));
        if let Some(loser) = names.insert(text::name_key(name), seized.clone()) {
            loser.store(true, Relaxed);
        }
        Badge { roster: self.clone(), name: name.to_owned(), seized }
    }
}

impl Badge {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is(&self, name: &str) -> bool {
        text::name_key(&self.name) == text::name_key(name)
    }

    pub fn was_seized(&self) -> bool {
        self.seized.load(Relaxed)
    }
}

impl Drop for Badge {
    fn drop(&mut self) {
        let mut names = self.roster.0.lock();
        if !self.was_seized() {
            names.remove(&text::name_key(&self.name));
        }
    }
}
