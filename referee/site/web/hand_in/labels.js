// How sizes, lists and languages are put for a reader.

/** @param {number} bytes */
export function sizeLabel(bytes) {
    if (bytes < 1024) return counted(bytes, "byte");
    return bytes < 2 ** 20 ? `${number(bytes / 1024)}\u00a0KiB`
        : `${number(bytes / 2 ** 20)}\u00a0MiB`;
}

/** @param {string[]} names */
export function listed(names, most = Infinity) {
    const shown = names.length > most
        ? [...names.slice(0, most - 1), `${number(names.length - most + 1)} more`] : names;
    if (shown.length < 2) return shown.join("");
    return `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

/** @param {string} name as the server has it, such as "c++" */
export function languageLabel(name) {
    if (name === "javascript") return "JavaScript";
    return name.replace(/^./, (first) => first.toUpperCase());
}
