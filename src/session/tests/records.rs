use super::*;
use std::time::Duration;

const DAY: u64 = 24 * 60 * 60;

fn claim(player: &mut Player, name: &str) -> String {
    let shown = player.expect(&format!("/claim {name}"), "not encrypted");
    format!("/login {}", between(&shown, "/login ", "\n"))
}

fn types_all(player: &mut Player, lines: &str) {
    lines.split(", ").for_each(|line| drop(player.types(line)));
}

#[test]
fn a_claim_keeps_the_visit_and_a_key_comes_back_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let mut ann = world.arrive();
    types_all(&mut ann, "owl, cow, y, /giveup, y, owl, /new");
    ann.expect("/stats", "3 letter words: 2 played, 1 won, mean 3.00, best 2\n    2 | # 1\n");
    let login = claim(&mut ann, "Ann");
    ann.types("owl");
    ann.drop_line();

    let mut guest = world.arrive();
    guest.expect("/name ANN", "claimed");
    guest.expect("/claim ann", "claimed");
    (0..20).for_each(|_| drop(guest.expect("/login Ann bbbbb-bbbbb-bbbbb-bbbbb", "don't match")));
    assert!(*guest.paper.paused.lock() > Duration::from_secs(60));

    let mut owner = world.arrive();
    owner.expect(&login.to_uppercase(), "Welcome back, Ann!");
    assert!(owner.paper.paused.lock().is_zero());
    owner.expect("/stats", "3 played, 1 won, mean 4.00");

    let newer = format!("/login {}", between(&owner.types("/newkey"), "/login ", "\n"));
    guest.expect(&login, "don't match");
    guest.expect(&newer, "Welcome back");
    owner.expect("/erase Ann", "so here you are the guest");
    guest.expect("/erase", "/erase Ann");
    guest.expect("/erase ann", "erased");
    guest.expect("/stats", "0 played");
    owner.expect(&newer, "don't match");
}

#[test]
fn claims_are_limited_but_a_class_fits() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let claimed =
        (0..60).filter(|n| world.arrive().types(&format!("/claim Pupil{n}")).contains("/login"));
    assert_eq!(claimed.count(), 40);
}

#[test]
fn only_unaided_rounds_at_the_servers_secret_rank() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let [mut ann, mut bob, mut cy] = ["Ann", "Bob", "Cy"].map(|name| {
        let mut player = world.arrive();
        claim(&mut player, name);
        player
    });
    types_all(&mut ann, "owl, cab, cow");
    types_all(&mut bob, "owl, cow");
    types_all(&mut cy, "/hint, cow");
    let code = between(&ann.types("/host"), "/join ", "\n").to_owned();
    cy.types(&format!("/join {code}"));
    types_all(&mut ann, "/start, cow");
    cy.expect("cow", "Cy wins!");
    world.records().unwrap().settle();
    cy.expect("/stats", "2 played, 2 won");
    let top =
        bob.expect("/top", "  1.  Bob  mean 2.00  won 1 of 1\n  2.  Ann  mean 3.00  won 1 of 1\n");
    assert!(!top.contains("Cy"));

    types_all(&mut ann, "/host race, /start, owl, /end");
    world.records().unwrap().settle();
    bob.expect("/top words 3", "Ann  mean 4.00  won 1 of 2");
}

#[test]
fn the_daily_word_is_one_attempt_that_outlives_a_restart_and_a_new_dictionary() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let mut ann = world.arrive();
    let login = claim(&mut ann, "Ann");
    ann.expect("/daily", "2026-01-01");
    ann.types("owl");
    assert!(!ann.expect("/quit", "Goodbye").contains("cow"));
    world.records().unwrap().settle();

    let world = World::keeping_records("pig", folder.path());
    let mut ann = world.arrive();
    ann.types(&login);
    ann.expect("/daily", "1.  owl  2 Cows and 0 Bulls\nYour guess? ");
    let summary =
        ann.expect("cow", "  Cows and Bulls 2026-01-01: found in 2 guesses\n  cc.\n  BBB\n");
    assert!(!summary.contains("cow") && !summary.contains("owl"));
    ann.expect("/daily", "already played");
    ann.expect("/top", "1.  Ann  2 guesses");

    let mut peeker = world.arrive();
    let login = claim(&mut world.arrive(), "Bob");
    peeker.types("/daily");
    peeker.expect("/giveup", "The word was \"cow\".");
    peeker.types(&login);
    peeker.expect("/daily", "already played");

    world.clock.lock().unix_seconds += DAY;
    ann.expect("/stats", "Daily streak: 1 day");
    types_all(&mut ann, "/daily, pig");
    ann.expect("/stats", "Daily streak: 2 days");
    world.clock.lock().unix_seconds += 2 * DAY;
    ann.expect("/stats", "Daily streak: 0 days");
}

#[test]
fn without_records_guests_still_have_stats_and_a_shared_daily_word() {
    let world = World::new("cow pig hen ant bee cat dog elk fox owl rat yak");
    let words = [(); 6].map(|()| {
        let mut player = world.arrive();
        player.expect("/claim Ann", "No records");
        types_all(&mut player, "/daily, zzz");
        player.expect("/stats", "Daily word: 1 played, 0 won");
        between(&player.types("/giveup"), "was \"", "\"").to_owned()
    });
    assert!(words.iter().all(|word| *word == words[0]));
}

#[test]
fn a_race_counts_for_a_claimed_name_however_it_is_cut_short() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let cut_off = |name: &str| {
        let mut player = world.arrive();
        let login = claim(&mut player, name);
        let rejoin = format!("/rejoin {}", between(&player.types("/host race"), "/rejoin ", "\n"));
        types_all(&mut player, "/start, owl");
        player.drop_line();
        (login, rejoin)
    };
    let ((ann, rejoin), (bob, _)) = (cut_off("Ann"), cut_off("Bob"));
    types_all(&mut world.arrive(), &format!("{rejoin}, cow, /quit"));
    let now = *world.clock.lock();
    world.app.lobby.change_all(now, |live| live.room.give_up_on_absent(now.instant));
    world.records().unwrap().settle();
    for (login, stats) in [(ann, "1 played, 1 won"), (bob, "1 played, 0 won")] {
        let mut player = world.arrive();
        player.types(&login);
        player.expect("/stats", stats);
    }
}

#[test]
fn a_rooms_result_is_held_back_until_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let (mut ann, mut guest) = (world.arrive(), world.arrive());
    claim(&mut ann, "Ann");
    guest.types(&format!("/join {}", between(&ann.types("/host team"), "/join ", "\n")));
    ann.types("/start");
    let other = rusqlite::Connection::open(folder.path().join("records.db")).unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    guest.expect("cow", "The team wins");
    assert_eq!(ann.paper.glance(), "");
    other.execute_batch("ROLLBACK").unwrap();
    ann.sees("The team wins");
}

#[test]
fn a_rounds_owner_is_fixed_by_its_first_guess() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let stats = |login: &str| {
        let mut player = world.arrive();
        player.types(login);
        player.types("/stats")
    };
    for (number, way_in) in ["/new", "/host race, /start"].into_iter().enumerate() {
        let [ann, bob, cy] =
            ["Ann", "Bob", "Cy"].map(|name| claim(&mut world.arrive(), &format!("{name}{number}")));

        // A loss does not move to another name, and does not vanish with a second connection.
        types_all(&mut world.arrive(), &format!("{ann}, {way_in}, owl, {bob}, /giveup"));
        let mut first = world.arrive();
        types_all(&mut first, &format!("{ann}, {way_in}, owl"));
        let mut second = world.arrive();
        second.types(&ann);
        second.drop_line();
        first.types("/giveup");
        assert!(stats(&ann).contains("2 played, 0 won"));

        // A guest's win does not become a name's, unless the guest claims that name.
        let mut guest = world.arrive();
        types_all(&mut guest, &format!("{way_in}, owl"));
        guest.expect(&bob, "You began this round before you logged in");
        guest.expect("cow", "That's right!");
        assert!(stats(&bob).contains("0 played"));
        types_all(&mut world.arrive(), &format!("{way_in}, {cy}, cow"));
        assert!(stats(&cy).contains("1 played, 1 won"));
        let mut guest = world.arrive();
        types_all(&mut guest, &format!("{way_in}, owl"));
        let dee = claim(&mut guest, &format!("Dee{number}"));
        guest.types("cow");
        assert!(stats(&dee).contains("1 played, 1 won"));
    }
}

#[test]
fn a_finisher_gets_no_second_go_and_no_voice_through_a_claimed_name() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let (code, [mut ann, mut bob, mut cy]) = super::rooms::room(&world, "race");
    let login = claim(&mut bob, "Bob");
    ann.types("/start");
    types_all(&mut bob, "cow, /quit");
    drop(bob);
    let mut back = world.arrive();
    back.types(&login);
    assert!(back.types(&format!("/join {code}")).ends_with("Room> "));
    back.types("/say cow");
    cy.types("cow");
    cy.expect("/claim ItIsCow", "until this round is over");
    assert!(!ann.types("").contains("cow"));
}

fn todays_word(world: &World) -> String {
    let mut player = world.arrive();
    player.types("/daily");
    between(&player.types("/giveup"), "was \"", "\"").to_owned()
}

#[test]
fn the_daily_word_repeats_only_when_a_short_list_is_used_up_also_across_restarts() {
    let folder = tempfile::tempdir().unwrap();
    let words = "ant\nbee\ncat\ndog\nelk\nfox\nhen";
    let running = World::of_kind("no-records", Language::ENGLISH, words, folder.path());
    for kind in ["", "no-records", "offline"] {
        let days: Vec<String> = (0..14)
            .map(|day| {
                let restarted = || World::of_kind(kind, Language::ENGLISH, words, folder.path());
                let world = if kind == "no-records" { &running } else { &restarted() };
                world.clock.lock().unix_seconds = (20_006 + day) * DAY;
                let word = todays_word(world);
                if kind == "offline" {
                    let again = restarted();
                    *again.clock.lock() = *world.clock.lock();
                    assert_eq!(todays_word(&again), word);
                }
                word
            })
            .collect();
        for week in days.chunks(7) {
            assert_eq!(std::collections::BTreeSet::from_iter(week).len(), 7, "{kind} {week:?}");
        }
    }
}

#[test]
fn the_day_changes_in_its_zone_and_another_zone_breaks_no_streak() {
    const HOUR: u64 = 60 * 60;
    let folder = tempfile::tempdir().unwrap();
    let login = claim(&mut World::keeping_records("cow", folder.path()).arrive(), "Ann");
    let at = |zone: &str, hours: u64| {
        let world = World::with("cow", |services| {
            services.records = Some(crate::store::Records::open(folder.path(), u64::MAX).unwrap());
            services.zone = jiff::tz::TimeZone::get(zone).unwrap();
        });
        world.clock.lock().unix_seconds += hours * HOUR;
        let mut ann = world.arrive();
        ann.types(&login);
        ann
    };
    // The morning of 1 January, and the evening of the 2nd, which is the 3rd in UTC.
    for (hours, date, left) in [(5, "2026-01-01", "15 hours"), (42, "2026-01-02", "2 hours")] {
        let mut ann = at("America/Los_Angeles", hours);
        ann.expect("/daily", date);
        ann.expect("cow", left);
    }
    for zone in ["America/Los_Angeles", "UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago"] {
        at(zone, 42 + 23).expect("/stats", "Daily streak: 2 days");
        at(zone, 42 + 72).expect("/stats", "Daily streak: 0 days");
    }
}

#[test]
fn a_daily_word_that_is_taken_off_the_list_is_replaced_until_it_is_played() {
    let folder = tempfile::tempdir().unwrap();
    World::keeping_records("cow", folder.path()).arrive().expect("/daily", "3 letter");

    let world = World::keeping_records("goat", folder.path());
    let mut early = world.arrive();
    early.expect("/daily", "4 letter");
    world.app.services.replace_dictionary(Dictionary::of("horse"));
    world.arrive().expect("/daily", "5 letter");
    early.expect("house", "0 Cows and 4 Bulls");

    world.app.services.replace_dictionary(Dictionary::of("donkey"));
    world.arrive().expect("/daily", "5 letter");
}

#[test]
fn a_login_takes_up_the_names_unfinished_round_which_then_counts_once() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let (mut asleep, mut newer) = (world.arrive(), world.arrive());
    let login = claim(&mut asleep, "Ann");
    asleep.types("owl");
    newer.expect(&login, "1.  owl  2 Cows and 0 Bulls\nYour guess? ");
    let told = asleep.expect("cow", "has come back on another connection");
    assert!(!told.contains("cow") && !told.contains(" right"), "{told}");
    newer.types("cab");
    asleep.expect(&login, "2.  cab");
    newer.drop_line();
    asleep.expect("cow", "3 guesses");
    asleep.expect("/stats", "1 played, 1 won");

    types_all(&mut asleep, "/list zebra, horse");
    let mut newer = world.arrive();
    newer.types(&login);
    newer.expect("/hint", "zebra");
}
