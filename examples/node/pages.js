import { GATE_URL } from "./gate.js";

const escape = (text) => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

const page = (title, head, main) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(title)}</title>
<link rel="icon" href="data:,">
${head}
<link rel="stylesheet" href="/site.css">
<main>${main}</main>`;

export const home = () =>
  page(
    "A Node host",
    "",
    `<h1>A Node host</h1>
    <form method="post" action="/posts"><button class="button">Create with AI</button></form>`,
  );

export const editor = (post, nonce, notice = "") =>
  page(
    "Edit your post",
    `<meta name="trix-csp-nonce" content="${nonce}">
    <link rel="stylesheet" href="/trix.css">
    <script defer src="/trix.js"></script>
    <script defer src="${GATE_URL}/static/publish_gate/modal.js"></script>`,
    `<h1>Edit your post</h1>
    ${notice && `<p role="alert">${escape(notice)}</p>`}
    <form method="post" action="/posts/${post.id}/publish">
      <label for="title">Title</label>
      <textarea id="title" name="title" rows="1">\n${escape(post.privateText.title)}</textarea>
      <label for="editor">Body</label>
      <input id="body" name="body" type="hidden" value="${escape(post.privateText.body)}">
      <trix-editor id="editor" input="body" class="trix-content"></trix-editor>
      <publish-gate data-api="${GATE_URL}/gate/api/" data-item="${post.item}"
        data-token-url="/posts/${post.id}/token" data-meter></publish-gate>
      <button class="button">Publish</button>
    </form>`,
  );

// The body is the author's HTML, so this page must be served in a sandbox.
export const article = ({ title, body }) =>
  page(title, "", `<article><h1>${escape(title)}</h1>${body}</article>`);
