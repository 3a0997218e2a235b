use super::*;

#[test]
fn a_guess_is_found_in_what_a_child_types() {
    let world = World::new("bear");
    let mut mia = world.arrive();
    let lines = ["is it bear?", "Bear.", "BEAR!", "b e a r", "I think it's a \"bear\"", "b-e-a-r"];
    for (line, yes) in lines.into_iter().zip(["yess", "ya", "YESSS!", "okk", "yay", "y"]) {
        mia.expect(line, "You got it in 1 guess.");
        mia.expect(yes, "I'm thinking");
    }
    mia.expect("is it cat?", "3 letters");
    for line in ["what is it", "i am sad", "i like", "my turn"] {
        mia.expect(line, "didn't count");
    }
    mia.types("/warmer 100");
    assert!(!mia.types("is it 50?").contains("didn't count"));
}

#[test]
fn a_stuck_child_is_offered_help_at_no_cost() {
    let world = World::new("bear");
    let mut mia = world.arrive();
    for line in ["i dont know", "I don’t know!", "too hard", "what do i do", "idk"] {
        let offer = mia.types(line);
        assert!(["/clue", "/easy", "/rules"].iter().all(|it| offer.contains(it)), "{offer}");
    }
    mia.expect("bear", "in 1 guess.");
    World::new("cow").arrive().expect("idk", "0 Cows and 0 Bulls");
}
