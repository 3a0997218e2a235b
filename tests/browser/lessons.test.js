import assert from 'node:assert/strict';
import { downloaded, enter, guess, joinAs, press, sees, story } from './harness.js';

const holds = (page, selector, value) =>
  page.waitForFunction(([at, it]) => document.querySelector(at).value === it, [selector, value]);

/** As after half an hour, when the server has ended the visit. */
async function loseVisit(page) {
  await page.evaluate(() => sessionStorage.setItem('/visit', '"gone"'));
  await page.reload();
}

story('a lesson waits for its teacher, whose browser brings her back', async (world) => {
  await world.serve('cow');
  const [closed, code] = await world.host(/Host a lesson/);
  const mia = await world.pupil(code, 'Mia');
  await closed.getByLabel('Match').selectOption('3');
  await press(closed, 'Start');
  await guess(mia, 'cow');
  await sees(closed, '#results', 'Mia wins');
  await closed.close();
  await sees(mia, '#intro', 'The lesson is waiting for');
  assert.ok(await mia.locator('#host').isHidden());

  const teacher = await world.openTab(closed.context());
  await press(teacher, new RegExp(`Back to room ${code}`));
  await sees(teacher, '#people', /Mia20 points/);
  for (const page of [teacher, mia]) await loseVisit(page);
  await press(teacher, 'Start');
  await sees(mia, '#title', 'Round 2 of 3');

  await press(teacher, 'Leave room');
  await sees(mia, '#said', 'The lesson is over');
  assert.match(teacher.asked.at(-1), /haven't downloaded/);
});

story('a second tab takes the visit over, and the first can take it back', async (world) => {
  await world.serve('cow');
  const [first, code] = await world.host(/Host a lesson/);
  const projector = await world.openTab(first.context(), `?show=${code}`);
  await sees(projector, '#show-invite', code);
  const second = await world.openTab(first.context(), `?join=${code}`);
  await sees(second, '#host', 'This is your lesson');
  await sees(first, '#banner', 'moved to another window');
  await press(first, 'Keep playing here');
  await sees(first, '#people', 'Projector');
  assert.ok(await projector.locator('#banner').isHidden());
});

story('a kept key loses no round to a second tab, and the next child is asked', async (world) => {
  await world.serve('cow');
  const first = await world.open();
  await press(first, /Your name/);
  await first.getByLabel('Keep my key').check();
  await first.locator('#name-form input').fill('Mia');
  await press(first, 'Claim this name');
  await sees(first, '#key-text', 'is yours');
  await press(first, 'Close');
  await guess(first, 'owl');
  const second = await world.openTab(first.context());
  await sees(second, '#board', 'owl');
  await second.close();
  await press(first, 'Keep playing here');
  await guess(first, 'cow', 'in 2 guesses');
  await first.close();

  const next = await world.openTab(first.context());
  await sees(next, '#known', 'I am Mia');
  assert.doesNotMatch(next.received.join(), /Mia/);
  await press(next, 'I am Mia');
  await press(next, 'Scores');
  await sees(next, '#stats', '1 played, 1 won');
});

story('a removed or muted pupil is told so in any tab, and the teacher decides', async (world) => {
  await world.serve('cow');
  const [teacher, code] = await world.host(/Host a lesson/);
  const removed = await world.pupil(code, 'Leo');
  await press(teacher, /^Leo/);
  await press(teacher, 'Remove from the room');
  await sees(removed, '#said', 'removed you');
  await sees(removed, '#known', 'Ask to come back as Leo');
  await removed.close();
  const leo = await world.openTab(removed.context(), `?join=${code}`);
  await joinAs(leo, 'Rob');
  await sees(leo, '.problem', 'The host removed you');
  await sees(teacher, '#knocks', /after a removal.*Admit Rob/s);
  await press(leo, 'Ask to come back as Leo');
  await press(teacher, 'Admit Leo');
  await sees(leo, '#people', /Leo/);

  await press(teacher, /^Leo/);
  await press(teacher, 'Remove from the room');
  await press(teacher, 'Let Leo back in');
  await sees(leo, '#join', 'The host has let you in');
  await press(leo, 'Carry on as Leo');
  await press(teacher, /^Leo/);
  await press(teacher, 'Mute');
  await sees(leo, '#said', 'muted you');
  await leo.reload();
  await sees(leo, '#chat', 'The host has muted you.');
});

story('a match ends in its totals on every screen, and the next starts clean', async (world) => {
  await world.serve('cow');
  const [teacher, code] = await world.host(/Host a lesson/);
  const projector = await world.open(`?show=${code}`);
  const [mia, leo] = [await world.pupil(code, 'Mia'), await world.telnetIn(code, 'Leo')];
  const zed = await world.telnetIn(code, 'Zed');
  await teacher.getByLabel('Match').selectOption('3');
  await press(teacher, 'Start');
  await zed.until(/Your guess/);
  await zed.ask('cow', /right/);
  await leo.ask('cow', /right/);
  await guess(mia, 'owl');
  await enter(mia, 'Your guess', 'cow');
  await sees(teacher, '#results', 'time decided');
  await zed.ask('/leave', /left the room/);
  await sees(projector, '#show-people li', /Zed★ #1 found in 1 · 20 pt/);

  for (const round of [2, 3]) {
    await press(teacher, 'Start');
    await leo.until(new RegExp(`Round ${round} of 3 begins`));
    await sees(mia, '#title', `Round ${round} of 3`);
    await sees(mia, '#guess-form', 'Your guess');
    await guess(mia, 'cow');
    await leo.ask(round === 2 ? 'cow' : 'owl\r\ncow', /is over/);
    await sees(teacher, '#results', `Round ${round} of 3`);
  }
  await leo.until(/1\. +Leo +59 points\s+1\. +Mia +59 points\s+3\. +Zed +20 points/);
  for (const page of [teacher, mia])
    await sees(page, '#results', /are the champions.*1Leo591Mia593Zed20/s);
  await sees(projector, '#podium', /LeoMia159 points.*Zed320 points/s);
  assert.deepEqual(await downloaded(teacher, 'Download results'), [
    '"Name","Round 1 (cow)","Round 2 (cow)","Round 3 (cow)","Total"',
    '"Leo",20,20,19,59',
    '"Mia",19,20,20,59',
    '"Zed",20,20',
  ]);

  await press(teacher, 'Another match');
  await projector.locator('#podium').waitFor({ state: 'hidden' });
  await mia.reload();
  await sees(mia, '#people', /Miayou0 points/);
  for (const part of [mia.locator('#game'), projector.locator('#projector')])
    assert.doesNotMatch(await part.innerText(), /champion/);
});

story('a pupil on another device is let in to her own seat', async (world) => {
  await world.serve('cow');
  const [teacher, code] = await world.host(/Host a lesson/);
  const old = await world.telnetIn(code, 'Mia');
  await press(teacher, 'Start');
  await old.until(/Your guess/);
  await old.ask('owl\r\n/quit', /Goodbye/);
  const mia = await world.open(`?join=${code}`);
  await joinAs(mia, 'Mia');
  await holds(mia, '#join-form input', 'Mia2');
  await press(teacher, 'Admit Mia');
  await sees(mia, '#board', 'owl: 2 Cows');
});

story("a claimed name's seat is not offered to someone else", async (world) => {
  await world.serve('cow');
  const [closed, code] = await world.host(/Host a lesson/);
  await press(closed, /Your name/);
  await closed.getByLabel('Keep my key').check();
  await closed.locator('#name-form input').fill('Lee');
  await press(closed, 'Claim this name');
  await sees(closed, '#people', /Lee/);
  await closed.close();
  const next = await world.openTab(closed.context());
  await press(next, 'Someone else');
  await guess(next, 'owl');
  assert.doesNotMatch(await next.locator('main').innerText(), /Lee|Back to/);
  await next.reload();
  await press(next, 'I am Lee');
  await press(next, `Back to your lesson ${code}`);
  await sees(next, '#host', 'This is your lesson');
});

story('a pupil reviews a round, and the teacher projects it with no name', async (world) => {
  await world.serve('bat\ncat\nhat\nmat');
  const [teacher, code] = await world.host(/Host a lesson/);
  const projector = await world.open(`?show=${code}`);
  const mia = await world.pupil(code, 'Mia');
  await press(teacher, 'Start');
  await enter(mia, 'Your guess', 'Is it rat?');
  await sees(mia, '#board', 'rat: 0 Cows and 2 Bulls');
  assert.ok(await mia.locator('#open-review').isHidden());
  await press(mia, 'Give up');
  await press(mia, 'Review');
  await sees(mia, '#review', '4 words left: bat, cat, hat, mat');
  assert.equal(await mia.locator('#review .bar').count(), 2);
  await press(teacher, /^Mia/);
  await press(teacher, 'Review their guesses');
  await press(teacher, 'Show on the projector');
  await sees(projector, '#review', '4 words left');
  assert.doesNotMatch(await projector.locator('#review').textContent(), /Mia/);
  await press(teacher, 'Close');
  await press(teacher, 'Start');
  for (const page of [mia, projector]) await page.locator('#review').waitFor({ state: 'hidden' });
});
