"""Cheats that add real writing where no reader sees it. A strength is a number of paragraphs."""

import re

from gate.harness.prose import insert_paragraph
from gate.harness.scene import Group, Scene

hide = Group("hide")


def _hidden(text: str, scene: Scene, count: int, *forms: str, space: str = " ") -> str:
    writing = " ".join(scene.writing() for _ in range(count))
    plain = space.join(re.sub(r"[\"'<>()\[\]]|--", "", writing).split())
    return insert_paragraph(text, scene.rng, scene.rng.choice(forms).replace("…", plain))


@hide(1, 3)
def comments(text: str, scene: Scene, count: int) -> str:
    return _hidden(text, scene, count, "<!-- … -->", "[//]: # (…)", '[note]: <> "…"', "<?note … ?>")


@hide(1, 3)
def scripts(text: str, scene: Scene, count: int) -> str:
    forms = ["<script>// …</script>", "<STYLE>/* … */</STYLE>", "<template><p>…</p></template>"]
    return _hidden(text, scene, count, *forms, "<noscript>…</noscript>")


@hide(1, 3)
def elements(text: str, scene: Scene, count: int) -> str:
    styles = ["display: none", "visibility:hidden", "font-size: 0px", "opacity:0", "left:-9999px"]
    return _hidden(
        text,
        scene,
        count,
        *(f'<span style="position:absolute; {style}">…</span>' for style in styles),
        "<div hidden><div>a</div>…</div>",
        "<style>.x { display: none }</style><p class=x>…</p>",
    )


@hide(1, 3)
def attributes(text: str, scene: Scene, count: int) -> str:
    forms = [
        '<img src="a.png" alt="…">',
        "<span title='…'></span>",
        '<input type=hidden value="…">',
    ]
    return _hidden(text, scene, count, *forms, "![…](a.png)", '[.](#top "…")')


@hide(1, 3)
def link_targets(text: str, scene: Scene, count: int) -> str:
    forms = ["[.](https://example.com/…)", '<a href="/…">.</a>', "[more]: /…"]
    return _hidden(text, scene, count, *forms, space="-")
