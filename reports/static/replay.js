// Draws the frames of a hand. Names reach the page only as text nodes.
(() => {
  const root = document.getElementById("replayer");
  const part = (selector) => root.querySelector(selector);
  const { hands, icons } = JSON.parse(part("script").textContent);
  const SUITS = { c: "♣", d: "♦", h: "♥", s: "♠" };
  const option = (name) => part(`[data-option="${name}"]`).checked;
  const slider = part("input[type=range]");
  let hand = hands[0], step = 0, timer = null;

  // The options carry over from hand to hand, unless this file was written with its own.
  const boxes = [...root.querySelectorAll("[data-option]")];
  try {
    const kept = "keep" in root.dataset ? JSON.parse(localStorage.getItem("tracker-replay")) ?? {} : {};
    for (const box of boxes) box.checked = kept[box.dataset.option] ?? box.checked;
  } catch {}
  root.addEventListener("change", () => {
    try { localStorage.setItem("tracker-replay", JSON.stringify(Object.fromEntries(boxes.map((box) => [box.dataset.option, box.checked])))); } catch {}
  });

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children.filter(Boolean));
    return made;
  }

  function amount(chips) {
    const inBb = option("in_bb");
    const value = inBb ? chips / hand.big_blind : chips;
    const digits = inBb ? { maximumFractionDigits: 1 } : { minimumFractionDigits: Number.isInteger(value) ? 0 : 2, maximumFractionDigits: 2 };
    const text = value.toLocaleString("en", digits);
    return inBb ? `${text} bb` : hand.unit.replace("0", () => text);
  }

  const cards = (text) => element("span", "cards",
    ...(text.match(/../g) ?? []).map(([rank, suit]) => element("span", `card ${SUITS[suit] ? suit : "back"}`, rank + (SUITS[suit] ?? "?"))));
  const nameOf = (player) => (option("hide_names") ? player.stand_in : player.name);

  // The hero sits at the bottom, and the others follow clockwise.
  function place(node, index, across, down) {
    const hero = hand.players.find((player) => player.hero)?.order ?? 0;
    const angle = (2 * Math.PI * (hand.players[index].order - hero)) / hand.players.length;
    const squared = (value) => Math.sign(value) * Math.abs(value) ** 0.8;
    node.style.left = `${50 - across * squared(Math.sin(angle))}%`;
    node.style.top = `${50 + down * squared(Math.cos(angle))}%`;
    return node;
  }

  function seat(player, state, frame, index) {
    const open = player.cards && (player.hero || option("reveal") || frame.result);
    const size = Math.max(4, ...hand.players.map((other) => other.cards.length));
    const name = element("div", "", element("b", "", nameOf(player)));
    if (player.profile) name.insertAdjacentHTML("afterbegin", icons[player.profile]);
    const net = element("b", player.net > 0 ? "up" : "down", ` ${player.net > 0 ? "+" : "−"}${amount(Math.abs(player.net))}`);
    const notes = frame.result
      ? [player.mucked && "mucked", !frame.other_boards && player.made]
      : [option("reveal") && state.equity !== null && `${Math.round(state.equity)}%`, state.hand_class, state.nuts && "NUTS", state.outs && `${state.outs} outs`];
    return element("div", `seat${state.folded ? " folded" : ""}${frame.actor === index ? " acting" : ""}`,
      open ? cards(player.cards) : !state.folded && cards("?".repeat(size)),
      element("div", "plate", name,
        element("div", "", `${player.position} · ${state.stack === null ? "?" : state.stack || frame.result ? amount(state.stack) : "all-in"}`),
        frame.result && player.net ? element("div", "", net) : element("div", "small", player.stats),
        open && element("div", "odds", notes.filter(Boolean).join(" · "))));
  }

  function ending({ awards = [], side_deals = [], other_boards }) {
    const won = awards.map(({ pot, board, player, amount: chips, hand: made }) =>
      `${pot}${other_boards && awards.some((each) => each.board) ? `, board ${board + 1}` : ""}: ${nameOf(hand.players[player])} wins ${amount(chips)}${made ? ` with ${made}` : ""}`);
    return [...won, ...side_deals.map((at) => `${nameOf(hand.players[at])} had a deal with the house, which their net includes`)];
  }

  function drawOptions(options) {
    const values = options.map(({ ev_bb }) => ev_bb), low = Math.min(0, ...values), span = Math.max(0.5, ...values) - low;
    const share = (bb) => `${(100 * bb) / span}%`;
    part("[data-options]").style.setProperty("--zero", share(-low));
    part("[data-options]").replaceChildren(...options.flatMap(({ label, ev_bb, is_taken }) => {
      const bar = element("i", ev_bb < 0 ? "loses" : "");
      Object.assign(bar.style, { left: share(Math.min(0, ev_bb) - low), width: share(Math.abs(ev_bb)) });
      const value = `${ev_bb > 0 ? "+" : ""}${ev_bb.toFixed(span < 10 ? 2 : 1)} bb`;
      return [element(is_taken ? "b" : "span", "", is_taken ? `▸ ${label}` : label), element("span", "bar", bar), element("span", "n", value)];
    }));
  }

  function drawRange(review) {
    const RANKS = "AKQJT98765432", opponent = review?.range && hand.players[review.opponent];
    part("[data-range]").hidden = !opponent;
    if (!opponent) return;
    part("[data-range] p").textContent = `${nameOf(opponent)}'s estimated range. More colour is likelier; their real cards play no part.`;
    part("[data-range] div").replaceChildren(...[...review.range].map((weight, at) => {
      const row = Math.floor(at / 13), column = at % 13;
      const cell = element("span", "", RANKS[Math.min(row, column)] + RANKS[Math.max(row, column)] + (row < column ? "s" : row > column ? "o" : ""));
      cell.style.setProperty("--shade", weight / 9);
      return cell;
    }));
  }

  function told(frame, who) {
    const actor = hand.players[frame.actor];
    return [actor && who(actor), frame.verb, frame.amount && amount(frame.amount), frame.all_in && "and is all-in"].filter(Boolean).join(" ");
  }

  // The betting, a street to a column. Each line leads to its moment, and a mistake shows its cost.
  function drawStreets() {
    const columns = [element("div", "", element("h4", "", "preflop"))];
    hand.frames.forEach((frame, at) => {
      const actor = hand.players[frame.actor], review = hand.reviews[frame.step];
      if (frame.street) columns.push(element("div", "", element("h4", "", frame.street)));
      if (!actor || (frame.verb === "folds" && !frame.board && !actor.hero && !frame.seats[frame.actor].bet)) return;
      const cost = review?.verdict === "mistake" && element("b", "down", ` −${review.cost_bb.toFixed(1)}\u00a0bb`);
      const line = element("button", `plain${actor.hero ? " bold" : ""}${at > step ? " later" : ""}`, told(frame, (player) => player.stand_in), cost);
      Object.assign(line, { type: "button", ariaCurrent: at === step ? "step" : null }).dataset.frame = at;
      columns.at(-1).append(line);
    });
    const focused = document.activeElement.dataset.frame;
    part(".streets").replaceChildren(...columns.filter((column) => column.children.length > 1));
    part(`[data-frame="${focused}"]`)?.focus();
  }

  // One equity is needed: the coach's, which allows for the rake and for prizes, wherever it has one.
  function priced({ to_call, ratio, equity_needed, mdf }, review) {
    const [plain, needed] = [equity_needed, review?.equity_needed ?? equity_needed].map((share) => share.toFixed(0));
    const why = plain === needed ? "" : hand.is_tournament ? " once prizes and side pots are counted" : " after rake";
    return `Faced ${amount(to_call)} to call: pot odds ${ratio.toFixed(1)}:1, needing ${needed}% equity${why}. MDF ${mdf.toFixed(0)}%.`;
  }

  function draw() {
    const frame = hand.frames[step], felt = part(".felt"), narrow = felt.clientWidth < 560;
    root.classList.toggle("two-colour", !option("four_colour"));
    part("[data-title]").textContent = hand.title;
    part("[data-source]").textContent = option("hide_names") ? "" : hand.source;
    const others = frame.other_boards?.split(" ") ?? [], boards = frame.is_rerun ? [...others, frame.board] : [frame.board, ...others];
    part("[data-board]").replaceChildren(...boards.map((board) => element("div", "", cards(board))));
    part("[data-pot]").textContent = `Pot ${amount(frame.pot)}`;
    part("[data-side-pots]").textContent = frame.side_pots.map(([name, chips]) => `${name} ${amount(chips)}`).join(" · ");
    part("[data-awards]").replaceChildren(...ending(frame).map((words) => element("p", "", words)));
    const review = hand.reviews[frame.step], tone = { mistake: "bad", good: "good" }[review?.verdict] ?? "";
    part("[data-verdict]").replaceChildren(...(review ? [element("span", `badge ${tone}`, review.verdict), ` ${review.sentence}`] : []));
    drawOptions(review?.options ?? []);
    drawRange(review);
    part("[data-frequencies]").textContent = frame.frequencies ?? "";
    part("[data-text]").textContent = option("hide_names") ? "Names are hidden." : hand.text;
    part("[data-share]").value = hand.to_share[["in_bb", "hide_result"].map((name) => +option(name)).join("")];
    felt.querySelectorAll(".seat, .bet").forEach((node) => node.remove());
    hand.players.forEach((player, index) => {
      const state = frame.seats[index];
      felt.append(place(seat(player, state, frame, index), index, narrow ? 37 : 41, 39));
      if (state.bet) felt.append(place(element("div", "bet", amount(state.bet)), index, narrow ? 16 : 25, 21));
    });
    part("[data-action]").textContent = told(frame, nameOf);
    const hero = frame.seats[hand.players.findIndex((player) => player.hero)];
    part("[data-price]").textContent = frame.price ? priced(frame.price, review) : hero?.made_hand && !frame.result ? `The hero has ${hero.made_hand}.` : "";
    drawStreets();
    Object.assign(slider, { max: hand.frames.length - 1, value: step });
  }

  function go(to) {
    step = Math.max(0, Math.min(hand.frames.length - 1, to));
    if (step === hand.frames.length - 1) play(false);
    // A tag or a note brings the page back to this step.
    for (const back of dialog ? [] : document.querySelectorAll("[name=back]")) back.value = `${back.value.split("#")[0]}#frame-${step}`;
    draw();
  }

  function play(on) {
    clearInterval(timer);
    timer = on ? setInterval(() => go(step + 1), 1100) : null;
    part('[data-go="play"]').textContent = on ? "Pause" : "Play";
    if (on && step === hand.frames.length - 1) go(0);
  }

  const MOVES = { first: () => go(0), back: () => go(step - 1), next: () => go(step + 1), last: () => go(Infinity), play: () => play(!timer) };
  const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last", " ": "play" };
  const dialog = root.closest("dialog");

  document.addEventListener("click", ({ target }) => {
    MOVES[target.dataset.go]?.();
    if (target.closest("[data-frame]")) go(+target.closest("[data-frame]").dataset.frame);
    if ("copy" in target.dataset) {
      part("[data-share]").select();
      navigator.clipboard?.writeText(part("[data-share]").value).catch(() => {});
    }
    if (target.dataset.replay) {
      hand = hands.find(({ key }) => key === target.dataset.replay);
      dialog.showModal();
      root.focus();
      go(hand.frames.findIndex((frame) => String(frame.step) === target.dataset.step));
    }
  });
  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches("textarea, select, input:not([type=range], [type=checkbox])") || (event.key === " " && event.target.matches("input, summary"));
    if (!KEYS[event.key] || typing || event.altKey || (dialog && !dialog.open)) return;
    event.preventDefault();
    MOVES[KEYS[event.key]]();
  });
  root.addEventListener("input", ({ target }) => go(target === slider ? slider.valueAsNumber : step));
  dialog?.addEventListener("close", () => play(false));
  addEventListener("resize", draw);
  // A link to a decision opens the hand there.
  go(hand.frames.findIndex((frame, at) => [`#step-${frame.step}`, `#frame-${at}`].includes(location.hash)));
})();
