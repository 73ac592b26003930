// Starts the page's script. docs/forms.md says what each module does, and what a page has to say to get it.
import { watchAlerts } from "./alerts.js";
import { watchCompletion } from "./completion.js";
import { watchEffects } from "./effects.js";
import { watchFilters } from "./filter.js";
import { watchForms } from "./forms.js";
import { watchKeys } from "./keys.js";
import { watchLists } from "./lists.js";
import { watchMap } from "./map.js";
import { watchStrokes } from "./strokes.js";
import { watchTerms } from "./meanings.js";
import { watchNotice } from "./notice.js";
import { watchPad } from "./pad.js";
import { watchPreferences } from "./preferences.js";
import { watchMarks } from "./spot.js";
import { watchStream } from "./stream.js";
import { watchSums } from "./sums.js";
import { watchTabs } from "./tabs.js";
import { watchTaps } from "./taps.js";

watchTaps();
watchNotice();
watchPreferences();
watchTabs();
watchAlerts();
watchEffects();
watchFilters();
watchMap();
watchStrokes();
// This draws the page for the first time, so whatever follows a redrawing has to be listening by now.
watchForms();
watchStream();
watchTerms();
watchSums();
watchMarks();
watchLists();
watchPad();
watchKeys();
watchCompletion();
document.body.classList.remove("starting");

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[data-print]")) print();
});

// A page that Back brings out of the browser's memory shows what was stored then, and not what is now.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
