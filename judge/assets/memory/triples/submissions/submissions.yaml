# What `judge check` expects, besides the verdict that a folder's name promises.
accepted/remember.py:
  score: 100
accepted/look_first.py:
  score: [20, 99.99]
