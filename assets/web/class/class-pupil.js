// One child's weeks, words and tries, and what their teacher can change.

import { finish, isOpen, openDialog } from '../core/dialogs.js';
import { $, $form, $input, cast, field } from '../core/dom.js';
import { make, onSubmit, show, tableOfRows, verbatim, write } from '../core/dom.js';
import { decimal, t } from '../core/language.js';
import { on } from '../core/socket.js';
import { act } from '../core/speech.js';
import { longDate, mean, plot, share } from './class-grid.js';
import { changeSlips } from './class-roster.js';

/** @import { ActivityDone, PupilChange, Request } from '../types.js' */

const week = cast($('pupil-week'), HTMLSelectElement);
let name = '';

/** @param {ActivityDone} activity */
function wordsOf({ title, date, words }) {
  const heads = [t('Word'), t('Result'), t('Tries')];
  const rows = words.map(({ word, text, tries, finished, found, spelledOut, rightFirstTime }) =>
    make(
      'tr',
      '',
      make(
        'th',
        finished ? ((rightFirstTime ?? (found && !spelledOut)) ? 'found' : 'missed') : '',
        verbatim(word),
      ),
      make('td', '', text),
      make('td', '', verbatim(tries.join(', '))),
    ),
  );
  return tableOfRows([verbatim(title), ' ', make('small', '', longDate(date))], heads, rows);
}

/**
 * @param {string} label
 * @param {string[]} all
 */
const listed = (label, all) =>
  all.length ? make('p', '', make('b', '', label), ' ', verbatim(all.join(', '))) : '';

on('pupilReport', (report) => {
  const { improving, easy, weeks, tallies, activities, missed, unlearnt } = report;
  const means = tallies.flatMap((it) => mean(it) ?? []).map((it) => decimal(it, 1));
  name = report.name;
  write('pupil-name', name);
  $('pupil-plot').replaceChildren(...(means.length > 1 ? [plot(tallies)] : []));
  $('pupil-plot').className = improving ? 'improving' : '';
  const change = t('Points a word: {first} at first, and {last} now.', {
    first: means[0],
    last: means[means.length - 1],
  });
  write(
    'pupil-trend',
    means.length > 1 ? `${change} ${improving ? t('{name} is improving.', { name }) : ''}` : '',
  );
  const shares = weeks.flatMap(({ date }, at) =>
    share(tallies[at]) ? `${longDate(date)}: ${share(tallies[at])}` : [],
  );
  const spellings = (/** @type {boolean} */ isMissed) =>
    unlearnt.filter((it) => !it.rightDays === isMissed).map((it) => it.word);
  $('pupil-missed').replaceChildren(
    listed(t('Still missed:'), missed),
    listed(t('Right first time:'), shares),
    listed(t('Cannot spell yet:'), spellings(true)),
    listed(t('Right since, but not yet on three days:'), spellings(false)),
  );
  week.replaceChildren(
    ...weeks.map(({ date, words }, at) => {
      const label = t('{date}: found {some} of {all}', {
        date: longDate(date),
        some: tallies[at][1],
        all: words,
      });
      return new Option(label, date, false, date === report.week);
    }),
  );
  show('choose-week', weeks.length);
  $('pupil-words').replaceChildren(...activities.map(wordsOf));
  $input('pupil-easy').checked = easy;
  field($form('rename-pupil'), 'name').value = name;
  if (!isOpen('pupil')) openDialog('pupil');
});

week.onchange = () => act({ type: 'classReport', name, date: week.value }, week);

/**
 * @param {PupilChange} change
 * @param {string} [newName]
 * @returns {Request}
 */
const request = (change, newName) => ({ type: 'changePupil', name, change, as: newName });

$('pupil-easy').onchange = async () => {
  const box = $input('pupil-easy');
  if (!(await act(request(box.checked ? 'easy' : 'normal'), box))) box.checked = !box.checked;
};
onSubmit('rename-pupil', async (form) => {
  const [old, typed] = [name, field(form, 'name').value];
  if (await finish('pupil', request('rename', typed))) changeSlips(old, typed);
});
$('replace-slip').onclick = () =>
  confirm(t('Give {name} a new slip? The old one stops working.', { name })) &&
  act(request('slip'), week);
$('erase-pupil').onclick = async () => {
  const old = name;
  if (
    confirm(t('Erase {name} and all their work, for good?', { name })) &&
    (await finish('pupil', request('remove')))
  )
    changeSlips(old);
};
