//! The list that a family practises with no class. A claimed name keeps it, and a guest's visit does.

use super::Practice;
use crate::base::limits;
use crate::say::{Done, Refusal};
use crate::store::{Error, Need, PlayerId, rows};
use crate::visit::Visit;
use crate::words::{Draft, Listed};

#[derive(Default)]
pub struct KeptList(Option<Box<Draft>>);

impl KeptList {
    pub fn bytes(&self) -> usize {
        self.0.iter().flat_map(|it| &it.entries).map(Listed::bytes).sum()
    }

    pub fn get(&self, visit: &Visit) -> Result<Option<Draft>, Refusal> {
        let claimed = stored(visit)?.map(|json| serde_json::from_str(&json)).transpose();
        Ok(self.0.as_deref().cloned().or(claimed.map_err(|_| Error::Unavailable)?))
    }

    pub fn keep(&mut self, visit: &Visit, list: Draft) -> Done {
        if list.entries.len() > limits::PUZZLE_WORDS {
            let most = limits::PUZZLE_WORDS;
            return Err(refusal!("A list for practice has up to {most} words.", most)
                .by_limit("puzzle-words"));
        }
        self.0 = Some(Box::new(Draft { skipped: Vec::new(), ..list }));
        self.hand_to_name(visit);
        Ok(())
    }

    /// If one is logged in. Where that fails, the visit keeps it.
    pub fn hand_to_name(&mut self, visit: &Visit) {
        let (Some(player), Some(list)) = (visit.player(), &self.0) else { return };
        match store(visit, player, list) {
            Ok(()) => self.0 = None,
            Err(Refusal { why, .. }) => visit.say(*why),
        }
    }
}

pub fn practice_of(list: &Draft) -> Option<Practice> {
    Practice::of(list.entries.iter().filter_map(|it| list.to_spell(it)).collect(), None)
}

fn stored(visit: &Visit) -> Result<Option<String>, Refusal> {
    let Some(PlayerId(id)) = visit.player() else { return Ok(None) };
    let (records, sql) = (visit.records()?, "SELECT spellings FROM players WHERE id = ?");
    Ok(records.read(&records.listings, |db| rows(db, sql, [id]))?.pop().and_then(|(it,)| it))
}

fn store(visit: &Visit, PlayerId(id): PlayerId, list: &Draft) -> Done {
    let (records, json) = (visit.records()?, serde_json::to_string(list).expect("it has no maps"));
    if stored(visit)?.as_ref() != Some(&json) {
        records.shares.puzzle_bytes.spend(visit.payer(), json.len())?;
        let sql = "UPDATE players SET spellings = ? WHERE id = ?";
        records.add((Need::Ordinary, json.len()), move |db| db.execute(sql, (json, id)))?;
    }
    Ok(())
}
