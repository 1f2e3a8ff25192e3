// What a reader has done to a page: searched, lengthened lists, scrolled. It is read from the
// document, so that no page need keep it, and is stored in the history for Back and Reload.
"use strict";

/**
 * @typedef {object} PageState
 * @property {string[]} searches
 * @property {Record<string, number>} rows of each list that can grow, by its card's heading
 * @property {number[]} sideways how far each wide table is scrolled
 * @property {number} top
 */

const pageState = (() => {
    const REST_MS = 200; // browsers limit how often the history may change
    let timer = 0;

    /** @returns {HTMLInputElement[]} */
    const searches = () => /** @type {any} */ (all("input[type=search]"));
    /** @returns {HTMLButtonElement[]} */
    const moreButtons = () => /** @type {any} */ (all("button.more"));
    /** @param {string} selector */
    const all = (selector) => [...byId("page").querySelectorAll(selector)];
    /** @param {Element} more */
    const listName = (more) => more.closest(".card")?.querySelector("h2")?.textContent || "";
    /** @param {Element} more */
    const rowCount = (more) => more.parentElement?.querySelectorAll("tbody tr").length || 0;

    /** @returns {PageState} */
    function read() {
        return {
            searches: searches().map((search) => search.value),
            rows: Object.fromEntries(moreButtons().map((more) => [listName(more), rowCount(more)])),
            sideways: all(".scroll").map((holder) => holder.scrollLeft),
            top: scrollY,
        };
    }

    /** @param {PageState} state */
    function restoreContent(state) {
        searches().forEach((search, index) => {
            if (!state.searches[index]) return;
            search.value = state.searches[index];
            search.dispatchEvent(new Event("input", { bubbles: true }));
        });
        for (const more of moreButtons()) {
            while (!more.hidden && rowCount(more) < state.rows[listName(more)]) more.click();
        }
        all(".scroll").forEach((holder, index) => holder.scrollTo(state.sideways[index] || 0, 0));
    }

    /** @param {PageState} state */
    function restore(state) {
        restoreContent(state);
        scrollTo(0, state.top);
    }

    /** Not of a page that is being left, nor of a message that stands in for one. */
    function save() {
        clearTimeout(timer);
        if (!currentPage || !shownSummary) return;
        history.replaceState({ ...history.state, page: read() }, "");
    }

    function saveAtRest() {
        clearTimeout(timer);
        timer = setTimeout(save, REST_MS);
    }

    history.scrollRestoration = "manual"; // the browser would try it before the page is drawn
    addEventListener("scroll", saveAtRest, true);
    addEventListener("input", saveAtRest, true);
    addEventListener("click", (event) => {
        if (/** @type {Element} */ (event.target).closest("a")) save();
        else saveAtRest();
    }, true);
    addEventListener("popstate", () => clearTimeout(timer));
    return { read, restoreContent, restore };
})();
