/** The canvas's colours. Each kind has its own in its file, and those of the panels are in style.css. */
const DARK = {
  dark: true,
  /** Outside the world's bounds. */
  surround: '#0b0d14',
  /** Inside them. */
  background: '#131725',
  edge: '#2b3149',
  grid: '#1d2235',
  gridMajor: '#2b3149',
  ink: '#eef0f8',
  muted: '#9aa3bf',
  accent: '#8b9bff',
  danger: '#ff6b7a',
  pin: '#ffd84d',
  solid: '#2c3450',
  solidEdge: '#66739f',
  /** Slack to nearly torn. Green to red, with the lightness changing steadily so that the order needs no hue. */
  stress: ['#7df2c4', '#bcd04a', '#f09a2a', '#f2602f', '#e8203f'],
  /** Links and joints, from the most compression through none to the most tension. Blue and orange suit every eye. */
  load: ['#4fd2ff', '#3b82d9', '#666a76', '#d1702a', '#ffb43b'],
  /** Round one that is about to break. */
  overload: '#ff4fd8',
  /** Okabe and Ito's colours, which stay apart in every common kind of colour blindness. */
  series: ['#56b4e9', '#e69f00', '#2fc79b', '#e48fc0', '#f0e442', '#f0752b'],
};

/** @typedef {typeof DARK} Theme */

/** @type {Theme} */
const LIGHT = {
  dark: false,
  surround: '#eceef5',
  background: '#ffffff',
  edge: '#cfd4e4',
  grid: '#edeff6',
  gridMajor: '#d9ddea',
  ink: '#171b2b',
  muted: '#586079',
  accent: '#4353e0',
  danger: '#d0263c',
  pin: '#ffc800',
  solid: '#dde1ee',
  solidEdge: '#8791b3',
  stress: ['#5fdcb4', '#8fbf3f', '#d18a00', '#c8420f', '#8f0a24'],
  load: ['#0040b8', '#559fee', '#b9bcc6', '#f79a3e', '#c93a00'],
  overload: '#c4009a',
  series: ['#0072b2', '#d55e00', '#008a64', '#b8548d', '#8a7a00', '#171b2b'],
};

export const THEMES = { dark: DARK, light: LIGHT };

export const FONT = "Inter, system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif";
