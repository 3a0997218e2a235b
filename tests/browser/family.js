// The screens that a lesson does not show, in any language.

import { sees } from './harness.js';
import { LESSONS, close, play, submit, tap } from './lesson.js';

export async function family(world, device, locale, look) {
  const { miss, typed, word } = LESSONS[locale];
  const open = (path) => world.open(path, { ...device, locale, reducedMotion: 'reduce' });
  await world.serve(word, '--language', locale, '--seed', '1');

  const ann = await open('');
  await tap(ann, 'open-daily');
  await sees(ann, '#said', /\d{4}-\d\d/);
  await play(ann, miss);
  await tap(ann, 'clue');
  await ann.locator('#placed .known').waitFor();
  for (const [at, taps] of [1, 2, 3].entries())
    await ann
      .locator('#board .tile')
      .nth(at + 2)
      .click({ clickCount: taps });
  await ann.locator('#guess-form input').fill('ab');
  await look('marks', ann);
  await play(ann, typed, word);
  await look('daily', ann);
  await tap(ann, 'again');
  await tap(ann, 'open-daily');
  await ann.locator('#daily-board li').first().waitFor();
  await look('daily-again', ann);
  await close(ann);
  await play(ann, typed, word);
  await look('won', ann);
  await tap(ann, 'open-challenge');
  await ann.locator('#challenger input').fill('Ann');
  await look('challenge', ann);
  await submit(ann, 'challenger', 'Ann');
  await ann.locator('#handout-qr path[d]').waitFor();
  await look('challenge-link', ann);
  const mia = await open('?join=K7MQ2');
  await sees(mia, '#join .problem', /./);
  await look('wrong-code', mia);
  await submit(mia, 'wanted-form', await ann.locator('#handout-link').inputValue());
  await sees(mia, '#join-code', await ann.locator('#handout-code').textContent());
  await submit(mia, 'join-form', 'Mia');
  await play(mia, typed, word);
  await look('challenge-over', mia);
  await tap(ann, 'see-answers');
  await sees(ann, '#answers-grid', 'Mia');
  await look('challenge-answers', ann);
  await close(ann);

  await tap(ann, 'open-games');
  await ann.locator('#games [value=digits]').check();
  await ann.locator('#games .go').click();
  await ann.locator('.pegs').waitFor();
  await look('pegs-rules', ann);
  await play(ann, '0123');
  await tap(ann, 'give-up');
  await tap(ann, 'open-review');
  await sees(ann, '#review-steps', '0123');
  await look('pegs-review', ann);
  await close(ann);
  await tap(ann, 'open-games');
  await ann.locator('#games [value=words]').check();
  await tap(ann, 'reverse');
  await ann.locator('#length-form:visible, #score-form:visible').waitFor();
  await look('reverse', ann);
  await tap(ann, 'open-account');
  await tap(ann, 'claim');
  await ann.locator('#new-key').waitFor();
  await look('key', ann);
  await close(ann);

  await tap(ann, 'open-friends');
  await tap(ann, 'open-room');
  await ann.locator('#invite path[d]').waitFor();
  await look('inviting', ann);
  const code = await ann.locator('#invite .code').textContent();
  await mia.goto(`${world.url}?join=${code}`);
  await submit(mia, 'join-form', 'Mia');
  await ann.locator('#host [value=words]').check();
  await tap(ann, 'add-bot');
  await sees(ann, '#rivals', 'Mia');
  await look('arrivals', ann);
  await look('guest', mia);
  await tap(ann, 'start');
  await play(ann, miss);
  await submit(mia, 'chat-form', `${miss} `.repeat(8));
  await play(mia, typed, word);
  await sees(ann, '#bubble', miss);
  await look('bubble', ann);
  await tap(ann, 'bubble');
  await look('reply', ann);
  await close(ann);
  await look('rivals', ann);
  await tap(ann, 'end');
  await sees(ann, '#results', 'Mia');
  await look('room-results', ann);
}

/** A class's page, and a pupil who spells. */
export async function spellingClass(world, device, locale, look) {
  const { list, miss, word } = LESSONS[locale];
  const open = (path) => world.open(path, { ...device, locale, reducedMotion: 'reduce' });
  await world.serve('', '--language', locale);

  const teacher = await open('');
  await tap(teacher, 'open-friends');
  await teacher.locator('#new-class summary').click();
  await submit(teacher, 'class-form', '3b');
  await teacher.locator('#class-link').waitFor();
  await look('class-settings', teacher);
  await close(teacher);
  await tap(teacher, 'open-roster');
  await teacher.locator('#roster-names').fill('Mia');
  await teacher.locator('#roster-form .go').click();
  const slip = await teacher.locator('#new-slips .code').textContent();
  await look('roster', teacher);
  await close(teacher);
  await tap(teacher, 'class-homework');
  await teacher.locator('#words-text').fill(`${list}\n${miss}`);
  await teacher.locator('#way-spelling').check();
  await tap(teacher, 'use-words');
  await sees(teacher, '#class-said', /./);

  const mia = await open(`#slip=${slip}`);
  await mia.locator('#cover').waitFor();
  await look('spelling-look', mia);
  await tap(mia, 'cover');
  await play(mia, word.slice(1));
  await look('spelling-miss', mia);
  await tap(teacher, 'refresh-class');
  await sees(teacher, '#class-hardest', word);
  await look('class', teacher);
  await teacher.locator('#class-grid button', { hasText: 'Mia' }).click();
  await teacher.locator('#pupil').waitFor();
  await look('class-pupil', teacher);
}
