import { Renderer } from './render/renderer.js';
import { Session } from './state/session.js';
import { Hands } from './tools/hands.js';
import { Workbench } from './tools/workbench.js';
import { mountCursors } from './ui/cursors.js';
import { acceptDropsAndPastes } from './ui/files.js';
import { mountGate } from './ui/gate.js';
import { mountHeader } from './ui/header.js';
import { mountHostLinkBar } from './ui/host-link.js';
import { mountInspector } from './ui/inspector.js';
import { keyring } from './ui/keyring.js';
import { mountNotices } from './ui/notices.js';
import { announceRole, introduceSelf } from './ui/people.js';
import { mountPlots } from './ui/plots.js';
import { mountReadout } from './ui/readout.js';
import { mountReplaced } from './ui/replaced.js';
import { listenToShortcuts } from './ui/shortcuts.js';
import { mountSide } from './ui/side.js';
import { createSim } from './ui/sim.js';
import { mountStage } from './ui/stage.js';
import { mountToolbar } from './ui/toolbar.js';
import { guardSliders } from './ui/touch-sliders.js';
import { mountTransport } from './ui/transport.js';
import { roomUrl, visitor } from './ui/visitor.js';
import { part } from './ui/widgets.js';

keyring.takeFromAddress();
const session = new Session({
  url: `${roomUrl().href.replace(/^http/, 'ws')}ws`,
  token: visitor.token,
  findKey: (opened) => keyring.find(opened),
});
keyring.follow(session);
const bench = new Workbench(session, new Renderer(/** @type {HTMLCanvasElement} */ (part('world'))));
const hands = new Hands(bench);

mountHeader(bench);
mountHostLinkBar(bench);
mountToolbar(bench);
mountTransport(bench);
mountSide(bench);
mountInspector(bench);
mountReadout(bench);
mountPlots(bench);
mountCursors(bench);
mountNotices(bench);
mountReplaced(bench);
mountGate(bench);
mountStage(bench, hands);
listenToShortcuts(bench, hands);
guardSliders();
acceptDropsAndPastes(bench);
introduceSelf(bench);
announceRole(bench);
Object.assign(window, { sim: createSim(bench) });

document.addEventListener('visibilitychange', () => session.setVisible(!document.hidden));
addEventListener('online', () => session.retryNow());
session.setVisible(!document.hidden);
session.start();
