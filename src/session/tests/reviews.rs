use super::*;

const WORDS: &str = "bat\ncat\ncow\ndog\nhat\nmat\nowl\nrat";

#[test]
fn a_round_alone_is_reviewed_only_once_it_is_over() {
    let world = World::new(WORDS);
    let mut mia = world.arrive();
    mia.types("/list bat cat hat cow");
    mia.types("zzz");
    mia.expect("/review", "once the round is over");
    mia.types("zzz");
    mia.types("/giveup");
    let review = mia.expect("/review", "At first, 4 words could be the secret.");
    for part in
        ["4 words left: bat, cat, cow, hat", "since \"zzz\" got: 0 Cows", "The computer needs"]
    {
        assert!(review.contains(part), "{review}");
    }
    assert!(review.ends_with("Play again? "));
}

#[test]
fn a_class_sees_no_word_of_the_list_and_the_wall_no_name() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records(WORDS, folder.path());
    let [mut ann, mut mia, mut leo, mut wall] =
        ["Ann", "Mia", "Leo", "Wall"].map(|it| world.arrive_as(it));
    let code = between(&ann.types("/host race"), "type: /join ", "\n").to_owned();
    ann.types("/list bat hat mat");
    ann.types("/watch");
    for pupil in [&mut mia, &mut leo] {
        pupil.types(&format!("/join {code}"));
    }
    ann.types("/start");
    mia.types("rat");
    mia.types("ass");
    mia.types("/giveup");
    mia.expect("/review", "once the round is over");
    ann.expect("/review Mia", "once the round is over");
    leo.types("/giveup");
    ann.expect("/review Mia show", "No projector");
    wall.types(&format!("/watch {code}"));

    leo.expect("/review Mia", "Only the teacher");
    mia.expect("/review Mia show", "Only the teacher");
    leo.expect("/review", "no finished round");
    ann.expect("/review Mia", "3 words left: bat, hat, mat");
    ann.types("/review Mia show");
    let projected = wall.look();
    assert!(!projected.contains("Mia"), "{projected}");
    for seen in [mia.types("/review"), projected] {
        assert!(seen.contains("rat  0 Cows and 2 Bulls") && seen.contains("***"), "{seen}");
        assert!(
            !["bat", "hat", "mat", "left", "3 words"].iter().any(|it| seen.contains(it)),
            "{seen}"
        );
    }

    let join = between(&ann.types("/puzzle bat hat"), "type: ", "\n").to_owned();
    let mut kit = world.arrive();
    for line in [&join, "cat", "bat"] {
        kit.types(line);
    }
    let seen = kit.expect("/review", "won't count");
    assert!(!seen.contains("hat"), "{seen}");
}
