// The features that we use although one of the oldest browsers lacks them, by their paths in MDN's data.
// Each takes in all that is filed under it. A page must still work without it.

export const HARMLESS = [
  // These are for a mouse.
  "api.Element.wheel_event",
  "css.properties.cursor",
  "css.properties.resize",
  // It is for Windows's high contrast.
  "css.properties.forced-color-adjust",
  // These only save time.
  "css.properties.content-visibility",
  "css.properties.contain-intrinsic-size",
  "html.elements.link.rel.modulepreload",
  // Without it a menu is as wide as its longest choice, which `editor.css` limits.
  "css.properties.field-sizing",
  // Without it the paper has the browser's own margins.
  "css.at-rules.page",
  // Only phones or only laptops have a use for these.
  ...["meta.name.viewport", "meta.name.theme-color", "link.rel.icon", "link.rel.manifest"].map((it) => `html.elements.${it}`),
  "html.global_attributes.autocapitalize",
  "html.global_attributes.autocorrect",
  // Without it the page shows before its script has run, which `forms.js` and the class `starting` allow for.
  "html.elements.script.blocking",
  // This is the title that `replaceState` has to be given, and that nothing reads.
  "api.History.replaceState.unused_parameter",
  // These are there, with a flaw that does not touch our use of them.
  "api.AbortSignal.timeout_static",
  "api.AudioParam.exponentialRampToValueAtTime",
  "api.KeyboardEvent.isComposing",
  "api.KeyboardEvent.repeat",
  "api.Window.devicePixelRatio",
  "css.properties.accent-color",
  "css.properties.paint-order",
  // Before Safari 16.4 it has square corners, so a round ring has to be a shadow.
  "css.properties.outline",
];
