// The admin's live preview and keyboard. Every figure comes from the server.

// Short enough to feel immediate, long enough to gather a burst of keys.
const TYPING_MS = 80;
const PROGRESS_MS = 1000;

function livePreview(form) {
  let timer;
  let next = null;
  let busy = false;

  // One request at a time, and then one more for whatever changed meanwhile.
  async function refresh(url = form.action) {
    if (!next || url !== form.action) next = url;
    if (busy) return;
    busy = true;
    while (next) {
      const request = fetch(next, { method: "POST", body: new FormData(form), redirect: "error" });
      next = null;
      const response = await request.catch(() => null);
      form.querySelector("[data-offline]").hidden = Boolean(response?.ok);
      if (response?.ok) swap(new DOMParser().parseFromString(await response.text(), "text/html"));
    }
    busy = false;
    followProgress();
  }

  function swap(page) {
    const focused = document.activeElement.id;
    for (const part of form.querySelectorAll("[data-live]")) {
      const fresh = page.getElementById(part.id);
      for (const { id } of part.querySelectorAll("details[open]")) {
        page.getElementById(id)?.setAttribute("open", "");
      }
      if (fresh.isEqualNode(part)) continue;
      part.toggleAttribute("data-running", fresh.hasAttribute("data-running"));
      part.replaceChildren(...fresh.childNodes);
    }
    document.getElementById(focused)?.focus({ preventScroll: true });
  }

  function refreshIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(refresh, delay);
  }

  function followProgress() {
    if (form.querySelector("[data-running]")) refreshIn(PROGRESS_MS);
  }

  const sliders = form.querySelectorAll("[type=range]");
  const fieldOf = (slider) => document.getElementById(slider.dataset.for);
  const moveSliders = () => sliders.forEach((slider) => (slider.value = fieldOf(slider).value));

  form.addEventListener("input", ({ target }) => {
    if (target.type === "range") {
      fieldOf(target).value = target.value;
      refresh();
    } else if (!["note", "publish_gate_confirmed"].includes(target.name)) {
      moveSliders();
      refreshIn(TYPING_MS);
    }
  });
  form.addEventListener("click", ({ target }) => {
    if (target.id !== "propose") return;
    form.elements.min_share.value = target.dataset.share;
    form.elements.min_words.value = target.dataset.words;
    form.elements.note.value ||= "As calibration proposed.";
    moveSliders();
    refresh();
  });
  form.addEventListener("submit", (event) => {
    if (!event.submitter.hasAttribute("data-stay")) return;
    event.preventDefault();
    refresh(event.submitter.getAttribute("formaction") ?? form.action);
  });
  moveSliders();
  followProgress();
}

function onKey(event) {
  const isTyping = event.target.matches("textarea, select, input:not([type=radio])");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const step = { j: 1, k: -1 }[key];
  const choice = document.querySelector(`.pg-admin [aria-keyshortcuts="${CSS.escape(key)}"]`);
  if (step) {
    const rows = [...document.querySelectorAll("[data-step]")];
    rows[Math.max(0, rows.indexOf(document.activeElement) + step)]?.focus();
  } else if (choice) {
    event.preventDefault();
    choice.click();
    document.getElementById(choice.dataset.then).focus();
  }
}

document.querySelectorAll("[data-previewed]").forEach(livePreview);
document.addEventListener("keydown", onKey);
