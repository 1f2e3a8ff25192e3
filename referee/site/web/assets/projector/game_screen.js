// The projector's screen for a game: the board, and beside it the score and what is happening.
"use strict";

const gameScreen = (() => {
    /** @param {Show} show */
    function inHand(show) {
        const pair = /** @type {Pair} */ (show.pair);
        const index = pair.games.findIndex((game) => game.id === show.place.id);
        return { pair, index, listed: pair.games[index], game: show.playback.game, ply: show.ply };
    }

    /** @param {Show} show */
    function title(show) {
        const { index, listed } = inHand(show);
        const count = show.view.games_a_pair;
        return listed.is_further ? `Further game ${index + 1 - count}`
            : `Game ${index + 1} of ${count}`;
    }

    /** @param {Show} show */
    function board(show) {
        const { summary } = show.view;
        const { game, ply } = inHand(show);
        return game && drawReplayed(summary, game, ply, Boolean(show.place.isOver));
    }

    /** @param {Show} show */
    function score(show) {
        const { view } = show;
        const { pair, listed, game, ply } = inHand(show);
        const mover = game && !show.place.isOver && game.states[ply].to_move;
        return pair.entries.map((entry, side) => {
            const seat = seatOf(listed, side);
            return html("div", { class: `contender p${seat} ${seat === mover ? "to-move" : ""}` },
                playerMark(seat),
                html("p", {}, nameAt(view, entry), isKnockout(view.summary) &&
                    html("small", {}, `seed ${view.seeding.indexOf(entry) + 1}`)),
                html("b", {}, points(pair.points[side])));
        });
    }

    /** @param {Show} show */
    function games(show) {
        const { pair, listed } = inHand(show);
        return pair.games.map((game, index) => html("button", {
            type: "button", name: `game-${index + 1}`, "aria-current": String(game === listed),
            click: () => show.openPair(Number(show.place.slot), show.pair?.games[index].id),
        }, html("small", {}, game.is_further ? "Further" : `Game ${index + 1}`),
        game.played ? [0, 1].map((side) => points(pointsIn(game, side))).join("–") : "·"));
    }

    /** @param {Show} show */
    function verdict(show) {
        const { view } = show;
        const { pair, index, listed, game } = inHand(show);
        /** @param {number} seat */
        const name = (seat) => nameAt(view, pair.entries[seatOf(listed, 0) === seat ? 0 : 1]);
        const reason = reasonLabel(listed.reason || "").toLowerCase();
        const following = pair.games[index + 1];
        const isExtended = following?.is_further && following.round !== listed.round;
        return [
            html("h2", {}, listed.winner ? [name(listed.winner), " wins the game"]
                : listed.winner === 0 ? "A draw" : "Neither engine started"),
            listed.winner && listed.reason !== "rules" ? html("p", { class: "fault" },
                name(3 - listed.winner), ` lost by a fault: ${reason}.`) : null,
            game?.fault && !pair.is_done &&
                html("p", { class: "muted cause" }, game.fault.detail || game.detail),
            pair.is_done ? html("p", { class: "outcome" }, pairSentence(view, pair))
                : isExtended && html("p", { class: "outcome" },
                    "The tie is level, so it goes to a further pair of games."),
        ];
    }

    /** @param {Show} show */
    function commentary(show) {
        const { playback, view: { summary } } = show;
        const { game, ply } = inHand(show);
        if (show.place.isOver) return verdict(show);
        if (playback.problem) return [html("p", { class: "fault" }, playback.problem)];
        if (!playback.wanted) {
            return [html("h2", {}, source.isLive ? "Waiting for this game to be played…"
                : "This game was not played.")];
        }
        if (!game) return [];
        const pace = `${duration(show.progress.msPerMove)} a move`;
        return [
            html("h2", {}, ply === 0 ? "The start" : [playerMark(game.states[ply - 1].to_move),
                ` Move ${ply}: ${moveLabel(summary, game.moves[ply - 1])}`]),
            html("p", { class: "muted" }, playback.isPlaying ? "Playing" : "Paused", ` · ${pace}`,
                ply > 0 && ply <= game.opening && " · from the given opening"),
        ];
    }

    return { title, board, score, games, commentary };
})();
