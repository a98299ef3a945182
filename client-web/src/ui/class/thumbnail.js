import { defaultDisplay, Renderer } from '../../render/renderer.js';
import { Connection } from '../../wire/connection.js';
import { Decoder, STREAM_VERSION } from '../../wire/decoder.js';
import { interpolate } from '../../state/interpolate.js';
import { emptySnapshot } from '../../wire/snapshot.js';
import { roomKeys } from '../room-keys.js';
import { socketUrl, visitor } from '../visitor.js';

/** @import { Fields, Snapshot } from '../../core/types.js' */
/** @import { StreamBudget } from './stream-budget.js' */

/** The world is drawn as for a view of this size, and scaled to fit, so that lines and marks keep their proportions. */
const [WIDTH, HEIGHT] = [480, 270];

/** A room's picture, from a socket of its own. */
export class Thumbnail {
  /** Whether its socket has yet to open or to fail. */
  connecting = true;
  #renderer;
  #connection;
  #budget;
  #decoder = new Decoder();
  /** @type {Snapshot | undefined} */
  #latest;
  #picture = emptySnapshot();
  #drawn = '';
  #onSettled;

  /**
   * @param {string} room @param {HTMLCanvasElement} canvas @param {StreamBudget} budget
   * @param {() => void} onSettled Called when `connecting` has ended.
   */
  constructor(room, canvas, budget, onSettled) {
    this.#budget = budget;
    this.#onSettled = onSettled;
    this.#renderer = new Renderer(canvas);
    this.#renderer.camera.resize(WIDTH, HEIGHT, { x: 0, y: 0, width: WIDTH, height: HEIGHT });
    // Else the canvas would be black until the first frame.
    this.#renderer.draw(null, 0, () => {});
    this.#connection = new Connection(
      { url: socketUrl(room), token: visitor.token },
      {
        opened: () => this.#onOpened(),
        lost: () => this.#onLost(),
        deleted: () => this.#onLost(),
        frame: (message) => this.#receive(message),
        notification: (method, params) => {
          budget.spend(JSON.stringify(params).length);
          if (method === 'room.changed') this.#present(params);
        },
      },
    );
    this.#connection.open();
  }

  close() {
    this.#budget.remove(this);
    this.#connection.close();
  }

  /** @param {number} rate */
  start(rate) {
    this.#connection.call('stream.start', { version: STREAM_VERSION, rate }).catch(() => this.#giveUp());
  }

  stop() {
    this.#connection.notify('stream.stop');
  }

  /** Draws the latest frame, unless the canvas shows it already. @param {number} cssWidth The canvas's. */
  draw(cssWidth) {
    const renderer = this.#renderer;
    const { camera, space } = renderer;
    if (!this.#latest) return;
    const state = () => [renderer.worldVersion, camera.version, renderer.theme.dark, cssWidth].join();
    if (state() === this.#drawn) return;
    interpolate(this.#latest, 1, this.#picture);
    // Their sparks would stay on the picture until the next frame.
    this.#picture.tears = [];
    space.follow(this.#picture, camera);
    renderer.zoom = cssWidth / WIDTH;
    renderer.wake();
    renderer.draw(this.#picture, performance.now(), () => {});
    this.#drawn = state();
  }

  async #onOpened() {
    this.#settle();
    // A host's token is known in each copy, but the admin's is not.
    const { admin } = roomKeys.working;
    if (admin) this.#connection.notify('auth', { key: admin });
    try {
      const status = await this.#connection.call('room.get');
      this.#budget.spend(JSON.stringify(status).length);
      this.#present(status);
      this.#budget.add(this);
    } catch {
      this.#giveUp();
    }
  }

  /** A refusal may pass, as when the server is short of memory, so the connection tries again. */
  #giveUp() {
    if (this.#connection.isOpen) this.#connection.reopen();
  }

  #onLost() {
    this.#budget.remove(this);
    this.#settle();
  }

  #settle() {
    this.connecting = false;
    this.#onSettled();
  }

  /** Takes the scene's view, without what is too fine to see or needs every frame. @param {Fields} status */
  #present({ presentation }) {
    if (!presentation) return;
    const { area, follow, cloth = 'mesh', stress = false, camera = 'front' } = presentation.view ?? {};
    this.#renderer.display = { ...defaultDisplay(), cloth, stress, camera };
    this.#renderer.space.setView(camera);
    this.#renderer.camera.setHome(follow ? undefined : area);
    this.#drawn = '';
  }

  /** @param {ArrayBuffer} message */
  #receive(message) {
    const spare = this.#latest;
    this.#latest = undefined;
    try {
      this.#latest = this.#decoder.decode(message, spare);
    } catch (error) {
      this.#connection.reopen();
      throw error;
    }
    this.#renderer.record(this.#latest);
    this.#budget.spendOnFrame(this, message.byteLength, this.#latest);
  }
}
