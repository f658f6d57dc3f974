"""Rewrites a file as teachers type it into strict YAML, line for line, so that line numbers hold."""

import json
import re
from dataclasses import dataclass

from rasa_bot.authoring.problems import Problem, Refused, nearest
from rasa_bot.authoring.values import COMMENT, Unclear, is_whole, items_of, quoted, text_of

TOP_KEYS = ("title", "level", "setting", "focus", "words", "choices", "steps", "format", "details", "anytime")
STEP_KEYS = ("name", "say", "answers", "next", "end", "use", "hint", "long", "goal")
ANSWER_KEYS = ("examples", "reply", "next", "end", "goal")
KEYS = {*TOP_KEYS, *STEP_KEYS, *ANSWER_KEYS}
ONLY_OF_STEPS = ("name", "say", "use", "hint", "long")
# "- Goal: to learn English" has always been an example, so these never open an item in a list of examples.
PLAIN_WORDS_TOO = {"use", "hint", "long", "goal", "details", "anytime"}
OWN_NAMES = ("words", "choices", "details")
"""Sections whose keys are the teacher's own words."""
SECTIONS = (*OWN_NAMES, "steps", "answers", "anytime")
MAX_RUN_ON_LINES = 100

_SPACES = str.maketrans("\u00a0\u2007\u2009\u202f\u3000\x85\u2028\u2029", " " * 8, "\u200b\u200c\u2060\ufeff\u00ad")
_DASH = re.compile(r"([•·●▪◦–—−*]\s+|[•·●▪◦]|-(?!-)\s*|-$)")
_KEY = re.compile(r"""("[^"]+"|'[^']+'|[^\s"'{\[][^:：]{0,60}?)\s*[:：](\s*)(.*)""")
_FLOW_MAPPING = re.compile(r"""\[?\s*\{\s*(["']?[\w ]+["']?\s*:|\}\s*$)""")
_BLOCK = re.compile(r"[|>][+-]?\d?[+-]?")


@dataclass
class Line:
    number: int
    indent: int
    dash: bool
    key: str | None
    value: str
    """As typed, and then as YAML."""
    column: int
    """Where the key or the value starts."""

    def yaml(self) -> str:
        key = "" if self.key is None else f"{quoted(self.key)}: "
        return " " * self.indent + "- ".ljust(self.column - self.indent) * self.dash + key + self.value


def _split(number: int, text: str, section: str, in_list: bool) -> Line:
    indent = len(text) - len(text.lstrip())
    dash = _DASH.match(text, indent)
    rest = text[dash.end() if dash else indent :]
    column = max(dash.end(), indent + 2) if dash else indent
    if found := _KEY.fullmatch(rest):
        key = found[1].strip("\"'")
        keys = KEYS - PLAIN_WORDS_TOO if in_list and dash else KEYS
        known, spaced = key.lower() in keys, bool(found[2]) or not found[3]
        if (
            section in OWN_NAMES
            and indent + bool(dash)
            and (not dash or not in_list)
            and (spaced or not found[3][0].isdigit())
        ):
            return Line(number, max(indent, 2 * bool(dash)), False, key, found[3], max(indent, 2 * bool(dash)))
        # In a list of examples, "Listen: I want tea" is a sentence.
        if (known and not (in_list and dash and key[0].isupper() and key.lower() == "name")) or (
            spaced and " " not in key and (not (in_list and dash) or (key.islower() and nearest(key, keys)))
        ):
            return Line(number, indent, bool(dash), key.lower(), found[3], column)
    return Line(number, indent, bool(dash), None, rest, column)


def _runs_on(line: Line, following: str, section: str) -> bool:
    """Whether the next line of the file is more of this line's value."""
    if not is_whole(line.value) and _FLOW_MAPPING.match(line.value + following.strip()):
        return True
    after = _split(0, following, "steps" if line.value else section, True)
    if not line.value:
        return after.indent > line.indent and line.key not in (None, *SECTIONS) and not after.dash and after.key is None
    starts_anew = (
        after.dash or after.key in KEYS or (section in OWN_NAMES and after.indent <= line.indent and ":" in following)
    )
    return not starts_anew and (after.indent > line.indent or not is_whole(line.value))


def _as_yaml(line: Line, section: str) -> str:
    value, lead = line.value, f"{line.key}: " if line.key else "- "
    meant = line.key if section in OWN_NAMES or line.key is None else nearest(line.key, KEYS)
    inner = section in OWN_NAMES and line.indent > 0
    if not COMMENT.sub("", value):
        return ""
    if _FLOW_MAPPING.match(value) or (meant in SECTIONS and not inner) or (line.key is None and not line.dash):
        return value
    if line.key and (section == "choices" if inner else meant in ("examples", "focus", "use")):
        return json.dumps(items_of(value, lead, sentences=meant == "examples"), ensure_ascii=False)
    return quoted(text_of(value, lead))


def cleaned_lines(text: str, problems: list[Problem]) -> list[Line]:
    source = [line.expandtabs(4).rstrip() for line in re.split(r"\r\n|\r|\n", text.translate(_SPACES))]
    margin = min((len(line) - len(line.lstrip()) for line in source if COMMENT.sub("", line).strip()), default=0)
    source = [line[margin:] if line[:margin].isspace() else line for line in source]
    lines: list[Line] = []
    section, in_list, at = "", False, 0
    while at < len(source):
        raw, at = source[at], at + 1
        if not raw.strip() or raw.lstrip().startswith("#") or raw in ("---", "...") or raw.startswith("```"):
            continue
        line = _split(at, raw, section, in_list)
        if (
            line.key in TOP_KEYS
            and line.indent < 2
            and not line.dash
            or (line.key and not line.indent and not line.dash and line.key not in KEYS)
        ):
            section, line.indent, line.column = nearest(line.key, TOP_KEYS) or "", 0, 0
        if _BLOCK.fullmatch(COMMENT.sub("", line.value)):
            end = next(
                (
                    i
                    for i in range(at, len(source))
                    if source[i] and not source[i].startswith(" " * (line.column + bool(line.key)))
                ),
                len(source),
            )
            line.value, at = quoted(" ".join(" ".join(source[at:end]).split())), end
        else:
            while at < len(source) and (source[at] or not is_whole(line.value)):
                if source[at].strip() and not source[at].lstrip().startswith("#"):
                    if not _runs_on(line, source[at], section):
                        break
                    before = (
                        line.value
                        if line.value[:1] in "\"'" and not is_whole(line.value)
                        else COMMENT.sub("", line.value)
                    )
                    folded = before.endswith("\\") and before.startswith('"')
                    line.value = (
                        (before[:-1] + source[at].strip().removeprefix("\\"))
                        if folded
                        else f"{before} {source[at].strip()}".strip()
                    )
                at += 1
                if at - line.number > MAX_RUN_ON_LINES:
                    message = f"this runs on for over {MAX_RUN_ON_LINES} lines. Is a closing quote or bracket missing?"
                    raise Refused(Problem(line.number, message))
            try:
                line.value = _as_yaml(line, section)
            except Unclear as error:
                problems.append(Problem(line.number, str(error)))
                line.value = quoted(line.value)
        if line.key is not None:
            in_list = not line.value and (line.key not in SECTIONS or section == "choices" and line.indent > 0)
        if line.key is None and not line.dash and lines:
            first, _, rest = raw.strip().partition(" ")
            fix = (
                f"{first}: {rest}"
                if first.lower() in KEYS
                else f"- {raw.strip()}"
                if in_list
                else f"say: {raw.strip()}"
            )
            problems.append(Problem(line.number, f"this line needs a dash, or a name and a colon. Did you mean: {fix}"))
            if first.lower() not in KEYS:
                continue
            line.key, line.value = first.lower(), quoted(rest) if rest else ""
        lines.append(line)
    return lines


def realigned(lines: list[Line], problems: list[Problem]) -> list[Line]:
    """Set uneven indents straight. Most keys have only one depth; `next`, `end` and `goal` go with the nearer."""
    straight: list[Line] = []
    section, step_column, answer_column, depth = "", 0, None, 0
    for line in lines:
        key, dash = line.key and (nearest(line.key, KEYS) or line.key), line.dash
        if key in TOP_KEYS and (not line.indent or section not in OWN_NAMES):
            section, depth, dash = key or "", 0, False
        elif line.key is None:
            straight.append(Line(line.number, depth + 2, True, None, line.value, depth + 4))
            continue
        elif section == "anytime":
            depth, dash = 4, dash or straight[-1].key == "anytime"
        elif section != "steps":
            depth = 2 if line.indent else 0
        else:
            to_answer = None if answer_column is None else abs(line.column - answer_column)
            if key in ("next", "end", "goal") and to_answer == abs(line.column - step_column):
                problems.append(
                    Problem(
                        line.number,
                        f"is this `{key}` the step's or the answer's? Line it up under `say`, or under `examples`.",
                    )
                )
            after_answers = straight[-1].key == "answers"
            in_answer = (
                key in ("examples", "reply")
                or after_answers
                and key not in ONLY_OF_STEPS
                or (
                    key not in (*ONLY_OF_STEPS, "answers")
                    and to_answer is not None
                    and to_answer < abs(line.column - step_column)
                )
            )
            dash = (dash and key != "answers") or straight[-1].key == "steps" or (in_answer and after_answers)
            depth = 8 if in_answer else 4
            if in_answer and answer_column is None and not after_answers:
                problems.append(
                    Problem(line.number, f"`{line.key}` belongs to an answer. Put a line `answers:` above it.")
                )
                continue
            if dash:
                step_column, answer_column = (step_column, line.column) if in_answer else (line.column, None)
        straight.append(Line(line.number, depth - 2 * dash, dash, line.key, line.value, depth))
    return straight


def as_yaml(lines: list[Line]) -> str:
    by_number = {line.number: line.yaml() for line in lines}
    return "\n".join(by_number.get(number, "") for number in range(1, max(by_number, default=0) + 1))
