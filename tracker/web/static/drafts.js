// Sending a form draws the page anew. What was typed in its other forms comes back, and in that one if it was refused.
(() => {
  const isTick = (field) => ["checkbox", "radio"].includes(field.type);
  const fieldsOf = (form) => [...form.elements].filter((field) => field.name && !["hidden", "file", "submit", "button"].includes(field.type));
  const nameOf = (field) => (isTick(field) ? `${field.name}=${field.value}` : field.name);
  const typed = (field) => (isTick(field) ? field.checked : field.value);

  function drawn(field) {
    if (!field.options) return isTick(field) ? field.defaultChecked : field.defaultValue;
    return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
  }

  // Hidden fields tell alike forms apart, such as those of two entries, unless they only carry the filters.
  function identity(form) {
    const isAboutOneThing = form.getAttribute("method") === "post" && !("savesFilters" in form.dataset);
    const about = [...form.querySelectorAll("[type=hidden]")].filter(({ name }) => isAboutOneThing && !/^(once|back|was(_.*)?)$/.test(name));
    return JSON.stringify([form.getAttribute("action"), fieldsOf(form)[0]?.name, about.map(({ name, value }) => [name, value])]);
  }

  let sent = null;
  document.addEventListener("formdata", ({ target }) => (sent = target)); // `submit` misses forms that a script sends

  // A note is saved before a link takes the page away. Any other way out asks first.
  const unsavedNotes = () => [...document.querySelectorAll("form.saves-itself")].filter((form) => fieldsOf(form).some((field) => typed(field) !== drawn(field)));
  let areNotesSaved = false;
  document.addEventListener("input", () => (areNotesSaved = false));

  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a[href^='/']"), forms = unsavedNotes();
    if (!link || areNotesSaved || !forms.length) return;
    event.preventDefault();
    for (const form of forms) {
      const body = new URLSearchParams(new FormData(form));
      sent = null;
      const response = await fetch(form.action, { method: "POST", body, redirect: "manual" }).catch(() => null);
      if (response?.type !== "opaqueredirect") return alert("The note was not saved. Try its Save button.");
    }
    areNotesSaved = true;
    link.click();
  });

  addEventListener("beforeunload", (event) => {
    if (!sent && !areNotesSaved && unsavedNotes().length) event.preventDefault();
    if (!sent) return;
    const drafts = [...document.forms].flatMap((form) =>
      fieldsOf(form)
        .filter((field) => typed(field) !== drawn(field))
        .map((field) => ({ form: identity(form), name: nameOf(field), was: drawn(field), now: typed(field), isSent: form === sent })),
    );
    sessionStorage.drafts = JSON.stringify({ path: location.pathname, drafts });
  });

  addEventListener("pageshow", () => {
    const isRefused = "refused" in document.documentElement.dataset;
    const { path, drafts } = JSON.parse(sessionStorage.drafts ?? '{"drafts": []}');
    const waiting = drafts.filter((draft) => (isRefused || !draft.isSent) && !(path === location.pathname && restore(draft)));
    sent = null;
    sessionStorage.removeItem("drafts");
    // A page that shows only an error, or progress, is on the way back to the forms.
    if (isRefused || document.querySelector("meta[http-equiv=refresh]")) {
      sessionStorage.drafts = JSON.stringify({ path, drafts: waiting.map((draft) => ({ ...draft, isSent: false })) });
    }
  });

  // Whether its form is here. A field that has changed meanwhile keeps its new value.
  function restore({ form, name, was, now }) {
    const found = [...document.forms].find((each) => identity(each) === form);
    const field = found && fieldsOf(found).find((each) => nameOf(each) === name && drawn(each) === was && typed(each) === was);
    if (field) field[isTick(field) ? "checked" : "value"] = now;
    field?.closest("details")?.setAttribute("open", "");
    return Boolean(found);
  }
})();
