"""The lessons' pictures show what their words say."""

import math

import pytest

from trainer.deck.catalogue.catalogue import Catalogue
from trainer.deck.variants.figure import SAMPLES
from trainer.deck.variants.scene import scene, step_cards

# Where each curve peaks. The picture's first marker names the last of them.
PEAKS = {
    "coin/likelihood": [0.7],
    "coin/prior": [2 / 3],
    "coin/multiply": [0.2, 0.7, 9 / 20],
    "coin/constants": [9 / 13] * 2,
    "coin/logs": [9 / 13] * 2,
    "coin/root": [9 / 13],
    "coin/edge": [0],
    "coin/more-data": [0, 8 / 5, 40 / 21, 400 / 201],
    "coin/summary": [2 / 9, 0.7, 9 / 19],
    "gaussian/readings": [1, 2, 3, 2],
    "gaussian/dome": [2],
    "gaussian/sum": [0, 2, 8 / 5],
    "gaussian/zero": [40 / 21],
    "gaussian/worth": [-2, 4, 1],
    "conjugacy/gamma": [2],
    "conjugacy/rate": [4 / 3, 6, 11 / 3],
    "more-than-a-peak/centres": [1 / 8],
    "more-than-a-peak/change-of-variable": [2 / 7, 1 / 5],
}


def figure_of(name):
    lesson = Catalogue().lesson(name.partition("/")[0])
    index = lesson.names.index(name) - 1
    return scene(step_cards(lesson)[index], lesson.steps[index]).figure


def spacing_of(figure):
    low, high = figure.span
    return (high - low) / (SAMPLES - 1)


@pytest.mark.parametrize(("name", "peaks"), PEAKS.items())
def test_a_marker_stands_under_the_peak_that_it_names(name, peaks):
    figure = figure_of(name)
    spacing = spacing_of(figure)
    heights = [trace.heights for trace in figure.traces]
    tops = [each.index(max(filter(math.isfinite, each))) for each in heights]
    assert [figure.span[0] + top * spacing for top in tops] == pytest.approx(peaks, abs=spacing)
    assert figure.markers[0].value == pytest.approx(peaks[-1], abs=spacing)


@pytest.mark.parametrize("name", ["coin/prior", "coin/area", "gaussian/bell", "conjugacy/gamma"])
def test_a_density_has_area_one(name):
    figure = figure_of(name)
    [trace] = figure.traces
    assert sum(trace.heights) * spacing_of(figure) == pytest.approx(1, abs=1e-3)
