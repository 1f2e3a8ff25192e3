// Brings the page that is showing up to date, without disturbing its reader.
"use strict";

/** @param {Page} page */
function followsResults(page) {
    return Boolean(page.refresh) || !page.enter;
}

/** Fails if the server cannot be asked just now, and then leaves the page as it is. */
const refreshPage = (() => {
    /** @param {Element} control */
    function identity(control) {
        return ["href", "name", "value", "class"].map((name) => control.getAttribute(name)).join();
    }

    /** @param {Element} control @returns {HTMLElement[]} the page's controls that look like it */
    function controlsLike(control) {
        return /** @type {HTMLElement[]} */ ([...byId("page").querySelectorAll(control.tagName)])
            .filter((other) => identity(other) === identity(control));
    }

    /**
     * A part that has not changed stays, with any text that is selected in it. One with a control
     * does not, since that would go on acting on the old results.
     * @param {Child[]} content
     */
    function replaceParts(content) {
        const main = byId("page");
        const old = new Set(main.children);
        const parts = [...html("div", {}, content).children].map((part) => {
            const same = !part.querySelector("button:not([hidden]), input") &&
                [...old].find((other) => other.isEqualNode(part));
            return same && old.delete(same) ? same : part;
        });
        for (const part of old) part.remove();
        parts.forEach((part, index) => {
            const present = main.children[index] || null;
            if (present !== part) main.insertBefore(part, present);
        });
    }

    /** @param {Page} page */
    function swapPage(page) {
        const state = pageState.read();
        const focused = /** @type {HTMLElement} */ (document.activeElement);
        const place = controlsLike(focused).indexOf(focused);
        setPage(page);
        replaceParts(page.content);
        pageState.restoreContent(state); // to set the scroll would stop a swipe
        controlsLike(focused)[place]?.focus({ preventScroll: true });
    }

    /** @param {Summary} summary A server may come back with another tournament. */
    function kindOf(summary) {
        return [summary.title, summary.format, conditions(summary)].join();
    }

    /** @param {unknown} problem */
    function pageFor(problem) {
        if (problem instanceof PassingProblem) throw problem;
        return problemPage(problem);
    }

    /**
     * @param {Page} page
     * @param {Summary} summary
     * @returns {Promise<Page>} that page, or one to take its place
     */
    async function updated(page, summary) {
        const isSameKind = shownSummary !== null && kindOf(shownSummary) === kindOf(summary);
        if (!isSameKind || !(page.refresh || page.enter)) return openPage(summary);
        if (page.refresh) await page.refresh(summary);
        return page;
    }

    return async () => {
        const [page, hash] = [currentPage, location.hash];
        const summary = await loadSummary();
        if (!page || page !== currentPage) return;
        showMasthead(summary);
        const next = await updated(page, summary).catch(pageFor);
        if (page !== currentPage) return;
        if (next !== page) {
            // A click that has begun, or a filter chosen meanwhile, would be lost. So it waits.
            if (byId("page").matches(":active") || hash !== location.hash) return;
            const kept = !shownSummary && history.state?.page; // by Back, while the server was away
            leavePage();
            swapPage(next);
            if (next.enter) next.enter();
            if (kept) pageState.restore(kept);
        }
        shownSummary = summary;
    };
})();
