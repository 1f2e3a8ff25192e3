// The lines that a student can paste into a terminal.

import { authorization } from "./server.js";

/**
 * Double quotes are the only ones that both PowerShell and the Command Prompt know.
 * @param {string} word
 * @param {boolean} isWindows
 */
function quoted(word, isWindows) {
    return isWindows ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * In Windows PowerShell, plain `curl` is another program, and a bare `@` is syntax.
 * @param {string} filename one that needs no escape
 * @param {boolean} isWindows
 */
export function curlLine(filename, isWindows) {
    const url = new URL(`api/me/versions?filename=${filename}`, location.href);
    return [isWindows ? "curl.exe" : "curl",
        "-H", quoted(`Authorization: ${authorization}`, isWindows),
        "--data-binary", quoted(`@${filename}`, isWindows), quoted(url.href, isWindows)].join(" ");
}

/**
 * @param {Starter} starter
 * @param {Starter} tester
 * @param {string} options
 * @param {boolean} isWindows
 */
export function testerLines({ kind, filename }, tester, options, isWindows) {
    const compiled = isWindows ? "engine.exe" : "./engine";
    /** @type {Record<string, string>} */
    const engines = { lisp: `sbcl --script ${filename}`, java: `java ${filename}`, c: compiled };
    const test = [isWindows ? "py" : "python3", tester.filename, options, engines[kind] || filename]
        .filter(Boolean).join(" ");
    return kind === "c" ? `gcc -O2 -o ${compiled.replace("./", "")} ${filename}\n${test}` : test;
}
