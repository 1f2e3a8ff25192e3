// The page of a Swiss's stages or a knockout's bracket. Its address keeps the stage and the entry.
"use strict";

(() => {
    const MOST_MATCHES = 8;

    /**
     * @param {StagesView} view
     * @param {Slot} slot
     * @param {number} followed
     */
    function slotCard(view, slot, followed) {
        const lines = slotLines(view, slot, followed);
        if (!slot.pair) return html("div", { class: "tie open" }, lines);
        const label = fill(html("p"), pairSentence(view, slot.pair)).textContent;
        const names = slot.pair.entries.map((entry) => view.names[entry]);
        return html("a", {
            class: "tie", href: address("pair", ...names), title: label, "aria-label": label,
        }, lines, html("span", { class: "tie-remark" }, pairRemark(slot.pair)));
    }

    /**
     * @param {StagesView} view
     * @param {number} stage
     * @param {number} followed
     */
    function knockoutStage(view, stage, followed) {
        const first = Math.max(0, Math.min(stage - 1, view.summary.stage_count - BRACKET_COLUMNS));
        const byes = view.stages[0].byes.length;
        return [html("div", { class: "card" },
            first === 0 && byes > 0 &&
                html("p", { class: "footnote" }, `${counted(byes, "bye")}. ${byeRule(view)}`),
            bracketTree(view.summary, bracketOf(view).slice(first, first + BRACKET_COLUMNS), stage,
                (slot) => slotCard(view, slot, followed)))];
    }

    /**
     * @param {StagesView} view
     * @param {number} stage
     * @param {number} followed
     */
    function swissStage(view, stage, followed) {
        const { table, byes } = view.stages[stage - 1];
        const pairs = card(`Pairs of stage ${stage}`,
            html("ol", { class: "pairs chosen" }, drawnSlots(view, stage).map((slot) =>
                html("li", {}, slotCard(view, slot, followed)))),
            byes.length > 0 && html("p", { class: "footnote" }, byeRule(view)));
        const after = card(`After stage ${stage}`,
            table ? swissTable(table, (entry) => entryLink(view.summary, view.names[entry]))
                : html("p", { class: "muted" }, "The table comes when all its games are played."),
            html("p", { class: "footnote" }, SWISS_RANKING));
        return [html("div", { class: "swiss" }, pairs, after)];
    }

    /** @param {StagesView} view */
    function leftOutCard(view) {
        const entries = view.left_out;
        return entries.length > 0 && card("Left out",
            html("p", { class: "muted" }, "An entry that cannot start is not paired."),
            html("ul", { class: "left-out" }, entries.map((entry) =>
                html("li", {}, entryLink(view.summary, view.names[entry])))));
    }

    /** @param {StagesView} view */
    function heading(view) {
        const { summary } = view;
        const champions = championsOf(view);
        return [
            pageHeading(stagesTitle(summary), `${formatProgress(summary)} · ${pairingRule(view)}`),
            champions.length > 0 && html("p", { class: "champions" },
                html("span", { class: "tag place-1" }, championTitle(view, champions.length)),
                champions.map((entry) => entryLink(summary, view.names[entry]))),
        ];
    }

    class StagesPage {
        /**
         * @param {StagesView} view
         * @param {number} stage
         * @param {string} followed an entry's name, or ""
         */
        constructor(view, stage, followed) {
            this.view = view;
            this.stage = stage;
            this.followed = followed;
            this.top = html("div", { class: "stack" });
            /** @type {HTMLInputElement} */
            this.search = searchBox("Find an entry's path", () => this.find());
            this.matches = html("div", { class: "actions matches", role: "status" });
            this.path = html("div", { class: "stack followed" });
            this.tabs = html("div", { class: "actions tabs" });
            this.body = html("div", { class: "stage-body" });
            this.leftOut = html("div");
        }

        /**
         * @param {number} stage
         * @param {string} followed
         */
        choose(stage, followed) {
            Object.assign(this, { stage, followed });
            this.draw();
            history.replaceState(history.state, "", address("stages", this.stage, followed));
        }

        /** @param {number} stage */
        showSlot(stage) {
            this.choose(stage, this.followed);
            const tie = this.body.querySelector(".chosen .marked")?.closest(".tie");
            if (!(tie instanceof HTMLElement)) return;
            tie.scrollIntoView({ block: "center" });
            tie.focus({ preventScroll: true });
        }

        find() {
            const typed = this.search.value.trim();
            const { summary } = this.view;
            const rows = typed ? rowsMatching(summary, typed) : [];
            const only = rows.length === 1 ? rows[0]
                : summary.byName.get(typed) || rows.find((row) => row.name === this.followed);
            this.choose(this.stage, only ? only.name : "");
            const more = rows.length - MOST_MATCHES;
            fill(this.matches,
                typed && rows.length === 0 && "No entry has that in its name.",
                rows.length > 1 && rows.slice(0, MOST_MATCHES).map((row) => html("button", {
                    type: "button", click: () => this.choose(this.stage, row.name),
                }, html("bdi", {}, shownName(summary, row.name)))),
                more > 0 && `and ${number(more)} more`);
        }

        draw() {
            const { view } = this;
            const { summary } = view;
            const isDrawn = view.stages.length > 0;
            const count = isDrawn && isKnockout(summary) ? summary.stage_count : view.stages.length;
            this.stage = Math.max(1, Math.min(this.stage, count));
            const followed = view.names.indexOf(this.followed);
            refillIfChanged(this.top, heading(view));
            refillIfChanged(this.path,
                followed >= 0 && drawPath(view, followed, (stage) => this.showSlot(stage)));
            refillIfChanged(this.tabs, range(count).map((index) => html("button", {
                type: "button", name: `stage-${index + 1}`,
                "aria-pressed": String(index + 1 === this.stage),
                click: () => this.choose(index + 1, this.followed),
            }, stageName(summary, index + 1))));
            const drawStage = isKnockout(summary) ? knockoutStage : swissStage;
            refillIfChanged(this.body, isDrawn ? drawStage(view, this.stage, followed)
                : html("p", { class: "card empty-stage muted" }, "No stage is drawn yet."));
            refillIfChanged(this.leftOut, leftOutCard(view));
        }
    }

    pages.set("stages", async (summary, stage = "", followed = "") => {
        const view = await loadStages(summary);
        const page = new StagesPage(view, Math.floor(Number(stage)) || summary.stage, followed);
        page.draw();
        const projector = html("a", { class: "button", href: address("projector") },
            "Show it on a projector");
        return {
            title: stagesTitle(summary),
            content: [
                html("div", { class: "top stages-top" }, page.top, projector),
                html("section", { class: "card finder" }, page.search, page.matches, page.path),
                page.tabs, page.body, page.leftOut,
            ],
            async refresh(latest) {
                page.view = await loadStages(latest);
                page.draw();
            },
        };
    });
})();
