// What the check made of one version.

import { languageLabel } from "../labels.js";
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
function failure({ detail, evidence, exchange, position }) {
    return [
        html("div", { class: "problem" }, html("h3", {}, "What went wrong, and the fix"),
            faultText(detail || "", evidence || undefined)),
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
            language && ` (${languageLabel(language)})`, "."),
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
