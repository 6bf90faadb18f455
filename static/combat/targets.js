// An option's buttons name whom it will reach. This keeps them true as the choice changes, as `Option.aim` words it.
"use strict";

{
  const AIMING = ":is([name$='.targets'], [name$='.ally'], [name$='.enemy'])";
  const MOST_NAMES = 3;

  // An entry of a list has its odds after the name, so the name comes in an attribute.
  function nameOf(choice) {
    const label = choice.matches("option") ? choice : choice.nextElementSibling.firstChild;
    return choice.dataset.label ?? label.textContent.trim();
  }

  function spell(names) {
    const others = `${names.length - MOST_NAMES + 1} more`;
    const shown = names.length > MOST_NAMES ? [...names.slice(0, MOST_NAMES - 1), others] : names;
    return [shown.slice(0, -1).join(", "), shown.at(-1)].filter(Boolean).join(" and ");
  }

  function nameTargets(option) {
    const chosen = [...option.querySelectorAll(`${AIMING}:checked, ${AIMING} > :checked`)]
      .filter((choice) => choice.value);
    const names = spell([...new Set(chosen.map(nameOf))]);
    const text = names && ` → ${names}`;
    for (const aim of option.querySelectorAll(".aim"))
      if (aim.textContent !== text) aim.textContent = text;
  }

  const page = document.querySelector("main");
  const nameAll = () => page.querySelectorAll(".option:has(.aim)").forEach(nameTargets);
  page.addEventListener("change", nameAll);
  // A live update draws the buttons afresh and keeps the choices, and so does a browser going Back.
  new MutationObserver(nameAll).observe(page, { childList: true, subtree: true });
  addEventListener("pageshow", nameAll);
}
