//! `/terminal`: a player says what they have, and a claimed name keeps it.

use crate::say::{Choices, Done, Page};
use crate::store::{PlayerId, Records, Result, rows};
use crate::visit::Visit;

/// With this word last, a claimed name does not keep the settings, as for a borrowed terminal.
const ONLY_HERE: &str = "here";

pub fn set_terminal(visit: &Visit, typed: &str) -> Done {
    let not_kept = typed.strip_suffix(ONLY_HERE);
    let choices: Choices = not_kept.unwrap_or(typed).parse()?;
    let before = visit.connection.terminal();
    visit.choices.set(choices.or(visit.choices.get()));
    visit.connection.set_terminal(before.with(choices));
    visit.show(|page| {
        // Nothing has shown that Enter was pressed.
        if !before.echo && before.with(choices).echo {
            page.line("");
        }
        show_settings(page);
        if typed.is_empty() {
            explain(page);
        }
    });
    if not_kept.is_none() {
        keep(visit, choices);
    }
    Ok(())
}

/// The client knows its second line, to undo settings that are not its own.
pub fn show_settings(page: &mut Page) {
    let settings = page.reader().terminal.unwrap_or_default().as_choices();
    say!(page, "Your terminal is set like this:");
    page.line(format_args!("    /terminal {settings}"));
}

fn explain(page: &mut Page) {
    say!(page, "Type any of these after /terminal:");
    let rows = [
        ("color, plain", t!(page, "with colors, or without")),
        ("width 40", t!(page, "how many letters fit in a line")),
        ("utf8, cp437", t!(page, "its character set, or latin1 or ascii")),
        ("echo, noecho", t!(page, "whether I show what you type")),
    ];
    page.table(rows.into_iter().map(|(words, about)| [words.to_owned(), about.to_owned()]));
}

/// Adds to what a claimed name keeps.
pub fn keep(visit: &Visit, choices: Choices) {
    if let (Some(player), Ok(records)) = (visit.player(), visit.records())
        && choices != Choices::default()
        && let Err(error) = records.add_choices(player, choices)
    {
        visit.say(sentence!("These settings are for this visit only.").and(error.explain()));
    }
}

/// After a login.
pub fn take_up_settings(visit: &Visit) {
    let (Some(player), Some(before)) = (visit.player(), visit.connection.reader().terminal) else {
        return;
    };
    let kept = visit.records().ok().and_then(|it| it.choices(player).ok()).unwrap_or_default();
    let terminal = before.with(visit.choices.get().or(kept));
    if terminal != before {
        visit.connection.set_terminal(terminal);
        visit.show(show_settings);
    }
}

impl Records {
    fn choices(&self, PlayerId(id): PlayerId) -> Result<Choices> {
        let sql = "SELECT terminal FROM players WHERE id = ?";
        let kept: Vec<(String,)> = self.read(&self.names, |db| rows(db, sql, [id]))?;
        Ok(kept.first().and_then(|(words,)| words.parse().ok()).unwrap_or_default())
    }

    fn add_choices(&self, player: PlayerId, choices: Choices) -> Result<()> {
        let old = self.choices(player)?;
        if choices.or(old) != old {
            let sql = "UPDATE players SET terminal = ? WHERE id = ?";
            self.change(sql, (choices.or(old).to_string(), player.0))?;
        }
        Ok(())
    }
}
