// How others get into the room: its address, its code, and a QR code.

import { $, $input, all, cast, copies } from './dom.js';
import { on, post } from './socket.js';
import { me, state, view } from './state.js';

/** The light border that a scanner needs, in squares. */
const MARGIN = 3;

view(
  () => [state.seat],
  () => {
    if (!state.seat) return;
    const address = new URL(state.server?.address ?? '.', location.href);
    const link = `${address}?join=${state.seat.code}`;
    // A browser tries http by itself, and there is less to copy from the board without it.
    for (const place of all('.address'))
      place.textContent = `${address}`.replace(/^http:\/\/|\/$/g, '');
    for (const place of all('.room-code')) place.textContent = state.seat.code;
    for (const warning of all('.unreachable'))
      warning.hidden = !/^(localhost|127\.[\d.]+|\[::1\])$/.test(address.hostname);
    $input('link').value = link;
    $('open-projector').setAttribute('href', `?show=${state.seat.code}`);
    post({ type: 'qr', text: link });
  },
);

const isInviting = () => !!me()?.host && state.room?.round === 0;
view(
  () => [isInviting()],
  () => (cast($('invite'), HTMLDetailsElement).open = isInviting()),
);

on('qr', ({ rows }) => {
  const squares = rows.flatMap((row, y) =>
    [...row].map((square, x) => (square === '1' ? `M${x} ${y}h1v1h-1z` : '')),
  );
  const size = rows.length + 2 * MARGIN;
  for (const svg of all('.qr')) {
    svg.setAttribute('viewBox', `${-MARGIN} ${-MARGIN} ${size} ${size}`);
    svg.firstElementChild?.setAttribute('d', squares.join(''));
  }
});

copies('copy-link', 'link');
