//! The leaderboards.

use crate::app::player::Visit;
use crate::base::clock::Day;
use crate::base::limits;
use crate::game::Game;
use crate::prose::render::leaderboards::{all_time, daily};
use crate::prose::render::stats;
use crate::records::{AttemptRow, Stats};
use crate::say::sentence::Done;
use crate::web::listings::{DrawnTally, ScoresMessage};

pub fn top(visit: &Visit, wanted: Leaderboards) -> Done {
    let (records, today) = (visit.services.records()?, visit.today());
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

pub fn show_stats(visit: &Visit, daily: Option<&(Day, AttemptRow)>) -> Done {
    let stats = match visit.player() {
        Some(player) => visit.services.records()?.stats(player)?,
        None => of_guest(visit, daily),
    };
    let streak = stats.streak(visit.today(), &visit.services.zone).current;
    let (name, is_guest) = (visit.name(), visit.player().is_none());
    visit.show(|page| {
        match is_guest {
            true => say!(page, "Results for {name}, on this visit:", name),
            false => say!(page, "Results for {name}:", name),
        }
        stats::tallies(page, &stats);
        say!(page, "Daily streak: {n} day" | "Daily streak: {n} days", n = streak);
        if is_guest && visit.services.records().is_ok() {
            say!(page, "To keep your results, use /claim.");
        }
        let language = page.language;
        let games =
            stats::titled(language, &stats).into_iter().map(|it| DrawnTally::of(language, it));
        page.json(|_| ScoresMessage::Stats { games: games.collect(), streak });
    });
    Ok(())
}

fn of_guest(visit: &Visit, daily: Option<&(Day, AttemptRow)>) -> Stats {
    let mut stats = Stats::default();
    for (outcome, _) in visit.visitor.scorebook.guest_results() {
        stats.games.entry(outcome.rules).or_default().add(outcome.guesses, outcome.won, 1);
    }
    if let Some((day, row)) = daily {
        stats.add_daily(*day, row.guesses, (row.won, row.finished), row.updated_at);
    }
    stats
}
