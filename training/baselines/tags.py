"""The thesis's ten tags, which STIR and DEEP share: fluent, edit term, or a repair whose start is 1 to 8 words back."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from components.learner_language.words import Utterance, Word
from training import scoring
from training.corpora import nict
from training.disfluency.heard import transcribed
from training.grammar.sentence import Sentence

FLUENT, EDIT, LOOK_BACK = 0, 9, 8
TAGS = 10


@dataclass(frozen=True)
class Example:
    said: Utterance
    tags: list[int]
    fluent: list[str]


def parts_of_speech(words: Sequence[Word]) -> list[str]:
    """From a tagger that reads left to right."""
    return Sentence([word.key for word in words]).tags


def example(sentence: nict.Turn) -> Example:
    tokens = sentence.tokens
    tags = [EDIT if token.role == "edit" else FLUENT for token in tokens]
    for start, onset in sentence.repairs:
        tags[onset] = max(tags[onset], min(LOOK_BACK, sum(token.role != "edit" for token in tokens[start:onset])))
    said = Utterance(tuple(transcribed(sentence, timed=True)), sentence.level)
    return Example(said, tags, [token.word for token in tokens if token.role == "fluent"])


def examples(data: Path, split: str) -> list[Example]:
    return [example(part) for turn in nict.read_turns(data, split) for part in turn.sentences() if part.usable]


def row(words: Sequence[Word], tags: Sequence[int]) -> scoring.Row:
    """Tags as a line for the scorer."""
    roles, repairs = ["edit" if tag == EDIT else "fluent" for tag in tags], []
    spoken = [i for i, tag in enumerate(tags) if tag != EDIT]
    for rank, onset in enumerate(spoken):
        if abandoned := spoken[max(0, rank - tags[onset]) : rank]:
            repairs.append({"start": abandoned[0], "onset": onset})
            for i in abandoned:
                roles[i] = "reparandum"
    return {"words": [{"word": w.word, "role": role} for w, role in zip(words, roles, strict=True)], "repairs": repairs}
