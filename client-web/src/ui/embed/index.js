// The page at `?embed`: the world and the transport alone, for a frame on another site.
import { mountAccessScreen } from '../access-screen.js';
import { mountFollow } from '../follow.js';
import { mountForces } from '../forces.js';
import { mountHeldKeys } from '../held-keys.js';
import { mountLegend } from '../legend.js';
import { mountNotices } from '../notices.js';
import { followScene } from '../scene-view.js';
import { goHome } from '../toolbar.js';
import { guardSliders } from '../touch-sliders.js';
import { mountTransport } from '../transport.js';
import { mountViewport } from '../viewport.js';
import { iconButton, part } from '../widgets.js';
import { fullRoomLink } from './full-room-link.js';
import { GrabRouter, leaveScrollingAlone, listenToTransportKeys } from './input.js';

/** @import { App } from '../../tools/app.js' */

/** The way back after a pan or a zoom. @param {App} app */
function mountFitButton(app) {
  const fit = iconButton('fit', 'Fit view', () => goHome(app), { hidden: true });
  part('zoom').append(fit);
  app.on('frame', () => {
    const hidden = app.camera.atHome || app.renderer.display.follow !== null;
    if (fit.hidden !== hidden) fit.hidden = hidden;
  });
}

/** Out of view it takes one snapshot, so that it does not scroll in blank, and then no more. @param {App} app */
function streamWhileInView({ session }) {
  let inView = false;
  const update = () => session.setVisible(!document.hidden && (inView || !session.latest));
  new IntersectionObserver((entries) => {
    inView = entries[entries.length - 1].isIntersecting;
    update();
  }).observe(document.body);
  const stopListening = session.on('snapshot', () => {
    stopListening();
    update();
  });
  document.addEventListener('visibilitychange', update);
  update();
}

/** @param {App} app */
export function mountEmbed(app) {
  const router = new GrabRouter(app);
  mountTransport(app);
  part('transport').append(fullRoomLink());
  followScene(app);
  mountFollow(app);
  mountForces(app);
  mountNotices(app);
  mountAccessScreen(app, fullRoomLink());
  mountViewport(app, router);
  mountFitButton(app);
  mountLegend(app);
  mountHeldKeys(app);
  leaveScrollingAlone(router);
  guardSliders();
  listenToTransportKeys(app);
  streamWhileInView(app);
}
