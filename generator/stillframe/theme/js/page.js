// The small things around the text.

function setUpTheme(button) {
  button.addEventListener("click", () => {
    const { dataset } = document.documentElement;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const chosen = (dataset.theme || system) === "dark" ? "light" : "dark";
    dataset.theme = chosen === system ? "" : chosen;
    dispatchEvent(new Event("themechange"));
    try {
      localStorage.setItem("stillframe-theme", dataset.theme);
    } catch {
      // It then lasts for this page only.
    }
  });
}

function setUpCopy(button) {
  button.addEventListener("click", async () => {
    const code = button.parentNode.querySelector("code");
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = say("copied");
      setTimeout(() => (button.textContent = say("copy")), 1500);
    } catch {
      getSelection().selectAllChildren(code); // the reader's own shortcut still works
    }
  });
}

// Another language opens at the same step, with the same controls.
function setUpLanguage(link) {
  link.addEventListener("click", () => {
    address.flush();
    Object.assign(link, { search: location.search, hash: location.hash });
  });
}

// Marks the section being read in the on-page contents.
function setUpContents(contents) {
  const links = [...contents.querySelectorAll("a")];
  const headings = links.map((link) =>
    document.getElementById(decodeURIComponent(link.hash.slice(1))),
  );
  const mark = () => {
    const passed = headings.findLastIndex((heading) => {
      return heading.offsetParent && heading.getBoundingClientRect().top < innerHeight / 3;
    });
    links.forEach((link, n) => (link.ariaCurrent = n === passed ? "location" : null));
  };
  addEventListener("scroll", mark, { passive: true });
  contents.addEventListener("click", () => contents.closest(":popover-open")?.hidePopover());
}

// A box that really scrolls can be reached by keyboard.
const overflow = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const across = target.scrollWidth > target.clientWidth + 1;
    const down = target.matches(".result") && target.scrollHeight > target.clientHeight + 1;
    if (across || down) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});

// A handout has every step's still and every answer.
function setUpPrinting() {
  let closed = [];
  addEventListener("beforeprint", () => {
    for (const image of document.images) image.loading = "eager";
    closed = [...document.querySelectorAll("details:not([open])")];
    for (const details of closed) details.open = true;
  });
  addEventListener("afterprint", () => closed.forEach((details) => (details.open = false)));
}
