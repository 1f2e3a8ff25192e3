// What the room has seen. The projector draws only the view that is left when the rest is removed.
"use strict";

/**
 * @typedef {object} Place where the show is
 * @property {"opening" | "stage" | "game" | "table" | "champion"} screen
 * @property {number} stage
 * @property {number} [slot] of the pair in hand
 * @property {string} [id] of the game in hand
 * @property {boolean} [isOver] whether that game is at its result
 *
 * @typedef {{place: Place, shown: string[]}} ShowStep
 */

/**
 * It holds the result, so a game that is voided and ends another way is hidden again.
 * @param {PairGame} game
 */
function shownMark(game) {
    return `${game.id}:${game.winner}`;
}

/**
 * @param {Pair} pair
 * @param {Set<string>} marks
 * @returns {Pair}
 */
function shownPair(pair, marks) {
    /** @param {PairGame} game */
    const isShown = (game) => game.played && marks.has(shownMark(game));
    if (pair.is_done && pair.games.every((game) => isShown(game) || !game.played)) return pair;
    // That there is a further game tells that those before it left the tie level.
    const round = pair.games.find((game) => !isShown(game))?.round ?? Infinity;
    const unplayed = { played: false, winner: null, reason: null };
    const games = pair.games.filter((game) => !game.is_further || game.round <= round)
        .map((game) => isShown(game) ? game : { ...game, ...unplayed });
    return {
        entries: pair.entries, slot: pair.slot, games, is_done: false, winner: null, by_seed: false,
        points: [0, 1].map((side) => games.reduce((sum, game) => sum + pointsIn(game, side), 0)),
    };
}

/** The steps of the show so far, kept for as long as the browser's tab. */
class Progress {
    constructor() {
        this.key = `referee-projector ${location.pathname}`;
        /** @type {ShowStep[]} */
        this.steps = [];
        this.ply = 0;
        this.msPerMove = 1000;
        Object.assign(this, readFromTab(this.key));
    }

    save() {
        const { steps, ply, msPerMove } = this;
        keepInTab(this.key, { steps, ply, msPerMove });
    }

    /**
     * A stage's pairs tell who did well before it, so it waits until all before it is shown.
     * @param {StagesView} view
     * @returns {StagesView}
     */
    shownPart(view) {
        const marks = new Set(this.steps.flatMap((step) => step.shown));
        const stages = [];
        for (const stage of view.stages) {
            const pairs = stage.pairs.map((pair) => shownPair(pair, marks));
            const isDone = pairs.every((pair) => pair.is_done);
            stages.push({ ...stage, pairs, table: isDone ? stage.table : null });
            if (!isDone) break;
        }
        return { ...view, stages };
    }
}
