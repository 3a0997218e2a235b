// The ways into practice: a family's own list, and the words that a pupil has missed.

import { ownSlip } from '../class/slip.js';
import { finish } from '../core/dialogs.js';
import { $, show } from '../core/dom.js';
import { offer } from '../core/known.js';
import { t } from '../core/language.js';
import { act } from '../core/speech.js';
import { isGuessing, state, view } from '../core/state.js';
import { keptPupils, keptSpellings } from '../core/storage.js';
import { openWords } from '../teacher/own-puzzles.js';

const isAtHome = () => !state.seat && !state.puzzle && !state.wantedCode;

// A claimed name has its own list, which may be newer.
offer(() => {
  const list = keptSpellings.get();
  if (!list || !isAtHome() || state.player?.claimed) return [];
  const start = () => act({ type: 'spellings', ...list });
  return [{ name: '', label: t('Practise spellings'), act: start, comesLast: true }];
});

// Away from homework it is for whoever was here last.
offer(() => {
  const isDone = ['over', 'beforePractice'].includes(state.puzzle?.stage ?? '');
  const latest = isAtHome() && !state.isSomeoneElse ? keptPupils.get()?.[0] : undefined;
  const pupil = isDone && !state.wantedCode ? ownSlip() : latest;
  if (!pupil) return [];
  const { name, slip } = pupil;
  const label = t('Practise my words') + (latest ? ` (${name})` : '');
  return [{ name, label, act: () => act({ type: 'practise', slip }), comesLast: true }];
});

view(
  () => [state.board, state.prompt, state.player, state.seat],
  () => {
    show('stop-practising', state.board?.kind === 'practice' && !isGuessing());
    show('practise-mine', !state.seat && ownSlip());
  },
);

$('stop-practising').onclick = () => act({ type: 'leave' });
$('practise-own').onclick = () => openWords('practice');
$('practise-mine').onclick = () =>
  finish('account', { type: 'practise', slip: ownSlip()?.slip ?? '' });
