// The server words its refusals for scripts, with the names of methods and fields. This says them for people.

/** @param {string} name Such as `tear_ratio`. */
const label = (name) => name.replaceAll('_', ' ');

export const ONLY_WATCH = 'You can only watch in this room. Ask the host to let you edit.';
export const ONLY_PLAY = 'The host lets you only play, grab and use the lesson’s sliders.';

/** @type {Record<string, string>} */
const ROLES = {
  view: 'This room is private. Ask its host for a link.',
  edit: ONLY_WATCH,
  host: 'Only the room’s host can do that.',
};

/** The first that matches is used. @type {[RegExp, string | ((...parts: string[]) => string)][]} */
const WORDINGS = [
  [/needs the role .*removed you/, 'The host has removed you from this room.'],
  [
    /needs the role .*only the admin/,
    'This room does not exist, and only the server’s admin can make rooms.',
  ],
  [/needs the role .*has no host/, 'This room has no host. Make a new room to be the host of one.'],
  [/^object \d+ is locked.*no host/, 'That is locked, and this room has no host to unlock it.'],
  [/^object \d+ is locked/, 'That is locked. Only the room’s host can move or change it.'],
  [/^the host lets editors only play/, ONLY_PLAY],
  [/needs the role (\w+)/, (role) => ROLES[role]],
  [
    /^you have nothing to (\w+): /,
    (verb) => `Nothing to ${verb} in this world. The Gallery has the worlds that came before it.`,
  ],
  [/^you have nothing to (\w+)/, (verb) => `Nothing to ${verb}.`],
  [/^there is no (object|grab|point)|has been erased/, 'That is no longer there.'],
  [/^there is no person/, 'That person has left.'],
  [/^there is no scene|^this room has no save/, 'That save is no longer there.'],
  [/is a built-in scene|is an automatic save/, 'That name belongs to another scene. Choose a different one.'],
  [
    /^tick \d+ was abandoned.*--memory-mb/,
    'The room had to pause: the server is short of memory for this world.',
  ],
  [/^tick \d+ was abandoned.*--disk-mb/, 'The room had to pause: the server’s storage is full.'],
  [/^tick \d+ was abandoned.*: (.*)/, (cause) => `The room had to pause: ${cause}.`],
  [/--memory-mb/, 'The server is short of memory. Try something smaller, or again later.'],
  [/--disk-mb/, 'The server’s storage is full. Deleting saves or rooms makes space.'],
  [/scene\.delete one first/, 'This room has no space for more saves. Delete one first.'],
  [
    /^a tick would take/,
    'That would make the world too heavy to run. Remove something, or lower Substeps or Iterations.',
  ],
  [
    /^the world would have \d+ (.*); the limit is (\d+)/,
    (what, most) => `A world can have at most ${most} ${what}.`,
  ],
  [/^too many commands|requests waiting/, 'That was too much at once. Try again in a moment.'],
  [/^tick is \d+; the history/, 'That moment is no longer on the timeline.'],
  [/^controls\[\d+\]\.max .* above min/, 'Highest must be above lowest.'],
  [/^controls\[\d+\]\.(min|max) is missing/, 'A slider needs a lowest and a highest value.'],
  [/^controls\[\d+\]\.(\w+) is .*; it (must be .*)/, (field, rule) => `The ${field} ${rule}.`],
  [/^a and b are both/, 'A link needs two different ends.'],
  [/^\w+ is \[.*inside the bounds/, 'That is outside the world’s walls.'],
  [/^\w+ makes it .* bounds, which are (.*)/, (size) => `That is too large for the world, which is ${size}.`],
  [/^(\w+) cannot change once/, (field) => `The ${label(field)} is fixed once the object is made.`],
  [
    /^(\w+) is .*; it must be text of 1 to (\d+)/,
    (field, most) => `The ${label(field)} needs 1 to ${most} characters.`,
  ],
  [/^(\w+)\[\d\] is .*; it must be a number (.*)/, (field, range) => `The ${label(field)} must be ${range}.`],
  [/^(\w+) is .*; (?:it|each part) (must be .*)/, (field, rule) => `The ${label(field)} ${rule}.`],
];

/**
 * Why something failed, as a sentence. What is wrong in a file or a formula keeps its place and its names.
 * @param {unknown} error
 */
export function explain(error) {
  let { message } = /** @type {Error} */ (error);
  for (const [pattern, wording] of WORDINGS) {
    const found = pattern.exec(message);
    if (!found) continue;
    message = typeof wording === 'string' ? wording : wording(...found.slice(1));
    break;
  }
  return message.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1));
}
