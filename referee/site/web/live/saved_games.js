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
        try {
            return JSON.parse(sessionStorage.getItem(JSON.stringify([this.prefix, key])) || "null");
        } catch {
            return null; // a browser may be set to give no storage
        }
    }

    /**
     * @param {Opponent | "latest"} key
     * @param {SavedGame | Opponent | null} value
     */
    write(key, value) {
        try {
            sessionStorage.setItem(JSON.stringify([this.prefix, key]), JSON.stringify(value));
        } catch {
            // the game then lasts as long as the page
        }
    }
}
