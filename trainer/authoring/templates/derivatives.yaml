# After each edit, `trainer check` finds what is wrong, and `trainer preview` shows a card.
id: derivatives
title: Derivatives
tags: [calculus]
cards:
  # The key is an expression, so any equal expression is correct.
  - id: chain-rule
    type: math
    symbols: {x: real}  # names that stay unknown in the key
    vars:
      a: randint(2, 6)
      b: randint(1, 9)
      n: randint(3, 7)
      f: (a x + b)^n
    question: Differentiate $<<f>>$.
    answer: diff(f, x)
    mistakes:
      - id: forgot-the-inside
        answer: n (a x + b)^(n - 1)
        feedback: Multiply by the derivative of the inside, which is <<a>>.
    solution: The outside gives $<<n (a x + b)^(n - 1)>>$, and the inside gives a factor of <<a>>.
    examples:
      - given: {a: 2, b: 1, n: 3}
        answer: 6(2x + 1)^2

  # A closed form is quick to study. `assert` has `trainer check` prove it by calculus.
  - id: tangent
    type: math
    symbols: {x: real}
    vars:
      c: randint(1, 9)
      p: choice(-2, -1, 1, 2)
      f: x^3 - c x
      slope: 3 p^2 - c
    require:
      - slope != p^3 - c p
    assert:
      - slope = subs(diff(f, x), x, p)
    question: Find the slope of $y = <<f>>$ at $x = <<p>>$.
    answer: slope
    mistakes:
      - id: gave-the-height
        answer: p^3 - c p
        feedback: That is the height of the curve. Differentiate first.
    solution: The derivative is $<<diff(f, x)>>$, which is $<<slope>>$ at $x = <<p>>$.
    picture:
      from: -3
      to: 3
      curves:
        - {label: $<<f>>$, formula: f, tangent: p}

  - id: antiderivative
    type: math
    symbols: {x: real}
    up_to: constant  # so + C, or any other constant, may be added
    vars:
      a: randint(1, 9)
      k: randint(2, 6)
    question: Find a function whose derivative is $<<a cos(k x)>>$.
    answer: a sin(k x) / k
    mistakes:
      - id: differentiated
        answer: diff(a cos(k x), x)
        feedback: That is the derivative. Go the other way.
