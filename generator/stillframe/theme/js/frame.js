// Keeps a live chart exactly where its still was, at whatever size the page shows it.

class Frame {
  constructor(canvas) {
    this.canvas = canvas;
    [this.left, this.top, this.width, this.height] = canvas.dataset.frame.split(" ").map(Number);
  }

  // The plot's origin stays put. The picture shrinks only if a state's labels need more room.
  hold(svg, view) {
    const padding = view.padding();
    const [x, y] = [view.origin()[0] + padding.left, view.origin()[1] + padding.top];
    const [left, top] = [Math.min(x - this.left, padding.left), Math.min(y - this.top, padding.top)];
    const right = Math.max(x - this.left + this.width, svg.getAttribute("width") - padding.right);
    const bottom = Math.max(y - this.top + this.height, svg.getAttribute("height") - padding.bottom);
    const box = `${left} ${top} ${right - left} ${bottom - top}`;
    if (svg.getAttribute("viewBox") !== box) svg.setAttribute("viewBox", box);
  }

  // Vega takes a pointer's place to be in its own pixels, which is untrue of a scaled picture.
  correctPointers(svg) {
    const correct = (event) => {
      const point = new DOMPoint(event.clientX, event.clientY);
      const { x, y } = point.matrixTransform(svg.getScreenCTM().inverse());
      const box = svg.getBoundingClientRect();
      event.shown = point;
      event.drawn = { x, y };
      Object.defineProperty(event, "clientX", { value: box.left + x });
      Object.defineProperty(event, "clientY", { value: box.top + y });
    };
    const types = "pointerdown pointermove pointerup pointerover mousedown mousemove mouseup";
    for (const type of `${types} mouseover click dblclick wheel`.split(" ")) {
      this.canvas.addEventListener(type, correct, { capture: true, passive: true });
    }
  }
}
