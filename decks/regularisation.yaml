id: regularisation
title: Priors as penalties
description: Ridge, lasso and regression, seen as MAP estimation.
order: 6
tags: [map, regression]
cards:
  - id: penalty
    lesson: penalties/cost
    requires: [coin/log-posterior]
    question: How does a prior turn into a penalty on the weights $w$ of a model?
    answer: |
      Take minus the logarithm of likelihood times prior. Maximising becomes minimising, and the
      product becomes a sum:

      $$\underbrace{-\log P(D \mid w)}_{\text{loss}} \;+\; \underbrace{-\log p(w)}_{\text{penalty}}$$
    ideas: [take the negative logarithm, the negative log-prior is the penalty]

  - id: which-prior
    lesson: penalties/laplace
    requires: [regularisation/penalty]
    type: cloze
    question: |
      The L2 penalty of ridge is MAP under a {{c1::Gaussian}} prior, and the L1 penalty of lasso is
      MAP under a {{c2::Laplace}} prior.
    accept:
      c1: [normal, Gaussian prior, normal prior, Gaussian distribution, normal distribution, Gauss,
           zero-mean Gaussian, zero-mean normal]
      c2: [Laplacian, Laplace prior, Laplacian prior, Laplace distribution, double exponential,
           double-exponential]

  - id: least-squares
    lesson: penalties/least-squares
    requires: [gaussian/mle]
    type: choice
    question: Ordinary least squares is maximum likelihood under which assumption?
    choices:
      - Independent Gaussian noise of one variance
      - A Gaussian prior on the weights
      - Gaussian inputs
      - Independent Laplace noise of one scale
    answer: Independent Gaussian noise of one variance
    mistakes:
      - id: prior-for-noise
        answer: A Gaussian prior on the weights
        feedback: That adds the ridge penalty. The squared errors come from the likelihood.
      - id: absolute-errors
        answer: Independent Laplace noise of one scale
        feedback: That gives a sum of absolute errors.
    solution: Each point adds $(y - wx)^2/(2\sigma^2)$ to the negative log-likelihood.

  - id: ridge-strength
    lesson: penalties/ridge
    requires: [regularisation/penalty, gaussian/log-prior]
    type: math
    subject: lambda
    vars:
      sigma: randint(2, 10)
      tau: randint(2, 10)
      strength: sigma^2 / tau^2
    require:
      - distinct(strength, 1 / strength, sigma / tau, 1 / (2 tau^2))
    question: |
      You fit $y = wx$. The noise is Gaussian with standard deviation <<sigma>>, and the prior on
      $w$ is Gaussian with mean 0 and standard deviation <<tau>>. For which $\lambda$ does MAP
      minimise this?

      $$\sum (y - wx)^2 + \lambda w^2$$
    answer: strength
    mistakes:
      - id: variances-swapped
        answer: 1 / strength
        feedback: Upside down. A wider prior must mean a weaker penalty.
      - id: sd-for-variance
        answer: sigma / tau
        feedback: The exponents hold variances, so square both.
      - id: ignored-noise
        answer: 1 / (2 tau^2)
        feedback: That goes with squared errors divided by $2\sigma^2$. Multiply through by it.
    hints:
      - The negative log-posterior is $\sum (y - wx)^2/(2\sigma^2) + w^2/(2\tau^2)$.
    solution: |
      Multiplying the negative log-posterior by $2\sigma^2$ leaves the plain sum of squares, and

      $$\lambda = \frac{\sigma^2}{\tau^2} = \frac{<<sigma^2>>}{<<tau^2>>}$$
    scaffold:
      - id: loss
        question: In minus the log-posterior, what number multiplies each squared error?
        answer: 1 / (2 sigma^2)
      - id: penalty
        question: What number multiplies each squared weight?
        answer: 1 / (2 tau^2)
      - id: ridge-strength
        question: Scale both so that the first is 1. What is $\lambda$?
        answer: strength
        subject: lambda
    examples:
      - given: {sigma: 2, tau: 4}
        answer: 1/4

  - id: ridge-slope
    lesson: penalties/ridge-slope
    requires: [regularisation/ridge-strength, tools/derivative-of-a-square]
    type: math
    subject: w
    vars:
      xs: sort(sample([1, 2, 3, 4], 3))
      ys: sort(randints(3, 1, 9))
      var: choice(2, 4, 6, 8)
      var0: choice(1, 2)
      strength: var / var0
      sxy: dot(xs, ys)
      sxx: dot(xs, xs)
      slope: sxy / (sxx + strength)
    require:
      - distinct(slope, sxy / sxx, sxy / (sxx + 1 / strength))
    question: |
      Fit $y = wx$ to the points (<<xs[1]>>, <<ys[1]>>), (<<xs[2]>>, <<ys[2]>>) and
      (<<xs[3]>>, <<ys[3]>>). The noise is Gaussian with variance <<var>>, and the prior on $w$ is
      Gaussian with mean 0 and variance <<var0>>. Find the MAP slope.
    answer: slope
    mistakes:
      - id: ignored-prior
        answer: sxy / sxx
        feedback: That is least squares. The prior adds $\lambda$ to the denominator.
      - id: variances-swapped
        answer: sxy / (sxx + 1 / strength)
        feedback: $\lambda$ is the noise variance over the prior variance.
    hints:
      - Minimise $\sum (y - wx)^2 + \lambda w^2$, with $\lambda = \sigma^2/\tau^2$.
      - Its derivative is zero where $w(\sum x^2 + \lambda) = \sum xy$.
    solution: |
      Here $\lambda = <<strength>>$, which shrinks the least-squares slope towards 0:

      $$w = \frac{\sum xy}{\sum x^2 + \lambda} = \frac{<<sxy>>}{<<sxx>> + <<strength>>} = <<slope>>$$
    scaffold:
      - id: strength
        question: Find $\lambda = \sigma^2/\tau^2$.
        answer: strength
      - id: products
        question: Find $\sum xy$.
        answer: sxy
      - id: squares
        question: Find $\sum x^2$.
        answer: sxx
      - id: ridge-slope
        question: Find $w = \sum xy\,/\,(\sum x^2 + \lambda)$.
        answer: slope
        subject: w
    examples:
      - given: {xs: '[1, 2, 3]', ys: '[2, 4, 6]', var: 4, var0: 2}
        answer: 7/4

  - id: lasso
    lesson: penalties/lasso
    requires: [regularisation/which-prior, gaussian/slope]
    type: math
    subject: mu
    vars:
      n: choice(2, 4, 5, 10)
      var: choice(4, 8, 10, 20)
      b: choice(1, 2, 4)
      xbar: choice(-1, 1) * randstep(0.5, 6, 0.5)
      threshold: var / (n b)
      estimate: sign(xbar) * max(abs(xbar) - threshold, 0)
      slipped: sign(xbar) * if(estimate = 0, abs(xbar) - threshold, abs(xbar) + threshold)
    require:
      - distinct(estimate, xbar, slipped)
    question: |
      <<n>> Gaussian points with variance <<var>> have mean $\bar{x} = <<xbar>>$. The prior on their
      true mean is Laplace, $p(\mu) \propto e^{-|\mu|/b}$ with $b = <<b>>$. Find the MAP estimate.
    answer: estimate
    mistakes:
      - id: ignored-prior
        answer: xbar
        feedback: That is the MLE. The prior pulls it towards 0 by a fixed amount.
      - id: wrong-side
        answer: slipped
        feedback: The prior moves the estimate towards 0, and stops when it gets there.
    hints:
      - Minimise $n(\mu - \bar{x})^2/(2\sigma^2) + |\mu|/b$.
      - Move $\bar{x}$ towards 0 by $\sigma^2/(nb)$, but never past it.
    solution: |
      The threshold is $\sigma^2/(nb) = <<threshold | decimal>>$. <<if(estimate = 0,
      "The sample mean is within that distance of 0, so the estimate is exactly",
      "Moving the sample mean that far towards 0 gives")>> $<<estimate>>$.
      This is called soft thresholding.
    scaffold:
      - id: threshold
        question: Find the threshold, $\sigma^2/(nb)$.
        answer: threshold
      - id: lasso
        question: Move $\bar{x}$ that far towards 0, but not past it.
        answer: estimate
        subject: mu
    examples:
      - given: {n: 4, var: 8, b: 2, xbar: 3}
        answer: 2
      - given: {n: 4, var: 8, b: 2, xbar: -0.5}
        answer: 0

  - id: sparsity
    lesson: penalties/lasso
    requires: [regularisation/which-prior]
    question: Why does a Laplace prior set some weights to exactly 0, when a Gaussian prior does not?
    answer: |
      The penalty $|w|$ has a corner at 0 and pulls with full strength right up to it, so weak
      data cannot move the weight off 0. The pull of $w^2$ fades to nothing near 0, so it only
      shrinks.
    ideas: [the L1 pull stays constant up to a corner at 0, the L2 pull fades near 0]

  - id: logistic
    lesson: penalties/logistic
    requires: [regularisation/penalty, gaussian/log-prior, tools/logs]
    type: math
    symbols: {w: real}
    vars:
      x: randint(2, 6)
      var0: randint(2, 9)
      loss: log(1 + exp(-x w))
    question: |
      In logistic regression $P(y = 1 \mid x) = 1/(1 + e^{-wx})$. You see one point, with
      $x = <<x>>$ and $y = 1$. The prior on $w$ is Gaussian with mean 0 and variance <<var0>>.
      Write the negative log-posterior of $w$, up to an added constant.
    answer: loss + w^2 / (2 var0)
    up_to: constant
    mistakes:
      - id: ignored-prior
        answer: loss
        feedback: That is the loss alone. It keeps falling as $w$ grows, so it has no minimum.
      - id: forgot-the-half
        answer: loss + w^2 / var0
        feedback: The Gaussian's exponent divides by twice the variance.
      - id: log-posterior
        answer: -loss - w^2 / (2 var0)
        feedback: That is the log-posterior. Change its sign to get something to minimise.
    hints:
      - $-\log(1/a) = \log a$.
    solution: |
      $$\underbrace{\log(1 + e^{-<<x>>w})}_{\text{loss}}
      + \underbrace{\frac{w^2}{<<2 var0>>}}_{\text{L2 penalty}}$$

      Without the penalty, data that a line can separate would send $w$ to infinity.
    scaffold:
      - id: loss
        question: Write the loss, minus the log of the chance of this point.
        answer: loss
      - id: penalty
        question: Write the penalty, minus the log-prior, without its constant.
        answer: w^2 / (2 var0)
        up_to: constant
      - id: logistic
        question: Add the two.
        answer: loss + w^2 / (2 var0)
        up_to: constant
    examples:
      - given: {x: 2, var0: 4}
        answer: ln(1 + e^(-2w)) + w^2/8

  - id: overfitting
    lesson: penalties/overfitting
    requires: [regularisation/penalty]
    question: Why does a prior centred on 0 curb overfitting?
    answer: |
      Following the noise in a small sample takes large weights, and the prior makes those
      improbable. A weight grows only if the fit gains more than the penalty costs. The fit is
      pulled a little towards 0, and in return it depends less on the noise.
    ideas: [fitting noise takes large weights, the prior penalises large weights]

  - id: narrower-prior
    lesson: penalties/ridge
    requires: [regularisation/penalty]
    type: choice
    question: You make the Gaussian prior on the weights narrower. What happens?
    choices:
      - The penalty grows and the weights shrink
      - The penalty shrinks and the weights grow
      - The penalty grows and the weights grow
      - Nothing, since the mode of the prior is still 0
    answer: The penalty grows and the weights shrink
    solution: $\lambda = \sigma^2/\tau^2$, so a smaller $\tau$ is a stronger pull towards 0.
