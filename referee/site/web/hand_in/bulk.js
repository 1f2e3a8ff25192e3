// What in a folder is not the student's work. The names are among those that the referee's own
// intake leaves out, in submission/file_name.c and submission/generated.c.

const IGNORED = new Set(("__MACOSX .DS_Store Thumbs.db desktop.ini .git .github .svn .hg .idea " +
    ".vscode .vs .settings .gradle __pycache__ .mypy_cache .pytest_cache .ruff_cache " +
    ".ipynb_checkpoints .venv venv").split(" "));

/** A program may need one of these, so they go only to make room. */
const GENERATED = new Set(("node_modules site-packages CMakeFiles .cache target build dist out " +
    "bin obj vendor Debug Release").split(" "));

/** @param {string} name */
export function isIgnored(name) {
    return IGNORED.has(name);
}

/**
 * A path as far as its first part that is among the names. The folder that was picked is the
 * student's own, whatever it is called.
 * @param {string} path
 * @param {Set<string>} names
 */
function pathUpTo(path, names) {
    const parts = path.split("/");
    const index = parts.findIndex((part, place) => place > 0 && names.has(part));
    return index < 0 ? null : parts.slice(0, index + 1).join("/");
}

/** @typedef {import("./choosing.js").Chosen} Chosen */

/**
 * @param {Chosen[]} files
 * @returns {string[]} the largest first
 */
function generatedFolders(files) {
    const sizes = new Map();
    for (const { path, file } of files) {
        const folder = pathUpTo(path, GENERATED);
        if (folder && folder !== path) sizes.set(folder, (sizes.get(folder) || 0) + file.size);
    }
    return [...sizes.keys()].sort((a, b) => sizes.get(b) - sizes.get(a));
}

/**
 * @param {Chosen[]} files
 * @param {(files: Chosen[]) => boolean} fits
 */
export function withoutBulk(files, fits) {
    /** @param {Chosen} chosen */
    const ignoredPart = ({ path }) => isIgnored(path) ? path : pathUpTo(path, IGNORED);
    const leftOut = new Set(files.flatMap((chosen) => ignoredPart(chosen) || []));
    let kept = files.filter((chosen) => !ignoredPart(chosen));
    for (const folder of generatedFolders(kept)) {
        if (fits(kept)) break;
        kept = kept.filter(({ path }) => !path.startsWith(`${folder}/`));
        leftOut.add(folder);
    }
    return { kept, leftOut: [...leftOut] };
}
