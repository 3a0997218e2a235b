// What there is to hand out for a puzzle or a challenge.

import { $, $input, copies, make, show, verbatim, write } from '../core/dom.js';
import { t } from '../core/language.js';
import { address, inviteTo, shortAddress } from '../core/qr.js';
import { on } from '../core/socket.js';
import { openAnswers, openForShown, remember, sayWhetherKept, shown } from './own-puzzles.js';

const SLIPS_ON_A_SHEET = 12;

export function openHandout(text = '') {
  const { code, key } = shown;
  write('handout-code', code);
  write('handout-text', text);
  $input('handout-link').value = inviteTo(code, [...document.querySelectorAll('#handout-qr')]);
  // What follows the # is never sent in a request, and so is in no log.
  $input('private-link').value = `${address()}#answers=${code}.${key}`;
  sayWhetherKept();
  show('private', key);
  openForShown('handout');
}

on('puzzleSet', ({ code, key, challenge, text }) => {
  Object.assign(shown, { code, key, isChallenge: challenge });
  remember(true);
  openHandout(text);
});

$('see-answers').onclick = () => openAnswers(shown.code, shown.key);
copies('copy-handout', 'handout-link');
copies('copy-private', 'private-link');

$('print-slips').onclick = () => {
  const slip = () => {
    const picture = /** @type {Element} */ (document.querySelector('#handout-qr')?.cloneNode(true));
    picture.removeAttribute('id');
    const how = make(
      'p',
      '',
      `${t('Scan this, or go to')}\n`,
      make('b', '', verbatim(shortAddress())),
      `\n${t('Choose Friends, and type')}\n`,
      make('b', 'code', verbatim(shown.code)),
    );
    return make('div', '', picture, how);
  };
  $('slips').replaceChildren(...Array.from({ length: SLIPS_ON_A_SHEET }, slip));
  print();
};
