// The host's overview of a lesson's copies, /r/ROOM/class.
import { Session } from './state/session.js';
import { mountOverview } from './ui/class/overview.js';
import { roomKeys } from './ui/room-keys.js';
import { socketUrl, visitor } from './ui/visitor.js';
import { part } from './ui/widgets.js';

roomKeys.takeFromAddress();
// A link that differs only in its key loads nothing by itself.
addEventListener('hashchange', () => location.reload());
const session = new Session({
  url: socketUrl(),
  token: visitor.token,
  findKey: (opened) => roomKeys.find(opened),
});
roomKeys.follow(session);
mountOverview(part('page'), session);
// The lesson's own world is not shown.
session.setVisible(false);
session.start();
