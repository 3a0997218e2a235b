// A request that would end a round, or lose points or a key, is sent only once the player has agreed.
// Each rule answers its question, or nothing if nothing would be lost.

import { t } from './language.js';
import { unconfirmedGuesses } from './requests.js';
import { currentRound, isOnClassPage, isSpelling, me, state } from './state.js';

/** @import { Request } from '../types.js' */

const people = () => state.members.filter(({ role }) => role !== 'bot');

const hasBegun = () => state.board?.guesses || unconfirmedGuesses().length;
/** At a room's door one press can take several requests, and a knock repeats them. */
let givenUpAtDoor = '';

/** A teacher's own round is put aside while she is on her class's page. */
export function leavingOwnRound() {
  const { board, prompt, wantedCode } = state;
  if (!board || !hasBegun() || prompt?.expects === 'again' || isOnClassPage()) return '';
  if (wantedCode && givenUpAtDoor === currentRound()) return '';
  if (board.kind === 'solo' && !isSpelling())
    return t("That ends the round that you've begun, and it counts as lost. Go on?");
  // The daily word and a puzzle wait for the player, and a room's round is not theirs.
  const isLost = ['solo', 'practice', 'reverse'].includes(board.kind);
  return isLost && t("That ends the round that you've begun. Go on?");
}

function givingUp() {
  const { board, prompt, puzzle } = state;
  if (prompt?.expects === 'secret') return '';
  if (board?.kind === 'daily') return t("Give up today's word? You get no second go at it.");
  if (puzzle?.stage === 'guessing') return t('Give up this word? It counts as missed.');
  const isFree = !hasBegun() && (board?.kind === 'solo' || puzzle?.stage === 'practice');
  return !isFree && t('Give up this round?');
}

function endingRound() {
  const hasWork = people().some((it) => it.guesses || it.thinker) || state.board?.guesses;
  const isOn = people().some((it) => it.state === 'guessing');
  return hasWork && isOn && t('End this round for everyone who is still guessing?');
}

function leavingRoom() {
  const [room, own] = [state.room, me()];
  if (!room || !own) return '';
  const others = people().filter((it) => it !== own);
  if (own.host && room.unsaved)
    return t(
      "You haven't downloaded the latest results, and leaving closes the lesson for everyone. Leave anyway?",
    );
  if (own.host && room.class && (others.length || room.round || room.list))
    return t(
      'Leaving closes the lesson for everyone. To keep it, just close this tab. Leave anyway?',
    );
  if (own.host && others.some(({ role }) => role === 'player'))
    return t('If you leave, someone else becomes the host. Leave the room?');
  if (own.state === 'guessing') return t('Leave the room in the middle of this round?');
  return (own.points || (others.length && !room.openRace)) && t('Leave the room?');
}

/** @param {{rounds?: number | null, anew?: boolean | null}} wish */
function changingMatch({ rounds, anew }) {
  const { match } = state.room ?? {};
  const restart = t('Start the match again, with everyone at 0 points?');
  if (match?.round && match.round < match.rounds)
    return anew ? restart : !rounds && t('Stop this match, with no champion?');
  const hasPoints = !match && rounds && state.members.some((it) => it.points);
  return hasPoints && t('A match begins with everyone at 0 points. Go on?');
}

/** @param {Request} request */
function question(request) {
  const { board, player, room } = state;
  switch (request.type) {
    case 'play':
    case 'reverse':
    case 'daily':
    case 'list':
    case 'spellings':
    case 'practise':
    case 'host':
    case 'race':
    case 'join':
    case 'rejoin':
      return leavingOwnRound();
    case 'level': {
      // The easy level adds its help to a round, but for one with the highest numbers.
      const isTooHigh = board?.game.kind === 'warmer' && board.game.top === 9999;
      return (request.level !== 'easy' || isTooHigh) && leavingOwnRound();
    }
    case 'giveUp':
      return givingUp();
    case 'end':
      return endingRound();
    case 'leave':
      return leavingRoom();
    case 'match':
      return changingMatch(request);
    case 'watch':
      if (!room) return leavingOwnRound();
      return (
        me()?.host &&
        !room.class &&
        t('If you only watch, this room becomes a lesson for good, and you are its teacher. Go on?')
      );
    case 'handover':
      return t('Give this room to {name}? Only they can give it back.', { name: request.name });
    case 'newKey':
      return t('Get a new key for {name}? The old one stops working.', { name: player?.name });
  }
}

/**
 * It asks once for them all.
 * @param {Request[]} requests
 */
export function agrees(...requests) {
  const asked = requests.map(question).find(Boolean);
  if (asked && !confirm(`${asked}`)) return false;
  if (asked && state.wantedCode) givenUpAtDoor = currentRound();
  return true;
}
