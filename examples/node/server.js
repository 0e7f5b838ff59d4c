// A blog that keeps its posts in memory, and knows each author by a cookie.

import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";

import * as gate from "./gate.js";
import * as pages from "./pages.js";
import { write } from "./writer.js";

const PORT = process.env.PORT ?? 3000;
// The gate's 200,000 characters, at up to twelve bytes each in a posted form.
const MAX_FORM_BYTES = 2_500_000;
const FILES = {
  "/site.css": ["text/css", "site.css"],
  "/trix.css": ["text/css", "node_modules/trix/dist/trix.css"],
  "/trix.js": ["text/javascript", "node_modules/trix/dist/trix.umd.min.js"],
};
const SANDBOX = "sandbox; default-src 'none'; style-src 'self'; img-src data:";

const posts = new Map();

async function createWithAi(author) {
  const id = randomUUID();
  const item = await gate.registerItem(id, author);
  const draft = await write();
  await gate.recordDraft(item, draft);
  posts.set(id, { id, author, item, privateText: draft, publicText: null });
  return redirect(`/posts/${id}/edit`);
}

async function token(post) {
  return reply(200, "application/json", JSON.stringify(await gate.createToken(post.item)));
}

async function publish(post, form) {
  const text = { title: form.get("title") ?? "", body: form.get("body") ?? "" };
  post.privateText = text;
  try {
    await gate.requireClearance(post.item, text);
  } catch (error) {
    console.error(`Post ${post.id} was not published. ${error.message}`);
    return edit(post, "Nothing was published, and your text is safe. Please try again.");
  }
  post.publicText = text;
  return redirect(`/posts/${post.id}`);
}

function edit(post, notice) {
  // The nonce is for the style sheets that Trix writes. The gate needs only its origin listed.
  const nonce = randomUUID();
  const policy =
    `default-src 'self' ${gate.GATE_URL}; style-src 'self' ${gate.GATE_URL} 'nonce-${nonce}'; ` +
    "img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";
  return html(pages.editor(post, nonce, notice), policy);
}

async function route(request, author) {
  const [path] = request.url.split("?");
  if (Object.hasOwn(FILES, path)) {
    const [type, file] = FILES[path];
    return reply(200, type, await readFile(new URL(file, import.meta.url)));
  }
  const [, id, step = ""] = path.match(/^\/posts\/([\w-]+)(?:\/(\w+))?$/) ?? [];
  const post = posts.get(id);
  const asked = `${request.method} ${id ? `/posts/ID/${step}` : path}`;
  if (asked === "GET /") return html(pages.home(), "default-src 'self'; img-src data:");
  if (asked === "POST /posts") return createWithAi(author);
  if (asked === "GET /posts/ID/" && post?.publicText) {
    return html(pages.article(post.publicText), SANDBOX);
  }
  if (post?.author === author) {
    if (asked === "GET /posts/ID/edit") return edit(post);
    if (asked === "GET /posts/ID/token") return token(post);
    if (asked === "POST /posts/ID/publish") {
      const form = await readForm(request);
      return form ? publish(post, form) : reply(413, "text/plain", "That text is too long.");
    }
  }
  return reply(404, "text/plain", "There is no such page.");
}

async function readForm(request) {
  let body = "";
  for await (const chunk of request) if (body.length <= MAX_FORM_BYTES) body += chunk;
  return body.length <= MAX_FORM_BYTES ? new URLSearchParams(body) : null;
}

const reply = (status, type, body, headers = {}) => ({
  status,
  body,
  headers: { "Content-Type": `${type}; charset=utf-8`, "Cache-Control": "no-store", ...headers },
});
const html = (body, policy) => reply(200, "text/html", body, { "Content-Security-Policy": policy });
const redirect = (path) => reply(303, "text/plain", "", { Location: path });

createServer(async (request, response) => {
  const known = request.headers.cookie?.match(/(?:^|; )blog_author=([\w-]{36})/)?.[1];
  const author = known ?? randomUUID();
  const { status, headers, body } = await route(request, author).catch((error) => {
    console.error(error);
    return reply(503, "text/plain", "Something went wrong. Please try again in a moment.");
  });
  // Only the front page signs a visitor in, so that a request from another site cannot sign them out.
  if (!known && request.url === "/") {
    headers["Set-Cookie"] = `blog_author=${author}; Path=/; HttpOnly; SameSite=Lax`;
  }
  response.writeHead(status, headers).end(body);
}).listen(PORT, "127.0.0.1", () => console.log(`Listening on http://127.0.0.1:${PORT}/`));
