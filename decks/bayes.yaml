id: bayes
title: Bayes' theorem
description: The four terms, and picking the best of a few hypotheses.
order: 1
tags: [bayes]
cards:
  - id: theorem
    lesson: positive-test/terms
    question: State Bayes' theorem for a hypothesis $h$ and data $D$.
    answer: |
      $$P(h \mid D) = \frac{P(D \mid h)\,P(h)}{P(D)}$$

      In words: posterior = likelihood × prior / evidence.
    ideas: [likelihood times prior, divided by the evidence]

  - id: terms
    lesson: positive-test/terms
    type: cloze
    question: |
      In Bayes' theorem, $P(h)$ is the {{c1::prior}}, $P(D \mid h)$ is the {{c2::likelihood}},
      $P(D)$ is the {{c3::evidence}} and $P(h \mid D)$ is the {{c4::posterior}}.
    accept:
      c1: [prior probability, prior distribution, prior belief, base rate]
      c2: [likelihood function, likelihood of the data]
      c3: [marginal likelihood, model evidence, marginal probability, marginal probability of the data,
           marginal, normalising constant, normalizing constant, normaliser, normalizer,
           normalisation constant, normalization constant, normalising factor, normalizing factor]
      c4: [posterior probability, posterior distribution, posterior belief]

  - id: prior
    lesson: positive-test/meanings
    requires: [bayes/terms]
    type: text
    question: Which term of Bayes' theorem says how plausible a hypothesis was before any data?
    answer: prior
    accept: [prior probability, prior distribution, prior belief, base rate, P(h)]
    mistakes:
      - id: after-for-before
        answer: posterior
        feedback: The posterior is your belief *after* the data.
    solution: The prior, $P(h)$. For a medical test it is the base rate of the illness.

  - id: likelihood
    lesson: positive-test/meanings
    requires: [bayes/terms]
    type: text
    question: Which term of Bayes' theorem says how probable the data would be if the hypothesis were true?
    answer: likelihood
    accept: [likelihood function, likelihood of the data, P(D|h), P(D given h)]
    mistakes:
      - id: reversed
        answer: posterior
        feedback: The posterior runs the other way, from the data to the hypothesis.
    solution: The likelihood, $P(D \mid h)$. It assumes the hypothesis and asks about the data.

  - id: evidence
    lesson: positive-test/normalise
    requires: [bayes/terms]
    type: text
    question: Which term of Bayes' theorem says how probable the data is over all the hypotheses together?
    answer: evidence
    accept: [marginal likelihood, model evidence, marginal probability, marginal probability of the data,
             marginal, normalising constant, normalizing constant, normaliser, normalizer, P(D),
             normalisation constant, normalization constant, normalising factor, normalizing factor]
    solution: |
      The evidence, or marginal likelihood. It makes the posteriors add up to 1.

      $$P(D) = \sum_h P(D \mid h)\,P(h)$$

  - id: posterior
    lesson: positive-test/meanings
    requires: [bayes/terms]
    type: text
    question: Which term of Bayes' theorem says how plausible a hypothesis is once the data has been seen?
    answer: posterior
    accept: [posterior probability, posterior distribution, posterior belief, P(h|D), P(h given D)]
    mistakes:
      - id: reversed
        answer: likelihood
        feedback: The likelihood is a probability of the data, not of the hypothesis.
      - id: before-for-after
        answer: prior
        feedback: The prior is your belief *before* the data.
    solution: The posterior, $P(h \mid D)$. It serves as the prior when more data arrives.

  - id: apply
    lesson: positive-test/meanings
    requires: [bayes/theorem]
    type: math
    vars:
      prior: randstep(0.1, 0.6, 0.05)
      likelihood: randstep(0.2, 0.9, 0.1)
      otherwise: randstep(0.1, 0.9, 0.1)
      score: likelihood * prior
      evidence: score + otherwise * (1 - prior)
    require:
      - distinct(score / evidence, score, likelihood, likelihood * evidence / prior)
    question: |
      $P(h) = <<prior>>$, $P(D \mid h) = <<likelihood>>$ and $P(D) = <<evidence>>$.
      Find $P(h \mid D)$.
    answer: score / evidence
    mistakes:
      - id: not-normalised
        answer: score
        feedback: That is likelihood times prior. Divide it by the evidence.
      - id: reversed
        answer: likelihood
        feedback: That is $P(D \mid h)$. Swapping the two sides of the bar changes the question.
      - id: prior-and-evidence-swapped
        answer: likelihood * evidence / prior
        feedback: The prior multiplies and the evidence divides.
    hints:
      - Posterior = likelihood × prior / evidence.
    solution: |
      $$P(h \mid D) = \frac{<<likelihood>> \times <<prior>>}{<<evidence>>}
      = \frac{<<score>>}{<<evidence>>} \approx <<score / evidence | figures 3>>$$
    scaffold:
      - id: score
        question: Multiply the likelihood by the prior.
        answer: score
      - id: apply
        question: Divide that by the evidence.
        answer: score / evidence
    examples:
      - given: {prior: 0.25, likelihood: 0.6, otherwise: 0.2}
        answer: 1/2

  - id: total-probability
    lesson: positive-test/many
    requires: [bayes/evidence, tools/table]
    type: math
    vars:
      priors: shuffle(choice([0.6, 0.3, 0.1], [0.7, 0.2, 0.1], [0.5, 0.3, 0.2], [0.5, 0.4, 0.1]))
      rates: sample([0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1], 3)
      evidence: dot(priors, rates)
    require:
      - distinct(evidence, sum(rates), mean(rates))
    question: |
      Three machines make all of a factory's bolts. What is the probability that a bolt picked
      at random is faulty?

      | Machine | Share of all bolts | Share of its own that are faulty |
      |---|---|---|
      | old | <<priors[1] | percent>> | <<rates[1] | percent>> |
      | new | <<priors[2] | percent>> | <<rates[2] | percent>> |
      | hired | <<priors[3] | percent>> | <<rates[3] | percent>> |
    answer: evidence
    mistakes:
      - id: added-likelihoods
        answer: sum(rates)
        feedback: Each rate applies only to that machine's share, so weight them before adding.
      - id: equal-priors
        answer: mean(rates)
        feedback: A plain average treats the machines as equally busy. Weight by their shares.
    hints:
      - A faulty bolt comes from exactly one machine. Add up the three ways.
    solution: |
      The evidence is likelihood times prior, summed over the hypotheses:

      $$P(D) = <<rates[1]>> \times <<priors[1]>> + <<rates[2]>> \times <<priors[2]>>
      + <<rates[3]>> \times <<priors[3]>> = <<evidence>>$$
    scaffold:
      - id: old
        question: What is the probability that a bolt comes from the old machine *and* is faulty?
        answer: priors[1] * rates[1]
      - id: new
        question: And from the new machine and faulty?
        answer: priors[2] * rates[2]
      - id: hired
        question: And from the hired machine and faulty?
        answer: priors[3] * rates[3]
      - id: total-probability
        question: Add up the three ways.
        answer: evidence
    examples:
      - given: {priors: '[0.5, 0.3, 0.2]', rates: '[0.01, 0.02, 0.05]'}
        answer: 0.021

  - id: map-hypothesis
    lesson: positive-test/map-and-ml
    requires: [bayes/theorem]
    tags: [map]
    question: What is the MAP (maximum a posteriori) hypothesis, and what do you maximise to find it?
    answer: |
      The hypothesis with the highest posterior. The evidence is the same for all of them, so

      $$h_{\text{MAP}} = \underset{h}{\operatorname{argmax}}\; P(D \mid h)\,P(h)$$
    ideas: [the highest posterior, maximise likelihood times prior]

  - id: ml-hypothesis
    lesson: positive-test/map-and-ml
    requires: [bayes/likelihood]
    tags: [mle]
    question: What is the ML (maximum likelihood) hypothesis?
    answer: |
      The hypothesis under which the data is most probable. It takes no account of the prior.

      $$h_{\text{ML}} = \underset{h}{\operatorname{argmax}}\; P(D \mid h)$$
    ideas: [it makes the data most probable, the prior is ignored]

  - id: ml-as-map
    lesson: positive-test/map-and-ml
    requires: [bayes/map-hypothesis, bayes/ml-hypothesis]
    type: choice
    tags: [map, mle]
    question: Which condition guarantees that the MAP and ML hypotheses are the same?
    choices:
      - Every hypothesis has the same prior
      - Every hypothesis has the same likelihood
      - There are only two hypotheses
      - The priors add up to 1
    answer: Every hypothesis has the same prior
    mistakes:
      - id: equal-likelihoods
        answer: Every hypothesis has the same likelihood
        feedback: Then the data says nothing, and the prior alone picks the MAP hypothesis.
    solution: An equal prior multiplies every likelihood by one number, which keeps their order.

  - id: map-of-three
    lesson: positive-test/score
    requires: [bayes/map-hypothesis]
    type: choice
    tags: [map]
    vars:
      priors: shuffle(choice([0.6, 0.3, 0.1], [0.5, 0.35, 0.15], [0.5, 0.3, 0.2], [0.45, 0.4, 0.15]))
      chances: sample([0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9], 3)
      scores: each(priors[j] * chances[j], j, range(1, 3))
      bags: '["red", "green", "blue"]'
      best: bags[position(scores, max(scores))]
      likeliest: bags[position(chances, max(chances))]
      commonest: bags[position(priors, max(priors))]
    require:
      - sort(scores)[2] < max(scores)
      - likeliest != commonest
    question: |
      You are handed one of three bags, with the prior chances below. A coin drawn from it is gold.
      Which bag is the MAP hypothesis?

      | Bag | Prior | P(gold, given the bag) |
      |---|---|---|
      | red | <<priors[1]>> | <<chances[1]>> |
      | green | <<priors[2]>> | <<chances[2]>> |
      | blue | <<priors[3]>> | <<chances[3]>> |
    choices: [red, green, blue]
    answer: <<best>>
    mistakes:
      # Where a shortcut happens to give the key, its answer is empty, which no choice matches.
      - id: ignored-prior
        answer: <<if(best = likeliest, "", likeliest)>>
        feedback: That bag has the highest likelihood, so it is the ML hypothesis. Use the priors too.
      - id: ignored-data
        answer: <<if(best = commonest, "", commonest)>>
        feedback: That bag has the highest prior. Use the likelihoods too.
    hints:
      - Multiply along each row.
    solution: |
      Likelihood times prior is <<scores[1]>> for red, <<scores[2]>> for green and <<scores[3]>>
      for blue. The <<best>> bag wins, and there is no need to normalise.
    scaffold:
      - id: red
        question: Find the score of the red bag, its likelihood times its prior.
        answer: scores[1]
        type: math
      - id: green
        question: Find the score of the green bag, its likelihood times its prior.
        answer: scores[2]
        type: math
      - id: blue
        question: Find the score of the blue bag, its likelihood times its prior.
        answer: scores[3]
        type: math
      - id: map-of-three
        question: Which bag has the highest score?
        answer: <<best>>
        choices: [red, green, blue]
    examples:
      - given: {priors: '[0.6, 0.3, 0.1]', chances: '[0.2, 0.5, 0.9]'}
        answer: green

  - id: posterior-of-four
    lesson: positive-test/many
    requires: [bayes/map-of-three, bayes/total-probability]
    type: math
    vars:
      priors: shuffle(choice([0.4, 0.3, 0.2, 0.1], [0.5, 0.2, 0.2, 0.1], [0.6, 0.2, 0.1, 0.1]))
      chances: sample([0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9], 4)
      scores: each(priors[j] * chances[j], j, range(1, 4))
      top: max(scores)
      best: position(scores, top)
      posterior: top / sum(scores)
    require:
      - sort(scores)[3] < top
      - distinct(posterior, top, max(chances) / sum(chances))
    question: |
      Exactly one of these hypotheses is true. What is the posterior probability of the MAP one?

      | | $h_1$ | $h_2$ | $h_3$ | $h_4$ |
      |---|---|---|---|---|
      | Prior | <<priors[1]>> | <<priors[2]>> | <<priors[3]>> | <<priors[4]>> |
      | Likelihood | <<chances[1]>> | <<chances[2]>> | <<chances[3]>> | <<chances[4]>> |
    answer: posterior
    mistakes:
      - id: not-normalised
        answer: top
        feedback: That is the winner's score. Divide by the sum of all four to get a probability.
      - id: equal-priors
        answer: max(chances) / sum(chances)
        feedback: You normalised the likelihoods. Multiply each by its prior first.
    hints:
      - Score each hypothesis by likelihood times prior.
      - The evidence is the sum of the scores.
    solution: |
      The scores are <<scores>>. The highest belongs to $h_<<best>>$, and they sum to
      <<sum(scores)>>.

      $$P(h_<<best>> \mid D) = \frac{<<top>>}{<<sum(scores)>>} \approx <<posterior | figures 3>>$$
    scaffold:
      - id: top
        question: Score each by likelihood times prior. What is the highest score?
        answer: top
      - id: evidence
        question: What do the four scores add up to?
        answer: sum(scores)
      - id: posterior-of-four
        question: Divide the highest score by that sum.
        answer: posterior
    examples:
      - given: {priors: '[0.4, 0.3, 0.2, 0.1]', chances: '[0.1, 0.5, 0.3, 0.9]'}
        answer: 15/34

  - id: map-and-ml
    lesson: positive-test/score
    requires: [bayes/map-of-three, bayes/ml-hypothesis]
    type: choice
    tags: [map, mle]
    vars:
      priors: shuffle(choice([0.4, 0.3, 0.15, 0.1, 0.05], [0.3, 0.25, 0.2, 0.15, 0.1]))
      chances: sample([0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9], 5)
      scores: each(priors[j] * chances[j], j, range(1, 5))
      causes: '["battery", "starter", "fuel", "plugs", "wiring"]'
      best: causes[position(scores, max(scores))]
      likeliest: causes[position(chances, max(chances))]
      commonest: causes[position(priors, max(priors))]
    require:
      - sort(scores)[4] < max(scores)
      - likeliest != commonest
    question: |
      A car will not start, and it clicks. It has exactly one of five faults. Each likelihood is
      the chance of a click, given that fault.

      | Fault | battery | starter | fuel | plugs | wiring |
      |---|---|---|---|---|---|
      | Prior | <<priors[1]>> | <<priors[2]>> | <<priors[3]>> | <<priors[4]>> | <<priors[5]>> |
      | Likelihood | <<chances[1]>> | <<chances[2]>> | <<chances[3]>> | <<chances[4]>> | <<chances[5]>> |
    parts:
      - id: ml
        question: Which fault is the ML hypothesis?
        choices: [battery, starter, fuel, plugs, wiring]
        answer: <<likeliest>>
        hints: [ML looks at one row only.]
      - id: map
        question: Which fault is the MAP hypothesis?
        choices: [battery, starter, fuel, plugs, wiring]
        answer: <<best>>
        mistakes:
          - id: ignored-prior
            answer: <<if(best = likeliest, "", likeliest)>>
            feedback: That has the highest likelihood. MAP weighs each one by its prior.
        hints: [Multiply down each column.]
    solution: |
      The highest likelihood is <<max(chances)>>, so ML picks *<<likeliest>>*, and the prior alone
      would pick *<<commonest>>*. The products are <<scores>>, so MAP picks *<<best>>*.
    examples:
      - given: {priors: '[0.4, 0.3, 0.15, 0.1, 0.05]', chances: '[0.3, 0.6, 0.1, 0.2, 0.9]'}
        answer: {ml: wiring, map: starter}

  - id: logs-help
    lesson: coin/slopes
    requires: [coin/unnormalised]
    tags: [logs]
    question: Why is it easier to maximise the logarithm of a posterior than the posterior itself?
    answer: |
      The logarithm turns products into sums. A sum is differentiated term by term, and on a
      computer it does not underflow as a product of many small probabilities does.
    ideas: [products become sums, sums are easier to differentiate and do not underflow]

  - id: logs-allowed
    lesson: coin/logs
    requires: [coin/unnormalised]
    tags: [logs]
    question: Why does taking the logarithm leave the MAP estimate unchanged?
    answer: |
      The logarithm is strictly increasing (monotonic): whichever of two heights was greater
      stays greater. The peak gets a new height and keeps its place.
    ideas: [the logarithm is increasing (monotonic), the peak keeps its place]

  - id: log-score
    lesson: coin/logs
    requires: [coin/unnormalised, tools/logs]
    type: math
    tags: [logs, map]
    vars:
      first: -randint(2, 9)
      second: -randint(2, 9)
      prior: -randint(1, 6)
    require:
      - distinct(first + second + prior, first + second, first * second * prior)
    question: |
      Two observations are independent given $h$, with log-likelihoods $<<first>>$ and $<<second>>$.
      The log-prior of $h$ is $<<prior>>$. Find the log-score $\log\left[P(D \mid h)\,P(h)\right]$.
    answer: first + second + prior
    mistakes:
      - id: ignored-prior
        answer: first + second
        feedback: That is the log-likelihood. Add the log-prior.
      - id: multiplied-logs
        answer: first * second * prior
        feedback: Probabilities multiply, so their logarithms add.
    hints:
      - $\log(ab) = \log a + \log b$.
    solution: |
      The score is a product of three factors, so its logarithm is their sum:
      $<<first>> + <<second>> + <<prior>> = <<first + second + prior>>$.
    examples:
      - given: {first: -3, second: -5, prior: -2}
        answer: -10

  - id: what-may-go
    lesson: coin/constants
    requires: [coin/unnormalised]
    type: choice
    tags: [map]
    question: |
      You are maximising $\binom{n}{k}\theta^k(1-\theta)^{n-k}\,p(\theta)/P(D)$ over $\theta$.
      Pick every factor that may always be dropped.
    choices:
      - The binomial coefficient
      - The evidence
      - The prior
      - The power of θ
    answer: [The binomial coefficient, The evidence]
    solution: |
      A positive factor with no $\theta$ in it may go. The prior may go only when it is flat.

  - id: likelihoods-need-not-sum
    lesson: positive-test/table
    requires: [bayes/likelihood]
    question: Must the likelihoods $P(D \mid h)$ of all the hypotheses add up to 1?
    answer: |
      No. Each is a probability of the *data*, from a different distribution. Two hypotheses can
      both make the data certain. It is the priors, and the posteriors, that add up to 1.
    ideas: [they need not, each is a probability of the data under a different hypothesis]
