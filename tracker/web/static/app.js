// The address shows no key, and the answer to a form stands at the address of the page that sent it.
{
  const address = new URL(document.documentElement.dataset.sentFrom ?? location.href, location.href);
  if (address.searchParams.has("key")) address.searchParams.delete("key");
  if (address.href !== location.href || "sentFrom" in document.documentElement.dataset) history.replaceState(null, "", address);
}

// Asks before a change that cannot be undone, and keeps empty fields out of the address.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) event.preventDefault();
  if ("savesFilters" in form.dataset) takeFields(form, form.previousElementSibling);
  if ("tidy" in form.dataset) {
    event.preventDefault();
    location.href = `${form.getAttribute("action") ?? location.pathname}?${filled(form)}`;
  }
});

const filled = (form) => new URLSearchParams([...new FormData(form)].filter(([, value]) => value));

// What is saved is what the fields hold, applied or not.
function takeFields(form, fields) {
  form.querySelectorAll("[type=hidden]:not([name=once])").forEach((input) => input.remove());
  const typed = filled(fields);
  for (const [name, value] of [...typed, ["back", `${location.pathname}?${typed}`]]) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
}

// Going back restores what was last typed, which may no longer be what the page shows.
addEventListener("pageshow", () => {
  document.querySelectorAll("form[data-tidy]").forEach((form) => form.reset());
  document.querySelectorAll("[data-picks]").forEach(showPicks);
});

const picksOf = (grid) => grid.closest("form").elements[grid.dataset.picks];
const picked = (grid) => picksOf(grid).value.split(",").map((word) => word.trim()).filter(Boolean);

function showPicks(grid) {
  for (const cell of grid.children) cell.setAttribute("aria-pressed", picked(grid).includes(cell.textContent));
}

document.addEventListener("click", ({ target }) => {
  const grid = target.matches("[data-picks] > button") && target.parentElement;
  if (!grid) return;
  const hands = new Set(picked(grid));
  if (!hands.delete(target.textContent)) hands.add(target.textContent);
  picksOf(grid).value = [...hands].join(",");
  showPicks(grid);
});

// A form with a preview asks for it once the typing pauses. Only the latest answer is shown.
let previews = 0;
document.addEventListener("input", ({ target }) => {
  const form = target.closest("form[data-preview]"), mine = ++previews;
  if (!form || [...form.querySelectorAll("textarea")].some((field) => !field.value.trim())) return;
  setTimeout(async () => {
    if (mine !== previews) return;
    const shown = form.querySelector("[data-shown]");
    try {
      const answer = await (await fetch(`${form.dataset.preview}?${new URLSearchParams(new FormData(form))}`)).text();
      if (mine === previews) shown.innerHTML = answer;
    } catch {
      shown.textContent = "The app did not answer. Is it still running?";
    }
  }, 400);
});

// A button may name the key that presses it.
const TYPED_IN = "input, textarea, select";
document.addEventListener("keydown", ({ key, target, ctrlKey, altKey, metaKey }) => {
  if (ctrlKey || altKey || metaKey || target.matches(key === "Enter" ? `${TYPED_IN}, a, button, summary` : TYPED_IN)) return;
  [...document.querySelectorAll("[data-key]")].find((button) => button.dataset.key === key)?.click();
});

// A list of games closes at a click elsewhere.
document.addEventListener("click", ({ target }) => target.closest(".games") || document.querySelector(".games")?.removeAttribute("open"));

// Work under way is asked after in the background, since a reload would break off a click on the menu.
let isLeaving = false;
addEventListener("beforeunload", () => (isLeaving = true));
addEventListener("pageshow", async () => {
  isLeaving = false;
  for (let shown; (shown = document.querySelector("[data-working]"));) {
    await new Promise((done) => setTimeout(done, 1000));
    const page = await fetch(location.href).then((response) => response.text(), () => null);
    if (isLeaving) return;
    if (page === null) return (shown.textContent = "The app did not answer. Is it still running?");
    const latest = new DOMParser().parseFromString(page, "text/html").querySelector("[data-working]");
    if (!latest) return location.reload();
    shown.replaceWith(latest);
  }
});
