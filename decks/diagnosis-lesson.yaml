id: diagnosis
title: Base rates
order: 2
lessons:
  - id: positive-test
    title: The positive test
    description: A good test says that you are ill. Bayes says that you probably are not. Start here.
    cards: [bayes, diagnosis]
    steps:
      - id: guess
        title: Your test is positive
        text: |
          An illness affects **0.8%** of people. A test finds **98%** of those who have it, and
          wrongly flags only **3%** of those who do not. You take it at a routine check, and it
          comes back positive.
        type: choice
        question: Go with your gut. How likely is it that you are ill?
        choices: [About 98%, About 80%, About 50%, About 20%]
        answer: About 20%
        mistakes:
          - id: base-rate-neglect
            answer: About 98%
            feedback: That is the natural guess. But 98% is how often the *ill* test positive.
        solution: |
          Even after a positive test you are probably healthy. The next few steps show why.

      - id: given
        title: Chances, and "given"
        text: |
          $P(A)$ is the **probability**, or chance, of $A$: a share from 0 to 1, so 98% is 0.98.
          Read the bar in $P(A \mid B)$ as "given". It is the share of the $B$s that are also $A$,
          and the order matters.

          For one thing *and* then another, multiply: a share of a share. For one *or* another, when
          they cannot both happen, add.
        picture:
          table:
            - [Of 100 days, Rain, Dry, So]
            - [40 begin cloudy, 15, 25, '$P(\text{rain} \mid \text{cloudy}) = 15/40$']
            - [60 begin clear, 5, 55, '$P(\text{cloudy} \mid \text{rain}) = 15/20$']
          caption: $P(\text{cloudy and rain}) = 0.4 \times 15/40 = 0.15$.

      - id: terms
        title: Four terms
        text: |
          You have a **hypothesis** $h$, which may be true (you are ill), and **data** $D$ (a
          positive test). You know $P(D \mid h)$ and want $P(h \mid D)$. Bayes' theorem turns one
          into the other:

          $$P(h \mid D) = \frac{P(D \mid h)\,P(h)}{P(D)}$$
        picture:
          table:
            - [Term, Symbol, The chance of…, Here]
            - ['**prior**', $P(h)$, being ill before any test, '0.008']
            - ['**likelihood**', $P(D \mid h)$, a positive test if ill, '0.98']
            - ['**evidence**', $P(D)$, a positive test for anyone, to find]
            - ['**posterior**', $P(h \mid D)$, being ill after a positive test, to find]

      - id: meanings
        title: Your turn to use it
        text: |
          The **prior** is your belief before the data, and the **posterior** your belief after it.
          The **likelihood** runs the other way: it assumes the hypothesis, and asks how probable
          the data would be. In words, posterior = likelihood × prior ÷ evidence.
        type: math
        question: |
          It rains on 0.2 of days, and 0.4 of days begin cloudy. Of the rainy days, 0.75 begin
          cloudy. Today is cloudy. What is the chance of rain?
        answer: 0.75 * 0.2 / 0.4
        mistakes:
          - id: reversed
            answer: 0.75
            feedback: That is the likelihood, cloudy given rain. You want rain given cloudy.
          - id: not-normalised
            answer: 0.15
            feedback: That is likelihood times prior. Divide it by the evidence, 0.4.
        hints:
          - The prior is 0.2, the likelihood 0.75 and the evidence 0.4.
        solution: $0.75 \times 0.2 / 0.4 = 0.375$, which is the 15/40 of the table.

      - id: map-and-ml
        title: Two ways to pick a hypothesis
        text: |
          **Maximum likelihood (ML)** picks the hypothesis that makes the data likeliest. It says
          *ill*, but never asks how common that is. **Maximum a posteriori (MAP)** picks the one
          that is likeliest given the data. $P(D)$ is the same for all, so it can go. Read "arg max"
          as "the $h$ with the largest".

          $$h_{\text{ML}} = \arg\max_h P(D \mid h) \qquad h_{\text{MAP}} = \arg\max_h P(D \mid h)\,P(h)$$
        picture:
          bars:
            - {label: '$P(+ \mid \text{ill})$', colour: data, value: 0.98}
            - {label: '$P(+ \mid \text{healthy})$', colour: data, value: 0.03}
          caption: With equal priors the two would agree. Ours are far from equal.

      - id: table
        title: Everything we know
        text: |
          A person is ill or healthy, and a test is positive or negative: four cases. Each row of
          test results adds up to 1. A column need not, since its likelihoods belong to different
          hypotheses.

          The 0.98 is the test's **sensitivity**. The 0.97 is its **specificity**, which leaves a
          **false-positive rate** of 0.03. The prior 0.008 is the **base rate**.
        picture:
          table:
            - ['', Prior, Tests positive, Tests negative]
            - [Ill, '0.008', '**0.98**', '0.02']
            - [Healthy, '0.992', '**0.03**', '0.97']
          caption: Your test was positive, so only that column matters, along with the priors.

      - id: score
        title: Your turn to score
        text: |
          MAP gives each hypothesis a score: likelihood × prior. *Ill* scores 0.98 × 0.008 =
          0.00784.
        type: math
        question: 99.2% are healthy, and 3% *of those* test positive. Score *healthy*.
        answer: 0.03 * 0.992
        digits: 3
        mistakes:
          - id: ignored-prior
            answer: 0.03
            feedback: That is the likelihood alone. Multiply it by the prior of being healthy.
          - id: wrong-prior
            answer: 0.03 * 0.008
            feedback: That uses the prior of being ill. *Healthy* has its own, 0.992.
        hints:
          - There is no need for a calculator. You can type a product, such as `0.5 * 0.2`.
        solution: A sliver of nearly everyone beats most of almost nobody.
        picture:
          bars:
            - {label: ill, colour: posterior, value: 0.98 * 0.008}
            - {label: healthy, colour: other, value: 0.03 * 0.992}
          caption: MAP says **healthy**, by about 3.8 to 1. ML said *ill*.

      - id: normalise
        title: From scores to chances
        text: |
          The scores, 0.00784 for *ill* and 0.02976 for *healthy*, pick the winner. But they are not
          yet chances, because they do not add up to 1. Their sum, 0.0376, is the evidence $P(+)$.
          Dividing by it is called **normalising**.
        type: math
        question: So what is $P(\text{ill} \mid +)$?
        answer: 0.00784 / 0.0376
        mistakes:
          - id: not-normalised
            answer: 0.00784
            feedback: That is still the score. Divide it by the sum of both scores.
          - id: complement
            answer: 0.02976 / 0.0376
            feedback: That is the chance of being healthy.
          - id: odds
            answer: 0.00784 / 0.02976
            feedback: Those are the odds. Divide by the sum of both scores.
        hints:
          - Divide the score of *ill* by the sum. You can type the division itself.
        picture:
          bars:
            - {label: '$P(\text{ill} \mid +)$', colour: posterior, value: 49/235, text: 21%}
            - {label: '$P(\text{healthy} \mid +)$', colour: other, value: 186/235, text: 79%}
          caption: The test took you from 0.8% to 21%. That is worth a second test.

      - id: many
        title: More than two hypotheses
        text: |
          The same steps work for any number of hypotheses, if exactly one is true. Score each one.
          The highest score is the MAP. Add the scores to get the evidence, and divide each by it.

          A bolt is faulty. Which of three machines made it?
        picture:
          table:
            - [Machine, Prior, Likelihood, Score, Posterior]
            - [old, '0.2', '0.05', '**0.010**', '**10/21**']
            - [new, '0.5', '0.01', '0.005', 5/21]
            - [hired, '0.3', '0.02', '0.006', 6/21]
          caption: The evidence, P(faulty), is 0.010 + 0.005 + 0.006 = **0.021**.

      - id: crowd
        title: The crowd of false positives
        text: |
          Still hard to believe? Test 500 people. About 4 are ill, and the test finds them. But it
          also flags 3% of the other 496, which is about 15. You are one of these 19 positives, and
          only 4 of them are ill: 21% again.
        picture:
          people:
            - {label: ill and positive, colour: posterior, value: 4}
            - {label: healthy but positive, colour: other, value: 15}
            - {label: negative, colour: muted, value: 481}

      - id: odds
        title: Odds
        text: |
          **Odds** compare two cases with each other, and not with the whole. In the crowd, the odds
          *against* being ill were about 15 to 4, written 15:4, or 3.75 as one number. The odds *in
          favour* are 4:15. Odds of $u$ to $v$ in favour mean a probability of $u/(u+v)$.

          To get the exact odds, divide one score by the other. The evidence cancels.
        picture:
          bars:
            - {label: score for healthy, colour: other, value: 0.02976, text: '0.02976'}
            - {label: score for ill, colour: posterior, value: 0.00784, text: '0.00784'}
          caption: The odds against are 186:49, or about 3.8.

      - id: negative
        title: Your turn to be cleared
        text: |
          A negative result is data too. Its likelihoods are the other column of the table: 0.02 if
          ill, and 0.97 if healthy. So ML now says *healthy*. The priors are still 0.008 and 0.992.
        type: math
        digits: 4
        question: Score both and normalise. What is $P(\text{healthy} \mid -)$, to four figures?
        answer: 0.97 * 0.992 / (0.97 * 0.992 + 0.02 * 0.008)
        mistakes:
          - id: not-normalised
            answer: 0.97 * 0.992
            feedback: That is the score. Divide it by the sum of both scores.
          - id: specificity
            answer: 0.97
            feedback: That is the specificity, a negative test given health.
        hints:
          - The scores are 0.97 × 0.992 and 0.02 × 0.008.
        solution: $0.96224/(0.96224 + 0.00016) \approx 0.9998$. Here the test and the prior agree.

      - id: base-rate
        title: Flip the verdict
        vars:
          prior: 0.008
          false_positive: 0.03
          hits: 0.98 prior
          alarms: false_positive (1 - prior)
          posterior: hits / (hits + alarms)
        text: |
          The same test means more where the illness is common, as it is among people with
          symptoms. ML says *ill* whatever the base rate. Press → until MAP agrees. Then see what
          a test with fewer false alarms would do.
        sliders:
          - name: prior
            label: base rate
            text: <<prior | percent>>
            values: [0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.005, 0.008, 0.01, 0.015, 0.02, 0.025,
                     0.03, 0.04, 0.05, 0.06, 0.08, 0.1]
          - name: false_positive
            label: false alarms
            text: <<false_positive | percent>>
            values: [0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1]
        picture:
          variable: rate
          to: 0.1
          heights: [0, 1]
          curves:
            - {label: even chances, colour: muted, formula: 1/2}
            - label: $P(\text{ill} \mid +)$
              colour: posterior
              formula: 0.98 rate / (0.98 rate + false_positive (1 - rate))
          markers:
            - {label: base rate <<prior | percent>>, colour: belief, at: prior}
          caption: >-
            $P(\text{ill} \mid +)$ = <<posterior | fraction>> ≈ **<<posterior | percent 1>>**, so MAP says
            **<<if(hits > alarms, "ill", "healthy")>>**. It flips at
            <<false_positive / (0.98 + false_positive) | percent 2>>.

      - id: tipping-point
        title: Your turn to find the tipping point
        text: |
          With base rate $p$, *ill* scores $0.98\,p$ and *healthy* scores $0.03\,(1 - p)$. The
          verdict flips where the two are equal.
        type: math
        subject: p
        digits: 3
        question: Solve $0.98\,p = 0.03\,(1 - p)$.
        answer: 3/101
        mistakes:
          - id: odds-for-probability
            answer: 3/98
            feedback: Open the bracket first. There is a term in $p$ on the right too.
        hints:
          - Add $0.03\,p$ to both sides.
        picture:
          variable: rate
          to: 0.06
          curves:
            - {label: score for healthy, colour: other, formula: 0.03 (1 - rate)}
            - {label: score for ill, colour: posterior, formula: 0.98 rate}
          response: tipping-point

      - id: second-test
        title: One more test
        text: |
          A second test is positive too. If its errors are **independent** of the first's, one false
          alarm makes another no likelier. Then the likelihoods multiply, and the old posterior is
          the new prior.
        type: choice
        question: Starting from 21% rather than 0.8%, what does MAP say now?
        choices: [Ill, Healthy, It is a tie]
        answer: Ill
        hints:
          - Score both again, as likelihood × prior. The likelihoods are still 0.98 and 0.03.
        solution: |
          *Ill* scores 0.98 × 0.21 and *healthy* only 0.03 × 0.79.
        picture:
          bars:
            - {label: before any test, colour: belief, value: 0.008, text: 0.8%}
            - {label: one positive, colour: posterior, value: 49/235, text: 21%}
            - {label: two positives, colour: posterior, value: 2401/2680, text: 90%}
