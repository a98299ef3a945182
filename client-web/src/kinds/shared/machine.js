/** The toolbar's button for the tools of joints and forces. */
export const MACHINE = {
  name: 'joint',
  label: 'Joint',
  hint: 'Hinges, motors, sliders, welds, pulleys, gears and forces.',
};
