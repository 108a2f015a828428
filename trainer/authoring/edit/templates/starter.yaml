# After each edit, `trainer check` finds what is wrong, and `trainer preview` shows a card.
id: starter
title: Starter
cards:
  # A flashcard: you recall the answer and rate yourself. Text is Markdown with $LaTeX$.
  - id: percent  # progress follows the id, so edit the rest freely
    question: What does *per cent* mean?
    answer: Out of a hundred, so that $x\% = \frac{x}{100}$.

  # A generator: every review draws new numbers, and your typed answer is marked.
  - id: discount
    type: math
    vars:  # in order; each may use those above it
      price: 20 * randint(1, 20)
      cut: 5 * randint(1, 7)
      saving: price * cut / 100
    question: A coat costs £<<price>>. What does it cost, in pounds, at <<cut>>% off?
    answer: price - saving
    mistakes:  # slips to recognise, and what to say about each
      - id: gave-the-saving
        answer: saving
        feedback: That is what you save. Take it off the price.
    hints:
      - Find <<cut>>% of the price first.
    solution: You save £<<saving>>, which leaves £<<price - saving>>.
    examples:  # worked by hand, and run by `trainer check`
      - given: {price: 80, cut: 25}
        answer: 60
