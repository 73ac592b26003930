// A book of made-up entries, set in two columns with running heads, page numbers, ligatures and hyphenated words.

const FIRSTS = ["Ash", "Briar", "Cinder", "Dusk", "Ember", "Flint", "Gale", "Heath"];
const named = (...lasts) => lasts.flatMap((last) => FIRSTS.map((first) => `${first} ${last}`));
const idOf = (name) => name.toLowerCase().replaceAll(" ", "-");

const FILLER = "The fen folk tell of this in fine detail, and differ on nearly all of it. Nobody is sufficiently troubled to settle the matter.";
const table = (head, rows) => `<table><thead>${row(head)}</thead>${rows.map(row).join("")}</table>`;
const row = (cells) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join("")}</tr>`;
const entry = (name, ...lines) => `<h3>${name}</h3>${lines.map((line) => `<p>${line}</p>`).join("")}`;
/** Lets a line break inside any long word. */
const breakable = (prose) => prose.replace(/\b([A-Za-z][a-z]{2})([a-z]{3,})/g, "$1\u00ad$2");

/** Each has its kind, its text, and some of what the rules should then say of it. */
const move = (name, n) => ({
  kind: "move", name,
  html: entry(`${name} (${3 + (n % 3)})`, `AB: +${n % 4} DEF: -${1 + (n % 3)} AP: 3`, `Effects: ${breakable(`${FILLER} This attack has a DR of ${3 + (n % 5)} and it does no Scaled Damage. The foe must make a Save vs. Con (TN ${12 + n} + character’s Str Bonus) or be stunned for 1–10 rounds.`)}`),
  expected: { cost: 3 + (n % 3), ab: n % 4, def: -1 - (n % 3), dr: 3 + (n % 5), deals: "base-only" },
});
const spell = (name, n) => ({
  kind: "spell", name,
  html: entry(name, "Cost: (Mj 3/Mn 4/N 5)", `CTN: ${17 + n} SP Cost: 2`, "Vs: DEF Range: 50’", "Duration:", `Description: ${breakable(`${FILLER} If it strikes, it does a Base Damage of ${4 + n} hits.`)} (Base: Attack)`)
    + table(["Casting Options", "CTN", "SP"], [["Increased Base Damage (per +1 hit)", "+4", "+2"], ["Increased Range (to 100’)", "+5", "+3"]]),
  expected: { ctn: 17 + n, damage: String(4 + n) },
  options: [[4, 2], [5, 3]],
});
const creature = (name, n) => ({
  kind: "creature", name,
  html: entry(name, `Lvl: ${1 + n} Hits: ${40 + n} Move: 10’`, "DEF: 17 AR: 2", `Attacks: ${8 + n} Bite (7); 9 Tail Slap (4)`, "Stats: Chr: 6(-2)/3; Con: 17(2)/7; Dex: 9(-1)/4; Int: 3(-3)/2; Spd: 13(1)/6; Str: 16(2)/7; Will: 10(0)/5; Wis: 12(0)/5", "Skills: Perc. (8); Stealth (12)", "Size: 6’ long", "# Enc: 1-4"),
  expected: { level: 1 + n, hits: 40 + n, def: 17 },
});
const race = (name, n) => ({
  kind: "race", name,
  html: entry(name, breakable(FILLER), `Stat Modifiers: Con +${1 + (n % 3)}, Dex −2`, "Size: Medium", "Base Movement: 10’/AP", `Racial Max Base: ${70 + n}`, "Abilities: Darkvision 30’; Enhanced Senses"),
  expected: { max_hits: 70 + n, stats: { con: 1 + (n % 3), dex: -2 } },
});
const calling = (name, n) => ({
  kind: "class", name,
  html: entry(name, breakable(FILLER), "Prime Stats: Str, Wis", `Favored Skills: Athletics, any 2 Combat Skills, First Aid, Perception, Survival, + any ${1 + (n % 3)}`, "Abilities: Armor, Light; Combat Training I"),
  expected: { combat_picks: 2, free_picks: 1 + (n % 3), prime_stats: ["str", "wis"] },
});
const talent = (name, n) => ({
  kind: "talent", name,
  html: entry(name, `Cost: ${2 + n} Trainable: Yes`, `Effect: ${breakable(FILLER)} The character gains +${1 + (n % 4)} Hit Points.`),
  expected: { cost: 2 + n, trainable: true, gives: { hits: 1 + (n % 4) } },
});
const weapons = named("Blade").map((name, n) => ({ kind: "weapon", name, cells: [name, `${5 + n} sp`, "3.5", 2 + n, "M", 4 + n, "S/P", n % 2 ? "th" : ""], expected: { dr: 4 + n, weight: 2 + n } }));
const armor = named("Coat").map((name, n) => ({ kind: "armor", name, cells: ["Torso", name, "", 3 + n, "", -(n % 3), 1, `${20 + n} sp`, 10 + n], expected: { ar: 3 + n, imp: 1 } }));
const style = {
  kind: "style", name: "Quay Brawling", expected: { prerequisite: "basic-martial-arts" },
  html: entry("Quay Brawling", "Dockers fight this way. It takes as many ranks in the Basic Martial Arts skill.") + table(["Combat Move", "Cost"], [["Jab", 2], ["Hook", 1], ["Shove", 2], ["Legsweep", 2], ["Cross", 3]]),
};

const CHAPTERS = [
  ["Races", named("Folk").map(race)],
  ["Classes", named("Warden").map(calling)],
  ["Talents", named("Heart", "Blood").map(talent)],
  ["Unarmed Moves", named("Rap", "Clout", "Swipe").map(move)],
  ["Styles", [style]],
  ["Spells", named("Dart", "Lance").map(spell)],
  ["Bestiary", named("Lurker", "Strider").map(creature)],
];

export const RANK_PRICES = [{ from: 1, favored: 1, standard: 3 }, { from: 6, favored: 2, standard: 4 }, { from: 9, favored: 4, standard: 6 }];
export const ENTRIES = [...CHAPTERS.flatMap(([, entries]) => entries), ...weapons, ...armor].map((it) => ({ ...it, id: idOf(it.name) }));

export const HTML = `<!doctype html><html lang="en"><style>
  @page { size: letter; margin: 2cm; @top-left { content: "The Fenland Companion"; } @top-right { content: "Rules of Play"; } @bottom-center { content: counter(page); } }
  body { columns: 2; column-gap: 1cm; font: 10pt "DejaVu Serif", serif; text-align: justify; }
  h2, h3 { break-after: avoid; margin: 0.8em 0 0.2em; } p { margin: 0; }
  table { width: 100%; font-size: 5.5pt; text-align: left; white-space: nowrap; } tr { break-inside: avoid; } thead { font-weight: bold; }
</style>
${CHAPTERS.map(([title, entries]) => `<h2>${title}</h2><p>${FILLER}</p>${entries.map((it) => it.html).join("")}`).join("")}
<h2>Equipment</h2><p>${FILLER}</p>
${table(["Weapon", "Cost", "Length", "Weight", "Size", "DR", "Type", "RI"], weapons.map((it) => it.cells))}<p>${FILLER}</p>
${table(["Slot", "Item", "DEF", "AR", "Called Shot AR", "Pen.", "Imp.", "Cost", "Weight"], armor.map((it) => it.cells))}
<h2>Skill Costs</h2>${table(["Rank", "Favored", "Standard"], [["1st–5th", 1, 3], ["6th–8th", 2, 4], ["9th and up", 4, 6]])}<p>${FILLER}</p>`;
