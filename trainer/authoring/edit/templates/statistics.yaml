# After each edit, `trainer check` finds what is wrong, and `trainer preview` shows a card.
id: statistics
title: Statistics
tags: [statistics]
cards:
  # `draw` gives exact decimals, so the keys come from just the numbers that are shown.
  # An answer that is a variable's name lets later parts follow from the learner's own value.
  - id: t-test
    type: math
    points: 3
    vars:
      n: randint(6, 9)
      weights: draw(N(choice(496, 500), 4^2), n, 1)
      error: sample_sd(weights) / sqrt(n)
      t: (mean(weights) - 500) / error
      p: 2 (1 - cdf(StudentT(n - 1), abs(t)))
      margin: quantile(StudentT(n - 1), 0.975) * error
    require:
      - abs(t) > 0.2
      - abs(p - 0.05) > 0.005  # so that rounding cannot change the conclusion
    question: |
      A machine should fill bags with 500 g of rice. Test this on a sample of <<n>> bags.

      <<[["Grams", weights]] | rows>>
    parts:
      - id: statistic
        question: Find the $t$ statistic.
        answer: t
        tolerance: 0.02
      - id: p-value
        question: Find the two-sided $p$-value.
        answer: p
        tolerance: 0.003
      - id: interval
        question: Give a 95% confidence interval for the mean.
        kind: range
        answer: (mean(weights) - margin, mean(weights) + margin)
        tolerance: 0.1

  # Each choice says when it is right. These keep their order.
  - id: conclusion
    type: choice
    vars:
      df: randint(2, 6)
      x: randstep(1, 18, 0.1)
      p: 1 - cdf(ChiSquared(df), x)
      critical: quantile(ChiSquared(df), 0.95)
    question: A $\chi^2$ test with <<df>> degrees of freedom gives <<x>>. At the 5% level, you
    shuffle: false
    choices:
      - {text: reject the null hypothesis, right: p < 0.05}
      - {text: do not reject it, right: p >= 0.05}
      - {text: accept it as true, feedback: A test can never show that the null hypothesis holds.}
    solution: The critical value is <<critical>>, and $p = <<p | figures 2>>$.

  - id: regression
    type: math
    vars:
      hours: sort(draw(Uniform(1, 10), 8, 1))
      gain: randint(3, 6)
      scores: each(round(35 + gain * x + draw(N(0, 5^2))), x, hours)
      slope: sample_covariance(hours, scores) / sample_variance(hours)
    question: |
      Eight students' hours of study and scores are below. Find the least-squares slope.

      <<[["Hours", hours], ["Score", scores]] | rows>>
    answer: slope
    tolerance: 1%
    picture:
      show: always
      scatter: {x: hours, y: scores}
      x_label: Hours
      y_label: Score

  # A choice may be a picture.
  - id: skew
    type: choice
    vars:
      waits: draw(Exponential(0.2), 60, 1)
      even: draw(N(15, 4^2), 60, 1)
    require:
      - mean(waits) - median(waits) > 1
      - abs(mean(even) - median(even)) < 0.3
    question: Which sample is skewed to the right?
    choices:
      - {picture: {histogram: {values: waits, width: 5}}, right: true}
      - picture: {histogram: {values: 'each(30 - x, x, waits)', width: 5}}
      - picture: {histogram: {values: even, width: 5}}

  # Each variant shows three statements from the pool, and any number of them may be right.
  - id: summaries
    type: choice
    vars:
      xs: randints(5, 1, 20)
    question: Which hold for the sample <<xs>>?
    several: true
    pick: 3
    choices:
      - {text: The mean is above the median., right: mean(xs) > median(xs)}
      - {text: 'The range is <<max(xs) - min(xs)>>.', right: true}
      - {text: 'The median is <<xs[3]>>.', right: 'xs[3] = median(xs)'}
      - {text: Adding 10 to each value would raise the variance.}
      - {text: The sample standard deviation is above 5., right: sample_sd(xs) > 5}
      - {text: None of these., right: otherwise}
