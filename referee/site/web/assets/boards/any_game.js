// The board of any rules file: its picture, or else the members of its state.
"use strict";

const anyGameBoard = (() => {
    /** @param {unknown} value */
    const spell = (value) => typeof value === "string" ? value : JSON.stringify(value, null, 1)
        .replace(/([[{])\n */g, "$1").replace(/\n *([\]}])/g, "$1").replace(/\n */g, " ");

    /** @param {Scene} scene */
    function drawMembers(scene) {
        const now = scene.states.at(-1).members;
        const before = scene.states.at(-2)?.members || now;
        const shown = Object.keys(now).filter((name) => name !== "to_move");
        return html("dl", { class: "members" }, (shown.length ? shown : ["to_move"]).map((name) => {
            const isChanged = JSON.stringify(now[name]) !== JSON.stringify(before[name]);
            return html("div", { class: isChanged ? "changed" : null },
                html("dt", {}, name), html("dd", { dir: "ltr" }, spell(now[name])));
        }));
    }

    /**
     * @param {Scene} scene
     * @param {boolean} isLabelled
     */
    function draw(scene, isLabelled) {
        return scene.states.at(-1).picture ? drawGrid(scene, isLabelled) : drawMembers(scene);
    }

    /** @type {Board} */
    const board = { draw: (scene) => draw(scene, true), drawSmall: (scene) => draw(scene, false) };
    return board;
})();
