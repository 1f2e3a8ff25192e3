// The buttons and boxes that several cards use.

import { download } from "../downloads.js";
import { state, update } from "../state.js";

const COPIED_MS = 2500;

/**
 * @param {string} id
 * @param {string} heading
 * @param {...(Child | Child[])} children
 */
export function namedCard(id, heading, ...children) {
    return Object.assign(card(heading, ...children), { id, tabIndex: -1 });
}

/**
 * @param {string} name unique to what it does
 * @param {Child | Child[]} label
 * @param {(event: Event) => void} click
 * @param {Attributes} attributes
 */
export function button(name, label, click, attributes = {}) {
    return html("button", { type: "button", name, click, ...attributes }, label);
}

/**
 * @param {string} summary
 * @param {...(Child | Child[])} children
 */
export function folded(summary, ...children) {
    return html("details", { "data-key": summary },
        html("summary", {}, summary), html("div", { class: "parts" }, ...children));
}

/**
 * What a program wrote, as it wrote it.
 * @param {string} label
 * @param {string} text
 */
export function output(label, text) {
    const attributes = { class: "evidence", tabindex: 0, role: "group", "aria-label": label };
    return html("pre", attributes, text);
}

/**
 * It opens beside this page, which may be sending.
 * @param {string} label
 * @param {string[]} parts of its address on the public site
 * @param {Attributes} attributes
 */
export function publicLink(label, parts, attributes = {}) {
    const href = `./${address(...parts)}`;
    return html("a", { href, target: "_blank", rel: "noreferrer", ...attributes }, label);
}

/**
 * @param {string} path
 * @param {string} filename
 * @param {string} label
 * @param {Attributes} attributes
 */
export function downloadButton(path, filename, label, attributes = {}) {
    const problem = state.downloads.get(path);
    return [
        button(path, problem === null ? "Downloading…" : label, () => download(path, filename),
            attributes),
        problem && html("p", { class: "fault", role: "alert" },
            `It was not downloaded. ${problem} Try again in a moment.`),
    ];
}

/**
 * Plain http has no navigator.clipboard. If this way fails too, the text is left selected.
 * @param {Event} event
 */
function copyCommand({ currentTarget }) {
    const lines = /** @type {Element} */ (currentTarget).previousElementSibling;
    if (!lines) return;
    getSelection()?.selectAllChildren(lines);
    if (!document.execCommand("copy")) return;
    update({ copied: lines.textContent });
    setTimeout(() => update({ copied: null }), COPIED_MS);
}

/** @param {boolean} isWindows */
function systemButton(isWindows) {
    return button(isWindows ? "windows" : "unix", isWindows ? "Windows" : "macOS or Linux",
        () => update({ isWindows }), { "aria-pressed": String(state.isWindows === isWindows) });
}

/** @param {string} lines */
export function commandBox(lines) {
    return html("div", { class: "command" },
        html("div", { class: "switch", role: "group", "aria-label": "Your computer" },
            systemButton(true), systemButton(false)),
        html("pre", { translate: "no" }, lines),
        button("copy", state.copied === lines ? "Copied" : "Copy", copyCommand));
}
