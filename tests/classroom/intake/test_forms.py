import pytest

from trainer.errors import InputError

MODE, WHY = '"Find the mode of Beta(10, 5)."', "Why may the evidence be left out?"
ROSTER = "id,name,email\n2,Student 01,s1@example.org\n1,Student 02,s2@example.org\n"
EXPORTS = {
    "google": f"""Timestamp,Email Address,Total score,Your name,Your name [Score],{MODE},\
"Find the mode of Beta(10, 5). [Score]",{WHY},{WHY} [Score],{WHY} [Feedback]
2027/01/02 9:00,S1@example.org,0 / 3,Student 01,-- / 0,9/13,0 / 2,,0 / 1,
""",
    "microsoft": f"""ID,Start time,Completion time,Email,Name,Total points,{MODE},\
"Points - Find the mode of Beta(10, 5).",{WHY},Feedback - {WHY}
1,1/2/27,1/2/27,anonymous,Student 01,0,9/13,0,,
""",
    "moodle": f"""Last name,First name,Email address,State,Started on,Grade/3.00,Question 1,\
Response 1,Right answer 1,Question 2,Response 2,Right answer 2
01,Student,s1@example.org,Finished,2 January,0,{MODE},9/13,x,{WHY},-,y
""",
    "canvas": f"""name,id,sis_id,section,section_id,submitted,attempt,\
"101: Find the mode of Beta(10, 5).",1.0,102: {WHY},1.0,n correct,n incorrect,score
Student 01,905,2,A,4,2027-01-02,1,9/13,0,,0,0,2,0
""",
    "names": "student,Q7 (d/mode),why\n2,9/13,\n",
}


@pytest.mark.parametrize("export", EXPORTS)
def test_each_sites_export_gives_the_same_marks(grading_of, results_of, export):
    grading = grading_of(EXPORTS[export], roster=ROSTER)
    marks = [(each.student, each.card, each.status) for each in results_of(grading)]
    assert marks == [("2", "d/mode", "correct"), ("2", "d/why", "blank")]
    assert [note.split()[1] for note in grading.notes] == ["matched", "matched"]
    assert list(grading.remarks()) == ["answers.csv: missing, with no answers: 1."]


def test_moodles_shuffled_questions_are_matched_row_by_row(grade):
    header = "Email,Question 1,Response 1,Question 2,Response 2\n"
    results = grade(f"{header}a,{MODE},9/13,{WHY},-\nb,{WHY},-,{MODE},9/13\n")
    assert [each.card for each in results] == ["d/mode", "d/why", "d/why", "d/mode"]


def test_a_generators_wording_matches_whatever_its_numbers(grade):
    [result] = grade("student,seed,What do 12 and 30 add up to?\ns,4,1\n")
    assert (result.card, result.seed) == ("d/sum", 4)


def test_a_column_that_matches_nothing_is_named_and_can_be_matched_by_hand(grading_of, grade):
    text = "student,d/steps:twice,seed,The peak\ns,14,1,9/13\n"
    assert "left out 'The peak'" in grading_of(text).notes[-1]
    assert [each.status for each in grade(text, columns={"the p": "d/mode"})] == ["correct"] * 2


def test_numbers_mean_nothing_without_an_order(grade):
    with pytest.raises(InputError, match="no column holds answers"):
        grade("student,Q1,Q2\ns,1,2\n")


def test_two_columns_for_one_card_are_not_guessed_between(grade):
    with pytest.raises(InputError, match="--column"):
        grade("student,d/mode,d/mode again\ns,1,2\n")


def test_a_shared_email_is_settled_by_the_id_but_a_contradiction_is_not(grade):
    roster = "id,email\n1,home@example.org\n2,home@example.org\n3,own@example.org\n"
    text = "id,email,d/mode\n2,home@example.org,9/13\n1,own@example.org,9/13\n"
    marks = [(each.student, each.status) for each in grade(text, roster=roster)]
    assert marks == [("2", "correct"), ("1", "error")]


def test_a_stranger_is_not_taken_for_their_namesake(grading_of):
    grading = grading_of("Student ID,Name,d/mode\n99,Student 01,9/13\n", roster=ROSTER)
    assert "answers.csv:2: unknown student: 99" in next(grading.remarks())


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        ("id,name\n1,A\n1,B\n", "Give each their own"),
        ("id,name\n1,A\n,B\n", "roster.csv:3: this student has no id"),
        ("id,name\n1.23457E+11,A\n", "rounded this id"),
        ("id,name\n", "no students"),
    ],
)
def test_a_faulty_roster_is_refused_with_its_cause(grading_of, roster, cause):
    with pytest.raises(InputError, match=cause):
        grading_of("student,d/mode\n", roster=roster)
