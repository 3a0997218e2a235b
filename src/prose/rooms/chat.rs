//! Talking in a room, and not listening.

use super::{announce, hosting};
use crate::base::{limits, text};
use crate::prose::commands::Done;
use crate::prose::moderation;
use crate::prose::page::{COLUMNS, say, wrap};
use crate::prose::session::Session;
use unicode_width::UnicodeWidthStr;

impl Session {
    pub(in crate::prose) fn say(&mut self, typed: &str) -> Done {
        self.at_table(|_, _| Ok(()))?;
        if !self.services.chat {
            return Err("Chat is turned off on this server.".to_owned());
        } else if !self.chat.allows(limits::CHAT, self.now.instant) {
            return Err("That wasn't sent. Please slow down a little.".to_owned());
        }
        let message = moderation::check_chat(typed, &self.services.solver().dictionary)?;
        self.at_table(|table, me| {
            // Only for those who know it, or the refusal itself would tell a guesser.
            let known = table
                .room
                .view(crate::room::Viewer::Member(me))
                .secret()
                .map(|secret| secret.reveal().to_string());
            if text::fold(&message)
                .split(|c: char| !c.is_alphanumeric())
                .any(|word| Some(word) == known.as_deref())
            {
                return Err("Shh! That would give the secret away, so it wasn't sent.".to_owned());
            }
            // Left to the terminal, a long message would wrap onto a line with no name before it.
            let speaker = format!("{} says: ", announce::name(&table.room, me));
            let lines = wrap(&message, COLUMNS - speaker.width());
            table.chat(
                me,
                &lines.iter().flat_map(|line| [&speaker, &**line, "\n"]).collect::<String>(),
            );
            Ok(())
        })
    }

    pub(in crate::prose) fn ignore(&mut self, name: &str) -> Done {
        self.at_table(|table, me| {
            let other = hosting::someone_else(&table.room, me, name)?;
            let name = announce::name(&table.room, other).to_owned();
            let room = &table.room;
            let ignoring = table.seats.get_mut(&me).is_some_and(|seat| {
                seat.ignored.retain(|id| room.member(*id).is_some());
                !seat.ignored.remove(&other) && seat.ignored.insert(other)
            });
            match ignoring {
                true => say!(
                    table.page(me),
                    "You won't see what {name} says. /ignore {name} again undoes that."
                ),
                false => say!(table.page(me), "You'll see what {name} says again."),
            }
            Ok(())
        })
    }

    pub(in crate::prose) fn quiet(&mut self, _: &str) -> Done {
        self.at_table(|table, me| {
            let quiet = table.seats.get_mut(&me).is_some_and(|seat| {
                seat.quiet = !seat.quiet;
                seat.quiet
            });
            table.page(me).line(if quiet {
                "Chat and news about others are hidden. /quiet brings them back."
            } else {
                "Chat and news are back."
            });
            Ok(())
        })
    }
}
