// The page of a lesson's class link, /r/ROOM/copy.
import { mountEntry } from './ui/class/entry.js';
import { roomKeys } from './ui/room-keys.js';
import { part } from './ui/widgets.js';

roomKeys.takeFromAddress();
// A link that differs only in its key loads nothing by itself.
addEventListener('hashchange', () => location.reload());
mountEntry(part('page'));
