// A class for a term: its teacher's page, and its pupils' slips.

import assert from 'node:assert/strict';
import { DEVICES } from './devices.js';
import { downloaded, enter, guess, press, rows, sees, story } from './harness.js';
import { makeClass, setHomework } from './term.js';

story(
  'a teacher sets homework, two children do it on one tablet, and she sees who has not',
  async (world) => {
    await world.serve('cow');
    const { teacher, slips, link } = await makeClass(world, ['Mia', 'Leo', 'Smith, Ana', 'mia']);
    await sees(teacher, '#roster .problem', 'I didn\'t add "mia"');
    assert.equal(await teacher.getByLabel('Names to add').inputValue(), 'mia');
    await teacher.reload();
    await press(teacher, 'Pupils and slips');
    await teacher.evaluate(() => (window.print = () => {}));
    await press(teacher, 'Print 3 slips');
    assert.equal(await teacher.locator('#slips path[d]').count(), 3);
    await press(teacher, 'Close');
    await setHomework(teacher, 'Week 1', 'cat\ndog');

    const first = await world.open(`#slip=${slips.Mia}`, DEVICES.tablet);
    await sees(first, '#own-name', 'Mia');
    assert.equal(new URL(first.url()).hash, '');
    await first.close();
    const tablet = await world.openTab(first.context());
    await sees(tablet, '#known', 'Carry on as Mia');
    await press(tablet, 'Someone else');
    await enter(tablet, 'Type the code on your slip', 'K7M Q2X H4R');
    await sees(tablet, '#slip .problem', "That slip doesn't work");
    await enter(tablet, 'Type the code on your slip', slips.Leo.toLowerCase());
    await sees(tablet, '#said', /Hello, Leo!.*Week 1/);
    await guess(tablet, 'cot');
    await press(tablet, 'Your name: Leo');
    await press(tablet, "Someone else's turn");
    await press(tablet, 'Carry on as Mia');
    await sees(tablet, '#own-name', 'Mia');
    assert.deepEqual(await rows(tablet), []);
    for (const word of ['cab', 'cat']) await guess(tablet, word);
    await press(tablet, 'Word 2 of 2');
    await press(tablet, 'Give up');
    await sees(tablet, '#said', 'You found 1 of 2');
    assert.doesNotMatch(tablet.received.join(), /Smith/);
    await press(tablet, 'Your name: Mia');
    await press(tablet, 'Forget me on this device');
    await sees(tablet, '#known', /^Carry on as LeoPractise my words \(Leo\)Someone else$/);

    await teacher.close();
    const morning = await world.openTab(teacher.context());
    await press(morning, 'Open my class Year 4');
    await sees(morning, '#homework-list', /Finished: 1 of 3.*Not finished: Leo, Smith-Ana/s);
    assert.match(
      (await downloaded(morning, 'Download')).join('\n'),
      /"Leo","[\d-]+","Week 1","cat",1,0,0,0\n/,
    );
    await press(morning, 'Mia');
    await sees(morning, '#pupil', /Still missed: dog.*found in 2 guesses\s*cab, cat/s);
    await press(morning, 'Close');
    await press(morning, 'Leo');
    await press(morning, 'Replace their slip');
    await sees(morning, '#new-slips', 'Leo');
    await press(morning, 'Close');
    await press(tablet, 'Carry on as Leo');
    await sees(tablet, '#said', "That slip doesn't work");
    await tablet.locator('#known').waitFor({ state: 'hidden' });

    const colleague = await world.open(link.hash);
    await sees(colleague, '#class-grid', 'Smith-Ana');
    await press(morning, 'Link and settings');
    await press(morning, 'Get a new link');
    await morning.waitForFunction(
      (old) => !document.getElementById('class-link').value.endsWith(old),
      link.hash,
    );
    await press(colleague, 'Refresh');
    await sees(colleague, '#said', 'has a new key');
    await press(morning, 'Erase the class');
    await sees(morning, '#said', 'The class is erased');
    assert.equal(await morning.locator('#known').isVisible(), false);
  },
);

story('in a lesson a slip is a seat, and the code alone knocks', async (world) => {
  await world.serve('cow');
  const { teacher, slips } = await makeClass(world, ['Mia', 'Leo', 'Ana']);
  await press(teacher, 'Close');
  await press(teacher, 'New list');
  await teacher.getByLabel('Type or paste').fill('hen\nfox');
  await teacher.getByLabel('Title', { exact: true }).fill('Animals');
  await press(teacher, 'Save this list');
  await press(teacher, 'Lesson: Animals');
  await sees(teacher, '#host', 'Change my words');
  const code = await teacher.locator('#invite .code').textContent();
  const wall = await world.openTab(teacher.context(), `?show=${code}`);

  const first = await world.open(`?join=${code}`);
  await press(first, 'Type my slip');
  await enter(first, 'Type the code on your slip', slips.Mia);
  await sees(wall, '#show-people', 'Mia');
  const leo = await world.open(`?join=${code}`);
  await sees(leo, '#join', 'No slip?');
  await enter(leo, 'Your name', 'Lio');
  await press(teacher, 'Who is it?');
  await press(teacher, 'This is Leo');
  await sees(leo, '#own-name', 'Leo');

  await press(teacher, 'Start');
  await guess(first, 'ten');
  await first.close();
  const mia = await world.openTab(first.context(), `?join=${code}`);
  await press(mia, 'Carry on as Mia');
  await sees(mia, '#board', 'ten: ');
  for (const pupil of [mia, leo]) await guess(pupil, 'hen');
  await sees(wall, '#show-title', 'Leo wins');
  assert.doesNotMatch([mia, leo, wall].flatMap((it) => it.received).join(), /Ana\b/);
  await press(teacher, 'Leave room');
  await sees(teacher, '#class-grid', /Ana\s*–.*Leo\s*1.*Mia\s*1/s);
  await sees(mia, '#known', 'Carry on as Mia');
});

story(
  'a child goes on to her next homework, and from there to a lesson that begins',
  async (world) => {
    await world.serve('cow');
    const { teacher, slips } = await makeClass(world, ['Mia', 'Leo']);
    await press(teacher, 'Close');
    await setHomework(teacher, 'One', 'cat');
    await setHomework(teacher, 'Two', 'dog');
    const tablet = await world.open(`#slip=${slips.Leo}`);
    await sees(tablet, '#own-name', 'Leo');
    await tablet.goto(`${world.url}#slip=${slips.Mia}`);
    await sees(tablet, '#own-name', 'Mia');
    await guess(tablet, 'cat');
    await sees(tablet, '#known .go', /^Next homework$/);
    await press(tablet, 'Next homework');
    await sees(tablet, '#said', 'Two');
    await press(teacher, 'Start a lesson');
    await press(tablet, 'Go to the lesson');
    await sees(teacher, '#people', 'Mia');
    await press(teacher, 'Pupils and slips');
    await teacher.getByLabel('Names to add').fill('Zoe');
    await press(teacher, 'Add them');
    await sees(teacher, '#new-slips', 'Zoe');
  },
);

story('32 pupils fit a laptop, and a child loads nothing of her page', async (world) => {
  await world.serve('cow');
  const names = Array.from({ length: 32 }, (_, at) => `Christopher${at}`);
  const { teacher, slips } = await makeClass(world, names, DEVICES.laptop);
  await press(teacher, 'Close');
  await setHomework(teacher, 'Week 1', 'cat');
  await sees(teacher, '#class-grid', 'of 1');
  const edges = await teacher
    .locator('#class-grid tr')
    .evaluateAll((all) =>
      all.map((it) => it.getBoundingClientRect()).flatMap((it) => [it.top, it.bottom]),
    );
  assert.equal(
    edges.filter((it) => it >= 0 && it <= DEVICES.laptop.viewport.height).length,
    2 * 33,
  );

  const child = await world.open(`#slip=${slips.Christopher7}`);
  await guess(child, 'cat');
  const loaded = (page) =>
    page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .map((it) => it.name)
        .join(),
    );
  assert.doesNotMatch(await loaded(child), /class/);
  assert.match(await loaded(teacher), /class-page\.js/);
});
