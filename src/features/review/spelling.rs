//! A look back at the tries at one spelling.

use super::{DrawnReview, DrawnStep, ReviewMessage};
use crate::game::{Lineup, Rules, ToSpell, Turn};
use crate::guessing::{DrawnTurn, spelling, told};
use crate::say::{Page, Sentence};

pub fn show(page: &mut Page, to_spell: &ToSpell, rules: Rules, turns: &[Turn], title: &Sentence) {
    let (reader, language) = (page.reader(), page.language);
    let opening = t!(language, "The word was \"{secret}\".", secret = to_spell.word);
    let (title, text) = (title.text(language), ending(to_spell, turns).text(language));
    page.line(format!("{title}\n{opening}"));
    let mut steps = Vec::new();
    for (turn, number) in turns.iter().zip(1..) {
        let faults = spelling::faults(&turn.lineup);
        page.line(format!("  {number}.  {}  {}", turn.guess, reader.text(told(rules, turn))));
        let remarks = Vec::from_iter(faults.text(language).lines().map(str::to_owned));
        for remark in &remarks {
            page.line(format!("      {remark}"));
        }
        let (turn, named, text) = (DrawnTurn::of(language, rules, turn), Vec::new(), String::new());
        steps.push(DrawnStep { turn, left: None, estimate: false, named, text, remarks });
    }
    page.line(&text);
    let game = rules.game().into();
    let review = DrawnReview { game, at_first: None, steps, computer: None, title, opening, text };
    page.json(|_| ReviewMessage::Review(review));
}

/// The word, with brackets where the first try differed.
fn ending(ToSpell { word, test, .. }: &ToSpell, turns: &[Turn]) -> Sentence {
    let first = turns.first().map_or("", |it| it.guess.symbols());
    let marked = Lineup::of(word, first, test.capitals).marked();
    match marked.replace('_', "").replace("[]", "") {
        _ if !marked.contains('[') => sentence!("That's right, first time!"),
        marked if marked.contains('[') => sentence!("The part to remember: {marked}", marked),
        _ => sentence!("It has fewer letters than you thought."),
    }
}
