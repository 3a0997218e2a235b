//! The points and results of a room as tables, which anyone in it may see.

use super::member::{Member, Who};
use super::points::Series;
use super::{MemberId, Placing, Role, Room, RoundEnd, Standing};
use crate::base::name;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

/// One member's line in a table of points.
#[derive(Debug, Clone)]
pub struct Total {
    pub member: Who,
    /// Equals share it.
    pub place: usize,
    pub standing: Standing,
    /// Their points for each round in which they could guess, in a table that is ranked by it.
    pub mean: Option<f64>,
}

pub struct Standings {
    pub main: Vec<Total>,
    /// Whether `main` is a match's.
    pub is_of_match: bool,
    /// Of the rounds since that match, if there have been any.
    pub apart: Vec<Total>,
}

/// All the finished rounds that are kept, oldest first.
pub struct Report {
    pub rounds: Vec<Arc<RoundEnd>>,
    names: HashMap<MemberId, String>,
}

impl Report {
    /// Their latest, so that someone who changes it stays one person.
    pub fn name_of<'a>(&'a self, member: &'a Who) -> &'a str {
        self.names.get(&member.id).unwrap_or(&member.name)
    }

    /// How many finished rounds are no longer kept.
    pub fn forgotten(&self) -> usize {
        self.rounds.last().map_or(0, |last| last.round.saturating_sub(self.rounds.len()))
    }

    /// Everyone's true total in one match, or in the rounds outside any, of which `rounds` are kept.
    pub fn totals<'a>(&self, rounds: &[&'a RoundEnd]) -> BTreeMap<MemberId, (&'a Who, usize)> {
        let mut totals = BTreeMap::new();
        for end in rounds {
            for Placing { member, points, total, .. } in &end.placings {
                // The first that is kept tells what they had before it.
                let before = if self.forgotten() > 0 { total.saturating_sub(*points) } else { 0 };
                let (_, sum) = totals.entry(member.id).or_insert((member, before));
                *sum = if end.of_match.is_some() { *total } else { *sum + points };
            }
            for Total { member, standing, .. } in end.totals.iter().flatten() {
                if standing.rounds > 0 {
                    totals.insert(member.id, (member, standing.points));
                }
            }
        }
        totals
    }
}

impl Room {
    pub fn report(&self) -> Report {
        Report { rounds: self.results.iter().cloned().collect(), names: self.listed_names() }
    }

    pub fn standings(&self) -> Standings {
        let names = self.listed_names();
        let table = |standing_of: fn(&Member) -> Option<Standing>| {
            let line = |it: &Member| {
                let member = Who { id: it.id, name: names.get(&it.id)?.clone() };
                Some(Total { member, place: 1, standing: standing_of(it)?, mean: None })
            };
            ranked(self.members.iter().filter_map(line).collect())
        };
        Standings {
            main: table(|it| {
                (it.standing.rounds > 0 || it.has_seat() && it.role != Role::Watcher)
                    .then_some(it.standing)
            }),
            is_of_match: self.series != Series::NoMatch,
            apart: table(|it| (it.apart.rounds > 0).then_some(it.apart)),
        }
    }

    /// Someone who has left, and whose name another has since, is "Sam (left)".
    fn listed_names(&self) -> HashMap<MemberId, String> {
        let mut members =
            Vec::from_iter(self.members.iter().filter(|it| it.has_seat() || it.has_played));
        members.sort_by_key(|it| Reverse((it.has_seat(), it.id)));
        let (mut names, mut uses) = (HashMap::new(), HashMap::<String, usize>::new());
        for Member { id, name, .. } in members {
            let uses = uses.entry(name::key(name)).or_default();
            let listed = match *uses {
                0 => name.clone(),
                1 => format!("{name} (left)"),
                more => format!("{name} (left {more})"),
            };
            names.insert(*id, listed);
            *uses += 1;
        }
        names
    }
}

/// Most points first, and then fewest guesses. Where turns at thinking gave some more chances than
/// others, it goes by the mean. A round that someone missed counts in theirs, as it does in a race.
fn ranked(mut lines: Vec<Total>) -> Vec<Total> {
    let played = lines.iter().map(|it| it.standing.rounds + it.standing.thought).max().unwrap_or(0);
    let chances = |it: &Total| played - it.standing.thought;
    let is_uneven = BTreeSet::from_iter(lines.iter().map(chances).filter(|it| *it > 0)).len() > 1;
    for line in &mut lines {
        line.mean = is_uneven.then(|| line.standing.points as f64 / chances(line).max(1) as f64);
    }
    let score = |it: &Total| it.mean.unwrap_or(it.standing.points as f64);
    lines.sort_by_cached_key(|it| (it.standing.guesses, name::key(&it.member.name)));
    lines.sort_by(|a, b| score(b).total_cmp(&score(a)));
    for at in 1..lines.len() {
        let is_equal = score(&lines[at]) == score(&lines[at - 1]);
        lines[at].place = if is_equal { lines[at - 1].place } else { at + 1 };
    }
    lines
}
