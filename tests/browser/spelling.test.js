// Spelling: how the word is given, what a miss shows, and what the teacher sees.

import assert from 'node:assert/strict';
import { DEVICES } from './devices.js';
import { downloaded, enter, press, rows, sees, story } from './harness.js';
import { makeClass } from './term.js';
import { ENGLISH, FRENCH, REMOTE, giveVoices, heard, openWithVoices } from './voices.js';

async function spell(page, text, reply) {
  await enter(page, 'Spell it:', text);
  await sees(page, '#said', reply);
}

async function practise(page, words, language = 'en') {
  await press(page, 'Games');
  await page.locator('#practise-own').click();
  await page.getByLabel('Language of the words').selectOption(language);
  await page.getByLabel('Type or paste').fill(words);
  await press(page, 'Start practising');
}

const texts = (spoken) => spoken.map((it) => it.text);

story(
  "a word is spoken in its list's language by a voice of the device, and is never shown",
  async (world) => {
    await world.serve('cow');
    const page = await openWithVoices(world, '', DEVICES.laptop, [REMOTE, ENGLISH, FRENCH]);
    await practise(page, "élève - L'élève lit.\naujourd'hui - Il pleut aujourd'hui.", 'fr');
    const [first, ...rest] = await heard(page, 3);
    assert.deepEqual(texts([first, ...rest]), ['élève', "L'élève lit.", 'élève']);
    assert.equal(first.voice, 'french');
    assert.doesNotMatch(await page.locator('main').textContent(), /élève/);
    assert.equal(await page.locator('#placed .tile').count(), 1);
    await press(page, 'Slowly');
    const [slow] = await heard(page, 1);
    assert.ok(slow.text === 'élève' && slow.rate < first.rate);
    await press(page, 'Say it again');
    assert.equal((await heard(page, 3)).length, 3);

    await spell(page, 'elève', 'think about the accent on');
    assert.deepEqual(await rows(page), ['elève: At the start: think about the accent on "e".']);
    await press(page, 'Hint');
    await sees(page, '#said', 'next comes "é"');
    await spell(page, 'élève', 'You put it right yourself');
    await press(page, 'Review');
    await sees(page, '#review', 'The part to remember: [é]lève');
    await press(page, 'Close');
    await press(page, 'Next word?');
    await heard(page, 3);
    await press(page, 'Sound');
    await sees(page, '#look', "aujourd'hui");
    await page.reload();
    await sees(page, '#look', "aujourd'hui");
    assert.deepEqual(await page.evaluate(() => window.spoken), []);
  },
);

for (const [why, voices, failure] of [
  ['only a remote voice', [REMOTE]],
  ['only a voice for another language', [FRENCH]],
  ['no voices', []],
  ['a voice that fails', [ENGLISH], 'synthesis-failed'],
])
  story(`with ${why} it is look, cover, write`, async (world) => {
    await world.serve('cow');
    const page = await openWithVoices(world, '', DEVICES.laptop, voices, failure);
    await practise(page, 'believe');
    await sees(page, '#look', 'believe');
    await sees(page, '#announcer', 'b, e, l, i, e, v, e');
    assert.equal(await page.getByLabel('Spell it:').isVisible(), false);
    await page.keyboard.press('Enter');
    await sees(page, '#announcer', 'Spell it:');
    assert.doesNotMatch(await page.locator('main').textContent(), /believe/);
    await page.keyboard.type('bel');
    await press(page, 'Look again');
    await press(page, 'Cover it and spell it');
    assert.equal(await page.getByLabel('Spell it:').inputValue(), '');
    await spell(page, 'beleive', 'wrong places');
    await page.reload();
    await sees(page, '#board', 'beleive');
    await spell(page, 'belive', 'something is missing');
    assert.doesNotMatch(await page.locator('main').textContent(), /believe/);
    assert.equal(await page.locator('#look-again').isVisible(), false);
    await spell(page, 'beleev', 'Please copy it once');
    await sees(page, '#look', 'believe');
    await spell(page, 'believe', 'Well copied');
    assert.deepEqual(await page.evaluate(() => window.spoken), []);
  });

story(
  "a phone's keys are the same for every word, and the device keeps a parent's list",
  async (world) => {
    await world.serve('cow');
    const phone = await openWithVoices(world, '', DEVICES.narrow, [ENGLISH]);
    await practise(phone, "I'm\ncafé\ncat");
    const tap = async (...names) => {
      for (const name of names)
        await phone.locator('#keys').getByRole('button', { name, exact: true }).tap();
    };
    const keys = () => phone.locator('#keys').evaluate((it) => it.innerHTML);
    await heard(phone, 1);
    const before = await keys();
    await tap('i', 'm', 'Check');
    await sees(phone, '#said', 'something is missing');
    assert.equal(await keys(), before);
    assert.equal(await phone.getByLabel('Spell it:').getAttribute('inputmode'), 'none');
    assert.equal(await phone.locator('#device-keys').isVisible(), false);
    await tap('Capital', 'I', 'Apostrophe', 'm', 'Check');
    await sees(phone, '#board', "I'm: That's right!");
    await press(phone, 'Next word?');
    await heard(phone, 1);
    assert.equal(await keys(), before);
    await tap('c', 'a', 'f', /^Accents/, 'é', 'Check');
    await sees(phone, '#said', 'first time');
    await press(phone, 'Next word?');
    await spell(phone, 'cat', 'first time');
    await press(phone, 'Next word?');
    await spell(phone, "I'm", /Right first time: 2 of 3.\s+Still to learn: I'm/);
    await phone.close();

    const nextDay = await world.openTab(phone.context());
    await press(nextDay, 'Practise spellings');
    assert.deepEqual(texts(await heard(nextDay, 1)), ["I'm"]);
  },
);

story('a French phone spells French, and its keys stay in view after each miss', async (world) => {
  await world.serve('cow');
  const phone = await openWithVoices(world, '', { ...DEVICES.narrow, locale: 'fr-FR' }, [FRENCH]);
  await press(phone, 'Jeux');
  await phone.locator('#practise-own').click();
  await phone.locator('#words-text').fill("l'école - Je vais à l'école.");
  await phone.locator('#use-words').click();
  assert.equal((await heard(phone, 1))[0].text, "l'école");
  const field = phone.locator('#guess-form input');
  for (const typed of ['lecole', 'lekol', 'lékaul']) {
    await field.fill(typed);
    await field.press('Enter');
    await sees(phone, '#board', `${typed}: `);
    await sees(phone, '#said', typed === 'lékaul' ? 'Recopie' : 'Pas encore');
    const { y, height } = await phone.locator('#keys').boundingBox();
    assert.ok(y + height <= DEVICES.narrow.viewport.height, typed);
    assert.equal(await phone.evaluate(() => scrollY), 0);
  }
});

story('spelling homework reaches the teacher, and its missed words come back', async (world) => {
  await world.serve('cow');
  const { teacher, slips } = await makeClass(world, ['Mia', 'Leo']);
  await press(teacher, 'Close');
  await press(teacher, 'Set homework');
  await teacher.getByLabel('Type or paste').fill('knowledge\nMonday');
  await teacher.getByLabel('Spelling test').check();
  await teacher.getByLabel('Capitals count').check();
  await press(teacher, 'Set this homework');
  await sees(teacher, '#homework-list', 'Spelling');

  const leo = await openWithVoices(world, `#slip=${slips.Leo}`, DEVICES.laptop, [ENGLISH]);
  await spell(leo, 'knowledge', 'first time');
  await press(leo, 'Word 2 of 2');
  await spell(leo, 'Monday', 'Right first time: 2 of 2');
  const mia = await openWithVoices(world, `#slip=${slips.Mia}`, DEVICES.laptop, [ENGLISH]);
  await spell(mia, 'nowledge', 'At the start: something is missing');
  await spell(mia, 'nolij', '3 letters are right');
  await spell(mia, 'knowledge', 'right');
  await press(mia, 'Word 2 of 2');
  await spell(mia, 'monday', 'a capital or not');
  await spell(mia, 'Monday', 'Right first time: 0 of 2');
  await mia.close();
  const later = await world.openTab(mia.context());
  await press(later, 'Practise my words (Mia)');
  await sees(later, '#title', 'Practice for Mia');
  assert.deepEqual(texts(await heard(later, 1)), ['knowledge']);

  await giveVoices(teacher.context(), [ENGLISH]);
  await teacher.reload();
  await teacher.waitForFunction(() => speechSynthesis.getVoices().length);
  await sees(teacher, '#class-grid', /Leo\s*100%.*Mia\s*0%/s);
  assert.deepEqual(await teacher.locator('#class-grid .all').allTextContents(), ['100%']);
  await sees(teacher, '#class-hardest', '[_]nowledge');
  assert.match(
    (await downloaded(teacher, 'Download')).join('\n'),
    /"Mia","[\d-]+","Spelling","knowledge",3,0,1,1,"nowledge",0\n/,
  );
  await press(teacher, 'Mia');
  await sees(teacher, '#pupil', /Cannot spell yet: knowledge, Monday.*nowledge, nolij, knowledge/s);
  await press(teacher, 'Close');
  await press(teacher, /^Spelling/);
  await sees(teacher, '#answers', /\[m\]onday.*2 of 2 \(100%\).*0 of 2 \(0%\)/s);
  await press(teacher, 'Close');
  await press(teacher, 'List the weak words');
  await press(teacher, /^Homework: Weak words/);
  await sees(teacher, '#words-report', '2 words will be used');
  assert.ok(await teacher.getByLabel('Spelling test').isChecked());
  assert.deepEqual(await teacher.evaluate(() => window.spoken), []);
});

story(
  'a dictated word reaches no pupil and no projector until its round is over',
  async (world) => {
    await world.serve('cow');
    const [teacher, code] = await world.host(/Host a lesson/);
    await press(teacher, 'Use my own words');
    await teacher.getByLabel('Type or paste').fill('believe - I believe in dragons.');
    await teacher.getByLabel('Spelling test').check();
    await teacher.getByLabel('I read them out').check();
    await press(teacher, 'Use these words');
    const [mia, leo] = [await world.pupil(code, 'Mia'), await world.pupil(code, 'Leo')];
    const wall = await world.open(`?show=${code}`);
    await sees(wall, '#show-people', 'Leo');
    await press(teacher, 'Start');
    await sees(teacher, '#intro', /Only you can see it:\s+believe\s+I believe in dragons/);
    await sees(mia, '#intro', 'that your teacher says');
    await spell(mia, 'beleive', 'wrong places');
    await sees(teacher, '#others', 'beleive');
    for (const page of [mia, leo, wall])
      assert.doesNotMatch(page.received.join(), /believe|dragons|"length":7/);
    await spell(mia, 'believe', 'right');
    await sees(wall, '#show-people .found', /^Mia✓$/);
    assert.doesNotMatch(wall.received.join(), /belie|belei/);
    await enter(leo, 'Spell it:', 'believe');
    await sees(wall, '#projector', /Right first time: 1 of 2.*"believe".*bel\[ei\]ve/s);
    assert.doesNotMatch(await wall.locator('#projector').textContent(), /Mia|Leo/);
    await sees(mia, '#results', '+2 points');
    assert.doesNotMatch(await mia.locator('#results').textContent(), /Leo/);
    await sees(teacher, '#results', /Leo.*\+3.*Mia.*\+2/s);
  },
);
