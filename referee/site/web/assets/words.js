// How numbers, results and values are put for a reader.
"use strict";

const NUMBER_FORMAT = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

/** @param {number} value */
function number(value) {
    return NUMBER_FORMAT.format(value);
}

/**
 * @param {number} count
 * @param {string} one
 */
function counted(count, one, many = `${one}s`) {
    return `${number(count)} ${count === 1 ? one : many}`;
}

/** @param {number} value such as 1.5, which is written 1½ */
function points(value) {
    return value === 0.5 ? "½" : number(Math.floor(value)) + (value % 1 ? "½" : "");
}

/** @param {number} elo */
function rating(elo) {
    return String(Math.round(elo)).replace("-", "−");
}

/** @param {string} text ours, in which "9 - s" gets a real minus and stays on one line */
function withMinusSigns(text) {
    return text.replaceAll(" - ", "\u00a0−\u00a0");
}

/** @param {number} share */
function percent(share) {
    return share > 0 && share < 0.005 ? "under 1%" : `${Math.round(share * 100)}%`;
}

/** @param {number} ms */
function duration(ms) {
    if (ms >= 1000) return `${Number((ms / 1000).toFixed(2))}\u00a0s`;
    return `${Number(ms.toFixed(ms < 1 ? 2 : ms < 10 ? 1 : 0))}\u00a0ms`;
}

const REASONS = new Map([
    ["rules", "Played out"],
    ["timeout", "Out of time"],
    ["illegal_move", "Illegal move"],
    ["crash", "Crashed"],
    ["no_start", "Did not start"],
    ["memory", "Out of memory"],
    ["resource", "Over a limit"],
]);

/** @param {string} reason */
function reasonLabel(reason) {
    return REASONS.get(reason) || "Fault";
}

/** @param {string} value "W7", "L12", "D" or "?", for the player who moves */
function valueLabel(value) {
    if (value[0] === "W") return `wins in ${counted(Number(value.slice(1)), "ply", "plies")}`;
    if (value[0] === "L") return `loses in ${counted(Number(value.slice(1)), "ply", "plies")}`;
    return value === "D" ? "draws" : "was not solved in time";
}

/** @param {Summary} summary */
function timeLimits({ time_ms: time, bank_ms: bank, increment_ms: increment }) {
    const perMove = time ? `${duration(time)} a move` : "";
    if (!bank) return perMove;
    return `${duration(bank)} a game` + (increment ? ` plus ${duration(increment)} a move` : "") +
        (perMove && ` (at most ${perMove})`);
}

/** @param {Summary} summary */
function conditions(summary) {
    const options = Object.entries(summary.options).map(([name, value]) => `${name} ${value}`);
    return [options.join(", "), timeLimits(summary)].filter(Boolean).join(" · ");
}

/**
 * @param {Summary} summary
 * @param {Move} move
 */
function isPass(summary, move) {
    return move === 0 && summary.zero_is_pass;
}

/**
 * @param {Summary} summary
 * @param {Move} move
 */
function moveLabel(summary, move) {
    if (typeof move === "string") return move;
    return isPass(summary, move) ? "pass" : `${summary.move_noun} ${move}`;
}

/**
 * The name to show for an entry, which may have been dropped.
 * @param {Summary} summary
 * @param {string} name
 */
function shownName(summary, name) {
    const row = summary.byName.get(name);
    return (row && row.display_name) || name;
}

/** @param {...(string | number)} parts */
function address(...parts) {
    return `#/${parts.map(encodeURIComponent).join("/")}`;
}

/**
 * @param {Summary} summary
 * @param {string} name
 */
function entryLink(summary, name) {
    const label = html("bdi", {}, shownName(summary, name));
    if (!summary.byName.has(name)) return label;
    return html("a", { class: "name", href: address("entry", name), title: name }, label);
}

/**
 * Our sentence on a fault, with what the engine wrote if the site shows that.
 * @param {string} detail
 * @param {string | undefined} evidence
 */
function faultText(detail, evidence) {
    return [
        html("p", { class: "detail" }, (detail || "").split(/`([^`]+)`/)
            .map((part, index) => index % 2 ? html("code", {}, part) : part)),
        evidence ? html("pre", { class: "evidence", tabindex: 0 }, evidence) : null,
    ];
}

/** @param {unknown} problem */
function problemText(problem) {
    return problem instanceof Error ? problem.message : String(problem);
}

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
