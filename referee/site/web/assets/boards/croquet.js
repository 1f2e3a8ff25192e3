// Draws a croquet state: a lawn in strips, with a lane for each player.
"use strict";

(() => {
    const PLACE = 30;
    const STRIP = 94;
    const HOOP_SPACING = 10;
    const STEPS = range(8).map((index) => index + 1);

    /** @param {number} goal */
    const stripLength = (goal) => goal <= 120 ? 20 : 30;

    /**
     * The middle of a place, between the two lanes.
     * @param {number} place
     * @param {number} goal
     */
    function locate(place, goal) {
        const strip = Math.max(Math.ceil(place / stripLength(goal)) - 1, 0);
        return { x: (place - strip * stripLength(goal) + 0.9) * PLACE, y: strip * STRIP + 56 };
    }

    /** @param {number} player */
    const lane = (player) => player === 1 ? -15 : 15;

    /**
     * @param {number} place
     * @param {number} goal
     */
    function drawPlace(place, goal) {
        const { x, y } = locate(place, goal);
        const dots = [1, 2].map((player) =>
            svg("circle", { class: "dot", cx: x, cy: y + lane(player), r: 2 }));
        if (place % 5) return dots;
        const isHoop = place % HOOP_SPACING === 0 && place > 0 && place < goal;
        const label = place === goal ? `Goal ${goal}` : place;
        const kind = place === goal ? "goal-label" : isHoop ? "hoop-label" : null;
        return [
            ...dots,
            svg("text", { class: kind, x: place === goal ? x + 17 : x, y: y - 37 }, label),
            isHoop && svg("path", {
                class: "hoop", d: `M${x - 17} ${y + 30}v-47q0-15 17-15t17 15v47`,
            }),
            place === goal && svg("rect", {
                class: "goal", x: x - 17, y: y - 31, width: 34, height: 62, rx: 6,
            }),
        ];
    }

    /**
     * Where a player has landed so far, and the ball.
     * @param {Scene} scene
     * @param {number} player
     */
    function drawRun(scene, player) {
        const places = [...new Set(scene.states.map((state) => state.position[player - 1]))];
        const spots = places.map((place) => locate(place, scene.options.goal));
        const ball = spots[spots.length - 1];
        const hops = spots.slice(1).map((to, index) => {
            const from = spots[index];
            const start = `M${from.x} ${from.y + lane(player)}`;
            if (from.y === to.y) return `${start}H${to.x}`;
            const edge = (stripLength(scene.options.goal) + 1.5) * PLACE;
            return `${start}H${edge}M${1.2 * PLACE} ${to.y + lane(player)}H${to.x}`;
        });
        return svg("g", { class: `run p${player}` },
            hops.length > 0 && svg("path", { d: hops.join("") }),
            spots.map(({ x, y }) =>
                svg("circle", { class: "stop", cx: x, cy: y + lane(player), r: 5 })),
            piece(player, ball.x, ball.y + lane(player), 14));
    }

    /** @param {any} state */
    function describe(state) {
        return `Player 1 is at ${state.position[0]}, and player 2 at ${state.position[1]}`;
    }

    /** @param {Scene} scene */
    function drawLawn(scene) {
        const goal = scene.options.goal;
        const width = (stripLength(goal) + 1.9) * PLACE;
        const strips = range(Math.ceil(goal / stripLength(goal)));
        const height = strips.length * STRIP + 6;
        const label = describe(scene.states[scene.states.length - 1]);
        return svg("svg",
            { class: "lawn", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
            svg("rect", { class: "grass", width, height, rx: 16 }),
            strips.filter((strip) => strip % 2 && strip < strips.length - 1).map((strip) =>
                svg("rect", { class: "mown", y: strip * STRIP + 1, width, height: STRIP })),
            range(goal + 1).flatMap((place) => drawPlace(place, goal)),
            drawRun(scene, 1), drawRun(scene, 2));
    }

    /**
     * @param {Scene} scene
     * @param {number} player
     */
    function drawStanding(scene, player) {
        const state = scene.states[scene.states.length - 1];
        const exit = state.exit[player - 1];
        const moves = state.to_move === player && !scene.isOver;
        return html("p", {}, playerMark(player), html("b", {}, ` at ${state.position[player - 1]}`),
            exit > 0 && `, in the hoop: leaves by ${exit}`,
            moves && scene.nextMove === 0 && html("span", { class: "tag bad" }, "must pass"));
    }

    /** @param {Scene} scene */
    function drawSteps(scene) {
        const state = scene.states[scene.states.length - 1];
        const barred = `barred: ${state.barred.join(" and ") || "none"}`;
        return html("p", { class: "steps" }, playerMark(state.to_move),
            STEPS.map((step) => html("span", {
                class: state.barred.includes(step) ? "step barred" : "step", "aria-hidden": "true",
            }, step)),
            html("span", { class: "muted" }, barred));
    }

    /** @param {Scene} scene */
    function drawTracks(scene) {
        const state = scene.states[scene.states.length - 1];
        const goal = scene.options.goal;
        /** @param {number} place */
        const along = (place) => 16 + place / goal * 168;
        return svg("svg",
            { class: "lawn", viewBox: "0 0 200 76", role: "img", "aria-label": describe(state) },
            svg("rect", { class: "grass", width: 200, height: 76, rx: 10 }),
            range(goal / HOOP_SPACING).map((index) => svg("path", {
                class: "tick", d: `M${along((index + 1) * HOOP_SPACING)} 10v56`,
            })),
            [1, 2].map((player) => svg("g", { class: `run p${player}` },
                svg("path", { d: `M16 ${38 + lane(player)}H${along(state.position[player - 1])}` }),
                piece(player, along(state.position[player - 1]), 38 + lane(player), 11))));
    }

    boards.croquet = {
        draw: (scene) => html("div", { class: "croquet" }, drawLawn(scene),
            html("div", { class: "lawn-notes" }, drawStanding(scene, 1), drawStanding(scene, 2)),
            drawSteps(scene)),
        drawSmall: drawTracks,
        digits: () => [...STEPS, 0],
    };
})();
