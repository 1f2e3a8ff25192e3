// What the live site shows beside the standings: the games in play, and the latest results.
"use strict";

/**
 * @typedef {{players: string[], states: any[]}} LiveGame
 * @typedef {{id: string, players: string[], winner: number | null}} RecentGame
 * @typedef {{version: string, playing: number, games: LiveGame[], recent: RecentGame[]}} Pulse
 */

const activity = (() => {
    const playing = html("section", { class: "card" });
    const recent = html("section", { class: "card" });

    /**
     * @param {Summary} summary
     * @param {string[]} players
     * @param {number | null} winner
     */
    function pairing(summary, players, winner) {
        return players.map((name, index) =>
            html("span", { class: winner === index + 1 ? "seat strong" : "seat" },
                playerMark(index + 1), html("bdi", {}, shownName(summary, name)),
                winner !== null && html("span", { class: "score" },
                    winner === 0 ? "½" : winner === index + 1 ? "1" : "0")));
    }

    /**
     * @param {Summary} summary
     * @param {Pulse} pulse
     */
    function showBoards(summary, pulse) {
        // Only the first part of a version tells the field, and with it the game.
        const isSameField = summary.version.split(".")[0] === pulse.version.split(".")[0];
        if (!playing.isConnected || !isSameField) return;
        const hidden = pulse.playing - pulse.games.length;
        fill(playing, html("h2", {}, "Now playing"),
            pulse.playing === 0 && html("p", { class: "muted" }, "No game is being played."),
            html("div", { class: "small-boards" }, pulse.games.map((game) =>
                html("figure", {},
                    boardOf(summary).drawSmall({ options: summary.options, states: game.states }),
                    html("figcaption", {}, pairing(summary, game.players, null))))),
            hidden > 0 && html("p", { class: "footnote" }, `and ${counted(hidden, "more game")}`));
    }

    function hideBoards() {
        fill(playing, html("h2", {}, "Now playing"),
            html("p", { class: "muted" }, "This comes back when the server answers again."));
    }

    /**
     * The results are redrawn with the table, not at each pulse, so that they can be clicked.
     * @param {Summary} summary
     * @param {Pulse} pulse
     */
    function showAll(summary, pulse) {
        if (!standingsAside.hasChildNodes()) fill(standingsAside, playing, recent);
        showBoards(summary, pulse);
        recent.hidden = pulse.recent.length === 0;
        refill(recent, html("h2", {}, "Latest results"), pulse.recent.map((game) =>
            html("a", { class: "recent", href: address("game", game.id) },
                pairing(summary, game.players, game.winner === null ? -1 : game.winner))));
    }

    return { showBoards, hideBoards, showAll };
})();
