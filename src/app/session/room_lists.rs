//! Who else is playing: the public rooms, and the count of everyone.

use crate::app::api::{Done, Listing, PublicRoom};
use crate::app::player::Visit;
use crate::base::limits;
use crate::room::Viewer;
use std::cmp::Reverse;
use std::sync::Weak;

pub fn public_rooms(visit: &Visit) -> Done {
    let mut rooms = Vec::new();
    for shared in visit.app.public_lobby()?.all() {
        let live = shared.lock();
        let view = live.room.view(Viewer::Spectator);
        rooms.extend(view.public_host().map(|host| PublicRoom {
            code: live.code.clone(),
            settings: live.room.settings(),
            players: view.players(),
            host: host.to_owned(),
        }));
    }
    rooms.sort_by_key(|room| Reverse(room.players));
    let more = rooms.len().saturating_sub(limits::ROOMS_LISTED);
    rooms.truncate(limits::ROOMS_LISTED);
    visit.show(Listing::Rooms { rooms, more });
    Ok(())
}

pub fn census(visit: &Visit) -> Done {
    let mut waiting = 0;
    for shared in visit.app.lobby()?.open_races.lock().iter().filter_map(Weak::upgrade) {
        let room = &shared.lock().room;
        waiting +=
            usize::from(room.is_between_rounds() && room.view(Viewer::Spectator).players() == 1);
    }
    let playing = visit.app.directory.count().saturating_sub(waiting);
    visit.show(Listing::Census { playing, waiting, has_open_races: visit.app.public_rooms });
    Ok(())
}
