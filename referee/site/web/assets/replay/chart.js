// The chart of who was winning: exact values where there are any, or else the engines' own scores.
"use strict";

/** @type {Record<string, string>} */
const UNDECIDED = {
    start: "No move changed the result that the first position promised.",
    fault: "A fault decided the game, and not a move.",
    unknown: "The deciding move is not among those that were solved.",
};

/**
 * @param {Analysis} analysis
 * @param {number} ply
 */
function isFlagged(analysis, ply) {
    return analysis.mistakes.includes(ply) || analysis.blunders.includes(ply);
}

/**
 * @param {Summary} summary
 * @param {Analysis} analysis
 * @param {number} ply whose best move is known
 */
function bestMoveLabel(summary, analysis, ply) {
    return moveLabel(summary, /** @type {Move} */ (analysis.best_moves[ply - 1]));
}

/**
 * A height for each move, from -1 (player 2 is winning) to 1, or null where it is unknown.
 * @param {GameView} game
 * @param {Analysis} analysis
 */
function exactHeights(game, analysis) {
    const longest = Math.max(2, ...analysis.values.map((pair) => Number(pair[1].slice(1)) || 0));
    return analysis.values.map(([, played], index) => {
        if (played === "?") return null;
        if (played === "D") return 0;
        const favoursFirst = (played[0] === "W") === (game.states[index].to_move === 1);
        return (favoursFirst ? 1 : -1) * (1 - 0.6 * Number(played.slice(1)) / longest);
    });
}

/**
 * Engines share no scale, and a won game's score dwarfs the rest, so each is put on a
 * logarithmic scale of its own.
 * @param {GameView} game
 */
function claimedHeights(game) {
    const scores = game.moves.map((_, index) => {
        const note = game.notes && game.notes[index];
        if (!note || typeof note.score !== "number") return null;
        return Math.sign(note.score) * Math.log1p(Math.abs(note.score));
    });
    /** @param {number} index */
    const mover = (index) => game.states[index].to_move;
    const largest = [1, 2].map((player) => Math.max(Number.MIN_VALUE,
        ...scores.map((score, index) => mover(index) === player ? Math.abs(score || 0) : 0)));
    return scores.map((score, index) =>
        score === null ? null : (mover(index) === 1 ? score : -score) / largest[mover(index) - 1]);
}

/**
 * @param {number | null} height
 * @param {number} ply
 * @param {Analysis | undefined} analysis
 * @param {boolean} isGuess an engine's own score, among exact values
 */
function chartBar(height, ply, analysis, isGuess) {
    const side = height === null ? "unknown" : height > 0 ? "up" : height < 0 ? "down" : "level";
    const kind = isGuess && height !== null ? `${side} guess` : side;
    const isDeciding = analysis && analysis.deciding_ply === ply;
    const isMistake = analysis && isFlagged(analysis, ply);
    return html("div", {
        class: `bar ${kind}${isDeciding ? " deciding" : ""}`, "data-ply": ply,
        "--height": Math.abs(height || 0),
    }, (isDeciding || isMistake) && html("span", {}, isDeciding ? "◆" : "?"));
}

/**
 * @param {Summary} summary
 * @param {GameView} game
 * @param {Analysis} analysis
 */
function decidingText(summary, game, analysis) {
    const { deciding_ply: ply, lesson } = analysis;
    if (!ply && lesson && analysis.decided === "start") {
        return ["Against perfect play, the game was lost from the start."];
    }
    if (!ply) return [UNDECIDED[analysis.decided] || UNDECIDED.unknown];
    const link = plyLink(ply, `◆ Ply ${ply} decided it`);
    const name = moverName(summary, game, ply);
    if (lesson && lesson.ply === ply) return [link, ", by ", name, `. ${lesson.text}`];
    const [best, played] = analysis.values[ply - 1];
    return [
        link, ": ", name, analysis.decided === "opening" ? " was given " : " chose ",
        `${moveLabel(summary, game.moves[ply - 1])}, which ${valueLabel(played)}. `,
        `The best move, ${bestMoveLabel(summary, analysis, ply)}, ${valueLabel(best)}.`,
    ];
}

/**
 * @param {number} ply
 * @param {string} words
 */
function plyLink(ply, words) {
    return html("button", { type: "button", class: "link", "data-ply": ply }, words);
}

/**
 * @param {Summary} summary
 * @param {GameView} game
 * @param {number} ply
 */
function moverName(summary, game, ply) {
    return html("bdi", {}, shownName(summary, game.players[game.states[ply - 1].to_move - 1]));
}

/**
 * @param {Summary} summary
 * @param {GameView} game
 * @param {Analysis} analysis
 */
function verdictParagraphs(summary, game, analysis) {
    const { lesson } = analysis;
    const unsolved = analysis.values.filter((pair) => pair.includes("?")).length;
    return [
        html("p", { class: "decided" }, decidingText(summary, game, analysis),
            unsolved > 0 && ` Not solved in time (hatched): ${counted(unsolved, "move")}.`),
        lesson && lesson.ply !== analysis.deciding_ply && html("p", { class: "blunder" },
            plyLink(lesson.ply, `? Ply ${lesson.ply} was a plain blunder`),
            " by ", moverName(summary, game, lesson.ply), `. ${lesson.text}`),
    ];
}

/**
 * @param {Summary} summary
 * @param {GameView} game
 * @param {Analysis | undefined} analysis
 * @param {string} excuse why there is no analysis
 */
function winningChart(summary, game, analysis, excuse) {
    const exact = analysis ? exactHeights(game, analysis) : [];
    // A rules file has no solver, so most of a long game would otherwise be a blank.
    const claimed = !analysis || isRulesFile(summary) ? claimedHeights(game) : [];
    const heights = game.moves.map((_, index) => exact[index] ?? claimed[index] ?? null);
    const isGuess = heights.map((height, index) => exact[index] === null && height !== null);
    if (!analysis && heights.every((height) => height === null)) {
        return [html("p", { class: "empty" }, `${excuse} The engines reported no scores.`)];
    }
    /** @param {number} player */
    const side = (player) => html("p", { class: "side" },
        player === 1 ? "Bar up: " : "Bar down: ", playerMark(player), " ",
        html("bdi", {}, shownName(summary, game.players[player - 1])),
        analysis ? " can force a win" : " is thought to lead",
        isGuess.includes(true) && ", or, if pale, is thought to lead");
    return [
        side(1),
        html("div", { class: analysis ? "chart" : "chart claimed", "aria-hidden": "true" },
            heights.map((height, index) => chartBar(height, index + 1, analysis, isGuess[index]))),
        side(2),
        ...(analysis ? verdictParagraphs(summary, game, analysis) : []),
        html("p", { class: "footnote" }, analysis
            ? "Exact values. A taller bar is a nearer win; ? marks a move that gave something away."
            : `${excuse} These are the engines' own scores, each on its own scale.`,
        isGuess.includes(true) && " Pale bars are only the engines' own scores."),
    ];
}
