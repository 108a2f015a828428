id: posterior
title: More than a peak
description: Intervals, predictions and Bayes factors, which use the whole posterior.
order: 8
tags: [posterior]
cards:
  - id: centres
    lesson: more-than-a-peak/centres
    requires: [coin/posterior-mean]
    type: cloze
    question: |
      Of the three middles of a posterior, the {{c1::mode}} is its highest point, the {{c2::mean}}
      is where it balances, and the {{c3::median}} cuts its area in half.
    accept:
      c1: [posterior mode, MAP, MAP estimate]
      c2: [posterior mean, expected value, expectation, average]
      c3: [posterior median, 50th percentile]

  - id: skew
    lesson: more-than-a-peak/centres
    requires: [posterior/centres]
    type: choice
    vars:
      a: randint(2, 12)
      b: randint(2, 12)
      asked: choice("largest", "smallest", "in between")
      top: if(a < b, "mean", "mode")
      bottom: if(a < b, "mode", "mean")
    require:
      - abs(a - b) > 2
    question: Your posterior is Beta(<<a>>, <<b>>). Which of its three middles is <<asked>>?
    choices: [mode, median, mean]
    answer: <<if(asked = "largest", top, if(asked = "smallest", bottom, "median"))>>
    mistakes:
      - id: wrong-side
        answer: <<if(asked = "largest", bottom, if(asked = "smallest", top, "mean"))>>
        feedback: The long tail is on the <<if(a < b, "right", "left")>>, and it drags the mean furthest.
    hints:
      - Work out the mode and the mean. The median is between them.
    solution: |
      The mode is <<(a - 1) / (a + b - 2) | decimal 3>> and the mean is <<a / (a + b) | decimal 3>>,
      with the median between them.
    picture:
      variable: theta
      equal_height: true
      curves:
        - {label: posterior, colour: posterior, formula: theta^(a - 1) (1 - theta)^(b - 1)}
      markers:
        - {label: mode, colour: posterior, at: (a - 1) / (a + b - 2)}
        - {label: mean, colour: muted, at: a / (a + b)}
    examples:
      - given: {a: 2, b: 8, asked: '"largest"'}
        answer: mean

  - id: median
    lesson: more-than-a-peak/median
    requires: [posterior/centres, coin/posterior, tools/powers]
    type: math
    subject: m
    digits: 3
    vars:
      k: randint(2, 7)
      a: randint(1, 4)
      total: k + a
      middle: (1/2)^(1 / total)
    question: |
      Your prior is Beta(<<a>>, 1), and the coin lands heads in all of <<k>> flips. Find the
      posterior's median $m$, to three figures. Under Beta($a$, 1), the area to the left of $m$ is
      $m^a$.
    answer: middle
    mistakes:
      - id: mean-for-median
        answer: total / (total + 1)
        feedback: That is the mean. The median has half of the area on each side.
      - id: mode-for-median
        answer: 1
        feedback: That is the mode. All of the area is to its left.
    hints:
      - Update the prior, then set the area to 1/2.
    solution: |
      The posterior is Beta(<<total>>, 1). From $m^{<<total>>} = 1/2$ we get
      $m = 0.5^{1/<<total>>} \approx <<middle | figures 3>>$.
    picture:
      variable: theta
      curves:
        - {label: posterior, colour: posterior, formula: total theta^(total - 1), shade: [0, middle]}
    scaffold:
      - {id: parameter, question: 'The posterior is Beta($c$, 1). What is $c$?', answer: total}
      - {id: median, question: Solve $m^c = 1/2$., answer: (1/2)^(1 / total), subject: m}
    examples:
      - given: {k: 2, a: 1}
        answer: 0.794

  - id: credible
    lesson: more-than-a-peak/interval
    requires: [coin/point-estimate]
    type: choice
    question: A 95% credible interval for a coin's bias $\theta$ runs from 0.42 to 0.87. What does that say?
    choices:
      - Given the prior and the flips, θ is in that range with probability 95%
      - In 95% of further runs of flips, the share of heads will be in that range
      - Every value of θ in that range is equally probable, and no other is possible
      - The MAP estimate is exactly right with probability 95%
    answer: Given the prior and the flips, θ is in that range with probability 95%
    mistakes:
      - id: data-for-parameter
        answer: In 95% of further runs of flips, the share of heads will be in that range
        feedback: The interval is about $\theta$. A run of flips has noise of its own on top.
    solution: The range holds 95% of the area under the posterior.

  - id: interval
    lesson: more-than-a-peak/gaussian-interval
    requires: [posterior/credible, gaussian/posterior]
    type: math
    tags: [normal]
    digits: 3
    vars:
      centre: randint(-5, 20)
      spread: choice(0.5, 2, 3, 4, 5)
      side: choice(-1, 1)
      reach: 1.96 spread
      end: centre + side reach
    require:
      - distinct(end, centre + side 1.96 spread^2, centre + side spread, centre - side reach)
    question: |
      Your posterior is $N(<<centre>>, <<spread^2>>)$. Find the <<if(side = 1, "upper", "lower")>>
      end of its 95% credible interval, to three figures. Use 1.96 standard deviations.
    answer: end
    mistakes:
      - id: variance-for-sd
        answer: centre + side 1.96 spread^2
        feedback: <<spread^2>> is the variance. The standard deviation is its square root.
      - id: one-sd
        answer: centre + side spread
        feedback: One standard deviation each way holds only 68% of the area.
      - id: wrong-end
        answer: centre - side reach
        feedback: That is the other end.
    hints:
      - The second parameter is a variance.
    solution: |
      The standard deviation is <<spread>>, so the interval is $<<centre>> \pm <<reach>>$: from
      $<<centre - reach>>$ to $<<centre + reach>>$.
    picture:
      variable: mu
      from: centre - 4 spread
      to: centre + 4 spread
      equal_height: true
      curves:
        - label: posterior
          colour: posterior
          formula: exp(-(mu - centre)^2 / (2 spread^2))
          shade: [centre - reach, centre + reach]
      response: interval
    scaffold:
      - {id: spread, question: What is the standard deviation?, answer: spread}
      - {id: reach, question: How far does the interval reach from the mean?, answer: reach}
      - {id: interval, question: 'Where is its <<if(side = 1, "upper", "lower")>> end?', answer: end}
    examples:
      - given: {centre: 10, spread: 2, side: 1}
        answer: 13.92

  - id: why-predictive
    lesson: more-than-a-peak/predictive
    requires: [coin/posterior-mean]
    question: How does the posterior predictive differ from predicting with the MAP estimate?
    answer: |
      It averages the predictions of every $\theta$, weighted by the posterior, so it allows for how
      unsure you still are. The MAP prediction treats one value as certain.
    ideas: [it averages over the whole posterior, the MAP prediction ignores the uncertainty]

  - id: predictive
    lesson: more-than-a-peak/predictive
    requires: [posterior/why-predictive, coin/two-batches]
    type: math
    tags: [beta]
    vars:
      n: randint(3, 7)
      k: randint(1, n - 1)
      a: randint(1, 4)
      b: randint(1, 3)
      first: (k + a) / (n + a + b)
      second: (k + a + 1) / (n + a + b + 1)
      mode: (k + a - 1) / (n + a + b - 2)
    require:
      - distinct(first second, first^2, mode^2, first)
    question: |
      Your prior is Beta(<<a>>, <<b>>), and you see heads in <<k>> of <<n>> flips. Find the
      posterior predictive probability that the next two flips both land heads.
    answer: first second
    mistakes:
      - id: squared-mean
        answer: first^2
        feedback: The first head teaches you something. Update before you predict the second.
      - id: plugged-in-map
        answer: mode^2
        feedback: That treats the MAP estimate as certain. Use the whole posterior.
      - id: one-flip
        answer: first
        feedback: That is the chance of one head. Multiply it by the chance of a second.
    hints:
      - The chance of the next head is the posterior's mean.
    solution: |
      The posterior is Beta(<<k + a>>, <<n - k + b>>), and one more head would make it
      Beta(<<k + a + 1>>, <<n - k + b>>). Multiply their means:
      $<<first>> \times <<second>> = <<first second>>$.
    scaffold:
      - {id: posterior, question: Name the posterior., answer: 'Beta(k + a, n - k + b)'}
      - {id: first, question: What is the chance that the next flip lands heads?, answer: first}
      - {id: second, question: 'If it does, what is the chance of another head?', answer: second}
      - {id: predictive, question: What is the chance of both?, answer: first second}
    examples:
      - given: {n: 10, k: 7, a: 3, b: 2}
        answer: 11/24

  - id: factor-name
    lesson: more-than-a-peak/odds
    requires: [diagnosis/odds]
    type: text
    question: What do you multiply the prior odds of two hypotheses by, to get their posterior odds?
    answer: Bayes factor
    accept: [Bayes' factor, Bayes's factor, likelihood ratio, ratio of the likelihoods, ratio of likelihoods,
             marginal likelihood ratio]
    solution: The Bayes factor is the chance of the data under one, divided by its chance under the other.

  - id: bayes-factor
    lesson: more-than-a-peak/bayes-factor
    requires: [diagnosis/odds, coin/likelihood, tools/powers]
    type: math
    vars:
      bias: choice(0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9)
      n: randint(3, 6)
      k: randint(1, n - 1)
      bent: bias^k (1 - bias)^(n - k)
      fair: 0.5^n
    require:
      - distinct(bent / fair, fair / bent, bent / (bent + fair), (2 bias)^k)
    question: |
      A coin is either *bent*, with $\theta = <<bias>>$, or *fair*. You see heads in <<k>> of <<n>>
      flips. Find the Bayes factor for *bent* against *fair*.
    answer: bent / fair
    mistakes:
      - id: upside-down
        answer: fair / bent
        feedback: That is the factor for *fair*. The hypothesis that it is *for* goes on top.
      - id: probability-for-factor
        answer: bent / (bent + fair)
        feedback: That is a posterior probability. The factor compares the two likelihoods.
      - id: ignored-tails
        answer: (2 bias)^k
        feedback: The tails are data too.
    hints:
      - Find the chance of these flips, in the order they came, under each hypothesis.
    solution: |
      $$\frac{<<bias>>^{<<k>>} \times <<1 - bias>>^{<<n - k>>}}{0.5^{<<n>>}} = \frac{<<bent>>}{<<fair>>}
      \approx <<bent / fair | figures 3>>$$
    scaffold:
      - {id: bent, question: 'Find the chance of these flips, in one given order, if it is *bent*.', answer: bent}
      - {id: fair, question: Find the same chance if it is *fair*., answer: fair}
      - {id: bayes-factor, question: Divide the first by the second., answer: bent / fair}
    examples:
      - given: {bias: 0.8, n: 3, k: 2}
        answer: 1.024

  - id: update-odds
    lesson: more-than-a-peak/odds
    requires: [posterior/factor-name]
    type: math
    vars:
      prior: choice(0.05, 0.1, 0.2, 0.25, 0.4, 0.6, 0.75, 0.8)
      ratio: choice(0.1, 0.2, 0.25, 0.5, 2, 3, 4, 5, 6, 8, 10)
      before: prior / (1 - prior)
      after: before ratio
      posterior: after / (1 + after)
    require:
      - distinct(posterior, after, prior ratio, ratio / (1 + ratio))
    question: |
      A hypothesis has probability <<prior>>. Then data arrives with a Bayes factor of <<ratio>> for
      it, against its only rival. What is its probability now?
    answer: posterior
    mistakes:
      - id: odds-for-probability
        answer: after
        feedback: Those are the posterior odds. Turn them into a probability.
      - id: multiplied-probability
        answer: prior ratio
        feedback: The factor multiplies the odds, not the probability.
      - id: ignored-prior
        answer: ratio / (1 + ratio)
        feedback: That starts from even odds.
    hints:
      - Go from probability to odds, multiply, and come back.
    solution: |
      The odds were <<prior>> : <<1 - prior>>, and the factor makes them <<prior ratio>> :
      <<1 - prior>>. That is a probability of
      $<<prior ratio>>/<<prior ratio + 1 - prior>> \approx <<posterior | figures 3>>$.
    scaffold:
      - {id: before, question: 'What are the prior odds in its favour, as one number?', answer: before}
      - {id: after, question: What are the posterior odds?, answer: after}
      - {id: update-odds, question: Turn them into a probability., answer: after / (1 + after)}
    examples:
      - given: {prior: 0.2, ratio: 6}
        answer: 0.6

  - id: moved-peak
    lesson: more-than-a-peak/change-of-variable
    requires: [coin/prior-mode]
    type: math
    tags: [map, beta]
    subject: theta
    vars:
      a: randint(2, 9)
      b: randint(2, 9)
    require:
      - distinct(a / (a + b), (a - 1) / (a + b - 2), b / (a + b))
    question: |
      Your posterior for $\theta$ is Beta(<<a>>, <<b>>). A friend redraws it as a density over the
      log-odds, and takes its peak. Which $\theta$ does that peak stand for?
    answer: a / (a + b)
    mistakes:
      - id: same-peak
        answer: (a - 1) / (a + b - 2)
        feedback: That is the peak over $\theta$. Stretching the axis changes the heights.
      - id: swapped
        answer: b / (a + b)
        feedback: The first parameter goes with $\theta$.
    hints:
      - Over the log-odds, each height is multiplied by $\theta(1-\theta)$.
    solution: |
      The heights become $\theta^{<<a>>}(1-\theta)^{<<b>>}$, which peaks at $<<a / (a + b)>>$. Over
      $\theta$ itself, the peak was at $<<(a - 1) / (a + b - 2)>>$.
    scaffold:
      - id: heights
        question: Multiply the posterior by $\theta(1-\theta)$. Leave out any constant factor.
        symbols: {theta: '(0, 1)'}
        up_to: factor
        answer: theta^a (1 - theta)^b
      - {id: moved-peak, question: Where does that peak?, answer: a / (a + b), subject: theta}
    examples:
      - given: {a: 2, b: 5}
        answer: 2/7

  - id: what-stays
    lesson: more-than-a-peak/what-stays
    requires: [posterior/moved-peak, posterior/centres]
    type: choice
    tags: [map, mle]
    question: You switch from $\theta$ to its log-odds. Pick every estimate that must still name the same coin.
    choices: [The MLE, The posterior median, The MAP estimate, The posterior mean]
    answer: [The MLE, The posterior median]
    solution: |
      The likelihood is not rescaled, and areas are kept. The peak and the balance point of a
      density both depend on the axis.
