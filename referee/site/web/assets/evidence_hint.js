// Tells a student how to see an error message that the site keeps private.
"use strict";

/**
 * @param {Summary} summary
 * @param {string} reason
 * @param {string | null} id of a game with that fault, if one was played
 */
function evidenceHint(summary, reason, id) {
    if (!["crash", "no_start"].includes(reason) || (summary.shows_evidence && id)) return null;
    return html("p", { class: "detail muted hint" },
        "What it wrote, such as an error and its line, is not shown here. ",
        "To see that, run it with ",
        html("code", {}, "tester.py"), " or ", html("code", {}, "referee check"),
        id && [", or ask your instructor for what ",
            html("code", {}, `referee replay DIR ${id.slice(0, 8)}`), " prints"],
        ".");
}
