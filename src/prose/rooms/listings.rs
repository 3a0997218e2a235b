//! `/who`, `/scores` and `/rooms`.

use super::announce;
use crate::base::limits;
use crate::prose::commands::Done;
use crate::prose::page::{count, say};
use crate::prose::session::Session;
use crate::prose::wording;
use crate::room::{MemberView, Role, Standing, Viewer};
use std::cmp::Reverse;

impl Session {
    pub(in crate::prose) fn who(&mut self, _: &str) -> Done {
        self.at_table(|table, me| {
            let view = table.room.view(Viewer::Member(me));
            let rows: Vec<[String; 2]> =
                view.members().iter().map(|it| [it.name.clone(), about(it)]).collect();
            let heading = format!(
                "In room {}{}:",
                table.code,
                if view.is_locked() { " (locked)" } else { "" }
            );
            table.page(me).line(heading);
            table.page(me).table(&rows);
            Ok(())
        })
    }

    pub(in crate::prose) fn scores(&mut self, form: &str) -> Done {
        self.at_table(|table, me| {
            let standings = table.room.view(Viewer::Member(me)).standings();
            let mut rows = vec![["Name", "Points", "Wins", "Rounds", "Guesses"].map(str::to_owned)];
            rows.extend(standings.iter().map(
                |(name, Standing { points, wins, rounds, guesses })| {
                    [name as &dyn ToString, points, wins, rounds, guesses].map(ToString::to_string)
                },
            ));
            let page = table.page(me);
            if form.eq_ignore_ascii_case("csv") {
                // Names are letters and digits, so no cell needs quotes or can start a formula.
                rows.iter().for_each(|row| page.line(row.join(",")));
            } else {
                page.table(&rows);
                page.line(
                    "A win is 3 points, and any other find is 1. For a spreadsheet: /scores csv",
                );
            }
            Ok(())
        })
    }

    pub(in crate::prose) fn rooms(&mut self, _: &str) -> Done {
        let mut rooms: Vec<(usize, [String; 5])> = Vec::new();
        for table in self.lobby()?.all() {
            let table = table.lock();
            let room = &table.room;
            if let Some(host) =
                room.host().filter(|_| table.public && !room.view(Viewer::Spectator).is_locked())
            {
                let players = room.people().filter(|member| member.role == Role::Player).count();
                rooms.push((
                    players,
                    [
                        format!("/join {}", table.code),
                        wording::title(room.game()).to_owned(),
                        room.mode().name().to_owned(),
                        count(players, "player").to_string(),
                        announce::name(room, host).to_owned(),
                    ],
                ));
            }
        }
        rooms.sort_by_key(|(players, _)| Reverse(*players));
        let more = rooms.len().saturating_sub(limits::ROOMS_LISTED);
        match rooms.is_empty() {
            true => self
                .page
                .line("There are no public rooms right now. You can open one: /host public"),
            false => self.page.table(
                &rooms
                    .into_iter()
                    .take(limits::ROOMS_LISTED)
                    .map(|(_, row)| row)
                    .collect::<Vec<_>>(),
            ),
        }
        if more > 0 {
            say!(self.page, "And {more} more, with fewer players.");
        }
        Ok(())
    }
}

fn about(member: &MemberView) -> String {
    let notes = [
        (member.is_viewer, "you"),
        (member.is_host, "host"),
        (member.is_thinker, "thinker"),
        (member.role == Role::Watcher, "watching"),
        (matches!(member.role, Role::Bot(_)), "computer"),
        (member.is_cut_off, "cut off"),
    ];
    let progress = member.progress.map(|(progress, guesses)| announce::standing(progress, guesses));
    let notes = notes.iter().filter(|(holds, _)| *holds).map(|(_, note)| *note);
    notes.chain(progress.as_deref()).collect::<Vec<_>>().join(", ")
}
