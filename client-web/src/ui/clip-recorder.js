/** @import { Renderer } from '../render/renderer.js' */

/** A clip stays in memory until it is saved, and at this length it is small enough for a phone. */
export const LONGEST_CLIP_SECONDS = 60;
/** The browser encodes beside the drawing, often in software, and more would slow the view that it records. */
const FRAMES_A_SECOND = 30;
const MOST_PIXELS = 1920 * 1080;
/** Browsers' defaults blur thin lines that move. */
const BITS_A_PIXEL = 0.15;
/** A display's frames come a little early or late, and that must not skip one of the clip's. */
const FRAME_SLACK_MS = 4;
/** H.264 comes first, since slides and phones play it. */
const FORMATS = ['video/mp4;codecs=avc1', 'video/webm;codecs=vp8', 'video/webm', 'video/mp4'];

/** None if this browser cannot record. */
export const clipFormat = () => FORMATS.find((format) => window.MediaRecorder?.isTypeSupported(format));

/**
 * Records a copy of the world's canvas. The canvas itself would give no frames while the room rests, and would change
 * its size with the window.
 */
export class ClipRecorder {
  /** Time in a hidden tab is left out, since nothing is drawn there. */
  seconds = 0;
  /** The video, once it is stopped or has reached its longest. @type {Promise<Blob>} */
  finished;
  #renderer;
  #ctx;
  #recorder;
  #countedMs = performance.now();
  #copiedMs = -Infinity;

  /** @param {Renderer} renderer @param {string} format @param {(seconds: number) => void} onProgress */
  constructor(renderer, format, onProgress) {
    const { width, height } = renderer.canvas;
    const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (width * height)));
    // H.264 takes only even sizes.
    const even = (/** @type {number} */ size) => 2 * Math.max(1, Math.floor((size * scale) / 2));
    const copy = Object.assign(document.createElement('canvas'), {
      width: even(width),
      height: even(height),
    });
    this.#renderer = renderer;
    this.#ctx = /** @type {CanvasRenderingContext2D} */ (copy.getContext('2d', { alpha: false }));
    this.#copyView();
    const recorder = new MediaRecorder(copy.captureStream(), {
      mimeType: format,
      videoBitsPerSecond: copy.width * copy.height * FRAMES_A_SECOND * BITS_A_PIXEL,
    });
    this.#recorder = recorder;
    recorder.start();

    const followVisibility = () => {
      this.#countedMs = performance.now();
      if (recorder.state !== 'inactive') recorder[document.hidden ? 'pause' : 'resume']();
    };
    document.addEventListener('visibilitychange', followVisibility);
    this.finished = new Promise((resolve, reject) => {
      recorder.ondataavailable = ({ data }) => resolve(data);
      recorder.onerror = ({ error }) => reject(error);
    }).finally(() => {
      document.removeEventListener('visibilitychange', followVisibility);
      for (const track of recorder.stream.getTracks()) track.stop();
    });

    const frame = () => {
      if (recorder.state === 'inactive') return;
      requestAnimationFrame(frame);
      if (recorder.state === 'paused') return;
      const nowMs = performance.now();
      this.seconds += (nowMs - this.#countedMs) / 1000;
      this.#countedMs = nowMs;
      if (this.seconds >= LONGEST_CLIP_SECONDS) return this.stop();
      if (nowMs - this.#copiedMs >= 1000 / FRAMES_A_SECOND - FRAME_SLACK_MS) this.#copyView();
      onProgress(this.seconds);
    };
    requestAnimationFrame(frame);
  }

  stop() {
    this.#recorder.stop();
  }

  /** A view whose shape has changed is fitted in, not stretched. */
  #copyView() {
    const { canvas: view, drawnTheme } = this.#renderer;
    const ctx = this.#ctx;
    const { width, height } = ctx.canvas;
    const scale = Math.min(width / view.width, height / view.height);
    const [across, down] = [view.width * scale, view.height * scale];
    ctx.fillStyle = drawnTheme.surround;
    ctx.fillRect(0, 0, width, height);
    ctx.drawImage(view, (width - across) / 2, (height - down) / 2, across, down);
    this.#copiedMs = performance.now();
  }
}
