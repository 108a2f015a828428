// Keeps what is typed in the browser's storage, and saves it as an answer file.
"use strict";

const form = document.querySelector("form");
const about = document.querySelector(".bar").dataset;
const fields = [...form.querySelectorAll("[name]")];
const numbers = [...new Set(fields.map((field) => field.name))];
const place = `trainer ${about.assignment} ${about.student}`;
let inStorage = true;
let lastSaved = null;

const isChoice = (field) => field.type === "radio" || field.type === "checkbox";
const idOf = (field) => `${field.name} ${isChoice(field) ? field.value : field.type}`;

// A maths box's working comes first, so that its answer is the last line.
function responses() {
  const found = {};
  for (const field of fields) {
    const text = isChoice(field) && !field.checked ? "" : field.value.trim();
    if (text) {
      const earlier = field.name in found ? found[field.name] + (isChoice(field) ? ", " : "\n") : "";
      found[field.name] = earlier + (text.toWellFormed?.() ?? text);
    }
  }
  return found;
}

function showState() {
  const given = responses();
  const onlyWorking = fields.filter((field) => field.type === "text" && !field.value.trim());
  const empty = numbers.filter(
    (number) => !(number in given) || onlyWorking.some((field) => field.name === number),
  );
  const words = [];
  if (lastSaved === JSON.stringify(given)) {
    words.push(`Now hand in ${about.file}, from your downloads.`);
  } else if (lastSaved !== null) {
    words.push("Changed since you saved. Save again.");
  }
  if (!inStorage) {
    words.push("This browser keeps nothing: save before you leave.");
  }
  const listed = empty.slice(0, 8).join(", ") + (empty.length > 8 ? "…" : ".");
  words.push(empty.length ? `Not answered: ${listed}` : "Every question has an answer.");
  document.getElementById("state").textContent = words.join(" ");
  for (const area of form.querySelectorAll("textarea")) {
    area.rows = Math.max(3, area.value.split("\n").length);
  }
}

function keep() {
  const typed = fields.map((field) => [idOf(field), isChoice(field) ? field.checked : field.value]);
  try {
    localStorage.setItem(
      place,
      JSON.stringify({ sheet: about.sheet, lastSaved, typed: Object.fromEntries(typed) }),
    );
  } catch {
    inStorage = false;
  }
  showState();
}

// A newer sheet may label its choices differently, so it takes over only the text.
function restore() {
  try {
    const kept = JSON.parse(localStorage.getItem(place)) ?? { typed: {} };
    const sameSheet = kept.sheet === about.sheet;
    lastSaved = sameSheet ? kept.lastSaved : null;
    for (const field of fields) {
      if (isChoice(field)) {
        field.checked = sameSheet && kept.typed[idOf(field)] === true;
      } else {
        field.value = kept.typed[idOf(field)] ?? "";
      }
    }
  } catch {
    inStorage = false;
  }
  showState();
}

function save() {
  const { format, version, assignment, title, student, name, sheet } = about;
  const heading = { format, version: Number(version), assignment, title, student, name, sheet };
  const answers = { ...heading, saved: new Date().toISOString(), responses: responses() };
  const link = document.createElement("a");
  link.href = URL.createObjectURL(
    new Blob([JSON.stringify(answers, null, 1) + "\n"], { type: "application/json" }),
  );
  link.download = about.file;
  link.click();
  lastSaved = JSON.stringify(answers.responses);
  keep();
}

function clearAll() {
  if (confirm("Remove everything that you have typed from this browser?")) {
    form.reset();
    lastSaved = null;
    keep();
  }
}

form.addEventListener("input", keep);
form.addEventListener("submit", (event) => event.preventDefault());
document.getElementById("save").addEventListener("click", save);
document.getElementById("clear").addEventListener("click", clearAll);
addEventListener("storage", (event) => event.key === place && restore()); // from another tab
addEventListener("beforeunload", (event) => {
  const unsaved = JSON.stringify(responses());
  if (!inStorage && unsaved !== (lastSaved ?? "{}")) {
    event.preventDefault();
  }
});
restore();
