//! Points, matches, and the results of past rounds. Points belong to a member, and never to a name.

use super::member::Member;
use super::play::Play;
use super::{Ending, Event, Match, MemberId, Power, Progress, Role, Room, RoundEnd, Standing};
use crate::base::limits;
use crate::game::Mode;
use crate::say::sentence::Done;
use std::sync::Arc;

const POINTS_FOR_FINDING: usize = 1;
const POINTS_FOR_WINNING: usize = 3;
/// In a match. Each further guess costs one of them, down to the points for finding.
const POINTS_FOR_ONE_GUESS: usize = 20;

#[derive(Debug, Clone, Copy)]
pub enum MatchWish {
    /// The length of the match that is under way, or else of a new one.
    Rounds(usize),
    Anew(usize),
    Off,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Series {
    NoMatch,
    /// From when it is set, until another round begins after its last.
    Match(Match),
    /// Its totals stand, and rounds count apart.
    AfterMatch,
}

impl Room {
    pub(super) fn current_match(&self) -> Option<Match> {
        if let Series::Match(it) = self.series { Some(it) } else { None }
    }

    pub fn set_match(&mut self, by: MemberId, wish: MatchWish) -> Done {
        self.require(by, Power::SetMatch)?;
        let under_way = self.current_match().filter(|it| it.round > 0 && !it.is_complete());
        match (wish, under_way) {
            (MatchWish::Rounds(rounds), Some(it)) if rounds <= it.round => {
                return Err(refusal!(
                    "This match has had that many rounds already.",
                    tip = "To start again, add the word new."
                ));
            }
            (MatchWish::Rounds(rounds), Some(it)) => {
                self.series = Series::Match(Match { rounds, ..it });
                self.tell_all(sentence!(
                    "The match now has {n} rounds, with {played} played. The points stand." | _,
                    n = rounds,
                    played = it.round
                ));
            }
            (MatchWish::Rounds(rounds) | MatchWish::Anew(rounds), _) => {
                for member in &mut self.members {
                    (member.standing, member.apart) = Default::default();
                }
                self.series = Series::Match(Match { round: 0, rounds, after: self.rounds });
                let begins = sentence!(
                    "A match of {n} round begins, and everyone has 0 points."
                        | "A match of {n} rounds begins, and everyone has 0 points.",
                    n = rounds
                );
                let scoring = sentence!("The fewer guesses you need, the more points you get.");
                self.tell_all(Event::MatchBegan(begins.then(scoring)));
            }
            (MatchWish::Off, _) => {
                if self.series.after_next_start() == Series::AfterMatch {
                    for member in &mut self.members {
                        member.standing = std::mem::take(&mut member.apart);
                    }
                }
                self.series = Series::NoMatch;
                self.tell_all(sentence!("No match is being played now."));
            }
        }
        Ok(())
    }

    /// A match does not use up a round that was broken off before any person had guessed.
    pub(super) fn take_back_round(&mut self, play: &Play, why: Ending) -> bool {
        let has_guessed = |it: &Member| {
            play.entry(it.id).is_some_and(|entry| match it.role {
                Role::Bot(_) => matches!(entry.progress, Progress::Found(_)),
                _ => entry.guesses > 0,
            })
        };
        let is_unplayed = why != Ending::Finished && !self.members.iter().any(has_guessed);
        let Some(it) = self.current_match().filter(|_| is_unplayed) else { return false };
        self.series = Series::Match(Match { round: it.round - 1, ..it });
        self.rounds -= 1;
        true
    }

    pub(super) fn award_points(&mut self, play: &Play, why: Ending) -> Arc<RoundEnd> {
        let mut placings = play.placings(|id| self.who(id));
        let (is_team, of_match) = (play.mode == Mode::Team, self.current_match());
        let is_apart = self.series == Series::AfterMatch;
        let teams_guesses: usize = placings.iter().map(|placing| placing.guesses).sum();
        for (place, placing) in placings.iter_mut().enumerate() {
            let has_found = matches!(placing.progress, Progress::Found(_));
            let has_won = has_found && (place == 0 || is_team);
            let guesses = if is_team { teams_guesses } else { placing.guesses };
            placing.points = match of_match {
                _ if !has_found => 0,
                Some(_) => {
                    (POINTS_FOR_ONE_GUESS + 1).saturating_sub(guesses).max(POINTS_FOR_FINDING)
                }
                None if has_won => POINTS_FOR_WINNING,
                None => POINTS_FOR_FINDING,
            };
            if let Some(member) = self.member_mut(placing.member.id) {
                let standing = if is_apart { &mut member.apart } else { &mut member.standing };
                let (points, guesses) = (placing.points, placing.guesses);
                *standing +=
                    Standing { points, wins: has_won.into(), rounds: 1, guesses, thought: 0 };
                (placing.total, member.has_played) = (standing.points, true);
            }
        }
        if let Some(thinker) = of_match.and(play.thinker).and_then(|id| self.member_mut(id)) {
            thinker.standing.thought += 1;
        }
        let totals = of_match.filter(|it| it.is_complete()).map(|_| self.standings().main);
        let (round, mode, secret) = (self.rounds, play.mode, play.blank.secret().clone());
        let end = Arc::new(RoundEnd { round, of_match, mode, why, secret, placings, totals });
        self.results.push_back(end.clone());
        self.forget_old_rounds();
        end
    }

    /// A match's last round has its totals, and so outlasts the others.
    fn forget_old_rounds(&mut self) {
        let mut rows: usize = self.results.iter().map(|end| end.placings.len().max(1)).sum();
        while rows > limits::RESULTS_KEPT {
            let mut older_half = self.results.range(..self.results.len() / 2);
            let at = older_half.position(|end| end.totals.is_none()).unwrap_or(0);
            rows -= self.results.remove(at).map_or(rows, |end| end.placings.len().max(1));
        }
    }
}

impl Series {
    pub(super) fn after_next_start(self) -> Self {
        match self {
            Self::Match(it) if it.is_complete() => Self::AfterMatch,
            Self::Match(it) => Self::Match(Match { round: it.round + 1, ..it }),
            Self::NoMatch | Self::AfterMatch => self,
        }
    }
}
