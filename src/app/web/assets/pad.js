// The pad for real dice. It writes into the form's field `faces`, which a keyboard can fill as well.

export function watchPad() {
  document.addEventListener("click", ({ target }) => {
    const key = target instanceof Element ? target.closest("[data-face]") : null;
    const field = key?.closest("form")?.elements.namedItem("faces");
    if (!key || !(field instanceof HTMLInputElement)) return;

    const faces = field.value.split(/[\s,+]+/).filter(Boolean);
    const face = key.getAttribute("data-face");
    const wanted = Number(key.closest("[data-pad]")?.getAttribute("data-pad"));
    // A key too many corrects the last one.
    if (!face || faces.length >= wanted) faces.pop();
    if (face) faces.push(face);
    field.value = faces.join(" ");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
