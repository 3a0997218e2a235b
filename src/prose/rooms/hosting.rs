//! The host's commands.

use super::announce;
use crate::base::limits;
use crate::game::{Game, Mode};
use crate::prose::commands::Done;
use crate::prose::page::{quoted, say};
use crate::prose::session::Session;
use crate::room::{Level, MemberId, Role, Room};
use std::time::Duration;

impl Session {
    pub(in crate::prose) fn start(&mut self, _: &str) -> Done {
        let (solver, mut secrets, now) =
            (self.services.solver(), self.secrets.fork(), self.now.instant);
        self.at_table(|table, me| {
            Ok(table.room.start(me, |game| game.draw(&solver.dictionary, &mut secrets), now)?)
        })
    }

    pub(in crate::prose) fn end(&mut self, _: &str) -> Done {
        let now = self.now.instant;
        self.at_table(|table, me| Ok(table.room.end(me, now)?))
    }

    pub(in crate::prose) fn room_game(&mut self) -> Option<Game> {
        self.at_table(|table, _| Ok(table.room.game())).ok()
    }

    pub(in crate::prose) fn change_game(&mut self, game: Game) -> Done {
        self.at_table(|table, me| {
            Ok(table.room.set_up(me, table.room.mode(), game, table.room.time_limit())?)
        })
    }

    pub(super) fn change_mode(&mut self, mode: Option<Mode>, public: Option<bool>) -> Done {
        self.at_table(|table, me| {
            table.room.require_host(me)?;
            if let Some(mode) = mode {
                table.room.set_up(me, mode, table.room.game(), table.room.time_limit())?;
            }
            table.public = public.unwrap_or(table.public);
            let (kind, code) =
                (if table.public { "public" } else { "private" }, table.code.clone());
            say!(
                table.page(me),
                "Your room is {kind}. Your friends connect and type: /join {code}"
            );
            Ok(())
        })
    }

    pub(in crate::prose) fn time(&mut self, typed: &str) -> Done {
        self.at_table(|table, me| {
            table.room.require_host(me)?;
            let limit = parse_time(typed).ok_or(
                "Try /time 90 seconds, /time 5 minutes or /time off. An hour is the most.",
            )?;
            table.room.set_up(me, table.room.mode(), table.room.game(), limit)?;
            if limit.is_none() {
                table.page(me).line("Rounds have no time limit.");
            }
            Ok(())
        })
    }

    pub(in crate::prose) fn lock(&mut self, typed: &str) -> Done {
        let wanted = ["off", "on"].iter().position(|word| typed.eq_ignore_ascii_case(word));
        self.at_table(|table, me| {
            let locked = table.room.set_lock(me, wanted.map(|on| on == 1))?;
            table.page(me).line(if locked {
                "The room is locked: nobody new can come in. /lock opens it again."
            } else {
                "The room is open again."
            });
            Ok(())
        })
    }

    pub(in crate::prose) fn kick(&mut self, name: &str) -> Done {
        let now = self.now.instant;
        self.at_table(|table, me| {
            table.room.require_host(me)?;
            let other = someone_else(&table.room, me, name)?;
            table.room.kick(me, other, now)?;
            table
                .page(other)
                .line("The host has removed you from the room. You're on your own again.");
            Ok(())
        })
    }

    pub(in crate::prose) fn bot(&mut self, typed: &str) -> Done {
        let (level, stem) = match typed.to_lowercase().as_str() {
            "" | "easy" => (Level::Easy, "EasyBot"),
            "hard" => (Level::Hard, "HardBot"),
            _ => return Err("Try /bot easy or /bot hard.".to_owned()),
        };
        let now = self.now.instant;
        self.at_table(|table, me| {
            table.room.require_host(me)?;
            let mut names =
                (1..).map(
                    |number| if number == 1 { stem.to_owned() } else { format!("{stem}{number}") },
                );
            let name = names.find(|name| table.room.seated(name).is_none()).unwrap_or_default();
            table.room.join(None, &name, Role::Bot(level), now)?;
            Ok(())
        })
    }
}

pub fn someone_else(room: &Room, me: MemberId, name: &str) -> Result<MemberId, String> {
    match room.seated(crate::base::text::unquote(name)) {
        _ if name.is_empty() => Err("Type a name after it. /who shows the names.".to_owned()),
        None => Err(format!("Nobody here is called {}. /who shows the names.", quoted(name))),
        Some(other) if other.id == me => Err(format!("You are {}!", announce::name(room, me))),
        Some(other) => Ok(other.id),
    }
}

/// `Some(None)` is no limit. A bare number is seconds.
fn parse_time(typed: &str) -> Option<Option<Duration>> {
    let typed = typed.to_lowercase();
    let unit = typed.trim_start_matches(|c: char| c.is_ascii_digit());
    let number: Option<u32> = typed[..typed.len() - unit.len()].parse().ok();
    let seconds: u64 = match (number, unit.trim()) {
        (None, "off" | "none") | (Some(0), "") => return Some(None),
        (Some(number), "" | "s" | "sec" | "secs" | "second" | "seconds") => number.into(),
        (Some(number), "m" | "min" | "mins" | "minute" | "minutes") => u64::from(number) * 60,
        _ => return None,
    };
    limits::ROUND_SECONDS.contains(&seconds).then(|| Some(Duration::from_secs(seconds)))
}
