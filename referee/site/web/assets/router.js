// Shows the page that the address names after its "#", so that links work from disk too.
"use strict";

/**
 * On the live site, new results go to a page's `refresh`. One with neither that nor `enter` is just
 * opened again. One with only `enter` is left as it is, and is not called live.
 * @typedef {object} Page
 * @property {string} title
 * @property {Child[]} content
 * @property {(summary: Summary) => void | Promise<void>} [refresh] after new results
 * @property {(event: KeyboardEvent) => boolean} [onKey] true when it used the key
 * @property {() => void} [enter] once it is in the document
 * @property {() => void} [leave]
 *
 * @typedef {object} Scene
 * @property {Record<string, number>} options
 * @property {any[]} states up to the one to show, which is last
 * @property {number[][]} [winningCells]
 * @property {string[]} [names] of players 1 and 2
 * @property {boolean} [isExample] of a rule, with a caption
 * @property {boolean} [isOver]
 * @property {Map<string, string>} [offers] a class for each place that has a part in play
 *
 * @typedef {object} Board
 * @property {(scene: Scene) => Element} draw
 * @property {(scene: Scene) => Element} drawSmall
 * @property {(options: Record<string, number>) => number[]} [digits] every move, legal or not
 */

/** @type {Map<string, (summary: Summary, ...parts: string[]) => Promise<Page>>} */
const pages = new Map();

/** @type {Record<string, Board>} */
const boards = {};

/** @type {Page | null} */
let currentPage = null;
/** @type {Summary | null} what the page shows; null if it could not be had */
let shownSummary = null;
let latestVisit = 0;

/** A failure that says nothing of the page, and may be over when we next ask. */
class PassingProblem extends Error {}

/**
 * A rules file may well be called link4, so the name alone does not tell which board to use.
 * @param {Summary} summary
 */
function boardOf(summary) {
    return isRulesFile(summary) ? anyGameBoard : boards[summary.game];
}

/**
 * @param {unknown} problem
 * @returns {Page}
 */
function problemPage(problem) {
    const title = "This page cannot be shown";
    const back = html("a", { href: "#/" }, "Back to the standings");
    return { title, content: [pageHeading(title, problemText(problem)), html("p", {}, back)] };
}

/** @returns {string[]} the page's name, and what follows it */
function addressParts() {
    const [first, ...parts] = location.hash.slice(2).split("/");
    return [first || "standings", ...parts];
}

/** @param {Summary} summary */
function showMasthead(summary) {
    byId("brand").textContent = summary.title;
    byId("stages-link").textContent = stagesTitle(summary);
    byId("stages-link").hidden = byId("projector-link").hidden = !hasStages(summary);
}

/** @param {Summary} summary */
async function openPage(summary) {
    const [name, ...parts] = addressParts();
    const open = pages.get(name);
    if (!open) throw new Error("There is no such page.");
    return open(summary, ...parts.map(decodeURIComponent));
}

function leavePage() {
    if (currentPage && currentPage.leave) currentPage.leave();
    currentPage = null;
}

/** @param {Page} page */
function setPage(page) {
    currentPage = page;
    document.title = `${page.title} · ${byId("brand").textContent}`;
}

/** @returns {Promise<[Page, Summary | null]>} */
async function loadPage() {
    let summary = null;
    try {
        summary = await loadSummary();
        showMasthead(summary);
        return [await openPage(summary), summary];
    } catch (problem) {
        return [problemPage(problem), problem instanceof PassingProblem ? null : summary];
    }
}

async function visit() {
    const thisVisit = ++latestVisit;
    const state = history.state;
    leavePage();
    const main = byId("page");
    main.setAttribute("aria-busy", "true");
    const [page, summary] = await loadPage();
    if (thisVisit !== latestVisit) return;

    setPage(page);
    shownSummary = summary;
    for (const link of document.querySelectorAll("nav a")) {
        const isCurrent = link.getAttribute("data-page") === addressParts()[0];
        link.setAttribute("aria-current", isCurrent ? "page" : "false");
    }
    fill(main, page.content).removeAttribute("aria-busy");
    if (thisVisit > 1) main.focus({ preventScroll: true });
    scrollTo(0, 0);
    if (page.enter) page.enter();
    if (state && state.page) pageState.restore(state.page);
    dispatchEvent(new Event("pagechange"));
}

addEventListener("DOMContentLoaded", visit);
addEventListener("hashchange", visit);
addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const isTyping = target.matches("select, input[type=search]");
    const isPressing = event.key === " " && target.matches("button");
    if (isTyping || isPressing || event.ctrlKey || event.altKey || event.metaKey) return;
    if (currentPage && currentPage.onKey && currentPage.onKey(event)) event.preventDefault();
});
