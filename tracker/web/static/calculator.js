// Card picking. The text fields hold the state; slots and the deck are drawn from them.
(() => {
  const form = document.getElementById("calculator");
  const pickers = [...form.querySelectorAll(".picker")];
  const field = (picker) => picker.querySelector("input");
  const deckButton = (card) => form.querySelector(`[data-card="${card}"]`);
  let chosen = { picker: pickers[0], at: 0 }, latest = 0, timer;

  // Null for a range, which has no cards to show.
  function cardsOf(picker) {
    const text = field(picker).value.replaceAll("10", "T").replace(/\s/g, "");
    if (!/^([2-9tjqka][cdhs])*$/i.test(text)) return null;
    return (text.match(/../g) ?? []).map(([rank, suit]) => rank.toUpperCase() + suit.toLowerCase());
  }
  const usual = (picker) => +picker.dataset.most || (form.elements.game.value.startsWith("omaha") ? 4 : 2);
  const most = (picker) => (!+picker.dataset.most && usual(picker) === 4 ? 6 : usual(picker));

  const hasRoom = (picker) => cardsOf(picker)?.length < usual(picker);

  function draw() {
    const used = pickers.flatMap((picker) => cardsOf(picker) ?? []);
    form.querySelectorAll("[data-card]").forEach((button) => button.classList.toggle("used", used.includes(button.dataset.card)));
    document.body.classList.toggle("two-colour", form.elements.two_colour.checked);
    for (const picker of pickers) {
      const cards = cardsOf(picker);
      const count = cards ? Math.min(most(picker), Math.max(cards.length + 1, Math.min(usual(picker), 5))) : 0;
      picker.querySelector(".slots").replaceChildren(...Array.from({ length: count }, (_, at) => {
        const slot = Object.assign(document.createElement("button"), { type: "button" });
        slot.innerHTML = cards[at] ? deckButton(cards[at]).innerHTML : '<span class="card free">+</span>';
        slot.setAttribute("aria-pressed", chosen.picker === picker && chosen.at === at);
        slot.onclick = () => { chosen = { picker, at: Math.min(at, cards.length), clicked: true }; draw(); };
        return slot;
      }));
    }
  }

  function pick(card) {
    const holder = pickers.find((picker) => cardsOf(picker)?.includes(card));
    // Only a slot that was clicked may be replaced: what was typed stays.
    if (!chosen.clicked && !hasRoom(chosen.picker)) chosen = { picker: pickers.find(hasRoom) };
    if (!holder && !chosen.picker) return (chosen = { picker: pickers[0], at: -1 });
    if (!chosen.clicked && chosen.picker) chosen.at = cardsOf(chosen.picker).length;
    const picker = holder ?? chosen.picker, cards = cardsOf(picker) ?? [];
    if (holder) cards.splice(cards.indexOf(card), 1);
    else cards[Math.min(chosen.at, cards.length)] = card;
    field(picker).value = cards.join("");
    const next = cards.length < usual(picker) ? picker : pickers.find(hasRoom) ?? picker;
    chosen = { picker: next, at: Math.min(cardsOf(next).length, most(next) - 1) };
  }

  async function calculate() {
    const results = document.getElementById("results"), asked = ++latest;
    const address = `?${new URLSearchParams([...new FormData(form)].filter(([, value]) => value))}`;
    history.replaceState(null, "", address);
    results.setAttribute("aria-busy", true);
    const answer = await fetch(address).then((response) => response.text()).catch(() => "");
    const found = new DOMParser().parseFromString(answer, "text/html").getElementById("results");
    if (asked !== latest) return;
    if (found) return document.getElementById("results").replaceWith(found);
    results.removeAttribute("aria-busy");
    results.innerHTML = '<section><p class="down" role="alert">That was not calculated: the tracker did not answer. Is it still running?</p></section>';
  }

  function changed() {
    draw();
    clearTimeout(timer);
    timer = setTimeout(calculate, 350);
  }
  form.addEventListener("input", () => {
    const picker = pickers.find(hasRoom) ?? pickers[0];
    chosen = { picker, at: cardsOf(picker)?.length };
    changed();
  });
  form.addEventListener("submit", (event) => { event.preventDefault(); calculate(); });
  form.addEventListener("click", ({ target }) => {
    const card = target.closest("[data-card]")?.dataset.card;
    if (card) { pick(card); changed(); }
  });
  draw();
})();
