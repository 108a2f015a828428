id: gaussian
title: MAP for a Gaussian mean
description: How a Gaussian prior shrinks the sample mean, and how more data frees it.
order: 4
tags: [normal]
cards:
  - id: notation
    lesson: gaussian/bell
    type: choice
    question: In $N(0, 4)$, what is the 4?
    choices:
      - The variance, so the standard deviation is 2
      - The standard deviation, so the variance is 16
      - The precision, so the variance is ¼
    answer: The variance, so the standard deviation is 2
    solution: |
      This course always writes $N(\mu, \sigma^2)$. Many programs ask for $\sigma$, or for the
      precision $1/\sigma^2$, so check.

  - id: mle
    lesson: gaussian/dome
    requires: [gaussian/notation, coin/mle]
    tags: [mle]
    question: What is the maximum-likelihood estimate of a Gaussian's mean, and why?
    answer: |
      The sample mean $\bar{x}$. Up to a constant, the log-likelihood is
      $-\sum (x_i - \mu)^2/(2\sigma^2)$, and a sum of squared distances is least at the mean.
    ideas: [the sample mean, it minimises the sum of squared distances]

  - id: log-likelihood
    lesson: gaussian/dome
    requires: [gaussian/mle, tools/logs]
    type: math
    tags: [mle, logs]
    symbols: {mu: real}
    vars:
      n: randint(3, 12)
      xbar: randint(1, 9)
      var: choice(4, 9, 16, 25)
      square: (xbar - mu)^2
    question: |
      <<n>> points from $N(\mu, <<var>>)$ have mean <<xbar>>. Write the log-likelihood of $\mu$, up
      to an added constant. (You can type $\mu$ as `mu`.)
    answer: -n square / (2 var)
    up_to: constant
    mistakes:
      - id: forgot-n
        answer: -square / (2 var)
        feedback: That is one point. The logs of all <<n>> add up.
      - id: sd-for-variance
        answer: -n square / (2 sqrt(var))
        feedback: The exponent divides by the variance, not by the standard deviation.
      - id: bowl
        answer: n square / (2 var)
        feedback: The log-likelihood is a dome, highest at the sample mean, so it needs a minus sign.
    hints:
      - One point at $x$ gives $-(x - \mu)^2/(2\sigma^2)$.
    solution: |
      It is the dome of one point at the sample mean, made <<n>> times as sharp:

      $$-\frac{<<n>>(<<xbar>> - \mu)^2}{2 \times <<var>>}$$
    examples:
      - given: {n: 5, xbar: 2, var: 1}
        answer: −5(2 − μ)²/2

  - id: log-prior
    lesson: gaussian/log-prior
    requires: [gaussian/notation, tools/logs]
    type: math
    tags: [logs]
    symbols: &mu {mu: real}
    vars:
      mu0: randint(-3, 5)
      var0: choice(4, 9, 16, 25)
      square: (mu - mu0)^2
    question: |
      Your prior on $\mu$ is $N(<<mu0>>, <<var0>>)$. Write the log-prior, up to an added constant.
      (You can type $\mu$ as `mu`.)
    answer: -square / (2 var0)
    up_to: constant
    mistakes:
      - id: sd-for-variance
        answer: -square / (2 sqrt(var0))
        feedback: The exponent divides by the variance, not by the standard deviation.
      - id: squared-the-variance
        answer: -square / (2 var0^2)
        feedback: <<var0>> is the variance already, so do not square it.
      - id: forgot-the-half
        answer: -square / var0
        feedback: The exponent divides by *twice* the variance.
      - id: bowl
        answer: square / (2 var0)
        feedback: The log-prior is a dome, highest at the prior's mean, so it needs a minus sign.
    hints:
      - The density is proportional to $e^{-(\mu - \mu_0)^2/(2\tau^2)}$, where $\tau^2$ is its variance.
    solution: |
      The logarithm leaves the exponent, a dome that peaks at $<<mu0>>$:

      $$-\frac{<<square>>}{2 \times <<var0>>} = -\frac{<<square>>}{<<2 var0>>}$$
    picture:
      variable: mu
      from: mu0 - 10
      to: mu0 + 10
      curves:
        - {label: log-prior, colour: belief, formula: -square / (2 var0)}
    examples:
      - given: {mu0: 0, var0: 4}
        answer: −μ²/8

  - id: slope
    lesson: gaussian/slope
    requires: [gaussian/log-likelihood, gaussian/log-prior, tools/derivative-of-a-square]
    type: math
    tags: [map, logs]
    symbols: *mu
    vars:
      n: randint(2, 12)
      xbar: randint(1, 9)
      var: choice(1, 2, 4)
      mu0: randint(-2, 3)
      var0: choice(2, 3, 4, 5)
      data_pull: n (xbar - mu) / var
      prior_pull: (mu0 - mu) / var0
    question: |
      <<n>> points from $N(\mu, <<var>>)$ have mean <<xbar>>, and your prior is
      $N(<<mu0>>, <<var0>>)$. Find the derivative of the log-posterior with respect to $\mu$.
    answer: data_pull + prior_pull
    mistakes:
      - id: ignored-prior
        answer: data_pull
        feedback: That is the slope of the log-likelihood. The log-prior has one too.
      - id: forgot-n
        answer: data_pull / n + prior_pull
        feedback: Each of the <<n>> points pulls, so the data's term has a factor of <<n>>.
      - id: prior-pushes
        answer: data_pull - prior_pull
        feedback: Check the sign of the prior's term. It must pull $\mu$ towards $<<mu0>>$.
    hints:
      - Up to a constant, the log-likelihood is $-n(\bar{x} - \mu)^2/(2\sigma^2)$.
    solution: |
      $$\underbrace{\frac{<<n>>(<<xbar>> - \mu)}{<<var>>}}_{\text{the data pulls}}
      + \underbrace{\frac{<<mu0>> - \mu}{<<var0>>}}_{\text{the prior pulls}}$$

      The estimate is where the two pulls cancel.
    scaffold:
      - id: data
        question: Find the derivative of the log-likelihood.
        answer: data_pull
      - id: prior
        question: Find the derivative of the log-prior.
        answer: prior_pull
      - id: slope
        question: Add the two.
        answer: data_pull + prior_pull
    examples:
      - given: {n: 5, xbar: 2, var: 1, mu0: 0, var0: 4}
        answer: 5(2 − μ) − μ/4

  - id: working
    lesson: gaussian/zero
    requires: [gaussian/slope, coin/working, tools/derivative-of-a-square]
    type: math
    subject: mu
    tags: [map, logs]
    vars:
      n: randint(2, 8)
      xbar: randint(3, 12)
      var: choice(1, 2, 4)
      mu0: randint(0, 4)
      var0: choice(1, 2, 3, 5)
      mode: (n xbar var0 + mu0 var) / (n var0 + var)
      single: (xbar var0 + mu0 var) / (var0 + var)
    require:
      - distinct(mode, xbar, single)
    question: |
      <<n>> points from $N(\mu, <<var>>)$ have mean <<xbar>>, and your prior is
      $N(<<mu0>>, <<var0>>)$. Derive the MAP estimate, a line at a time. Start from the
      log-posterior, and end with $\mu$.
    answer: mode
    mistakes:
      - id: ignored-prior
        answer: xbar
        feedback: That is the MLE. The log-prior belongs in the first line too.
      - id: forgot-n
        answer: single
        feedback: That treats the sample as one point. The log-likelihood has a factor of <<n>>.
    hints:
      - The log-posterior is $-n(\bar{x} - \mu)^2/(2\sigma^2) - (\mu - \mu_0)^2/(2\tau^2)$ plus a constant.
      - Differentiate, set the slope to zero, and clear the fractions.
    solution: |
      1. The log-posterior is $-<<n>>(<<xbar>> - \mu)^2/<<2 var>> - (<<mu0>> - \mu)^2/<<2 var0>>$.
      2. At the top, $<<n>>(<<xbar>> - \mu)/<<var>> + (<<mu0>> - \mu)/<<var0>> = 0$.
      3. So $<<n var0 + var>>\mu = <<n xbar var0 + mu0 var>>$, and $\mu = <<mode>>$.
    scaffold:
      - id: log
        symbols: *mu
        question: Write the log-posterior, up to an added constant.
        answer: -n (xbar - mu)^2 / (2 var) - (mu - mu0)^2 / (2 var0)
        up_to: constant
      - id: slope
        symbols: *mu
        question: Differentiate it.
        answer: n (xbar - mu) / var + (mu0 - mu) / var0
      - id: working
        question: Set the slope to zero, and solve.
        answer: mode
        subject: mu
    examples:
      - given: {n: 5, xbar: 2, var: 1, mu0: 0, var0: 4}
        answer: |
          −5(2 − μ)²/2 − μ²/8
          5(2 − μ) − μ/4 = 0
          40 = 21μ
          μ = 40/21

  - id: precision
    lesson: gaussian/precision
    requires: [gaussian/notation]
    type: text
    question: What is one over a variance called?
    answer: precision
    solution: The precision. In the MAP estimate it is the weight that a mean gets.

  - id: map
    lesson: gaussian/precision
    requires: [gaussian/slope, gaussian/precision]
    type: math
    subject: mu
    tags: [map]
    vars:
      n: choice(2, 3, 4, 5, 6, 8, 10, 12)
      xbar: randint(-6, 14)
      var: choice(1, 4, 9, 16)
      mu0: randint(-4, 6)
      var0: choice(1, 4, 9)
      precision: n / var + 1 / var0
      mode: (n xbar / var + mu0 / var0) / precision
      unsquared: (n xbar / sqrt(var) + mu0 / sqrt(var0)) / (n / sqrt(var) + 1 / sqrt(var0))
      swapped: (n xbar var + mu0 var0) / (n var + var0)
      single: (xbar var0 + mu0 var) / (var0 + var)
    require:
      - var != var0
      - distinct(mode, xbar, unsquared, swapped, single)
    question: |
      A sample of size <<n>> from $N(\mu, <<var>>)$ has mean $\bar{x} = <<xbar>>$, and your prior is
      $N(<<mu0>>, <<var0>>)$. The second parameters are variances. Find $\hat\mu_{\text{MAP}}$.
    answer: mode
    mistakes:
      - id: ignored-prior
        answer: xbar
        feedback: That is the sample mean, the MLE. The prior pulls it towards $<<mu0>>$.
      - id: sd-for-variance
        answer: unsquared
        feedback: You weighted by standard deviations. The weights are one over the *variances*.
      - id: variances-swapped
        answer: swapped
        feedback: You swapped the variances. The data's is <<var>>, and the prior's is <<var0>>.
      - id: forgot-n
        answer: single
        feedback: That treats the sample as one point. Its weight is $n/\sigma^2$.
    hints:
      - The estimate is a weighted average of $\bar{x}$ and the prior's mean.
      - The weights are the precisions, $n/\sigma^2$ for the data and $1/\tau^2$ for the prior.
    solution: |
      Weight $\bar{x}$ by $<<n>>/<<var>>$ and the prior's mean by $1/<<var0>>$. Times <<var var0>>,
      the weights are whole:
      $\frac{<<n var0>> \cdot <<xbar>> + <<var>> \cdot <<mu0>>}{<<n var0>> + <<var>>} = <<mode>>$.
    picture: &three-curves
      variable: mu
      from: min(mu0 - 2 sqrt(var0), xbar - 3)
      to: max(mu0 + 2 sqrt(var0), xbar + 3)
      equal_height: true
      curves:
        - {label: prior, colour: belief, formula: exp(-(mu - mu0)^2 / (2 var0))}
        - {label: likelihood, colour: data, formula: exp(-n (mu - xbar)^2 / (2 var))}
        - {label: posterior, colour: posterior, formula: exp(-precision (mu - mode)^2 / 2)}
      markers:
        - {label: MAP $<<mode | figures>>$, colour: posterior, at: mode}
      response: map
    scaffold:
      - id: data
        question: What is the data's precision, $n/\sigma^2$?
        answer: n / var
      - id: prior
        question: What is the prior's precision, $1/\tau^2$?
        answer: 1 / var0
      - id: map
        question: Average the two means with those weights.
        answer: mode
        subject: mu
    examples:
      - given: {n: 1, xbar: 2, var: 1, mu0: 0, var0: 4}
        answer: 8/5
      - given: {n: 5, xbar: 2, var: 1, mu0: 0, var0: 4}
        answer: 40/21
      - given: {n: 50, xbar: 2, var: 1, mu0: 0, var0: 4}
        answer: 400/201

  - id: formula
    lesson: gaussian/precision
    requires: [gaussian/map]
    type: math
    subject: mu
    tags: [map]
    symbols: {n: positive integer, xbar: real}
    vars:
      var: randint(1, 6)
      mu0: randint(0, 3)
      var0: randint(2, 9)
    require:
      - var != var0
    question: |
      $n$ points from $N(\mu, <<var>>)$ have mean $\bar{x}$, and your prior is
      $N(<<mu0>>, <<var0>>)$. Write $\hat\mu_{\text{MAP}}$ in terms of `n` and `xbar`.
    answer: (var0 n xbar + var mu0) / (var0 n + var)
    mistakes:
      - id: ignored-prior
        answer: xbar
        feedback: That is the MLE. The prior has a weight too.
      - id: variances-swapped
        answer: (var n xbar + var0 mu0) / (var n + var0)
        feedback: You swapped the variances. A wide prior should leave the data in charge.
      - id: forgot-n
        answer: (var0 xbar + var mu0) / (var0 + var)
        feedback: The data's weight grows with $n$.
    hints:
      - Average $\bar{x}$ and the prior's mean, with weights $n/\sigma^2$ and $1/\tau^2$.
    solution: |
      $$\frac{n\bar{x}/<<var>> + <<mu0>>/<<var0>>}{n/<<var>> + 1/<<var0>>}
      = \frac{<<var0>>n\bar{x} + <<var mu0>>}{<<var0>>n + <<var>>}$$
    scaffold:
      - id: data
        question: What is the data's precision, in terms of `n`?
        answer: n / var
      - id: prior
        question: What is the prior's precision, $1/\tau^2$?
        answer: 1 / var0
      - id: formula
        question: Average the two means with those weights.
        answer: (var0 n xbar + var mu0) / (var0 n + var)
        subject: mu
    examples:
      - given: {var: 1, mu0: 0, var0: 4}
        answer: 4n x̄/(4n+1)

  - id: raw-data
    lesson: gaussian/worth
    requires: [gaussian/map]
    type: math
    subject: mu
    tags: [map]
    vars:
      n: randint(3, 5)
      readings: randints(n, 2, 14)
      var: choice(2, 4, 6, 8)
      mu0: randint(0, 10)
      var0: choice(1, 2)
      xbar: mean(readings)
      precision: n / var + 1 / var0
      mode: (sum(readings) / var + mu0 / var0) / precision
      single: (xbar var0 + mu0 var) / (var0 + var)
      pooled: (sum(readings) + mu0) / (n + 1)
    require:
      - distinct(mode, xbar, single, pooled)
    question: |
      A thermometer reads <<readings>>. Its errors are Gaussian with variance <<var>>, and your
      prior on the true temperature $\mu$ is $N(<<mu0>>, <<var0>>)$. Find the MAP estimate.
    answer: mode
    mistakes:
      - id: ignored-prior
        answer: xbar
        feedback: That is the mean of the readings. The prior pulls it towards $<<mu0>>$.
      - id: forgot-n
        answer: single
        feedback: That treats the <<n>> readings as one.
      - id: prior-as-one-point
        answer: pooled
        feedback: The prior is worth $\sigma^2/\tau^2 = <<var / var0>>$ readings, not 1.
    hints:
      - Treat the prior as $\sigma^2/\tau^2$ more readings, all equal to its mean.
    solution: |
      The readings sum to $<<sum(readings)>>$. The prior counts as
      $\sigma^2/\tau^2 = <<var / var0>>$ more readings of $<<mu0>>$:

      $$\frac{<<sum(readings)>> + <<var / var0>> \times <<mu0>>}{<<n>> + <<var / var0>>} = <<mode>>$$
    picture:
      <<: *three-curves
      response: raw-data
    scaffold:
      - id: mean
        question: What is the mean of the readings?
        answer: xbar
      - id: data
        question: What is the data's precision, $n/\sigma^2$?
        answer: n / var
      - id: prior
        question: What is the prior's precision, $1/\tau^2$?
        answer: 1 / var0
      - id: raw-data
        question: Average the two means with those weights.
        answer: mode
        subject: mu
    examples:
      - given: {n: 5, readings: '[1, 2, 2, 2, 3]', var: 1, mu0: 0, var0: 4}
        answer: 40/21

  - id: posterior
    lesson: gaussian/width
    requires: [gaussian/map]
    type: math
    vars:
      n: randint(2, 10)
      xbar: randint(2, 12)
      var: choice(2, 4, 6)
      mu0: randint(0, 4)
      var0: choice(1, 2, 3)
      precision: n / var + 1 / var0
      mode: (n xbar / var + mu0 / var0) / precision
    require:
      - distinct(precision, 1 / precision, var / n)
    question: |
      <<n>> points from $N(\mu, <<var>>)$ have mean <<xbar>>, and your prior is
      $N(<<mu0>>, <<var0>>)$. Name the posterior, as N(mean, variance).
    answer: N(mode, 1 / precision)
    mistakes:
      - id: precision-for-variance
        answer: N(mode, precision)
        feedback: The mean is right, but that is the precision. The variance is its reciprocal.
        score: 0.5
      - id: ignored-prior
        answer: N(xbar, var / n)
        feedback: That is the likelihood's shape. The prior shifts it and narrows it.
    hints:
      - Precisions add. The variance is one over their sum.
    solution: |
      The precision is $<<n / var>> + <<1 / var0>> = <<precision>>$, so the variance is
      $<<1 / precision>>$. A Gaussian peaks at its mean, so the mean is the MAP estimate,
      $<<mode>>$.
    picture:
      <<: *three-curves
      response: posterior
    scaffold:
      - id: precision
        question: Add the data's precision and the prior's.
        answer: precision
      - id: mean
        question: Find the posterior's mean, which is the MAP estimate.
        answer: mode
      - id: posterior
        question: Name the posterior, as N(mean, variance).
        answer: N(mode, 1 / precision)
    examples:
      - given: {n: 5, xbar: 2, var: 1, mu0: 0, var0: 4}
        answer: N(40/21, 4/21)

  - id: shrinkage
    lesson: gaussian/shrinkage
    requires: [gaussian/map]
    type: math
    subject: c
    tags: [map]
    vars:
      n: randint(2, 12)
      var: choice(1, 2, 4, 6, 9, 12)
      var0: choice(1, 2, 3, 4)
      kept: n var0 / (n var0 + var)
    require:
      - distinct(kept, 1 - kept, var0 / (var0 + var), n var / (n var + var0))
    question: |
      With <<n>> points from $N(\mu, <<var>>)$ and the prior $N(0, <<var0>>)$, the MAP estimate is
      $c\,\bar{x}$. Find the shrinkage factor $c$.
    answer: kept
    mistakes:
      - id: prior-weight
        answer: 1 - kept
        feedback: That is the prior's share, the part of $\bar{x}$ that is lost.
      - id: forgot-n
        answer: var0 / (var0 + var)
        feedback: That is the factor for a single point.
      - id: variances-swapped
        answer: n var / (n var + var0)
        feedback: You swapped the variances. Noisier data should be shrunk more.
    hints:
      - It is the data's precision as a share of the total precision.
    solution: |
      $$c = \frac{n\tau^2}{n\tau^2 + \sigma^2} = \frac{<<n var0>>}{<<n var0>> + <<var>>} = <<kept>>$$
    picture:
      variable: points
      to: 20
      heights: [0, 1]
      curves:
        - {label: factor against sample size, colour: posterior, formula: points var0 / (points var0 + var)}
      markers:
        - {label: n = <<n>>, colour: data, at: n}
    scaffold:
      - id: data
        question: What is the data's precision, $n/\sigma^2$?
        answer: n / var
      - id: prior
        question: What is the prior's precision, $1/\tau^2$?
        answer: 1 / var0
      - id: shrinkage
        question: What share of the total precision is the data's?
        answer: kept
        subject: c
    examples:
      - given: {n: 5, var: 1, var0: 4}
        answer: 20/21

  - id: prior-worth
    lesson: gaussian/worth
    requires: [gaussian/precision]
    type: math
    vars:
      var: choice(1, 4, 9, 16, 25, 36, 100)
      mu0: randint(0, 9)
      var0: choice(1, 4, 9, 16, 25)
      worth: var / var0
    require:
      - var != var0
    question: |
      Points come from $N(\mu, <<var>>)$. How many of them is the prior $N(<<mu0>>, <<var0>>)$
      worth? The answer need not be whole.
    answer: worth
    mistakes:
      - id: variances-swapped
        answer: 1 / worth
        feedback: Upside down. A narrow prior is worth many points, and a wide one few.
      - id: sd-for-variance
        answer: sqrt(worth)
        feedback: Compare the variances, not the standard deviations.
    hints:
      - Compare the prior's precision with the precision of one point.
    solution: |
      One point has precision $<<1 / var>>$ and the prior has $<<1 / var0>>$. Their ratio is
      $\sigma^2/\tau^2 = <<worth>>$.
    examples:
      - given: {var: 1, mu0: 0, var0: 4}
        answer: 1/4

  - id: least-n
    lesson: gaussian/shrinkage
    requires: [gaussian/shrinkage]
    type: math
    subject: n
    tags: [map]
    vars:
      xbar: randint(2, 9)
      var: choice(1, 2, 3, 6, 9)
      var0: choice(2, 4, 5)
      margin: choice(0.01, 0.02, 0.05, 0.1, 0.2)
      bound: (xbar / margin - 1) var / var0
      reversed: ceil((xbar / margin - 1) var0 / var)
    require:
      - bound != floor(bound)
      - 2 < bound < 500
    question: |
      Points come from $N(\mu, <<var>>)$, and your prior is $N(0, <<var0>>)$. If their mean is
      <<xbar>>, what is the least $n$ that brings the MAP estimate within <<margin>> of it?
    answer: ceil(bound)
    mistakes:
      - id: rounded-down
        answer: floor(bound)
        feedback: That leaves the gap just over <<margin>>. Round up.
      - id: variances-swapped
        answer: reversed
        feedback: You swapped the variances. A wider prior needs fewer points to overcome it.
    hints:
      - The gap is $\bar{x}\,\sigma^2/(n\tau^2 + \sigma^2)$.
    solution: |
      $$\frac{<<xbar var>>}{<<var0>>n + <<var>>} \le <<margin>> \quad\Rightarrow\quad n \ge <<bound>>$$

      The first whole number that will do is <<ceil(bound)>>.
    scaffold:
      - id: gap
        question: Write the gap between <<xbar>> and the MAP estimate, in terms of `n`.
        answer: xbar var / (var0 n + var)
        symbols: {n: positive}
      - id: bound
        question: For which $n$, whole or not, is the gap exactly <<margin>>?
        answer: bound
        subject: n
      - id: least-n
        question: What is the least whole $n$ that will do?
        answer: ceil(bound)
        subject: n
    examples:
      - given: {xbar: 2, var: 1, var0: 4, margin: 0.01}
        answer: 50

  - id: limit
    lesson: gaussian/limit
    requires: [gaussian/map]
    type: math
    tags: [map]
    vars:
      xbar: randint(2, 12)
      var: randint(1, 9)
      mu0: randint(-5, 5)
      var0: randint(2, 9)
      single: (xbar var0 + mu0 var) / (var0 + var)
    require:
      - distinct(xbar, mu0, single)
    question: |
      Points from $N(\mu, <<var>>)$ keep arriving, and their mean stays at <<xbar>>. Your prior is
      $N(<<mu0>>, <<var0>>)$. What does the MAP estimate tend to as $n \to \infty$?
    answer: xbar
    mistakes:
      - id: ignored-data
        answer: mu0
        feedback: The prior's weight stays fixed while the data's grows.
      - id: forgot-n
        answer: single
        feedback: That is the estimate after one point. The balance shifts with every new one.
    hints:
      - Divide the top and the bottom of the estimate by $n$.
    solution: |
      $$\frac{<<var0 xbar>>n + <<var mu0>>}{<<var0>>n + <<var>>} \to <<xbar>>$$
    picture:
      variable: points
      to: 30
      curves:
        - {label: sample mean, colour: data, formula: xbar}
        - label: MAP against sample size
          colour: posterior
          formula: (var0 points xbar + var mu0) / (var0 points + var)
    examples:
      - given: {xbar: 2, var: 1, mu0: 0, var0: 4}
        answer: 2

  - id: wide-prior
    lesson: gaussian/limit
    requires: [gaussian/map]
    type: choice
    tags: [map, mle]
    question: As the prior's variance grows without limit, what does the MAP estimate of the mean approach?
    choices: [The sample mean, The prior's mean, Zero, Halfway between the two means]
    answer: The sample mean
    solution: The prior flattens and its precision falls to 0, which leaves the MLE.
