import { tidy } from '../core/geometry.js';
import { kindOf } from '../kinds/index.js';
import { explain, ONLY_PLAY, ONLY_WATCH } from '../state/refusals.js';
import { Schemas } from '../state/schemas.js';
import { makeToken } from '../wire/token.js';
import { grab } from './grab.js';
import { pickLiquid, pickObject, pickPoint, pickStack } from './hit.js';
import { supplyAir } from './material.js';
import { select } from './select.js';

/** @import { Display, Paint } from '../canvas/paint.js' */
/** @import { Fields, PointRef, Snapshot, Vec2 } from '../core/types.js' */
/** @import { Probe, SpawnRecipe } from '../kinds/kind.js' */
/** @import { Material } from '../core/materials.js' */
/** @import { Renderer } from '../render/renderer.js' */
/** @import { Session } from '../state/session.js' */
/** @import { Pointer, Tool } from './tool.js' */

/** How far a press may miss an object. A finger hides what it aims at. */
const SLACK_PX = { mouse: 7, touch: 14 };

/**
 * @typedef {object} SelectOptions
 * @property {boolean} [reveal] Asks a small screen to show the inspector.
 * @property {string} [typeInto] The field that gets the focus there.
 */

/**
 * `horizontal` puts it along a plot's x axis, in place of time.
 * @typedef {{quantity: string, id?: number, point?: number, offset?: Vec2, at?: Vec2, other?: number, name?: string, horizontal?: boolean}} Quantity
 */

/**
 * @typedef {object} Events
 * @property {Tool} tool
 * @property {SelectOptions} selection
 * @property {undefined} display
 * @property {undefined} rights What this person may do may have changed.
 * @property {Quantity[]} plot A wish to plot these.
 * @property {string} problem
 * @property {string} notice
 * @property {number} picture Before a frame is drawn, once `picture` is that frame's, with its time.
 * @property {number} frame After each animation frame, with its time.
 */

/** What the tools and the panels share: the room, the view of it, the current tool and the selection. */
export class App {
  /** What is on screen now, and so what the pointer can hit. @type {Snapshot | null} */
  picture = null;
  /** @type {Tool} */
  tool = grab;
  /** The selected object, if there is just one. @type {PointRef | null} */
  selection = null;
  /** @type {ReadonlySet<number>} */
  selectedIds = new Set();
  snapping = false;
  /** Where the mouse is, while it is over the world. @type {Vec2 | undefined} */
  hoverPixel;
  /** Whether any pointer is down on the world. */
  pressing = false;
  /** Drawn over the world, under the tool's own marks. @type {((paint: Paint) => void)[]} */
  overlays = [];
  /** The plots that are open, as a scene file lists them. @type {() => Quantity[][]} */
  openPlots = () => [];
  #events = new EventTarget();
  /** The selected objects that no snapshot has held yet. @type {Set<number>} */
  #awaited = new Set();

  /** @param {Session} session @param {Renderer} renderer */
  constructor(session, renderer) {
    this.session = session;
    this.schemas = new Schemas(session);
    this.renderer = renderer;
    this.camera = renderer.camera;
    session.on('snapshot', (snapshot) => this.#forgetRemoved(snapshot));
    session.on('connection', () => this.#loadSchemasForTool());
    session.on('status', (changed) => {
      if (!('you' in changed || 'editing' in changed)) return;
      if (!this.canEdit && !this.tool.forViewers) this.useTool(grab);
      this.renderer.wake();
      this.emit('rights', undefined);
    });
  }

  /** Whether this person may run the world, grab, and use the lesson's sliders. */
  get canPlay() {
    const role = this.session.status?.you.role;
    return role === 'edit' || role === 'host';
  }

  /** Whether this is an editor whom the host allows no more than that. */
  get onlyPlays() {
    const { status } = this.session;
    return status?.you.role === 'edit' && status.editing === 'play';
  }

  get canEdit() {
    return this.canPlay && !this.onlyPlays;
  }

  get selected() {
    return this.selection ? this.picture?.objects.get(this.selection.id) : undefined;
  }

  /** @returns {Pointer | undefined} */
  get hovering() {
    const pixel = this.hoverPixel;
    const at = pixel && this.camera.toWorld(pixel);
    return pixel && at && { pixel, at, free: at, touch: false };
  }

  get selectedObjects() {
    return [...this.selectedIds].flatMap((id) => this.picture?.objects.get(id) ?? []);
  }

  /** @param {number} id */
  isLocked(id) {
    return Boolean(this.session.status?.locked?.includes(id));
  }

  /** Whether it is locked against this person. @param {number} id */
  isBarred(id) {
    return this.isLocked(id) && this.session.status?.you.role !== 'host';
  }

  /** Says why not. It is for keys, drops and pastes, which have no control to disable. */
  mayEdit() {
    if (this.onlyPlays) this.emit('notice', ONLY_PLAY);
    else if (this.session.status && !this.canEdit) this.emit('problem', ONLY_WATCH);
    return this.canEdit;
  }

  /** Says why not, if one of them is locked. @param {Iterable<number>} ids */
  mayMove(ids) {
    const barred = [...ids].some((id) => this.isBarred(id));
    if (barred) this.emit('problem', 'That is locked. Only the room’s host can move or change it.');
    return !barred;
  }

  /** Says why not, if the selection is not this person's to change. */
  mayChange() {
    return this.mayEdit() && this.mayMove(this.selectedIds);
  }

  /** @template {keyof Events} Type @param {Type} type @param {(detail: Events[Type]) => void} listener */
  on(type, listener) {
    this.#events.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  /** @template {keyof Events} Type @param {Type} type @param {Events[Type]} detail */
  emit(type, detail) {
    this.#events.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** What picking needs to know of a pointer. Nothing until there is a picture. @param {Pointer} pointer @returns {Probe | undefined} */
  probe({ at, pixel, touch }) {
    const { picture, camera, renderer } = this;
    if (!picture) return undefined;
    const slack = (touch ? SLACK_PX.touch : SLACK_PX.mouse) / camera.scale;
    return { picture, camera, projection: renderer.space.projection(picture), at, pixel, slack };
  }

  /** @param {Pointer} pointer @param {number} [reachPx] */
  pointUnder(pointer, reachPx) {
    const probe = this.probe(pointer);
    return probe && pickPoint(probe, reachPx);
  }

  /** @param {Pointer} pointer */
  stackUnder(pointer) {
    const probe = this.probe(pointer);
    return probe ? pickStack(probe) : [];
  }

  /** @param {Pointer} pointer */
  objectUnder(pointer) {
    const probe = this.probe(pointer);
    return probe && pickObject(probe);
  }

  /** @param {Pointer} pointer @param {number} [reachPx] */
  liquidUnder(pointer, reachPx) {
    const probe = this.probe(pointer);
    return probe && pickLiquid(probe, reachPx ? reachPx / this.camera.scale : probe.slack);
  }

  /** @param {Tool} tool */
  useTool(tool) {
    this.tool.forget?.();
    this.tool = tool;
    this.#loadSchemasForTool();
    this.renderer.wake();
    this.emit('tool', tool);
  }

  /** @param {PointRef | null} selection @param {SelectOptions} [options] */
  select(selection, options = {}) {
    this.#setSelection(selection ? [selection.id] : [], selection, options);
  }

  /** @param {number[]} ids */
  selectMany(ids) {
    this.#setSelection(ids, ids.length === 1 ? { id: ids[0], point: 0 } : null, {});
  }

  /** @param {number[]} ids @param {PointRef | null} selection @param {SelectOptions} options */
  #setSelection(ids, selection, options) {
    this.selection = selection;
    this.selectedIds = new Set(ids);
    this.#awaited = new Set(ids.filter((id) => !this.session.latest?.objects.has(id)));
    this.renderer.wake();
    this.emit('selection', options);
  }

  /** @param {Partial<Display>} changes */
  show(changes) {
    Object.assign(this.renderer.display, changes);
    this.renderer.wake();
    this.emit('display', undefined);
  }

  /**
   * Gives what a promise gives, or undefined after telling the user why it failed.
   * @template T @param {Promise<T>} promise
   */
  async attempt(promise) {
    try {
      return await promise;
    } catch (error) {
      this.emit('problem', explain(error));
      return undefined;
    }
  }

  /** @param {string} method @param {object} [params] @returns {Promise<any>} Undefined if it was refused. */
  command(method, params) {
    return this.attempt(this.session.call(method, params));
  }

  /**
   * `exact` has the fields that must not be rounded.
   * @param {Fields} params @param {Pick<SpawnRecipe, 'inspect' | 'typeInto'> & {material?: Material, exact?: Fields}} options
   */
  async spawn(params, { inspect, typeInto, material, exact }) {
    const edit = this.beginEdit();
    const fields = { ...tidy(params), ...exact };
    const made = await edit('spawn', {
      ...fields,
      ...(material && kindOf(fields).madeOf?.(material, fields)),
    });
    if (made && material) supplyAir(this, edit, material);
    if (!made || !inspect) return;
    if (typeInto) this.useTool(select);
    this.select({ id: made.id, point: 0 }, { reveal: true, typeInto });
  }

  /** Gives a `command` whose edits undo as one step, and whose `giveUp` takes them back. */
  beginEdit() {
    const gesture = makeToken();
    const edit = (/** @type {string} */ method, /** @type {object} */ params) =>
      this.command(method, { ...params, gesture });
    return Object.assign(edit, { gesture, giveUp: () => this.session.notify('undo', { gesture }) });
  }

  /** A failure leaves a preview plainer, and is not worth a notice. */
  #loadSchemasForTool() {
    if (!this.tool.needsSchemas || this.session.connection !== 'online') return;
    this.schemas.load().then(
      () => this.renderer.wake(),
      () => {},
    );
  }

  /** A new object is selected before the stream shows it, so only one that has been seen can be gone. @param {Snapshot} snapshot */
  #forgetRemoved({ objects }) {
    for (const id of this.#awaited) if (objects.has(id)) this.#awaited.delete(id);
    const left = [...this.selectedIds].filter((id) => objects.has(id) || this.#awaited.has(id));
    if (left.length < this.selectedIds.size) this.selectMany(left);
  }
}
