// Shows the page that the address names after its "#", so that links work from disk too.
"use strict";

/**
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
let latestVisit = 0;

/**
 * A rules file may well be called link4, so the name alone does not tell which board to use.
 * @param {Summary} summary
 */
function boardOf(summary) {
    return isRulesFile(summary) ? anyGameBoard : boards[summary.game];
}

/** @param {...(string | number)} parts */
function address(...parts) {
    return `#/${parts.map(encodeURIComponent).join("/")}`;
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

/** @param {unknown} problem */
function problemText(problem) {
    return problem instanceof Error ? problem.message : String(problem);
}

/**
 * @param {string} name
 * @param {string[]} parts
 */
async function openPage(name, parts) {
    const summary = await loadSummary();
    byId("brand").textContent = summary.title;
    byId("stages-link").textContent = stagesTitle(summary);
    byId("stages-link").hidden = byId("projector-link").hidden = !hasStages(summary);
    const open = pages.get(name);
    if (!open) throw new Error("There is no such page.");
    return open(summary, ...parts.map(decodeURIComponent));
}

async function visit() {
    const thisVisit = ++latestVisit;
    const [first, ...parts] = location.hash.slice(2).split("/");
    const name = first || "standings";
    if (currentPage && currentPage.leave) currentPage.leave();
    currentPage = null;
    const main = byId("page");
    main.setAttribute("aria-busy", "true");
    const page = await openPage(name, parts).catch(problemPage);
    if (thisVisit !== latestVisit) return;

    currentPage = page;
    document.title = `${page.title} · ${byId("brand").textContent}`;
    for (const link of document.querySelectorAll("nav a")) {
        const isCurrent = link.getAttribute("data-page") === name;
        link.setAttribute("aria-current", isCurrent ? "page" : "false");
    }
    fill(main, page.content).removeAttribute("aria-busy");
    if (thisVisit > 1) main.focus({ preventScroll: true });
    scrollTo(0, 0);
    if (page.enter) page.enter();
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
