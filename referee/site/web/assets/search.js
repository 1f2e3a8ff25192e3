// Finds entries by name, however the name is typed.
"use strict";

/** @type {Record<string, string>} letters that do not come apart into a letter and an accent */
const PLAIN_LETTERS = {
    ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ς: "σ",
};

/** @param {string} text loses its case, accents and apostrophes, and is split at punctuation */
function plainWords(text) {
    return text.replace(/['‘’ʻʼ`´]/g, "").normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "")
        .replace(/\p{L}/gu, (letter) => PLAIN_LETTERS[letter] || letter)
        .split(/[\s\p{P}]+/u).filter(Boolean);
}

/**
 * The rows that have every word of the search, in any order.
 * @param {Summary} summary
 * @param {string} search as it was typed
 */
function rowsMatching(summary, search, rows = summary.standings) {
    const wanted = plainWords(search);
    if (wanted.length === 0) return rows;
    return rows.filter((row) => {
        const names = plainWords(`${row.name} ${row.display_name || ""}`).join(" ");
        return wanted.every((word) => names.includes(word));
    });
}

/**
 * @param {string} label
 * @param {() => void} input
 */
function searchBox(label, input) {
    return html("input", {
        type: "search", placeholder: label, "aria-label": label, input,
        autocomplete: "off", autocapitalize: "none", spellcheck: "false",
    });
}
