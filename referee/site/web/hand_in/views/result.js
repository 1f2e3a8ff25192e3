// What the check made of one version.

import { languageLabel } from "../labels.js";
import { state } from "../state.js";
import { folded, namedCard, output } from "./controls.js";

const MARKS = { passed: "✓", failed: "✗", skipped: "–" };

/** @param {CheckStep} step */
function stepLine({ title, outcome, remark }) {
    return html("li", { class: outcome },
        html("span", { class: "sign", role: "img", "aria-label": outcome }, MARKS[outcome]),
        html("span", {}, title, remark && html("span", { class: "muted" }, ` · ${remark}`)));
}

/** @param {Version} version */
function steps({ checks }) {
    const passed = checks.filter((step) => step.outcome === "passed").length;
    return checks.length > 0 && folded(`${passed} of ${counted(checks.length, "step")} passed`,
        html("ul", { class: "checks" }, checks.map(stepLine)));
}

/** @param {Version} version */
function isCourseProgram({ program }) {
    return state.assignment?.course_files.some((path) => `/${program}`.endsWith(`/${path}`));
}

/**
 * The first error of a game that was written for people hides that it is no engine at all.
 * @param {Version} version
 */
function startingAdvice(version) {
    const [, start] = version.checks;
    if (!start || start.outcome === "passed") return null;
    return html("p", { class: "advice" }, isCourseProgram(version)
        ? "Your course's program looks for your file and your functions by name. Check that " +
            "they have exactly the names that your instructor gave."
        : "Did you write it without the starter? A game with its own window, menu or keyboard " +
            "input cannot play here. Download the starter, and move your search into it.");
}

/** @param {Version} version */
function failure(version) {
    const { detail, evidence, exchange, position } = version;
    return [
        html("div", { class: "problem" }, html("h3", {}, "What went wrong, and the fix"),
            faultText(detail || "", evidence || undefined)),
        startingAdvice(version),
        position && folded("The position", output("The position", position)),
        exchange && folded("The messages to (>) and from (<) your program",
            output("Messages", exchange)),
    ];
}

/** @param {Version} version one that has its result */
export function resultParts(version) {
    const { program, language, figures, notes } = version;
    return [
        program && html("p", { class: "program" }, "Its main file is ", html("code", {}, program),
            language && ` (${languageLabel(language)})`,
            isCourseProgram(version) ? ", which your course supplies." : "."),
        ...version.status === "failed" ? failure(version) : [],
        ...notes.map((note) => html("div", { class: "problem unsure" }, faultText(note, ""))),
        figures.length > 0 && html("ul", { class: "figures muted" },
            figures.map((figure) => html("li", {}, figure))),
        steps(version),
    ];
}

/** @param {Me} me */
export function resultCard(me) {
    const latest = me.versions.at(-1);
    if (!latest || latest.status === "checking") return null;
    return namedCard("result", `Version ${latest.number} ${latest.status} the check`,
        resultParts(latest));
}
