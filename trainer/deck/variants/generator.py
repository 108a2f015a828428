"""Drawing a card's variants. A card without `vars` is treated alike: it has one variant."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from trainer.deck.problem import DeckError
from trainer.deck.variants.card_formulas import CardFormulas
from trainer.deck.variants.rng import seeded
from trainer.deck.variants.variant import Values, Variant
from trainer.maths.library.draws import Below
from trainer.maths.rationals import EXACT, Rational
from trainer.maths.syntax.tree import Node

if TYPE_CHECKING:
    from trainer.maths.straight_line import Arithmetic

MAX_DRAWS = 2000
MAX_REMEMBERED = 30_000


class Generator(CardFormulas):
    """Keep one for as long as you draw from its card."""

    def draw(self, seed: int | None = None, given: Mapping[str, str] | None = None) -> Variant:
        """The variant for a seed. `given` fixes variables, from text, and waives `require`."""
        below = seeded(f"{self.first_name}\n{seed or 0}")
        if given:
            fixed = {name: self.given_value(name, text) for name, text in given.items()}
            return Variant(self, seed, Values(self, fixed, below))
        for _ in range(MAX_DRAWS):
            values = Values(self, {}, below)
            if not self.conditions or self._is_allowed(values):
                return Variant(self, seed, values)
        raise self.fault(
            f"no draw in {MAX_DRAWS:,} meets every condition. Loosen one", ("require",)
        )

    def attempt(self, below: Below) -> Variant:
        """One draw, whether or not it meets `require`."""
        return Variant(self, 0, Values(self, {}, below))

    def unmet(self, values: Values) -> int | None:
        """The position of a condition that rules these values out, if one does."""
        undefined = None
        for index, condition in enumerate(self.conditions):
            try:
                met = values.work_out(condition, ("require", index))
            except DeckError as error:  # a later condition may be there to rule this draw out
                undefined = undefined or error
                continue
            if met is False:
                return index
            if met is not True:
                raise self.fault("this is not a condition, such as a > b", ("require", index))
        if undefined:
            raise undefined
        return None

    def _is_allowed(self, values: Values) -> bool:
        """Many seeds draw the same numbers, so `require` is tested once for each draw.

        Its arithmetic is kept too, since that is often the key and the mistakes.
        """
        numbers = []
        for name in self._constrained:
            if type(value := values[name]) not in EXACT:
                return self.unmet(values) is None
            numbers += value.as_integer_ratio()
        drawn = tuple(numbers)
        if drawn in self._tested:
            results = self._tested[drawn]
            values.update(results or {})
            return results is not None
        results = self._arithmetic.results(values)
        values.update(results)
        allowed = self.unmet(values) is None
        if len(self._tested) < MAX_REMEMBERED:
            self._tested[drawn] = results if allowed else None
        return allowed

    @cached_property
    def _tested(self) -> dict[tuple[int, ...], dict[str, Rational] | None]:
        """For each draw, the results of its arithmetic, or None if `require` ruled it out."""
        return {}

    @cached_property
    def _required(self) -> set[str]:
        """The variables on which `require` depends."""
        required = {name for condition in self.conditions for name in condition.names}
        for name, formula in reversed(self.variables.items()):
            if name in required and not formula.draws:
                required |= formula.names
        return required

    @cached_property
    def _constrained(self) -> list[str]:
        return [name for name in self.drawn if name in self._required]

    @cached_property
    def _arithmetic(self) -> Arithmetic:
        """Of the required variables that only calculate with drawn ones and with each other."""
        from trainer.maths.straight_line import Arithmetic, is_arithmetic

        trees: dict[str, Node] = {}
        for name, formula in self.variables.items():
            if name in self._required and is_arithmetic(formula.tree, (*self.drawn, *trees)):
                trees[name] = formula.tree
        return Arithmetic(trees)
