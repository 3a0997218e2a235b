//! The boards of a round that is running, and who may see everyone's.

use super::event::Headway;
use super::members::Who;
use super::{Aid, MemberId, Phase, Placing, Power, Progress, Role, Room};
use crate::base::limits;
use crate::game::{Board, Feedback, Misspelling, Misspellings, Mode, Outcome, Round, Rules, Turn};
use crate::say::{Done, Refusal};
use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

pub struct Entry {
    pub progress: Progress,
    /// This member's own guesses, also in a team.
    pub guesses: usize,
    /// In a team it stays empty, and the shared one is used.
    pub round: Round,
    /// The latest turns as others may be shown them, with rude guesses masked.
    pub shown: VecDeque<Turn>,
}

impl Entry {
    fn took_part(&self) -> bool {
        self.progress != Progress::Left || self.guesses > 0
    }
}

pub struct Play {
    pub mode: Mode,
    /// With no guesses. Each guesser starts from a copy.
    pub blank: Round,
    /// A list's owner or a host who has watched the guesses, and so has seen too much to play.
    pub overseer: Option<MemberId>,
    pub thinker: Option<MemberId>,
    pub started: Instant,
    pub warned_of_time: bool,
    /// The last summary, and when it was given.
    pub summary: (Headway, Instant),
    /// When the last guess was made, and by whom.
    pub last_move: Option<(Instant, MemberId)>,
    pub entries: BTreeMap<MemberId, Entry>,
    /// Newcomers whose device has had its go already, each with the member who had it.
    pub second_seats: BTreeMap<MemberId, MemberId>,
    pub shared: Option<Round>,
    /// The shared board as the team is shown it, with rude guesses masked.
    pub masked: Option<Board>,
}

impl Play {
    pub fn new(mode: Mode, blank: Round, thinker: Option<MemberId>, started: Instant) -> Self {
        let shared = (mode == Mode::Team).then(|| blank.clone());
        Self {
            masked: shared.as_ref().map(|round| round.board().clone()),
            mode,
            blank,
            overseer: None,
            thinker,
            started,
            warned_of_time: false,
            summary: (Headway::default(), started),
            last_move: None,
            entries: BTreeMap::new(),
            second_seats: BTreeMap::new(),
            shared,
        }
    }

    /// Gives a board to someone who has had no part in this round yet.
    pub fn admit(&mut self, id: MemberId) {
        if self.sees_every_guess(id) || self.second_seats.contains_key(&id) {
            return;
        }
        let fresh = || Entry {
            progress: Progress::Guessing,
            guesses: 0,
            round: self.blank.clone(),
            shown: VecDeque::new(),
        };
        let entry = self.entries.entry(id).or_insert_with(fresh);
        // With no guess of their own behind them, they gain nothing by coming back.
        if entry.progress == Progress::Left && entry.guesses == 0 {
            entry.progress = Progress::Guessing;
        }
    }

    /// The member who has had this one's go, if it has begun.
    pub fn first_seat(&self, id: MemberId) -> Option<MemberId> {
        let has_begun = |it: &Entry| {
            it.guesses > 0 || !matches!(it.progress, Progress::Guessing | Progress::Left)
        };
        let own = self.entry(id).is_some_and(has_begun).then_some(id);
        self.second_seats.get(&id).copied().or(own)
    }

    /// On this seat, or on their device's first.
    pub fn has_found(&self, id: MemberId) -> bool {
        matches!(self.first_seat(id).and_then(|it| self.progress(it)), Some(Progress::Found(_)))
    }

    pub fn sees_every_guess(&self, id: MemberId) -> bool {
        [self.thinker, self.overseer].contains(&Some(id))
    }

    pub fn bytes(&self) -> usize {
        let turn = 2 * size_of::<Turn>() + self.blank.board().turn_bytes();
        let own = self.entries.values().map(|it| it.round.board().bytes() + it.shown.len() * turn);
        own.sum::<usize>() + 2 * self.masked.as_ref().map_or(0, Board::bytes)
    }

    pub fn forget(&mut self, id: MemberId) {
        self.entries.remove(&id);
        self.second_seats.remove(&id);
    }

    pub fn entry(&self, id: MemberId) -> Option<&Entry> {
        self.entries.get(&id)
    }

    pub fn progress(&self, id: MemberId) -> Option<Progress> {
        self.entry(id).map(|entry| entry.progress)
    }

    pub fn is_spelling(&self) -> bool {
        self.blank.board().is_spelling
    }

    /// Whether the others are told of each guesser's moves. In spelling that would only hurry or shame.
    pub fn is_followed(&self) -> bool {
        !self.is_large() && !self.is_spelling()
    }

    /// They go on the wall, so a try that is rude or nothing like the word is left out.
    pub fn misspellings(&self) -> Option<Vec<Misspelling>> {
        let (to_spell, mut all) = (self.blank.to_spell()?, Misspellings::default());
        let is_fit =
            |it: &&Turn| it.feedback != Feedback::Win && !it.is_masked() && it.lineup.is_near();
        for Entry { shown, .. } in self.entries.values() {
            all.add(
                shown.iter().filter(is_fit).map(|it| it.guess.symbols()),
                to_spell.test.capitals,
            );
        }
        Some(all.commonest(&to_spell.word, to_spell.test.capitals, limits::MISSPELLINGS_LISTED))
    }

    pub fn is_large(&self) -> bool {
        self.entries.len() > limits::RIVALS_FOLLOWED
    }

    pub fn headway(&self) -> Headway {
        let mut headway = Headway::default();
        for entry in self.entries.values().filter(|entry| entry.took_part()) {
            headway.guessers += 1;
            headway.found += usize::from(matches!(entry.progress, Progress::Found(_)));
            headway.still_guessing += usize::from(entry.progress == Progress::Guessing);
            headway.guesses += entry.guesses;
        }
        headway
    }

    pub fn guessers(&self) -> Vec<MemberId> {
        self.entries
            .iter()
            .filter(|(_, entry)| entry.progress == Progress::Guessing)
            .map(|(id, _)| *id)
            .collect()
    }

    pub fn round(&self, id: MemberId) -> Option<&Round> {
        self.shared.as_ref().or_else(|| Some(&self.entry(id)?.round))
    }

    pub fn board(&self, id: MemberId) -> Option<&Board> {
        self.round(id).map(Round::board)
    }

    /// The round and own count of guesses of someone who is still guessing.
    pub fn turn_of(&mut self, id: MemberId) -> Option<(&mut Round, &mut usize)> {
        let entry =
            self.entries.get_mut(&id).filter(|entry| entry.progress == Progress::Guessing)?;
        Some((self.shared.as_mut().unwrap_or(&mut entry.round), &mut entry.guesses))
    }

    pub fn keep_for_onlookers(&mut self, id: MemberId, turn: Turn) {
        let Some(Entry { shown, .. }) = self.entries.get_mut(&id) else { return };
        if shown.len() == limits::TURNS_OVERSEEN {
            shown.pop_front();
        }
        shown.push_back(turn);
    }

    /// Ends someone's guessing. Answers their result, if there is one to keep.
    pub fn close(&mut self, id: MemberId, progress: Progress) -> Option<Outcome> {
        let entry =
            self.entries.get_mut(&id).filter(|entry| entry.progress == Progress::Guessing)?;
        entry.progress = progress;
        let won = matches!(progress, Progress::Found(_));
        let took_part = won || entry.guesses > 0;
        self.round(id)?.outcome(Some(self.mode), won).filter(|_| took_part)
    }

    pub(super) fn aid_of(&self, Entry { round, .. }: &Entry) -> Aid {
        Aid { is_easy: round.board().level != self.blank.board().level, clues: round.hints }
    }

    /// Fewest guesses first, and then the quickest.
    pub fn placings(&self, who: impl Fn(MemberId) -> Who) -> Vec<Placing> {
        let entries = self.entries.iter().filter(|(_, entry)| entry.took_part());
        let mut placings: Vec<Placing> = entries
            .map(|(id, entry)| Placing {
                member: who(*id),
                progress: entry.progress,
                guesses: entry.guesses,
                points: 0,
                total: 0,
                aid: self.aid_of(entry),
            })
            .collect();
        placings.sort_by_key(|placing| match placing.progress {
            Progress::Found(_) if self.is_spelling() => (placing.guesses, Duration::ZERO),
            Progress::Found(time) if self.mode != Mode::Team => (placing.guesses, time),
            _ => (usize::MAX, Duration::ZERO),
        });
        placings
    }
}

pub struct Boards {
    pub rules: Rules,
    /// Each guesser who has a seat, with their latest turns.
    pub lines: Vec<(Who, Vec<Turn>)>,
}

impl Room {
    pub(super) fn may_oversee(&self, id: MemberId) -> bool {
        let Some(play) = self.play() else { return false };
        play.sees_every_guess(id)
            || play.mode != Mode::Team
                && play.overseer.is_none()
                && self.may(id, Power::Oversee)
                && self.member(id).is_some_and(|it| it.role == Role::Watcher)
    }

    /// The round that has just ended, as `of` played it. Only a lesson's teacher may see another's.
    pub fn last_round(&self, by: MemberId, of: MemberId) -> Result<Option<&Round>, Refusal> {
        if by != of {
            self.require_teacher(by)?;
        }
        match &self.last_play {
            _ if self.play().is_some() => Err(too_early_to_review()),
            Some(play) if play.entry(of).is_some() => Ok(play.round(of)),
            _ => Ok(None),
        }
    }

    pub fn require_teacher(&self, id: MemberId) -> Done {
        if self.teacher() == Some(id) {
            Ok(())
        } else {
            Err(refusal!("Only the teacher of a lesson can do that."))
        }
    }

    /// From now on `by` is told each guess of this round, and cannot play in it.
    pub fn oversee(&mut self, by: MemberId) -> Result<Boards, Refusal> {
        let is_allowed = self.may_oversee(by);
        match &mut self.phase {
            Phase::Playing(_) if !is_allowed => {
                return Err(refusal!(
                    "Only the thinker sees the others' boards, or a host who watches and doesn't play."
                ));
            }
            Phase::Playing(play) if !play.sees_every_guess(by) => play.overseer = Some(by),
            _ => {}
        }
        let play = self.play().ok_or_else(no_round)?;
        let seated = self.members.iter().filter(|it| it.has_seat() && it.id != by);
        let lines = seated.filter_map(|member| {
            Some((self.who(member.id), play.entry(member.id)?.shown.clone().into()))
        });
        Ok(Boards { rules: play.blank.rules(), lines: lines.collect() })
    }
}

pub fn too_early_to_review() -> Refusal {
    refusal!("Let's look back once the round is over.")
}

pub fn no_round() -> Refusal {
    refusal!("No round is being played right now.")
}
