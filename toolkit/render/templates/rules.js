// What is wrong with a player's entries, and which hint comes next. Nothing here touches the page.
"use strict";

/**
 * @typedef {Record<string, string>} Entries What is written for each unknown, by its name.
 * @typedef {[cell: number, holds: string | number]} Place An unknown, or a printed number, and where it is.
 * @typedef {{added: Place[], taken: Place[], below: Place[]}} Column
 * @typedef {{sign: number, factors: Place[][], divisors: Place[][]}} Term
 * @typedef {{where: string, cells: number[]}} Failure A sum that does not add up.
 * @typedef {{about: string[], known: string[]}} Step The unknowns that it narrows, and all that are settled after it.
 *
 * @typedef {object} Puzzle
 * @property {string} id The same on every page that has this puzzle.
 * @property {"columns" | "lines" | "message" | "squares"} style
 * @property {string[]} keys What can be typed. The digits are in order of value.
 * @property {boolean} isCipher
 * @property {boolean} wholeNumbers Whether a box takes several digits.
 * @property {number} base
 * @property {Entries} answer
 * @property {Entries} given
 * @property {string[]} named The unknowns that have a letter. The others are blank boxes.
 * @property {boolean} distinct Whether those must all differ.
 * @property {Entries} barred What the rules forbid outright: 0 for a first digit, or a letter for itself.
 * @property {Column[][]} additions Each starts at the units.
 * @property {{where: string, terms: Term[]}[]} equations The terms of each add up to 0.
 * @property {Step[]} steps
 * @property {string} ending What to show when it is solved.
 */

/**
 * The unknowns whose entries are not the answer.
 * @param {Puzzle} puzzle
 * @param {Entries} entries
 */
function wrongNames(puzzle, entries) {
  return Object.keys(entries).filter((name) => entries[name] !== puzzle.answer[name]);
}

/**
 * The unknowns that are still empty or wrong.
 * @param {Puzzle} puzzle
 * @param {Entries} entries
 */
function lackingNames(puzzle, entries) {
  return Object.keys(puzzle.answer).filter((name) => entries[name] !== puzzle.answer[name]);
}

/**
 * The letters that have been given this value.
 * @param {Puzzle} puzzle
 * @param {Entries} entries
 * @param {string} value
 */
function ownersOf(puzzle, entries, value) {
  return puzzle.distinct ? puzzle.named.filter((name) => entries[name] === value) : [];
}

/**
 * @param {Puzzle} puzzle
 * @param {Entries} entries
 * @param {Place} place
 * @returns {number | undefined} Nothing, for an empty box.
 */
function valueAt(puzzle, entries, [, holds]) {
  if (typeof holds === "number") return holds;
  if (!(holds in entries)) return undefined;
  return puzzle.wholeNumbers ? Number(entries[holds]) : puzzle.keys.indexOf(entries[holds]);
}

/**
 * Each finished column that no carry could mend.
 * @param {Puzzle} puzzle
 * @param {Entries} entries
 * @returns {Failure[]}
 */
function failingColumns(puzzle, entries) {
  const base = puzzle.base;
  /** @type {(places: Place[], ifEmpty: number) => number} */
  const total = (places, ifEmpty) => places.reduce((sum, x) => sum + (valueAt(puzzle, entries, x) ?? ifEmpty), 0);
  const failing = [];
  for (const addition of puzzle.additions) {
    let [leastCarry, mostCarry] = [0, 0];
    for (const [at, { added, taken, below }] of addition.entries()) {
      const least = leastCarry + total(added, 0) - total(taken, base - 1);
      const most = mostCarry + total(added, base - 1) - total(taken, 0);
      [leastCarry, mostCarry] = [Math.floor(least / base), Math.floor(most / base)];
      const places = [...added, ...taken, ...below];
      if (places.some((place) => valueAt(puzzle, entries, place) === undefined)) continue;
      const digit = total(below, 0);
      const [first, last] = [Math.ceil((least - digit) / base), Math.floor((most - digit) / base)];
      // Nothing may be carried out of the last column.
      if (at < addition.length - 1 ? first <= last : first <= 0 && 0 <= last) [leastCarry, mostCarry] = [first, last];
      else failing.push({ where: "its column", cells: places.map(([cell]) => cell) });
    }
  }
  return failing;
}

/**
 * Each finished equation that is false.
 * @param {Puzzle} puzzle
 * @param {Entries} entries
 * @returns {Failure[]}
 */
function failingEquations(puzzle, entries) {
  /** @param {Place[]} number */
  const value = (number) =>
    number.reduce((sum, place) => sum * BigInt(puzzle.base) + BigInt(valueAt(puzzle, entries, place) ?? 0), 0n);
  /** @param {Place[][]} numbers */
  const product = (numbers) => numbers.reduce((result, number) => result * value(number), 1n);
  const failing = [];
  for (const { where, terms } of puzzle.equations) {
    const places = terms.flatMap((term) => [...term.factors, ...term.divisors].flat());
    if (places.some((place) => valueAt(puzzle, entries, place) === undefined)) continue;
    let [top, bottom] = [0n, 1n];
    for (const { sign, factors, divisors } of terms) {
      top = top * product(divisors) + BigInt(sign) * product(factors) * bottom;
      bottom *= product(divisors);
    }
    if (top !== 0n || bottom === 0n) failing.push({ where, cells: places.map(([cell]) => cell) });
  }
  return failing;
}

/**
 * The first step that the player does not have yet, or -1 if there is none.
 *
 * They have a step if they have the letters that it settles. Steps that only narrow things down are given
 * one at a time, from the last letter that they have.
 * @param {Puzzle} puzzle
 * @param {Entries} entries
 * @param {number} lastShown
 */
function nextStep(puzzle, entries, lastShown) {
  const lacking = lackingNames(puzzle, entries);
  const goal = puzzle.steps.findIndex((step) => step.known.some((name) => lacking.includes(name)));
  /** @param {number} at */
  const settled = (at) => Math.max(puzzle.steps[at]?.known.length ?? 0, Object.keys(puzzle.given).length);
  let start = goal;
  while (start > 0 && settled(start - 1) === settled(start - 2)) start -= 1;
  return lastShown < start || lastShown > goal ? start : Math.min(lastShown + 1, goal);
}
