/** @fileoverview The impact page: choosing a symbol, and what depends on it. */

import {loader} from "./api.js";
import {fitted} from "./charts.js";
import {nameOf, radius} from "./radius.js";
import * as ui from "./ui.js";

const {card, count, figure, fill, go, h, link} = ui;
const PARTIAL = "This is partial: the index is not finished, or the change reaches too far to list.";

const banner = (text) => h("div.banner.warn", {}, ui.icon("warning"), h("span", {}, text));

const row = (symbol, remark) => {
  const [name, path] = nameOf(symbol);
  return h(
    "li",
    {},
    h(
      "a",
      {"href": link("impact", {target: symbol}), "data-item": "", "data-key": symbol, "title": symbol},
      h("span", {}, h("strong", {}, name), h("small", {}, path)),
      h("small", {}, remark),
    ),
  );
};

const noteRow = (note) =>
  h(
    "li",
    {},
    h(
      "a",
      {"href": link("notes", {note: note.id}), "data-item": "", "title": note.title},
      h("span", {}, note.title.replaceAll("`", "")),
      ui.freshness(note.freshness),
    ),
  );

const endpointRow = ({method, path, file, line}) =>
  h(
    "li",
    {},
    h(
      "a",
      {"href": link("impact", {target: `${file}:${line}`}), "data-item": "", "title": `${method} ${path}`},
      h("span", {}, h("strong", {}, `${method} ${path}`), h("small", {}, `${file}:${line}`)),
    ),
  );

const companionRow = (each) => row(each.file, `${each.together} of ${count(each.commits, "commit")}`);

const list = (title, rows, omitted, nothing) =>
  card(
    title,
    rows.length ? ui.roving(h("ul.rows", {"data-list": ""}, rows)) : h("p.none", {}, nothing),
    omitted && h("p.none", {}, `${omitted} more`),
  );

const report = (found, depth) => {
  const {callers, tests, gaps, notes, endpoints = [], changes_with: companions, omitted_others: others} = found;
  const picture = fitted((box, width) => fill(box, ui.roving(radius(found, width, depth))));
  const legend = ["code", "test", "guessed"].map((look) => h(`small.key.${look}`, {}, look));
  const untested = gaps.length + others.gaps;
  const hops = (each) => `${count(each.depth, "hop")}${each.confidence === "guessed" ? ", guessed" : ""}`;
  return [
    found.warnings.map(banner),
    h(
      "div.figures",
      {},
      figure("Risk", found.risk.toFixed(2), "From 0 to 1"),
      figure(
        "Dependants",
        `${callers.length + found.omitted}`,
        `In ${found.omitted ? "at least " : ""}${count(found.files.length, "file")}`,
      ),
      figure(
        "Tests to run",
        `${tests.length + others.tests}`,
        untested ? `No test reaches ${count(untested, "function")}` : `Within ${count(Number(depth ?? 3), "hop")}`,
      ),
      figure("Notes", `${notes.length + others.notes}`, "Anchored to this code"),
    ),
    h(
      "section.card",
      {},
      h("div.row.wrap", {}, h("h2", {}, h("code", {}, found.targets[0])), h("div.actions", {}, legend)),
      picture,
      !callers.length && h("p.none", {}, "Nothing in the project is known to depend on it."),
    ),
    h(
      "div.lists",
      {},
      list(
        "Dependants",
        callers.map((each) => row(each.symbol, hops(each))),
        found.omitted,
        "None known.",
      ),
      list(
        "Tests to run",
        tests.map((each) => row(each)),
        others.tests,
        "No test is known to reach it.",
      ),
      endpoints.length > 0 && list("Endpoints", endpoints.map(endpointRow), others.endpoints),
      companions.length > 0 && list("Usually changes with", companions.map(companionRow), others.changes_with),
      list("Notes", notes.map(noteRow), others.notes, "No note is about this code."),
    ),
  ];
};

const offer = (found, {query, target}) => {
  if (!found.choices.length) {
    return query
      ? ui.empty(
          "search",
          "No symbol matches",
          "Try a part of its name. For a file or a folder, type its path and press Enter.",
        )
      : ui.empty(
          "impact",
          "Name a symbol",
          "Search for a function, a class or a file to see what depends on it. No file here is known to use another yet.",
        );
  }
  const title = target ? `“${target}” could mean` : query ? "Matching symbols" : "Most depended on";
  return list(
    title,
    found.choices.map((each) => row(each.symbol, each.files && `used in ${count(each.files, "file")}`)),
    (query || target) && found.omitted,
  );
};

/** Starts the page. */
export const mount = (root) => {
  let values = {};
  let timer = 0;
  let isIndexing = false;
  const body = h("div.stack", {}, ui.waiting("Reading the code"));
  const draw = (found) => {
    isIndexing = Boolean(found.indexing);
    if (isIndexing) {
      const {done, total} = found.indexing;
      fill(body, ui.waiting(`Indexing the code${total ? `: ${done} of ${count(total, "file")}` : ""}`));
      return;
    }
    fill(body, !found.complete && banner(PARTIAL), found.choices ? offer(found, values) : report(found, values.depth));
  };
  const fail = (error) => {
    isIndexing = false;
    fill(body, ui.failure(error));
  };
  const loadRadius = loader("impact", draw, fail);
  const loadSymbols = loader("symbols", draw, fail);
  const refresh = async () => {
    const {target, depth, query} = values;
    await Promise.all([loadRadius(target ? {target, depth} : null), loadSymbols(target ? null : {query})]);
    clearTimeout(timer);
    if (isIndexing && root.isConnected) timer = setTimeout(refresh, 300);
  };
  let typedAt = "";
  const suggest = ui.paused(() => {
    // A link that was followed meanwhile wins over the typing before it.
    if (location.hash !== typedAt) return;
    go("impact", {query: input.value, depth: values.depth}, !values.target);
  });
  const oninput = () => {
    typedAt = location.hash;
    suggest();
  };
  const onsubmit = (event) => {
    event.preventDefault();
    typedAt = "";
    go("impact", {target: input.value.trim(), depth: values.depth});
  };
  const input = h("input", {
    "type": "search",
    "placeholder": "Function, class or file",
    "aria-label": "Symbol or file",
    "aria-keyshortcuts": "/",
    "spellcheck": "false",
    oninput,
  });
  const depth = h(
    "select",
    {"aria-label": "Depth", "onchange": () => go("impact", {...values, depth: depth.value})},
    [1, 2, 3, 4, 5].map((value) => h("option", {value}, count(value, "hop"))),
  );
  fill(
    root,
    ui.header(
      "Impact",
      "What depends on a piece of code",
      h("form.row", {onsubmit}, h("label.search", {}, ui.icon("search"), input, h("kbd", {}, "/")), depth),
    ),
    body,
  );
  const show = (given) => {
    values = given;
    depth.value = values.depth ?? "3";
    if (document.activeElement !== input) input.value = values.query ?? "";
    refresh();
  };
  return {topics: ["code", "notes"], show, refresh};
};
