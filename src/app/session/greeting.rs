//! The welcome, which is given again in another language.

use super::Session;
use crate::app::api::{PlayUpdate, RoomUpdate, Update};
use crate::app::player::{Visit, naming};
use crate::base::language::Language;
use crate::game::Game;
use crate::room::Viewer;

pub fn welcome(visit: &Visit, game: Game) {
    let app = &visit.app;
    let (name, motd) = (app.lobby.is_some().then(|| visit.name()), app.motd.lock().clone());
    visit.show(Update::Welcome { game, name, words: app.words_language(), motd });
}

impl Session {
    pub(super) fn change_language(&self, language: Language) {
        let Self { visit, solo, seating, .. } = self;
        visit.connection.set_language(language);
        visit.show(Update::Language(language));
        self.rename_for_language();
        if let Some(seating) = seating {
            let outlook =
                seating.look(visit, |live, me| live.room.view(Viewer::Member(me)).outlook());
            outlook.into_iter().for_each(|it| visit.show(RoomUpdate::Outlook(it)));
        } else if let Some(round) = solo.round() {
            if solo.taking().is_none() {
                welcome(visit, round.rules().game());
            }
            visit.show(PlayUpdate::Began(round.rules(), round.board().theme.clone()));
        }
    }

    /// Where others know the player by a name, it stays.
    pub(super) fn rename_for_language(&self) {
        if self.seating.is_none() && self.solo.taking().is_none() {
            naming::follow_language(&self.visit);
        }
    }
}
