input()
print("faceup 1", flush=True)
input()
