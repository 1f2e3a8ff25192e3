// A game with each opponent, kept for as long as the browser's tab.
"use strict";

/**
 * @typedef {object} SavedGame
 * @property {number} seat the person's
 * @property {Move[]} moves
 * @property {string | null} handle
 * @property {MoveProgress | null} answer the engine's latest, unless the person has moved since
 */

class SavedGames {
    /** @param {Summary} summary */
    constructor(summary) {
        /** Several tournaments may share a host, or follow each other at one address. */
        this.prefix = ["play", location.pathname, summary.game, summary.options];
    }

    /** @param {Opponent | "latest"} key */
    read(key) {
        return readFromTab(JSON.stringify([this.prefix, key]));
    }

    /**
     * @param {Opponent | "latest"} key
     * @param {SavedGame | Opponent | null} value
     */
    write(key, value) {
        keepInTab(JSON.stringify([this.prefix, key]), value);
    }
}

/** In place of a handle that is another tab's. The server knows no such game. */
const COPIED_HANDLE = "copied";

/** A copy of a tab gets its storage while it is still open, and must leave its engines alone. */
function claimStorage() {
    const key = "referee-is-open";
    try {
        const isCopy = sessionStorage.getItem(key);
        for (const [name, saved] of isCopy ? Object.entries(sessionStorage) : []) {
            sessionStorage.setItem(name,
                saved.replace(/"handle":"\w+"/, `"handle":"${COPIED_HANDLE}"`));
        }
        sessionStorage.setItem(key, "yes");
        addEventListener("pageshow", () => sessionStorage.setItem(key, "yes"));
        addEventListener("pagehide", () => sessionStorage.removeItem(key));
    } catch {
        // with no storage, nothing is copied
    }
}

claimStorage();
