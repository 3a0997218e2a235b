//! Who else is playing: the public rooms, and the count of everyone.

use crate::app::Lobby;
use crate::app::api::{Listing, PublicRoom, RoomUpdate};
use crate::app::player::Visit;
use crate::app::rooms::LiveRoom;
use crate::base::limits;
use crate::room::Viewer;
use crate::say::sentence::Done;
use std::cmp::Reverse;

pub fn public_rooms(visit: &Visit) -> Done {
    let listed = |LiveRoom { room, code, .. }: &LiveRoom| {
        let view = room.view(Viewer::Spectator);
        let (host, players) = (view.public_host()?.to_owned(), view.players());
        Some(PublicRoom { code: code.clone(), settings: room.settings(), players, host })
    };
    let all = visit.app.public_lobby()?.all();
    let mut rooms: Vec<PublicRoom> = all.iter().filter_map(|it| it.look(listed)).collect();
    rooms.sort_by_key(|room| Reverse(room.players));
    let more = rooms.len().saturating_sub(limits::ROOMS_LISTED);
    rooms.truncate(limits::ROOMS_LISTED);
    visit.show(Listing::Rooms { rooms, more });
    Ok(())
}

pub fn census(visit: &Visit) -> Done {
    let lacks_rival = |LiveRoom { room, .. }: &LiveRoom| {
        room.is_between_rounds() && room.view(Viewer::Spectator).players() == 1
    };
    let races = &visit.app.lobby()?.open_races;
    let waiting = races.lock().iter().filter(|it| it.look(lacks_rival)).count();
    let playing = visit.app.directory.count().saturating_sub(waiting);
    visit.show(Listing::Census { playing, waiting, has_open_races: visit.app.public_rooms });
    Ok(())
}

/// A teacher who has logged in need not remember her code.
pub fn waiting_classes(visit: &Visit) {
    let own_code = |LiveRoom { room, seats, code, .. }: &LiveRoom| {
        let seat = seats.get(&room.teacher()?).filter(|it| it.visitor.id != visit.visitor.id)?;
        (seat.claim()? == visit.player()?).then(|| code.clone())
    };
    let rooms = visit.app.lobby.iter().flat_map(Lobby::all);
    for code in rooms.filter_map(|it| it.look(own_code)).take(limits::ROOMS_LISTED) {
        visit.show(RoomUpdate::ClassWaits(code));
    }
}
