# What `judge check` expects, besides the verdict that a folder's name promises.
accepted/formula.py:
  model_solution: true  # It makes the answers of generated tests.
  score: 100
time_limit_exceeded/every_number.py:
  score: 40
