import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.detail_values.kinds import KINDS, SAMPLES
from components.detail_values.reading import value_of
from components.detail_values.saying import read_back

# "span=value", or a span alone where there is no sure value.
READINGS = {
    "number": """twenty-one=21|twenty uh one=21|a hundred and five=105|1,200=1200|a dozen=12|half a dozen=6|a couple=2
        a=1|two and a half=2.5|to=2|for=4|third=3|21st=21|two oh five=205|2 thousand=2000|minus three=-3|fourty=40
        one point five million=1500000|nineteen ninety five=1995|a few|two or three|two three|2-3|1.200|hundreds|uh""",
    "price": """nine fifty=9.50|9,50=9.50|nine pound fifty=9.50|£9.5=9.50|fifty p=0.50|50p=0.50|two thousand=2000
        $20=20|20€=20|a pound=1|one hundred fifty euros=150|ten dollars and five cents=10.05|$1,200.00=1200|30k=30000
        twelve ninety-nine=12.99|a tenner=10|1.200 €=1200
        cheap|ten or twenty pounds|five pounds six euros|twenty thirty pounds""",
    "date": """14 march=14 March|march the 14=14 March|the twenty-third=the twenty-third|twenty three june=23 June
        June twenty third twenty twenty seven=23 June 2027|23/6=23 June|6/23=23 June|3/6=3 June|2027-06-03=3 June 2027
        monday the 3rd of may=3 May|on next friday=next Friday|at the weekend=the weekend|in two week=in two weeks
        the uh second of may=2 May|29 feb=29 February|day after tomorrow=the day after tomorrow|in june=June
        twenty first may eighty eight=21 May|valentine's day=Valentine's Day|monday week=Monday week
        31 February|29 February 2027|June 31|the 32nd|13/13|monday or tuesday|soon|june nineteen ninety""",
    "time": """half past seven=07:30|quarter to eight pm=19:45|seven thirty=07:30|nineteen thirty=19:30|ten to six=05:50
        7.30=07:30|730=07:30|7pm=19:00|7:30 p.m.=19:30|seven oh five=07:05|noon=12:00|midnight=00:00|twelve am=00:00
        seven and half=07:30|half seven=07:30|a quarter to one=12:45|ten to midnight=23:50|two at night=02:00
        eight o'clock in the um evening=20:00|nineteen hundred=19:00|twenty-five o'clock|7:75|19 am|two to three""",
    "digits": """oh seven seven double oh nine hundred one two three=07700900123|triple five=555|+44 20-79=+442079
        twenty three forty five=2345|plus four four=+44|AB 12 c=AB12C|b for bravo uh six=B6|ab123=AB123
        nine hundred and one=901|five to six=526|one two no three|double|I forget
        oh eight hundred twenty three forty five""",
    "spelling": """N G U Y E N=NGUYEN|n-g-u-y-e-n=NGUYEN|s m i double t=SMITT|N for November, G=NG|N as in November=N
        en gee you why ee en=NGUYEN|double you uh you=WU|Nguyen=NGUYEN|Kay=KAY|em ay ex=MAX|Lee, L E E=LEE
        O'Neil=O'NEIL|j dot l=J.L|M for November|s m no n|a double""",
    "name": "uh maria lopez.=maria lopez|Um=Um|uh",
    "text": "my, um, blue bag=my, blue bag|the ER=the ER|...",
}
CASES = [
    (kind, *case.strip().partition("=")[::2])
    for kind, cases in READINGS.items()
    for case in cases.replace("\n", "|").split("|")
]


@pytest.mark.parametrize(("kind", "span", "value"), CASES)
def test_a_span_gives_its_value_or_none(kind, span, value):
    assert value_of(kind, span) == (value or None)


@pytest.mark.parametrize(
    ("before", "after", "value"),
    [
        ("at ", " pm please", "19:00"),
        ("at ", " o'clock tomorrow evening", "19:00"),
        ("a table for tonight at ", "", "19:00"),
        ("good evening, at ", "", "07:00"),
        ("not in the evening, at ", "", "07:00"),
        ("from ", " to five pm", "07:00"),
    ],
)
def test_only_a_part_of_the_day_that_belongs_to_the_time_counts(before, after, value):
    assert value_of("time", "seven", after, before) == value


def test_pence_after_the_span_count():
    assert value_of("price", "fifty", " pence each") == "0.50"


def test_part_of_a_number_is_not_taken_for_all_of_it():
    assert value_of("price", "two", " hundred pounds") is None


@pytest.mark.parametrize(
    ("kind", "span", "said"),
    [
        ("number", "21", "twenty-one"),
        ("number", "3rd", "third"),
        ("price", "£9.5", "nine pounds fifty"),
        ("price", "9,50", "nine fifty"),
        ("price", "1 dollars", "one dollar"),
        ("price", "50p", "fifty pence"),
        ("date", "23/6", "the twenty-third of June"),
        ("date", "friday 13", "Friday the thirteenth"),
        ("time", "7.30pm", "half past seven in the evening"),
        ("time", "7.30am", "half past seven in the morning"),
        ("time", "7.30", "half past seven"),
        ("time", "twelve", "twelve o'clock"),
        ("digits", "07700900123", "0 7 7 0 0, 9 0 0, 1 2 3"),
        ("spelling", "nguyen", "N, G, U, Y, E, N"),
        ("name", "anne-marie o'neil", "Anne-Marie O'Neil"),
        ("name", "ludwig van beethoven", "Ludwig van Beethoven"),
        ("name", "KLM", "KLM"),
        ("text", "I was late for my train", "you were late for your train"),
        ("text", "my trip to the US", "your trip to the US"),
        ("text", "My Fair Lady", "My Fair Lady"),
        ("text", "I fell and was hurt", "I fell and was hurt"),
        ("text", "you took my bag", "you took my bag"),
    ],
)
def test_a_value_is_said_back_naturally(kind, span, said):
    assert read_back(kind, value_of(kind, span), span) == said


def test_every_kind_has_a_sample_that_can_be_read():
    assert tuple(SAMPLES) == KINDS
    assert all(value_of(kind, sample) for kind, sample in SAMPLES.items())


def heard_again(kind, value, span=""):
    return value_of(kind, read_back(kind, value, span))


@given(st.integers(-99, 10**9), st.sampled_from(["", ".5", ".25"]))
def test_a_number_survives_being_said(whole, decimals):
    assert heard_again("number", f"{whole}{decimals}") == f"{whole}{decimals}"


@given(st.integers(1, 10**4) | st.integers(1, 10**8), st.sampled_from(["", "£", "dollars", "euro", "yen"]))
def test_a_price_survives_being_said(hundredths, currency):
    value = f"{hundredths // 100}.{hundredths % 100:02}".removesuffix(".00")
    assert heard_again("price", value, currency) == value


@given(st.dates().filter(lambda day: day.day != 29), st.integers(1900, 2099))
def test_a_date_survives_being_said(day, year):
    value = value_of("date", f"{day.day}/{day.month}/{year}")
    assert value.startswith(f"{day.day} ") and value.endswith(f" {year}")
    assert heard_again("date", value) == value


def test_every_time_survives_being_said():
    values = [f"{hour:02}:{minute:02}" for hour in range(24) for minute in range(60)]
    for span in ("", "am"):
        assert [value for value in values if heard_again("time", value, span) != value] == []


@given(st.from_regex(r"\+?[0-9]{1,14}|[A-NP-Z0-9]{2,8}", fullmatch=True))
def test_a_code_survives_being_said(code):
    assert heard_again("digits", code) == code


@given(st.from_regex(r"[A-Z]{1,10}([-' ][A-Z]{1,5})?", fullmatch=True))
def test_a_spelling_survives_being_said(letters):
    assert heard_again("spelling", letters) == letters


WORDS = sorted({word for _, span, _ in CASES for word in span.split()} | {"9" * 200, "a" * 200, "٣", "²", "İ"})
ODD_TEXT = st.text() | st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join)


@given(ODD_TEXT, ODD_TEXT)
def test_odd_words_give_none_or_something_to_say(span, rest):
    for kind in KINDS:
        value = value_of(kind, span, rest, rest)
        assert value is None or read_back(kind, value, span).strip()


@pytest.mark.parametrize(
    ("span", "name"),
    [
        ("ahmed and my family name is saleh", "ahmed saleh"),
        ("Chen Wei. Chen", "Chen Wei"),
        ("Mrs. J. K. Green", "Mrs. J. K. Green"),
        ("the Bank of England", "the Bank of England"),
    ],
)
def test_a_name_holds_no_clause(span, name):
    assert value_of("name", span) == name
