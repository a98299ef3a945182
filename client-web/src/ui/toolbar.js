import { TOOL_GROUPS } from '../tools/index.js';
import { el, field, fill, select } from './dom.js';
import { fitView } from './stage.js';
import { iconButton, part } from './widgets.js';

/** @import { Tool } from '../tools/tool.js' */
/** @import { Workbench } from '../tools/workbench.js' */

const ZOOM_STEP = 1.4;

/** @param {Workbench} bench @param {number} direction 1 for in, -1 for out. */
export function zoom({ camera }, direction) {
  camera.zoomAt([camera.width / 2, camera.height / 2], ZOOM_STEP ** direction);
}

/** @param {Workbench} bench */
export function mountToolbar(bench) {
  /** @type {Map<Tool, HTMLButtonElement>} */
  const buttons = new Map();
  const toolButton = (/** @type {Tool} */ tool) => {
    const title = `${tool.hint}${tool.key ? ` (${tool.key.toUpperCase()})` : ''}`;
    const attributes = { class: 'tool', title, 'data-tool': tool.name, 'aria-keyshortcuts': tool.key };
    const button = iconButton(tool.name, tool.label, () => bench.useTool(tool), attributes);
    buttons.set(tool, button);
    return button;
  };
  fill(
    part('tools'),
    ...Object.values(TOOL_GROUPS).map((tools) =>
      el('div', { class: 'tool-group' }, ...tools.map(toolButton)),
    ),
  );

  const showTool = () => {
    const { tool, canEdit, session } = bench;
    for (const [each, button] of buttons) {
      button.setAttribute('aria-pressed', String(each === tool));
      button.disabled = !canEdit && !each.forViewers;
    }
    bench.renderer.canvas.style.cursor = tool.cursor ?? 'crosshair';
    const { option } = tool;
    const watching = session.status && !canEdit && tool.name === 'grab';
    fill(
      part('hint'),
      option &&
        field(
          option.label,
          select(option.choices, option.value, (value) => (option.value = value)),
        ),
      el('span', {}, watching ? 'You can look around and measure. The host can let you edit.' : tool.hint),
    );
  };
  bench.on('tool', showTool);
  bench.session.on('status', (changed) => 'you' in changed && showTool());
  showTool();

  fill(
    part('zoom'),
    iconButton('minus', 'Zoom out', () => zoom(bench, -1), { class: 'quiet bare wide-only' }),
    iconButton('plus', 'Zoom in', () => zoom(bench, 1), { class: 'quiet bare wide-only' }),
    iconButton('fit', 'Fit view', () => fitView(bench)),
  );
}
