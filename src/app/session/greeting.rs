//! The welcome, which is given again in another language.

use super::Session;
use crate::app::player::{Visit, naming};
use crate::base::language::Language;
use crate::game::Game;
use crate::guessing::secrets;
use crate::prose::render::help;
use crate::room::Viewer;
use crate::say::json::Tone;
use crate::say::sentence::Value;

pub fn welcome(visit: &Visit, game: Game) {
    let services = &visit.services;
    let (name, motd) = (services.has_rooms.then(|| visit.name()), services.motd.lock().clone());
    visit.show(|page| match page.is_for_browser() {
        true => page.notice(Tone::Motd, motd.trim().to_sentence()),
        false => help::welcome(page, game, name.as_deref(), services.words_language(), &motd),
    });
}

impl Session {
    pub(super) fn change_language(&self, language: Language) {
        let Self { visit, solo, seating, .. } = self;
        visit.connection.set_language(language);
        say!(visit, "From now on I speak English with you.");
        self.rename_for_language();
        if let Some(seating) = seating {
            let outlook =
                seating.look(visit, |live, me| live.room.view(Viewer::Member(me)).outlook());
            visit.say(outlook.unwrap_or_default());
        } else if let Some(round) = solo.round() {
            if solo.taking().is_none() {
                welcome(visit, round.rules().game());
            }
            visit.notice(Tone::Began, secrets::introduce(round.rules(), &round.board().theme));
        }
    }

    /// Where others know the player by a name, it stays.
    pub(super) fn rename_for_language(&self) {
        if self.seating.is_none() && self.solo.taking().is_none() {
            naming::follow_language(&self.visit);
        }
    }
}
