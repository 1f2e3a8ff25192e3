// Saves a private file. A plain link could not carry the token in a header.

import { fetchBlob } from "./server.js";
import { state, update } from "./state.js";

const KEEP_MS = 60000; // Safari reads the blob only once the student has agreed to save it

/**
 * @param {Blob} blob
 * @param {string} filename
 */
function save(blob, filename) {
    // With a type for text, some browsers add ".txt" to the name.
    const href = URL.createObjectURL(new Blob([blob], { type: "application/octet-stream" }));
    html("a", { href, download: filename }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

/**
 * @param {string} path
 * @param {string} filename
 */
export async function download(path, filename) {
    if (state.downloads.get(path) === null) return;
    state.downloads.set(path, null);
    update();
    try {
        save(await fetchBlob(path), filename);
        state.downloads.delete(path);
    } catch (problem) {
        state.downloads.set(path, problemText(problem));
    }
    update();
}
