// Lists the files that a student picks, or drops anywhere on the page.

import { isIgnored } from "./bulk.js";
import { update } from "./state.js";

/** @typedef {{path: string, file: Blob}} Chosen */

const MOST_LISTED = 50000; // so that a whole home folder is refused in seconds

/** @param {FileSystemDirectoryEntry} folder */
async function entriesOf(folder) {
    const reader = folder.createReader();
    const entries = [];
    for (;;) {
        /** @type {FileSystemEntry[]} */
        const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
        if (some.length === 0) return entries;
        entries.push(...some);
    }
}

/**
 * @param {FileSystemEntry} entry
 * @param {Chosen[]} found
 */
async function walk(entry, found) {
    const path = entry.fullPath.slice(1);
    if (found.length > MOST_LISTED) {
        throw new Error("That folder has far too many files. Choose only your program's folder.");
    } else if (isIgnored(entry.name)) {
        found.push({ path, file: new Blob() }); // unread, and only to be named as left out
    } else if (entry.isDirectory) {
        const inside = await entriesOf(/** @type {FileSystemDirectoryEntry} */ (entry));
        for (const child of inside) await walk(child, found);
    } else {
        const file = await new Promise((resolve, reject) =>
            /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
        found.push({ path, file });
    }
}

/** @param {DataTransfer} dropped which the browser empties at the first `await` */
async function droppedFiles(dropped) {
    const items = [...dropped.items].filter((item) => item.kind === "file")
        .map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
    /** @type {Chosen[]} */
    const found = [];
    for (const { entry, file } of items) {
        if (entry?.isDirectory) await walk(entry, found);
        else if (file) found.push({ path: file.name, file });
    }
    return found;
}

/** @typedef {(files: Promise<Chosen[]>) => void} OnChosen */

/** @param {OnChosen} onChosen */
export function watchPickers(onChosen) {
    for (const id of ["files", "folder"]) {
        const picker = /** @type {HTMLInputElement} */ (byId(id));
        picker.addEventListener("change", () => {
            const files = [...picker.files || []];
            picker.value = ""; // or the same file, once mended, would be no change
            onChosen(Promise.resolve(
                files.map((file) => ({ path: file.webkitRelativePath || file.name, file }))));
        });
    }
}

/**
 * A file that missed a smaller target would be opened by the browser, in place of the page.
 * @param {OnChosen} onChosen
 */
export function watchDrops(onChosen) {
    let depth = 0; // each element that the pointer crosses has an enter and a leave
    /** @type {Record<string, () => number>} */
    const depthAfter = {
        dragenter: () => depth + 1, dragleave: () => depth - 1,
        dragover: () => depth, drop: () => 0,
    };
    /** @param {DragEvent} event */
    function onDrag(event) {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        depth = Math.max(0, depthAfter[event.type]());
        if (event.type !== "dragover") update({ isDragging: depth > 0 });
        if (event.type === "drop") onChosen(droppedFiles(event.dataTransfer));
    }
    for (const type of /** @type {const} */ (["dragenter", "dragleave", "dragover", "drop"])) {
        addEventListener(type, onDrag);
    }
}
