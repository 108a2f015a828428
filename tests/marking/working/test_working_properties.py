"""Random fair moves always follow, and a planted slip is found on its own line."""

import random
from fractions import Fraction

import pytest

from trainer import check_working, compare


def linear(slope, height):
    return f"({slope})x + ({height})"


def fair_equations(draw):
    """Each is (a, b, c, d) for ax + b = cx + d, and comes from the last by one fair move."""
    a, c = draw.sample(range(1, 12), 2)
    b, d = draw.sample(range(1, 30), 2)
    equations = [(a, b, c, d)]
    for _ in range(draw.randint(2, 5)):
        amount = Fraction(draw.choice([-7, -3, -2, 2, 3, 5]), draw.choice([1, 1, 2, 3]))
        a, b, c, d = draw.choice(
            [
                (a, b + amount, c, d + amount),
                (a + amount, b, c + amount, d),
                (a * amount, b * amount, c * amount, d * amount),
                (c, d, a, b),
            ]
        )
        equations.append((a, b, c, d))
    return equations


def written(equation):
    return f"{linear(*equation[:2])} = {linear(*equation[2:])}"


@pytest.mark.parametrize("seed", range(25))
def test_fair_moves_on_an_equation_follow(seed):
    equations = fair_equations(random.Random(seed))
    a, b, c, d = equations[0]
    lines = [*map(written, equations), f"x = {Fraction(d - b, a - c)}"]
    statuses = [step.status for step in check_working("\n".join(lines))]
    assert statuses == ["given"] + ["follows"] * len(equations)


@pytest.mark.parametrize("seed", range(25))
def test_a_planted_sign_is_found_on_its_own_line(seed):
    draw = random.Random(seed)
    equations = fair_equations(draw)
    at = draw.randrange(1, len(equations) + 1)
    a, b, c, d = equations[at - 1]
    slipped = (a, -b, c, d) if b else (a, b, c, -d)
    solution = Fraction(slipped[3] - slipped[1]) / (a - c)
    lines = [*map(written, equations[:at]), written(slipped), f"x = {solution}"]
    steps = check_working("\n".join(lines))
    assert [number for number, step in enumerate(steps) if step.status == "wrong"] == [at]
    assert steps[at].mistake == "sign"
    assert steps[-1].status == "follows"


def coin(draw):
    heads, tails, scale = draw.randint(2, 14), draw.randint(2, 14), draw.randint(2, 500)
    stages = [
        f"posterior ∝ {scale} θ^{heads - 1} (1-θ)^{tails - 1} * θ(1-θ)",
        f"∝ θ^{heads} (1-θ)^{tails}",
        f"{heads} ln θ + {tails} ln(1-θ)",
        f"{heads}/θ - {tails}/(1-θ)",
        f"{heads}/θ = {tails}/(1-θ)",
        f"{heads}(1-θ) = {tails}θ",
        f"{heads + tails}θ = {heads}",
    ]
    return stages, "θ", Fraction(heads, heads + tails)


def gaussian(draw):
    count, mean, variance = draw.randint(2, 9), draw.randint(3, 12), draw.choice([1, 4, 9])
    centre, spread = draw.randint(-4, 2), draw.choice([1, 4, 9])
    data, prior = f"{count}({mean} - μ)^2/{2 * variance}", f"(μ - ({centre}))^2/{2 * spread}"
    precision = Fraction(count, variance) + Fraction(1, spread)
    total = Fraction(count * mean, variance) + Fraction(centre, spread)
    stages = [
        f"posterior ∝ exp(-{data})/sqrt(2π) * exp(-{prior})",
        f"∝ exp(-{data} - {prior})",
        f"-{data} - {prior}",
        f"{count}({mean} - μ)/{variance} - (μ - ({centre}))/{spread}",
        f"{count}({mean} - μ)/{variance} = (μ - ({centre}))/{spread}",
        f"({precision})μ = {total}",
    ]
    return stages, "μ", total / precision


@pytest.mark.parametrize("model", [coin, gaussian])
@pytest.mark.parametrize("seed", range(15))
def test_a_derivation_of_the_mode_checks_whichever_stages_are_left_out(model, seed):
    draw = random.Random(seed)
    (first, *stages), unknown, mode = model(draw)
    kept = [stage for stage in stages if draw.random() < 0.55]
    text = "\n".join([first, *kept, f"{unknown} = {mode}"])
    expected = ["given"] + ["follows"] * (len(kept) + 1)
    assert [step.status for step in check_working(text)] == expected, text
    verdict = compare(str(mode), text)
    assert (verdict.status, [step.status for step in verdict.steps]) == ("correct", expected), text
