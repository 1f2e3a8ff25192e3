// The live site's link to the server: its views, its stream, and the games now being played.
"use strict";

/**
 * Asks the server, with a POST when there is a body.
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
async function request(path, body, signal) {
    const options = body && {
        method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body),
    };
    const response = await fetch(path, { ...options, signal }).catch(() => null);
    const answer = response && await response.json().catch(() => null);
    if (!response || !answer) throw new Error("The server does not answer. Is it still running?");
    if (!response.ok) throw new Error(answer.error);
    return answer;
}

source.isLive = true;
source.summary = () => request("data/summary");
source.crosstable = () => request("data/crosstable");
source.stages = () => request("data/stages");
/** @param {Row} row */
source.entry = (row) => request(`data/entry?name=${encodeURIComponent(row.name)}`);
/** @param {string} id */
source.game = (id) => request(`data/games/${encodeURIComponent(id)}`);
/** @param {GameView} game */
source.analysis = (game) => {
    const wish = new AbortController(); // leaving the page gives up its place in the solver's queue
    addEventListener("hashchange", () => wish.abort(), { once: true });
    return request(`data/analysis/${game.id}`, undefined, wish.signal);
};

(() => {
    const REFRESH_SPACING_MS = 2000;
    const RETRY_MS = 3000;

    /**
     * @typedef {{players: string[], states: any[]}} LiveGame
     * @typedef {{id: string, players: string[], winner: number | null}} RecentGame
     * @typedef {{version: string, playing: number, games: LiveGame[], recent: RecentGame[]}} Pulse
     */

    /** @type {EventSource | null} */
    let stream = null;
    /** @type {Summary | null} */
    let summary = null;
    /** @type {Pulse} */
    let pulse = { version: "", playing: 0, games: [], recent: [] };
    let shownVersion = "";
    let isRefreshing = false;
    const playing = html("section", { class: "card" });
    const recent = html("section", { class: "card" });

    /**
     * @param {Summary} known
     * @param {string[]} players
     * @param {number | null} winner
     */
    function pairing(known, players, winner) {
        return players.map((name, index) =>
            html("span", { class: winner === index + 1 ? "seat strong" : "seat" },
                playerMark(index + 1), html("bdi", {}, shownName(known, name)),
                winner !== null && html("span", { class: "score" },
                    winner === 0 ? "½" : winner === index + 1 ? "1" : "0")));
    }

    /** @param {Summary} known */
    function showPlaying(known) {
        const hidden = pulse.playing - pulse.games.length;
        fill(playing, html("h2", {}, "Now playing"),
            pulse.playing === 0 && html("p", { class: "muted" }, "No game is being played."),
            html("div", { class: "small-boards" }, pulse.games.map((game) =>
                html("figure", {},
                    boardOf(known).drawSmall({ options: known.options, states: game.states }),
                    html("figcaption", {}, pairing(known, game.players, null))))),
            hidden > 0 && html("p", { class: "footnote" }, `and ${counted(hidden, "more game")}`));
    }

    /** @param {Summary} known Redrawn with the table, not each pulse, so that it can be clicked. */
    function showRecent(known) {
        recent.hidden = pulse.recent.length === 0;
        refill(recent, html("h2", {}, "Latest results"), pulse.recent.map((game) =>
            html("a", { class: "recent", href: address("game", game.id) },
                pairing(known, game.players, game.winner === null ? -1 : game.winner))));
    }

    /** Results can come by the hundred each second, so the page follows them at its own pace. */
    async function refresh() {
        if (isRefreshing || shownVersion === pulse.version) return;
        isRefreshing = true;
        try {
            summary = await loadSummary();
            if (!standingsAside.hasChildNodes()) fill(standingsAside, playing, recent);
            showPlaying(summary);
            showRecent(summary);
            if (currentPage && currentPage.refresh) await currentPage.refresh(summary);
            if (currentPage) shownVersion = summary.version;
        } catch (problem) {
            showConnection(false);
        }
        setTimeout(() => {
            isRefreshing = false;
            if (stream) refresh();
        }, REFRESH_SPACING_MS);
    }

    /** @param {boolean} isLive */
    function showConnection(isLive) {
        const label = isLive ? "Live" : "Offline";
        const badge = byId("connection");
        if (badge.textContent !== label) badge.textContent = label;
        badge.classList.toggle("is-live", isLive);
    }

    /** @param {MessageEvent} event */
    function onPulse(event) {
        pulse = JSON.parse(event.data);
        showConnection(true);
        if (summary && playing.isConnected) showPlaying(summary);
        refresh();
    }

    function disconnect() {
        if (stream) stream.close();
        stream = null;
    }

    /** A browser has only six connections to a host, so a hidden tab gives its one back. */
    function connect() {
        disconnect();
        if (document.hidden) return;
        stream = new EventSource("data/live");
        stream.addEventListener("message", onPulse);
        stream.addEventListener("error", () => {
            disconnect();
            showConnection(false);
            shownVersion = "";
            setTimeout(connect, RETRY_MS);
        });
    }

    document.addEventListener("visibilitychange", connect);
    addEventListener("pagehide", disconnect);
    addEventListener("pageshow", connect);
})();
