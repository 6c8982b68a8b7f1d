// What Rust sends; see src/output/picture/view.rs. Cells are numbered in reading order.

/** @typedef {[label: string, paint: number, cells: number[]]} Piece */

/** @typedef {[words: string, pieces: number[], route: string]} Slide A route has a letter a cell. */

/**
 * @typedef {object} Drawing
 * @property {string} text The puzzle on one line.
 * @property {boolean} tiles
 * @property {number} rows
 * @property {number} columns
 * @property {number[]} walls
 * @property {number[]} gates
 * @property {[cell: number, side: string] | null} exit
 * @property {Piece[]} pieces
 * @property {Piece[]} goal
 * @property {Slide[]} slides
 */

/**
 * @typedef {object} View
 * @property {number} index
 * @property {string | null} id
 * @property {string | null} title
 * @property {string} status
 * @property {number | null} length
 * @property {boolean} optimal
 * @property {number} bound
 * @property {string | null} message
 * @property {{kind: string, cells: number[], in_goal: boolean} | null} fault
 * @property {Drawing | null} drawing
 */

/** @typedef {[x: number, y: number]} Point */

export {};
