// Files that are chosen, or dropped anywhere on the page, are sent at once.
(() => {
  const form = document.querySelector("[data-drop]");
  if (!form) return;
  const status = form.querySelector("[role=status]"), most = +form.dataset.drop;

  function send() {
    const { length } = form.elements.files.files;
    status.textContent = length > most ? `That is over ${most.toLocaleString("en")} files. Browse to their folder instead.` : length ? "Reading…" : "";
    if (length && length <= most) form.submit();
  }

  async function filesOf(entry) {
    if (entry.isFile) return [await new Promise((done, fail) => entry.file(done, fail))];
    const reader = entry.createReader(), found = [];
    // A folder's entries come a hundred at a time.
    for (let some; found.length <= most && (some = await new Promise((done, fail) => reader.readEntries(done, fail))).length;)
      for (const inner of some) found.push(...(await filesOf(inner)));
    return found;
  }

  form.addEventListener("change", send);
  addEventListener("dragover", (event) => { event.preventDefault(); document.body.classList.add("dragging"); });
  addEventListener("dragleave", () => document.body.classList.remove("dragging"));
  addEventListener("drop", async (event) => {
    event.preventDefault();
    document.body.classList.remove("dragging");
    const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file"), chosen = new DataTransfer();
    try {
      const lists = await Promise.all(items.map((item) => (item.webkitGetAsEntry() ? filesOf(item.webkitGetAsEntry()) : [item.getAsFile()])));
      for (const file of lists.flat()) chosen.items.add(file);
    } catch {
      return (status.textContent = "Those files could not be read. Browse to their folder instead.");
    }
    form.elements.files.files = chosen.files;
    send();
  });
})();
