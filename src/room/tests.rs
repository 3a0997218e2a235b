//! Random evenings in a room. What people read is tested as transcripts, in `conversation`.

use super::*;
use crate::base::address::ConnectionId;
use crate::game::{Feedback, Guess, Level, Round};
use crate::testing;
use proptest::prelude::*;
use std::collections::HashSet;
use std::time::Duration;

const SECRET: &str = "cow";
const PEOPLE: usize = 5;

#[derive(Debug, Clone)]
enum Act {
    Join(Role),
    Depart(Departure),
    Rejoin,
    Switch(Role),
    Start,
    Choose,
    Guess(&'static str),
    GiveUp,
    /// In chat and as a new name, by whoever has found the secret.
    Blab,
    End,
    SetUp(Mode, Option<u64>),
    Wait(u64),
}

fn act() -> impl Strategy<Value = Act> {
    use prop::sample::select;
    let roles =
        vec![Role::Player, Role::Player, Role::Player, Role::Watcher, Role::Bot(Skill::Hard)];
    let modes = select(vec![Mode::Thinker, Mode::Race, Mode::Team]);
    prop_oneof![
        6 => select(roles).prop_map(Act::Join),
        2 => select(vec![Departure::Left, Departure::CutOff, Departure::Kicked]).prop_map(Act::Depart),
        2 => Just(Act::Rejoin),
        1 => select(vec![Role::Player, Role::Watcher]).prop_map(Act::Switch),
        6 => Just(Act::Start),
        6 => Just(Act::Choose),
        8 => select(vec!["cab", "owl", SECRET]).prop_map(Act::Guess),
        1 => Just(Act::GiveUp),
        4 => Just(Act::Blab),
        1 => Just(Act::End),
        2 => (modes, prop::option::of(1..100u64)).prop_map(|(mode, limit)| Act::SetUp(mode, limit)),
        3 => (0..200u64).prop_map(Act::Wait),
    ]
}

/// A name that gives the running round's secret away.
fn blab(room: &Room) -> String {
    format!("{SECRET}{}x", room.rounds)
}

struct Evening {
    room: Room,
    now: Instant,
    ids: [Option<MemberId>; PEOPLE],
    // Each with the number of its round.
    counted: HashSet<(usize, MemberId)>,
    guesses: HashSet<(usize, MemberId, String)>,
    thinker: Option<(usize, MemberId)>,
}

impl Evening {
    fn apply(&mut self, person: usize, act: &Act) {
        let (room, now) = (&mut self.room, self.now);
        let member = self.ids[person].and_then(|id| room.member(id)).filter(|it| it.has_seat());
        let is_bot = member.is_some_and(|it| matches!(it.role, Role::Bot(_)));
        match (act, member.map(|it| (it.id, it.presence == Presence::Here))) {
            (Act::Wait(seconds), _) => self.wait(*seconds),
            (Act::Join(role), None) => {
                self.ids[person] = room
                    .join(ConnectionId(person as u64).into(), &format!("P{person}"), *role, now)
                    .ok();
            }
            (Act::Depart(Departure::Kicked), Some((id, _))) => {
                room.depart(id, Departure::Kicked, now)
            }
            _ if is_bot => {}
            (Act::Rejoin, Some((id, _))) => room.rejoin(id, ConnectionId(person as u64), now),
            (_, Some((id, true))) => match *act {
                Act::Depart(how) => room.depart(id, how, now),
                Act::Switch(role) => room.set_role(id, role, now),
                Act::Start => {
                    _ = room.start(id, |it| Round::of(Secret::word(SECRET), it.level, None), now)
                }
                Act::Choose if room.choose(id, Secret::word(SECRET), now).is_ok() => {
                    self.thinker = Some((room.rounds, id))
                }
                Act::Guess(word) => self.guess(id, word),
                Act::GiveUp => _ = room.give_up(id, now),
                Act::Blab if room.has_found(id) => {
                    room.say(id, SECRET.to_owned()).unwrap();
                    room.rename(id, &format!("{}{person}", blab(room))).unwrap();
                }
                Act::End => _ = room.end(id, now),
                Act::SetUp(mode, limit) => {
                    let time_limit = limit.map(Duration::from_secs);
                    _ = room.set_up(id, Settings { mode, time_limit, ..room.settings })
                }
                _ => {}
            },
            _ => {}
        }
        self.check();
    }

    fn guess(&mut self, id: MemberId, word: &str) {
        if self.room.guess(id, Guess::Symbols(word.into()), false, self.now).is_ok() {
            self.guesses.insert((self.room.rounds, id, word.to_owned()));
        }
    }

    fn wait(&mut self, seconds: u64) {
        self.now += Duration::from_secs(seconds);
        self.room.tick(self.now);
        for (bot, _) in self.room.due_bots(self.now) {
            self.guess(bot, SECRET);
        }
    }

    /// Judges by the acts, and not by the room, who may know a guess or the secret.
    fn check(&mut self) {
        let room = &mut self.room;
        let is_running = room.play().is_some();
        let is_team = room.settings.mode == Mode::Team;
        let thinker = self.thinker.filter(|(round, _)| *round == room.rounds).map(|(_, id)| id);
        let has_made = |id: MemberId, guess: &Guess| {
            self.guesses.contains(&(room.rounds, id, guess.symbols().to_owned()))
        };
        let knows =
            |id: MemberId| thinker == Some(id) || has_made(id, Secret::word(SECRET).reveal());
        for id in self.ids.into_iter().flatten() {
            let view = room.view(Viewer::Member(id));
            assert!(view.secret().is_none() || knows(id));
            let names = view
                .members()
                .into_iter()
                .map(|it| it.name)
                .chain(view.standings().into_iter().map(|it| it.0));
            assert!(!is_running || knows(id) || !names.collect::<String>().contains(&blab(room)));
            for turn in
                view.board().into_iter().chain(view.masked_board()).flat_map(|board| board.turns())
            {
                assert!(has_made(id, &turn.guess) || is_team && turn.feedback != Feedback::Win);
            }
        }
        let outside = room.view(Viewer::Spectator);
        assert!(outside.secret().is_none() && outside.masked_board().is_none());

        for (id, _) in std::mem::take(&mut room.outcomes) {
            assert!(self.counted.insert((room.rounds, id)), "counted twice");
        }
        for Notice { to, event } in std::mem::take(&mut room.notices) {
            match &event {
                Event::Answered(crate::game::Answer { turn, .. }) => {
                    assert!(to.len() <= 1 && to.iter().all(|id| has_made(*id, &turn.guess)));
                }
                Event::Guessed(_, crate::game::Answer { turn, .. }) if is_team => {
                    assert!(turn.feedback != Feedback::Win || !is_running);
                }
                Event::Clued(..) => assert!(is_team),
                Event::Guessed(..) => assert!(to.iter().all(|id| thinker == Some(*id))),
                Event::Ended(_) => assert!(!is_running),
                Event::Said { .. } => assert!(to.iter().all(|id| knows(*id))),
                Event::Renamed { new, .. } => {
                    assert!(
                        !is_running || !new.contains(&blab(room)) || to.iter().all(|id| knows(*id))
                    );
                }
                Event::Joined(who, _)
                | Event::Returned(who)
                | Event::Left(who, _)
                | Event::NewHost(who)
                | Event::Choosing(who, _)
                | Event::Passed(who)
                | Event::Progressed { by: who, .. } => {
                    assert!(!is_running || !who.name.contains(&blab(room)));
                }
                // These carry nothing that a player typed. A new event must be judged here.
                Event::SetUp { .. } | Event::CalledOff | Event::Started { .. } => {}
                Event::Nudged(_) | Event::TimeRunningOut(_) | Event::Closed => {}
            }
        }
        assert!(room.host.is_none_or(|host| room.people().any(|it| it.id == host)));
        assert!(room.host.is_some() || !room.members.iter().any(Member::is_playing_person));
    }
}

proptest! {
    #![proptest_config(testing::seeded(1500))]

    #[test]
    fn nothing_hangs_and_no_secret_shows_early(acts in prop::collection::vec((0..PEOPLE, act()), 0..120)) {
        let now = Instant::now();
        let mut room = Room::new(Settings { mode: Mode::Thinker, game: Game::Words(None), level: Level::Normal, time_limit: None }, false, now);
        let mut ids = [None; PEOPLE];
        ids[0] = room.join(ConnectionId(0).into(), "P0", Role::Player, now).ok();
        let (counted, guesses) = Default::default();
        let mut evening = Evening { room, now, ids, counted, guesses, thinker: None };
        acts.iter().for_each(|(person, act)| evening.apply(*person, act));

        // Now everyone falls silent. A round may go on only if it keeps no player waiting.
        (0..60).for_each(|_| evening.apply(0, &Act::Wait(60)));
        let room = &evening.room;
        if !room.is_between_rounds() && !room.is_closed() {
            let players: Vec<&Member> = room.people().filter(|it| it.role == Role::Player).collect();
            prop_assert!(!players.is_empty());
            prop_assert!(players.iter().all(|it| matches!(room.task(it.id), Task::Guess(_))));
        }

        // And once they are all cut off, the room closes.
        (0..PEOPLE).for_each(|person| evening.apply(person, &Act::Depart(Departure::CutOff)));
        evening.apply(0, &Act::Wait(301));
        prop_assert!(evening.room.is_closed());
    }
}
