"""Text that people wrote or translated, in many languages, from Debian's packages."""

import html
import json
import re
import subprocess
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random

from benchmarks.writing_texts import catalogue
from gate.text.folding import package_folder

# Manuals, the messages of large programs, and the stories and dialogue of a game's campaigns.
PACKAGES = [
    *"debian-handbook gnome-user-docs mediawiki wordpress-l10n epiphany-browser-data "
    "evolution-common gcompris-qt-data gimp-data gnome-control-center-data gnome-software-common "
    "inkscape nautilus-data plasma-desktop-data plasma-workspace-data tuxpaint-data".split(),
    *(
        f"libreoffice-l10n-{code}"
        for code in "ar de es fr hi id it ja nl pl pt ru th tr zh-cn".split()
    ),
    *(
        f"wesnoth-1.16-{name}"
        for name in "data did dm dw ei httt l low nr sof sota sotbe thot trow tsg ttb utbs".split()
    ),
]
TALK = Path(__file__).with_name("writing_talk.toml")

# A shorter message is a label, not a sentence.
_MESSAGE_BYTES = 40
_REGION = re.compile(r"[-_](?:[A-Z]{2}|br|han[st])$")
_MARKS = re.compile(r"<[^<>]*>|[_~&](?=\w)|^\w+\^")
_PLACEHOLDER = re.compile(r"\{\{[^{}]*\}\}|\[\[[^\]]*\]\]|%\d*\$?\w|\$\w+\|?|\{\w*\}")
_PARAGRAPH = re.compile(r'<div class="para">(.*?)</div>|<p>(.*?)</p>', re.DOTALL)
# Thai has few translations, so phrases stand in: so many of each list, of so many letters or more.
_THAI_PHRASES = {"wikipedia_titles_th.txt": (30_000, 21), "volubilis_words_th.txt": (60_000, 13)}


def unpack(folder: Path) -> None:
    """Download the packages into an empty folder, and unpack them there."""
    folder.mkdir(parents=True)
    subprocess.run(["apt-get", "download", *PACKAGES], cwd=folder, check=True)
    for package in folder.glob("*.deb"):
        subprocess.run(["dpkg-deb", "--extract", package, folder], check=True)


def texts_by_language(folder: Path) -> dict[str, list[str]]:
    """The distinct passages, with a number in place of each placeholder."""
    found: dict[str, dict[str, None]] = defaultdict(dict)
    for locale, text in [*_messages(folder), *_paragraphs(folder)]:
        code = "en" if locale == "C" else _REGION.sub("", locale)
        # Manuals keep their untranslated paragraphs.
        if len(text.encode()) >= _MESSAGE_BYTES and (code == "en" or " the " not in text):
            found[code][_PLACEHOLDER.sub(" 7 ", _MARKS.sub("", text))] = None
    for name, (count, letters) in _THAI_PHRASES.items():
        lines = (package_folder("pythainlp") / "corpus" / name).read_text("utf-8").splitlines()
        phrases = [line for line in lines if len(line) >= letters]
        found["th"] |= dict.fromkeys(Random(0).sample(phrases, min(count, len(phrases))))
    return {code: list(texts) for code, texts in found.items()}


def talk() -> dict[str, str]:
    return tomllib.loads(TALK.read_text("utf-8"))


def _messages(folder: Path) -> Iterator[tuple[str, str]]:
    for path in sorted(folder.rglob("*.mo")):
        locale = path.parts[-3] if path.parent.name == "LC_MESSAGES" else path.stem.split("-")[-1]
        # A few catalogues have a header that gettext refuses.
        with suppress(ValueError, IndexError):
            for source, text in catalogue(path).items():
                yield from [("en", source), (locale, text)]
    for path in sorted(folder.glob("usr/share/mediawiki/**/i18n/**/*.json")):
        messages = json.loads(path.read_bytes()).values()
        yield from ((path.stem, text) for text in messages if isinstance(text, str))


def _paragraphs(folder: Path) -> Iterator[tuple[str, str]]:
    for root in ("usr/share/doc/debian-handbook/html", "usr/share/help"):
        for path in sorted((folder / root).rglob("*")):
            if path.suffix in (".html", ".page"):
                locale = path.relative_to(folder / root).parts[0]
                for found in _PARAGRAPH.findall(path.read_text("utf-8")):
                    yield locale, " ".join(html.unescape(_MARKS.sub("", "".join(found))).split())
