// Who is knocking, for the host to answer.

import { $, button, make, show } from '../core/dom.js';
import { t } from '../core/language.js';
import { askWho, vouch } from './people.js';
import { focusControls } from '../play/play.js';
import { act } from '../core/speech.js';
import { state, view } from '../core/state.js';
import { isSameName } from '../core/storage.js';

/** @import { Knocker, Request } from '../types.js' */

/** @param {Request} request */
const answer = (request) => () => act(request).then(focusControls);

/** @param {Knocker} knocker */
function row({ name, mayBe }) {
  const { absent = [], hasRoster } = state.room ?? {};
  const isNamesake = !!mayBe && isSameName(name, mayBe);
  const old = isNamesake && !hasRoster ? null : mayBe;
  const pupils = state.members.filter(
    (it) => hasRoster && it.role === 'player' && !it.host && !it.away,
  );
  const earlier = [...absent, ...pupils.map((it) => it.name)].sort((a, b) => a.localeCompare(b));
  const admit = (/** @type {string} */ label) => button(label, answer({ type: 'admit', name }));
  const ways = [
    old && button(t('This is {name}', { name: old }), () => vouch(name, old)),
    !hasRoster && admit(t('Admit {name}', { name })),
    earlier.length && button(t('Who is it?'), () => askWho(name, earlier)),
    hasRoster && !isNamesake && admit(t('Let {name} watch', { name })),
  ].flatMap((it) => it || []);
  ways[0].className = 'go';
  const decline = button(t('Decline'), answer({ type: 'decline', name }));
  decline.setAttribute('aria-label', t('Decline {name}', { name }));
  const label = old && !isNamesake ? t('{name} (may be {old})', { name, old }) : name;
  return make('li', 'buttons', make('span', '', label), ...ways, decline);
}

view(
  () => [JSON.stringify(state.room?.knocks), state.room?.absent.join(), state.room?.newcomersKnock],
  () => {
    const knocks = state.room?.knocks ?? [];
    show('knocks', knocks.length);
    show('why-knocking', state.room?.newcomersKnock);
    $('knockers').replaceChildren(...knocks.map(row));
  },
);
show('knocks', false);
