# After each edit, `trainer check` finds what is wrong, and `trainer preview` shows a card.
id: physics
title: Physics
tags: [physics]
cards:
  # `answer` is the number in the card's `unit`. A learner may use any unit of that dimension.
  - id: braking
    type: math
    unit: m/s^2
    digits: 3
    vars:
      speed: randstep(30, 120, 10)
      seconds: randstep(2, 8, 0.5)
    question: A car stops from <<speed>> km/h in <<seconds>> s. What is its mean deceleration?
    answer: (speed / 3.6) / seconds
    mistakes:
      - id: not-converted
        answer: speed / seconds
        feedback: Turn the speed into metres per second first.

  # Each part has its own unit. The first answer is a variable, so a slip there is charged once.
  - id: divider
    type: math
    points: 2
    tolerance: 1%
    vars:
      supply: choice(5, 9, 12)
      upper: choice(1.2, 2.2, 3.3, 4.7)
      lower: choice(1.5, 2.7, 6.8)
      current: supply / (upper + lower)
    question: Resistors of <<upper>> kΩ and <<lower>> kΩ are in series across <<supply>> V.
    parts:
      - id: current
        question: Find the current.
        unit: mA
        answer: current
      - id: voltage
        question: Find the voltage across the second resistor.
        unit: V
        answer: current * lower

  - id: photon
    type: math
    unit: J
    tolerance: 1%
    vars:
      wavelength: randstep(400, 700, 5)
      energy: 6.626e-34 * 2.998e8 / (wavelength * 1e-9)
    question: Find the energy of a photon of wavelength <<wavelength>> nm.
    answer: energy
    solution: $E = hc/\lambda = <<energy | scientific>>$ J.

  # Measurements are drawn with noise. A tolerance lets a learner read the slope from the plot.
  - id: spring
    type: math
    unit: N/m
    tolerance: 10%
    vars:
      stiffness: randstep(20, 60, 5)
      stretches: range(2, 16, 2)
      forces: each(round(stiffness * x / 100 + draw(N(0, 0.1^2)), 1), x, stretches)
    question: |
      Estimate the spring constant from these measurements.

      <<[["Stretch (cm)", stretches], ["Force (N)", forces]] | rows>>
    answer: 100 sample_covariance(stretches, forces) / sample_variance(stretches)
    picture:
      show: always
      scatter: {x: stretches, y: forces}
      x_label: Stretch (cm)
      y_label: Force (N)

  - id: pendulum
    type: math
    symbols: {L: positive, g: positive}
    subject: T
    question: Give the period of small swings of a pendulum of length $L$ under gravity $g$.
    answer: 2 pi sqrt(L / g)
