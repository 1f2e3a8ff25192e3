// Asks the server in the student's name. The token leaves the page only in a header.

const ANSWER_MS = 15000;
const DOWNLOAD_MS = 300000;
const LONGEST_STALL_MS = 45000;

/** A mail program may have joined a full stop or a bracket to the link. */
export const token = location.hash.match(/^#([A-Za-z0-9]*)/)?.[1] || "";
export const authorization = `Bearer ${token}`;

/** The server said no. After any other failure, we do not know what it did. */
export class Refusal extends Error {
    /**
     * @param {number} status
     * @param {string} message
     */
    constructor(status, message) {
        super(message);
        this.status = status;
    }
}

const silence = () => new Error("The server does not answer.");

/** @param {string} text */
function parsed(text) {
    try {
        return JSON.parse(text);
    } catch {
        return null;
    }
}

/**
 * What is not our JSON came from a proxy, which may have passed the request on.
 * @param {number} status
 * @param {string} text
 */
function failure(status, text) {
    const sentence = parsed(text)?.error;
    if (typeof sentence === "string") return new Refusal(status, sentence);
    if (status !== 413) return silence();
    return new Refusal(status, "The course's web server takes nothing this large. Hand in only " +
        "your source files, and tell your instructor if that is refused too.");
}

/** @param {string} path */
export async function fetchBlob(path, patience = DOWNLOAD_MS) {
    const wish = new AbortController();
    const timer = setTimeout(() => wish.abort(), patience);
    const response = await fetch(path, {
        headers: { Authorization: authorization }, cache: "no-store", signal: wish.signal,
    }).catch(() => null);
    const body = await response?.blob().catch(() => null);
    clearTimeout(timer);
    if (!response || !body) throw silence();
    if (!response.ok) throw failure(response.status, await body.text());
    return body;
}

/** @param {string} path */
export async function fetchJson(path) {
    const answer = parsed(await (await fetchBlob(path, ANSWER_MS)).text());
    if (!answer) throw silence();
    return answer;
}

/**
 * Not by fetch, which tells nothing of its progress.
 * @param {string} path
 * @param {Blob | null} body
 * @param {AbortSignal} signal
 * @param {(share: number) => void} onProgress
 * @returns {Promise<number>} the new version's number
 */
export function postVersion(path, body, signal, onProgress) {
    const post = new XMLHttpRequest();
    const abort = () => post.abort();
    let timer = setTimeout(abort, LONGEST_STALL_MS);
    signal.addEventListener("abort", abort);
    post.upload.addEventListener("progress", ({ loaded, total }) => {
        clearTimeout(timer);
        timer = setTimeout(abort, LONGEST_STALL_MS);
        if (total) onProgress(loaded / total);
    });
    post.open("POST", path);
    post.setRequestHeader("Authorization", authorization);
    post.setRequestHeader("Content-Type", "application/octet-stream");
    post.send(body);
    return new Promise((resolve, reject) => post.addEventListener("loadend", () => {
        clearTimeout(timer);
        const stored = post.status === 202 && parsed(post.responseText)?.number;
        if (stored) resolve(stored);
        else reject(failure(post.status, post.responseText));
    }));
}
