// How others get into the room: its address, its code, and a QR code.

import { $, $input, all, cast, copies, make, withElements } from '../core/dom.js';
import { t } from '../core/language.js';
import { inviteTo, shortAddress } from '../core/qr.js';
import { me, state, view } from '../core/state.js';

view(
  () => [state.seat],
  () => {
    if (!state.seat) return;
    const invitation = t('Friends scan this, or go to {address} and choose Friends.');
    const address = Object.assign(make('b', 'address'), { translate: false });
    $('invitation').replaceChildren(...withElements(invitation, { address }));
    for (const place of all('.address')) place.textContent = shortAddress();
    for (const place of all('.room-code')) place.textContent = state.seat.code;
    $input('link').value = inviteTo(state.seat.code, all('main .qr'));
    $('open-projector').setAttribute('href', `?show=${state.seat.code}`);
  },
);

const isInviting = () => !!me()?.host && state.room?.round === 0 && state.room.stage === 'between';
view(
  () => [isInviting()],
  () => {
    cast($('invite'), HTMLDetailsElement).open = isInviting();
    $('game').toggleAttribute('data-inviting', isInviting());
  },
);

copies('copy-link', 'link');
