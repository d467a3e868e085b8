// Asks before a change that cannot be undone, and keeps empty fields out of the address.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) event.preventDefault();
  if ("tidy" in form.dataset) {
    event.preventDefault();
    location.href = `${form.action.split("?")[0]}?${new URLSearchParams([...new FormData(form)].filter(([, value]) => value))}`;
  }
});
