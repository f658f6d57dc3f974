"""English's small closed classes of words."""


def words_of(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = words_of("a an the")
PREPOSITIONS = words_of("in on at to for of with about from by since during into until till than as")
HELPING_VERBS = words_of(
    "am is are was were be been being do does did have has had will would can could should must may might shall"
)
QUESTION_WORDS = words_of("what where when why how which who whose what's where's who's how's")
CONJUNCTIONS = words_of("and but so because or if when then")
YES_AND_NO = words_of("yes yeah yep no nope nah not")
ASIDES = words_of("please yes yeah no okay ok well oh hello hi thanks sorry")
QUANTIFIERS = words_of("some any much many more most few little this that these those")
PERSONS = (
    words_of("i me my mine myself"),
    words_of("you your yours yourself"),
    words_of("he him his himself"),
    words_of("she her hers herself"),
    words_of("it its itself"),
    words_of("we us our ours ourselves"),
    words_of("they them their theirs themselves"),
)
SUBJECTS = words_of("i you he she it we they")
DETERMINERS = ARTICLES | words_of("my your his her its our their this that these those some any every each many much")
MODALS = words_of("can could will would shall should must may might")
NEGATIVES = words_of("not no never nothing nobody none nowhere neither nor")
PRONOUNS = frozenset().union(*PERSONS)
GRAMMAR_WORDS = ARTICLES | PREPOSITIONS | HELPING_VERBS | QUANTIFIERS
FUNCTION_WORDS = GRAMMAR_WORDS | PRONOUNS | CONJUNCTIONS | QUESTION_WORDS

_HOMOPHONES = [
    group.split()
    for group in (
        "to two too, for four, there their they're, your you're, its it's, by buy bye, no know, hear here, "
        "one won, write right, see sea, meet meat, week weak, wait weight, where wear, whether weather, "
        "hour our, eight ate, new knew, would wood, which witch, whose who's, be bee, some sum, son sun, "
        "piece peace, plane plain, break brake, sale sail, through threw, past passed, made maid, read red, "
        "road rode, sent cent, fair fare, pair pear, flour flower, whole hole, aloud allowed, than then, "
        "were we're, well we'll, lets let's, ill i'll, loose lose, of off, guessed guest, missed mist, tea t tee"
    ).split(",")
]
SOUNDS_LIKE = {word: [other for other in group if other != word] for group in _HOMOPHONES for word in group}

_NAMES = words_of(
    "monday tuesday wednesday thursday friday saturday sunday january february april june july august september "
    "october november december english french spanish german italian chinese japanese"
)
_SHORT_FORMS = {"m": "am", "re": "are", "ve": "have", "ll": "will", "d": "would"}
_NEGATIVE_STEMS = {"ca": "can", "wo": "will", "sha": "shall"}


def spelt_out(word: str) -> list[str]:
    """A contraction as its two words: "don't" is "do not"."""
    if word.endswith("n't"):
        return [_NEGATIVE_STEMS.get(word[:-3], word[:-3]), "not"]
    head, _, tail = word.partition("'")
    if tail in _SHORT_FORMS:
        return [head, _SHORT_FORMS[tail]]
    if tail == "s" and (head in FUNCTION_WORDS or head in ("there", "here")):
        return [head, "is"]
    return ["can", "not"] if word == "cannot" else [word]


def expanded(words: list[str]) -> list[str]:
    return [part for word in words for part in spelt_out(word)]


def with_capital(word: str) -> str:
    """For the words that always have one."""
    return word.capitalize() if word in _NAMES or word.split("'")[0] == "i" else word
