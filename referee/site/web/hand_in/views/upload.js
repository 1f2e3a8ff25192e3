// The card for handing in, and what became of the latest try.

import { curlLine } from "../commands.js";
import { listed, sizeLabel } from "../labels.js";
import { stopSending } from "../sending.js";
import { currentDelivery, newestNumber, state, update } from "../state.js";
import { button, commandBox, folded, namedCard } from "./controls.js";
import { chosenStarter } from "./starters.js";

function dropZone() {
    const most = state.assignment?.max_upload_bytes;
    return html("div", { class: state.isDragging ? "drop-zone ready" : "drop-zone" },
        html("div", { class: "actions" },
            button("files", "Choose files", () => byId("files").click(), { class: "primary" }),
            button("folder", "Choose a folder", () => byId("folder").click()),
            html("span", { class: "drop-hint" },
                state.isDragging ? "Let go to hand it in" : "or drop them on this page")),
        html("p", { class: "muted" }, "Choose all of your source files together, or one zip",
            most ? `, up to ${sizeLabel(most)}` : "", ". They are sent at once."));
}

function courseFilesNote() {
    const supplied = state.assignment?.course_files ?? [];
    return supplied.length > 0 && html("p", { id: "course-files" },
        `Your course adds ${listed(supplied, 20)} to what you hand in, in place of any file of ` +
        "yours with the same name. If your instructor named the file to write, use that name.");
}

/** @param {number} share */
function progressBar(share) {
    const done = Math.floor(share * 100);
    return html("div", { role: "progressbar", "aria-label": "Sent", "aria-valuenow": done },
        meter(share));
}

/**
 * @param {Me} me
 * @param {import("../state.js").Delivery} delivery
 */
function deliveryButtons(me, { retry, canStop }) {
    return html("div", { class: "actions" },
        retry && me.is_open &&
            button("retry", "Send it again, unchanged", () => state.delivery?.retry?.()),
        canStop ? button("stop", "Stop", stopSending)
            : button("dismiss", "Dismiss", () => update({ delivery: null })));
}

/** @param {Me} me */
function deliveryNote(me) {
    const delivery = currentDelivery();
    if (!delivery) return null;
    const { phase, headline, advice, share, version } = delivery;
    const isToldAbove = version === newestNumber() && !advice;
    if (isToldAbove) return null;
    return html("div", { id: "delivery", class: `problem ${phase}` },
        html("h3", {}, headline),
        share !== undefined && progressBar(share),
        advice && html("p", { class: "detail" }, advice),
        phase !== "stored" && deliveryButtons(me, delivery));
}

function curlSection() {
    const filename = state.assignment && chosenStarter(state.assignment)?.filename || "engine.py";
    return folded("Hand in from a terminal",
        html("p", {}, "Run this in your program's folder. In both places, change ",
            html("code", {}, filename), " to the name of your file or zip, with no spaces."),
        commandBox(curlLine(filename, state.isWindows)),
        html("p", { class: "muted" }, "An answer such as ", html("code", {}, '{"number":3}'),
            " means that it is stored. The result appears on this page. The line holds the " +
            "secret of your link, so keep it out of shared files and repositories."));
}

/** @param {Me} me */
export function uploadCard(me) {
    if (!me.is_open) {
        return namedCard("upload", "Handing in is closed", deliveryNote(me),
            html("p", {}, "What arrived before the deadline stands. If you need more time, " +
                "write to your instructor, and attach your files as they are now."));
    }
    const heading = me.versions.length > 0 ? "Hand in a new version" : "Hand in your program";
    return namedCard("upload", heading, deliveryNote(me), dropZone(), courseFilesNote(),
        curlSection());
}
