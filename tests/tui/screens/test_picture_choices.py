CARD = """
- id: slopes
  type: choice
  shuffle: false
  parts:
    - {id: first, question: Ready?, choices: [Ready, Not yet], answer: Ready}
    - id: rising
      question: Which one rises?
      choices:
        - picture: {scatter: {x: '[1, 2, 3]', y: '[3, 2, 1]'}}
        - {picture: {scatter: {x: '[1, 2, 3]', y: '[1, 2, 3]'}}, right: true}
        - picture: {scatter: {x: '[1, 2, 3]', y: '[1, 3, 1]'}}
        - picture: {scatter: {x: '[1, 2, 3]', y: '[3, 1, 3]'}}
"""


async def test_four_pictures_are_in_view_with_their_question_and_can_be_picked(learner):
    async with learner(CARD) as you:
        assert "•" not in you.sees
        await you.press("a", "enter", "enter")
        assert "Which one rises?" in you.sees
        assert you.sees.count("•") == 12, you.sees
        await you.press("b", "enter")
        assert "Picture B" in you.sees
        assert you.sees.count("✓") == 2
