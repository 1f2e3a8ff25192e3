// Values that last as long as the browser's tab. Where a browser gives no storage, as some do to a
// page from disk, nothing is kept.
"use strict";

/** @param {string} key */
function readFromTab(key) {
    try {
        return JSON.parse(sessionStorage.getItem(key) || "null");
    } catch {
        return null;
    }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
function keepInTab(key, value) {
    try {
        sessionStorage.setItem(key, JSON.stringify(value));
    } catch {
        // it then lasts as long as the page
    }
}
