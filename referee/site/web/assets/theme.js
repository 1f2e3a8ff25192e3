// Light or dark: the system's choice, until the reader makes one. Runs before the first paint.
"use strict";

(() => {
    const root = document.documentElement;
    const system = matchMedia("(prefers-color-scheme: dark)");

    /** @param {(storage: Storage) => string | null | void} use */
    function withStorage(use) {
        try {
            return use(localStorage);
        } catch (refusal) {
            return null; // some browsers give a page from disk no storage
        }
    }

    let chosen = withStorage((storage) => storage.getItem("referee-theme"));

    function apply() {
        root.dataset.theme = chosen || (system.matches ? "dark" : "light");
        dispatchEvent(new Event("themechange"));
    }

    apply();
    system.addEventListener("change", apply);
    addEventListener("DOMContentLoaded", () => {
        byId("theme").addEventListener("click", () => {
            const next = root.dataset.theme === "dark" ? "light" : "dark";
            withStorage((storage) => storage.setItem("referee-theme", next));
            chosen = next;
            apply();
        });
    });
})();
