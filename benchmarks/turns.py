"""The grammar checker on typed role-play turns: the errors that it raises rightly, and the good English it flags."""

import argparse
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from components.learner_language.analysis import Analysis
from components.learner_language.numbers import spoken
from components.learner_language.word_classes import expanded
from components.learner_language.words import plain_words, split_text
from components.turn_analysis.analyzer import shared_analyzer

MARK = re.compile(r"\[(.*?)>(.*?)\]")


@dataclass(frozen=True)
class Case:
    kind: str
    text: str
    corrected: tuple[str, ...]
    """Empty for good English."""

    def rightly_raised(self, analysis: Analysis) -> bool:
        words = analysis.fluent_keys
        for error in reversed(analysis.fluent_errors):
            words = error.applied(words) if error.raised else words
        return _comparable(" ".join(words)) in map(_comparable, self.corrected)


def _comparable(text: str) -> list[str]:
    return expanded(plain_words(spoken(text)))


def sections(name: str, half: str) -> Iterator[tuple[str, list[str]]]:
    for section in (Path(__file__).parent / "data" / name).read_text(encoding="utf-8").split("\n## ")[1:]:
        heading, *lines = section.strip().splitlines()
        yield heading, lines[half == "test" :: 2]


def cases(half: str) -> list[Case]:
    found = []
    for kind, lines in sections("turns.txt", half):
        for line in lines:
            mark = MARK.search(line)
            fixes = tuple(MARK.sub(fix, line) for fix in mark[2].split("|")) if mark else ()
            found.append(Case(kind, " ".join(MARK.sub(r"\1", line).split()), fixes))
    return found


def is_flagged(analysis: Analysis) -> bool:
    return any(error.raised for error in analysis.errors)


def summary(results: Sequence[tuple[Case, Analysis]]) -> str:
    wrong = [(case, analysis) for case, analysis in results if case.corrected]
    total = Counter(case.kind for case, _ in wrong)
    caught = Counter(case.kind for case, analysis in wrong if case.rightly_raised(analysis))
    miscorrected = sum(is_flagged(analysis) and not case.rightly_raised(analysis) for case, analysis in wrong)
    good = [is_flagged(analysis) for case, analysis in results if not case.corrected]
    return (
        f"raised with the right correction {caught.total()}/{len(wrong)} ({caught.total() / len(wrong):.1%}), "
        f"with another {miscorrected}; good turns flagged {sum(good)}/{len(good)} ({sum(good) / len(good):.1%})\n"
        + ", ".join(f"{kind} {caught[kind]}/{count}" for kind, count in total.items())
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("half", choices=("dev", "test"))
    half = parser.parse_args().half
    results = [(case, shared_analyzer().analyze(split_text(case.text))) for case in cases(half)]
    for case, analysis in results if half == "dev" else ():
        if not case.rightly_raised(analysis) if case.corrected else is_flagged(analysis):
            found = [
                (analysis.fluent_keys[e.start : e.end], e.correction, e.confidence, e.raised)
                for e in analysis.fluent_errors
            ]
            print(f"{case.kind}: {case.text} | {analysis.fluent} | {found}")
    print(summary(results))


if __name__ == "__main__":
    main()
