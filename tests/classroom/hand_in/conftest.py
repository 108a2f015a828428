from contextlib import ExitStack

import pytest

from trainer.classroom.grade.grading import Grading
from trainer.classroom.hand_in.downloads import open_download
from trainer.classroom.intake.answers import Guidance
from trainer.deck.catalogue.catalogue import Catalogue


@pytest.fixture
def grading_of_files(deck, here):
    def read(path, assignment, older=False):
        with ExitStack() as stack:
            download = open_download(path, path.name, stack)
            return Grading(
                download, Catalogue([deck]), assignment, None, Guidance(older_sheets=older), here
            )

    return read
