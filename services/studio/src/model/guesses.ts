// What to offer for words that may have been misread.
import { type Part, walk } from "./tree.ts";
import { isText } from "./vocabulary.ts";

export type Guess = { text: string; why?: string };

const MOST_GUESSES = 6;
/** The share of their pairs of letters that two texts must have in common to be alike. */
const ALIKE = 0.5;

export const doubtsIn = (screens: Part[]) =>
  screens.flatMap(walk).filter(({ doubtful }) => doubtful);

/** All that was read, doubtful or not. */
export const contentIn = (screens: Part[]) =>
  screens.flatMap(walk).filter(({ type, filler }) => (isText(type) && !filler) || type === "icon");

export const sureWordsIn = (screens: Part[]) => [
  ...new Set(
    screens
      .flatMap(walk)
      .flatMap((p) => (p.text && !p.doubtful && !p.filler ? p.text : (p.name ?? []))),
  ),
];

function pairsOf(text: string) {
  const letters = [...` ${text.toLowerCase()} `];
  return new Set(letters.slice(1).map((letter, k) => letters[k] + letter));
}

/** Dice's coefficient, from 0 to 1. */
function likeness(a: string, b: string) {
  const [ours, theirs] = [pairsOf(a), pairsOf(b)];
  return (2 * [...ours].filter((pair) => theirs.has(pair)).length) / (ours.size + theirs.size);
}

function distinct(guesses: Guess[]) {
  const first = guesses.filter(
    ({ text }, k) => text && guesses.findIndex((g) => g.text === text) === k,
  );
  return first.slice(0, MOST_GUESSES);
}

/**
 * `readings` are best first. A flow says the same things on many screens, so a correction that was
 * made to the same misreading comes first, and like words from elsewhere come after the best reading.
 */
export function guessesFor(
  readings: string[],
  sure: string[],
  corrections: ReadonlyMap<string, string>,
) {
  const [best = "", ...others] = readings.map((text) => text.replace(/\s+/g, " ").trim());
  const alike = sure
    .map((text) => ({ text, score: Math.max(0, ...readings.map((own) => likeness(own, text))) }))
    .filter(({ score }) => score >= ALIKE)
    .sort((a, b) => b.score - a.score);
  return distinct([
    { text: corrections.get(best) ?? "", why: "as you corrected it before" },
    { text: readings[0] ?? "" },
    ...alike.slice(0, 2).map(({ text }) => ({ text, why: "elsewhere in this project" })),
    ...others.map((text) => ({ text })),
  ]);
}

/** What is typed comes first, and then what it may be the start of. */
export function completionsOf(typed: string, known: string[]) {
  const starts = known.filter((text) => text.toLowerCase().startsWith(typed.toLowerCase()));
  return distinct([typed, ...starts].map((text) => ({ text })));
}
