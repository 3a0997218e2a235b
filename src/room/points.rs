//! Points, matches, and the results of past rounds.

use super::play::Play;
use super::{
    Ending, Event, Match, MemberId, Power, Progress, Room, RoomRefusal, RoundEnd, Standing, Viewer,
};
use crate::base::limits;
use crate::game::Mode;
use std::sync::Arc;

const POINTS_FOR_FINDING: usize = 1;
const POINTS_FOR_WINNING: usize = 3;
/// In a match. Each further guess costs one of them, down to the points for finding.
const POINTS_FOR_ONE_GUESS: usize = 20;

impl Room {
    /// Clears the points for a match of so many rounds. `None` calls one off.
    pub fn set_match(&mut self, by: MemberId, rounds: Option<usize>) -> Result<(), RoomRefusal> {
        self.require(by, Power::SetMatch)?;
        self.running_match = rounds.map(|rounds| Match { round: 0, rounds });
        if rounds.is_some() {
            for member in &mut self.members {
                member.standing = Standing::default();
            }
        }
        self.tell_all(Event::Match(rounds));
        Ok(())
    }

    /// For a round that begins. A match that is over ends here, and its points stay until then.
    pub(super) fn advance_match(&mut self) {
        let unfinished = self.running_match.filter(|it| it.round < it.rounds);
        self.running_match = unfinished.map(|it| Match { round: it.round + 1, ..it });
    }

    pub(super) fn award_points(&mut self, play: &Play, why: Ending) -> Arc<RoundEnd> {
        let mut placings = play.placings(|id| self.who(id));
        let is_team = play.mode == Mode::Team;
        let teams_guesses: usize = placings.iter().map(|placing| placing.guesses).sum();
        for (place, placing) in placings.iter_mut().enumerate() {
            let has_found = matches!(placing.progress, Progress::Found(_));
            let has_won = has_found && (place == 0 || is_team);
            let guesses = if is_team { teams_guesses } else { placing.guesses };
            placing.points = match self.running_match {
                _ if !has_found => 0,
                Some(_) => {
                    (POINTS_FOR_ONE_GUESS + 1).saturating_sub(guesses).max(POINTS_FOR_FINDING)
                }
                None if has_won => POINTS_FOR_WINNING,
                None => POINTS_FOR_FINDING,
            };
            if let Some(member) = self.member_mut(placing.member.id) {
                let (points, guesses) = (placing.points, placing.guesses);
                member.standing += Standing { points, wins: has_won.into(), rounds: 1, guesses };
            }
        }
        let champions =
            self.running_match.filter(|it| it.round == it.rounds).map(|_| self.leaders());
        let (round, mode, secret) = (self.rounds, play.mode, play.blank.secret().clone());
        let end = Arc::new(RoundEnd { round, mode, why, secret, placings, champions });
        self.results.push_back(end.clone());
        let mut rows: usize = self.results.iter().map(|end| end.placings.len().max(1)).sum();
        while rows > limits::RESULTS_KEPT
            && let Some(oldest) = self.results.pop_front()
        {
            rows -= oldest.placings.len().max(1);
        }
        end
    }

    fn leaders(&self) -> Vec<(String, usize)> {
        let standings = self.view(Viewer::Spectator).standings();
        let most = standings.first().map_or(0, |(_, standing)| standing.points).max(1);
        let points = standings.into_iter().map(|(name, standing)| (name, standing.points));
        points.take_while(|(_, points)| *points == most).collect()
    }
}
