"""The written corpora, as lower-case words without punctuation, like speech."""

import gzip
import json
import re
from collections.abc import Iterator
from pathlib import Path

from components.learner_language.words import plain_words
from training.corpora.nict import LabelledError

SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z])|\n+")


def dialogue_lines(data: Path) -> list[str]:
    with gzip.open(data / "dialogues" / "user_utterances.tsv.gz", "rt", encoding="utf-8") as file:
        lines = [line.split("\t")[0] for line in file]
    return list(dict.fromkeys(re.sub(r"([,.?!])(?=[A-Za-z]{2})", r"\1 ", line) for line in lines[1:]))


def disfl_qa(data: Path, split: str) -> list[tuple[list[str], list[str]]]:
    """Each question as it was said, and as it was meant."""
    rows = json.loads((data / "disfl-qa" / f"{split}.json").read_text(encoding="utf-8")).values()
    return [(plain_words(row["disfluent"]), plain_words(row["original"])) for row in rows]


def clinc(data: Path, split: str) -> list[tuple[str, str]]:
    """Requests with their intents."""
    rows = json.loads((data / "clinc" / "data_full.json").read_text(encoding="utf-8"))[split]
    return [(text, intent) for text, intent in rows]


def realec(data: Path, grammar_tags: set[str]) -> Iterator[tuple[list[str], list[LabelledError]]]:
    """Sentences with their errors of grammar. All other edits, spelling among them, are carried out."""
    with gzip.open(data / "realec" / "exam.jsonl.gz", "rt", encoding="utf-8") as file:
        essays = [json.loads(line) for line in file]
    for essay in essays:
        text = essay["text"]
        cuts = [0, *(found.end() for found in SENTENCE_END.finditer(text)), len(text)]
        for start, end in zip(cuts, cuts[1:], strict=False):
            inside = [edit for edit in essay["edits"] if start <= edit["start"] and edit["end"] <= end]
            edits = sorted(inside, key=lambda edit: edit["start"])
            overlap = any(a["end"] > b["start"] for a, b in zip(edits, edits[1:], strict=False))
            if overlap or any(edit["corr"] is None for edit in edits):
                continue
            words: list[str] = []
            errors, done = [], start
            for edit in edits:
                words += plain_words(text[done : edit["start"]])
                said, meant = plain_words(text[edit["start"] : edit["end"]]), plain_words(edit["corr"])
                if edit["type"] in grammar_tags and said != meant:
                    errors.append(LabelledError(len(words), len(words) + len(said), " ".join(meant), edit["type"]))
                    words += said
                else:
                    words += meant
                done = edit["end"]
            yield words + plain_words(text[done:end]), errors
