// How a report loads its views. A page opened from disk may not fetch, so each view is a script
// that hands its value to `deliver`.
"use strict";

/** @type {Map<string, any>} */
const delivered = new Map();

/**
 * @param {string} label the view's name and, but for the summary, its report's version
 * @param {any} value a string is the value's JSON, gzipped, in base64
 */
function deliver(label, value) {
    delivered.set(label, value);
}

(() => {
    const SHORTEST_ID = 4;
    const SHARD_DIGITS = 6;

    /** @type {Summary | null} */
    let summary = null;

    /** @param {string} packed */
    function unpack(packed) {
        const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
        const inflater = new /** @type {any} */ (window).DecompressionStream("gzip");
        const body = /** @type {ReadableStream} */ (new Response(bytes).body);
        return new Response(body.pipeThrough(inflater)).json();
    }

    /**
     * @param {string} path
     * @param {string} label
     * @returns {Promise<any>} undefined if the file is missing, or has another label
     */
    async function load(path, label) {
        if (!delivered.has(label)) {
            await new Promise((done) =>
                document.head.append(html("script", { src: path, load: done, error: done })));
        }
        const value = delivered.get(label);
        return typeof value === "string" ? unpack(value) : value;
    }

    /** @param {string} name */
    function missing(name) {
        return new Error(`The file data/${name}.js is missing, or is from another report. ` +
            "Reload in a few minutes. If this stays, the report's whole folder must be copied or " +
            "uploaded again.");
    }

    /** @returns {Promise<Summary>} never from the browser's cache */
    async function newestSummary() {
        delivered.delete("summary");
        const newest = await load(`data/summary.js?${Date.now()}`, "summary");
        if (!newest) throw missing("summary");
        return newest;
    }

    /** @param {string} name */
    async function loadView(name) {
        const { version } = await source.summary();
        const view = await load(`data/${name}.js?${version}`, `${name} ${version}`);
        if (view) return view;
        if ((await newestSummary()).version === version) throw missing(name);
        location.reload(); // it was published again while this page was open
        return new Promise(() => {});
    }

    /**
     * @param {string} start of an id
     * @param {number} shards
     */
    async function gamesStarting(start, shards) {
        if (!/^[0-9a-f]+$/.test(start) || start.length < SHORTEST_ID) return [];
        const [first, last] = ["0", "f"].map((digit) => {
            const digits = start.padEnd(SHARD_DIGITS, digit).slice(0, SHARD_DIGITS);
            return Math.floor(parseInt(digits, 16) * shards / 16 ** SHARD_DIGITS);
        });
        /** @type {GameView[][]} */
        const files = await Promise.all(
            range(last - first + 1).map((index) => loadView(`games-${first + index}`)));
        return files.flat().filter((game) => game.id.startsWith(start));
    }

    source.summary = async () => summary ||= await newestSummary();
    source.crosstable = () => loadView("crosstable");
    source.stages = () => loadView("stages");
    source.entry = (row) => loadView(`entry-${row.key}`);
    source.game = async (id, { shards }) => {
        const games = await gamesStarting(id.toLowerCase(), shards);
        if (games.length === 1) return games[0];
        throw new Error(games.length ? "Several games have an id that starts so. Give more of it."
            : "This report has no such game. Check the id, or find the game on its entry's page.");
    };
    source.analysis = async (game) => {
        if (summary?.is_analysed) return "values" in game ? /** @type {any} */ (game) : undefined;
        throw new Error("This report was written with --no-analysis. " +
            "For exact values, ask for one without it.");
    };
})();
