import pytest

from trainer.classroom.grade.decisions import Decisions
from trainer.classroom.reports.analysis import Analysis
from trainer.classroom.reports.gradebook import Gradebook


@pytest.fixture
def analysis_of(results_of):
    def analyse(grading):
        grading.store.keep(results_of(grading))
        gradebook = Gradebook(grading, Decisions(None))
        analysis = Analysis(gradebook)
        for standing in gradebook:
            analysis.add(standing)
        return analysis

    return analyse


def test_the_class_figures_agree_with_a_calculation_by_hand(grading_of, analysis_of):
    rows = [
        "9/13,Beta",
        "9/13,Beta",
        "9/13,Binomial",
        "2/3,Beta",
        "2/3,Binomial",
        "1,Binomial",
        ",",
    ]
    grading = grading_of(
        "student,d/mode,d/pick\n" + "".join(f"s{n},{row}\n" for n, row in enumerate(rows))
    )
    analysis = analysis_of(grading)
    mode, _ = analysis.items
    assert mode.facility == 0.5
    assert mode.discrimination == pytest.approx((2 * 2 - 1 * 1) / 9)  # phi, from the 2×2 table
    assert [(each.name, each.students) for each in mode.tallies("Named mistake")] == [("mean", 2)]
    bands = {band: count for band, count in analysis.distribution().items() if count}
    assert bands == {"0–9%": 2, "30–39%": 1, "60–69%": 1, "90–100%": 2}


def test_one_notation_is_one_line_of_the_report_whatever_the_numbers(grading_of, analysis_of):
    rows = "".join(f"t{n},d/sum,{n},{n}z\nu{n},d/sum,{n},{n}\n" for n in range(1, 6))
    grading = grading_of("student,card,seed,response\n" + rows)
    [(topic, [tally])] = analysis_of(grading).tallies()
    assert (topic, tally.name, tally.students) == ("Unreadable response", "1z", 5)


def test_a_key_is_not_doubted_while_most_answers_wait(grading_of, analysis_of):
    rows = "".join(f"s{n},d/why,{'Because' if n > 5 else ''}\n" for n in range(20))
    grading = grading_of("student,card,response\n" + rows)
    [item] = analysis_of(grading).items
    assert (item.facility, item.doubtful) == (0, False)
