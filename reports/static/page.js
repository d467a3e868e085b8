// The theme switch and tabs. Charts listen for "page-changed" to draw what has come into view.
(() => {
  const root = document.documentElement;
  const changed = () => document.dispatchEvent(new Event("page-changed"));
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  // Storage can be barred for files; the choice then lasts until the page is closed.
  try { root.dataset.theme = localStorage.getItem("tracker-theme") ?? ""; } catch {}
  systemIsDark.addEventListener("change", changed);

  document.addEventListener("click", ({ target }) => {
    if (target.matches("[data-theme-toggle]")) {
      const dark = root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark.matches;
      root.dataset.theme = dark ? "light" : "dark";
      try { localStorage.setItem("tracker-theme", root.dataset.theme); } catch {}
      changed();
    } else if (target.matches(".tabs > button")) {
      const panels = target.closest("[data-tabs]").querySelectorAll(":scope > [data-panel]");
      [...target.parentElement.children].forEach((button, at) => {
        button.setAttribute("aria-pressed", button === target);
        panels[at].hidden = button !== target;
      });
      changed();
    }
  });
})();
