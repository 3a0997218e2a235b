// A lesson and its homework in any language, so it finds things by their ids. It calls `look` at each screen.

import { sees } from './harness.js';

export const LESSONS = {
  fr: {
    list: 'forêt - pleine d’arbres',
    miss: 'table',
    typed: 'foret',
    word: 'forêt',
    keys: 'azerty',
  },
  de: { list: 'Kröte - sie hüpft', miss: 'tafel', typed: 'kröte', word: 'kröte', keys: 'qwertz' },
  es: { list: 'árbol - tiene hojas', miss: 'niños', typed: 'arbol', word: 'árbol', keys: 'lñ' },
};

export async function submit(page, form, text) {
  await page.locator(`#${form} input`).first().fill(text);
  await page.locator(`#${form} input`).first().press('Enter');
}

export async function play(page, text, shown = text) {
  await submit(page, 'guess-form', text);
  await sees(page, '#board li', `${shown}: `);
}

export const tap = (page, id) => page.locator(`#${id}`).click();
export const close = (page) => page.locator('dialog[open] .close').click();

export async function lesson(world, device, locale, look) {
  const { list, miss, typed, word, keys } = LESSONS[locale];
  const open = (path) => world.open(path, { ...device, locale, reducedMotion: 'reduce' });
  await world.serve('', '--language', locale, '--seed', '1');

  const teacher = await open('');
  await sees(teacher, '#keys', keys);
  await look('start', teacher);
  for (const id of ['games', 'scores', 'account', 'friends']) {
    await tap(teacher, `open-${id}`);
    await look(id, teacher);
    if (id !== 'friends') await close(teacher);
  }
  await tap(teacher, 'open-lesson');
  await tap(teacher, 'host-words');
  await teacher.locator('#words-text').fill(list);
  await teacher.locator('#show-notes').check();
  await look('word-list', teacher);
  await tap(teacher, 'use-words');
  await teacher.locator('#host [name=rounds]').selectOption('1');
  const code = await teacher.locator('#invite .code').textContent();
  const [projector, pupil] = [await open(`?show=${code}`), await open(`?join=${code}`)];
  await sees(pupil, '#join', code);
  await look('join', pupil);
  // No guest's random name has this one in it, in any language.
  await submit(pupil, 'join-form', 'Mia');
  await sees(projector, '#show-people', 'Mia');
  await tap(teacher, 'add-bot');
  await look('host', teacher);
  await look('projector-lobby', projector);

  await tap(teacher, 'start');
  await play(pupil, miss);
  await look('racing', pupil);
  await play(pupil, typed, word);
  await tap(teacher, 'end');
  await sees(pupil, '#results-title', 'Mia');
  await look('results', pupil);
  await look('projector-champion', projector);
  await tap(pupil, 'open-review');
  await sees(pupil, '#review-steps', miss);
  await look('review', pupil);
  await teacher.locator('#people button', { hasText: 'Mia' }).click();
  await look('person', teacher);
  await close(teacher);

  await tap(teacher, 'host-homework');
  await tap(teacher, 'use-words');
  await teacher.locator('#handout-qr path[d]').waitFor();
  await look('handout', teacher);
  const atHome = await open(`?join=${await teacher.locator('#handout-code').textContent()}`);
  await submit(atHome, 'join-form', 'Noa');
  await play(atHome, miss);
  await look('puzzle', atHome);
  await play(atHome, typed, word);
  await look('puzzle-over', atHome);
  await tap(teacher, 'see-answers');
  await sees(teacher, '#answers-grid', 'Noa');
  await look('answers', teacher);
}
