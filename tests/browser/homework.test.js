import assert from 'node:assert/strict';
import { once } from 'node:events';
import { DEVICES } from './devices.js';
import { downloaded, enter, guess, joinAs, press, rows, sees, story } from './harness.js';

story(
  'homework is set on a laptop, done by two on one phone, and read after a restart',
  async (world) => {
    await world.serve('cow');
    const teacher = await world.open();
    await press(teacher, 'Friends');
    await press(teacher, /Set homework/);
    await teacher.getByLabel('Type or paste').fill('because - for that reason\nfriend - a pal');
    await teacher.getByLabel('Show each note').check();
    await press(teacher, 'Set this homework');
    await sees(teacher, '#handout', '180 days');
    const [link, secret] = await Promise.all(
      ['Link to hand out', 'private link to the answers'].map(
        async (it) => new URL(await teacher.getByLabel(it).inputValue()),
      ),
    );
    await teacher.locator('#handout-qr path[d]').waitFor();
    await teacher.evaluate(() => (window.print = () => {}));
    await press(teacher, 'Print slips');
    assert.equal(await teacher.locator('#slips path[d]').count(), 12);
    await press(teacher, 'Close');
    await press(teacher, 'Friends');
    await sees(teacher, '#own-puzzles', 'because, friend');

    const first = await world.open(link.search, DEVICES.phone);
    await joinAs(first, 'Mia');
    await sees(first, '#intro', 'Clue: for that reason');
    await guess(first, 'becuase');
    assert.doesNotMatch(first.received.join(), /because|"friend|a pal/);
    await first.close();

    const phone = await world.openTab(first.context(), link.search);
    await joinAs(phone, 'Leo');
    await guess(phone, 'becuase');
    await guess(phone, 'because', 'in 2 guesses');
    await press(phone, 'Word 2 of 2');
    await press(phone, 'Give up');
    await sees(phone, '#said', 'You found 1 of 2 words');
    await press(phone, 'Practise a missed word');
    await guess(phone, 'friend', 'right');
    await press(phone, "Someone else's turn");
    await press(phone, 'Carry on as Mia');
    await sees(phone, '#own-name', 'Mia');
    assert.deepEqual(await rows(phone), ['becuase: 2 Cows and 5 Bulls']);

    await Promise.all([teacher.close(), phone.close()]);
    world.server.kill();
    await once(world.server, 'exit');
    await world.serve('cow');
    const morning = await world.open(secret.hash);
    await sees(morning, '#answers', '1 of 2 players finished');
    await sees(morning, '#hardest', /friend.*1 of 1/s);
    assert.doesNotMatch(await morning.locator('#hardest').innerText(), /because/);
    assert.equal(new URL(morning.url()).hash, '');
    assert.match(
      (await downloaded(morning, 'Download')).join('\n'),
      /"Leo","because",2,0,1,"becuase because",1\n"Leo","friend",0,0,0,1\n"Mia","because",1,/,
    );
    await press(morning, 'Remove Mia');
    await sees(morning, '#answers', '1 of 1 player finished');
    await press(morning, 'Host a lesson on the missed words');
    await press(morning, 'Play too');
    await press(morning, 'Start');
    await sees(morning, '#intro', /6 letter word.\s+Clue: a pal/);
  },
);

story('a friend is challenged, and sees how they compare', async (world) => {
  await world.serve('cow');
  const ann = await world.open();
  for (const word of ['owl', 'cow']) await guess(ann, word);
  await press(ann, 'Challenge a friend');
  await press(ann, /that I just had/);
  await ann.locator('#challenger input:invalid:focus').fill('Ann');
  await press(ann, /that I just had/);
  await sees(ann, '#handout', 'ready');
  const FOR_TEACHERS = /slip|class|lesson|private|download/i;
  assert.doesNotMatch(await ann.locator('#handout').innerText(), FOR_TEACHERS);
  const bob = await world.open();
  await press(bob, 'Friends');
  await enter(bob, 'Code or slip', await ann.locator('#handout-code').textContent());
  await joinAs(bob, 'Bob');
  await sees(bob, '#said', 'Ann challenges you');
  await bob.reload();
  await guess(bob, 'cow', /found in 2 guesses.\s+You win!/);
  await press(ann, 'Close');
  await press(ann, 'Friends');
  await press(ann, /^Challenge .*cow/);
  await sees(ann, '#answers-grid', /Bob\s*✓ 1/);
  assert.doesNotMatch(await ann.locator('#answers').innerText(), FOR_TEACHERS);
});
