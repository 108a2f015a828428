"""Setting work for a class, and grading it.

1. `assign` deals each student on a roster their own variants, and writes their sheets.
2. `hand_in` reads the answer files that the sheets save, and `intake` reads tables of answers.
   Either gives rows such as `s1,coin/map,9/13`.
3. `grade` marks that against the values that s1 was dealt, giving a `Result`.
4. `reports` adds the results up into a gradebook, feedback pages and a class report.
"""
