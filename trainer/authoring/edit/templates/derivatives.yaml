# After each edit, `trainer check` finds what is wrong, and `trainer preview` shows a card.
id: derivatives
title: Derivatives
tags: [calculus]
cards:
  # The key is an expression, so any equal expression is correct.
  - id: chain-rule
    type: math
    symbols: [x]  # names that stay unknown in the key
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
  # The first part's answer is a variable, so a slip there is not charged again in the second.
  - id: tangent
    type: math
    symbols: [x, y]
    vars:
      c: randint(1, 9)
      p: choice(-2, -1, 1, 2)
      f: x^3 - c x
      height: p^3 - c p
      slope: 3 p^2 - c
    require:
      - slope != height
    assert:
      - slope = subs(diff(f, x), x, p)
    question: Consider $y = <<f>>$ at $x = <<p>>$.
    parts:
      - id: slope
        question: Find the slope.
        answer: slope
        mistakes:
          - id: gave-the-height
            answer: height
            feedback: That is the height of the curve. Differentiate first.
        solution: The derivative is $<<diff(f, x)>>$, which is $<<slope>>$ at $x = <<p>>$.
      - id: line
        question: Give the equation of the tangent.
        answer: y = expand(height + slope (x - p))
        kind: equation  # any equivalent one will do
    picture:
      from: -3
      to: 3
      curves:
        - {label: $<<f>>$, formula: f, tangent: p}

  - id: antiderivative
    type: math
    symbols: [x]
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
