// The list of versions: which one plays, and the way back to an earlier one.

import { momentLabel } from "../clock.js";
import { sizeLabel } from "../labels.js";
import { goBack } from "../sending.js";
import { queueLabel } from "../standing.js";
import { state, update } from "../state.js";
import { button, downloadButton, namedCard } from "./controls.js";
import { resultParts } from "./result.js";

const MARKS = { passed: ["Passed", "won"], failed: ["Failed", "lost"], checking: ["Waiting", ""] };

/** @param {Version} version */
function statusMark({ status }) {
    const [label, kind] = MARKS[status];
    return html("span", { class: `result ${kind}` }, label);
}

/**
 * @param {Me} me
 * @param {Version} version
 */
function description(me, version) {
    const facts = [html("bdi", {}, version.filename), sizeLabel(version.size),
        momentLabel(version.received),
        me.members.length > 1 && html("bdi", {}, `by ${version.by}`),
        version.copy_of && `a copy of version ${version.copy_of}`,
        version.status === "checking" && queueLabel(version).toLowerCase()].filter(Boolean);
    return html("div", { class: "about" },
        html("b", {}, `Version ${version.number}`),
        version.number === me.playing && html("span", { class: "tag plays" }, "Plays"),
        html("p", { class: "muted" }, facts.flatMap((fact, index) => [index > 0 && " · ", fact])));
}

/** @param {number} shown */
function resultButton(shown) {
    const toggle = () => {
        if (!state.openVersions.delete(shown)) state.openVersions.add(shown);
        update();
    };
    return button("result", "Result", toggle, {
        "aria-expanded": String(state.openVersions.has(shown)),
        "aria-label": `Result of version ${shown}`,
    });
}

/**
 * Going back to the one that plays makes sense only to outdo a newer one that may yet pass.
 * @param {Me} me
 * @param {Version} version
 */
function canGoBack(me, version) {
    if (!me.is_open || version.status === "checking") return false;
    return version.status === "failed" || version.number !== me.playing ||
        me.versions.some((v) => v.number > version.number && v.status === "checking");
}

/** @param {Version} version */
function againButton({ number: earlier, status }) {
    const isAsking = () => state.goingBackTo === earlier;
    const label = status === "passed" ? "Go back to it" : "Check again";
    return button("again", label, () => update({ goingBackTo: isAsking() ? null : earlier }),
        { "aria-expanded": String(isAsking()), "aria-label": `${label}: version ${earlier}` });
}

/**
 * One stray tap in the last minute must not change what is graded.
 * @param {Version} version
 */
function question({ number: earlier, status }) {
    return html("div", { class: "problem unsure" },
        html("p", {}, `This hands in a copy of version ${earlier} as your newest. `,
            status === "passed" ? "It then plays, in place of what plays now."
                : "It helps only if the failure was by chance, as with a slow move."),
        html("div", { class: "actions" },
            button("confirm", "Hand it in again", () => goBack(earlier), { class: "primary" }),
            button("cancel", "Cancel", () => update({ goingBackTo: null }))));
}

/**
 * @param {Me} me
 * @param {Version} version
 */
function versionRow(me, version) {
    const { number: own, filename } = version;
    const hasResult = version.status !== "checking";
    const mayGoBack = canGoBack(me, version);
    return html("li", { id: `version-${own}` }, statusMark(version), description(me, version),
        html("div", { class: "actions" }, mayGoBack && againButton(version),
            hasResult && resultButton(own),
            downloadButton(`me/versions/${own}`, filename, "Download",
                { "aria-label": `Download version ${own}` })),
        mayGoBack && state.goingBackTo === own && question(version),
        hasResult && state.openVersions.has(own) &&
            html("div", { class: "parts" }, resultParts(version)));
}

/** @param {Me} me */
export function versionsCard(me) {
    return me.versions.length > 0 && namedCard("versions", "Your versions",
        html("p", { class: "muted" },
            "The latest version that passed plays. If none has passed, the latest does."),
        html("ul", { class: "rows" }, me.versions.map((v) => versionRow(me, v)).reverse()));
}
