// Finds things in the view of the stages. A stage's number counts from 1.
"use strict";

/**
 * One box of a stage: a pair, a bye, or a knockout's tie that is not drawn yet.
 * @typedef {object} Slot
 * @property {number} stage
 * @property {number} index from the top
 * @property {(number | null)[]} entries top first; a bye has one, and null is not yet known
 * @property {Pair} [pair]
 */

/** A bracket is drawn this many stages wide at most, which is from the last 16 to the final. */
const BRACKET_COLUMNS = 4;

/**
 * @param {StagesView} view
 * @param {number} stage
 * @returns {Slot[]} the pairs, and then the byes
 */
function drawnSlots(view, stage) {
    const { pairs, byes } = view.stages[stage - 1] || { pairs: [], byes: [] };
    return [
        ...pairs.map((pair) => ({ stage, index: pair.slot, entries: pair.entries, pair })),
        ...byes.map((bye) => ({ stage, index: bye.slot, entries: [bye.entry] })),
    ];
}

/** @param {Slot} slot */
function isBye(slot) {
    return slot.entries.length === 1;
}

/** @param {Slot} slot */
function winnerOf(slot) {
    return isBye(slot) ? slot.entries[0] : slot.pair?.winner ?? null;
}

/**
 * Every slot of a knockout, by stage. A winner stands in its next slot before that is drawn.
 * @param {StagesView} view
 */
function bracketOf(view) {
    const count = view.summary.stage_count;
    /** @type {Slot[][]} */
    const columns = [];
    for (let stage = 1; stage <= count; stage++) {
        const drawn = new Map(drawnSlots(view, stage).map((slot) => [slot.index, slot]));
        const winners = columns.at(-1)?.map(winnerOf) || [];
        columns.push(range(2 ** (count - stage)).map((index) => {
            const slot = drawn.get(index);
            const entries = [0, 1].map((side) => winners[2 * index + side] ?? null);
            if (slot && (stage === 1 || entries.includes(null))) return slot;
            return { stage, index, entries, pair: slot?.pair };
        }));
    }
    return columns;
}

/**
 * @param {StagesView} view
 * @param {number} entry
 */
function pathOf(view, entry) {
    return view.stages.flatMap((_, index) =>
        drawnSlots(view, index + 1).filter((slot) => slot.entries.includes(entry)));
}

/**
 * Nobody until the last stage is over. A Swiss can have several.
 * @param {StagesView} view
 */
function championsOf(view) {
    const last = view.stages[view.summary.stage_count - 1];
    if (!last) return [];
    if (isKnockout(view.summary)) return last.pairs.flatMap((pair) => pair.winner ?? []);
    return (last.table || []).filter(([, rank]) => rank === 1).map(([entry]) => entry);
}

/**
 * @param {PairGame} game
 * @param {number} side 0 or 1, among the pair's entries
 */
function seatOf(game, side) {
    return game.first === side ? 1 : 2;
}

/**
 * @param {PairGame} game
 * @param {number} side
 */
function pointsIn(game, side) {
    return game.winner === seatOf(game, side) ? 1 : game.winner === 0 ? 0.5 : 0;
}
