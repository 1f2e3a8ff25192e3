// The parts of a replay: board, players, verdict, the move in hand, and the list of moves.
"use strict";

/**
 * @param {Summary} summary
 * @param {GameView} game
 * @param {number} ply after which
 */
function drawReplayed(summary, game, ply, isOver = ply === game.moves.length) {
    return boardOf(summary).draw({
        options: summary.options, states: game.states.slice(0, ply + 1), isOver,
        winningCells: isOver ? game.winning_cells : [],
        names: game.players.map((name) => shownName(summary, name)),
    });
}

/**
 * The times of a player's own moves, up to that ply.
 * @param {GameView} game
 * @param {number} player
 */
function timesOf(game, player, ply = game.ms.length) {
    return game.ms.filter((_, index) =>
        index >= game.opening && index < ply && game.states[index].to_move === player);
}

/**
 * @param {Summary} summary
 * @param {GameView} game
 * @param {number} player
 * @param {number} ply after which
 */
function bankLeft({ bank_ms: bank = 0, increment_ms: increment = 0 }, game, player, ply) {
    return Math.max(0, timesOf(game, player, ply).reduce((sum, ms) => sum - ms + increment, bank));
}

/**
 * The most that the move at that ply was allowed.
 * @param {Summary} summary
 * @param {GameView} game
 * @param {number} ply
 */
function limitAt(summary, game, ply) {
    const mover = game.states[ply - 1].to_move;
    return Math.min(summary.time_ms || Infinity,
        summary.bank_ms ? bankLeft(summary, game, mover, ply - 1) : Infinity);
}

/**
 * Both players' clocks after that ply, for a game with a bank.
 * @param {Summary} summary
 * @param {GameView} game
 * @param {number} ply
 */
function bankPanels(summary, game, ply) {
    return [1, 2].map((player) => {
        const left = bankLeft(summary, game, player, ply);
        const hasRunOut = ply === game.ms.length && game.reason === "timeout" &&
            game.winner !== player && left <= (summary.time_ms || Infinity);
        return html("div", { class: "bank" },
            meter(hasRunOut ? 0 : Math.min(1, left / (summary.bank_ms || 1))),
            html("span", {}, hasRunOut ? "ran out" : `${duration(left)} left`));
    });
}

/**
 * @param {Summary} summary
 * @param {GameView} game
 * @param {number} player
 */
function playerPanel(summary, game, player) {
    const times = timesOf(game, player);
    const used = times.reduce((sum, ms) => sum + ms, 0);
    return html("div", { class: "player" }, playerMark(player),
        html("div", {},
            html("div", { class: "named" }, entryLink(summary, game.players[player - 1]),
                game.winner === player && html("span", { class: "result won" }, "Won")),
            html("span", { class: "muted" }, times.length === 0 ? "made no move"
                : `used ${duration(used)}, slowest ${duration(Math.max(...times))}`)));
}

/**
 * @param {Summary} summary
 * @param {GameView} game
 */
function verdictPanel(summary, game) {
    /** @param {number} player */
    const name = (player) => html("bdi", {}, shownName(summary, game.players[player - 1]));
    const faults = [game.fault, game.second_fault].flatMap((fault) => fault ? [fault] : []);
    const headline = game.winner ? [name(game.winner), " won"]
        : [game.winner === 0 ? "A draw" : "Neither engine started"];
    return html("section", { class: "card verdict" }, html("h2", {}, headline),
        faults.length === 0 &&
            html("p", { class: "muted" }, `after ${counted(game.moves.length, "ply", "plies")}`),
        faults.map((fault) => html("article", { class: "problem" },
            html("h3", {}, name(fault.player), `: ${reasonLabel(game.reason).toLowerCase()}`),
            faultText(fault.detail || game.detail, fault.evidence),
            evidenceHint(summary, game.reason, game.id))));
}

/** @param {Note | null} note */
function commentText(note) {
    return note && note.comment && html("blockquote", { dir: "auto" }, note.comment);
}

/** @param {Note | null | undefined} note */
function noteText(note) {
    if (!note) return [];
    const line = Array.isArray(note.pv) ? note.pv.join(" ") : note.pv;
    const facts = [["score", note.score], ["depth", note.depth], ["nodes", note.nodes],
        ["expects", line]].filter(([, value]) => value || value === 0);
    const words = facts.map(([label, value]) =>
        `${label} ${Number.isInteger(value) ? number(value) : value}`);
    return [commentText(note), html("p", { class: "muted" }, words.join(" · "))];
}

/**
 * @param {Summary} summary
 * @param {Analysis} analysis
 * @param {number} ply
 */
function valueText(summary, analysis, ply) {
    const [best, played] = analysis.values[ply - 1];
    if (played === "?") return null;
    const start = `With perfect play it ${valueLabel(played)}`;
    if (best === played) return html("p", {}, `${start}, and no move is better.`);
    if (best === "?" && !analysis.blunders.includes(ply)) return html("p", {}, `${start}.`);
    const better = html("b", {}, bestMoveLabel(summary, analysis, ply));
    return html("p", {}, best === "?" ? [`${start}; `, better, " would have prevented that."]
        : [`${start}. The best move, `, better, `, ${valueLabel(best)}.`]);
}

/**
 * @param {Summary} summary
 * @param {GameView} game
 * @param {number} ply
 * @param {Analysis | undefined} analysis
 */
function moveText(summary, game, ply, analysis) {
    if (ply === 0) {
        return [html("p", {}, html("b", {}, "The start")),
            html("p", { class: "muted" }, "← and → step, Space plays, Home and End jump.")];
    }
    const ms = game.ms[ply - 1];
    return [
        html("p", {}, playerMark(game.states[ply - 1].to_move),
            html("b", {}, ` Ply ${ply}: ${moveLabel(summary, game.moves[ply - 1])} `),
            html("span", { class: "muted" }, ply <= game.opening ? "from the given opening"
                : `in ${duration(ms)} of ${duration(limitAt(summary, game, ply))}`)),
        analysis && valueText(summary, analysis, ply),
        ...noteText(game.notes && game.notes[ply - 1]),
    ];
}

/**
 * @param {Summary} summary
 * @param {GameView} game
 * @param {Analysis | undefined} analysis
 */
function moveButtons(summary, game, analysis) {
    const slowest = Math.max(...game.ms, 0.001);
    return game.moves.map((move, index) => {
        const ply = index + 1;
        const flag = !analysis ? "" : analysis.deciding_ply === ply ? "◆"
            : isFlagged(analysis, ply) ? "?" : "";
        const label = `Ply ${ply}: ${moveLabel(summary, move)}, ${duration(game.ms[index])}`;
        return html("button", {
            type: "button", class: `p${game.states[index].to_move}`, tabindex: -1, title: label,
            "aria-label": label, "data-ply": ply, "--share": game.ms[index] / slowest,
        }, html("small", {}, ply), isPass(summary, move) ? html("em", {}, "pass") : move,
        flag && html("sup", {}, flag));
    });
}
