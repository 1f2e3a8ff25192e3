// Draws a croquet state: a lawn in strips, with a lane for each player.
"use strict";

(() => {
    const PLACE = 30;
    const STRIP = 94;
    const HOOP_SPACING = 10;
    const STEPS = range(8).map((index) => index + 1);
    const NARROW_SCREEN = matchMedia("(max-width: 600px)");

    /** @typedef {{goal: number, length: number, strips: number}} Lawn length is of a strip */

    /**
     * A long lawn runs out of height on a wide screen, and out of width on a narrow one. An example
     * of a rule ends where the players are, unless it is of the start.
     * @param {Scene} scene
     * @returns {Lawn}
     */
    function layOut({ options: { goal }, states, isExample }) {
        const isCut = isExample && states.length > 1;
        const length = goal <= 120 || NARROW_SCREEN.matches || isCut ? 20 : 30;
        const shown = isCut ? Math.max(...states.at(-1).position) : goal;
        return { goal, length, strips: Math.ceil(shown / length) };
    }

    /**
     * The middle of a place, between the two lanes.
     * @param {number} place
     * @param {Lawn} lawn
     */
    function locate(place, { length }) {
        const strip = Math.max(Math.ceil(place / length) - 1, 0);
        return { x: (place - strip * length + 0.9) * PLACE, y: strip * STRIP + 61 };
    }

    /** @param {number} player */
    const lane = (player) => player === 1 ? -15 : 15;

    /**
     * @param {number} place
     * @param {Lawn} lawn
     */
    function drawPlace(place, lawn) {
        const { goal } = lawn;
        const { x, y } = locate(place, lawn);
        const dots = [1, 2].map((player) =>
            svg("circle", { class: "dot", cx: x, cy: y + lane(player), r: 2 }));
        if (place % 5) return dots;
        const isHoop = place % HOOP_SPACING === 0 && place > 0 && place < goal;
        const label = place === goal ? `Goal ${goal}` : place;
        const kind = place === goal ? "goal-label" : isHoop ? "hoop-label" : null;
        return [
            ...dots,
            svg("text", { class: kind, x: place === goal ? x + 17 : x, y: y - 38 }, label),
            isHoop && svg("path", {
                class: "hoop", d: `M${x - 17} ${y + 30}v-45q0-15 17-15t17 15v45`,
            }),
            place === goal && svg("rect", {
                class: "goal", x: x - 17, y: y - 31, width: 34, height: 62, rx: 6,
            }),
        ];
    }

    /**
     * Where a player has landed so far, and the ball.
     * @param {Scene} scene
     * @param {Lawn} lawn
     * @param {number} player
     */
    function drawRun(scene, lawn, player) {
        const places = [...new Set(scene.states.map((state) => state.position[player - 1]))];
        const spots = places.map((place) => locate(place, lawn));
        const ball = spots[spots.length - 1];
        const hops = spots.slice(1).map((to, index) => {
            const from = spots[index];
            const start = `M${from.x} ${from.y + lane(player)}`;
            if (from.y === to.y) return `${start}H${to.x}`;
            const edge = (lawn.length + 1.5) * PLACE;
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
        const lawn = layOut(scene);
        const width = (lawn.length + 2) * PLACE;
        const strips = range(lawn.strips);
        const places = range(Math.min(lawn.goal, lawn.strips * lawn.length) + 1);
        const height = strips.length * STRIP + 8;
        const label = describe(scene.states[scene.states.length - 1]);
        return svg("svg",
            { class: "lawn", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
            svg("rect", { class: "grass", width, height, rx: 16 }),
            strips.filter((strip) => strip % 2 && strip < strips.length - 1).map((strip) =>
                svg("rect", { class: "mown", y: strip * STRIP + 1, width, height: STRIP })),
            places.flatMap((place) => drawPlace(place, lawn)),
            drawRun(scene, lawn, 1), drawRun(scene, lawn, 2));
    }

    /**
     * @param {Scene} scene
     * @param {number} player
     */
    function drawCount(scene, player) {
        const state = scene.states[scene.states.length - 1];
        const exit = state.exit[player - 1];
        return html("p", {}, playerMark(player),
            html("bdi", {}, scene.names?.[player - 1] ?? `Player ${player}`),
            html("b", {}, ` at ${state.position[player - 1]}`),
            exit > 0 && html("span", { class: "muted" }, ` (out by ${exit})`));
    }

    /** @param {Scene} scene */
    function drawSteps(scene) {
        const { legal, barred, to_move: mover } = scene.states[scene.states.length - 1];
        if (scene.isOver) return html("p", { class: "steps muted" }, "The game is over.");
        if (!STEPS.includes(legal[0])) {
            return html("p", { class: "steps" }, playerMark(mover),
                html("span", { class: "fault" }, "has no legal step, and must pass"));
        }
        /** @param {number} step */
        const kind = (step) =>
            legal.includes(step) ? "legal" : barred.includes(step) ? "barred" : "illegal";
        return html("p", { class: `steps p${mover}` },
            playerMark(mover), html("span", {}, "to move"),
            STEPS.map((step) => html("span", {
                class: `step ${kind(step)}`, role: "img", "aria-label": `${step} is ${kind(step)}`,
            }, step)));
    }

    /** @param {Scene} scene */
    function draw(scene) {
        const { bars } = scene.states[scene.states.length - 1];
        return html("div", { class: "croquet" }, drawLawn(scene),
            html("div", { class: "lawn-notes" }, drawCount(scene, 1), drawCount(scene, 2)),
            html("div", { class: "turn" }, drawSteps(scene), !scene.isExample &&
                html("p", { class: "bar-reason muted" }, withMinusSigns(bars))));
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

    boards.croquet = { draw, drawSmall: drawTracks, digits: () => [...STEPS, 0] };
})();
