import pytest

from trainer import compare

CHANCE = {"theta": "(0, 1)"}


@pytest.mark.parametrize(
    ("key", "response", "symbols", "told"),
    [
        ("5/theta", "1/theta + 1", CHANCE, "θ = 1/2 yours gives 3, and it should give 10"),
        ("(x + y)^2", "x^2 + y^2", {}, "x = 2, y = 3 yours gives 13, and it should give 25"),
        ("x^2", "2x", {}, "x = 3 yours gives 6, and it should give 9"),
        ("abs(x)", "x", {}, "x = -1 yours gives -1, and it should give 1"),
        ("e^x", "1 + x", {}, "x = 2 yours gives 3, and it should give 7.389"),
    ],
)
def test_a_wrong_expression_is_told_where_it_differs(key, response, symbols, told):
    assert compare(key, response, symbols=symbols).feedback.endswith(f"At {told}.")


def test_a_difference_far_from_zero_is_still_shown():
    feedback = compare("x", "min(x, 500)").feedback
    assert "yours gives 500, and it should give" in feedback


def test_no_value_is_quoted_for_an_arbitrary_function():
    verdict = compare("f(x + y)", "f(x) + f(y)")
    assert (verdict.status, verdict.feedback) == ("incorrect", "")
