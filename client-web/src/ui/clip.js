// "Save a video clip": its timer and buttons.
import { clipFormat, ClipRecorder, LONGEST_CLIP_SECONDS } from './clip-recorder.js';
import { button, el, setText } from './dom.js';
import { download } from './files.js';
import { notify } from './notices.js';
import { part } from './widgets.js';

/** @import { App } from '../tools/app.js' */

const NO_RECORDER = 'This browser cannot record video. Use a screen recorder, or Export PNG for a picture.';

/** Shows the timer until the clip ends. @param {App} app @param {string} format @returns {Promise<Blob | undefined>} None if it is cancelled. */
async function record({ renderer }, format) {
  const timer = el('span', { role: 'timer' });
  const showTime = (/** @type {number} */ seconds) =>
    setText(timer, `Recording ${Math.floor(seconds)} of ${LONGEST_CLIP_SECONDS} s`);
  const recorder = new ClipRecorder(renderer, format, showTime);
  let cancelled = false;
  const cancel = () => {
    cancelled = true;
    recorder.stop();
  };
  const bar = el(
    'div',
    { id: 'clip', class: 'panel row', role: 'group', 'aria-label': 'Video clip' },
    timer,
    button('Stop', () => recorder.stop(), { class: 'button primary', title: 'Stop, and save the clip' }),
    button('Cancel', cancel),
  );
  showTime(0);
  part('viewport').append(bar);
  const video = await recorder.finished.finally(() => bar.remove());
  return cancelled ? undefined : video;
}

/** @param {App} app */
export async function saveClip(app) {
  const format = clipFormat();
  if (!format) return notify(NO_RECORDER, 'bad');
  if (!app.picture) return notify('There is no world to record yet.', 'bad');
  if (part('clip')) return notify('A clip is being recorded already. Press Stop to save it.');
  try {
    const video = await record(app, format);
    if (video?.size === 0) notify('The clip was too short to save.', 'bad');
    else if (video) download(app, video, format.startsWith('video/mp4') ? '.mp4' : '.webm');
  } catch (error) {
    notify(`The browser could not record the clip: ${/** @type {Error} */ (error).message}`, 'bad');
  }
}
