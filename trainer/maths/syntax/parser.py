"""The one grammar, for formulas and responses.

Where notation has two meanings the parser takes the usual one, unless its dialect names that
doubt, and records that it met it. Reading again with the doubt named gives the other meaning.
"""

from trainer.maths.errors import UnreadableError
from trainer.maths.functions import FUNCTIONS
from trainer.maths.syntax.cursor import Cursor, Dialect
from trainer.maths.syntax.normalise import respelt
from trainer.maths.syntax.numerals import mixed_number, numeral, take_number
from trainer.maths.syntax.tree import (
    PI,
    RELATIONS,
    SET_OPERATIONS,
    E,
    Node,
    apply,
    names,
    number,
    over,
)

MAX_LENGTH = 2000

# How tightly each operator between sums binds. "not" has level 3.
_LEVELS = {"or": 1, "and": 2, "in": 4, "notin": 4, "choose": 6, "over": 6, ":": 6}
_LEVELS |= dict.fromkeys(RELATIONS, 4) | dict.fromkeys(SET_OPERATIONS, 5)
_CLOSERS = {"(": ")]", "[": "])", "{": "}", "⦃": "⦄"}
_TERM_SIGNS = ("+", "-", "±")
_POSTFIXES = ("!", "%", "°", "[")
_LETTERS = ("name", "constant")
_STARTS = {"number", *_LETTERS, "function", *_CLOSERS, "√", "\\frac", "\\binom", "|"}


def parse(text: str, dialect: Dialect) -> tuple[Node, set[str]]:
    """The tree, and the doubts that were met."""
    refuse_if_long(text)
    return parse_plain(text if dialect.deck else respelt(text), dialect)


def refuse_if_long(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise UnreadableError(f"it is longer than {MAX_LENGTH:,} characters")


def parse_plain(text: str, dialect: Dialect) -> tuple[Node, set[str]]:
    """For text that is already respelt."""
    refuse_if_long(text)
    parser = _Parser(text, dialect)
    return parser.whole(), parser.doubts


class _Parser(Cursor):
    def __init__(self, text: str, dialect: Dialect) -> None:
        super().__init__(text, dialect)
        self.bars = 0
        """How many | are open."""
        self.grouping = ("{}",) if dialect.deck else ("{}", "[]")
        self.commas = dialect.commas != "separate"

    def whole(self) -> Node:
        items = self.items()
        if self.next.kind in (")", "]", "}", "⦄"):
            self.fail(f"this {self.next.text} closes nothing", "Remove it, or add its partner")
        if self.next.kind != "end":
            self.fail(f"'{self.next.text}' is not expected")
        return items[0] if len(items) == 1 else Node(",", items)

    def items(self) -> tuple[Node, ...]:
        """A list. With both separators, as in `1, 2; 3, 4`, it is a list of rows."""
        first = self.statement()
        if self.next.kind not in (",", ";"):
            return (first,)
        rows = [[first]]
        while self.next.kind in (",", ";"):
            if self.take().kind == ";":
                rows.append([])
            if len(rows[-1]) > 1:
                self.accept("and")
            rows[-1].append(self.statement())
        if len(rows) > 1 and any(len(row) > 1 for row in rows):
            return tuple(Node("[]", tuple(row)) for row in rows)
        return tuple([item for row in rows for item in row])

    def statement(self, above: int = 0) -> Node:
        depth = self.depth
        if self.next.kind == "not":
            self.take()
            self.descend()
            left = apply("not", self.statement(3))
        else:
            left = self.sum()
        while (level := _LEVELS.get(self.next.kind, 0)) > above:
            if self.next.kind in RELATIONS:
                left = self.relation(left)
                continue
            op, right = self.take().kind, self.statement(level)
            if op == ":" == self.next.kind:
                self.fail("a ratio has a third part", "Give two")
            if op == left.op and op in ("and", "or", "union"):
                left = Node(op, (*left.args, right))
            else:
                self.descend()
                left = _joined(op, left, right)
        self.depth = depth
        return left

    def relation(self, left: Node) -> Node:
        links = []
        while self.next.kind in RELATIONS:
            op, right = self.take().kind, self.statement(4)
            links.append(apply(op, left, right))
            left = right
        return links[0] if len(links) == 1 else Node("chain", tuple(links))

    def sum(self) -> Node:
        terms = [self.product()]
        while self.next.kind in _TERM_SIGNS:
            terms.append(self.product())
        return terms[0] if len(terms) == 1 else self.node("add", *terms)

    def product(self) -> Node:
        sign, depth = self.sign(), self.depth
        mixed = mixed_number(self) if self.next.kind == "number" else None
        factors = [self.postfixed(mixed) if mixed else self.power()]
        while True:
            token = self.next
            if token.kind == "*":
                self.take()
                factors.append(self.signed_power())
            elif token.kind == "/":
                self.take()
                factors.append(self.node("inv", self.tight(self.signed_power(), "slash")))
            elif token.text == "mod" and token.kind == "function" and self.is_between_spaces():
                self.take()
                self.descend()
                factors = [self.node("mod", self.times(factors), self.signed_power())]
            elif token.kind in _STARTS and self.adjoins():
                factors.append(self.power())
            else:
                self.depth = depth
                product = self.times(factors)
                return self.node(sign, product) if sign else product

    def is_between_spaces(self) -> bool:
        return self.next.spaced and self.ahead(1).spaced

    def sign(self) -> str:
        """The op for a run of signs."""
        op = ""
        while self.next.kind in _TERM_SIGNS:
            kind = self.take().kind
            if kind == "±" or op == "pm":
                op = "pm"
            elif kind == "-":
                op = "" if op else "neg"
        return op

    def signed_power(self) -> Node:
        sign = self.sign()
        return self.node(sign, self.power()) if sign else self.power()

    def adjoins(self) -> bool:
        """Whether a factor follows with no sign before it."""
        kind = self.next.kind
        if kind == "number" == self.tokens[self.at - 1].kind:
            self.fail("two numbers stand side by side", "Put a sign such as * between them")
        if kind == "|" and self.bars:  # it closes, except in |2|x| - 1|
            before, after = self.tokens[self.at - 2 : self.at], self.ahead(1)
            return [token.kind for token in before] == ["|", "number"] and after.kind == "name"
        return kind in _STARTS

    def tight(self, first: Node, doubt: str) -> Node:
        """`first`, or with the factors that touch it: the x of `1/2x`, `e^2x` or `√2x`."""
        factors = [first]
        while not self.next.spaced and self.adjoins() and self.takes_other(doubt):
            factors.append(self.power())
        return self.times(factors)

    def power(self) -> Node:
        depth = self.depth
        self.descend()
        base = self.atom()
        if self.next.kind in _POSTFIXES:
            base = self.postfixed(base)
        if self.next.kind == "^":
            self.take()
            bracketed = self.next.kind in _CLOSERS
            exponent = self.signed_power()
            if not bracketed and self.next.kind in _LETTERS and (base == E or base.op == "number"):
                exponent = self.tight(exponent, "power")
            base = self.node("pow", base, exponent)
        self.depth = depth
        return base

    def postfixed(self, node: Node) -> Node:
        while self.next.kind in _POSTFIXES:
            if self.next.kind == "[" and (self.next.spaced or not self.dialect.deck):
                break
            self.descend()
            if self.next.kind == "[":
                node = apply("index", node, *self.arguments())
            elif self.accept("°"):
                node = self.node("mul", node, over(PI, number(180)))
            elif self.accept("%"):
                node = self.node("percent", node)
            else:
                self.take()
                if self.next.kind == "!":
                    self.fail("!! is unclear", "Write the product out, or add brackets")
                node = self.node("factorial", node)
        return node

    def atom(self) -> Node:
        kind = self.next.kind
        if kind == "number":
            return take_number(self) if self.commas else numeral(self.take().text)
        if kind in _LETTERS or kind == "text":
            leaf = Node(kind, (), self.take().text)
            if leaf.value.rstrip("'") in self.dialect.functions and self.next.kind in ("(", "["):
                return self.node("applied", leaf, *self.arguments(several=True))
            return leaf
        if kind in _CLOSERS:
            inner = self.brackets(self.dialect.commas == "decimal")
            return inner.args[0] if inner.op == "()" and len(inner.args) == 1 else inner
        if kind == "function":
            return self.call(self.take().text)
        if self.accept("√"):
            return self.call("sqrt")
        if self.accept("\\frac"):
            return over(self.scalar(self.atom()), self.scalar(self.atom()))
        if self.accept("\\binom"):
            return self.node("binomial", self.atom(), self.atom())
        if not self.accept("|"):
            self.fail("a value is missing", "Add one, or remove the sign")
        self.bars += 1
        inner = self.sum()
        self.bars -= 1
        if not self.accept("|"):
            self.fail("a | is never closed", "Add another, or write abs(…)")
        return self.node("abs", inner)

    def brackets(self, commas: bool) -> Node:
        opener, outside = self.take().kind, (self.commas, self.bars)
        self.commas, self.bars = commas, 0
        items = () if self.next.kind in _CLOSERS[opener] else self.items()
        self.commas, self.bars = outside
        # Only an interval, such as [0, 1), may end in the other kind of bracket.
        closers = _CLOSERS[opener] if len(items) == 2 else _CLOSERS[opener][0]
        if self.next.kind not in closers:
            if self.next.kind not in ("end", ")", "]", "}", "⦄"):
                self.fail(f"'{self.next.text}' is not expected")
            self.fail("a bracket is never closed", "Add " + _CLOSERS[opener][0].replace("⦄", "\\}"))
        op = opener + self.take().kind
        if op == "()" and not items:
            self.fail("the brackets are empty", "Put a value in them")
        return Node("{}" if op == "⦃⦄" else op, items)

    def arguments(self, several: bool = False) -> tuple[Node, ...]:
        commas = self.dialect.commas != "separate"
        if commas and several:
            commas = any(token.kind == ";" for token in self.tokens)
        return self.brackets(commas).args

    def call(self, name: str) -> Node:
        extra: tuple[Node, ...] = ()
        if name == "sqrt" and self.next.kind == "[" and self.ahead(3).kind != "end":
            name, extra = "root", self.arguments()
        raised = self.exponent_of_function()
        if name == "log" and self.accept("_"):
            extra = (numeral(self.take().text) if self.next.kind == "number" else self.atom(),)
            raised = raised or self.exponent_of_function()
        if raised == apply("neg", numeral("1")):
            if "a" + name not in FUNCTIONS:
                self.fail(f"{name}^-1 is unclear", f"Write 1/{name}(…), or name the inverse")
            name, raised = "a" + name, None
        function = FUNCTIONS[name]
        if self.next.kind in _CLOSERS:
            args = self.arguments(function.most > 1 + len(extra))
        elif not (function.bare or extra):
            self.fail(f"{name} needs brackets", f"Write {function.usage}")
        elif name in ("sqrt", "cbrt", "root"):
            args = (self.tight(self.signed_power(), "root"),)
        else:
            args = (self.bare_argument(),)
        if not function.fewest <= len(args + extra) <= function.most:
            self.fail(f"{name} has the wrong number of values", f"Write {function.usage}")
        called = self.node(name, *args, *extra)
        return self.node("pow", called, raised) if raised else called

    def exponent_of_function(self) -> Node | None:
        if not self.accept("^"):
            return None
        sign, raised = self.sign(), self.scalar(self.atom())
        return apply(sign, raised) if sign else raised

    def bare_argument(self) -> Node:
        """The `2x` of `sin 2x cos x`."""
        factors = [self.signed_power()]
        while True:
            token, after = self.next, self.ahead(1)
            starts_anew = token.text == "e" or token.text in names(*factors)  # sin x e^x, ln x x
            if token.kind in _LETTERS and not (token.spaced and starts_anew):
                factors.append(self.power())
            elif token.spaced:
                break
            elif token.kind == "(" and self.takes_other("argument"):
                factors.append(self.power())
            elif token.kind == "/" and after.kind == "number" and self.takes_other("argument"):
                self.take()
                factors.append(apply("inv", self.power()))
            else:
                break
        return self.times(factors)

    def times(self, factors: list[Node]) -> Node:
        return factors[0] if len(factors) == 1 else self.node("mul", *factors)

    def node(self, op: str, *args: Node) -> Node:
        return Node(op, tuple(map(self.scalar, args)))

    def scalar(self, node: Node) -> Node:
        """As an operand, `{x}` and `[x]` are only brackets. In a deck `[x]` is a list."""
        while len(node.args) == 1 and node.op in self.grouping:
            if node.op == node.args[0].op == "[]" and len(node.args[0].args) > 1:  # a matrix
                break
            node = node.args[0]
        return node


def _joined(op: str, left: Node, right: Node) -> Node:
    if op == "notin":
        return apply("not", apply("in", left, right))
    if op in (":", "over"):
        return over(left, right)
    return apply("binomial" if op == "choose" else op, left, right)
