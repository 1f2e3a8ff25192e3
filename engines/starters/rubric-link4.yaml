# The rubric for `referee grade`. Change it, and give it with --rubric.
# A grade is the sum of its parts, out of the sum of their points.

games: 60      # against each opponent, from secret openings, each played from both seats
# late: 10%    # taken off the grade of an entry that the download marks as late
# missing: 0   # for a student who handed nothing in; without it, their cell is left alone

parts:
  # It builds, and plays without a crash, a timeout or an illegal move.
  - {part: reliable, points: 20}

  # The exam: positions whose right move takes 1, 2, 3 or 4 plies to see. Set plies to the depth
  # that the assignment asks for. Every correct search of that depth gets them all.
  - {part: lookahead, plies: 4, points: 65}

  # Games, which test the evaluation. The part pays in proportion to the score, and in full from
  # its target up. An entry may also be a program of yours, such as solution.py.
  # Against @depth3, four plies score about 25% with a crude evaluation, 55% with a good one, 10%
  # with none, and 5% with one of the wrong sign. Raise the target to reward a good one.
  - {part: opponent, entry: "@depth3", target: 15%, points: 15}
