// The rules of a game that comes from a rules file, in its author's words.
"use strict";

/**
 * A line break inside a paragraph is only where the file's margin was, except in a list or a
 * drawing.
 * @param {string} about
 */
function rulesText(about) {
    const paragraphs = about.split(/\n\s*\n/).filter((paragraph) => paragraph.trim());
    return html("div", { class: "rules" }, paragraphs.map((paragraph) => {
        if (paragraph.split("\n").every((line) => /^\s/.test(line))) {
            return html("pre", { tabindex: 0 }, paragraph);
        }
        return html("p", { dir: "auto" }, paragraph.replace(/\n(?!\s*([-*•]|\d+[.)])\s)\s*/g, " "));
    }));
}

pages.set("rules", async (summary) => {
    if (!summary.about || !summary.states) throw new Error("There is no such page.");
    const words = html("section", { class: "card" }, rulesText(summary.about));
    const start = card("The start", html("div", { class: "board" },
        boardOf(summary).draw({ options: summary.options, states: summary.states })));
    return {
        title: "Rules",
        content: [
            pageHeading(summary.title, conditions(summary)),
            html("div", { class: "arena" }, words, start),
        ],
    };
});
