// Links for others, and their QR codes, which the server makes.

import { $, all } from './dom.js';
import { on, post } from './socket.js';
import { state } from './state.js';

/** The light border that a scanner needs, in squares. */
const MARGIN = 3;

/** Where others find the page. */
export const address = () => new URL(state.server?.address ?? '.', location.href);

/** A browser tries http by itself, and there is less to copy without it. */
export const shortAddress = () => `${address()}`.replace(/^http:\/\/|\/$/g, '');

/**
 * Answers the link.
 * @param {string} code
 * @param {Element[]} pictures
 */
export const inviteTo = (code, pictures) => drawLink(`${address()}?join=${code}`, pictures);

/**
 * @param {string} link
 * @param {Element[]} pictures
 */
export function drawLink(link, pictures) {
  for (const warning of all('.unreachable'))
    warning.hidden = !/^(localhost|127\.[\d.]+|\[::1\])$/.test(address().hostname);
  for (const svg of pictures) svg.setAttribute('data-link', link);
  post({ type: 'qr', text: link });
  return link;
}

on('qr', ({ text, rows }) => {
  const squares = rows.flatMap((row, y) =>
    [...row].map((square, x) => (square === '1' ? `M${x} ${y}h1v1h-1z` : '')),
  );
  const size = rows.length + 2 * MARGIN;
  for (const svg of all('.qr').filter((it) => it.dataset.link === text)) {
    svg.setAttribute('viewBox', `${-MARGIN} ${-MARGIN} ${size} ${size}`);
    svg.firstElementChild?.setAttribute('d', squares.join(''));
  }
});

addEventListener('afterprint', () => $('slips').replaceChildren());
