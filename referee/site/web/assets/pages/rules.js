// The rules of the game, in the words and with the examples that the server gives.
"use strict";

/**
 * @typedef {object} Rule
 * @property {string} heading
 * @property {string} text
 * @property {{caption: string, states: any[], winning_cells?: number[][]}} [example]
 */

/**
 * @param {Summary} summary
 * @returns {Rule[]}
 */
function rulesOf({ rules, about, states = [] }) {
    return rules?.map((rule) => ({ ...rule, text: withMinusSigns(rule.text) })) || [{
        heading: "How to play",
        text: about || "The game's file does not put its rules in words. Ask your instructor.",
        example: { caption: "The start.", states },
    }];
}

/**
 * @param {Summary} summary
 * @param {Rule} rule
 */
function ruleCard(summary, { heading, text, example }) {
    const board = example && boardOf(summary).draw({
        options: summary.options, states: example.states, winningCells: example.winning_cells,
        isExample: true,
    });
    return html("section", { class: "card rule" },
        html("div", {}, html("h2", {}, heading), rulesText(text)),
        example && html("figure", {}, html("div", { class: "board" }, board),
            html("figcaption", {}, example.caption)));
}

pages.set("rules", async (summary) => ({
    title: "Rules",
    content: [
        pageHeading(summary.title, conditions(summary)),
        ...rulesOf(summary).map((rule) => ruleCard(summary, rule)),
        html("p", { class: "footnote" }, "On this site, ", playerMark(1), " is player 1 and ",
            playerMark(2), " is player 2. A ply is one move by one player."),
    ],
}));
