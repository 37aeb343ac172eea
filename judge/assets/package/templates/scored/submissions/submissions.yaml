# What `judge check` expects, besides the verdict that a folder's name promises.
accepted/best.py:
  model_solution: true  # It makes the answers of generated tests.
  score: 100
accepted/greedy.py:
  score: [1, 99.99]
