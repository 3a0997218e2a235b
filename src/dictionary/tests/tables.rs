//! The guess at a table's heading and columns, and what its owner can say in place of it.

use super::*;
use formats::Plan;

fn with(wishes: Wishes, text: &str) -> String {
    shown(&Document::from(text).read_as_pasted(&wishes))
}

fn in_language(code: &str, text: &str) -> String {
    with(Wishes { language: code.parse().unwrap(), ..Wishes::default() }, text)
}

#[test]
fn a_first_row_is_a_heading_only_if_it_is_unlike_the_rest() {
    for (text, expected) in [
        ("pear, word, plum\nhen, pig, owl", "pear|word|plum|hen|pig|owl"),
        ("term, pear, plum\nhen, pig, owl", "term|pear|plum|hen|pig|owl"),
        (
            "hen,pig,owl,ant\npear,word,count,plum\nred,tan,blue,pink",
            "hen|pig|owl|ant|pear|word|count|plum|red|tan|blue|pink",
        ),
        (
            "Rome,A city in Italy\nforum,A place to meet",
            "Rome=A city in Italy|forum=A place to meet",
        ),
        ("verb,a doing word\nnoun,a naming word", "verb=a doing word|noun=a naming word"),
        ("term,part of a year\nbreak,time to play", "term=part of a year|break=time to play"),
        ("word,opposite\nbig,small\nhot,cold", "big=small|hot=cold"),
        (
            ",je,nous\njouer,joue,jouons\nfinir,finis,finissons",
            "jouer|joue|jouons|finir|finis|finissons",
        ),
        (
            "#,Key word,Type,Meaning\n1,orbit,noun,a path\n2,spin,verb,to turn",
            "orbit=a path|spin=to turn",
        ),
    ] {
        assert_eq!(pasted(text), expected, "{text}");
    }
}

#[test]
fn an_example_is_the_note_only_if_nothing_else_is() {
    assert_eq!(pasted("Word,Example,Meaning\nhen,The hen ran.,a bird"), "hen=a bird");
    assert_eq!(pasted("Word,Example sentence,Spanish\nhen,The hen ran.,gallina"), "hen=gallina");
    assert_eq!(pasted("Word,Example\nhen,The hen ran."), "hen=The hen ran.");
    let pairs =
        "Englisch,Französisch,Beispiel\nhen,la poule,La poule court.\npig,le cochon,Il dort ici.";
    assert_eq!(in_language("fr", pairs), "la poule=hen|le cochon=pig");
}

#[test]
fn vocabulary_is_read_in_its_order() {
    for (code, text, expected) in [
        ("de", "auf/stehen\nzurück/kommen\nauf/zu\nlesen", "aufstehen|zurückkommen|auf|zu|lesen"),
        (
            "de",
            "die Tür, -en\ngehen\nder Apfel, ¨-\ndas Kind, -er\nschön",
            "die Tür|gehen|der Apfel|das Kind|schön",
        ),
        ("de", "der Hund, -e\ndie Katze, -n\ndas Haus, -¨er", "der Hund|die Katze|das Haus"),
        (
            "de",
            "der Hund - Der Hund bellt.\ndie Katze: Sie schläft.",
            "der Hund=Der Hund bellt.|die Katze=Sie schläft.",
        ),
        (
            "de",
            "| Wort | Bedeutung |\n|-|-|\n| an Land anlegen (te) | to dock |",
            "an Land anlegen=to dock",
        ),
        (
            "fr",
            "un ami(e)\nle chat/la chatte\nla pomme de terre",
            "un ami|amie|le chat|la chatte|la pomme de terre",
        ),
        (
            "fr",
            r#"{"Ferme": {"vache": "cow", "âne": "donkey"}, "Mer": {"crabe": "crab"}}"#,
            "vache=cow|âne=donkey|crabe=crab",
        ),
        (
            "en",
            r#"{"hen": {"sound": "cluck", "legs": "two"}, "cow": {"sound": "moo", "legs": "four"}}"#,
            "hen|cow",
        ),
        ("en", "hen pig\nowl ant", "hen|pig|owl|ant"),
        ("de", "die Mutter, der Vater, die Tante", "die Mutter|der Vater|die Tante"),
        (
            "fr",
            "acteur/trice - actor\nheureux, -euse - happy\nCO2 - gaz",
            "acteur=actor|heureux=happy|CO2=gaz",
        ),
        ("es", "alto/a\nel niño/a\nsí/no", "alto|el niño|sí|no"),
        ("fr", "French,English,,French,English\nchat,cat,,bleu,blue", "chat=cat|bleu=blue"),
        ("en", "hen, don't\npig, T-shirt", "hen|don't|pig|T-shirt"),
        (
            "en",
            "hen\tpoule\tIt lays.\npig\tcochon\tIt digs.",
            "hen=It lays.|poule=It lays.|pig=It digs.|cochon=It digs.",
        ),
        ("en", "hen\nice cream\nowl", "hen|ice cream|owl"),
    ] {
        assert_eq!(in_language(code, text), expected, "{text}");
    }
}

#[test]
fn its_owner_has_the_last_word() {
    let text = "hen,poule,It lays.\npig,cochon,It grunts.";
    let plan = |heading, words: &[usize], notes: &[usize]| {
        let plans =
            vec![Plan { used: true, heading, words: words.to_vec(), notes: notes.to_vec() }];
        with(Wishes { plans, ..Wishes::default() }, text)
    };
    assert_eq!(plan(false, &[1], &[2]), "poule=It lays.|cochon=It grunts.");
    assert_eq!(plan(true, &[0, 1], &[]), "pig=cochon|cochon=pig");
    assert_eq!(plan(false, &[0, 999], &[999]), "hen|pig");
    let pairs = Wishes { has_note_lines: true, ..Wishes::default() };
    assert_eq!(
        with(pairs, "1. la poule\nhen, fowl\n\n2. cochon\npig\nâne"),
        "la poule=hen, fowl|cochon=pig|âne"
    );
}

#[test]
fn what_is_not_kept_is_named() {
    let text =
        "Farm, week 3\nWord,Type,Meaning\nhen,noun,a bird\n42,number,an answer\nHen,noun,again";
    let skipped = Source::default().parse(&text.into(), None).unwrap().1.skipped;
    let named = Vec::from_iter(skipped.0.into_values().map(|(_, named)| named.join("+")));
    assert_eq!(named, ["Farm+week 3+Word, Type, Meaning", "Type", "42", "hen"]);
    let document = Document::from("Pets: hen, pig\nWild: owl, ant\n2026");
    assert_eq!(document.read_as_pasted(&Wishes::default()).headings, ["Pets", "Wild", "2026"]);
}
