id: coin
title: MAP for a coin
description: From a handful of flips and a Beta prior to the peak of the posterior.
order: 3
tags: [beta]
cards:
  - id: likelihood
    lesson: coin/orders
    requires: [bayes/likelihood, tools/powers]
    type: math
    tags: [mle]
    symbols: &theta {theta: '(0, 1)'}
    vars:
      n: randint(5, 10)
      k: randint(2, n - 2)
      ways: binomial(n, k)
    require:
      - 2 k != n
    question: |
      A coin lands heads with probability $\theta$. Write the probability of exactly <<k>> heads in
      <<n>> flips, as a function of $\theta$. (You can type it as `theta`.)
    answer: ways theta^k (1 - theta)^(n - k)
    mistakes:
      - id: one-order
        answer: theta^k (1 - theta)^(n - k)
        feedback: That is one particular order of the flips. Count the orders too.
      - id: tails-for-heads
        answer: ways theta^(n - k) (1 - theta)^k
        feedback: Each head contributes $\theta$, and each tail $1 - \theta$.
      - id: ignored-tails
        answer: ways theta^k
        feedback: The other flips have to land tails, each with probability $1 - \theta$.
    hints:
      - Find the probability of one order of the flips, then count the orders.
    solution: |
      $$\binom{<<n>>}{<<k>>}\theta^<<k>>(1-\theta)^<<n - k>> = <<ways theta^k (1 - theta)^(n - k)>>$$
    picture:
      variable: theta
      curves:
        - {label: likelihood, colour: data, formula: ways theta^k (1 - theta)^(n - k)}
      markers:
        - {label: peak at <<k / n>>, colour: data, at: k / n}
    scaffold:
      - id: order
        question: What is the probability of one particular order of these flips?
        answer: theta^k (1 - theta)^(n - k)
      - id: ways
        question: How many orders are there?
        answer: ways
      - id: likelihood
        question: Multiply the two.
        answer: ways theta^k (1 - theta)^(n - k)
    examples:
      - given: {n: 10, k: 7}
        answer: 120 θ⁷(1−θ)³

  - id: mle
    lesson: coin/likelihood
    requires: [bayes/ml-hypothesis]
    type: math
    subject: theta
    tags: [mle]
    vars:
      n: randint(5, 40)
      k: randint(2, n - 2)
    require:
      - distinct(k / n, 1 - k / n, k / (n - k))
    question: |
      A coin shows <<k>> heads and <<n - k>> tails. Find the maximum-likelihood estimate of its
      probability of heads, $\theta$.
    answer: k / n
    mistakes:
      - id: tails-for-heads
        answer: 1 - k / n
        feedback: That is the share of tails.
      - id: odds
        answer: k / (n - k)
        feedback: That is heads to tails, the odds. Divide by all the flips.
    hints:
      - The likelihood peaks where $\theta$ matches what you saw.
    solution: |
      There were <<n>> flips, and the likelihood peaks at the share of heads, $<<k / n>>$.
    picture:
      variable: theta
      equal_height: true
      curves:
        - {label: likelihood, colour: data, formula: theta^k (1 - theta)^(n - k)}
      markers:
        - {label: MLE <<k / n | decimal>>, colour: data, at: k / n}
      response: mle
    examples:
      - given: {n: 10, k: 7}
        answer: 7/10

  - id: beta-shape
    lesson: coin/area
    requires: [coin/likelihood]
    question: Up to a constant factor, what is the density of Beta($a$, $b$)? Why does it suit a coin?
    answer: |
      $$p(\theta) \propto \theta^{a-1}(1-\theta)^{b-1}$$

      It lives between 0 and 1, and it has the form of the coin's likelihood, so multiplying the
      two only adds exponents.
    ideas: [the exponents are $a - 1$ and $b - 1$, it has the same form as the likelihood]

  - id: prior-density
    lesson: coin/area
    requires: [coin/beta-shape]
    type: math
    symbols: *theta
    vars:
      a: randint(2, 6)
      b: randint(2, 6)
      scale: factorial(a + b - 1) / (factorial(a - 1) factorial(b - 1))
      density: scale theta^(a - 1) (1 - theta)^(b - 1)
    require:
      - a != b
    question: Write the density of Beta(<<a>>, <<b>>) as a function of $\theta$, with its constant.
    answer: density
    mistakes:
      - id: not-normalised
        answer: density / scale
        feedback: The shape is right. Divide by $B(a, b)$ so that the area under it is 1.
        score: 0.5
      - id: multiplied-by-b
        answer: density / scale^2
        feedback: $B(a, b)$ is the area under the bare shape, so divide by it.
      - id: parameters-for-exponents
        answer: scale theta^a (1 - theta)^b
        feedback: Each exponent is one less than its parameter.
    hints:
      - The density is $\theta^{a-1}(1-\theta)^{b-1}/B(a, b)$.
      - For whole numbers, $B(a, b) = (a-1)!\,(b-1)!/(a+b-1)!$.
    solution: |
      $$B(<<a>>, <<b>>) = \frac{<<a - 1>>!\;<<b - 1>>!}{<<a + b - 1>>!} = <<1 / scale>>$$

      Dividing the shape by this gives $<<density>>$.
    picture:
      variable: theta
      curves:
        - {label: 'Beta(<<a>>, <<b>>), area 1', colour: belief, formula: density, shade: [0, 1]}
    scaffold:
      - id: shape
        question: Write its shape, without the constant.
        answer: theta^(a - 1) (1 - theta)^(b - 1)
      - id: area
        question: Find the area under that shape, $B(<<a>>, <<b>>)$.
        answer: 1 / scale
      - id: prior-density
        question: Divide the shape by its area.
        answer: density
    examples:
      - given: {a: 3, b: 2}
        answer: 12 θ²(1−θ)

  - id: prior-mode
    lesson: coin/prior
    requires: [coin/mle]
    type: math
    subject: theta
    vars:
      a: randint(2, 12)
      b: randint(2, 12)
      peak: (a - 1) / (a + b - 2)
    require:
      - distinct(peak, a / (a + b), 1 - peak)
    question: At which $\theta$ does the prior Beta(<<a>>, <<b>>) peak?
    answer: peak
    mistakes:
      - id: mean-for-mode
        answer: a / (a + b)
        feedback: That is its balance point, the mean. The peak follows the exponents.
      - id: swapped
        answer: 1 - peak
        feedback: The first parameter goes with $\theta$, so it goes on top.
    hints:
      - $\theta^r(1-\theta)^s$ peaks at $r/(r+s)$. What are the exponents here?
    solution: |
      The exponents are <<a - 1>> and <<b - 1>>, so the mode is

      $$\frac{a-1}{a+b-2} = \frac{<<a - 1>>}{<<a + b - 2>>}$$
    picture:
      variable: theta
      equal_height: true
      curves:
        - {label: prior, colour: belief, formula: theta^(a - 1) (1 - theta)^(b - 1)}
      markers:
        - {label: mean <<a / (a + b) | decimal>>, colour: muted, at: a / (a + b)}
        - {label: mode <<peak | decimal>>, colour: belief, at: peak}
      response: prior-mode
    examples:
      - given: {a: 3, b: 2}
        answer: 2/3

  - id: pseudo-flips
    lesson: coin/prior
    requires: [coin/mle]
    type: choice
    question: The prior Beta(3, 2) has the same shape as the likelihood of which flips?
    choices: [2 heads and 1 tail, 3 heads and 2 tails, 1 head and 2 tails, 4 heads and 3 tails]
    answer: 2 heads and 1 tail
    mistakes:
      - id: parameters-for-exponents
        answer: 3 heads and 2 tails
        feedback: Those are its parameters. Each exponent is one less.
    solution: Its shape $\theta^2(1-\theta)$ is the likelihood of 2 heads and 1 tail.

  - id: unnormalised
    lesson: coin/exponents
    requires: [coin/likelihood, coin/beta-shape, tools/powers]
    type: math
    tags: [map]
    symbols: *theta
    vars: &flips
      n: randint(5, 20)
      k: randint(2, n - 2)
      a: randint(2, 6)
      b: randint(2, 6)
      heads: k + a - 1
      tails: n - k + b - 1
    require:
      - heads != tails
    question: |
      A coin shows <<k>> heads in <<n>> flips, and your prior is Beta(<<a>>, <<b>>). Write the
      posterior as a function of $\theta$, up to a constant factor.
    answer: theta^heads (1 - theta)^tails
    up_to: factor
    mistakes:
      - id: ignored-prior
        answer: theta^k (1 - theta)^(n - k)
        feedback: That is the likelihood. Multiply it by the prior.
      - id: parameters-for-exponents
        answer: theta^(heads + 1) (1 - theta)^(tails + 1)
        feedback: The prior's exponents are $a - 1$ and $b - 1$.
      - id: flips-for-tails
        answer: theta^heads (1 - theta)^(tails + k)
        feedback: Only the <<n - k>> tails count towards the power of $1 - \theta$.
    hints:
      - Posterior ∝ likelihood × prior, and anything without $\theta$ in it can go.
    solution: |
      $$\underbrace{\theta^<<k>>(1-\theta)^<<n - k>>}_{\text{likelihood}} \cdot
      \underbrace{\theta^<<a - 1>>(1-\theta)^<<b - 1>>}_{\text{prior}}
      = \theta^<<heads>>(1-\theta)^<<tails>>$$
    picture: &three-curves
      variable: theta
      equal_height: true
      curves:
        - {label: prior, colour: belief, formula: theta^(a - 1) (1 - theta)^(b - 1)}
        - {label: likelihood, colour: data, formula: theta^k (1 - theta)^(n - k)}
        - label: posterior
          colour: posterior
          formula: theta^(k + a - 1) (1 - theta)^(n - k + b - 1)
    scaffold:
      - id: likelihood
        question: Write the likelihood, without its constant.
        answer: theta^k (1 - theta)^(n - k)
        up_to: factor
      - id: prior
        question: Write the prior, without its constant.
        answer: theta^(a - 1) (1 - theta)^(b - 1)
        up_to: factor
      - id: unnormalised
        question: Multiply likelihood by prior, leaving out constant factors.
        answer: theta^heads (1 - theta)^tails
        up_to: factor
    examples:
      - given: &worked {n: 10, k: 7, a: 3, b: 2}
        answer: θ⁹(1−θ)⁴

  - id: posterior
    lesson: coin/update
    requires: [coin/unnormalised]
    type: math
    vars: &coin
      n: randint(5, 40)
      k: randint(2, n - 2)
      a: randint(2, 8)
      b: randint(2, 8)
    require:
      - a != b
    question: |
      A coin shows <<k>> heads in <<n>> flips, and your prior is Beta(<<a>>, <<b>>). Name the
      posterior distribution of $\theta$, with its parameters.
    answer: Beta(k + a, n - k + b)
    mistakes:
      - id: exponents-for-parameters
        answer: Beta(k + a - 1, n - k + b - 1)
        feedback: Those are the exponents. Each parameter is one more.
      - id: flips-for-tails
        answer: Beta(k + a, n + b)
        feedback: The second parameter gains the <<n - k>> tails, not all the flips.
      - id: swapped
        answer: Beta(k + b, n - k + a)
        feedback: Heads add to the first parameter, and tails to the second.
    hints:
      - Heads add to one parameter, and tails to the other.
    solution: |
      Add the <<k>> heads to <<a>> and the <<n - k>> tails to <<b>>: Beta(<<k + a>>, <<n - k + b>>).
    picture: *three-curves
    scaffold:
      - id: first
        question: Add the heads to the first parameter.
        answer: k + a
      - id: second
        question: Add the tails to the second.
        answer: n - k + b
      - id: posterior
        question: Name the posterior, with its parameters.
        answer: Beta(k + a, n - k + b)
    examples:
      - given: *worked
        answer: Beta(10, 5)

  - id: log-posterior
    lesson: coin/logs
    requires: [coin/unnormalised, tools/logs]
    type: math
    tags: [map, logs]
    symbols: *theta
    vars: *flips
    require:
      - heads != tails
    question: |
      A coin shows <<k>> heads in <<n>> flips, and your prior is Beta(<<a>>, <<b>>). Write the
      log-posterior of $\theta$, up to an added constant.
    answer: heads log(theta) + tails log(1 - theta)
    up_to: constant
    mistakes:
      - id: ignored-prior
        answer: k log(theta) + (n - k) log(1 - theta)
        feedback: That is the log-likelihood. Add the log-prior.
      - id: parameters-for-exponents
        answer: (heads + 1) log(theta) + (tails + 1) log(1 - theta)
        feedback: The prior's exponents are $a - 1$ and $b - 1$.
      - id: multiplied-logs
        answer: heads tails log(theta) log(1 - theta)
        feedback: The logarithm of a product is the *sum* of the logarithms.
    hints:
      - Collect the exponents of $\theta$ and $1 - \theta$ first.
      - $\log(x^r y^s) = r\log x + s\log y$.
    solution: |
      The posterior is proportional to $\theta^<<heads>>(1-\theta)^<<tails>>$, and the logarithm
      brings the exponents down: $<<heads>>\log\theta + <<tails>>\log(1-\theta)$.
    picture: &dome
      variable: theta
      from: 0.05
      to: 0.95
      curves:
        - label: log-posterior
          colour: posterior
          formula: heads log(theta) + tails log(1 - theta)
          tangent: heads / (heads + tails)
    scaffold:
      - id: product
        question: Multiply likelihood by prior, leaving out constant factors.
        answer: theta^heads (1 - theta)^tails
        up_to: factor
      - id: log-posterior
        question: Take the logarithm.
        answer: heads log(theta) + tails log(1 - theta)
        up_to: constant
    examples:
      - given: *worked
        answer: 9 log θ + 4 log(1−θ)

  - id: slope
    lesson: coin/climb
    requires: [coin/log-posterior, tools/derivative-of-logs]
    type: math
    tags: [map, logs]
    symbols: *theta
    vars: *flips
    require:
      - heads != tails
    question: |
      After <<k>> heads in <<n>> flips under a Beta(<<a>>, <<b>>) prior, the log-posterior is
      $<<heads>>\log\theta + <<tails>>\log(1-\theta)$ plus a constant. Find its derivative.
    answer: heads / theta - tails / (1 - theta)
    mistakes:
      - id: chain-rule
        answer: heads / theta + tails / (1 - theta)
        feedback: The inside of $\log(1-\theta)$ has derivative −1, so that term is subtracted.
      - id: swapped
        answer: tails / theta - heads / (1 - theta)
        feedback: Each coefficient stays with its own logarithm.
    hints:
      - The derivative of $\log u$ is $u'/u$.
    solution: |
      $$\frac{<<heads>>}{\theta} - \frac{<<tails>>}{1-\theta}$$

      Heads push $\theta$ up and tails push it down. They balance at $<<heads / (heads + tails)>>$.
    picture: *dome
    scaffold:
      - id: heads
        question: Differentiate $<<heads>>\log\theta$.
        answer: heads / theta
      - id: tails
        question: Differentiate $<<tails>>\log(1-\theta)$.
        answer: -tails / (1 - theta)
      - id: slope
        question: Add the two.
        answer: heads / theta - tails / (1 - theta)
    examples:
      - given: *worked
        answer: 9/θ − 4/(1−θ)

  - id: dome
    lesson: coin/climb
    requires: [coin/log-posterior]
    type: choice
    tags: [logs]
    question: What shape has $9\log\theta + 4\log(1-\theta)$ between 0 and 1?
    choices:
      - A dome, so its flat point is the maximum
      - A bowl, so its flat point is the minimum
      - An S, so its flat point is neither
    answer: A dome, so its flat point is the maximum
    solution: |
      Its slope, $9/\theta - 4/(1-\theta)$, falls all the way from uphill to downhill. It is
      *concave*.

  - id: derivation
    lesson: coin/root
    requires: [coin/slope, tools/balance]
    type: math
    tags: [map, logs]
    symbols: *theta
    vars:
      <<: *flips
      logpost: heads log(theta) + tails log(1 - theta)
      slope: diff(logpost, theta)
    require:
      - distinct(heads / (heads + tails), tails / (heads + tails), k / n)
    question: |
      A coin shows <<k>> heads in <<n>> flips, and your prior is Beta(<<a>>, <<b>>). Derive the MAP
      estimate, a step at a time.
    parts:
      - id: heads
        question: The posterior is proportional to $\theta^r(1-\theta)^s$. What is $r$?
        answer: heads
        mistakes:
          - id: parameters-for-exponents
            answer: heads + 1
            feedback: The prior's exponent is $a - 1$.
          - id: ignored-prior
            answer: k
            feedback: The prior has a power of $\theta$ too.
        hints: [Add the exponents of the likelihood and the prior.]
      - id: tails
        question: What is $s$?
        answer: tails
        mistakes:
          - id: parameters-for-exponents
            answer: tails + 1
            feedback: The prior's exponent is $b - 1$.
          - id: flips-for-tails
            answer: tails + k
            feedback: Only the tails count here.
      - id: log
        question: Take the logarithm. Leave out any constant.
        answer: logpost
        up_to: constant
        hints: [The exponents come down in front.]
      - id: slope
        question: Differentiate it with respect to $\theta$.
        answer: slope
        mistakes:
          - id: chain-rule
            answer: heads / theta + tails / (1 - theta)
            feedback: The inside of $\log(1-\theta)$ has derivative −1.
      - id: root
        question: At which $\theta$ is the slope zero?
        subject: theta
        answer: solve(slope = 0, theta)
        mistakes:
          - id: tails-for-heads
            answer: tails / (heads + tails)
            feedback: That is $1 - \theta$.
        hints: [Multiply through by both denominators.]
    solution: |
      $$<<heads>>(1-\theta) = <<tails>>\theta \quad\Rightarrow\quad
      \hat\theta_{\text{MAP}} = \frac{<<heads>>}{<<heads + tails>>}$$
    picture:
      <<: *three-curves
      markers:
        - label: MAP <<heads / (heads + tails) | decimal>>
          colour: posterior
          at: heads / (heads + tails)
      response: root
    examples:
      - given: *worked
        answer: {heads: 9, tails: 4, log: 9 log θ + 4 log(1−θ), slope: 9/θ − 4/(1−θ), root: 9/13}

  - id: working
    lesson: coin/working
    requires: [coin/derivation, tools/logs, tools/derivative-of-logs, tools/balance]
    type: math
    subject: theta
    tags: [map, logs]
    vars: *flips
    require:
      - distinct(heads / (heads + tails), tails / (heads + tails), k / n)
    question: |
      A coin shows <<k>> heads in <<n>> flips, and your prior is Beta(<<a>>, <<b>>). Derive the MAP
      estimate, a line at a time. Start from likelihood × prior, and end with $\theta$.
    answer: heads / (heads + tails)
    mistakes:
      - id: ignored-prior
        answer: k / n
        feedback: That is the MLE. The prior's exponents belong in the first line too.
      - id: tails-for-heads
        answer: tails / (heads + tails)
        feedback: That is $1 - \theta$.
    hints:
      - Begin with `theta^<<k>> (1 - theta)^<<n - k>> * theta^<<a - 1>> (1 - theta)^<<b - 1>>`
      - Collect the powers, take the log, differentiate, set the slope to zero, and solve.
    solution: |
      1. The posterior is proportional to $\theta^{<<heads>>}(1-\theta)^{<<tails>>}$.
      2. Its log is $<<heads>>\log\theta + <<tails>>\log(1-\theta)$.
      3. At the top, $<<heads>>/\theta - <<tails>>/(1-\theta) = 0$.
      4. So $<<heads>>(1-\theta) = <<tails>>\theta$, and $\theta = <<heads / (heads + tails)>>$.
    scaffold:
      - id: product
        symbols: *theta
        question: Multiply likelihood by prior, leaving out constant factors.
        answer: theta^heads (1 - theta)^tails
        up_to: factor
      - id: log
        symbols: *theta
        question: Take the logarithm.
        answer: heads log(theta) + tails log(1 - theta)
        up_to: constant
      - id: slope
        symbols: *theta
        question: Differentiate it.
        answer: heads / theta - tails / (1 - theta)
      - id: working
        question: Set the slope to zero, and solve.
        answer: heads / (heads + tails)
        subject: theta
    examples:
      - given: *worked
        answer: |
          θ⁷(1−θ)³ θ²(1−θ)
          θ⁹(1−θ)⁴
          9 log θ + 4 log(1−θ)
          9/θ − 4/(1−θ) = 0
          9(1−θ) = 4θ
          θ = 9/13

  - id: map
    lesson: coin/flat
    requires: [coin/derivation, coin/posterior, tools/powers, tools/balance]
    type: math
    subject: theta
    tags: [map]
    vars:
      <<: *coin
      mode: (k + a - 1) / (n + a + b - 2)
      mle: k / n
      posterior_mean: (k + a) / (n + a + b)
      prior_mode: (a - 1) / (a + b - 2)
      swapped: (k + b - 1) / (n + a + b - 2)
      flipped: (n - k + a - 1) / (n + a + b - 2)
    require:
      - a != b
      - distinct(mode, mle, posterior_mean, prior_mode, swapped, flipped)
    question: |
      A coin shows <<k>> heads in <<n>> flips, and your prior is Beta(<<a>>, <<b>>).
      Find $\hat\theta_{\text{MAP}}$.
    answer: mode
    mistakes:
      - id: ignored-prior
        answer: mle
        feedback: That is the maximum-likelihood estimate. The prior moves it.
      - id: posterior-mean
        answer: posterior_mean
        feedback: That is the posterior's mean. MAP is its mode, which follows the exponents.
      - id: ignored-data
        answer: prior_mode
        feedback: That is the prior's mode, your belief before any flip.
      - id: swapped-prior
        answer: swapped
        feedback: You swapped $a$ and $b$. The first, <<a>>, goes with the heads.
      - id: tails-for-heads
        answer: flipped
        feedback: You counted the <<n - k>> tails as heads.
    hints:
      - Multiply likelihood by prior and collect the exponents.
      - $\theta^r(1-\theta)^s$ peaks at $r/(r+s)$.
    solution: |
      The posterior Beta(<<k + a>>, <<n - k + b>>) peaks at
      $\frac{k+a-1}{n+a+b-2} = \frac{<<k + a - 1>>}{<<n + a + b - 2>>}$.
    picture:
      <<: *three-curves
      markers:
        - {label: MAP <<mode | decimal>>, colour: posterior, at: mode}
      response: map
    scaffold:
      - id: heads
        question: The posterior is proportional to $\theta^r(1-\theta)^s$. What is $r$?
        answer: k + a - 1
        hints: ['Add the real heads and the prior''s $a - 1$.']
      - id: tails
        question: What is $s$?
        answer: n - k + b - 1
        hints: ['Add the real tails and the prior''s $b - 1$.']
      - id: map
        question: That curve peaks at $r/(r+s)$. Find $\hat\theta_{\text{MAP}}$.
        answer: mode
        subject: theta
    examples:
      - given: *worked
        answer: 9/13

  - id: map-formula
    lesson: coin/flat
    requires: [coin/map]
    type: math
    subject: theta
    tags: [map]
    symbols: {n: positive integer, k: positive integer, a: positive, b: positive}
    question: Give the MAP estimate for $k$ heads in $n$ flips under a Beta($a$, $b$) prior, in symbols.
    answer: (k + a - 1) / (n + a + b - 2)
    mistakes:
      - id: posterior-mean
        answer: (k + a) / (n + a + b)
        feedback: That is the posterior's mean. The mode follows the exponents.
    solution: Real heads plus $a - 1$ pseudo-heads, over real flips plus $a + b - 2$ pseudo-flips.

  - id: posterior-mean
    lesson: coin/update
    requires: [coin/posterior]
    type: math
    vars:
      <<: *coin
      average: (k + a) / (n + a + b)
      mode: (k + a - 1) / (n + a + b - 2)
    require:
      - distinct(average, mode, k / n, a / (a + b))
    question: |
      A coin shows <<k>> heads in <<n>> flips, and your prior is Beta(<<a>>, <<b>>). Find the
      *mean* of the posterior, which is also the chance that the next flip lands heads.
    answer: average
    mistakes:
      - id: mode-for-mean
        answer: mode
        feedback: That is the mode, the MAP estimate. The mean uses the parameters as they are.
      - id: ignored-prior
        answer: k / n
        feedback: That is the MLE. Add the prior's parameters.
      - id: ignored-data
        answer: a / (a + b)
        feedback: That is the prior's mean, before any flip.
    hints:
      - The mean of Beta($a$, $b$) is $a/(a+b)$. Update the parameters first.
    solution: |
      The posterior is Beta(<<k + a>>, <<n - k + b>>), with mean $\frac{<<k + a>>}{<<n + a + b>>}$.
      Its long tail draws the mean away from the peak, towards ½.
    picture:
      <<: *three-curves
      markers:
        - {label: mean <<average | decimal>>, colour: other, at: average}
      response: posterior-mean
    scaffold:
      - id: posterior
        question: Name the posterior, with its parameters.
        answer: Beta(k + a, n - k + b)
      - id: posterior-mean
        question: Divide its first parameter by the sum of both.
        answer: average
    examples:
      - given: *worked
        answer: 2/3

  - id: data-weight
    lesson: coin/weight
    requires: [coin/map]
    type: math
    tags: [map]
    vars:
      <<: *coin
      weight: n / (n + a + b - 2)
    require:
      - distinct(weight, 1 - weight, n / (n + a + b))
    question: |
      After <<k>> heads in <<n>> flips under a Beta(<<a>>, <<b>>) prior, the MAP estimate is a
      weighted average of the MLE and the prior's mode. What weight does the MLE get?
    answer: weight
    mistakes:
      - id: prior-weight
        answer: 1 - weight
        feedback: That is the prior's share.
      - id: parameters-for-exponents
        answer: n / (n + a + b)
        feedback: At the mode the prior counts for $a + b - 2$ flips.
    hints:
      - How many flips is the prior worth, and how many real ones are there?
    solution: |
      There are <<n>> real flips and <<a + b - 2>> pseudo-flips, and every flip has one vote:

      $$\frac{<<n>>}{<<n + a + b - 2>>}\cdot<<k / n>>
      + \frac{<<a + b - 2>>}{<<n + a + b - 2>>}\cdot<<(a - 1) / (a + b - 2)>>
      = <<(k + a - 1) / (n + a + b - 2)>>$$
    picture:
      bars:
        - {label: real flips, colour: data, value: n}
        - {label: pseudo-flips, colour: belief, value: a + b - 2}
    scaffold:
      - id: imagined
        question: How many flips does the prior imagine?
        answer: a + b - 2
      - id: data-weight
        question: What share of all the flips, real and imagined, are real?
        answer: weight
    examples:
      - given: *worked
        answer: 10/13

  - id: flat-prior
    lesson: coin/flat
    requires: [coin/map]
    type: math
    subject: theta
    tags: [map, mle]
    vars:
      n: randint(5, 25)
      k: randint(2, n - 2)
    require:
      - distinct(k / n, (k + 1) / (n + 2), 1/2)
    question: |
      A coin shows <<k>> heads in <<n>> flips, and your prior is Beta(1, 1).
      Find $\hat\theta_{\text{MAP}}$.
    answer: k / n
    mistakes:
      - id: posterior-mean
        answer: (k + 1) / (n + 2)
        feedback: That is the posterior's mean. Beta(1, 1) has exponents 0, so it adds no flips.
      - id: ignored-data
        answer: 1/2
        feedback: A flat prior has no favourite, not even ½.
    hints:
      - Write out $\theta^{a-1}(1-\theta)^{b-1}$ for $a = b = 1$.
    solution: |
      Beta(1, 1) is flat, so the posterior has the likelihood's shape and MAP is the MLE,
      $<<k / n>>$.
    picture:
      variable: theta
      equal_height: true
      curves:
        - {label: prior, colour: belief, formula: '1'}
        - {label: likelihood and posterior, colour: posterior, formula: theta^k (1 - theta)^(n - k)}
      markers:
        - {label: MAP <<k / n | decimal>>, colour: posterior, at: k / n}
      response: flat-prior
    examples:
      - given: {n: 10, k: 7}
        answer: 7/10

  - id: boundary
    lesson: coin/edge
    requires: [coin/map]
    type: math
    subject: theta
    tags: [map]
    vars:
      n: randint(3, 20)
      k: choice(0, n)
      other: randint(2, 6)
      a: if(k = 0, 1, other)
      b: if(k = 0, other, 1)
      edge: k / n
      shape: theta^(k + a - 1) (1 - theta)^(n - k + b - 1)
    symbols: *theta
    question: |
      A coin lands <<if(k = 0, "tails", "heads")>> in every one of <<n>> flips, and your prior is
      Beta(<<a>>, <<b>>). Find $\hat\theta_{\text{MAP}}$.
    answer: edge
    mistakes:
      - id: posterior-mean
        answer: (k + a) / (n + a + b)
        feedback: That is the posterior's mean. Where is the curve highest?
      - id: wrong-end
        answer: 1 - edge
        feedback: That is where the posterior is lowest. $\theta$ is the chance of heads.
    hints:
      - Sketch the posterior before you differentiate.
    solution: |
      The posterior is proportional to $<<shape>>$, which only <<if(k = 0, "falls", "rises")>>. The
      slope of its logarithm is never zero, so the peak is on the boundary, at <<edge>>.
    picture:
      <<: *three-curves
      response: boundary
    scaffold:
      - id: shape
        question: Write the posterior, without its constant.
        answer: shape
        up_to: factor
      - id: boundary
        question: Where, from 0 to 1, is that highest?
        answer: edge
        subject: theta
    examples:
      - given: {n: 5, k: 0, other: 2}
        answer: 0

  - id: two-batches
    lesson: coin/flat
    requires: [coin/map]
    type: math
    subject: theta
    tags: [map]
    vars:
      n: randint(4, 12)
      k: randint(2, n - 2)
      more: randint(4, 12)
      extra: randint(2, more - 1)
      a: randint(2, 5)
      b: randint(2, 5)
      mode: (k + extra + a - 1) / (n + more + a + b - 2)
      recent: (extra + a - 1) / (more + a + b - 2)
      twice: (k + extra + 2 (a - 1)) / (n + more + 2 (a + b - 2))
    require:
      - distinct(mode, recent, twice)
    question: |
      You start from Beta(<<a>>, <<b>>) and see <<k>> heads in <<n>> flips. The next day the same
      coin shows <<extra>> heads in <<more>> flips. What is $\hat\theta_{\text{MAP}}$ now?
    answer: mode
    mistakes:
      - id: forgot-first-batch
        answer: recent
        feedback: Yesterday's posterior is today's prior, so the first flips still count.
      - id: prior-twice
        answer: twice
        feedback: You added the prior's pseudo-flips on both days. They count once.
    hints:
      - Updating twice gives the same posterior as updating once with all the flips.
    solution: |
      Beta(<<a>>, <<b>>) becomes Beta(<<k + a>>, <<n - k + b>>) and then
      Beta(<<k + extra + a>>, <<n + more - k - extra + b>>), whose mode is $<<mode>>$.
    scaffold:
      - id: first
        question: Name the posterior after the first day.
        answer: Beta(k + a, n - k + b)
      - id: second
        question: Use that as the prior, and name the posterior after the second day.
        answer: Beta(k + extra + a, n + more - k - extra + b)
      - id: two-batches
        question: Where does it peak?
        answer: mode
        subject: theta
    examples:
      - given: {n: 4, k: 3, more: 6, extra: 4, a: 3, b: 2}
        answer: 9/13

  - id: point-estimate
    lesson: coin/update
    requires: [coin/posterior]
    tags: [map]
    question: The posteriors Beta(3, 2) and Beta(201, 101) both peak at ⅔. What does MAP fail to tell you?
    answer: |
      How sure to be. It is one point, and it says nothing of the posterior's width. The first
      curve is broad, and the second is a spike.
    ideas: [the uncertainty or width of the posterior]
