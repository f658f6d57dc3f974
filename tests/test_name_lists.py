import io
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.learner_language.words import BadInput
from rasa_bot.records.name_lists import from_file, from_text

NAMES = ["Ana López", "Ben O'Brien"]


@pytest.mark.parametrize(
    "text",
    ["Ana López\nBen O'Brien", "\r\n Ana\u00a0 López \r\n\r\nBen O'Brien\r\n", "1. Ana López\n2) Ben O'Brien"],
)
def test_a_plain_list_is_taken_as_it_is(text):
    found = from_text(text)
    assert (found.names, found.is_plain) == (NAMES, True)


def test_a_comma_or_a_number_may_be_part_of_a_name():
    names = ["López, Ana", "007", "1/2", "Student 1", 'Bo "Bee" Li']
    assert from_text("\n".join(names)).names == names


@pytest.mark.parametrize(
    "text",
    [
        "Name\nAna López\nBen O'Brien",
        "Ana\tLópez\nBen\tO'Brien",
        "17\tAna López\tana@school.example\n18\tBen O'Brien\tben@school.example",
        "Last name,First name,Email\nLópez,Ana,ana@school.example\nO'Brien,Ben,\n,,",
        "Students\n\nID;Name;Class\n1;Ana López;Blue\n2;Ben O'Brien;Blue",
        "sep=;\nName;Vorname\nLópez;Ana\nO'Brien;Ben",
        "Name,First name\nAna López,Ana\nBen O'Brien,Ben",
        "Ana López <ana@school.example>, Ben O'Brien <ben@school.example>,",
    ],
)
def test_a_table_gives_its_names_to_be_looked_over(text):
    found = from_text(text)
    assert (found.names, found.is_plain) == (NAMES, False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_in_any_unicode_encoding(encoding):
    assert from_file('Ana,López\r\n"Ben",O\'Brien\r\n'.encode(encoding), "7B.CSV").names == NAMES


def test_a_workbook_is_read():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["Class 7B"], [], [None, "Surname", "First Name"], [1, "López", "Ana"], [2, "O'Brien", "Ben"]):
        book.active.append(row)
    book.save(saved)
    assert from_file(saved.getvalue(), "7B.xlsx").names == NAMES


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Ana López".encode("cp1252"), "not UTF-8"),
        (b"PK\x03\x04 and no more", "cannot be read"),
        (b"Ana\n" + b"B" * 81, "Line 2"),
        (b"Ana\n" * 5001, "5,000 lines"),
        (b" \n", "no names"),
    ],
    ids=["encoding", "damaged", "long", "many", "empty"],
)
def test_a_list_that_cannot_be_used_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadInput, match=cause):
        from_file(data, "names.txt")


@given(st.lists(st.sampled_from([*'\n\r\t;,"\0 é@1', "Name", "Ana", "Surname"])).map("".join), st.booleans())
def test_any_text_gives_usable_names_or_a_message(text, is_csv):
    with suppress(BadInput):
        assert all(name.isprintable() and 0 < len(name) <= 80 for name in from_text(text, is_csv).names)
