/** The toolbar's button for the tools of water, taps and drains. */
export const WATERWORKS = {
  name: 'water',
  label: 'Water',
  hint: 'Fill an area, pour, or place a tap or a drain.',
};

export const WATER_COLOR = { dark: '#14a9f5', light: '#0588d8' };
