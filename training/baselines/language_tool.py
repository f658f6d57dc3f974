"""LanguageTool, with its rules for spelling, case, punctuation and style turned off. Needs Java 17 and Maven."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from components.grammar_checking.edits import difference
from components.learner_language.words import plain_words
from components.tutoring.phrases import is_question
from training.corpora.nict import LabelledError

SOURCE = Path(__file__).with_name("languagetool")


def _written(words: list[str]) -> str:
    """Its rules expect a sentence's capitals and its closing mark."""
    text = " ".join(word.capitalize() if word.split("'")[0] == "i" else word for word in words)
    return text[:1].upper() + text[1:] + ("?" if is_question(words) else ".")


def check(sentences: Sequence[list[str]], run: Path) -> list[list[LabelledError]]:
    if not (libraries := run.resolve() / "languagetool").exists():
        copy = ["dependency:copy-dependencies", f"-DoutputDirectory={libraries}"]
        subprocess.run(["mvn", "-q", "-f", str(SOURCE / "pom.xml"), *copy], check=True)
    texts = [_written(words) for words in sentences]
    java = ["java", "-cp", f"{libraries}/*", str(SOURCE / "Check.java")]
    output = subprocess.run(java, input="\n".join(texts), stdout=subprocess.PIPE, text=True, check=True).stdout
    found: list[list[LabelledError]] = [[] for _ in sentences]
    for number, start, end, fix in (line.split("\t") for line in output.splitlines() if line.count("\t") == 3):
        text, said = texts[int(number)], sentences[int(number)]
        meant = plain_words(text[: int(start)] + fix + text[int(end) :])
        if "".join(meant).replace("-", "") != "".join(said).replace("-", ""):
            # It marks whole phrases, which would count against it word by word.
            first, last, correction = difference(said, meant)
            found[int(number)].append(LabelledError(first, last, " ".join(correction), "other"))
    return found
