// A note that was typed is saved before a tag or another hand takes the page away.
(() => {
  const form = document.getElementById("hand-note"), { note } = form.elements;

  async function saveThen(event, goOn) {
    if (note.value === note.defaultValue) return;
    event.preventDefault();
    const request = { method: "POST", body: new URLSearchParams(new FormData(form)), redirect: "manual" };
    const response = await fetch(form.action, request).catch(() => null);
    if (response?.type !== "opaqueredirect") return alert("The note was not saved. Try its Save button.");
    note.defaultValue = form.elements.was_note.value = note.value;
    goOn();
  }

  document.addEventListener("submit", (event) => event.target === form || saveThen(event, () => event.target.submit()));
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='/']");
    if (link) saveThen(event, () => link.click());
  });
})();
