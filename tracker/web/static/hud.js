// Keeps the tables current, and opens a seat's menu.
(() => {
  const hud = document.getElementById("hud"), menu = document.getElementById("seat-menu");
  const [noteForm, seatForm] = menu.querySelectorAll("form");
  noteForm.dataset.quiet = "";

  async function refresh() {
    const query = new URLSearchParams(location.search);
    query.set("version", hud.firstElementChild.dataset.version);
    let answering = false;
    try {
      const response = await fetch(`/hud/tables?${query}`);
      answering = response.ok;
      // Redrawing would close a list that the user has open.
      if (response.status === 200 && !hud.querySelector("select:focus")) hud.innerHTML = await response.text();
    } catch {}
    document.getElementById("offline").hidden = answering;
    setTimeout(refresh, answering ? 120 : 2000);
  }

  function openMenu(panel) {
    const { table, site } = panel.closest("[data-table]").dataset;
    const { slot, player, note, colour } = panel.dataset;
    const fill = (form, values) => Object.entries(values).forEach(([name, value]) => { form.elements[name].value = value; });
    fill(seatForm, { table, value: slot });
    const page = menu.querySelector("[data-player-page]");
    noteForm.hidden = page.hidden = !player;
    if (player) {
      fill(noteForm, { site, player, note, colour, was_note: note, was_colour: colour });
      noteForm.querySelector("label").firstChild.textContent = `Note on ${player}`;
      page.href = `/player?${new URLSearchParams({ player, site })}`;
    }
    menu.showModal();
  }

  hud.addEventListener("click", (event) => {
    const panel = event.target.closest(".panel"), opener = event.target.closest("[data-window]");
    if (panel) openMenu(panel);
    if (opener) {
      event.preventDefault();
      window.open(opener.href, opener.target, "popup,width=760,height=700");
    }
  });
  hud.addEventListener("keyup", ({ key, target }) => key === "Enter" && target.matches(".panel") && openMenu(target));
  hud.addEventListener("change", ({ target }) => { target.blur(); target.form.requestSubmit(); });
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!("quiet" in form.dataset) || event.submitter?.formMethod === "dialog") return;
    event.preventDefault();
    if ((form !== seatForm || (await keepNote())) && (await send(form))) menu.close();
  });
  menu.querySelector("[data-player-page]").addEventListener("click", async (event) => {
    const { href } = event.currentTarget;
    event.preventDefault();
    if (await keepNote()) location.href = href;
  });

  // A note that was typed is kept, whichever button is pressed.
  async function keepNote() {
    const { note, colour, was_note, was_colour } = noteForm.elements;
    return noteForm.hidden || (note.value === was_note.value && colour.value === was_colour.value) || send(noteForm);
  }

  async function send(form) {
    try {
      const response = await fetch(form.getAttribute("action"), { method: "POST", body: new URLSearchParams(new FormData(form)), redirect: "manual" });
      if (response.type === "opaqueredirect") return true;
      alert(new DOMParser().parseFromString(await response.text(), "text/html").querySelector(".note")?.textContent ?? "That did not work.");
    } catch {
      alert("That was not saved: the tracker is not answering.");
    }
    return false;
  }

  // Details open below their panel, or wherever else they stay inside the window.
  function place({ target }) {
    const detail = target.closest(".panel")?.querySelector(".detail");
    if (!detail) return;
    detail.style.translate = "";
    const { left, right, top, bottom } = detail.getBoundingClientRect(), page = document.documentElement;
    const shift = (start, end, room) => Math.max(4 - start, Math.min(0, room - 4 - end));
    detail.style.translate = `${shift(left, right, page.clientWidth)}px ${shift(top, bottom, page.clientHeight)}px`;
  }
  hud.addEventListener("mouseover", place);
  hud.addEventListener("focusin", place);
  refresh();
})();
