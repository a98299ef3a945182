// What a kind of object tells the rest of the page. Each file beside this one exports one `Kind`.

/** @import { Paint } from '../canvas/paint.js' */
/** @import { Projection } from '../canvas/projection.js' */
/** @import { Reader } from '../codec/reader.js' */
/** @import { Material } from '../core/materials.js' */
/** @import { Bounds, Fields, PointRef, Snapshot, Space, Vec2, WorldObject } from '../core/types.js' */
/** @import { App } from '../tools/app.js' */
/** @import { Family, Tool } from '../tools/tool.js' */
/** @import { MotionLists } from './index.js' */

/**
 * @template {WorldObject} T The object as the stream describes it.
 * @typedef {object} Kind
 *
 * Decoding
 * @property {string} name As commands spell it.
 * @property {number} tag Its number in the stream.
 * @property {(reader: Reader, space: Space, id: number) => Omit<T, keyof WorldObject>} decode Reads its description.
 * @property {Motion<any>} [motion]
 * @property {(object: T) => boolean} [hasReadings] It has an entry in a snapshot's `readings`.
 *
 * Drawing
 * @property {Colors} color For an object that has none of its own.
 * @property {Layer} [layer]
 * @property {(paint: Paint, object: T) => void} [draw] Draws one object in `layer`.
 * @property {() => Painter} [createPainter] In place of those two, to draw all at once or to remember past frames.
 * @property {(picture: Snapshot, object: T) => Bounds} [extent] A box round a solid, as it is now.
 * @property {boolean} [hasNightSky] While there is one, its scenery fills the view, and the canvas is dark in any theme.
 * @property {(paint: Paint, object: T, color: string, within?: (point: number) => boolean) => void} highlight
 *   Marks it as selected, or as what a click would hit. `within` narrows that to some points of a body.
 *
 * Editing. Select moves any object that has `at`, `from` and `to`, or `bounds`.
 * @property {(probe: Probe, object: T) => Hit | false | undefined} [pick] A body is picked by its points instead.
 * @property {(picture: Snapshot, object: T) => Fields} [present] Its fields as it is now, if it may have moved.
 * @property {(picture: Snapshot, object: T) => Landmark[]} [landmarks] Where its points or fields do not tell them.
 * @property {(material: Material, fields: Fields) => Fields} [madeOf] The fields that a material gives it.
 * @property {(present: any, pixelsAMetre: number) => Handle[]} [handles]
 * @property {(paint: Paint, fields: Fields, constants: Fields) => string} [preview] Makes the outline of one that
 *   is about to be made or changed the current path, and gives its size in words. `constants` are the `x-constants`
 *   of its schema, and empty until the server has sent them.
 * @property {(fields: Fields, constants: Fields) => Vec2[]} [previewPins]
 * @property {(Tool | SpawnTool)[]} tools
 * @property {Family} [family] The one button that its tools share in the toolbar.
 * @property {Partial<Colors>} [iconColor] Where `color` would not do for its tools' icons.
 *
 * Panels
 * @property {InspectorHints} [inspector]
 * @property {Measure} [measure]
 *
 * What only some kinds are
 * @property {BodyTraits<T>} [body] It is made of points.
 * @property {(object: T) => [PointRef, PointRef] | undefined} [joins] It links these points, unless it is broken.
 * @property {boolean} [constrains] It is a joint and no link. What it joins is not drawn ahead of the server, which
 *   would pull it apart.
 * @property {RigidTraits<T>} [rigid] It keeps its shape, and any place on it is a point.
 * @property {LiquidTraits} [liquid] It has no shape of its own. Grab stirs it, and Erase takes only what it touches.
 * @property {(object: T) => string[]} [keys] The keys that drive it.
 * @property {(fields: Fields) => Driving | undefined} [driving] If it can be given keys.
 * @property {Spatial} [spatial] It moves in three dimensions, and ignores the bounds.
 */

/** @typedef {{dark: string, light: string}} Colors One for each theme. */

/**
 * Back to front. Solids lie in the order that they were made, and the others in that of `KINDS`. They show through sheets.
 * @typedef {'scenery' | 'liquids' | 'solids' | 'sheets' | 'bodies' | 'joints' | 'front'} Layer
 */

/** @typedef {{[Name in Layer]?: (paint: Paint) => void} & {animating?: boolean}} Painter `animating` asks for another frame. */

/**
 * Motion that has a section of the stream to itself, and a list of states in each snapshot.
 * @template State
 * @typedef {object} Motion
 * @property {number} section
 * @property {keyof MotionLists} list
 * @property {() => MotionDecoder<State>} createDecoder
 * @property {() => State} emptyState
 * @property {(state: State, back: number, out: State) => void} interpolate `back` is the share of its motion to take back.
 */

/**
 * @template State
 * @typedef {object} MotionDecoder
 * @property {(reader: Reader | undefined, frame: Frame) => void} read The frame may lack the section.
 * @property {(out: State[], snapshot: Snapshot) => number} fill Gives the number of particles.
 */

/** @typedef {{keyframe: boolean, ticks: number, objects: Snapshot['objects']}} Frame `ticks` have passed since the one before. */

/**
 * A place to pick at, and what is drawn there. `slack` is how far it may miss, in metres.
 * @typedef {Pick<Paint, 'picture' | 'camera' | 'projection'> & {at: Vec2, pixel: Vec2, slack: number}} Probe
 */

/** Of several things under the pointer the lowest rank wins, so that nothing hides behind something larger. */
export const RANK = {
  joint: 0,
  body: 1,
  line: 2,
  rigid: 3,
  sheet: 4,
  solid: 5,
  marker: 6,
  tag: 7,
  disc: 8,
  terrain: 9,
  area: 10,
};

/** @typedef {{rank: number, order: number}} Hit Within a rank, the lowest `order` wins. */

/** How far the handle that turns something stands off, clear of a finger on a corner. */
export const TURN_HANDLE_PX = 28;

/** @typedef {{at: Vec2, turns?: boolean, drag: (to: Vec2, snapping: boolean) => Fields}} Handle `drag` gives the fields that change. */

/** @typedef {{at: Vec2, radius?: number}} Landmark A place to snap to, and how far the object reaches round it. */

/**
 * @typedef {object} Driving
 * @property {[keys: string, text: string][]} choices
 * @property {(keys: string, app: App, id: number) => Fields | Promise<Fields>} fieldsFor No keys is ''.
 */

/**
 * A tool that drags out a new object. A plain click makes one of a usual size.
 * @typedef {Omit<Tool, 'begin'> & SpawnRecipe} SpawnTool
 */

/**
 * @typedef {object} SpawnRecipe
 * @property {Vec2} usual The drag that a click stands for.
 * @property {(from: Vec2, to: Vec2, bounds: Bounds, stroke: Stroke) => Fields} define
 * @property {boolean} [centred] A click marks the middle of the usual drag, not its start.
 * @property {boolean} [inspect] Select it once it is made, since its fields are the point of it.
 * @property {string} [typeInto] With `inspect`, the field that then has the focus. The tool changes to Select, so that
 *   a press elsewhere ends the typing and makes no second one.
 */

/** @typedef {{path: Vec2[], pixel: number, snapping: boolean}} Stroke The way that a drag took, and the size of a pixel in metres. */

/**
 * What the inspector cannot learn from the kind's schema.
 * @typedef {object} InspectorHints
 * @property {Record<string, string>} [labels] For fields whose names do not read well.
 * @property {(name: string, fields: Fields) => boolean} [applies] Whether a field means anything for this object.
 * @property {(name: string, fields: Fields) => string | undefined} [unit] Where that depends on the object.
 * @property {Record<string, string[]>} [axes] The names of a pair's parts, where they are not x and y.
 * @property {Record<string, string>} [items] What a list of places is counted in, where that is not corners.
 * @property {(fields: Fields) => string} [noun] What to call it, in place of its kind's name.
 * @property {Formulas} [formulas]
 */

/**
 * @typedef {object} Formulas
 * @property {string[]} names The fields that hold them.
 * @property {string} variables
 * @property {Record<string, FormulaMode>} modes With several, it is a point mass, and has forces and events too.
 */

/** @typedef {{label?: string, heading: string, example: string}} FormulaMode What the formulas stand for. */

/**
 * What can be read off an object as it moves.
 * @typedef {object} Measure
 * @property {(point: number, fields: Fields) => [name: string, label: string, unit: string][]} rows Those under "Now".
 * @property {(fields: Fields, point: number) => Fields} values Of those rows, from a result of `object.get`.
 * @property {(object: Fields) => Record<string, string[]>} plots The quantities of each plot, by its label. The Plot tool takes the first.
 */

/**
 * @template T
 * @typedef {object} BodyTraits
 * @property {(body: T) => number[]} markers The few points that stand for its motion in trails and arrows.
 * @property {(picture: Snapshot, body: T, at: Vec2, away: number, slack: number) => boolean} [covers] Whether it is
 *   drawn at a place between its points, `away` from the nearest.
 * @property {(body: T) => number[]} [ends] The points to snap to, if not the first and the last.
 * @property {number} [rank] `RANK.body` if left out.
 * @property {boolean} [dotted] The Points switch marks its points.
 * @property {boolean} [single] It is one point, which needs no index, and whose place is the object's.
 */

/**
 * @template T
 * @typedef {object} RigidTraits
 * @property {(picture: Snapshot, body: T, at: Vec2, within: number) => {offset: Vec2, away: number} | undefined} nearest
 *   Its nearest point to a place. `away` is 0 inside it.
 */

/**
 * @typedef {object} LiquidTraits
 * @property {(picture: Snapshot, at: Vec2, reach: number) => number | undefined} near The id of one within reach of a place.
 * @property {string} eraseMethod The command that takes away what is within `radius` of `at`.
 */

/**
 * @typedef {object} Spatial
 * @property {(picture: Snapshot, projection: Projection) => Bounds} extent The box round all of them.
 * @property {(picture: Snapshot, projection: Projection, id: number) => Vec2 | undefined} placeOf
 */
