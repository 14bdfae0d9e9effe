// One live chart. Only the current state's rows ever enter Vega.

class Chart {
  constructor(vega, panel, canvas, bindings, labels) {
    Object.assign(this, { panel, canvas, frame: new Frame(canvas), shown: {} });
    panel.spec.autosize ??= { type: "pad", resize: true }; // or a longer label would be cut off
    this.holder = document.createElement("div");
    this.holder.ariaHidden = true; // its panel has the text alternative
    this.view = canvas.view = new vega.View(vega.parse(panel.spec), { renderer: "svg" })
      .initialize(this.holder, bindings ?? document.createElement("div"))
      .hover()
      .tooltip((_, event, item, value) => showTooltip(event, value, labels));
  }

  async show(values, state) {
    const { view, panel } = this;
    let changed = !this.svg;
    await this.drawing;
    for (const [name, columns] of Object.entries(panel.tables)) {
      const cells = columns.map(([, [group, index]]) => values[group][index]);
      if (this.shown[name]?.every((cell, n) => cell === cells[n])) continue;
      this.shown[name] = cells;
      view.data(name, toRows(columns, cells));
      changed = true;
    }
    for (const [control, signal] of Object.entries(panel.signals)) {
      changed ||= view.signal(signal) !== state[control];
      view.signal(signal, state[control]);
    }
    if (!changed) return;
    await (this.drawing = view.runAsync());
    if (!this.svg) this.mount();
    this.frame.hold(this.svg, view);
  }

  // The still stays until the live picture is whole.
  mount() {
    this.svg = this.holder.querySelector("svg");
    this.canvas.replaceChildren(this.holder);
    this.frame.correctPointers(this.svg);
    this.view.addResizeListener(() =>
      requestAnimationFrame(() => this.frame.hold(this.svg, this.view)),
    );
  }

  // Calls back with the data coordinates of a click, or of a drag with the mouse.
  onPoint(callback) {
    const { view, canvas } = this;
    const point = ({ drawn }) => {
      const x = drawn.x - view.origin()[0] - view.padding().left;
      const y = drawn.y - view.origin()[1] - view.padding().top;
      if (x < 0 || y < 0 || x > view.width() || y > view.height()) return;
      callback(view.scale("x").invert(x), view.scale("y").invert(y));
    };
    canvas.classList.add("pointable");
    canvas.addEventListener("click", (event) => event.drawn && point(event));
    canvas.addEventListener("pointermove", (event) => {
      if (event.drawn && event.buttons === 1 && event.pointerType === "mouse") point(event);
    });
  }
}

function toRows(columns, cells) {
  const lengths = cells.filter(Array.isArray).map((cell) => cell.length);
  return Array.from({ length: lengths.length ? lengths[0] : 1 }, (_, n) => {
    const row = {};
    columns.forEach(([name, , spelled], column) => {
      const cell = cells[column];
      const value = Array.isArray(cell) ? cell[n] : cell;
      const gap = value === null || (typeof value === "number" && !Number.isFinite(value));
      row[name] = !gap ? value : spelled ? String(value ?? NaN) : null;
    });
    return row;
  });
}

let tooltip;

function showTooltip(event, value, labels) {
  tooltip ??= document.body.appendChild(element("div", "", "tooltip"));
  tooltip.hidden = value === null || value === undefined || value === "" || !event.shown;
  if (tooltip.hidden) return;
  const word = (text) => labels.get(String(text)) ?? String(text);
  const lines =
    typeof value === "object"
      ? Object.entries(value).map(([key, text]) => `${word(key)}: ${word(text)}`)
      : [word(value)];
  tooltip.textContent = lines.join("\n");
  const left = Math.min(event.shown.x + 12, innerWidth - tooltip.offsetWidth - 20);
  tooltip.style.translate = `${Math.max(0, left)}px ${event.shown.y + 14}px`;
}

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}
