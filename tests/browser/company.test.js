// On a phone, the round and the other players are on one screen.

import assert from 'node:assert/strict';
import { DEVICES } from './devices.js';
import { assertInView, enter, guess, press, sees, story } from './harness.js';
import { unreliableNetwork } from './network.js';

for (const size of ['narrow', 'phone'])
  story(`a host sees the invitation and who comes, and then the race: ${size}`, async (world) => {
    await world.serve('cow');
    const [host, code] = await world.host(/Open a room/, DEVICES[size]);
    await sees(host, '#rivals', 'Nobody');
    const [leo, zoe] = [await world.telnetIn(code, 'Leo'), await world.telnetIn(code, 'Zoe')];
    await sees(host, '#rivals', /Leo.*Zoe/s);
    await assertInView(host, '#invite .code', '#invite .qr', '#copy-link', '#rivals', '#start');

    await press(host, 'Start');
    await guess(host, 'bat');
    await leo.ask('owl', /2 Cows/);
    await zoe.ask('cow', /right/);
    await sees(host, '#rivals', /^Zoe found in 1.*Leo.*1 guess/s);
    await leo.ask('/say <b>Nearly</b> there', /says/);
    await sees(host, '#bubble', 'Leo: <b>Nearly</b> there');
    await assertInView(host, '#rivals .found', '#bubble', '#board li', '#placed', '#keys', '#aids');
    await press(host, /^Reply/);
    await enter(host, 'Say something', 'Me too');
    await leo.ask('', /says: Me too/);
    await host.locator('#talk').waitFor({ state: 'hidden' });
    await host.keyboard.type('cow\n');
    await sees(host, '#board', "cow: That's right");
  });

story('a host who has scrolled down to the settings gets the board on Start', async (world) => {
  await world.serve('cow');
  const [host] = await world.host(/Open a room/, DEVICES.narrow);
  await host.locator('#start').evaluate((it) => it.scrollIntoView());
  await press(host, 'Start');
  await host.locator('#placed').waitFor();
  await host.waitForFunction(
    () => document.querySelector('#heading').getBoundingClientRect().y >= 0,
  );
});

story('chat outlasts an outage and a second tab, and so does a secret', async (world) => {
  await world.serve('cow');
  const network = await unreliableNetwork(world);
  const leo = await world.telnet('Leo');
  const [, code] = await leo.ask('/host', /\/join (\w+)/);
  const mia = await world.pupil(code, 'Mia');
  await leo.ask('/say One\r\n/thinker Mia\r\n/start', /Mia is/);
  await mia.getByLabel('Your secret').fill('co');
  network.isDown = true;
  network.cut();
  await sees(mia, '#banner', 'Reconnecting');
  await leo.ask('/say Two', /says: Two/);
  await enter(mia, 'Say something', 'Three');
  network.isDown = false;
  const said = (page) => page.locator('#feed p:not(.note)').allTextContents();
  const all = ['Leo (host): One', 'Leo (host): Two', 'Mia: Three'];
  await sees(mia, '#feed', 'Three');
  assert.deepEqual(await said(mia), all);
  assert.equal(await mia.getByLabel('Your secret').inputValue(), 'co');

  const second = await world.openTab(mia.context());
  await sees(second, '#feed', 'Three');
  assert.deepEqual(await said(second), all);
});

story('a guest is told that the room is waiting for its host', async (world) => {
  await world.serve('cow');
  const ann = await world.telnet('Ann');
  const [, code, ticket] = await ann.ask('/host race', /\/rejoin (\w+)-(\S+)/);
  const mia = await world.pupil(code, 'Mia');
  ann.stream.destroy();
  await sees(mia, '#said', 'waiting for Ann');
  await sees(mia, '#intro', 'The room is waiting for Ann to come back.');
  assert.equal(await mia.locator('#host').isVisible(), false);
  await (await world.telnet()).ask(`/rejoin ${code}-${ticket}`, /Welcome back/);
  await sees(mia, '#intro', 'Waiting for Ann to start');
  await mia.locator('#speech').waitFor({ state: 'hidden' });
});
