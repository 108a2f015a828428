id: conjugacy
title: Conjugacy and information
description: The coin's pattern again, for counts, words and the sharpness of a peak.
order: 7
tags: [conjugacy]
cards:
  - id: meaning
    lesson: conjugacy/meaning
    requires: [coin/posterior]
    question: What makes a prior *conjugate* to a likelihood, and what do you gain by it?
    answer: |
      The posterior belongs to the same family as the prior. Updating is then arithmetic on the
      parameters, with no area to work out.
    ideas: [the posterior is in the same family as the prior, updating only changes parameters]

  - id: poisson
    lesson: conjugacy/poisson
    requires: [coin/likelihood]
    type: math
    vars:
      rate: choice(1.5, 2, 2.5, 3, 4, 5)
      k: randint(2, 6)
      chance: rate^k exp(-rate) / factorial(k)
    require:
      - k != rate
    question: |
      Calls are Poisson, with a rate of <<rate>> an hour. What is the chance of exactly <<k>> in the
      next hour? You can type a formula, with `e` and `!`.
    answer: chance
    mistakes:
      - id: forgot-factorial
        answer: rate^k exp(-rate)
        feedback: Divide by $<<k>>!$.
      - id: forgot-exponential
        answer: rate^k / factorial(k)
        feedback: Multiply by $e^{-\lambda}$, which makes the chances add up to 1.
    hints:
      - The chance of $k$ calls is $\lambda^k e^{-\lambda}/k!$.
    solution: |
      $$\frac{<<rate>>^{<<k>>}\,e^{-<<rate>>}}{<<k>>!} \approx <<chance | figures 3>>$$
    examples:
      - given: {rate: 2, k: 3}
        answer: 0.180

  - id: gamma-mode
    lesson: conjugacy/gamma
    requires: [conjugacy/poisson, tools/derivative-of-logs]
    type: math
    subject: lambda
    vars:
      a: randint(3, 15)
      b: randint(2, 8)
    require:
      - distinct((a - 1) / b, a / b, (a - 1) b)
    question: Your prior on a rate $\lambda$ is Gamma with shape <<a>> and rate <<b>>. Where does it peak?
    answer: (a - 1) / b
    mistakes:
      - id: mean-for-mode
        answer: a / b
        feedback: That is its mean. The peak follows the exponent, which is one less than the shape.
      - id: scale-for-rate
        answer: (a - 1) b
        feedback: The rate counts imagined hours, so divide by it.
    hints:
      - It is proportional to $\lambda^{a-1}e^{-b\lambda}$.
    solution: Its log has slope $<<a - 1>>/\lambda - <<b>>$, which is zero at $<<(a - 1) / b>>$.
    examples:
      - given: {a: 14, b: 4}
        answer: 13/4

  - id: pairs
    lesson: conjugacy/dirichlet
    requires: [conjugacy/meaning]
    type: cloze
    question: |
      The conjugate prior is {{c1::Beta}} for a coin's bias, {{c2::Gamma}} for a Poisson rate, and
      {{c3::Dirichlet}} for the probabilities of a die's faces.
    accept:
      c1: [Beta distribution, Beta prior, Beta family]
      c2: [Gamma distribution, Gamma prior, Gamma family]
      c3: [Dirichlet distribution, Dirichlet prior, Dirichlet family, multivariate Beta]

  - id: gamma-posterior
    lesson: conjugacy/update
    requires: [conjugacy/gamma-mode, tools/powers]
    type: math
    vars: &counts
      a: randint(2, 6)
      b: randint(1, 4)
      n: randint(3, 5)
      counts: randints(n, 0, 7)
      total: sum(counts)
    require:
      - distinct(total, n, 0)
    question: |
      A help desk gets <<counts>> calls in <<n>> separate hours. Calls are Poisson with rate
      $\lambda$, and the prior is Gamma(<<a>>, <<b>>), given as shape and rate. Name the posterior.
    answer: Gamma(a + total, b + n)
    mistakes:
      - id: sum-and-count-swapped
        answer: Gamma(a + n, b + total)
        feedback: The calls add to the shape, and the hours add to the rate.
      - id: exponent-for-parameter
        answer: Gamma(a + total - 1, b + n)
        feedback: That is the exponent of $\lambda$. The shape is one more.
    hints:
      - The likelihood is proportional to $\lambda^S e^{-n\lambda}$, where $S$ is the total count.
    solution: |
      $$\lambda^<<total>> e^{-<<n>>\lambda} \cdot \lambda^<<a - 1>> e^{-<<b>>\lambda}
      = \lambda^<<a + total - 1>> e^{-<<b + n>>\lambda}$$

      That is the shape of Gamma(<<a + total>>, <<b + n>>).
    scaffold:
      - id: shape
        question: Add all the calls to the prior's shape.
        answer: a + total
      - id: rate
        question: Add the hours to the prior's rate.
        answer: b + n
      - id: gamma-posterior
        question: Name the posterior.
        answer: Gamma(a + total, b + n)
    examples:
      - given: {a: 3, b: 1, n: 3, counts: '[2, 5, 4]'}
        answer: Gamma(14, 4)

  - id: poisson-map
    lesson: conjugacy/rate
    requires: [conjugacy/gamma-posterior]
    type: math
    subject: lambda
    tags: [map]
    vars:
      <<: *counts
      peak: (a + total - 1) / (b + n)
    require:
      - distinct(peak, total / n, (a + total) / (b + n), (a - 1) / b)
    question: |
      A shop sells <<counts>> umbrellas on <<n>> days. Sales are Poisson with rate $\lambda$, and
      the prior is Gamma with shape <<a>> and rate <<b>>. Find the MAP estimate of $\lambda$.
    answer: peak
    mistakes:
      - id: ignored-prior
        answer: total / n
        feedback: That is the sample mean, the MLE. The prior adds sales and days of its own.
      - id: posterior-mean
        answer: (a + total) / (b + n)
        feedback: That is the posterior's mean. Its mode has 1 less on top.
      - id: ignored-data
        answer: (a - 1) / b
        feedback: That is the prior's mode, before any day was counted.
    hints:
      - The posterior is Gamma with shape $a + S$ and rate $b + n$.
      - A Gamma density peaks at (shape − 1)/rate.
    solution: |
      The counts sum to <<total>>, so the log-posterior is
      $<<a + total - 1>>\log\lambda - <<b + n>>\lambda$ plus a constant. Its slope is zero at

      $$\lambda = \frac{a + S - 1}{b + n} = \frac{<<a + total - 1>>}{<<b + n>>}$$
    scaffold:
      - id: total
        question: How many umbrellas were sold in all?
        answer: total
      - id: posterior
        question: Name the posterior, as Gamma(shape, rate).
        answer: Gamma(a + total, b + n)
      - id: poisson-map
        question: Where does it peak?
        answer: peak
        subject: lambda
    examples:
      - given: {a: 3, b: 1, n: 3, counts: '[2, 5, 4]'}
        answer: 13/4

  - id: add-one
    lesson: conjugacy/add-one
    requires: [conjugacy/pairs, coin/map]
    type: math
    tags: [map]
    vars:
      words: choice(4, 5, 6, 8, 10, 12, 20)
      n: randint(8, 40)
      k: randint(0, 7)
      peak: (k + 1) / (n + words)
    require:
      - distinct(peak, k / n, (k + 1) / (n + 1), (k + 2) / (n + 2 words))
    question: |
      A vocabulary has <<words>> words. In a text <<n>> words long, the count of "rain" is <<k>>.
      Find the MAP estimate of its probability under the prior Dirichlet(2, …, 2).
    answer: peak
    mistakes:
      - id: ignored-prior
        answer: k / n
        feedback: That is the MLE, which gives an unseen word no chance at all.
      - id: one-in-all
        answer: (k + 1) / (n + 1)
        feedback: Every word gains one count, so the total grows by <<words>>.
      - id: posterior-mean
        answer: (k + 2) / (n + 2 words)
        feedback: That is the posterior's mean. At the mode each parameter counts for one less.
    hints:
      - Dirichlet(2, …, 2) puts an exponent of 1 on each word's probability.
    solution: |
      The prior adds one pseudo-count to each of the <<words>> words. This is add-one smoothing:

      $$\frac{<<k>> + 1}{<<n>> + <<words>>} = <<peak>>$$
    scaffold:
      - id: count
        question: What is the count of "rain", with its pseudo-count?
        answer: k + 1
      - id: total
        question: What do all the counts add up to, with theirs?
        answer: n + words
      - id: add-one
        question: Divide one by the other.
        answer: peak
    examples:
      - given: {words: 5, n: 20, k: 0}
        answer: 1/25

  - id: why-smooth
    lesson: conjugacy/add-one
    requires: [coin/mle]
    question: You estimate the chances of words from a text, and one never appears. What is wrong with its MLE?
    answer: |
      It is 0, so any text that holds the word gets probability 0, whatever its other words say.
      A prior's pseudo-counts keep every probability above 0.
    ideas: [the estimate is zero, one zero wipes out the whole product]

  - id: fisher-meaning
    lesson: conjugacy/curvature
    requires: [coin/slope]
    tags: [mle]
    question: What does Fisher information measure?
    answer: |
      How sharply the log-likelihood is expected to curve at the true $\theta$. A sharper peak
      means that the data pins $\theta$ down more tightly.
    ideas: [the expected curvature of the log-likelihood, more information means a tighter estimate]

  - id: fisher-formula
    lesson: conjugacy/fisher
    requires: [conjugacy/fisher-meaning]
    type: math
    tags: [mle]
    symbols: {theta: '(0, 1)'}
    question: Give the Fisher information of one flip of a coin with bias $\theta$.
    answer: 1 / (theta (1 - theta))
    mistakes:
      - id: variance
        answer: theta (1 - theta)
        feedback: That is the variance of a flip. The information is its reciprocal.
    hints:
      - A head has curvature $1/\theta^2$, and a tail $1/(1-\theta)^2$. Weight each by its chance.
    solution: |
      $$\frac{\theta}{\theta^2} + \frac{1-\theta}{(1-\theta)^2} = \frac{1}{\theta(1-\theta)}$$

  - id: fisher-flips
    lesson: conjugacy/flips
    requires: [conjugacy/fisher-formula]
    type: math
    tags: [mle]
    vars:
      n: randint(2, 20) * 5
      bias: choice(0.1, 0.2, 0.25, 0.4, 0.5, 0.6, 0.75, 0.8, 0.9)
      spread: bias (1 - bias)
    question: How much Fisher information do <<n>> flips carry about a coin whose bias is <<bias>>?
    answer: n / spread
    mistakes:
      - id: forgot-n
        answer: 1 / spread
        feedback: That is one flip. The information in independent flips adds up.
      - id: variance
        answer: spread / n
        feedback: That is the variance of the MLE. The information is its reciprocal.
    hints:
      - One flip carries $1/(\theta(1-\theta))$.
    solution: |
      $$\frac{n}{\theta(1-\theta)} = \frac{<<n>>}{<<bias>> \times <<1 - bias>>} = <<n / spread>>$$
    scaffold:
      - id: one
        question: How much does one flip carry?
        answer: 1 / spread
      - id: fisher-flips
        question: How much do all <<n>> carry?
        answer: n / spread
    examples:
      - given: {n: 10, bias: 0.5}
        answer: 40
