"""Holds the phrasebook against the Swift and JavaScript that use it. It needs neither a browser nor a build."""

import json
import re
import unittest
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SOURCES = Path(__file__).resolve().parents[2] / "Sources"
SLOT = re.compile(r"\{(\w+)([:\w]*)\}")
STYLES = {"quoted", "clipped", "printable", "from", "to", "day", "days", "number"}
SWIFT_CALL = re.compile(r"\b(?:(?:Refusal|refusal|Phrase|init)\(\s*(cause: )|(?:Phrase|say|self)\((?!\s*\w+:))")
SCRIPT_CALL = re.compile(r"(?<!function )\bsay\(()")
# A literal in either language, whose interpolations hold no further quotes of its kind.
LITERAL = re.compile(r'"((?:\\.|[^"\\\n])*)"|`([^`]*)`')
INTERPOLATION = re.compile(r"\\\(.*\)|\$\{.*?\}")
# These make phrases for their callers, with keys of their own that no call shows.
MECHANISM = ("Phrase.swift", "Phrasebook.swift")
# The page's import names these groups through a variable.
OPTIONS = {"date_order", "decimal_mark"}


@dataclass
class Use:
    place: str
    # A key that is put together is a regular expression.
    key: str
    # None if they are not written out.
    facts: set[str] | None


def items(code: str, start: int) -> list[str]:
    """What stands between the commas within the bracket that opens at `start`."""
    found, depth, position = [""], 0, start + 1
    while depth > 0 or code[position] not in ")]}":
        literal = LITERAL.match(code, position)
        piece = literal[0] if literal else code[position]
        depth += (piece in ("(", "[", "{")) - (piece in (")", "]", "}"))
        if piece == "," and depth == 0:
            found.append("")
        else:
            found[-1] += piece
        position += len(piece)
    return [item.strip() for item in found if item.strip()]


def keys_in(code: str) -> Iterator[str]:
    for quoted, template in LITERAL.findall(code):
        yield ".+".join(re.escape(part) for part in INTERPOLATION.split(quoted or template))


def facts_in(arguments: list[str]) -> set[str] | None:
    if len(arguments) < 2:
        return set()
    if arguments[1][0] not in "[{" or "..." in arguments[1]:
        return None
    return {item.split(":")[0].strip('"') for item in items(arguments[1], 0)}


def uses_in(pattern: str, call: re.Pattern[str]) -> Iterator[Use]:
    for path in SOURCES.rglob(pattern):
        code = path.read_text()
        for match in call.finditer(code):
            arguments = items(code, match.start() + match[0].index("("))
            prefix = re.escape("cause.") if match[1] else ""
            # Of `condition ? "one" : "other"`, only the choices.
            choices = re.sub(r"^[^`]* \? ", "", arguments[0])
            for key in keys_in(choices):
                yield Use(path.name, prefix + key, facts_in(arguments))


def slots(wording: str | dict[str, str]) -> set[str]:
    forms = [wording] if isinstance(wording, str) else list(wording.values())
    names = {name for form in forms for name, _ in SLOT.findall(form)}
    return names if isinstance(wording, str) else names | {"count"}


class PhrasesTest(unittest.TestCase):
    def setUp(self) -> None:
        self.files = {path.name: json.loads(path.read_text()) for path in (SOURCES / "Phrases").glob("*.json")}
        self.entries: dict[str, Any] = {key: entry for file in self.files.values() for key, entry in file.items()}
        self.swift = list(uses_in("*.swift", SWIFT_CALL))
        self.scripts = list(uses_in("*.js", SCRIPT_CALL))

    def meant(self, key: str) -> list[str]:
        if ".+" not in key:
            return [plain] if (plain := key.replace("\\", "")) in self.entries else []
        return [known for known in self.entries if re.fullmatch(key, known)]

    def test_every_file_is_built_in_and_every_key_stands_once(self) -> None:
        listed = re.findall(r'"(.+\.json)"', (SOURCES / "Shims/CPhrases/phrases.c").read_text())
        self.assertCountEqual(listed, self.files)
        texts = [(SOURCES / "Phrases" / name).read_text() for name in self.files]
        self.assertCountEqual(re.findall(r'^  "(.+?)": ', "".join(texts), re.MULTILINE), self.entries)

    def test_czech_has_the_slots_of_english(self) -> None:
        for key, entry in self.entries.items():
            self.assertLessEqual(set(entry), {"en", "cs", "page", "advice", "unworded"}, key)
            if key not in self.files["terminal.json"]:
                self.assertEqual(slots(entry["cs"]), slots(entry.get("page", entry["en"])), key)

    def test_every_style_is_known(self) -> None:
        groups = {key.split(".")[0] for key in self.entries}
        joints = {key.removeprefix("joint.") for key in self.entries if key.startswith("joint.")}
        for key, entry in self.entries.items():
            used = {style for _, styles in SLOT.findall(str(entry)) for style in styles.split(":")[1:]}
            self.assertLessEqual(used, STYLES | groups | joints, key)

    def test_every_key_in_the_code_has_a_phrase(self) -> None:
        self.assertEqual([use for use in self.swift + self.scripts if not self.meant(use.key)], [])

    def test_swift_gives_just_the_facts_that_a_phrase_has(self) -> None:
        for use in self.swift:
            for key in self.meant(use.key):
                entry = self.entries[key]
                worded = [slots(wording) for member, wording in entry.items() if member != "unworded"]
                self.assertEqual(use.facts, set(entry.get("unworded", [])).union(*worded), f"{key} in {use.place}")
                # It would hide the code of a cause.
                self.assertNotIn("code", use.facts or (), key)

    def test_the_page_fills_every_slot(self) -> None:
        for use in self.scripts:
            # Which of several keys a pattern stands for is known only when the page runs.
            if use.facts is not None and ".+" not in use.key:
                for key in self.meant(use.key):
                    self.assertLessEqual(slots(self.entries[key]["cs"]), use.facts, f"{key} in {use.place}")

    def test_every_phrase_is_used(self) -> None:
        keys = {use.key for use in self.swift + self.scripts}
        # The page also hands keys round before it says them.
        passing = [*SOURCES.rglob("*.js"), *(path for name in MECHANISM for path in SOURCES.rglob(name))]
        code = "".join(path.read_text() for path in passing)
        # A pattern counts only if it names its group, or it would stand for every key.
        keys = {key for key in keys | set(keys_in(code)) if re.match(r"[\w\\-]+(\\\.|$)", key)}
        styles = {style for _, chain in SLOT.findall(str(self.entries)) for style in chain.split(":")[1:]}
        keys |= {rf"{group}\..+" for group in styles | OPTIONS | set(re.findall(r'named\("(\w+)"', code))}
        used = {known for key in keys for known in self.meant(key)}
        self.assertEqual(set(self.entries) - used, set())
