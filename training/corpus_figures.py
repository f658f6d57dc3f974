"""How the corpus's learners speak, by level: the figures beside the thesis's, and those that reports compare with."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from rasa_bot.records.fluency import CORPUS_FLUENCY, Fluency, per_hundred
from training.corpora import nict

BANDS = {"beginner": (1, 2, 3), "intermediate": (4, 5, 6), "advanced": (7, 8, 9), "all": tuple(range(1, 10))}
CEFR_BANDS = {"A1": (1, 2, 3), "A2": (4, 5), "B1": (6, 7, 8), "B2": (9,)}


def count(turns: Iterable[nict.Turn]) -> Counter[str]:
    total: Counter[str] = Counter()
    for turn in turns:
        tokens = turn.tokens
        fillers = sum(token.role == "edit" for token in tokens)
        total.update(words=len(tokens), fillers=fillers, repairs=len(turn.repairs), errors=len(turn.errors))
        total["pauses"] += sum(bool(token.pause) for token in tokens[1:])
        for start, onset in turn.repairs:
            said = [token.word for token in tokens[start:onset] if token.role != "edit"]
            after = [token.word for token in tokens[onset : onset + 40] if token.role != "edit"]
            others = [(a, b) for a, b in turn.repairs if (a, b) != (start, onset)]
            total.update(
                length=len(said),
                nested=any(a <= onset and start <= b for a, b in others),
                not_repeated=said != after[: len(said)],
                interregnum=tokens[onset - 1].role == "edit",
            )
    return total


def _by_band(turns: Iterable[nict.Turn], bands: dict[str, Sequence[int]]) -> dict[str, Counter[str]]:
    by_level: dict[int | None, list[nict.Turn]] = defaultdict(list)
    for turn in turns:
        by_level[turn.level].append(turn)
    return {name: count(turn for level in levels for turn in by_level[level]) for name, levels in bands.items()}


def analysis(data: Path) -> dict[str, dict[str, float | None]]:
    labelled = _by_band(nict.read_turns(data, "train", "LearnerErrortagged"), dict(BANDS))
    return {
        band: {
            "repairs_per_100_words": per_hundred(n["repairs"], n["words"]),
            "repairs_per_100_words_without_fillers": per_hundred(n["repairs"], n["words"] - n["fillers"]),
            "reparandum_words": round(n["length"] / n["repairs"], 2),
            **{f"{name}_%": per_hundred(n[name], n["repairs"]) for name in ("nested", "not_repeated", "interregnum")},
            "errors_per_100_words": per_hundred(labelled[band]["errors"], labelled[band]["words"]),
        }
        for band, n in _by_band(nict.read_turns(data, "train"), dict(BANDS)).items()
    }


def ship(data: Path, run: Path) -> None:
    figures = {
        level: Fluency(
            n["words"], None, *(per_hundred(n[name], n["words"]) for name in ("pauses", "fillers", "repairs"))
        )
        for level, n in _by_band(nict.read_turns(data, "train"), dict(CEFR_BANDS)).items()
    }
    CORPUS_FLUENCY.write_bytes(msgspec.json.format(msgspec.json.encode(figures)) + b"\n")
