// The starters and the tester, with the line that runs one on the other.

import { testerLines } from "../commands.js";
import { languageLabel } from "../labels.js";
import { state, update } from "../state.js";
import { button, commandBox, downloadButton, namedCard } from "./controls.js";

/**
 * Those that the server can run. If it can run none, they still serve as examples.
 * @param {Assignment} assignment
 */
function engineStarters({ starters, languages }) {
    const engines = starters.filter((starter) => starter.is_engine);
    const usable = engines.filter(({ kind }) => languages.includes(languageLabel(kind)));
    return usable.length > 0 ? usable : engines;
}

/** @param {Assignment} assignment */
export function chosenStarter(assignment) {
    const engines = engineStarters(assignment);
    return engines.find((starter) => starter.kind === state.starterKind) || engines.at(0);
}

/**
 * @param {Starter} starter
 * @param {Starter} chosen
 */
function languageButton({ kind }, chosen) {
    return button(kind, languageLabel(kind), () => update({ starterKind: kind }),
        { "aria-pressed": String(kind === chosen.kind) });
}

/** @param {Starter} starter */
function starterButton({ kind, filename }) {
    return downloadButton(`me/starters/${encodeURIComponent(kind)}`, filename,
        `Download ${filename}`);
}

/** @param {Assignment} assignment */
export function startersCard(assignment) {
    const { starters, tester_options: options } = assignment;
    const chosen = chosenStarter(assignment);
    const tester = starters.find((starter) => starter.kind === "tester");
    if (!chosen) return null;
    return namedCard("starters", "Start from a working program",
        html("div", { class: "switch", role: "group", "aria-label": "Your language" },
            engineStarters(assignment).map((starter) => languageButton(starter, chosen))),
        html("p", {}, "The starter plays at random. Your job is the function that chooses a move."),
        starterButton(chosen),
        tester && [
            html("h3", {}, "Test it on your computer"),
            ...starterButton(tester),
            html("p", {}, "Put both files in one folder, open a terminal there, and run this. " +
                "The tester needs Python 3.8 or later."),
            commandBox(testerLines(chosen, tester, options, state.isWindows)),
        ]);
}
