//! The leaderboards.

use crate::app::player::Visit;
use crate::base::limits;
use crate::game::Game;
use crate::prose::render::leaderboards::{all_time, daily};
use crate::say::sentence::Done;

pub fn top(visit: &Visit, wanted: Leaderboards) -> Done {
    let (records, today) = (visit.app.records()?, visit.today());
    let most = match wanted {
        Leaderboards::All => limits::SHORT_LEADERBOARD,
        Leaderboards::Daily | Leaderboards::Of(_) => limits::LONG_LEADERBOARD,
    };
    let game = match wanted {
        Leaderboards::Of(game) => Some(visit.playable(game, None)?),
        Leaderboards::All | Leaderboards::Daily => {
            let board = records.daily_top(today, most, visit.player())?;
            visit.show(|page| daily(page, today, &board));
            None
        }
    };
    if wanted != Leaderboards::Daily {
        let mut games = records.ranked_games()?;
        games.retain(|rules| game.is_none_or(|game| game.includes(*rules)));
        let mut boards = Vec::new();
        for &rules in games.iter().take(limits::LEADERBOARDS) {
            boards.push((rules, records.top(rules, most, visit.player())?));
        }
        let (has_more, is_guest) = (games.len() > boards.len(), visit.player().is_none());
        visit.show(|page| all_time(page, &boards, has_more, is_guest));
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leaderboards {
    All,
    Daily,
    Of(Game),
}
