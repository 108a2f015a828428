"""Drawing a card's variants. A card without `vars` is treated alike: it has one variant."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property

from trainer.deck.problem import DeckError
from trainer.deck.variants.card_formulas import CardFormulas
from trainer.deck.variants.rng import Below, seeded
from trainer.deck.variants.variant import Values, Variant
from trainer.maths.evaluate.values import Value
from trainer.maths.rationals import EXACT

MAX_DRAWS = 2000
MAX_REMEMBERED = 30_000


class Generator(CardFormulas):
    """Keep one for as long as you draw from its card."""

    def draw(self, seed: int | None = None, given: Mapping[str, str] | None = None) -> Variant:
        """The variant for a seed. `given` fixes variables, from text, and waives `require`."""
        fixed = (
            {name: self.given_value(name, text) for name, text in given.items()} if given else {}
        )
        below = seeded(f"{self.first_name}\n{seed or 0}")
        for _ in range(MAX_DRAWS):
            variant = self.attempt(below, seed, fixed)
            if fixed or self._is_allowed(variant):
                return variant
        raise self.fault(
            f"no draw in {MAX_DRAWS:,} meets every condition. Loosen one", ("require",)
        )

    def attempt(
        self, below: Below, seed: int | None = None, fixed: Mapping[str, Value] | None = None
    ) -> Variant:
        """One draw, whether or not it meets `require`."""
        values = Values(self, fixed or {})
        for name in self.drawn:
            if name not in values:
                values[name] = values.work_out(self.variables[name], ("vars", name), below)
        return Variant(self, seed, values)

    def unmet(self, variant: Variant) -> int | None:
        """The position of a condition that rules the variant out, if one does."""
        undefined = None
        for index, condition in enumerate(self.conditions):
            try:
                met = variant.values.work_out(condition, ("require", index))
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

    def _is_allowed(self, variant: Variant) -> bool:
        """Many seeds draw the same numbers, so `require` is tested once for each draw.

        The numbers that it works out are kept too, since they are often the key and the mistakes.
        """
        values = variant.values
        numbers = [values[name] for name in self._constrained]
        if not set(map(type, numbers)).issubset(EXACT):
            return self.unmet(variant) is None
        drawn = " ".join(map(str, numbers))
        if drawn in self._tested:
            values.update(self._tested[drawn] or {})
            return self._tested[drawn] is not None
        known = set(values)
        allowed = self.unmet(variant) is None
        if len(self._tested) < MAX_REMEMBERED:
            new = {name: values[name] for name in values.keys() - known if _is_short(values[name])}
            self._tested[drawn] = new if allowed else None
        return allowed

    @cached_property
    def _tested(self) -> dict[str, dict[str, Value] | None]:
        """For each draw, what `require` worked out, or None if it ruled the draw out."""
        return {}

    @cached_property
    def _constrained(self) -> list[str]:
        """The drawn variables on which `require` depends."""
        needed = {name for condition in self.conditions for name in condition.names}
        for name, formula in reversed(self.variables.items()):
            if name in needed and not formula.draws:
                needed |= formula.names
        return [name for name in self.drawn if name in needed]


def _is_short(value: Value) -> bool:
    return type(value) in EXACT and max(abs(value.numerator), value.denominator) < 1 << 64
