// The live site's link to the server: its views, its stream, and whether the page is up to date.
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
    if (!response || !answer) {
        throw new PassingProblem("The server does not answer. Is it still running?");
    }
    if ([429, 503].includes(response.status)) throw new PassingProblem(answer.error);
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
    const SHORTEST_REST_MS = 2000;
    const LONGEST_REST_MS = 40000;
    const REST_FACTOR = 10; // so that a crowd which slows the server down asks it less often
    const RETRY_MS = 3000;
    const LONGEST_SILENCE_MS = 50000; // the server repeats its pulse every 20 s

    /** @type {EventSource | null} */
    let stream = null;
    /** @type {Pulse | null} the latest, while the stream lasts */
    let pulse = null;
    let timer = 0; // until we connect again, or give up on a silent stream
    let isRefreshing = false;
    let hasFailed = false; // the stream, or the latest refresh

    function showConnection() {
        const isLive = !hasFailed && pulse !== null && shownSummary !== null &&
            (!currentPage || followsResults(currentPage));
        const label = isLive ? "Live" : hasFailed ? "Offline" : "";
        const badge = byId("connection");
        if (badge.textContent !== label) badge.textContent = label;
        badge.classList.toggle("is-live", isLive);
    }

    /** Results can come by the hundred each second, so the page follows them at its own pace. */
    async function refresh() {
        showConnection();
        if (isRefreshing || !pulse || !currentPage) return;
        if (!hasFailed && shownSummary?.version === pulse.version) return;
        isRefreshing = true;
        const began = performance.now();
        const hasWorked = await refreshPage().then(() => true, () => false);
        const rest = hasWorked ? (performance.now() - began) * REST_FACTOR : 0;
        if (pulse) hasFailed = !hasWorked;
        showConnection();
        if (pulse && shownSummary) activity.showAll(shownSummary, pulse);
        setTimeout(() => {
            isRefreshing = false;
            refresh();
        }, Math.max(SHORTEST_REST_MS, Math.min(rest, LONGEST_REST_MS)));
    }

    /** @param {MessageEvent} event */
    function onPulse(event) {
        const isFirst = !pulse;
        pulse = /** @type {Pulse} */ (JSON.parse(event.data));
        expectPulse();
        if (shownSummary) activity[isFirst ? "showAll" : "showBoards"](shownSummary, pulse);
        refresh();
    }

    /** A cable that is pulled, or a laptop that sleeps, ends a stream without an error. */
    function expectPulse() {
        clearTimeout(timer);
        timer = setTimeout(onLost, LONGEST_SILENCE_MS);
    }

    function onLost() {
        hasFailed = true;
        disconnect();
        activity.hideBoards();
        timer = setTimeout(connect, RETRY_MS);
    }

    function disconnect() {
        clearTimeout(timer);
        if (stream) stream.close();
        stream = pulse = null;
        showConnection();
    }

    /** A browser has only six connections to a host, so a hidden tab gives its one back. */
    function connect() {
        disconnect();
        if (document.hidden) return;
        stream = new EventSource("data/live");
        stream.addEventListener("message", onPulse);
        stream.addEventListener("error", onLost);
        expectPulse();
    }

    addEventListener("pagechange", () => {
        if (pulse && shownSummary) activity.showAll(shownSummary, pulse);
        refresh();
    });
    document.addEventListener("visibilitychange", connect);
    addEventListener("pagehide", disconnect);
    addEventListener("pageshow", connect);
})();
