// Starts the page's script. ARCHITECTURE.md says what each module does, and what a form has to say to get it.
import { watchForms } from "./forms.js";
import { watchTerms } from "./meanings.js";
import { watchNotice } from "./notice.js";
import { watchStream } from "./stream.js";
import { watchTaps } from "./taps.js";

watchTaps();
watchNotice();
watchForms();
watchStream();
watchTerms();
document.body.classList.remove("starting");

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[data-print]")) print();
});

// A page that Back brings out of the browser's memory shows what was stored then, and not what is now.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
