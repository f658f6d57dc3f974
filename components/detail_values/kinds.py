"""The kinds of detail that a role-play can ask for."""

KINDS = ("number", "price", "date", "time", "digits", "spelling", "name", "text")

# What an example says in a detail's place, for a learner who is stuck.
SAMPLES: dict[str, str] = {
    "number": "two",
    "price": "ten pounds",
    "date": "the third of May",
    "time": "half past seven",
    "digits": "four seven one nine",
    "spelling": "S, M, I, T, H",
    "name": "Sam Taylor",
    "text": "something",
}
