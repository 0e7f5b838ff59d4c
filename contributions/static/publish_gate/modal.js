// <publish-gate> asks for a check when its form is submitted, and shows the server's message if
// the text is not ready. It never decides, and never touches the author's text.
(() => {
  if (customElements.get("publish-gate")) return;

  const POLL_MS = 300;
  // Past this, an author is better served by "Try again" than by more waiting.
  const PATIENCE_MS = 20_000;

  class Refusal extends Error {}

  class PublishGate extends HTMLElement {
    // What a button in the dialog does, by its data-action.
    actions = {
      close: () => this.dialog.close(),
      retry: () => this.check(),
      confirm: () => this.check(),
      appeal: (button) => {
        const body = { statement: this.querySelector("#pg-statement").value };
        this.check((signal) => this.call(`checks/${button.value}/appeal`, { body, signal }));
      },
    };

    #running = null;
    #submitter = null;
    #passed = false;

    connectedCallback() {
      this.form = this.closest("form");
      this.dialog = this.querySelector("dialog");
      this.fields = [...this.querySelectorAll(":scope > data")].map((field) => field.value);
      this.form.addEventListener("submit", this.#onSubmit);
      this.dialog.onclose = () => this.#backToText();
      this.dialog.onchange = () => this.#offerToConfirm();
      this.dialog.onclick = ({ target }) =>
        this.actions[target.closest("[data-action]")?.dataset.action]?.(target);
    }

    disconnectedCallback() {
      this.form.removeEventListener("submit", this.#onSubmit);
    }

    #onSubmit = (event) => {
      const isPrivate = event.submitter?.hasAttribute("data-publish-gate-skip");
      if (this.#passed || isPrivate || event.defaultPrevented) return;
      event.preventDefault();
      this.#submitter = event.submitter;
      this.check();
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
        else this.show((await this.call(`checks/${check.id}/message`, { signal })).html);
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
      let check = await this.call(`items/${this.dataset.item}/checks`, { body, signal });
      if (check.status === "pending") this.#notice("pending");
      while (check.status === "pending") {
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
        check = await this.call(`checks/${check.id}`, { signal });
      }
      return check;
    }

    async call(path, { body, signal } = {}) {
      const response = await fetch(this.dataset.api + path, {
        method: body ? "POST" : "GET",
        headers: { "Content-Type": "application/json", "X-CSRFToken": this.dataset.csrf },
        body: JSON.stringify(body),
        signal,
      });
      const answer = await response.json();
      if (response.ok) return answer;
      throw new (response.status < 500 ? Refusal : Error)(answer.error.message);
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
      this.dialog.close();
      this.#passed = true;
      HTMLFormElement.prototype.requestSubmit.call(this.form, this.#submitter);
      this.#passed = false;
    }

    // The longest field is where a paragraph most likely belongs.
    #backToText() {
      this.#running?.abort();
      const controls = this.fields.map((name) => this.form.elements.namedItem(name));
      controls.filter(Boolean).sort((a, b) => b.value.length - a.value.length)[0]?.focus();
    }
  }

  customElements.define("publish-gate", PublishGate);
})();
