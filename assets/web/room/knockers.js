// Who is knocking, for the host to answer.

import { $, button, make, show } from '../core/dom.js';
import { t } from '../core/language.js';
import { askWho } from './people.js';
import { focusControls } from '../play/play.js';
import { act } from '../core/speech.js';
import { state, view } from '../core/state.js';
import { isSameName } from '../core/storage.js';

/** @import { Knocker, Request } from '../types.js' */

/** @param {Request} request */
const answer = (request) => () => act(request).then(focusControls);

/** @param {Knocker} knocker */
function row({ name, mayBe }) {
  const old = mayBe && !isSameName(name, mayBe) ? mayBe : null;
  const ways = [button(t('Admit {name}', { name }), answer({ type: 'admit', name }))];
  if (old)
    ways.unshift(
      button(t('This is {name}', { name: old }), answer({ type: 'admit', name, as: old })),
    );
  ways[0].className = 'go';
  if (state.room?.absent.length)
    ways.push(button(t('Who is it?'), () => askWho(name, state.room?.absent ?? [])));
  const decline = button(t('Decline'), answer({ type: 'decline', name }));
  decline.setAttribute('aria-label', t('Decline {name}', { name }));
  const label = old ? t('{name} (may be {old})', { name, old }) : name;
  return make('li', 'buttons', make('span', '', label), ...ways, decline);
}

view(
  () => [
    JSON.stringify(state.room?.knocks),
    !state.room?.absent.length,
    state.room?.newcomersKnock,
  ],
  () => {
    const knocks = state.room?.knocks ?? [];
    show('knocks', knocks.length);
    show('why-knocking', state.room?.newcomersKnock);
    $('knockers').replaceChildren(...knocks.map(row));
  },
);
show('knocks', false);
