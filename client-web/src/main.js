import { Renderer } from './render/renderer.js';
import { Session } from './state/session.js';
import { App } from './tools/app.js';
import { PointerRouter } from './tools/pointer-router.js';
import { mountAccessScreen } from './ui/access-screen.js';
import { mountBuilding } from './ui/building.js';
import { mountCopyBar } from './ui/class/copy-bar.js';
import { mountCursors } from './ui/cursors.js';
import { mountEmbed } from './ui/embed/index.js';
import { acceptDropsAndPastes } from './ui/files.js';
import { mountHeader } from './ui/header.js';
import { mountHeldKeys } from './ui/held-keys.js';
import { mountHostLinkBar } from './ui/host-link.js';
import { mountInspector } from './ui/inspector.js';
import { mountInstruments } from './ui/instruments.js';
import { mountLegend } from './ui/legend.js';
import { mountLesson } from './ui/lesson/index.js';
import { mountNotices } from './ui/notices.js';
import { announceRole, introduceSelf } from './ui/people.js';
import { mountPlots } from './ui/plots/index.js';
import { mountReadout } from './ui/readout.js';
import { mountReplaced } from './ui/replaced.js';
import { roomKeys } from './ui/room-keys.js';
import { listenToShortcuts } from './ui/shortcuts.js';
import { mountSide } from './ui/side.js';
import { createSim } from './ui/sim.js';
import { mountToolbar } from './ui/toolbar.js';
import { guardSliders } from './ui/touch-sliders.js';
import { mountTransport } from './ui/transport.js';
import { mountViewport } from './ui/viewport.js';
import { socketUrl, visitor } from './ui/visitor.js';
import { part } from './ui/widgets.js';

roomKeys.takeFromAddress();
const session = new Session({
  url: socketUrl(),
  token: visitor.token,
  findKey: (opened) => roomKeys.find(opened),
});
roomKeys.follow(session);
const app = new App(session, new Renderer(/** @type {HTMLCanvasElement} */ (part('world'))));

function mountFullRoom() {
  const router = new PointerRouter(app);
  mountHeader(app);
  mountHostLinkBar(app);
  mountCopyBar(app);
  mountToolbar(app);
  mountTransport(app);
  mountSide(app);
  mountLesson(app);
  mountInspector(app);
  mountReadout(app);
  mountBuilding(app);
  mountPlots(app);
  mountInstruments(app);
  mountCursors(app);
  mountNotices(app);
  mountReplaced(app);
  mountAccessScreen(app);
  mountViewport(app, router);
  mountLegend(app);
  mountHeldKeys(app);
  listenToShortcuts(app, router);
  guardSliders();
  acceptDropsAndPastes(app);
  introduceSelf(app);
  announceRole(app);
  document.addEventListener('visibilitychange', () => session.setVisible(!document.hidden));
  session.setVisible(!document.hidden);
}

if (document.documentElement.classList.contains('embedded')) mountEmbed(app);
else mountFullRoom();
Object.assign(window, { sim: createSim(app) });

addEventListener('online', () => session.retryNow());
session.start();
