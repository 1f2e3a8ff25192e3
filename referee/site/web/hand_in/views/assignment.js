// The assignment: its limits, languages, opponents and rules.

import { listed } from "../labels.js";
import { namedCard, publicLink } from "./controls.js";

/**
 * @param {Assignment} assignment
 * @returns {[string, string | number][]}
 */
function facts({ options, limits, languages, opponents }) {
    return [
        ...Object.entries(options), ...limits,
        ["Opponents", listed(opponents) || "the rest of the class"],
        ["Languages", listed(languages)],
    ];
}

/** @param {Assignment} assignment */
export function assignmentCard(assignment) {
    return namedCard("assignment", "The assignment",
        html("dl", { class: "facts" }, facts(assignment).map(([label, value]) =>
            html("div", {}, html("dt", {}, label), html("dd", {}, value)))),
        html("p", {}, "Your program is built and run on Linux, with no network. Use only your " +
            "language's standard library, unless your course supplies more."));
}

/** @param {Assignment} assignment */
export function rulesCard({ title, rules }) {
    return namedCard("rules", `The rules of ${title}`, rulesText(rules || ""),
        html("p", {}, publicLink("See the rules with pictures", ["rules"])));
}
