import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.errors import InputError
from trainer.system.tables import rows_of
from trainer.system.text import read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_usual_encodings_need_no_option(tmp_path, encoding):
    (tmp_path / "a").write_bytes("José,3÷2\r\n".encode(encoding))
    assert read_text(tmp_path / "a", "a") == "José,3÷2\r\n"


def test_another_encoding_can_be_named(tmp_path):
    (tmp_path / "a").write_bytes("Иван".encode("cp1251"))
    assert read_text(tmp_path / "a", "a", "cp1251") == "Иван"


def test_a_binary_file_is_refused(tmp_path):
    (tmp_path / "a").write_bytes(bytes(100))
    with pytest.raises(InputError, match="not text"):
        read_text(tmp_path / "a", "a")


@given(st.lists(st.lists(st.text('ab",;\t\n', min_size=1), min_size=1), max_size=5))
def test_rows_that_a_spreadsheet_writes_are_read_back(rows):
    written = io.StringIO()
    csv.writer(written).writerows(rows)
    assert [cells for _, cells in rows_of(written.getvalue(), ",")] == rows


def test_a_stray_quotation_mark_stays_in_its_own_cell():
    text = '"Hi" she said,"1,5" ,x\n"open,b\nc,d\n'
    assert list(rows_of(text, ",")) == [
        (1, ['"Hi" she said', "1,5", "x"]),
        (2, ['"open', "b"]),
        (3, ["c", "d"]),
    ]
