// Sending sound files to the caller's program, which keeps only the part that is played.

import { element } from "./dom.js";
import { ask, Refusal } from "./requests.js";

const KINDS = "audio/*,.wav,.flac,.ogg,.oga,.opus,.mp3";
const BETWEEN_FILES_MS = 40; // Keeps many small files within the server's limit on requests.

const originals = new Map();
const keyOf = ({ copy, file }) => `${copy} ${file}`;
let limits = null;
let cutting = Promise.resolve();

export const soundLimits = async () => (limits ??= await ask("sounds/limits"));

/** The file that a recording was cut from, if it was chosen since the page was loaded. */
export const originalOf = (sound) => originals.get(keyOf(sound));

/** Settles once every file that is on its way has arrived or failed. */
export const allCut = () => cutting;

/** A box that gives its files to `take`, and is then emptied so that they can be chosen again. */
export function soundChooser(take, { multiple = false, also = "" } = {}) {
  const box = element("input", { type: "file", accept: also ? `${KINDS},${also}` : KINDS });
  box.multiple = multiple;
  box.onchange = async () => {
    if (box.files.length) await take([...box.files]);
    box.value = "";
  };
  return box;
}

/** Gives what came of it: its `sound`, its tags, and any `fault`. `use` is done before `allCut`. */
export function cut(file, start, use = (upload) => upload) {
  const done = cutting.then(async () => {
    const fits = file.size <= (await soundLimits()).most_bytes;
    const content = fits ? await file.arrayBuffer().catch(() => "") : "";
    const upload = await ask("sounds/cut", { file: file.name, start, ...(fits || { is_too_large: "" }) }, content);
    if (upload.sound.copy) originals.set(keyOf(upload.sound), file);
    return use(upload);
  });
  cutting = done.catch(() => {});
  return done;
}

/** Each of `wanted` is [file, start]. */
export async function cutAll(wanted, status) {
  const { most_files } = await soundLimits();
  if (wanted.length > most_files) throw new Refusal(`That is ${wanted.length} sound files, and the most is ${most_files}.`);
  const uploads = [];
  for (const [file, start] of wanted) {
    status.tell(`Sending sound ${uploads.length + 1} of ${wanted.length}…`);
    const pause = new Promise((resolve) => setTimeout(resolve, BETWEEN_FILES_MS));
    uploads.push(await cut(file, start));
    await pause;
  }
  return uploads;
}

/** Uploads sound files, with at most one list of them. Gives what the editor reads them by. */
export async function soundSource(files, mostListBytes, status) {
  const { suffixes } = await soundLimits();
  const isSound = ({ name, type }) =>
    suffixes.some((suffix) => name.toLowerCase().endsWith(suffix)) || /^audio\/(?!.*mpegurl)/.test(type);
  const sounds = files.filter(isSound);
  const [list, another] = files.filter((file) => !isSound(file) && !file.type.startsWith("image/"));
  if (another) throw new Refusal(`Neither "${list.name}" nor "${another.name}" is a sound file. Choose only one list with the sounds.`);
  const content = list ? await list.slice(0, mostListBytes + 1).arrayBuffer().catch(() => "") : "";
  const uploads = await cutAll(sounds.map((file) => [file, 0]), status);
  const named = new Map(uploads.map(({ sound }, at) => [sound.file, sounds[at]]));
  const file = list?.name ?? "";

  async function read(choices) {
    const send = () => ask("sounds/read", { file, choices }, new Blob([JSON.stringify({ uploads }), "\n", content]));
    const reading = await send();
    if (!reading.to_cut.length) return reading;
    uploads.push(...(await cutAll(reading.to_cut.map(([name, start]) => [named.get(name), start]), status)));
    return send();
  }

  return { file, read, hasNoList: !list };
}
