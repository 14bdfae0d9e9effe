// Keeps the reader's state in the address: ?explore.w=0.5&guide=7#figure-explore

const address = {
  given: new URLSearchParams(location.search),
  blocks: [],

  add(block) {
    this.blocks.push(block);
  },

  // The controls of a scene that are not where they started.
  changes(name, scene) {
    const moved = Object.entries(scene.state).filter(([key, value]) => value !== scene.start[key]);
    return moved.map(([key, value]) => [`${name}.${key}`, value]);
  },

  // Whether the address moved any of a scene's controls. Nonsense is passed over.
  restore(name, scene) {
    for (const [key, control] of scene.controls) {
      const text = this.given.get(`${name}.${key}`);
      const value =
        text === null ? undefined : control.parse(text, scene.data.run?.next.includes(key));
      if (value !== undefined) scene.state[key] = value;
    }
    return this.changes(name, scene).length > 0;
  },

  // Browsers limit how often an address may change, so a drag writes it a few times a second.
  update(anchor) {
    this.anchor = anchor;
    if (this.timer) return void (this.pending = true);
    this.write();
    this.timer = setTimeout(() => {
      this.timer = null;
      if (this.pending) this.update(this.anchor);
    }, 350);
  },

  write() {
    this.pending = false;
    const query = new URLSearchParams(this.blocks.flatMap((block) => block.save(this.anchor)));
    const url = new URL(location.href);
    Object.assign(url, { search: query.toString(), hash: this.anchor });
    try {
      history.replaceState(history.state, "", url);
    } catch {
      // A sandboxed frame has no address of its own.
    }
  },

  flush() {
    if (this.pending) this.write();
  },

  target() {
    try {
      return document.getElementById(decodeURIComponent(location.hash.slice(1)));
    } catch {
      return null;
    }
  },
};

// A write that is still due must not undo a link that the reader has followed since.
addEventListener("hashchange", () => (address.anchor = address.target()?.id ?? ""));

// What `stillframe serve` calls before it reloads the page.
window.stillframe.saveState = () => address.flush();
