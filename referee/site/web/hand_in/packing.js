// Makes the chosen files into the body of one upload, or says why they cannot be.

import { withoutBulk } from "./bulk.js";
import { listed, sizeLabel } from "./labels.js";
import { zip, zipSize } from "./zip.js";

/**
 * @typedef {import("./choosing.js").Chosen} Chosen
 * @typedef {{filename: string, body: Blob, contents: string}} Parcel
 */

const MOST_FILES = 2000; // of a submission

/** @param {Chosen[]} files */
const isLoneFile = (files) => files.length === 1 && !files[0].path.includes("/");
/** @param {Chosen[]} files */
const packedSize = (files) => isLoneFile(files) ? files[0].file.size : zipSize(files);

/**
 * @param {Chosen[]} files
 * @param {number} mostBytes
 */
function tooLarge(files, mostBytes) {
    const largest = files.reduce((a, b) => b.file.size > a.file.size ? b : a);
    return `It has ${sizeLabel(packedSize(files))}, which is over the limit of ` +
        `${sizeLabel(mostBytes)}. ` +
        (files.length > 1 ? `Its largest file is ${largest.path}. ` : "") +
        "Hand in only your source files and the data that they need.";
}

/**
 * @param {Chosen[]} files
 * @param {number} mostBytes
 */
function objection(files, mostBytes) {
    if (files.length === 0) return "No files of yours were in it. Choose your source files.";
    if (files.length > MOST_FILES) {
        return `It has ${counted(files.length, "file")}, and the limit is ${number(MOST_FILES)}. ` +
            "Choose only your program's folder.";
    }
    if (packedSize(files) > mostBytes) return tooLarge(files, mostBytes);
    if (files.every(({ file }) => file.size === 0)) {
        return "It is empty. Save your work in your editor, and choose it again.";
    }
    const twin = files.find(({ path }, index) => path === files[index + 1]?.path);
    return twin && `Two files are called ${twin.path}. Choose only one, or the folder with both.`;
}

/** @param {Chosen[]} files */
function zipName(files) {
    const [top] = files[0].path.split("/");
    return files.every(({ path }) => path.startsWith(`${top}/`)) ? `${top}.zip` : "files.zip";
}

/**
 * @param {Chosen[]} files
 * @param {string[]} leftOut
 */
function contentsLabel(files, leftOut) {
    return [!isLoneFile(files) && `It holds ${listed(files.map(({ path }) => path), 6)}.`,
        leftOut.length > 0 && `Left out: ${listed(leftOut, 6)}.`].filter(Boolean).join(" ");
}

/**
 * The files are read now, so that a later edit cannot change or break what is being sent.
 * @param {Chosen[]} chosen
 * @param {number} mostBytes
 * @returns {Promise<Parcel>}
 */
export async function pack(chosen, mostBytes) {
    const { kept, leftOut } = withoutBulk(chosen,
        (files) => files.length <= MOST_FILES && packedSize(files) <= mostBytes);
    kept.sort((a, b) => a.path < b.path ? -1 : Number(a.path > b.path));
    const reason = objection(kept, mostBytes);
    if (reason) throw new Error(reason);
    const members = [];
    for (const { path, file } of kept) {
        members.push({ path, bytes: new Uint8Array(await file.arrayBuffer()) });
    }
    const contents = contentsLabel(kept, leftOut);
    return isLoneFile(kept)
        ? { filename: kept[0].path, body: new Blob([members[0].bytes]), contents }
        : { filename: zipName(kept), body: zip(members), contents };
}
