id: diagnosis
title: Base rates
description: What a positive test means, and why it so often means less than it seems to.
order: 2
tags: [base-rate]
cards:
  - id: vocabulary
    lesson: positive-test/table
    type: cloze
    question: |
      The share of ill people who test positive is a test's {{c1::sensitivity}}. The share of
      healthy people who test negative is its {{c2::specificity}}.
    accept:
      c1: [true positive rate, true-positive rate, TPR, recall, hit rate, detection rate]
      c2: [true negative rate, true-negative rate, TNR, selectivity]

  - id: counts
    lesson: positive-test/crowd
    requires: [diagnosis/vocabulary]
    type: math
    vars: &story
      prior: >-
        choice(0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.004, 0.005, 0.008,
        0.01, 0.02, 0.04, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4)
      sensitivity: choice(0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99)
      false_positive: choice(0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1)
      story: randint(1, 4)
      wording: randint(1, 2)
      things: '["patients", "emails", "payments", "parts"][story]'
      bad: '["ill", "junk", "fraudulent", "faulty"][story]'
      good: '["healthy", "genuine", "honest", "sound"][story]'
      test: '["screening test", "spam filter", "fraud detector", "scanner"][story]'
      specificity_given: wording = 2
      hits: sensitivity * prior
      alarms: false_positive * (1 - prior)
    require:
      - prior >= 0.001
      - 100000 hits = floor(100000 hits)
    question: |
      <<prior | percent>> of <<things>> are <<bad>>. A <<test>> flags <<sensitivity | percent>> of
      the <<bad>> ones, and <<if(specificity_given, "rightly clears", "wrongly flags")>>
      <<if(specificity_given, 1 - false_positive, false_positive) | percent>> of the <<good>> ones.
      Picture 100,000 <<things>>.
    parts:
      - id: true-positives
        question: How many are <<bad>> and flagged?
        answer: 100000 hits
        mistakes:
          - id: base-rate-neglect
            answer: 100000 sensitivity
            feedback: Only <<100000 prior | thousands>> are <<bad>> to begin with.
          - id: ignored-misses
            answer: 100000 prior
            feedback: That is all the <<bad>> ones. The <<test>> misses some.
        hints:
          - Count the <<bad>> ones first.
      - id: false-positives
        question: How many are <<good>> and flagged?
        answer: 100000 alarms
        mistakes:
          - id: whole-crowd
            answer: 100000 false_positive
            feedback: Only the <<good>> ones can be false alarms, so take out the <<bad>> ones first.
          - id: specificity
            answer: 100000 (1 - false_positive) (1 - prior)
            feedback: Those are the <<good>> ones that are cleared.
    solution: |
      <<sensitivity | percent>> of <<100000 prior | thousands>> is <<100000 hits | thousands>>, and
      <<false_positive | percent>> of the other <<100000 (1 - prior) | thousands>> is
      <<100000 alarms | thousands>>.
    picture: &crowd
      people:
        - {label: <<bad>> and flagged, colour: posterior, value: 100000 hits}
        - {label: <<good>> but flagged, colour: other, value: 100000 alarms}
      caption: Of 100,000 <<things>>, only the flagged ones are drawn.
    examples:
      - given: &worked {prior: 0.008, sensitivity: 0.98, false_positive: 0.03, story: 1}
        answer: {true-positives: 784, false-positives: 2976}

  - id: steps
    lesson: positive-test/normalise
    requires: [bayes/map-of-three, diagnosis/vocabulary]
    type: math
    tags: [map]
    vars:
      <<: *story
      evidence: hits + alarms
    require:
      - distinct(hits, alarms, false_positive * prior)
    question: |
      <<prior | percent>> of <<things>> are <<bad>>. A <<test>> flags <<sensitivity | percent>> of
      the <<bad>> ones, and <<if(specificity_given, "rightly clears", "wrongly flags")>>
      <<if(specificity_given, 1 - false_positive, false_positive) | percent>> of the <<good>> ones.
      One of the <<things>> is flagged.
    parts:
      - id: ill
        question: Find the score for *<<bad>>*, its likelihood times its prior.
        answer: hits
        mistakes:
          - id: base-rate-neglect
            answer: sensitivity
            feedback: That is the likelihood. Multiply it by the base rate.
        hints:
          - The likelihood is the chance of a flag among the <<bad>> ones.
      - id: healthy
        question: Find the score for *<<good>>*.
        answer: alarms
        mistakes:
          - id: specificity
            answer: (1 - false_positive) (1 - prior)
            feedback: You need the chance of a flag among the <<good>> ones, <<false_positive>>.
          - id: wrong-prior
            answer: false_positive * prior
            feedback: The prior for *<<good>>* is <<1 - prior>>.
      - id: evidence
        question: What is the probability of a flag, whatever its cause?
        answer: evidence
        hints:
          - A flag comes about in one of two ways, and you have scored both.
      - id: verdict
        type: choice
        question: Which is the MAP hypothesis?
        choices: [<<bad>>, <<good>>]
        answer: <<if(hits > alarms, bad, good)>>
      - id: posterior
        question: What is the probability that the flagged one is <<bad>>?
        answer: hits / evidence
        mistakes:
          - id: not-normalised
            answer: hits
            feedback: That is the score. Divide it by the probability of a flag.
    solution: |
      $$\frac{<<hits>>}{<<hits>> + <<alarms>>} = \frac{<<hits>>}{<<evidence>>}
      \approx <<hits / evidence | figures>>$$
    picture: &scores
      bars:
        - {label: <<bad>>, colour: posterior, value: hits, text: <<hits>>}
        - {label: <<good>>, colour: other, value: alarms, text: <<alarms>>}
      caption: Likelihood × prior, after a flag.
    examples:
      - given: *worked
        answer: {ill: 0.00784, healthy: 0.02976, evidence: 0.0376, verdict: healthy, posterior: 49/235}

  - id: positive
    lesson: positive-test/crowd
    requires: [diagnosis/steps, tools/table]
    type: math
    vars:
      <<: *story
      posterior: hits / (hits + alarms)
      misread: hits / (hits + (1 - false_positive) (1 - prior))
      even: sensitivity / (sensitivity + false_positive)
    require:
      - distinct(posterior, sensitivity, hits, 1 - posterior, misread, even)
    question: |
      <<prior | percent>> of <<things>> are <<bad>>. A <<test>> flags <<sensitivity | percent>> of
      the <<bad>> ones, and <<if(specificity_given, "rightly clears", "wrongly flags")>>
      <<if(specificity_given, 1 - false_positive, false_positive) | percent>> of the <<good>> ones.
      One of the <<things>> is flagged. What is the probability that it is a true alarm, P(<<bad>> |
      flagged)?
    answer: posterior
    mistakes:
      - id: base-rate-neglect
        answer: sensitivity
        feedback: >-
          That is the sensitivity, P(flagged | <<bad>>). The question runs the other way, so the
          base rate matters.
      - id: not-normalised
        answer: hits
        feedback: That is P(<<bad>> and flagged). Divide it by the probability of a flag.
      - id: complement
        answer: 1 - posterior
        feedback: That is the probability of a false alarm, P(<<good>> | flagged).
      - id: specificity
        answer: misread
        feedback: >-
          You used the specificity, <<1 - false_positive>>. A false alarm has probability
          <<false_positive>>.
      - id: equal-priors
        answer: even
        feedback: That would hold if half the <<things>> were <<bad>>. Weight by the base rate.
    hints:
      - Imagine 100,000 <<things>>, and count the true and the false alarms.
      - Divide the true alarms by all the alarms.
    solution: |
      $$\frac{<<sensitivity>> \times <<prior>>}
      {<<sensitivity>> \times <<prior>> + <<false_positive>> \times <<1 - prior>>}
      = \frac{<<hits>>}{<<hits + alarms>>} \approx <<posterior | figures 3>>$$
    picture: *crowd
    scaffold:
      - id: hits
        question: What share of all <<things>> are <<bad>> *and* flagged?
        answer: hits
      - id: alarms
        question: What share are <<good>> *and* flagged?
        answer: alarms
      - id: evidence
        question: What share are flagged at all?
        answer: hits + alarms
      - id: positive
        question: Of those that are flagged, what share are <<bad>>?
        answer: posterior
    examples:
      - given: *worked
        answer: 49/235

  - id: fallacy
    lesson: positive-test/crowd
    requires: [diagnosis/steps]
    question: |
      A test catches 98% of an illness, yet only 21% of those who test positive are ill.
      How can both be true?
    answer: |
      The illness is rare. A small false-positive rate among the many healthy people makes more
      positives than a high sensitivity among the few who are ill. To overlook this is
      *base-rate neglect*.
    ideas: [the illness is rare, false positives from the healthy majority outnumber true ones]

  - id: verdicts
    lesson: positive-test/negative
    requires: [bayes/map-and-ml, diagnosis/steps]
    type: choice
    tags: [map, mle]
    vars:
      # Wordings 1 and 2 tell of a flag, and 3 and 4 of none. Only a high base rate can outweigh none.
      wording: randint(1, 4)
      flagged: wording <= 2
      prior: >-
        if(flagged, choice(0.002, 0.005, 0.008, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4),
        choice(0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98))
      sensitivity: choice(0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.98)
      false_positive: choice(0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1)
      story: randint(1, 4)
      things: '["patients", "emails", "payments", "parts"][story]'
      bad: '["ill", "junk", "fraudulent", "faulty"][story]'
      good: '["healthy", "genuine", "honest", "sound"][story]'
      test: '["screening test", "spam filter", "fraud detector", "scanner"][story]'
      specificity_given: wording in [2, 4]
      if_bad: if(flagged, sensitivity, 1 - sensitivity)
      if_good: if(flagged, false_positive, 1 - false_positive)
      bad_score: if_bad * prior
      good_score: if_good * (1 - prior)
      likeliest: if(if_bad > if_good, bad, good)
      best: if(bad_score > good_score, bad, good)
    require:
      - bad_score != good_score
    question: |
      In one group, <<prior | percent>> of <<things>> are <<bad>>. A <<test>> flags
      <<sensitivity | percent>> of the <<bad>> ones, and
      <<if(specificity_given, "rightly clears", "wrongly flags")>>
      <<if(specificity_given, 1 - false_positive, false_positive) | percent>> of the <<good>> ones.
      One of the <<things>> is <<if(flagged, "flagged", "not flagged")>>.
    parts:
      - id: ml
        question: Which is the ML hypothesis?
        choices: [<<bad>>, <<good>>]
        answer: <<likeliest>>
        mistakes:
          - id: used-prior
            answer: <<if(flagged, good, bad)>>
            feedback: ML leaves out the base rate. Which hypothesis makes this result more probable?
        hints:
          - Compare the two chances of this result.
      - id: differs
        question: Does the MAP hypothesis differ from it?
        choices: [it differs, it is the same]
        answer: <<if(best = likeliest, "it is the same", "it differs")>>
        hints:
          - Multiply each chance by its prior.
    solution: |
      ML compares <<if_bad>> with <<if_good>> and says *<<likeliest>>*. MAP compares <<bad_score>>
      with <<good_score>> and says *<<best>>*.
    picture:
      bars:
        - {label: <<bad>>, colour: posterior, value: bad_score, text: <<bad_score>>}
        - {label: <<good>>, colour: other, value: good_score, text: <<good_score>>}
      caption: Likelihood × prior.
    examples:
      - given: {prior: 0.008, sensitivity: 0.98, false_positive: 0.03, story: 1, wording: 1}
        answer: {ml: ill, differs: it differs}
      - given: {prior: 0.5, sensitivity: 0.98, false_positive: 0.03, story: 1, wording: 3}
        answer: {ml: healthy, differs: it is the same}

  - id: odds
    lesson: positive-test/odds
    requires: [diagnosis/steps]
    type: math
    vars:
      <<: *story
      against: alarms / hits
    require:
      - distinct(against, 1 / against, (1 - prior) / prior, alarms / (hits + alarms))
    question: |
      <<prior | percent>> of <<things>> are <<bad>>. A <<test>> flags <<sensitivity | percent>> of
      the <<bad>> ones, and <<if(specificity_given, "rightly clears", "wrongly flags")>>
      <<if(specificity_given, 1 - false_positive, false_positive) | percent>> of the <<good>> ones.
      One of the <<things>> is flagged. What are the odds *against* a true alarm? Give a ratio, such
      as 3:2, or one number.
    answer: against
    mistakes:
      - id: odds-in-favour
        answer: 1 / against
        feedback: Those are the odds in favour. Odds against put the false alarms first.
      - id: ignored-data
        answer: (1 - prior) / prior
        feedback: Those were the odds before the flag. Multiply by the ratio of the likelihoods.
      - id: probability-for-odds
        answer: alarms / (hits + alarms)
        feedback: That is a probability. Odds compare the two cases with each other.
    hints:
      - Divide one score by the other. The evidence cancels.
    solution: |
      $$\underbrace{\frac{<<1 - prior>>}{<<prior>>}}_{\text{prior odds}} \times
      \underbrace{\frac{<<false_positive>>}{<<sensitivity>>}}_{\text{likelihood ratio}}
      \approx <<against | figures 3>>$$
    picture: *scores
    scaffold:
      - id: hits
        question: Find the score for *<<bad>>*, its likelihood times its prior.
        answer: hits
      - id: alarms
        question: Find the score for *<<good>>*.
        answer: alarms
      - id: odds
        question: Divide the score against a true alarm by the score for it.
        answer: against
    examples:
      - given: *worked
        answer: '186:49'

  - id: negative
    lesson: positive-test/negative
    requires: [diagnosis/positive, tools/table]
    type: math
    digits: 4
    vars:
      <<: *story
      misses: prior - hits
      cleared: 1 - prior - alarms
      posterior: cleared / (cleared + misses)
    require:
      - prior >= 0.005
      - distinct(posterior, 1 - false_positive, cleared)
    question: |
      <<prior | percent>> of <<things>> are <<bad>>. A <<test>> flags <<sensitivity | percent>> of
      the <<bad>> ones, and <<if(specificity_given, "rightly clears", "wrongly flags")>>
      <<if(specificity_given, 1 - false_positive, false_positive) | percent>> of the <<good>> ones.
      One of the <<things>> is *not* flagged. Find P(<<good>> | not flagged), to four figures.
    answer: posterior
    mistakes:
      - id: specificity
        answer: 1 - false_positive
        feedback: That is the specificity, P(not flagged | <<good>>). The question runs the other way.
      - id: not-normalised
        answer: cleared
        feedback: That is P(<<good>> and not flagged). Divide by the probability of no flag.
    hints:
      - The <<test>> misses <<1 - sensitivity | percent>> of the <<bad>> ones.
    solution: |
      $$\frac{<<1 - false_positive>> \times <<1 - prior>>}
      {<<1 - false_positive>> \times <<1 - prior>> + <<1 - sensitivity>> \times <<prior>>}
      = \frac{<<cleared>>}{<<cleared + misses>>} \approx <<posterior | figures 5>>$$
    scaffold:
      - id: cleared
        question: What share of all <<things>> are <<good>> *and* not flagged?
        answer: cleared
      - id: misses
        question: What share are <<bad>> *and* not flagged?
        answer: misses
      - id: negative
        question: Of those that are not flagged, what share are <<good>>?
        answer: posterior
    examples:
      - given: *worked
        answer: 6014/6015

  - id: second-positive
    lesson: positive-test/second-test
    requires: [diagnosis/positive]
    type: math
    digits: 3
    vars:
      <<: *story
      once: hits / (hits + alarms)
      twice: sensitivity hits / (sensitivity hits + false_positive alarms)
    require:
      - distinct(twice, once, once^2, sensitivity^2)
    question: |
      <<prior | percent>> of <<things>> are <<bad>>. A <<test>> flags <<sensitivity | percent>> of
      the <<bad>> ones, and <<if(specificity_given, "rightly clears", "wrongly flags")>>
      <<if(specificity_given, 1 - false_positive, false_positive) | percent>> of the <<good>> ones.
      One of the <<things>> is checked twice and flagged twice. The two results are independent,
      given the true state. Find P(<<bad>> | two flags), to three figures.
    answer: twice
    mistakes:
      - id: one-test
        answer: once
        feedback: That is the probability after one flag. Use it as the prior for the second.
      - id: squared-posterior
        answer: once^2
        feedback: Square the likelihoods, not the posterior. A second flag makes you surer.
      - id: base-rate-neglect
        answer: sensitivity^2
        feedback: That is P(two flags | <<bad>>). The base rate still matters.
    hints:
      - Each hypothesis keeps its prior, and its likelihood is squared.
    solution: |
      $$\frac{<<sensitivity>>^2 \times <<prior>>}
      {<<sensitivity>>^2 \times <<prior>> + <<false_positive>>^2 \times <<1 - prior>>}
      \approx <<twice | figures>>$$
    picture:
      bars:
        - {label: no test, colour: belief, value: prior, text: <<prior | percent>>}
        - {label: one flag, colour: posterior, value: once, text: <<once | percent>>}
        - {label: two flags, colour: posterior, value: twice, text: <<twice | percent>>}
    scaffold:
      - id: hits
        question: Find the score for *<<bad>>*, the chance of two flags times its prior.
        answer: sensitivity hits
      - id: alarms
        question: Find the score for *<<good>>*.
        answer: false_positive alarms
      - id: second-positive
        question: Divide the first score by the sum of both.
        answer: twice
    examples:
      - given: *worked
        answer: 2401/2680

  - id: independence
    lesson: positive-test/second-test
    requires: [diagnosis/second-positive]
    question: Why might repeating a test tell you less than multiplying the two likelihoods suggests?
    answer: |
      Multiplying assumes that the results are independent given the true state. If whatever caused
      the first false alarm is still there, the second is likely to be false too.
    ideas: [the results may not be independent, the cause of a false alarm can repeat]

  - id: flip
    lesson: positive-test/tipping-point
    requires: [diagnosis/positive, tools/balance]
    type: math
    subject: p
    tags: [map]
    vars:
      sensitivity: choice(0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.98)
      false_positive: choice(0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1, 0.15, 0.2)
      tipping: false_positive / (sensitivity + false_positive)
    require:
      - distinct(tipping, false_positive / sensitivity, 1 - tipping, 1/2)
    question: |
      A test has sensitivity <<sensitivity | percent>> and a false-positive rate of
      <<false_positive | percent>>. Above what base rate $p$ does a positive result make *ill* the
      MAP verdict?
    answer: tipping
    mistakes:
      - id: odds-for-probability
        answer: false_positive / sensitivity
        feedback: Those are the prior odds at the tipping point. Turn them into a probability.
      - id: complement
        answer: 1 - tipping
        feedback: That is the share who are healthy at the tipping point.
      - id: ignored-data
        answer: 1/2
        feedback: That is where the verdict flips with no test at all.
    hints:
      - The verdict flips where the two scores are equal.
    solution: |
      $$<<sensitivity>>\,p = <<false_positive>>\,(1 - p) \quad\Rightarrow\quad
      p = \frac{<<false_positive>>}{<<sensitivity + false_positive>>} \approx <<tipping | figures 3>>$$
    picture:
      variable: rate
      to: 3 tipping
      curves:
        - {label: score for healthy, colour: other, formula: false_positive (1 - rate)}
        - {label: score for ill, colour: posterior, formula: sensitivity rate}
      markers:
        - {label: flips at <<tipping | percent>>, colour: belief, at: tipping}
      response: flip
    scaffold:
      - id: ill
        question: Write the score for *ill* in terms of the base rate $p$.
        answer: sensitivity p
        symbols: &rate {p: '(0, 1)'}
      - id: healthy
        question: Write the score for *healthy*.
        answer: false_positive (1 - p)
        symbols: *rate
      - id: flip
        question: At which $p$ are they equal?
        answer: tipping
        subject: p
    examples:
      - given: {sensitivity: 0.98, false_positive: 0.03}
        answer: 3/101
