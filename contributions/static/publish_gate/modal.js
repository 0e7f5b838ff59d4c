// <publish-gate> asks for a check when its form is submitted, and shows the server's message if
// the text is not ready. It never decides, and never touches the author's text.
(() => {
  if (customElements.get("publish-gate")) return;

  const POLL_MS = 300;
  // Past this, an author is better served by "Try again" than by more waiting.
  const PATIENCE_MS = 20_000;
  // A pause in typing. At one reading a second, a page stays within the default rate limit.
  const PAUSE_MS = 1000;

  // The server understood and said no. Its message is fit for the author.
  class Refusal extends Error {
    constructor(message, response) {
      super(message);
      this.waitMs = 1000 * response.headers.get("Retry-After");
    }
  }

  // The API, called with the session and its CSRF token, or with an item token from the host.
  class Client {
    #settings;
    #token = null;

    constructor(settings) {
      this.#settings = settings;
      this.root = new URL(settings.api.replace(/\/?$/, "/"), document.baseURI);
    }

    async call(path, { body, signal = AbortSignal.timeout(PATIENCE_MS) } = {}) {
      const send = async () =>
        fetch(new URL(path, this.root), {
          method: body ? "POST" : "GET",
          headers: { "Content-Type": "application/json", ...(await this.#credentials(signal)) },
          body: JSON.stringify(body),
          signal,
        });
      let response = await send();
      if (response.status === 401 && this.#token) {
        this.#token = null;
        response = await send();
      }
      const answer = await response.json();
      if (response.ok) return answer;
      if (response.status >= 500) throw new Error(answer.error.message);
      throw new Refusal(answer.error.message, response);
    }

    async #credentials(signal) {
      const { csrf, tokenUrl } = this.#settings;
      if (!tokenUrl) return { "X-CSRFToken": csrf };
      if (!this.#token) {
        const response = await fetch(tokenUrl, { cache: "no-store", signal });
        if (!response.ok) throw new Error(`${tokenUrl} answered ${response.status}.`);
        this.#token = (await response.json()).token;
      }
      return { Authorization: `Bearer ${this.#token}` };
    }
  }

  // What a check would say, read whenever the author pauses. Nothing depends on it.
  class Meter {
    #gate;
    #view;
    #timer;
    #stopped;
    #reading = false;
    #measured = null;
    #notBefore = 0;

    constructor(gate, stopped) {
      this.#gate = gate;
      this.#view = gate.querySelector(".pg-meter");
      this.#stopped = stopped;
      gate.form.addEventListener("input", this.#schedule, { signal: stopped });
      // A rich-text editor fires no input event for a paste that it handles, or for its toolbar.
      const changes = new MutationObserver((records) => {
        if (records.some(({ target }) => !gate.contains(target))) this.#schedule();
      });
      const watched = { childList: true, characterData: true, attributeFilter: ["value"] };
      changes.observe(gate.form, { subtree: true, ...watched });
      stopped.addEventListener("abort", () => changes.disconnect());
      this.#read();
    }

    #schedule = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(this.#read, Math.max(PAUSE_MS, this.#notBefore - Date.now()));
    };

    #read = async () => {
      if (this.#stopped.aborted) return;
      if (this.#reading) return this.#schedule();
      const body = { text: this.#gate.text() };
      const asked = JSON.stringify(body);
      if (asked === this.#measured) return;
      this.#reading = true;
      try {
        this.#show(await this.#gate.client.call(`items/${this.#gate.dataset.item}/meter`, { body }));
        this.#measured = asked;
      } catch (error) {
        this.#measured = null;
        this.#say("paused");
        if (error.waitMs) {
          this.#notBefore = Date.now() + error.waitMs;
          this.#schedule();
        }
      } finally {
        this.#reading = false;
      }
    };

    #show({ outcome, verdict, mode }) {
      // In the other modes every text passes, so there is nothing to work toward.
      this.#view.hidden = mode !== "enforce";
      if (this.#view.hidden) return;
      const done = verdict.credited_words;
      const goal = done + verdict.needed_words;
      let state = outcome;
      if (!verdict.total_words) state = "empty";
      else if (outcome === "block" && verdict.needed_words) state = "short";
      this.#view.querySelector("progress").value = { empty: 0, short: done / goal }[state] ?? 1;
      this.#say(state, { done, goal });
    }

    #say(state, figures) {
      const { dataset } = this.#view;
      const words = dataset[state].replace(/\{(\w+)\}/g, (_, name) => figures[name]);
      this.#view.querySelector(".pg-reading").textContent = words;
      // A screen reader hears of a new state only: not of the page loading, or of each word.
      if (state === "paused") return;
      const isNews = dataset.reading && dataset.reading !== state;
      this.#view.querySelector("[aria-live]").textContent = isNews ? words : "";
      dataset.reading = state;
    }
  }

  class PublishGate extends HTMLElement {
    // What a button in the dialog does, by its data-action.
    actions = {
      close: () => this.dialog.close(),
      retry: () => this.check(),
      confirm: () => this.check(),
      appeal: (button) => {
        const body = { statement: this.querySelector("#pg-statement").value };
        this.check((signal) => this.client.call(`checks/${button.value}/appeal`, { body, signal }));
      },
    };

    #connected = null;
    #ready = null;
    #running = null;
    #submitter = null;
    #submitting = false;

    connectedCallback() {
      this.form = this.closest("form");
      if (!this.form) throw new Error("<publish-gate> must be inside the form that publishes.");
      this.client = new Client(this.dataset);
      this.#connected = new AbortController();
      const { signal } = this.#connected;
      this.form.addEventListener("submit", this.#onSubmit, { signal });
      this.#ready = this.#setUp(signal).then(
        () => true,
        (error) => console.error("<publish-gate> could not load its modal.", error),
      );
    }

    disconnectedCallback() {
      this.#connected?.abort();
      this.#running?.abort();
    }

    async #setUp(stopped) {
      if (!this.querySelector("dialog")) await this.#fetchModal();
      this.dialog = this.querySelector("dialog");
      this.fields = [...this.querySelectorAll(":scope > data")].map((field) => field.value);
      this.dialog.onclose = () => this.#backToText();
      this.dialog.onchange = () => this.#offerToConfirm();
      this.dialog.onclick = ({ target }) =>
        this.actions[target.closest("[data-action]")?.dataset.action]?.(target);
      if ("meter" in this.dataset) new Meter(this, stopped);
    }

    // On another stack the element starts empty, where Django's template tag would have filled it.
    async #fetchModal() {
      const parsed = document.createElement("template");
      parsed.innerHTML = (await this.client.call(`items/${this.dataset.item}/modal`)).html;
      const styles = parsed.content.querySelector("link");
      styles.href = new URL(styles.getAttribute("href"), this.client.root);
      this.replaceChildren(parsed.content);
    }

    #onSubmit = async (event) => {
      const isPrivate = event.submitter?.hasAttribute("data-publish-gate-skip");
      if (this.#submitting || isPrivate || event.defaultPrevented) return;
      event.preventDefault();
      this.#submitter = event.submitter;
      if (await this.#ready) this.check();
      // With no modal, the host's server answers. A form ignores a submit made during its own.
      else setTimeout(() => this.#submit());
    };

    // The fields as the form will post them, so that the server finds this very check.
    text() {
      const posted = new FormData(this.form);
      return Object.fromEntries(
        this.fields.map((name) => [
          name,
          (posted.get(name) ?? "").toWellFormed().replace(/\r\n?|\n/g, "\r\n"),
        ]),
      );
    }

    // `first` is a request to make before the check.
    async check(first) {
      if (this.#running) return;
      const running = (this.#running = new AbortController());
      const signal = AbortSignal.any([running.signal, AbortSignal.timeout(PATIENCE_MS)]);
      this.#submitter?.setAttribute("aria-busy", "true");
      try {
        await first?.(signal);
        const check = await this.#decide(signal);
        if (check.outcome === "pass") this.#submit();
        else this.show((await this.client.call(`checks/${check.id}/message`, { signal })).html);
      } catch (error) {
        if (error instanceof Refusal) this.#notice("error", error.message);
        else if (!running.signal.aborted) this.#notice("failed");
      } finally {
        this.#running = null;
        this.#submitter?.removeAttribute("aria-busy");
      }
    }

    async #decide(signal) {
      const confirmed = new FormData(this.form).getAll("publish_gate_confirmed");
      const body = { text: this.text(), confirmed };
      let check = await this.client.call(`items/${this.dataset.item}/checks`, { body, signal });
      if (check.status === "pending") this.#notice("pending");
      while (check.status === "pending") {
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
        check = await this.client.call(`checks/${check.id}`, { signal });
      }
      return check;
    }

    // `html` is the server's, which has escaped the author's text.
    show(html) {
      this.querySelector("[data-message]").innerHTML = html;
      this.#offerToConfirm();
      if (!this.dialog.open) this.dialog.showModal();
      // Moving the focus is what makes a screen reader read a message that replaces another.
      this.querySelector(".pg-title").focus();
      // In a long text, start where the author has been at work.
      const paper = this.querySelector(".pg-paper");
      const edit = paper?.querySelector("mark:not([data-origin=draft])");
      if (edit) paper.scrollTop = edit.offsetTop - paper.clientHeight / 2;
    }

    #offerToConfirm() {
      const unticked = this.querySelector(".pg-question input:not(:checked)");
      this.querySelector("[data-action=confirm]").disabled = Boolean(unticked);
    }

    #notice(name, detail) {
      this.show(this.querySelector(`[data-notice="${name}"]`).innerHTML);
      if (detail) this.querySelector("[data-detail]").textContent = detail;
    }

    #submit() {
      this.dialog?.close();
      this.#submitting = true;
      HTMLFormElement.prototype.requestSubmit.call(this.form, this.#submitter);
      this.#submitting = false;
    }

    // The longest field is where a paragraph most likely belongs. A rich-text editor stands in
    // for the hidden control that holds its text.
    #backToText() {
      this.#running?.abort();
      const length = (editor) => (editor.value ?? editor.textContent).length;
      [...this.form.querySelectorAll("[name], [contenteditable]")]
        .filter((editor) => editor.isContentEditable || this.fields.includes(editor.name))
        .filter((editor) => editor.checkVisibility())
        .sort((a, b) => length(b) - length(a))[0]
        ?.focus();
    }
  }

  customElements.define("publish-gate", PublishGate);
})();
