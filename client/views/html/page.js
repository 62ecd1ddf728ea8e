"use strict";
// A page is complete without this. It adds stepping, sorting and filtering, and does no work
// for a board until someone touches it, so that a large class opens quickly.

document.documentElement.classList.add("scripted");

const PLAY_MS = 500;
const pegOf = (letter) => letter.charCodeAt(0) - "A".charCodeAt(0);
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

function element(tag, text) {
    return Object.assign(document.createElement(tag), { textContent: text });
}

// Takes over what stepper.c and board_svg.c drew. Step i is the board before move i.
class Stepper {
    static #all = new WeakMap();

    static around(node) {
        const root = node.closest(".stepper");
        if (!root?.querySelector(".controls")) return null;
        if (!Stepper.#all.has(root)) Stepper.#all.set(root, new Stepper(root));
        return Stepper.#all.get(root);
    }

    constructor(root) {
        this.root = root;
        this.board = root.querySelector(".board");
        this.slider = root.querySelector("input");
        this.names = [...this.board.querySelectorAll(".name")].map((name) => name.textContent);
        this.lastRow = root.querySelector("template").content.firstChild;
        this.step = Number(this.slider.defaultValue);
        this.skipped = Number(root.dataset.skipped);
        this.wasted = Number(root.dataset.wasted);
        this.moves = root.dataset.moves.split(" ").map((move) => [...move].map(pegOf));
        this.last = this.moves.length;
        // Only a page that opens on an illegal move has one, and it need not be drawable.
        this.refused = this.lastRow.classList.contains("bad");
        this.lastArrow = this.refused ? root.querySelector(".arrow").getAttribute("d") : "";
        this.lastDisk = this.refused ? root.querySelector(".moving") : null;
    }

    // Each peg's disks, from the bottom.
    pegsAt(step) {
        const pegs = this.names.map(() => []);
        [...this.root.dataset.position].forEach((peg, i) => pegs[pegOf(peg)].unshift(i + 1));
        for (const [from, to] of this.moves.slice(0, step)) pegs[to].push(pegs[from].pop());
        return pegs;
    }

    row(step) {
        if (step === this.last) return this.lastRow.cloneNode(true);
        const [from, to] = this.moves[step];
        const move = `disk ${this.pegsAt(step)[from].at(-1)}: ${this.names[from]} → ${this.names[to]}`;
        const row = element("li", "");
        row.append(element("span", this.skipped + step + 1), " ", element("span", move));
        if (step === this.wasted) row.append(" ", element("b", "first wasted"));
        row.className = step === this.wasted ? "fair" : "plain";
        row.dataset.step = step;
        return row;
    }

    // Returns the current row.
    drawList() {
        const list = this.root.querySelector(".moves");
        const count = Math.min(Number(list.dataset.rows), this.last + 1);
        const first = clamp(this.step - Math.floor(count / 2), 0, this.last + 1 - count);
        const rows = Array.from({ length: count }, (_, i) => this.row(first + i));
        rows[this.step - first].setAttribute("aria-current", "step");
        list.replaceChildren(...rows);
        return rows[this.step - first];
    }

    drawBoard(tone) {
        const { pitch, row, floor } = this.board.dataset;
        const middle = (peg) => pitch * (peg + 0.5);
        const disks = this.board.querySelectorAll(".disk");
        const pegs = this.pegsAt(this.step);
        const move = this.moves[this.step];
        const moving = move ? disks[pegs[move[0]].at(-1) - 1] : this.lastDisk;
        pegs.forEach((stack, peg) => stack.forEach((disk, below) => {
            const place = `translate(${middle(peg)} ${floor - row * (below + 1)})`;
            disks[disk - 1].setAttribute("transform", place);
            disks[disk - 1].classList.toggle("moving", disks[disk - 1] === moving);
        }));
        const arrow = ([from, to]) =>
            `M${from} 50V40Q${from} 14 ${(from + to) / 2} 14T${to} 40V50m-7 -8l7 8l7 -8`;
        const stacks = pegs.map((stack, peg) => `${this.names[peg]}: ${stack.join(" ") || "empty"}`);
        this.board.querySelector(".arrow").setAttribute("d", move ? arrow(move.map(middle)) : this.lastArrow);
        this.board.setAttribute("aria-label", stacks.join("; "));
        this.board.setAttribute("class", `board ${tone}`);
    }

    show(step) {
        this.slider.value = this.step = clamp(step, 0, this.last);
        this.drawBoard(this.drawList().className);
        const made = this.skipped + this.step;
        const movesOn = this.step < this.last || this.refused;
        const caption = movesOn ? `Before move ${made + 1}` : `After move ${made}`;
        this.root.querySelector("figcaption").textContent = caption;
        this.slider.setAttribute("aria-valuetext", caption);
    }

    go(step) {
        clearInterval(this.timer);
        this.timer = null;
        this.root.querySelector("[data-play]").textContent = "Play";
        this.show(step);
    }

    togglePlay() {
        if (this.timer) return this.go(this.step);
        this.show(this.step === this.last ? 0 : this.step);
        this.root.querySelector("[data-play]").textContent = "Pause";
        this.timer = setInterval(() => {
            if (this.step + 1 < this.last) this.show(this.step + 1);
            else this.go(this.last);
        }, PLAY_MS);
    }

    press({ step, by }) {
        if (step) this.go(Number(step));
        else if (by) this.go(this.step + Number(by));
        else this.togglePlay();
    }
}

// Empty cells stay last, whichever way the column is sorted.
function sortBy(heading) {
    const body = heading.closest("table").tBodies[0];
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    const numeric = heading.classList.contains("number");
    const compare = numeric ? (a, b) => a - b : new Intl.Collator("en", { numeric: true }).compare;
    const keyed = [...body.rows].map((row) => {
        const cell = row.cells[heading.cellIndex];
        return { row, key: numeric ? cell.dataset.value : cell.textContent.trim() };
    });
    keyed.sort((a, b) => (a.key && b.key ? sign * compare(a.key, b.key) : !a.key - !b.key));
    body.replaceChildren();
    for (const { row } of keyed) body.append(row);
    for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
}

function filterBy(text) {
    const wanted = text.trim().toLowerCase();
    for (const row of document.querySelector(".sortable").tBodies[0].rows)
        row.hidden = ![...row.cells].some((cell) => cell.textContent.toLowerCase().includes(wanted));
}

document.addEventListener("click", ({ target }) => {
    const heading = target.closest(".sortable th");
    const control = target.closest("[data-step], [data-by], [data-play]");
    if (heading) sortBy(heading);
    if (control) Stepper.around(control)?.press(control.dataset);
});

document.addEventListener("input", ({ target }) => {
    if (target.type === "search") filterBy(target.value);
    else Stepper.around(target)?.go(Number(target.value));
});

// The slider has these keys already.
document.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && event.target.matches("button") && !event.altKey && !event.metaKey)
        Stepper.around(event.target)?.press({ by });
});
