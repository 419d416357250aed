// Filters and opens the claims. Without it the page still shows everything.
"use strict";
const bar = document.getElementById("filter");
const [search, verdict, opener, tally] = bar.children;
const claims = [...document.querySelectorAll(".claim")];
const texts = new Map();
const shown = () => claims.filter((claim) => !claim.hidden);

function matches(claim, words) {
  const wanted = verdict.value;
  const failing = wanted === "failing" && "failing" in claim.dataset;
  if (wanted && wanted !== claim.dataset.verdict && !failing) return false;
  if (words.length > 0 && !texts.has(claim)) {
    const parts = claim.querySelectorAll(".name, blockquote, .statement, .body > p");
    texts.set(claim, [...parts].map((part) => plain(part.textContent)).join(" "));
  }
  return words.every((word) => texts.get(claim).includes(word));
}

// The marks of sub- and superscripts are not in the page's text, but may be typed.
function plain(text) {
  return text.toLowerCase().replace(/[_^]/g, "").replace(/\s+/g, " ");
}

function filter() {
  // A word stays with the number after it, so that "lemma 3" finds that lemma.
  const words = plain(search.value).trim().split(/ (?!\d)/).filter(Boolean);
  for (const claim of claims) claim.hidden = !matches(claim, words);
  for (const family of document.querySelectorAll(".family")) {
    family.hidden = !family.querySelector(".claim:not([hidden])");
  }
  tally.value = `${shown().length} of ${claims.length}`;
}

function filterAndShow() {
  filter();
  const list = document.getElementById("claims");
  if (list.getBoundingClientRect().top < 0) list.scrollIntoView();
}

function reveal(hash) {
  const claim = document.getElementById(hash.slice(1));
  if (!claim?.matches(".claim")) return;
  if (claim.hidden) {
    search.value = verdict.value = "";
    filter();
  }
  claim.open = true;
  claim.scrollIntoView();
}

search.addEventListener("input", filterAndShow);
verdict.addEventListener("change", filterAndShow);
opener.addEventListener("click", () => {
  const open = opener.textContent === "Open all";
  for (const claim of shown()) claim.open = open;
  opener.textContent = open ? "Close all" : "Open all";
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link?.dataset.shows) {
    search.value = "";
    verdict.value = link.dataset.shows;
    filter();
  } else if (link) {
    reveal(link.hash);
  }
});
addEventListener("hashchange", () => reveal(location.hash));

let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = [...document.querySelectorAll("details:is(.claim, .rest):not([open])")];
  for (const part of openedForPrint) part.open = true;
});
addEventListener("afterprint", () => {
  for (const part of openedForPrint) part.open = false;
});

bar.hidden = false;
filter();
reveal(location.hash);
