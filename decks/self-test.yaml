id: self-test
title: Self-test
description: Five questions to answer in your own words, once the coin and the Gaussian make sense.
order: 5
tags: [map]
requires: [coin/map, gaussian/map]
cards:
  - id: drop-evidence
    lesson: coin/constants
    question: |
      Bayes' theorem divides by the evidence $P(x)$. Why can you leave it out when you look for
      the MAP estimate?
    answer: |
      $P(x)$ has no $\theta$ in it, so it is the same positive number for every candidate.
      Dividing by it scales the whole curve and leaves the peak where it was.
    ideas:
      - $P(x)$ does not depend on $\theta$
      - a positive constant scales the curve without moving the peak

  - id: exponents
    lesson: coin/exponents
    question: |
      A coin shows 7 heads in 10 flips, and the prior is Beta(3, 2). Up to a constant, the
      log-posterior is $9\log\theta + 4\log(1-\theta)$. Where do the 9 and the 4 come from?
    answer: |
      The likelihood $\theta^7(1-\theta)^3$ times the prior $\theta^2(1-\theta)$ is
      $\theta^9(1-\theta)^4$: the exponents add, 7 + 2 and 3 + 1. The logarithm then brings
      them down in front.
    ideas:
      - the likelihood gives the exponents 7 and 3
      - the prior adds 2 and 1

  - id: uniform-prior
    lesson: coin/flat
    question: What does the MAP estimate become when the prior is flat, and why?
    answer: |
      The maximum-likelihood estimate (MLE). A flat prior adds the same constant to the
      log-likelihood everywhere, which lifts the curve without tilting it.
    ideas:
      - maximum likelihood (MLE)
      - a constant prior does not move the peak

  - id: between
    lesson: coin/weight
    requires: [coin/data-weight]
    question: |
      With 7 heads in 10 flips and a Beta(3, 2) prior, the MAP estimate is 0.692. Why does it lie
      between the prior's mode, 0.667, and the MLE, 0.7, and why nearer the MLE?
    answer: |
      The posterior is prior times likelihood, so each pulls the peak towards its own. The prior
      is worth three pseudo-flips and the data is ten real ones, so the data pulls harder.
    solution: |
      $$\frac{10}{13}\cdot\frac{7}{10} + \frac{3}{13}\cdot\frac{2}{3} = \frac{9}{13}$$
    ideas:
      - both the prior and the likelihood pull
      - ten flips outweigh three pseudo-flips

  - id: large-n
    lesson: gaussian/limit
    requires: [gaussian/limit]
    question: |
      You estimate the mean of $N(\mu, 1)$ under the prior $N(0, 4)$. What happens to the prior's
      influence as the number of points $n$ grows?
    answer: |
      It vanishes. The estimate is $\frac{4n}{4n+1}\bar{x}$, and that factor tends to 1, so the
      estimate tends to the sample mean $\bar{x}$.
    ideas:
      - the influence vanishes as $4n/(4n+1)$ tends to 1
      - the estimate tends to the sample mean
