/** @param {number} x @param {number} y @param {number} r */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** Strokes on a 24 by 24 grid. @type {Record<string, string>} */
const PATHS = {
  grab: 'M8 13V6.5a1.5 1.5 0 0 1 3 0V11M11 10V4.5a1.5 1.5 0 0 1 3 0V11M14 10V6a1.5 1.5 0 0 1 3 0v6M17 11V9a1.5 1.5 0 0 1 3 0v5a7 7 0 0 1-7 7c-3 0-4.6-1.2-6-3.5L4.3 13c-1-1.7 1-3 2.3-1.5L8 13.5',
  select: 'M6 3.5l13 8.5-6 1.5-3.5 6z',
  slice: `${ring(6, 7, 2.5)}${ring(6, 17, 2.5)}M8 8.5L20.5 17M8 15.5L20.5 7`,
  tear: 'M10 4H4v16h5l2-5-3-3 3-4zM14.5 4H20v16h-6.5l2-5-3-3 3-4z',
  pin: 'M9 3.5h6M10 3.5V9l-3 5h10l-3-5V3.5M12 14v7',
  erase: 'M9 20l-5-5L14 5l7 7-8 8zM8.5 10.5l7 7M13 20h7',
  rope: `${ring(5, 5, 1.5)}M5 7c0 8 3 9 6 6s6-3 6 1 1 5 3 6`,
  cloth: 'M3.5 4.5q8.5 3 17 0L19 18q-7 4-14 0zM9 6l.5 13.5M15 6l-.5 13.5M4.3 11q7.7 4 15.4 0',
  blob: 'M12 5c5 0 9 5.5 9 10 0 4-4 4.5-9 4.5S3 19 3 15c0-4.5 4-10 9-10z',
  'soft-box': 'M6 5.5q6 2 12 0 3.5 7 1 13.5H5Q2.5 12.5 6 5.5z',
  ball: `${ring(12, 12, 7)}M8.3 11a4 4 0 0 1 2.7-2.7`,
  link: `${ring(6, 6, 2)}${ring(16.5, 16.5, 3.5)}M7.5 7.5L14 14`,
  circle: `${ring(12, 12, 8)}M6.5 14.5l8-8M9.5 17.5l8-8`,
  box: 'M4 6h16v12H4zM7 15l6-6M12 15l5-5',
  ramp: 'M3 8.5L4.5 5.5l16.5 10-1.5 3z',
  emitter: `${ring(12, 12, 1.5)}M12 3v3.5M12 17.5V21M3 12h3.5M17.5 12H21M6 6l2 2M16 16l2 2M6 18l2-2M16 8l2-2`,
  volcano: 'M3 20l6.5-9.5 2.5 1 2.5-1L21 20zM12 7V3M8.5 7L7 4.5M15.5 7L17 4.5',
  particle: `${ring(18.5, 14, 2.2)}M3.5 20C5 6 13 2 17.3 11.5`,
  field: 'M6 20V9M3.5 11.5L6 9l2.5 2.5M12 17V4M9.5 6.5L12 4l2.5 2.5M18 20V9M15.5 11.5L18 9l2.5 2.5',
  plot: 'M4 4v16h16M7 14c2-9 4-8 6-3s4 5 7-3',
  trace: `${ring(18, 6, 2.2)}M4 19h.1M8 18.5h.1M11.5 16.5h.1M13.5 13.3h.1M15 10h.1`,
  play: 'M8 5l11 7-11 7z',
  pause: 'M7 5h3v14H7zM14 5h3v14h-3z',
  step: 'M6 6l9 6-9 6zM18.5 6v12',
  restart: 'M18 6l-9 6 9 6zM5.5 6v12',
  reset: 'M4.5 4.5v5h5M4.8 9.5A7.7 7.7 0 1 1 4.6 14',
  undo: 'M9 5L4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3',
  redo: 'M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3',
  share: `${ring(6, 12, 2.5)}${ring(17.5, 6, 2.5)}${ring(17.5, 18, 2.5)}M8.3 10.8l7-3.6M8.3 13.2l7 3.6`,
  help: `${ring(12, 12, 8.5)}M9.5 9.7a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2.9-1.2 1.7M12 16.6v.1`,
  menu: 'M4.5 7h15M4.5 12h15M4.5 17h15',
  gallery: 'M4 4h6.5v6.5H4zM13.5 4H20v6.5h-6.5zM4 13.5h6.5V20H4zM13.5 13.5H20V20h-6.5z',
  sliders: `${ring(9, 8, 2.2)}${ring(15, 16, 2.2)}M4 8h2.8M11.2 8H20M4 16h8.8M17.2 16H20`,
  close: 'M6.5 6.5l11 11M17.5 6.5l-11 11',
  plus: 'M12 5.5v13M5.5 12h13',
  minus: 'M5.5 12h13',
  fit: 'M4.5 9V4.5H9M15 4.5h4.5V9M19.5 15v4.5H15M9 19.5H4.5V15',
  copy: 'M9 9h11v11H9zM15 6V4H4v11h2',
  trash: 'M4.5 7h15M9.5 7V4h5v3M6.5 7l1 13h9l1-13',
  download: 'M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19.5h14',
  open: 'M12 15V4M7.5 8.5L12 4l4.5 4.5M5 19.5h14',
  flag: 'M6 21V4M6 5h12l-3 4 3 4H6',
  fork: `${ring(7, 5, 2)}${ring(17, 7, 2)}${ring(7, 19, 2)}M7 7v10M17 9c0 5-10 3-10 8`,
  rooms: 'M4 11l8-7 8 7M6 9.5V20h12V9.5M10.5 20v-5h3v5',
  picture: 'M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15.5 9h.1',
  cursor: 'M2 2l15 6.5-6.5 2L8 17z',
};

const SVG = 'http://www.w3.org/2000/svg';

/** @param {string} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('class', `icon icon-${name}`);
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.setAttribute('aria-hidden', 'true');
  svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', PATHS[name]);
  return svg;
}
