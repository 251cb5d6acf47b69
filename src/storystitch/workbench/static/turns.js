// Changes go to the server one after another. One that fails keeps its place until it is tried again.

import { button, element, notify } from "./notices.js";

const failure = document.querySelector("#failure");
const waiting = [];
let working = false;

export const isWaiting = () => waiting.length > 0;
export const hideFailure = () => failure.setAttribute("hidden", "");

export function showFailure(error, retry, ...more) {
  if (!failure.hidden && failure.firstChild.textContent === error.message) return;
  failure.replaceChildren(element("span", {}, error.message), button("Try again", retry), ...more);
  failure.hidden = false;
}

function giveUp() {
  for (const { resolve } of waiting.splice(0)) resolve();
  hideFailure();
}

async function proceed() {
  if (working) return;
  working = true;
  hideFailure();
  try {
    while (waiting.length) {
      await waiting[0].work();
      waiting.shift().resolve();
    }
  } catch (error) {
    notify("");
    showFailure(error, proceed, button("Give up", giveUp));
  }
  working = false;
}

export function inTurn(work) {
  return new Promise((resolve) => {
    waiting.push({ work, resolve });
    proceed();
  });
}

addEventListener("beforeunload", (event) => isWaiting() && event.preventDefault());
