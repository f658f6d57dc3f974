"""The grammar model's opinion of a typed repair: if the words are good English as they stand, they were meant."""

from collections.abc import Sequence
from dataclasses import replace

from components.disfluency_tagging.kinds import repair_kind
from components.disfluency_tagging.tagger import Tags
from components.grammar_checking.checker import GrammarChecker
from components.grammar_checking.model_input import Sentence
from components.learner_language.words import Word

GOOD_BELOW = 0.05
WORDS_AROUND = 14


def without_lists(tags: Tags, words: Sequence[Word], checker: GrammarChecker) -> Tags:
    """As in "I like to cook, watch films and read". In speech, most of the repairs that this would undo are real."""
    roles, repairs = list(tags.roles), []
    for start, onset in tags.repairs:
        said, after = (
            [word.key for word in part] for part in (words[start:onset], words[onset : onset + WORDS_AROUND])
        )
        is_alone = not any(a < onset and start < b for a, b in tags.repairs if (a, b) != (start, onset))
        if is_alone and "edit" not in roles[start:onset] and repair_kind(said, after, has_cue=False) != "repetition":
            near = range(max(0, start - WORDS_AROUND), min(len(words), onset + WORDS_AROUND))
            kept = [at for at in near if roles[at] == "fluent" or start <= at < onset]
            wrong, first = checker.read(Sentence(tuple(words[at].shown for at in kept))).wrong, kept.index(start)
            if wrong[max(0, first - 1) : first + len(said) + 3].max() < GOOD_BELOW:
                roles[start:onset] = ["fluent"] * len(said)
                continue
        repairs.append((start, onset))
    return replace(tags, roles=tuple(roles), repairs=tuple(repairs))
