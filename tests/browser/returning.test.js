import assert from 'node:assert/strict';
import { once } from 'node:events';
import { enter, guess, press, rows, sees, story } from './harness.js';
import { unreliableNetwork } from './network.js';

story(
  'a reload brings back the board, alone and in a room, and the host stays the host',
  async (world) => {
    await world.serve('cow');
    const alone = await world.open();
    await guess(alone, 'owl');
    await alone.reload();
    await guess(alone, 'cow', 'You got it in 2 guesses');

    const [host, code] = await world.host();
    const leo = await world.telnetIn(code, 'Leo');
    await press(host, 'Start');
    await leo.ask('/say Hello\r\ncow', /wait for the others/);
    await guess(host, 'owl');
    await host.reload();
    await sees(host, '#feed', 'Leo: Hello');
    await guess(host, 'cow', 'Round 1 is over');
    await host.reload();
    await sees(host, '#results', 'Leo wins!');
    assert.deepEqual(await rows(host), ['owl: 2 Cows and 0 Bulls', "cow: That's right!"]);
    assert.doesNotMatch((await leo.until(/^.*Leo wins/s))[0], /cut off|now the host/);
  },
);

for (const loss of ['losesRequests', 'losesReplies']) {
  story(
    `a guess counts once on a network that ${loss}, and a phone that wakes notices`,
    async (world) => {
      await world.serve('cow');
      const network = await unreliableNetwork(world);
      const page = await world.open();
      await guess(page, 'bat');
      await page.getByRole('button', { name: 'b, out' }).waitFor();
      network[loss] = true;
      await enter(page, 'Your guess', 'owl');
      await sees(page, '#pending', 'owl: On its way');
      await enter(page, 'Your guess', 'Owl');
      await sees(page, '#said', 'on its way already');
      await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
      await sees(page, '#banner', 'Reconnecting');
      await sees(page, '#pending', 'owl: Waiting to be sent');
      network[loss] = false;
      await page.reload();
      await sees(page, '#board', 'owl: 2 Cows');
      await guess(page, 'cow', 'You got it in 3 guesses');
    },
  );
}

story(
  'a pupil who was cut off comes back by herself, and her guess counts in no later round',
  async (world) => {
    await world.serve('cow');
    const network = await unreliableNetwork(world);
    const teacher = await world.telnet('Ann');
    const [, code] = await teacher.ask('/host race', /\/join (\w+)/);
    const mia = await world.pupil(code, 'Mia');
    await teacher.ask('/start\r\ncow', /wait for the others/);
    await guess(mia, 'bat');
    const offline = async (text, meanwhile) => {
      network.isDown = true;
      network.cut();
      await sees(mia, '#banner', 'Reconnecting');
      await enter(mia, 'Your guess', text);
      await meanwhile();
      network.isDown = false;
    };
    await offline('owl', () => teacher.until(/Mia was cut off/));
    await sees(mia, '#board', /bat: 0 Cows.*owl: 2 Cows/);
    await offline('cow', () => teacher.ask('/end\r\n/start', /Round 2 begins/));
    await sees(mia, '#said', 'That round ended before your guess arrived.');
    assert.deepEqual(await rows(mia), []);
  },
);

story('Give up and End round, pressed while offline, leave the next round alone', async (world) => {
  await world.serve('cow');
  const network = await unreliableNetwork(world);
  const [host, code] = await world.host();
  const leo = await world.telnetIn(code, 'Leo');
  await press(host, 'Start');
  await guess(host, 'owl');
  await leo.ask('cow', /wait for the others/);
  network.isDown = true;
  network.cut();
  await sees(host, '#banner', 'Reconnecting');
  await press(host, 'Give up');
  await press(host, 'End round');
  await leo.until(/now the host/);
  await leo.ask('/end\r\n/start', /Round 2 begins/);
  network.isDown = false;
  await sees(host, '#said', 'That round ended before this arrived.');
  await guess(host, 'cow', "That's right!");
  await leo.ask('cow', /Round 2 is over/);
});

story(
  'a closed tab offers its seat back, and a second window takes the game over',
  async (world) => {
    await world.serve('cow');
    const teacher = await world.telnet('Ann');
    const [, code] = await teacher.ask('/host race', /\/join (\w+)/);
    const closed = await world.pupil(code, 'Mia');
    await teacher.ask('/start', /Your guess/);
    await guess(closed, 'owl');
    await closed.close();
    const mia = await world.openTab(closed.context(), `?join=${code}`);
    await press(mia, 'Carry on as Mia');
    await sees(mia, '#board', 'owl: 2 Cows');

    const [copy] = await Promise.all([
      mia.waitForEvent('popup'),
      mia.evaluate(() => void open('.')),
    ]);
    await sees(copy, '#board', 'owl: 2 Cows');
    await sees(mia, '#banner', 'moved to another window');
    await press(mia, 'Keep playing here');
    await guess(mia, 'cow', 'You got it in 2 guesses');
  },
);

story('whoever knocks and then reloads comes in when the host admits them', async (world) => {
  await world.serve('cow');
  const host = await world.telnet('Ann');
  const [, code] = await host.ask('/host race\r\n/lock', /\/join (\w+).*locked/s);
  const mia = await world.open(`?join=${code}`);
  await enter(mia, 'Your name', 'Mia');
  await host.until(/Mia is knocking/);
  await mia.reload();
  await sees(mia, '#join', code);
  await host.ask('/admit Mia', /I've told Mia/);
  await sees(mia, '#people', 'Mia');
});

story('a full server says so, and the page gets in when there is a place', async (world) => {
  await world.serve('cow', '--max-players', '1');
  const player = await world.telnet();
  const page = await world.open();
  await sees(page, '#banner', 'this server is full');
  await player.ask('/quit', /Goodbye/);
  await guess(page, 'cow', "That's right!");
});

story('a class plays on through a restart in mid-round, with nothing touched', async (world) => {
  await world.serve('cow');
  const network = await unreliableNetwork(world);
  const [teacher, code] = await world.host(/Host a lesson/);
  const mia = await world.pupil(code, 'Mia');
  const [projector, alone] = [await world.open(`?show=${code}`), await world.open()];
  await press(teacher, 'Start');
  for (const page of [mia, alone]) await guess(page, 'owl');

  network.isDown = true;
  world.server.kill();
  await once(world.server, 'exit');
  await sees(mia, '#banner', 'Trying to reconnect');
  await world.serve('cow');
  network.isDown = false;

  for (const page of [teacher, mia, projector, alone]) {
    await page.locator('#banner').waitFor({ state: 'hidden' });
    assert.match(
      page.received.findLast((it) => it.includes('"welcome"')),
      /"resumed":true/,
    );
  }
  for (const page of [mia, alone]) assert.deepEqual(await rows(page), ['owl: 2 Cows and 0 Bulls']);
  await guess(alone, 'cow', 'You got it in 2 guesses');
  await guess(mia, 'cow');
  for (const page of [teacher, projector]) await sees(page, 'body', 'Mia wins!');
});
