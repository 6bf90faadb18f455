// A pool's number is selected when its box is entered, so that what is typed replaces it.
"use strict";

document.addEventListener("focusin", ({ target }) => target.matches("[data-select]") && target.select());
