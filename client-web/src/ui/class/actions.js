// What a host does to copies. Slow calls go by HTTP, since a socket takes a long silence for a lost connection.
import { explain } from '../../state/refusals.js';
import { button, el, setText } from '../dom.js';
import { download } from '../files.js';
import { callRoom } from '../http.js';
import { linkPanel } from '../link-panel.js';
import { classLink } from '../links.js';
import { openDialog } from '../widgets.js';
import { plotRows, PLOTS_HEADING } from './all-plots.js';
import { lessonWarnings } from './lesson-warnings.js';

/** @import { Session } from '../../state/session.js' */
/** @import { RoomStatus } from '../../state/types.js' */
/** @import { Child } from '../dom.js' */
/** @import { Link } from '../links.js' */

/** @typedef {{room: string, name: string, people: number}} Copy */
/** @typedef {{room: string, message: string}} Failure */

/** @param {number} count */
export const countedCopies = (count) => `${count} ${count === 1 ? 'copy' : 'copies'}`;

/** @param {Copy[]} copies */
const named = (copies) => (copies.length === 1 ? `${copies[0].name}’s copy` : countedCopies(copies.length));

/** @param {Copy[]} copies @param {Failure[]} failed */
const failures = (copies, failed) =>
  failed.map(
    (each) =>
      `Failed for ${copies.find(({ room }) => room === each.room)?.name ?? each.room}: ${explain(each)}`,
  );

/**
 * Resolves to whether the action was chosen. The second half of a double click is no answer.
 * @param {string} question @param {string} verb @param {string} tone @param {...Child} content @returns {Promise<boolean>}
 */
function ask(question, verb, tone, ...content) {
  const answer = (/** @type {string} */ label, kind = '') =>
    button(label, ({ detail }) => detail > 1 || dialog.close(label), { class: `button ${kind}` });
  const cancel = answer('Cancel');
  const dialog = openDialog(
    question,
    '',
    ...content,
    el('div', { class: 'row' }, answer(verb, tone), cancel),
  );
  cancel.focus();
  return new Promise((resolve) =>
    dialog.addEventListener('close', () => resolve(dialog.returnValue === verb)),
  );
}

export class ClassActions {
  #session;
  #outcome;
  #onChange;

  /** @param {Session} session The lesson's. @param {HTMLElement} outcome Shows what happened. @param {() => void} onChange */
  constructor(session, outcome, onChange) {
    this.#session = session;
    this.#outcome = outcome;
    this.#onChange = onChange;
  }

  async showClassLink() {
    const status = await this.#attempt(() => this.#session.call('room.get'));
    if (status) this.#showLink('Class link', status, classLink(status));
  }

  /** @param {Copy} copy */
  async showPupilLink({ room, name }) {
    const keys = await this.#attempt(() => callRoom(room, 'room.get_keys', {}));
    const gives =
      'For a pupil on another device. It opens this copy, and the class link then leads there too.';
    const { status } = this.#session;
    if (keys && status)
      this.#showLink(
        `Link to ${name}’s copy`,
        { ...status, room },
        { name: 'Edit link', gives, key: keys.edit_key },
      );
  }

  /** @param {Copy[]} copies @param {boolean} all */
  async send(copies, all) {
    const warnings = lessonWarnings(this.#session);
    await warnings.update();
    const about =
      'Each gets the lesson’s start and its saves, paused. What the pupils have made is kept in their copy as a save.';
    if (
      !(await ask(
        `Send the lesson to ${named(copies)}?`,
        'Send',
        'primary',
        el('p', {}, about),
        warnings.element,
      ))
    )
      return;
    await this.#change(
      'Sending…',
      'copies.send',
      copies,
      all,
      ({ sent }) => `Sent to ${countedCopies(sent.length)}.`,
    );
  }

  /** @param {Copy[]} copies @param {boolean} all */
  async delete(copies, all) {
    const about =
      'The pupils’ work, saves and plots there are gone for good. The lesson stays, and its class link gives new copies.';
    if (!(await ask(`Delete ${named(copies)}?`, 'Delete', 'danger', el('p', {}, about)))) return;
    await this.#change(
      'Deleting…',
      'copies.delete',
      copies,
      all,
      ({ deleted }) => `Deleted ${countedCopies(deleted.length)}.`,
    );
  }

  /** One after another, since each may have to be loaded. @param {Copy[]} copies */
  async downloadPlots(copies) {
    const parts = [];
    const empty = [];
    const failed = [];
    for (const [i, copy] of copies.entries()) {
      this.#say(`Fetching plots: ${i + 1} of ${copies.length}…`);
      try {
        const rows = plotRows(copy, (await callRoom(copy.room, 'plots.get', {})).runs);
        if (rows) parts.push(new Blob([rows]));
        else empty.push(copy.name);
      } catch (error) {
        failed.push({ room: copy.room, message: /** @type {Error} */ (error).message });
      }
    }
    const file = new Blob([PLOTS_HEADING, ...parts], { type: 'text/csv' });
    if (parts.length > 0) download({ session: this.#session }, file, '-plots.csv');
    this.#say(
      parts.length > 0
        ? `Downloaded the plots of ${countedCopies(parts.length)}.`
        : 'There are no plots to download.',
      ...(empty.length > 0 ? [`Nothing plotted yet: ${empty.join(', ')}.`] : []),
      ...failures(copies, failed),
    );
  }

  /** Changes a setting of the class. @param {string} method @param {object} params */
  async set(method, params) {
    await this.#attempt(() => this.#session.call(method, params));
    this.#onChange();
  }

  /** @param {string} title @param {RoomStatus} status @param {Link} link */
  #showLink(title, status, link) {
    const panel = linkPanel(this.#session, status, () => [link]);
    panel.update();
    openDialog(title, 'projected', panel.element);
  }

  /**
   * @param {string} meanwhile @param {string} method @param {Copy[]} copies @param {boolean} all
   * @param {(result: any) => string} summary
   */
  async #change(meanwhile, method, copies, all, summary) {
    this.#say(meanwhile);
    const params = all ? {} : { rooms: copies.map(({ room }) => room) };
    const result = await this.#attempt(() => callRoom(undefined, method, params));
    if (result) this.#say(summary(result), ...failures(copies, result.failed));
    this.#onChange();
  }

  /** @param {() => Promise<any>} call @returns {Promise<any>} Undefined if it failed. */
  #attempt(call) {
    return call().catch((error) => this.#say(explain(error)));
  }

  /** @param {...string} lines */
  #say(...lines) {
    setText(this.#outcome, lines.join('\n'));
  }
}
